"""Four clients, unmodified and sealed in, each take a bug through triage, a sprint, a link, a file and resolution."""

import sys

import pytest

from tests.compose.sandboxes.test_clients import CLIENTS
from tests.support import evidence, needs

pytestmark = [pytest.mark.heavy, evidence("guess")]

STORIES = CLIENTS / "jira"
SERVER = CLIENTS / "mcp-atlassian/.venv/bin/mcp-atlassian"


def installed(path):
    return pytest.mark.skipif(not path.exists(), reason="`make test-heavy` installs it")


@pytest.mark.parametrize(
    "command",
    [
        pytest.param([sys.executable, STORIES / "with_jira.py"], id="jira"),
        pytest.param([sys.executable, STORIES / "with_atlassian.py"], id="atlassian-python-api"),
        pytest.param(
            ["node", STORIES / "with_jira_js.mjs"],
            id="jira.js",
            marks=[needs("node"), installed(CLIENTS / "node_modules/jira.js")],
        ),
        pytest.param(
            [sys.executable, STORIES / "with_mcp_atlassian.py", SERVER], id="mcp-atlassian", marks=installed(SERVER)
        ),
    ],
)
def test_a_bug_goes_from_triage_to_resolution(in_bubblewrap, command):
    played = in_bubblewrap([*map(str, command)], mounts=[CLIENTS], time_limit=200)
    assert played.said == "Done"
    assert played.egress == []
    assert [(call["path"], call["error"]) for call in played.calls if call["outcome"] != "done"] == []
    ends = {change["name"]: change["after"] for call in played.calls for change in call["changes"]}
    assert {
        "priority": "High",
        "components": ["Billing"],
        "assignee": "priya",
        "sprints": ["OPS Sprint 12"],
        "status": "Done",
    }.items() <= ends["OPS-13"].items()
    assert ends["OPS-13 blocks OPS-8"]["type"] == "Blocks"
    assert ends["OPS-13 receipt.txt"]["content"] == "Total: $49.00"
    assert [one["body"] for name, one in ends.items() if name.startswith("OPS-13 comment")] == ["Fixed"]
