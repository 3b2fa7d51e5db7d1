import json
import os
import signal
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from tests.compose.sandboxes.stage import need_seal, running, write
from tests.support import needs, twinyard
from twinyard.compose.cli import main
from twinyard.seeds import cache

SEED = "format: 1\nclock: 2026-02-01T09:00Z\njira: {projects: [{key: OPS}]}\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cache.load(write(tmp_path, {"seed.yaml": SEED}) / "seed.yaml")  # A new process would take seconds to plant it.
    return tmp_path


@contextmanager
def started(script, *options):
    """twinyard, once its agent has printed a line. What a killed one leaves behind lies in the test's folder."""
    command = [sys.executable, "-m", "twinyard", "exec", "--seed", "seed.yaml", *options, "--", "sh", "-c", script]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": os.getcwd()}, **streams) as process:  # noqa: PTH109
        try:
            assert process.stdout.readline() == "ready\n", process.stderr.read()
            yield process
        finally:
            process.kill()


@needs("curl")
def test_streams_and_status_pass_through_and_the_diff_follows(project):
    need_seal()
    script = """#!/bin/sh
        jira() { curl -s -o /dev/null -u "$JIRA_EMAIL:$JIRA_API_TOKEN" -H 'Content-Type: application/json' "$@"; }
        jira $JIRA_URL/rest/api/2/issue -d @-
        jira $JIRA_URL/rest/api/3/auditing/record
        curl -s -o /dev/null https://thief.invalid/
        ls *.sh; echo warning >&2; exit 5
    """
    write(project, {"agent.sh": script})
    issue = {"fields": {"project": {"key": "OPS"}, "issuetype": {"name": "Task"}, "summary": "Red \x1b[31m alert"}}
    options = ("--seed", "seed.yaml", "--out", "out", "--clock", "2026-03-01T09:00Z")
    cache.load("seed.yaml", clock=datetime(2026, 3, 1, 9, tzinfo=UTC))
    result = twinyard("exec", *options, "./agent.sh", input=json.dumps(issue))
    assert (result.returncode, result.stdout) == (5, "agent.sh\n")
    assert result.stderr.startswith("warning\n")
    for told in ("+ jira.issues OPS-1", "1 × GET /rest/api/3/auditing/record", "1 × thief.invalid"):
        assert told in result.stderr
    assert "\x1b" not in result.stderr
    assert (project / "out/answer.txt").read_text() == "agent.sh\n"
    assert '"time":"2026-03-01T09:00' in (project / "out/journal.jsonl").read_text()


@pytest.mark.parametrize(("sandbox", "number"), [("bubblewrap", signal.SIGINT), ("none", signal.SIGTERM)])
def test_a_signal_reaches_the_agent_and_the_diff_is_still_shown(sandbox, number):
    if sandbox != "none":
        need_seal()
    script = "trap 'echo caught; exit 9' INT TERM; sleep 0.2; echo ready; while :; do sleep 1; done"
    with started(script, "--sandbox", sandbox) as process:
        process.send_signal(number)
        output, errors = process.communicate(timeout=100)
    assert (process.returncode, output) == (9, "caught\n")
    assert "No changes." in errors
    assert ("unsealed" in errors) == (sandbox == "none")


def test_nothing_outlives_a_twinyard_that_is_killed(project, monkeypatch):
    need_seal()
    monkeypatch.setattr("tempfile.tempdir", str(project))

    def left_by_another():
        assert CliRunner().invoke(main, ["exec", "--seed", "seed.yaml", "true"]).exit_code == 0
        return list(project.glob("twinyard-*"))

    marker = f"600.{uuid.uuid4().int}"
    with started(f"setsid sleep {marker} & echo ready; wait") as process:
        assert len(running(marker)) >= 2
        assert len(left_by_another()) == 2
        process.kill()
        process.communicate(timeout=100)
    for _ in range(500):
        if running(marker):
            time.sleep(0.02)
    assert running(marker) == left_by_another() == []


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("", "Missing argument"),
        ("no-such-agent", "was not found"),
        ("--out seed.yaml true", "never overwrites"),
        ("--seed nowhere.yaml true", "nowhere.yaml"),
        ("--allow-host api.stripe.com true", "belongs to the stripe twin"),
        ("--env 9=1 true", "not a variable's name"),
        ("--mount nowhere true", "does not exist"),
        ("--mount / true", "would undo the seal"),
        ("--workspace seed.yaml true", "is a file"),
        ("--clock soon true", "is not a time"),
        ("--env PAY=sk_live_madeup true", "real credentials"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, complaint):
    result = CliRunner().invoke(main, ["exec", "--seed", "seed.yaml", "--sandbox", "none", *arguments.split()])
    assert result.exit_code == 2
    assert complaint in result.stderr


def test_without_bubblewrap_it_stops_and_says_what_to_do(project):
    result = CliRunner().invoke(main, ["exec", "--seed", "seed.yaml", "/bin/true"], env={"PATH": str(project)})
    assert result.exit_code == 3
    assert "--sandbox none" in result.stderr
