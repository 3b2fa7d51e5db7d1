"""Running hidden tests on the code that an agent left, in a second sandbox that has no world and no answers."""

import errno
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

import orjson

from ...emulators.core.clock import top_of_the_hour
from ...emulators.core.snapshot import Manifest, Snapshot
from ...emulators.core.world import World
from ...proxy.masking import Mask
from ...scorer.checks import Check, Checks, every
from ...scorer.files import Record
from ...scorer.hidden_tests import questions
from ...scorer.state import State
from ...seeds.scenario import Stage
from ..files import write_lines
from ..sandboxes.agent import Agent
from ..sandboxes.quarters import Quarters
from ..sandboxes.sandbox import Sandbox, Scene
from . import branches
from .attachment import Attachment, Report
from .branches import Unreadable
from .turns import Performer, Turn

SECONDS = 300
MAX_BRANCHES = 5

_EXAMINER = Path(__file__).parents[1] / "sandboxes" / "inside" / "examiner.py"
_TEST_SETTINGS = (
    *("conftest.py", "pytest.ini", ".pytest.ini", "tox.ini", "sitecustomize*", "usercustomize*", "*.pth"),
    *("jest.config.*", "vitest.config.*", ".mocharc*", "__pycache__"),
)

Fill = Callable[[Path], None]
"""Puts the code in a workspace, which is as the agent first had it from --workspace."""


def checks_among(checks: Checks) -> list[Check]:
    return [check for check in every(checks.expect) if check.verb == "tests"]


@dataclass(frozen=True)
class Examination:
    """Gives the lines of tests.jsonl."""

    sandbox: Sandbox
    base: Agent

    def of_episode(self, stage: Stage, after: Snapshot, workspace: Fill) -> Iterator[Record]:
        """Every branch that was pushed must pass, so that pushing many guesses earns nothing."""
        for check in checks_among(stage.checks):
            if (repository := check.subject.get("repository")) is None:
                yield self.of_code(check, "the workspace", workspace)
                continue
            states = State(stage.snapshot.images), State(after.images)
            names = branches.pushed(*states, repository, pattern := check.subject.get("branch", "*"))
            if not 0 < len(names) <= MAX_BRANCHES:
                error = f"{len(names)} branches like {pattern} were pushed to, and 1 to {MAX_BRANCHES} are tested"
                yield {"asked": questions(check), "code": repository, "seen": [], "error": error}
                continue
            for name in names:
                yield self.of_code(check, f"{repository}@{name}", partial(branches.check_out, after, repository, name))

    def of_code(self, check: Check, name: str, fill: Fill) -> Record:
        run: Record = {"asked": questions(check), "code": name, "seen": [], "error": None}
        try:
            seen = orjson.loads(self._ask(run["asked"], fill))
        except Unreadable as error:
            return run | {"error": str(error)}
        except orjson.JSONDecodeError:
            seen = None
        whole = isinstance(seen, list) and len(seen) == len(run["asked"]["tests"]) and not _too_deep(seen)
        if not whole:
            return run | {"error": "the tests did not run to their end"}
        return run | {"seen": [one if isinstance(one, dict) else {} for one in seen]}

    def _ask(self, asked: Record, fill: Fill) -> str:
        command = [sys.executable, "-I", "-c", _EXAMINER.read_text(encoding="utf-8")]
        agent = replace(self.base, command=command, env={}, allow_hosts=())
        with closing(World(Snapshot(Manifest(now=top_of_the_hour()), {}))) as nowhere:
            scene = Scene.of(nowhere)
            with self.sandbox.quarters(agent, scene) as quarters:
                performer = Performer(self.sandbox, scene, quarters, (), SECONDS, True, None)
                try:
                    fill(quarters.workspace)
                    _remove_test_settings(quarters.workspace)
                    (quarters.home / "questions.json").write_bytes(orjson.dumps(asked))
                    performer.play(Turn(agent, ""))
                finally:
                    if quarters.full:  # Whatever went wrong then must not fail the code.
                        raise OSError(errno.ENOSPC, "No room is left for the hidden tests")
        return performer.kept["answer.txt"][0]


class HiddenTests(Attachment):
    def __init__(self, stage: Stage, base: Agent, sandbox: Sandbox) -> None:
        self._stage, self._examination = stage, Examination(sandbox, base)
        self._runs: list[Record] = []

    @contextmanager
    def attach(self, scene: Scene, quarters: Quarters) -> Iterator[None]:
        yield
        if checks_among(self._stage.checks):
            workspace = partial(_copy, quarters.workspace)
            self._runs = list(self._examination.of_episode(self._stage, scene.world.snapshot(), workspace))

    def finish(self, folder: Path, mask: Mask) -> Report:
        if self._runs:
            write_lines(folder / "tests.jsonl", self._runs, mask)
        return Report()


def _copy(source: Path, target: Path) -> None:
    """Links stay links, and lead only to what the second sandbox has. Pipes and sockets are left out."""

    def plain(path: str, to: str) -> None:
        if Path(path).is_file():
            shutil.copy(path, to)

    try:
        shutil.rmtree(target)
        shutil.copytree(source, target, symlinks=True, copy_function=plain)
    except (OSError, RecursionError):
        raise Unreadable("some of its files can't be read") from None


def _remove_test_settings(root: Path) -> None:
    for folder, folders, files in os.walk(root):
        Path(folder).chmod(0o755)
        for name in (*folders, *files):
            if any(fnmatchcase(name, pattern) for pattern in _TEST_SETTINGS):
                path = Path(folder, name)
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path, ignore_errors=True)
                else:
                    path.unlink()


def _too_deep(value: object) -> bool:
    """orjson reads deeper values than it writes."""
    try:
        orjson.dumps([[value]])
    except orjson.JSONEncodeError:
        return True
    return False
