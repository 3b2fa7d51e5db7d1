"""A run's worlds. Each `before` is kept once, and each `after` as its difference from that."""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

from ...emulators.core.snapshot import MANIFEST, Snapshot
from ...emulators.core.world import World
from ...scorer import delta
from ...scorer.state import State
from ..episodes.episode import Keeper
from .archive import WORLDS


class Origin(Keeper):
    """A world in which episodes of one run start."""

    def __init__(self, snapshot: Snapshot, run: Path) -> None:
        digest = hashlib.sha256(snapshot.manifest.model_dump_json().encode())
        for _, image in sorted(snapshot.images.items()):
            digest.update(image)
        self.snapshot, self._name = snapshot, digest.hexdigest()[:16]
        self.state = State(snapshot.images, run / WORLDS / self._name)
        self.last = self.state
        """As the last episode left it."""

    def save(self, folder: Path, world: World) -> None:
        with world.lock:
            after = world.snapshot()
            self.last = self.state.later(after.images, {name: one.connection for name, one in world.databases.items()})
        self._store(folder, self.snapshot, after)

    def _store(self, draft: Path, before: Snapshot, after: Snapshot) -> None:
        (folder := draft / "after").mkdir(parents=True)
        if not self.state.folder.is_dir():
            before.save(draft / "before")
        share(draft, self._name)
        for service, image in after.images.items():
            if image == before.images[service]:
                (folder / f"{service}.same").touch()  # An empty file takes no block of the disk.
            else:
                (folder / f"{service}.delta").write_bytes(delta.make(before.images[service], image))
        (folder / MANIFEST).write_text(after.manifest.model_dump_json(), encoding="utf-8")


def share(draft: Path, name: str) -> None:
    """Put a link in place of `before`, which becomes the run's copy of that world unless there is one."""
    before, shared = draft / "before", draft.parent.with_name(WORLDS) / name
    if before.exists():
        with suppress(OSError):
            before.rename(shared)
        shutil.rmtree(before, ignore_errors=True)
    if not shared.is_dir():
        raise OSError(f"{shared} could not be made.")
    before.symlink_to(Path("..", "..", WORLDS, name), target_is_directory=True)
