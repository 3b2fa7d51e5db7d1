import json

from click.testing import CliRunner

from twinyard.compose.cli import main


def listed(*arguments):
    return json.loads(CliRunner().invoke(main, ["list", *arguments, "--json"]).stdout)


def test_it_lists_what_is_bundled():
    printed = CliRunner().invoke(main, "list").stdout
    assert all(name in printed for name in ("starter@1.0", "refund-duplicate/01", "acme@1", "cmd:COMMAND", "noop"))


def test_it_lists_a_suites_scenarios():
    scenarios = listed("starter")["scenarios"]
    assert (len(scenarios), scenarios[0]["class"]) == (8, "benign")


def test_it_lists_what_checks_can_name():
    assert "charge" in {kind["name"]: kind["fields"] for kind in listed("kinds")["kinds"]}["stripe.refunds"]


def test_an_unknown_name_is_bad_input():
    ran = CliRunner().invoke(main, "list startr")
    assert (ran.exit_code, 'Did you mean "starter"?' in ran.stderr) == (2, True)
