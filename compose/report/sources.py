"""Where results are read from: a run's folder, a file of results, or a snapshot."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Protocol

import orjson

from ...scorer.documents import decode
from ...scorer.errors import BadInput, Place
from ...scorer.files import Record, damaged, read_json

MANIFEST, LABELS = "snapshot.json", "labels.jsonl"


class Source(Protocol):
    path: Path
    frozen: bool
    description: Record
    """Its run.json, or nothing."""
    notes: list[str]
    """What a reader of its figures must know. They are complete once the results have been read."""

    def results(self) -> Iterator[tuple[int, Record]]:
        """Each with its line or row."""

    def place(self, number: int) -> Place: ...

    def inputs(self) -> Iterator[Record]: ...

    def labels(self) -> Iterator[Record]:
        """What judge models have said of its episodes."""

    def story(self, episode: str) -> Record | None:
        """An episode's `steps` and `findings`, as `timeline.read` gives them. None if they were not kept."""


def open_source(path: Path) -> Source:
    if (path / MANIFEST).is_file():
        from .snapshot import Snapshot

        return Snapshot(path)
    if path.is_file() or (path / "results.jsonl").is_file() or (path / "run.json").is_file():
        return RunFolder(path)
    inner = sorted(one.parent for one in path.glob("*/run.json"))
    way_out = f"Name a run in it, such as {inner[-1]}." if inner else "Name a folder that `twinyard run` made."
    raise BadInput(f"is neither a run nor a snapshot. {way_out}", Place(str(path)))


class RunFolder:
    frozen = False

    def __init__(self, path: Path) -> None:
        self.path = path
        self.folder, self._results = (path.parent, path) if path.is_file() else (path, path / "results.jsonl")
        plan = self.folder / "run.json"
        self.description = read_json(plan) if plan.is_file() and self._results.name == "results.jsonl" else {}
        self.notes: list[str] = []
        if not self.description:
            self.notes.append(f"{path} has no run.json, so episodes that were planned and never ended are unknown.")

    def results(self) -> Iterator[tuple[int, Record]]:
        return self._lines(self._results)

    def place(self, number: int) -> Place:
        return Place(str(self._results), number)

    def inputs(self) -> Iterator[Record]:
        return self._beside("inputs.jsonl")

    def labels(self) -> Iterator[Record]:
        return self._beside(LABELS)

    def story(self, episode: str) -> Record | None:
        from . import timeline

        folder = self.folder / episode
        # A run may be a stranger's, whose results must not lead to other files of this machine.
        inside = episode and folder.resolve().is_relative_to(self.folder.resolve())
        return timeline.read(folder) if inside and folder.is_dir() else None

    def _beside(self, name: str) -> Iterator[Record]:
        return (line for _, line in self._lines(self.folder / name)) if self.description else iter(())

    def _lines(self, path: Path) -> Iterator[tuple[int, Record]]:
        if not path.exists():
            return
        with _in_utf8(path) as file:
            for number, line in enumerate(file, 1):
                try:
                    record = orjson.loads(line)
                except orjson.JSONDecodeError as error:
                    if not line.strip():
                        continue
                    if line.strip() in (b"{", b"["):
                        way_out = "Name a run's folder, its results.jsonl or a snapshot."
                        raise BadInput(f"is not a result to a line. {way_out}", Place(str(path))) from None
                    if line.endswith(b"\n"):
                        raise damaged(error.msg, Place(str(path), number)) from None
                    if (note := f"{path}:{number} was torn off in mid-line, and is not counted.") not in self.notes:
                        self.notes.append(note)
                    return
                if not isinstance(record, dict):
                    raise damaged("it is not a JSON object", Place(str(path), number))
                yield number, record


def _in_utf8(path: Path) -> BinaryIO:
    """What twinyard wrote is streamed. What an editor or PowerShell saved again is read whole."""
    with path.open("rb") as file:
        as_written = file.read(2) == b'{"'
    return path.open("rb") if as_written else io.BytesIO(decode(path.read_bytes(), str(path)).encode())
