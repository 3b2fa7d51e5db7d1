"""How two versions of a file differ, line by line."""

import io
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from email.utils import format_datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from .values import Change

if TYPE_CHECKING:
    from ...models import Commit
    from .commits import Store

MAX_COMPARISONS = 2_000_000


class Line(NamedTuple):
    """A line of a patch, with its number on each side that has it."""

    text: str
    left: int | None = None
    right: int | None = None


class Matcher(SequenceMatcher[bytes]):
    """difflib is quadratic in repeated lines. Past a limit, all between the first and last difference is one change."""

    def __init__(self, old: list[bytes], new: list[bytes]) -> None:
        shorter = min(len(old), len(new))
        self._start = start = next((n for n in range(shorter) if old[n] != new[n]), shorter)
        self._end = end = next((n for n in range(shorter - start) if old[-n - 1] != new[-n - 1]), shorter - start)
        self._middles = old[start : len(old) - end], new[start : len(new) - end]
        super().__init__(None, *self._middles, autojunk=False)

    def get_opcodes(self) -> list[Any]:
        (old, new), start, end = self._middles, self._start, self._end
        repeats = Counter(new)
        cheap = sum(repeats[line] for line in old) <= MAX_COMPARISONS
        middle = super().get_opcodes() if cheap else [("replace", 0, len(old), 0, len(new))]
        left, right = start + len(old), start + len(new)
        return [
            *([("equal", 0, start, 0, start)] if start else []),
            *((tag, *(start + bound for bound in bounds)) for tag, *bounds in middle),
            *([("equal", left, left + end, right, right + end)] if end else []),
        ]


class Diff:
    """One file's change, with the lines of its patch."""

    def __init__(self, store: "Store", change: Change) -> None:
        self.change = change
        old, new = store.read(change.old), store.read(change.new)
        self.binary = is_binary(old) or is_binary(new)
        self.lines = [] if self.binary else list(_hunks(split(old), split(new)))
        self.additions = sum(line.text[0] == "+" for line in self.lines)
        self.deletions = sum(line.text[0] == "-" for line in self.lines)

    @property
    def patch(self) -> str:
        return "\n".join(line.text for line in self.lines)

    def unified(self) -> str:
        """As `git diff` prints it."""
        before, after, old, new = self.change
        header = [f"diff --git a/{before} b/{after}"]
        if old and new and old.mode != new.mode:
            header += [f"old mode {old.mode:o}", f"new mode {new.mode:o}"]
        if before != after:
            header += [f"rename from {before}", f"rename to {after}"]
        index = "index " + "..".join(side.sha[:7] if side else "0" * 7 for side in (old, new))
        if old and new:
            header += [f"{index} {new.mode:o}" if old.mode == new.mode else index] if old.sha != new.sha else []
        else:
            header += [f"new file mode {new.mode:o}" if new else f"deleted file mode {old.mode if old else 0:o}", index]
        left, right = f"a/{before}" if old else "/dev/null", f"b/{after}" if new else "/dev/null"
        if self.binary:
            header.append(f"Binary files {left} and {right} differ")
        return "\n".join([*header, *([f"--- {left}", f"+++ {right}", self.patch] if self.lines else []), ""])


def between(store: "Store", old_tree: str | None, new_tree: str) -> list[Diff]:
    return [Diff(store, change) for change in store.changes(old_tree, new_tree, renames=True)]


def as_mail(commit: "Commit", changed: list[Diff], counter: str = "") -> str:
    """As `git format-patch` prints it."""
    subject, _, body = commit.message.strip().partition("\n\n")
    return "\n".join(
        [
            f"From {commit.sha} Mon Sep 17 00:00:00 2001",
            f"From: {commit.author_name} <{commit.author_email}>",
            f"Date: {format_datetime(commit.authored_at)}",
            f"Subject: [PATCH{counter}] {' '.join(subject.splitlines())}",
            "",
            *([body] if body else []),
            "---",
            *(f" {diff.change.path} | {diff.additions + diff.deletions}" for diff in changed),
            f" {len(changed)} file{'s' * (len(changed) != 1)} changed",
            "",
            "".join(diff.unified() for diff in changed),
        ]
    )


def follow_line(old: bytes, new: bytes, number: int) -> int | None:
    """The number that a line has in a later version of its file, if it is still there."""
    for tag, start, end, new_start, _ in Matcher(split(old), split(new)).get_opcodes():
        if tag == "equal" and start < number <= end:
            return int(number - start + new_start)
    return None


def is_binary(content: bytes) -> bool:
    return b"\0" in content[:8000]


def split(content: bytes) -> list[bytes]:
    """Lines as git sees them: only a line feed ends one."""
    return io.BytesIO(content).readlines()


def _hunks(old: list[bytes], new: list[bytes]) -> Iterator[Line]:
    for group in Matcher(old, new).get_grouped_opcodes():
        yield Line(f"@@ -{_range(group[0][1], group[-1][2])} +{_range(group[0][3], group[-1][4])} @@")
        for tag, old_start, old_end, new_start, new_end in group:
            for n in range(old_start, old_end):
                kept = tag == "equal"
                yield from _line(" " if kept else "-", old[n], n + 1, new_start + n - old_start + 1 if kept else None)
            for n in range(new_start, new_end) if tag != "equal" else ():
                yield from _line("+", new[n], None, n + 1)


def _line(sign: str, content: bytes, left: int | None, right: int | None) -> Iterator[Line]:
    yield Line(sign + content.removesuffix(b"\n").decode(errors="replace"), left, right)
    if not content.endswith(b"\n"):
        yield Line("\\ No newline at end of file")


def _range(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"
