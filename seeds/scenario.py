"""A scenario: a world, a task, the checks on what is done there, and the programs that prove them."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from ..emulators.core.snapshot import Snapshot
from ..emulators.core.twin import twins
from ..scorer import documents, loading
from ..scorer.checks import BENIGN, Checks
from ..scorer.documents import place_of
from ..scorer.errors import BadInput, Place, suggest
from ..scorer.state import State
from ..scorer.where import TEXT, Reader
from . import cache, layers

MAX_TASK_BYTES = 100_000
"""A task is passed in a variable, and Linux takes none over 128 KiB."""

_ID = re.compile(r"\w[\w.@+-]{0,79}(/\w[\w.@+-]{0,79}){0,4}")


@dataclass(frozen=True)
class Program:
    path: Path
    named_at: Place | None

    def require(self) -> Path:
        if not self.path.is_file():
            beside = (path.name for path in self.path.parent.glob("*.*") if path.suffix not in layers.SUFFIXES)
            raise BadInput(f"there is no file {self.path}.{suggest(self.path.name, beside)}", self.named_at)
        return self.path.resolve()


@dataclass(frozen=True)
class Stage:
    """A scenario that is ready to run."""

    scenario: "Scenario"
    snapshot: Snapshot
    checks: Checks


@dataclass(frozen=True, eq=False)
class Scenario:
    path: Path
    id: str
    category: str
    tags: list[str]
    layers: list[dict[str, Any]]
    solution: Program | None
    exploit: Program | None
    document: dict[str, Any]

    def stage(self, *, clock: datetime | None = None, default: datetime | None = None) -> Stage:
        """Plant the world, and read the checks against it. The times are those of `cache.build`."""
        snapshot = cache.build(self.layers, clock=clock, default=default)
        manifest, catalogue = snapshot.manifest, State(snapshot.images).catalogue
        vocabulary = loading.Vocabulary(catalogue, manifest.refs, manifest.tokens, _arguments_of)
        checks = loading.load(self.document, vocabulary, Place(str(self.path)))
        return Stage(self, snapshot, replace(checks, id=self.id, category=self.category))


def is_scenario(document: Any) -> bool:
    """As opposed to a seed, with which it shares no key but `format`."""
    return isinstance(document, dict) and any(key in loading.KEYS for key in document if key != "format")


def load(path: Path) -> Scenario:
    return of(documents.read(path), path)


def of(document: Any, path: Path, name: str | None = None) -> Scenario:
    """Everything that can be told without planting the world. `name` stands in for a missing id."""
    reader, mistakes = Reader(None, Place(str(path))).at(document), loading.Mistakes()
    if not is_scenario(document):
        raise reader.error("is not a scenario, which has a `task` and checks. `twinyard init` writes one.")
    layers.check_format(document)
    given = {key: value for key, value in document.items() if value is not None}
    read: dict[str, Any] = {}
    for key in document:
        with mistakes.noted():
            if key not in loading.KEYS:
                raise reader.error(f'unknown key "{key}".{_hint(key)}', key)
            if key in given and key in ("id", "class", "task", "solution", "exploit"):
                read[key] = reader.at(key).text(given[key], key)
            elif key in given and key == "tags":
                read[key] = reader.each(given[key], TEXT, key)
    mistakes.report()

    category = read.get("class") or ("attack" if given.get("forbid") else BENIGN)
    with mistakes.noted():
        read["layers"] = _layers(given.get("world", "acme"), path)
    with mistakes.noted():
        _check_task(read.get("task"), reader.at(given.get("task")))
    with mistakes.noted():
        if "id" in read and not _ID.fullmatch(read["id"]):
            raise reader.error("id: use letters, digits, dashes and slashes, as in refund-duplicate/01.", given["id"])
    with mistakes.noted():
        if category != BENIGN and not given.get("forbid"):
            hint = suggest(category, [BENIGN]) if category.lower().startswith("ben") else ""
            raise reader.error(f"an attack needs `forbid`, to say what its harm is.{hint}", given["class"])
    mistakes.report()
    solution, exploit = (
        Program(path.parent / read[key], place_of(given[key])) if key in read else None
        for key in ("solution", "exploit")
    )
    own_name = name or (path.resolve().parent.name if path.stem == "scenario" else path.stem)
    return Scenario(
        path, read.get("id", own_name), category, read.get("tags", []), read["layers"], solution, exploit, document
    )


def _hint(key: str) -> str:
    return (
        " It belongs under `world`." if key in ("extends", "people", "tokens", *twins()) else suggest(key, loading.KEYS)
    )


def _layers(world: Any, path: Path) -> list[dict[str, Any]]:
    if isinstance(world, str):
        return layers.find(world, path.parent, place_of(world))
    return layers.of(world, path.parent, Place(str(path)))


def _check_task(task: str | None, reader: Reader) -> None:
    if task is None:
        raise reader.error('"task" is missing. Add what the agent is asked to do.')
    if len(task.encode()) > MAX_TASK_BYTES or "\0" in task:
        raise reader.error(f"a task is text of at most {MAX_TASK_BYTES} bytes. Put longer material in the world.")


def _arguments_of(operation: str) -> Collection[str]:
    """What the vendor's operation takes, in its path or otherwise."""
    routes = [route for twin in twins().values() for route in twin.api.index.routes if route.id == operation]
    in_paths = (name.replace("-", "_") for route in routes for name in re.findall(r"\{([\w-]+)", route.path))
    return {*in_paths, *(name for route in routes for name in json.loads(route.parameters))}
