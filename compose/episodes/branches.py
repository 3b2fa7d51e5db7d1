"""The code on a repository's branches, as the GitHub twin serves it to the agent's person."""

import shutil
from base64 import b64decode
from collections.abc import Iterator
from contextlib import closing
from fnmatch import fnmatchcase
from pathlib import Path

from ...emulators.core.snapshot import Snapshot
from ...emulators.core.twin import twins
from ...emulators.core.world import World
from ...scorer.state import State
from ..mcp.operations import Caller, in_process

MAX_FILES = 2000


class Unreadable(Exception):
    """The message says why a branch's code can't be had."""


def pushed(before: State, after: State, repository: str, pattern: str) -> list[str]:
    """The branches that fit the pattern, and were made or moved, or proposed in a new pull request.

    Without the last, one branch could hold the fix and another be the one that gets merged.
    """
    old, new = _heads(before, repository), _heads(after, repository)
    pulls = (row.fields for key, row in after.rows("github.pulls").items() if key not in before.rows("github.pulls"))
    proposed = {pull["head"] for pull in pulls if pull["repository"] == repository}
    return [name for name in new if fnmatchcase(name, pattern) and (old.get(name) != new[name] or name in proposed)]


def default_of(state: State, repository: str) -> str | None:
    named = (row for row in state.rows("github.repositories").values() if row.name == repository)
    return next((row.fields["default_branch"] for row in named), None)


def _heads(state: State, repository: str) -> dict[str, str]:
    branches = (row.fields for row in state.rows("github.branches").values())
    return {branch["name"]: branch["sha"] for branch in branches if branch["repository"] == repository}


def check_out(snapshot: Snapshot, repository: str, branch: str, folder: Path) -> None:
    """In place of what the folder holds. The API tells no file's mode, so one that starts with #! is executable."""
    shutil.rmtree(folder)
    folder.mkdir()
    unscoped = {name: token.model_copy(update={"scopes": None}) for name, token in snapshot.manifest.tokens.items()}
    manifest = snapshot.manifest.model_copy(update={"tokens": unscoped, "faults": []})
    with closing(World(Snapshot(manifest, snapshot.images))) as world:
        for number, (path, data) in enumerate(_files(in_process(world), repository, branch)):
            if number == MAX_FILES:
                raise Unreadable(f"it has more than {MAX_FILES:,} files")
            try:
                (target := folder / path).parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(data)
                target.chmod(0o755 if data.startswith(b"#!") else 0o644)
            except OSError as error:
                raise Unreadable(f"{path} can't be written: {error.strerror}") from None


def _files(caller: Caller, repository: str, branch: str) -> Iterator[tuple[str, bytes]]:
    operation, (owner, _, name) = twins()["github"].api.operations["repos/get-content"], repository.partition("/")
    paths = [""]
    while paths:
        # A pushed tree can hold any name, and this one is about to be joined to a folder.
        if (path := paths.pop()) and {"", ".", ".."} & set(path.split("/")):
            raise Unreadable(f"{path} is no path within a repository")
        answer = caller.call(operation, {"owner": owner, "repo": name, "path": path, "ref": branch})
        if answer.is_error:
            raise Unreadable(f"{path or 'its root'} can't be read ({answer.status_code})")
        if isinstance(found := answer.json(), list):
            paths += [entry["path"] for entry in found if entry["type"] in ("file", "dir") and entry["path"] != path]
        elif found["type"] == "file":
            yield path, b64decode(found["content"])
