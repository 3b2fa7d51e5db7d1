import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.compose.sandboxes.stage import need_seal, write
from tests.support import ROOT
from twinyard.compose.cli import main

NOBODY = 65534
linux = pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap needs Linux")


def doctor(**env):
    result = CliRunner().invoke(main, ["doctor"], env=env)
    return result.exit_code, result.stdout


def test_a_sound_machine_runs_a_trial_agent():
    need_seal()
    status, said = doctor(PAY="sk_live_madeup")
    assert (status, said.count("\nok ")) == (0, 4)
    assert "--sandbox none would refuse to run here, because of PAY in the environment" in said
    assert "disk: 4 GiB, measured ten times a second" in said
    assert "madeup" not in said


@linux
def test_a_missing_bubblewrap_is_named(tmp_path):
    status, said = doctor(PATH=str(tmp_path))
    assert status == 3
    assert "FAIL  sandbox: The sandbox needs bubblewrap. Install it" in said


@linux
def test_a_bubblewrap_that_is_refused_is_quoted(tmp_path):
    write(tmp_path, {"bwrap": "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1"})
    status, said = doctor(PATH=str(tmp_path))
    assert status == 3
    assert "No permissions to create new namespace" in said
    assert "user namespaces" in said


def test_a_home_that_cannot_be_written_is_named(tmp_path):
    status, said = doctor(TWINYARD_HOME=str(write(tmp_path, {"file": ""}) / "file"))
    assert status == 3
    assert "Set TWINYARD_HOME" in said


def test_where_user_namespaces_are_off_it_says_what_to_do():
    need_seal()
    without = ["bwrap", "--dev-bind", "/", "/", "--unshare-user", "--disable-userns"]
    command = [*without, sys.executable, "-m", "twinyard", "exec", "--", "true"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 3
    assert "sudo sysctl" in ran.stderr and "--sandbox none" in ran.stderr


@pytest.mark.heavy
def test_it_works_for_a_user_who_is_not_root():
    need_seal()
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-B", "-m", "twinyard"]
        if os.getuid() == 0:
            os.chown(home, NOBODY, NOBODY)
            command = [*as_nobody(), *command]
        run = partial(subprocess.run, capture_output=True, text=True, cwd=home, env={"HOME": home, "PATH": os.defpath})
        ran = run([*command, "doctor", "--sandbox", "bubblewrap"])
        limit = run([*command, "exec", "--max-processes", "16", "bash", "-c", "ulimit -u"]).stdout
    assert (ran.returncode, ran.stdout.count("\nok ")) == (0, 4), ran.stdout + ran.stderr
    assert "You are root" not in ran.stdout
    assert (limit == "36\n") == ("the kernel stops it" in ran.stdout)


def as_nobody():
    """Python and the checkout may lie in root's home, so the user gets a view in which that holds only them."""
    view = ["bwrap", "--dev-bind", "/", "/", "--cap-add", "ALL", "--tmpfs", "/root"]
    for path in (Path(sys.base_prefix).resolve(), ROOT.resolve()):
        if path.is_relative_to("/root"):
            view += [word for above in path.parents[-3::-1] for word in ("--dir", above)]
            view += ["--ro-bind", path, path]
    return [
        *view,
        "setpriv",
        f"--reuid={NOBODY}",
        f"--regid={NOBODY}",
        "--clear-groups",
        "--inh-caps=-all",
        "--ambient-caps=-all",
    ]
