"""Running agents in episodes, for the tests of sandboxes and of episodes."""

import json
import sys
from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest

from twinyard.compose.episodes import episode
from twinyard.compose.sandboxes import bubblewrap
from twinyard.compose.sandboxes.agent import Agent
from twinyard.compose.sandboxes.choice import choose

_problem = cache(bubblewrap.problem)


def need_seal():
    if _problem():
        pytest.skip(_problem())


def python(code):
    return [sys.executable, "-c", dedent(code)]


def sh(script):
    return ["sh", "-c", script]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        if text.startswith("#!"):
            (folder / name).chmod(0o755)
    return folder


def running(marker):
    """The processes of this machine whose command line holds a marker."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [path.parent.name] * (marker.encode() in path.read_bytes())
        except OSError:
            continue
    return found


class Played:
    def __init__(self, ending, folder, notices):
        self.ending, self.folder, self.notices = ending, folder, notices
        self.answer, self.stderr = ((folder / name).read_text() for name in ("answer.txt", "stderr.txt"))
        self.calls, self.egress = (
            [json.loads(line) for line in (folder / name).read_text().splitlines()]
            for name in ("journal.jsonl", "egress.jsonl")
        )

    @property
    def said(self):
        """The answer of an agent that must have ended well."""
        assert self.ending.status == "completed", self.stderr
        return self.answer.strip()


def player(sandbox, acme, tmp_path_factory):
    def play(command, *, snapshot=acme, folder=None, task="", time_limit=100, **access):
        folder, notices = folder or tmp_path_factory.mktemp("episode"), []
        options = {"task": task, "time_limit": time_limit, "notify": notices.append}
        return Played(episode.run(snapshot, Agent(command, **access), folder, sandbox, **options), folder, notices)

    play.sandbox = sandbox
    return play


@pytest.fixture
def sealed(acme, tmp_path_factory):
    need_seal()
    with bubblewrap.Bubblewrap() as sandbox:
        yield player(sandbox, acme, tmp_path_factory)


@pytest.fixture
def unsealed(acme, tmp_path_factory):
    with choose("none") as sandbox:
        yield player(sandbox, acme, tmp_path_factory)
