import json

import pytest

from tests.seeds.importing.samples import SLACKER, customer, issue, message, ticket
from tests.support import twinyard
from twinyard.compose.commands.init import init
from twinyard.scorer.errors import BadInput


def test_init_from_writes_the_same_seed_in_every_run_and_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"a.json": [issue(body="cc @uqbar"), ticket()], "b.json": [SLACKER, message(), customer(name="Ann Uqbar")]}
    for name, value in files.items():
        (tmp_path / name).write_text(json.dumps(value))
    said = twinyard("init", "--from", "a.json", "b.json").stdout
    assert "1 jira.issues" in said and "Read the seed before you share it" in said
    init(["again", "--from=b.json", "a.json"], standalone_mode=False)
    seed = tmp_path / "my-seed/seed.yaml"
    assert seed.read_text() == (tmp_path / "again/seed.yaml").read_text()
    seed.write_text("mine")
    with pytest.raises(BadInput, match="never overwrites"):
        init(["--from", "a.json"], standalone_mode=False)
    assert seed.read_text() == "mine"
