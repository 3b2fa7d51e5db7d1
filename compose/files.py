"""Writing twinyard's own files."""

import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import orjson

from ..scorer.files import FORMAT, Record


def write_atomically(path: Path, data: bytes) -> None:
    """Nobody ever sees a part of the file, and only its owner can read it."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def write_lines(path: Path, records: Iterable[Record], mask: Callable[[str], str] = str) -> None:
    """JSON Lines, each with its format's number."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(mask(orjson.dumps({"format": FORMAT, **record}).decode()) + "\n" for record in records)
