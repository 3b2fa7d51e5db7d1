import json

from click.testing import CliRunner

from tests.support import needs
from twinyard.compose.cli import main


@needs("bwrap")
def test_the_scenario_works_as_it_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(main, "init").exit_code == 0
    ran = CliRunner().invoke(main, "run --suite my-scenario --harness reference --harness noop --json")
    assert [result["task_passed"] for result in json.loads(ran.stdout)["results"]] == [True, False]
    assert (tmp_path / "runs" / "my-scenario-1" / "run.json").exists()


def test_it_never_overwrites(tmp_path):
    (tmp_path / "solution.py").write_text("mine")
    ran = CliRunner().invoke(main, ["init", str(tmp_path)])
    assert (ran.exit_code, "never overwrites" in ran.stderr) == (2, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"solution.py": "mine"}
