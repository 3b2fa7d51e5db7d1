"""Git's small values."""

import re
import stat
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

REGULAR = 0o100644


class Entry(NamedTuple):
    """What a tree holds under a name."""

    mode: int
    sha: str

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.mode)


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

    @property
    def identity(self) -> bytes:
        return f"{self.name} <{self.email}>".encode()
