"""Seeds as snapshots, each planted once and then kept on disk."""

import hashlib
import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from platformdirs import user_cache_path

from .. import emulators
from ..emulators.core.clock import top_of_the_hour
from ..emulators.core.snapshot import Snapshot
from ..emulators.core.twin import twins
from ..scorer.documents import place_of, plain
from ..scorer.errors import BadInput
from . import layers as seed_layers
from .entry import parse_time

KEPT = 64

_in_use: WeakValueDictionary[str, Snapshot] = WeakValueDictionary()


def load(name: str | Path = "acme", *, clock: datetime | None = None) -> Snapshot:
    """The world that a bundled seed, a file or a folder describes. `clock` overrides its start."""
    return build(seed_layers.find(str(name), Path()), clock=clock)


def build(layers: list[dict[str, Any]], *, clock: datetime | None = None, default: datetime | None = None) -> Snapshot:
    """The world starts at `clock`, or else when the seed says, or else at `default` or the top of the hour."""
    default = default or top_of_the_hour()
    chosen = clock or _start_in(layers, default)
    start, pinned = chosen or default, chosen is not None
    # The layers stand twice, as 1.10 differs from 1.1 in a text and from "1.10" where any JSON goes.
    source = json.dumps([layers, plain(layers), start, pinned, _code()], default=str).encode()
    digest = hashlib.sha256(source).hexdigest()[:32]
    snapshot = _in_use[digest] = _in_use.get(digest) or _stored_or_planted(folder() / digest, layers, start, pinned)
    return snapshot


def _stored_or_planted(place: Path, layers: list[dict[str, Any]], start: datetime, pinned: bool) -> Snapshot:
    with suppress(OSError, ValueError, sqlite3.Error):
        snapshot = Snapshot.load(place)
        if snapshot.images.keys() == twins().keys():
            os.utime(place)
            return snapshot
    from .planting import plant

    snapshot = plant(layers, start, pinned=pinned)
    with suppress(OSError):  # Without a cache it is only slower.
        _store(snapshot, place)
    return snapshot


def _start_in(layers: list[dict[str, Any]], now: datetime) -> datetime | None:
    for layer in reversed(layers):
        clock = layer.get("clock")
        if start := clock.get("start") if isinstance(clock, dict) else clock:
            try:
                return parse_time(start, now)
            except ValueError as error:
                raise BadInput(f"clock: {error}", place_of(start)) from None
    return None


def folder() -> Path:
    return Path(os.environ.get("TWINYARD_CACHE") or user_cache_path("twinyard")) / "worlds"


@cache
def _code() -> list[object]:
    """Changes whenever the code that plants a seed does."""
    rooms = (Path(emulators.__file__).parent, Path(__file__).parent)
    stats = [(path, path.stat()) for room in rooms for path in sorted(room.rglob("*.py"))]
    return [list(twins()), *((str(path), stat.st_size, stat.st_mtime_ns) for path, stat in stats)]


def _store(snapshot: Snapshot, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with tempfile.TemporaryDirectory(dir=place.parent, prefix=".") as draft:
        snapshot.save(Path(draft, "world"))
        shutil.rmtree(place, ignore_errors=True)
        Path(draft, "world").rename(place)
    for old in sorted(place.parent.glob("[!.]*"), key=lambda path: path.stat().st_mtime)[:-KEPT]:
        shutil.rmtree(old, ignore_errors=True)
