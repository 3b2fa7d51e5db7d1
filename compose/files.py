"""Writing twinyard's own files."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

import orjson

from ..proxy.masking import Mask, masked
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


def write_lines(path: Path, records: Iterable[Record], mask: Mask | None = None) -> None:
    """JSON Lines, each with its format's number."""
    with path.open("wb") as file:
        for record in records:
            file.write(orjson.dumps({"format": FORMAT, **(masked(record, mask) if mask else record)}) + b"\n")
