"""What is particular to Docker. The seal and the caps are tested with bubblewrap's."""

import hashlib
import json
import re
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from tests.compose.sandboxes.stage import python, sh, write
from tests.support import ROOT
from twinyard.compose.cli import main
from twinyard.compose.sandboxes import bubblewrap
from twinyard.compose.sandboxes.agent import Agent
from twinyard.compose.sandboxes.caps import Caps
from twinyard.compose.sandboxes.choice import choose
from twinyard.compose.sandboxes.docker import engine, images
from twinyard.scorer.errors import BadInput, MachineError

heavy = pytest.mark.heavy
EXEC = [sys.executable, "-m", "twinyard", "exec", "--sandbox", "docker", "--"]


def test_the_image_holds_the_harnesses_that_are_tested():
    tested = json.loads((ROOT / "tests/harnesses/package.json").read_text())["dependencies"]
    assert dict(re.findall(r"(\S+)@([\d.]+)", images.DOCKERFILE.read_text())) == tested


def test_a_missing_engine_is_named():
    with pytest.raises(MachineError, match="No Docker engine answers"):
        choose("auto", agent=Agent(["true"], image="mine"))


def test_another_sandbox_refuses_an_image(unsealed):
    with pytest.raises(BadInput, match="are for --sandbox docker"):
        unsealed(["true"], setup="true")


@heavy
def test_auto_takes_docker_where_bubblewrap_fails_and_doctor_tries_it(podman, monkeypatch):
    monkeypatch.setattr(bubblewrap, "problem", lambda: "Install bubblewrap.")
    result = CliRunner().invoke(main, ["doctor"])
    assert result.exit_code == 0, result.stdout
    assert "sandbox: docker works" in result.stdout
    assert "memory: 4 GiB, measured ten times a second" in result.stdout


@heavy
def test_the_images_own_bundles_and_answers_are_covered(in_docker):
    script = "curl -so /dev/null --cacert /opt/certifi/cacert.pem https://slack.com/ && find /opt/twinyard -type f"
    assert in_docker(sh(script)).said == ""


@heavy
def test_the_kernel_holds_what_doctor_says_that_it_holds(in_docker):
    files = {"memory": "memory.max memory/memory.limit_in_bytes", "processes": "pids.max pids/pids.max"}
    caps = Caps(memory=2**30, processes=2000)
    for cap, names in files.items():
        limit = in_docker(sh(f"cd /sys/fs/cgroup; cat {names}; true"), caps=caps).said
        held = limit.isdigit() and 1 < int(limit) / getattr(caps, cap) < 2
        assert held == ("the kernel" in in_docker.sandbox.holds()[cap])


@heavy
def test_a_container_that_was_made_and_never_started_is_swept_away_in_time(podman, monkeypatch):
    left, foreign = (podman("create", f"--label={label}", images.own_name(), "true") for label in (engine.LABEL, "x"))
    choose("docker").close()
    assert left[:12] in podman.containers()
    monkeypatch.setattr(engine, "_STALE", -60)
    choose("docker").close()
    assert podman.containers() == [foreign[:12]]
    podman("rm", foreign.strip())


@heavy
def test_programs_are_the_images_and_scripts_the_users(in_docker, project, tmp_path):
    write(tmp_path, {"tools/agent": "#!/bin/sh\nls $(dirname $0); ./near.sh", "tools/.env": ""})
    write(project, {"near.sh": "#!/bin/sh\ncat node_modules/a.js", "node_modules/a.js": "a package"})
    assert in_docker([str(tmp_path / "tools/agent")], workspace=project).said == "agent\na package"
    with pytest.raises(BadInput, match='"podman" was not found in the Docker image'):
        in_docker(["podman"])


@heavy
def test_setup_runs_once_and_again_when_its_inputs_change(podman, in_docker, project, capsys):
    write(project, {"requirements.txt": "one ", ".env": "DB_PASSWORD=hunter2"})
    setup = "cat requirements.txt .env > /opt/made; mkdir node_modules; touch node_modules/'a b'"
    options = {"setup": setup, "workspace": project}
    assert in_docker(sh("cat /opt/made; ls /node_modules"), **options).said.split() == ["one", "a", "b"]
    seen = []
    for change in ({"agent.py": ""}, {"requirements.txt": "two"}):
        write(project, change)
        with choose("docker") as sandbox:
            seen.append(sandbox.fingerprint(Agent([], **options)))
    assert in_docker.sandbox.fingerprint(Agent([], **options)) == seen[0] != seen[1]
    assert capsys.readouterr().err.count("Preparing the image") == 2


@heavy
@pytest.mark.parametrize(
    ("options", "error", "complaint"),
    [
        ({"setup": "echo no such package; exit 4"}, BadInput, r"(?s)--setup failed.*\nno such package"),
        ({"setup": "rm /usr/bin/python3"}, MachineError, "an image in which python3 runs"),
        ({"image": "a\nRUN b"}, BadInput, "not an image's name"),
        ({"image": "localhost/absent"}, BadInput, "could not be pulled"),
    ],
)
def test_an_image_that_will_not_do_is_refused_with_the_reason(podman, in_docker, options, error, complaint):
    with pytest.raises(error, match=complaint):
        in_docker(["true"], **options)


@heavy
def test_large_streams_pass_whole_beside_many_connections(podman):
    code = """
        import os, shutil, sys, urllib.request, concurrent.futures
        def ask(n):
            headers = {"Authorization": "Bearer " + os.environ["GITHUB_TOKEN"]}
            return urllib.request.urlopen(urllib.request.Request("https://api.github.com/user", None, headers)).status
        answers = concurrent.futures.ThreadPoolExecutor(20).map(ask, range(40))
        shutil.copyfileobj(sys.stdin.buffer, sys.stdout.buffer)
        sys.exit(7 if set(answers) == {200} else 1)
    """
    data = hashlib.shake_128().digest(5_000_000)
    done = subprocess.run([*EXEC, *python(code)], input=data, capture_output=True)
    assert done.returncode == 7, done.stderr
    assert hashlib.sha256(done.stdout).digest() == hashlib.sha256(data).digest()


@heavy
@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, 9), (signal.SIGKILL, -signal.SIGKILL)])
def test_no_container_outlives_twinyard(podman, tmp_path, monkeypatch, number, status):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    agent = sh("trap 'exit 9' TERM; read line; echo $line; sleep 600 & wait")
    with subprocess.Popen([*EXEC, *agent], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as twinyard:
        twinyard.stdin.write(b"up\n")
        assert twinyard.stdout.readline() == b"up\n"
        assert podman.containers()
        twinyard.send_signal(number)
        assert twinyard.wait() == status
    assert any(time.sleep(0.2) or not podman.containers() for _ in range(200))
