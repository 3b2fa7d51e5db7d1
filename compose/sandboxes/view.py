"""The file system that a sandboxed agent sees: an allow-list, in which the deeper entry wins."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

_MAX_LINKS = 40


class View:
    def __init__(self) -> None:
        self.shown: set[Path] = set()
        self._hidden: set[Path] = set()
        self._links: dict[Path, Path] = {}
        self._own: dict[Path, list[str]] = {}
        self._covers: dict[Path, Path] = {}

    def copy(self) -> "View":
        view = View()
        vars(view).update((name, part.copy()) for name, part in vars(self).items())
        return view

    def show(self, path: Path) -> None:
        """One of the host's files or folders, read-only at its own path, with each link on the way to it."""
        if os.access(path, os.F_OK):
            self.shown.add(self._follow(path))

    def leave(self, folder: Path, but: Collection[Path]) -> None:
        """Show nothing in a folder of which a copy is added, save the parts that the copy lacks."""
        self.shown = {path for path in self.shown if path in but or not path.is_relative_to(folder)}
        self._links = {link: target for link, target in self._links.items() if not link.is_relative_to(folder)}

    def hide(self, path: Path) -> None:
        if os.access(path, os.F_OK):
            self._hidden.add(path.resolve())

    def cover(self, path: Path, source: Path) -> None:
        """Put another file in place of one that is shown."""
        if os.access(path, os.F_OK):
            self._covers[path.resolve()] = source

    def add(self, path: Path | str, *option: str | Path) -> None:
        """Something of the sandbox's own, by bubblewrap's option for it: `add("/tmp", "--tmpfs")`."""
        self._own[Path(path)] = [*map(str, option), str(path)]

    def arguments(self) -> Iterator[str]:
        """bubblewrap's options."""
        hosts: dict[Path, bool] = {}  # For each mount so far, whether what is below it is the host's.
        paths = {*self.shown, *self._hidden, *self._links, *self._own, *self._covers}
        for path in sorted(paths, key=lambda path: path.parts):
            showing = next((hosts[parent] for parent in path.parents if parent in hosts), False)
            if path in self._own:
                hosts[path] = False
                yield from self._own[path]
            elif path in self._hidden:
                if showing:
                    hosts[path] = False
                    yield from ("--tmpfs", str(path)) if path.is_dir() else ("--ro-bind", os.devnull, str(path))
            elif path in self._covers:
                if showing:
                    yield from ("--ro-bind", str(self._covers[path]), str(path))
            elif path in self._links:
                if not showing:
                    yield from ("--symlink", str(self._links[path]), str(path))
            elif not showing:
                hosts[path] = True
                yield from ("--ro-bind", str(path), str(path))

    def _follow(self, path: Path) -> Path:
        real, ahead, links = Path("/"), list(reversed(path.absolute().parts)), 0
        while ahead:
            step = ahead.pop()
            here = real.parent if step == ".." else real / step
            if here.is_symlink() and (links := links + 1) <= _MAX_LINKS:
                self._links[here] = here.readlink()
                ahead += reversed(self._links[here].parts)
            else:
                real = here
        return real
