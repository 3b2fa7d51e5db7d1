import shutil
from pathlib import Path

import pytest

from tests.support import needs
from twinyard.compose.harnesses.choice import choose
from twinyard.compose.harnesses.version import version_of
from twinyard.compose.sandboxes.agent import Agent
from twinyard.compose.sandboxes.bubblewrap import Bubblewrap
from twinyard.scorer.errors import BadInput

pytestmark = needs("bwrap")


@pytest.fixture(scope="module")
def sandbox():
    with Bubblewrap() as sandbox:
        yield sandbox


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def with_script(text):
    Path("agent.sh").write_text(text)
    Path("mine.yaml").write_text(
        "{format: 1, name: mine, install: get mine, command: a, version: 'sh ${here}/agent.sh'}"
    )
    return choose("mine.yaml")


def test_the_version_is_asked_for_in_the_sandbox(sandbox):
    assert version_of(with_script('echo "mine 1.2.3-$(id -un) (stable)"'), sandbox, Agent([])) == "1.2.3-agent"


def test_a_program_that_does_not_run_says_why(sandbox):
    with pytest.raises(BadInput, match=r"no version in the sandbox: Node is too old\. To install mine: get mine"):
        version_of(with_script("echo Node is too old. >&2; exit 1"), sandbox, Agent([]))


def test_a_missing_program_says_how_to_install_it(sandbox, tmp_path, monkeypatch):
    (tmp_path / "bwrap").symlink_to(shutil.which("bwrap"))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInput, match=r'"codex" was not found\. To install codex: npm install -g @openai/codex'):
        version_of(choose("codex"), sandbox, Agent([]))


def test_a_commands_version_follows_its_script(sandbox):
    versions = []
    for text in ("echo one", "echo one", "echo two"):
        Path("agent.sh").write_text(text)
        versions.append(version_of(choose("cmd:sh agent.sh"), sandbox, Agent([])))
    assert versions[0] == versions[1] != versions[2]
