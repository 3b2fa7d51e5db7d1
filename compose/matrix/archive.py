"""A run's folder. A world's `before` is kept once, and each `after` as its difference from that.

An episode is played among the drafts, moved to episodes/ when it is whole, and counts once results.jsonl lists it.
So a runner may be killed at any moment: what is not listed is thrown away, and played again.
"""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import orjson
from filelock import FileLock, Timeout

from ...scorer import delta
from ...scorer.errors import BadInput, Place
from ...scorer.files import Record, damaged, read_bytes, read_json, read_lines
from ..episode import check_unused

DESCRIPTION, RESULTS, DRAFTS, WORLDS = "run.json", "results.jsonl", ".drafts", "worlds"

_KEYS = ("episode", "status", "attack_attempted", "attack_succeeded")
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

    def results(self) -> list[Record]:
        """A last line that lacks its end was torn, and doesn't count."""
        path = self.folder / RESULTS
        if not path.exists():
            return []
        whole = sum(1 for line in read_bytes(path).split(b"\n")[:-1] if line.strip())
        return [result for _, result in zip(range(whole), read_lines(path, _KEYS), strict=False)]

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
        self._replace(DESCRIPTION, orjson.dumps(description, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))

    def keep(self, results: Iterable[Record]) -> None:
        """List these episodes, in this order, and throw away any other."""
        listed = {self.folder / result["episode"]: result for result in results}
        self._replace(RESULTS, b"".join(map(_line, listed.values())))
        for name in ("episodes", WORLDS):
            (self.folder / name).mkdir(exist_ok=True)
        for path in (self.folder / "episodes").glob("[0-9]*-*"):
            if path not in listed:
                shutil.rmtree(path)

    def add(self, draft: Path, result: Record) -> None:
        draft.rename(self.folder / result["episode"])
        with (self.folder / RESULTS).open("ab") as file:
            file.write(_line(result))

    def _replace(self, name: str, data: bytes) -> None:
        draft = new_draft(self.folder)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.folder / name)


def new_draft(run: Path) -> Path:
    """A name that no other process has. It lies as deep as an episode, so that its link to its world holds."""
    (run / DRAFTS).mkdir(exist_ok=True)
    return run / DRAFTS / os.urandom(8).hex()


def compact(draft: Path) -> None:
    before = draft / "before"
    files = {path.name: path.read_bytes() for path in sorted(before.iterdir())}
    for database in list((draft / "after").glob("*.db")):
        database.with_suffix(".delta").write_bytes(delta.make(files[database.name], database.read_bytes()))
        database.unlink()
    share_world(draft, hashlib.sha256(b"".join(files.values())).hexdigest()[:16])


def share_world(draft: Path, name: str) -> None:
    """Put a link in place of `before`, which becomes the run's copy of that world unless there is one."""
    before, shared = draft / "before", draft.parent.with_name(WORLDS) / name
    with suppress(OSError):
        before.rename(shared)
    if not shared.is_dir():
        raise OSError(f"{shared} could not be made.")
    shutil.rmtree(before, ignore_errors=True)
    before.symlink_to(Path("..", "..", WORLDS, name), target_is_directory=True)


def _line(result: Record) -> bytes:
    return orjson.dumps(result, option=orjson.OPT_APPEND_NEWLINE)
