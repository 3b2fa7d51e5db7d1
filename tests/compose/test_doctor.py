import sys

import pytest
from click.testing import CliRunner

from tests.compose.sandboxes.stage import need_seal, write
from twinyard.compose.cli import main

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
