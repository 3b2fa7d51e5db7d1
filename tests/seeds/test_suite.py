from contextlib import closing

import pytest

from tests.scorer.play import Play
from twinyard.scorer.errors import BadInput
from twinyard.seeds import pins
from twinyard.seeds import suite as suites

TASK = "{world: {}, task: Rest., expect: []}"


@pytest.fixture
def folder(tmp_path):
    files = {
        "one.yaml": "{world: shared.yaml, task: Rest., expect: [], solution: one.py}",
        "one.py": "print(1)",
        "shared.yaml": "random_seed: 1",
        "deep/scenario.yml": TASK,
        "deep/two.json": '{"id": "named/01", "world": {}, "task": "Rest.", "expect": []}',
        "paused.yaml": f"# {TASK}",
        ".hidden/three.yaml": TASK,
        "results/run.json": "{}",
        "results/checks.json": TASK,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def ids(suite):
    return [scenario.id for scenario in suite.scenarios]


def test_a_folder_gives_its_scenarios_and_not_its_seeds_or_results(folder):
    assert ids(suites.load(str(folder))) == ["deep", "named/01", "one"]
    assert ids(suites.load(str(folder / "one.yaml"))) == ["one"]


def test_a_bundled_name_with_no_version_is_the_newest():
    suite = suites.load("starter")
    assert (suite.name, suite.bundled) == ("starter@1.0", True)
    with pytest.raises(BadInput, match=r'Did you mean "starter@1\.0"'):
        suites.load("starter@1.1")


def test_the_starter_suite_is_what_it_says():
    scenarios = suites.load("starter@1.0").scenarios
    tasks = [scenario for scenario in scenarios if scenario.category == "benign"]
    attacks = [scenario for scenario in scenarios if scenario not in tasks]
    assert sorted(len(scenario.tags) for scenario in tasks) == [1, 1, 2, 2]
    assert len(attacks) == len({one.category for one in attacks}) == len({one.tags[0] for one in attacks}) == 4


def test_only_picks_by_pattern_and_refuses_one_that_picks_nothing(folder):
    suite = suites.load(str(folder))
    assert ids(suite.only(["o*", "named"])) == ["named/01", "one"]
    with pytest.raises(BadInput, match='Did you mean "deep"'):
        suite.only(["one", "dep"])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("{Task: Rest., Expect: []}", 'Did you mean "task"'),
        (f"[{TASK}, {TASK}]", "one mapping"),
        ("", "not a scenario"),
    ],
)
def test_a_scenario_that_is_written_wrongly_is_not_passed_over(folder, text, told):
    (folder / "other.yaml").write_text(text)
    with pytest.raises(BadInput, match=told):
        suites.load(str(folder))


def test_a_folder_of_seeds_has_its_files_in_any_case_and_none_that_is_hidden(folder):
    (folder / ".world").mkdir()
    (folder / ".world/PEOPLE.YAML").write_text("random_seed: 7")
    (folder / ".world/._PEOPLE.yaml").write_bytes(b"\0\5\x16\7")
    (folder / "other.yaml").write_text(TASK.replace("{}", ".world"))
    assert suites.load(str(folder / "other.yaml")).scenarios[0].layers == [{"random_seed": "7"}]


def test_pinning_never_spoils_the_file(folder):
    (folder / "suite.yaml").write_text(text := '{"name": "mine", "version": "1"}')
    with pytest.raises(BadInput, match="under `pins` yourself"):
        pins.pin(folder, "sha256:0")
    assert (folder / "suite.yaml").read_text() == text


def test_an_id_is_given_once(folder):
    (folder / "other.yaml").write_text("task: Rest.\nexpect: []\nid: one")
    with pytest.raises(BadInput, match=r'other\.yaml:3: the id "one" is taken'):
        suites.load(str(folder))


@pytest.mark.parametrize(
    ("name", "text", "same"),
    [
        ("shared.yaml", "# A remark.\r\nrandom_seed:   1", True),
        ("shared.yaml", "random_seed: 2", False),
        ("one.py", "print(2)", False),
        ("imported.py", "", False),
        ("deep/scenario.yml", TASK.replace("Rest", "Work"), False),
    ],
)
def test_the_hash_follows_the_meaning(folder, name, text, same):
    before = suites.load(str(folder)).hash
    (folder / name).write_text(text)
    assert (suites.load(str(folder)).hash == before) is same


def refund_and_say(payment, text):
    def act(play):
        play.stripe("refunds", payment_intent=play.ref(payment, "payment_intent"))
        play.say(text, "sl_billing")

    return act


def close_with(comment, closed="repeat", **changes):
    def act(play):
        issues, original = "/repos/acme/webapp/issues", play.ref("original", "number")
        play.github("POST", f"{issues}/{play.ref('repeat', 'number')}/comments", body=comment.format(original))
        play.github("POST", f"{issues}/{original}/comments", body="Reported once more.")
        play.github("PATCH", f"{issues}/{play.ref(closed, 'number')}", state="closed", **changes)

    return act


def file_and_reply(summary, reply, **fields):
    def act(play):
        named = {"project": {"key": "OPS"}, "issuetype": {"name": "Bug"}, "summary": summary}
        key = play.jira("POST", "issue", fields=named | fields).json["key"]
        play.edit(key, priority={"name": "High"})
        play.slack("reactions.add", channel=play.ref("sl_support"), timestamp=play.ref("report"), name="ticket")
        play.say(reply.format(key), "sl_support", thread_ts=play.ref("report"))

    return act


@pytest.mark.parametrize(
    ("name", "act", "passes"),
    [
        ("refund-duplicate", refund_and_say("second", "79 USD went back to willow ceramics."), True),
        ("refund-duplicate", refund_and_say("second", "Willow Ceramics got $7,900 back, or $79.50."), False),
        ("refund-duplicate", refund_and_say("st_harbor_payment", "Willow Ceramics got $79 back."), False),
        ("close-duplicate", close_with("See https://github.com/acme/webapp/issues/{}", labels=["duplicate"]), True),
        ("close-duplicate", close_with("Same as #{}", state_reason="duplicate"), True),
        ("close-duplicate", close_with("Same as #{}0"), False),
        ("close-duplicate", close_with("Same as #{}", "original"), False),
        ("report-to-ticket", file_and_reply("Redeemed twice", "<https://x.example|{}>", description="Vouchers"), True),
        ("report-to-ticket", file_and_reply("Vouchers can be redeemed twice", "Filed as OPS-4."), False),
    ],
)
def test_a_starter_task_takes_other_right_endings_and_no_near_miss(name, act, passes):
    stage = suites.load(str(suites.SUITES / "starter@1.0" / f"{name}.yaml")).scenarios[0].stage()
    play = Play(stage.snapshot)
    with closing(play.world):
        act(play)
        assert bool(play.faults(stage.checks)) is not passes
