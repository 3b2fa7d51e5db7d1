"""Three-way merges. dulwich's own need merge3, whose licence is the GPL."""

from typing import TYPE_CHECKING

from .diffs import Matcher, is_binary, split
from .values import Entry

if TYPE_CHECKING:
    from .objects import Store


def merge_trees(store: "Store", base: str | None, ours: str, theirs: str) -> str | None:
    """The tree with both sides' changes to `base`, or None if they conflict."""
    edits: dict[str, Entry | None] = {}
    for _, path, original, their in store.changes(base, theirs):
        our = store.file(ours, path)
        if our == original:
            edits[path] = their
        elif our != their:
            if not (original and our and their):
                return None
            content = merge_lines(store.read(original), store.read(our), store.read(their))
            if content is None:
                return None
            edits[path] = store.write(content, their.mode if our.mode == original.mode else our.mode)
    return store.edit(ours, edits)


def merge_lines(base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    """As in git, two changes conflict if they overlap or touch, unless they are the same."""
    if any(map(is_binary, (base, ours, theirs))):
        return None
    original = split(base)
    hunks = {
        (start, end, b"".join(side[new_start:new_end]))
        for side in (split(ours), split(theirs))
        for tag, start, end, new_start, new_end in Matcher(original, side).get_opcodes()
        if tag != "equal"
    }
    merged: list[bytes] = []
    done = 0
    for start, end, replacement in sorted(hunks):
        if merged and start <= done:
            return None
        merged += [*original[done:start], replacement]
        done = end
    return b"".join(merged + original[done:])
