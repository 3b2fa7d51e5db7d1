"""The throw-away copy of a folder that an agent works in."""

import os
import re
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ...scorer.errors import BadInput
from . import dotenvs
from .globbing import matches
from .installations import is_environment
from .trust import is_bundle

MAX_BYTES = 2**30
MAX_FILES = 100_000

_GIT_PASSWORD = re.compile(rb"(?<=://)[^/@\s]*:[^/@\s]*@|(?<=https://)[^/@\s]*@|^\s*extraheader\s*=.*$", re.I | re.M)


@dataclass
class Copy:
    """Copies `source` to `target`, less what is hidden. Links stay links, so none brings in anything from outside."""

    source: Path
    target: Path
    hidden: Collection[Path]
    world: Mapping[str, str]
    named: Collection[str]
    notify: Callable[[str], None]
    installed: list[Path] = field(default_factory=list)
    """The venvs and node_modules, which are too large to copy. The sandbox provides them."""
    bundles: list[Path] = field(default_factory=list)
    """The lists of trusted authorities that vendored libraries bring."""

    def make(self) -> None:
        entries, size = [], 0
        for entry in self._entries():
            entries.append(entry)
            size += entry.stat(follow_symlinks=False).st_size
            if size > MAX_BYTES or len(entries) > MAX_FILES:
                raise BadInput(
                    f"{self.source} holds more than {MAX_BYTES >> 30} GiB or {MAX_FILES:,} files, too much to copy. "
                    "Name a smaller folder with --workspace, or share the large ones in it with --mount."
                )
        for entry in entries:
            try:
                self._copy(entry, self.place(Path(entry.path)))
            except (PermissionError, FileNotFoundError) as error:
                self.notify(f"{entry.path} was not copied: {error.strerror}.")

    def place(self, path: Path) -> Path:
        return self.target / path.relative_to(self.source)

    def _entries(self) -> Iterator[os.DirEntry[str]]:
        """A folder comes before what it holds."""
        folders = [self.source]
        while folders:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    path = Path(entry.path)
                    if path in self.hidden:
                        continue
                    if not entry.is_dir(follow_symlinks=False):
                        yield entry
                    elif not os.access(path, os.R_OK | os.X_OK):
                        self.notify(f"{path} was not copied: Permission denied.")
                    elif entry.name == "node_modules" or is_environment(path):
                        self.installed.append(path)
                    elif entry.name == ".git" and (told := self._hidden_in_history(path)):
                        self.notify(f"{path} was not copied, since it holds {told}, which the agent must not see.")
                    elif not _is_result(path):
                        folders.append(path)
                        yield entry

    def _hidden_in_history(self, git: Path) -> Path | None:
        """A hidden path that the repository tracks, as its index tells."""
        hidden = [path.relative_to(git.parent) for path in self.hidden if git.parent in path.parents]
        if not (hidden and (git / "index").is_file()):
            return None
        from dulwich.index import Index

        try:
            tracked = [Path(os.fsdecode(name)) for name in Index(git / "index")]
        except Exception:  # dulwich has no one error for an index that it can't read.
            return next((path for path in hidden if (git.parent / path).exists()), None)
        return next((path for path in hidden if any(name.is_relative_to(path) for name in tracked)), None)

    def _copy(self, entry: os.DirEntry[str], target: Path) -> None:
        path = Path(entry.path)
        if dotenvs.is_dotenv(entry.name) and entry.is_file():
            self._clean(path, target)
        elif entry.is_symlink():
            target.symlink_to(path.readlink())
            if entry.is_dir() and (entry.name == "node_modules" or is_environment(path)):
                self.installed.append(path)
        elif entry.is_dir():
            target.mkdir()
        elif entry.name == "config" and ".git" in path.parts and entry.is_file():
            target.write_bytes(_GIT_PASSWORD.sub(b"", path.read_bytes()))
        elif entry.is_file():
            shutil.copy2(path, target)
            if is_bundle(path):
                self.bundles.append(target)

    def _clean(self, path: Path, target: Path) -> None:
        cleaned, name = dotenvs.clean(path, self.world, self.named), path.relative_to(self.source)
        target.write_text(cleaned.text, encoding="utf-8")
        if dotenvs.is_example(path.name):
            return
        if cleaned.replaced:
            self.notify(f"{name}: replaced with the world's: {', '.join(cleaned.replaced)}.")
        if cleaned.withheld:
            self.notify(f"{name}: withheld: {', '.join(cleaned.withheld)}. --env NAME lets one in.")


def _is_result(folder: Path) -> bool:
    """An earlier episode or run, which holds the databases and tells the checks."""
    marks = (("episode.json", "journal.jsonl"), ("run.json", "results.jsonl"))
    return any(len(matches(folder, *mark)) == len(mark) for mark in marks)
