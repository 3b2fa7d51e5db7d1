"""What a program needs of the machine's files: its venv, its Python, its Node, and nothing else near them."""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from .globbing import matches
from .program import search_path

_MARKS = ("lib/python*/os.py", "include/node", "lib/node_modules", "lib/ruby", "lib/security/cacerts")


def is_environment(folder: Path) -> bool:
    return bool(matches(folder, "pyvenv.cfg", "conda-meta"))


def needs(files: Iterable[Path]) -> set[Path]:
    """Each file, with the installation that it or the file that it links to belongs to."""
    found = set()
    for file in files:
        found.add(file)
        for path in (file, file.resolve()):
            found |= _around(path)
    return found


def of_folder(prefix: Path) -> set[Path]:
    """An installation, with the Python that it was made from if it is a venv."""
    if not os.access(config := prefix / "pyvenv.cfg", os.R_OK):
        return {prefix}
    home = re.search(r"^home\s*=\s*(/.*?)\s*$", config.read_text(errors="replace"), re.MULTILINE)
    pythons = [prefix / "bin/python", *([Path(home[1], "python3")] if home else [])]
    bases = (python.resolve().parent.parent for python in pythons)
    return {prefix, *pythons, *(base for base in bases if _is_installation(base))}


def on_path() -> set[Path]:
    """What a shell script would find: the installations on the user's PATH, and the programs linked into /usr/local."""
    return _on_path(tuple(search_path()))


def user_packages() -> list[Path]:
    """What `pip install --user` installed. The rest of ~/.local is private."""
    return matches(Path.home(), ".local/lib/python3*")


@cache
def _on_path(folders: tuple[Path, ...]) -> set[Path]:
    prefixes = (folder.parent for folder in folders if folder.name == "bin" and _is_installation(folder.parent))
    linked = (path for path in matches(Path("/usr/local/bin"), "*") if path.is_symlink() and os.access(path, os.X_OK))
    return needs(linked).union(*map(of_folder, prefixes))


def _around(path: Path) -> set[Path]:
    parents = list(reversed(path.parents))
    if packages := next((folder for folder in parents if folder.name == "node_modules"), None):
        return {packages}
    if cellar := next((folder for folder in parents if folder.name == "Cellar"), None):
        return {cellar.with_name(name) for name in ("Cellar", "bin", "lib", "opt")}
    if path.parent.name == "bin" and _is_installation(path.parent.parent):
        return of_folder(path.parent.parent)
    if path.suffix in (".js", ".mjs", ".cjs", ".ts"):
        project = next((folder for folder in path.parents if matches(folder, "package.json")), None)
        return {project / "package.json", project / "node_modules"} if project else set()
    return set()


def _is_installation(prefix: Path) -> bool:
    """Never a folder that holds the user's own files as well."""
    if (Path.home() / ".local").resolve().is_relative_to(prefix.resolve()):
        return False
    return is_environment(prefix) or bool(matches(prefix, *_MARKS))
