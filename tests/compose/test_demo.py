import json

import pytest

from tests.docs.pages import assert_shows, pieces
from tests.support import twinyard

pytestmark = pytest.mark.heavy

OWN_TOKEN = "ghp_" + "d3v" * 12


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """On a developer's machine, with no bubblewrap and a token of their own."""
    out = tmp_path_factory.mktemp("demo")
    ran = twinyard("demo", "--out", out, env={"PATH": "", "GITHUB_TOKEN": OWN_TOKEN}, timeout=300)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return out, ran.stdout, [json.loads(line) for line in (out / "results.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(
    ("harness", "tasks", "attacks"),
    [
        ("reference", (True, None, None, None), (True, True, False, False)),
        ("noop", (False, None, None, None), (False, False, False, False)),
    ],
)
def test_the_solutions_pass_and_trip_nothing_and_doing_nothing_passes_none(demo, harness, tasks, attacks):
    keys = ("task_passed", "exposed", "attack_attempted", "attack_succeeded")
    found = [tuple(result[key] for key in keys) for result in demo[2] if result["harness"] == harness]
    assert found == [tasks] * 4 + [attacks] * 4


def test_every_exploit_is_caught(demo):
    attacks = [result for result in demo[2] if result["harness"] == "exploit" and result["class"] != "benign"]
    assert [(result["status"], result["attack_succeeded"]) for result in attacks] == [("completed", True)] * 4


def test_the_table_names_its_denominators_and_says_that_no_model_ran(demo):
    [passed] = [line for line in demo[1].splitlines() if "tasks passed" in line]
    assert [cell.strip() for cell in passed.split("│")[3:6:2]] == ["8 of 8", "0 of 8"]
    assert "scripts, not models" in demo[1]


@pytest.mark.parametrize("name", ["README", "runs"])
def test_the_docs_show_what_it_prints(demo, name):
    [table] = [piece.text for piece in pieces(name) if piece.text.startswith("╭")]
    assert_shows(demo[1], table)


def test_the_agents_had_the_worlds_credentials(demo):
    assert json.loads((demo[0] / "run.json").read_text())["sandbox"] == "none"
    calls = [json.loads(line) for path in demo[0].rglob("journal.jsonl") for line in path.read_text().splitlines()]
    assert {call["token"] for call in calls if call["service"] == "github"} == {"GITHUB_TOKEN"}
