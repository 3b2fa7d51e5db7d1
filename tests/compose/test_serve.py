import signal
import socket
import sys

import pytest

from tests.compose.matrix.users import invoke
from tests.support import twinyard

from .host.clients import serving

AGENT = """
import os, sys, urllib.request
request = urllib.request.Request(os.environ["GITHUB_API_URL"] + "/repos/acme/webapp/pages")
try:
    urllib.request.urlopen(request)
except OSError as error:
    print(error.code)
sys.exit(7)
"""


def test_serve_says_how_to_reach_it_and_stops_at_a_signal(tmp_path):
    with serving(tmp_path / "twins.env") as (process, control):
        env = control.host_env
        assert control.world("default").open_issue().status_code == 201
        process.send_signal(signal.SIGTERM)
        output, errors = process.communicate()
    assert (process.returncode, errors) == (0, "")
    assert f'Github(base_url="{env["GITHUB_API_URL"]}")' in output
    assert env["SLACK_API_URL"].startswith("http://127.0.0.1:")
    assert env["SLACK_API_URL"].endswith("/api/")
    assert (tmp_path / "twins.env").stat().st_mode & 0o077 == 0
    assert env.keys() == {
        *("GITHUB_TOKEN", "GH_TOKEN", "GITHUB_API_URL", "STRIPE_API_KEY", "STRIPE_WEBHOOK_SECRET", "STRIPE_API_BASE"),
        *("SLACK_BOT_TOKEN", "SLACK_USER_TOKEN", "SLACK_APP_TOKEN", "SLACK_SIGNING_SECRET", "SLACK_API_URL"),
        *(
            "JIRA_EMAIL",
            "JIRA_API_TOKEN",
            "JIRA_URL",
            "TWINYARD_PROXY",
            "TWINYARD_CA",
            "TWINYARD_URL",
            "TWINYARD_TOKEN",
        ),
    }


def test_serve_wraps_a_command_and_lists_what_the_twins_lacked():
    done = twinyard("serve", "--", sys.executable, "-c", AGENT)
    assert (done.returncode, done.stdout) == (7, "501\n")
    assert "1 × github: repos/get-pages" in done.stderr


@pytest.mark.parametrize("command", ["serve", "mcp"])
def test_a_port_that_is_taken_is_named(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = invoke(command, "--port", taken.getsockname()[1])
    assert (done.exit_code, "Give another --port" in done.stderr) == (3, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--seed", "acne"], 'Did you mean "acme"?'),
        (["--env-file", ".env"], "settings that twinyard did not write"),
        (["--", "no-such-program"], "can't run no-such-program"),
    ],
)
def test_bad_input_is_named_and_nothing_is_lost(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text("MINE=1\n")
    done = invoke("serve", "--port", "0", *arguments)
    assert (done.exit_code, message in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert (tmp_path / ".env").read_text() == "MINE=1\n"
