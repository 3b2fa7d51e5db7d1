"""Git's small values."""

import re
import stat
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from ....core import unix
from ...errors import Error

REGULAR, EXECUTABLE, LINK, FOLDER, SUBMODULE = 0o100644, 0o100755, 0o120000, 0o40000, 0o160000
COMMIT, TREE, BLOB, TAG = 1, 2, 3, 4
TYPES = {COMMIT: "commit", TREE: "tree", BLOB: "blob", TAG: "tag"}
NOTHING = "0" * 40
"""Where a ref points before it is made, and after it is deleted."""
MAX_DEPTH = 100


class Broken(Error):
    """Objects from a client that are unsound, incomplete or past a limit."""

    def __init__(self, reason: str) -> None:
        super().__init__(422, reason)


def is_sound_name(name: str) -> bool:
    """Whether a tree may hold it."""
    return name.lower() not in ("", ".", "..", ".git") and "/" not in name


class Entry(NamedTuple):
    """What a tree holds under a name."""

    mode: int
    sha: str

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.mode)

    @property
    def is_submodule(self) -> bool:
        return self.mode == SUBMODULE

    @property
    def type(self) -> str:
        return "tree" if self.is_folder else "commit" if self.is_submodule else "blob"


class Change(NamedTuple):
    previous_path: str
    path: str
    old: Entry | None
    new: Entry | None

    @property
    def status(self) -> str:
        if self.old is None or self.new is None:
            return "added" if self.new else "removed"
        return "modified" if self.path == self.previous_path else "renamed"


@dataclass
class Signature:
    """A commit's author or committer."""

    name: str
    email: str
    date: datetime

    def __post_init__(self) -> None:
        # Git drops what would break the commit's header.
        self.name, self.email = (re.sub(r"[<>\x00-\x1f]", "", text).strip() for text in (self.name, self.email))

    def __str__(self) -> str:
        return f"{self.name} <{self.email}> {unix(self.date)} +0000"
