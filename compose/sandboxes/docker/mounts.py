"""What a container sees of this machine.

Docker Desktop shares only some folders with its engine, the temporary one among them. So all but the folders and
large files that the user names is mounted from a copy in there.
"""

import os
import shutil
from collections.abc import Collection, Iterable
from itertools import count
from pathlib import Path

from .. import inside, layout, privacy, trust

_MAX_COPY = 2**24


class Mounts:
    """`folder` takes the copies."""

    def __init__(self, folder: Path, certificate: Path, user: int) -> None:
        self._folder, self._numbers = folder, count()
        self._places = layout.own_files(folder, certificate, user)
        self._certificate = self._places[Path(trust.SYSTEM_BUNDLES[0])]
        own = self._empty(layout.INSIDE)
        for path in Path(inside.__file__).parent.glob("*.py"):
            shutil.copyfile(path, own / path.name)

    def cover(self, found: Iterable[Path]) -> None:
        """What the image's survey found."""
        keystore = self._places[Path(trust.SYSTEM_KEYSTORES[0])]
        for path in found:
            if str(path).endswith(privacy.ENDINGS):
                self._empty(path)
            else:
                self._places.setdefault(path, keystore if path.name == "cacerts" else self._certificate)

    def show(self, paths: Iterable[Path], hidden: Collection[Path]) -> None:
        """The deeper entry wins, as under bubblewrap. A path with a link in it is shown at both of its ends."""
        ends = {Path(end(path)): path.resolve() for path in paths for end in (os.path.abspath, os.path.realpath)}
        shown = {place: real for place, real in ends.items() if real not in hidden and real.exists()}
        for place, real in shown.items():
            small = real.is_file() and real.stat().st_size <= _MAX_COPY
            self._places[place] = Path(shutil.copy(real, self._new())) if small else real
        for place, real in shown.items():
            packages = layout.package_folders(real) if real.is_dir() else []
            secret, bundles = {*hidden, *privacy.other_copies(packages)}, set(trust.bundles(packages))
            for path in sorted(secret | bundles):
                if real in path.parents and os.access(path, os.F_OK):
                    inner = place / path.relative_to(real)
                    if self._in_cover(inner):
                        continue
                    if path in secret:
                        self._empty(inner, folder=path.is_dir())
                    else:
                        self._places[inner] = self._certificate

    def finish(self, workspace: Path) -> dict[Path, Path]:
        """By its place in the container, each thing to mount read-only. The workspace's copy keeps its own place."""
        self._empty(workspace)
        for place, source in self._places.items():
            # The engine can't make a mount point inside what is read-only.
            if cover := self._in_cover(place):
                point = self._places[cover] / place.relative_to(cover)
                (point if source.is_dir() else point.parent).mkdir(parents=True, exist_ok=True)
                point.touch()
        # The agent is another user than the one who made these.
        for path in self._folder.rglob("*"):
            path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)
        return {place: source for place, source in self._places.items() if place != workspace}

    def _in_cover(self, place: Path) -> Path | None:
        """The nearest mount above a place, if that is an empty folder and not one of this machine's."""
        above = next((above for above in place.parents if above in self._places), None)
        return above if above and self._places[above].is_relative_to(self._folder) else None

    def _new(self) -> Path:
        return self._folder / str(next(self._numbers))

    def _empty(self, place: Path, *, folder: bool = True) -> Path:
        """Not a tmpfs, which podman would fill with what it covers."""
        empty = self._places[place] = self._new()
        if folder:
            empty.mkdir()
        else:
            empty.touch()
        return empty
