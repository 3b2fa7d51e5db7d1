"""The docs' pages, and a reader who does what they say."""

import json
import re
import shlex
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml

from tests.compose.sandboxes.stage import write
from tests.docs.excused import EXCUSED
from tests.docs.terminal import PATIENCE, Ran, invoke
from tests.support import ROOT

PAGES = {path.stem: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
BLOCK = re.compile(r"^ *```(\w*)[^\n]*\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
ONE = "--only refund-duplicate/01"
"""Narrows starter to a scenario whose world the pages share."""


class Piece(NamedTuple):
    """A command with the output that its page shows, or any other whole block."""

    text: str
    shown: str = ""


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


def commands(script):
    return [" ".join(line.split()) for line in script.replace("\\\n", "").splitlines() if line.strip()]


def pieces(name):
    for language, block in BLOCK.findall(text(name)):
        if language == "sh":
            yield from map(Piece, commands(block))
        elif language == "console":
            yield from (Piece(*part.split("\n", 1)) for part in re.split(r"(?m)^\$ ", block)[1:])
        else:
            yield Piece(block)


def due(name):
    """What a page's test must use."""
    excused = tuple(start for page, start, _ in EXCUSED if page == name)
    return [piece for piece in pieces(name) if not piece.text.startswith(excused)]


def follows(name):
    """Gives a test this page as `page`. It fails if it leaves any of the page unused."""
    return pytest.mark.parametrize("page", [name], indirect=True)


def assert_shows(output, shown):
    """In what a page shows, … stands for any part of a line."""
    output, shown = ("\n".join(map(str.rstrip, one.strip().splitlines())) for one in (output, shown))
    pattern = ".*".join(map(re.escape, shown.split("…")))
    assert re.search(pattern, output), f"The page shows:\n{shown}\n\nThe output is:\n{output}"


def run(command, *, status=0, **attendance):
    """bash splits the words, and runs any program but twinyard."""
    command, _, target = command.partition(" > ")
    if command.startswith("twinyard "):
        words = _bash(f"printf '%s\\0' {command}").stdout.split("\0")[1:-1]
        ran = invoke(words, **attendance)
    else:
        ran = _bash(command)
    assert ran.status == status, f"{command}\n{ran.stdout}{ran.stderr}"
    if target:
        Path(target).write_text(ran.stdout, encoding="utf-8")
    return ran


def _bash(script):
    done = subprocess.run(["bash", "-euc", script], capture_output=True, text=True, timeout=PATIENCE, input="")
    return Ran(done.returncode, done.stdout, done.stderr)


def results_of(ran):
    """Those of `twinyard run`, which exits with 0 even if its episodes broke."""
    folder = Path(re.search(r"The run is in (\S+)\. ", ran.stdout)[1])
    results = lines(folder / "results.jsonl")
    assert {result["status"] for result in results} == {"completed"}, ran.stdout
    return results


def lines(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def save(path, content):
    """Text, or a document."""
    write(Path(), {path: content if isinstance(content, str) else json.dumps(content)})


class Page:
    """Each method uses the first unused piece that begins with `start`. `play` is for `twinyard run`."""

    def __init__(self, name):
        self.unused = due(name)

    def _take(self, start):
        piece = next((piece for piece in self.unused if piece.text.startswith(start)), None)
        assert piece, f"Nothing left on the page begins with {start!r}."
        self.unused.remove(piece)
        return piece

    def text(self, start):
        return self._take(start).text

    def data(self, start):
        return yaml.safe_load(self.text(start))

    def save(self, start, path):
        save(path, self.text(start))

    def execute(self, start, **names):
        exec(self.text(start), names)
        return names

    def run(self, start, more="", *, swap=("", ""), **options):
        """`more` options make the command smaller, or move it to free ports. The last of two options holds."""
        piece = self._take(start)
        command = re.sub(r" #.*", "", piece.text)
        assert swap[0] in command
        ran = run(f"{command.replace(*swap)} {more}".strip(), **options)
        assert_shows(ran.stdout + ran.stderr, piece.shown)
        return ran

    def play(self, start, more="", **options):
        return results_of(self.run(start, more, **options))

    def run_inside(self, start, seed, *, after=":", **options):
        """A command that is meant for the vendor runs in the sandbox."""
        piece = self._take(start)
        command, arrow, target = piece.text.partition(" > ")
        script = shlex.quote(f"{after} && {command}")
        ran = run(f"twinyard exec --seed {seed} -- sh -c {script}{arrow}{target}", **options)
        assert_shows(ran.stdout + ran.stderr, piece.shown)
        return ran
