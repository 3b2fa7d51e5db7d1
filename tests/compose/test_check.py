import pytest
from click.testing import CliRunner

from twinyard.compose.cli import main


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def checked(files, *names):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return CliRunner().invoke(main, ["check", *names])

    return checked


def test_it_tells_seeds_from_scenarios(check):
    files = {"seed.yaml": "random_seed: 3", "one.yaml": "{world: seed.yaml, task: Rest., expect: []}"}
    ran = check(files, "seed.yaml", "one.yaml", "acme")
    assert ran.exit_code == 0
    assert ran.stdout.splitlines() == [
        "seed.yaml: a seed, no mistakes.",
        "one.yaml: 1 scenario, no mistakes.",
        "acme: a seed, no mistakes.",
    ]


def test_it_reports_every_mistake_in_a_suite(check):
    files = {
        "a.yaml": "world: {}\ntask: Rest.\nexpect: [{added: stripe.refund}]\nforbid: [{called: Nothing}]\ntgs: []",
        "b.yaml": "task: Rest.\nexpect: []\nworld: {stripe: {custmers: []}}\nsolution: missing.py",
        "c.yaml": "task: [",
    }
    ran = check(files)
    assert ran.exit_code == 2
    places = ["a.yaml:3", "a.yaml:4", "a.yaml:5", "b.yaml:3", "b.yaml:4", "c.yaml:2"]
    assert sorted(line.partition(": ")[0] for line in ran.stderr.splitlines()) == places


@pytest.mark.parametrize(("name", "complaint"), [("acne", 'Did you mean "acme"?'), (".", "holds no scenario")])
def test_nothing_to_check_is_not_a_pass(check, name, complaint):
    ran = check({}, name)
    assert (ran.exit_code, complaint in ran.stderr) == (2, True)
