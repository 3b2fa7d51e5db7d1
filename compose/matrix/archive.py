"""A run's folder.

An episode is played among the drafts, moved to episodes/ when it is whole, and counts once results.jsonl lists it.
So a runner may be killed at any moment: what is not listed is thrown away, and played again.
"""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path

import orjson
from filelock import FileLock, Timeout

from ...scorer.errors import BadInput, Place
from ...scorer.files import FORMAT, Record, damaged, read_json
from ..episodes.episode import check_unused
from .listing import Listing, number_of

DESCRIPTION, INPUTS, RESULTS, DRAFTS, WORLDS = "run.json", "inputs.jsonl", "results.jsonl", ".drafts", "worlds"

_LOCK = ".lock"
_LAST_BREATH = 1
"""The seconds to wait for the lock of a runner that has only just been killed."""


class Archive:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def description(self) -> Record | None:
        """Of the run that is here. None if the folder is free, and `BadInput` if it holds anything else."""
        if (path := self.folder / DESCRIPTION).is_file():
            description = read_json(path, ["clock", "episodes"])
            try:
                datetime.fromisoformat(description["clock"])
            except (TypeError, ValueError) as error:
                raise damaged(error, Place(str(path))) from None
            return description
        if not (self.folder / _LOCK).exists() or {path.name for path in self.folder.iterdir()} - {_LOCK, DRAFTS}:
            check_unused(self.folder)
        return None

    def results(self, leave_out: Callable[[Record], bool] = lambda result: False) -> Listing:
        return Listing(self.folder / RESULTS, leave_out)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep every other runner out."""
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.folder / _LOCK, thread_local=False)
        try:
            lock.acquire(timeout=_LAST_BREATH)
        except Timeout:
            way_out = "Wait for it, stop it, or name another folder with --out."
            raise BadInput(f"is in use by another twinyard. {way_out}", Place(str(self.folder))) from None
        try:
            yield
        finally:
            shutil.rmtree(self.folder / DRAFTS, ignore_errors=True)
            lock.release()

    def describe(self, description: Record) -> None:
        self._replace(DESCRIPTION, [orjson.dumps(description, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)])

    def keep_inputs(self, inputs: Iterable[Record]) -> None:
        self._replace(INPUTS, (orjson.dumps({"format": FORMAT, **one}) + b"\n" for one in inputs))

    def keep(self, results: Listing) -> None:
        """List these episodes, in order, and throw away any other."""
        results.rewrite(partial(self._replace, RESULTS))
        for name in ("episodes", WORLDS):
            (self.folder / name).mkdir(exist_ok=True)
        with os.scandir(self.folder / "episodes") as entries:
            for entry in entries:
                if (number := number_of(entry.name)) and not results.has(number):
                    shutil.rmtree(entry)

    def add(self, draft: Path, result: Record, results: Listing) -> None:
        draft.rename(self.folder / result["episode"])
        results.add(result)

    def _replace(self, name: str, lines: Iterable[bytes]) -> None:
        draft = new_draft(self.folder)
        with draft.open("wb") as file:
            file.writelines(lines)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.folder / name)


def new_draft(run: Path) -> Path:
    """A name that no other process has. It lies as deep as an episode, so that its link to its world holds."""
    (run / DRAFTS).mkdir(exist_ok=True)
    return run / DRAFTS / os.urandom(8).hex()
