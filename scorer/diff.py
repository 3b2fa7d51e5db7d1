"""The difference between two moments of a world. The databases give the net changes, and the journal their story."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from .catalogue import Kind
from .changes import FILES, Change, Fields, Step, Verb, differing
from .errors import BadInput
from .files import FORMAT, Record, read_lines
from .folding import fold
from .state import Key, State

LARGE = 4 * 2**20
"""In a database of more bytes, only the objects that the journal names are compared, if there is one."""

_ENTRY_KEYS = ("seq", "service", "operation", "arguments", "may", "effects", "outcome", "changes")


def between(before_dir: Path, after_dir: Path, journal_path: Path | None = None) -> list[Change]:
    before = State.load(before_dir)
    return compare(before, State.load(after_dir, before), read_journal(journal_path) if journal_path else [])


def of_images(before: Mapping[str, bytes], after: Mapping[str, bytes], journal: Sequence[Record] = ()) -> list[Change]:
    return compare(State(before), State(after), journal)


def compare(before: State, after: State, journal: Sequence[Record] = ()) -> list[Change]:
    """The changes in the order of their calls, each with the bookkeeping that it caused folded under it."""
    for service in before.images.keys() ^ after.images.keys():
        lacking = after if service in before.images else before
        raise BadInput("is missing, though the other side has it.", lacking.place(service))
    written = {entry["service"] for entry in journal if entry["changes"]}
    kinds = {
        name: kind
        for service, image in after.images.items()
        if service in written or image != before.images[service]
        for name, kind in after.catalogue_of(service).kinds.items()
    }
    stories = histories(journal)
    for service in {kind.service for kind in kinds.values()} if journal else ():
        if len(after.images[service]) > LARGE:
            keys = {kind: [key for of, key in stories if of == kind] for kind in kinds}
            before, after = before.narrowed(service, keys), after.narrowed(service, keys)
    turns = {key: turn for turn, key in enumerate(stories)}
    changes = {
        (kind, change.key): change
        for kind in kinds
        for change in sorted(_net(kind, before, after), key=lambda change: turns.get((change.kind, change.key), -1))
    }
    undone: list[Change] = []
    for (kind, key), history in stories.items():
        if kind not in kinds:
            raise BadInput(f"The journal speaks of {kind}, which the databases lack. Is it another episode's?")
        if (kind, key) in changes:
            changes[kind, key].steps = history.steps
        undone += _undone(history, kinds[kind])
    ordered = sorted([*changes.values(), *undone], key=lambda change: [call["seq"] for call in change.calls[:1]])
    return fold(ordered, kinds)


def read_journal(path: Path) -> list[Record]:
    return list(read_lines(path, _ENTRY_KEYS))


def read_files(path: Path) -> list[Change]:
    def change(line: Record) -> Change:
        name, sides = line["path"], (line["before"], line["after"])
        legible = all(side["content"] is not None for side in sides if side)
        implied = {"size", "sha256"} if legible else set()
        return Change(FILES, line["change"], name, name, None, False, *sides, followed=implied, scratch=line["scratch"])

    return list(map(change, read_lines(path, ("path", "change", "before", "after", "scratch"))))


def of_episode(folder: Path) -> list[Change]:
    """The twins' changes, then the files'."""
    journal, files = folder / "journal.jsonl", folder / "files.jsonl"
    changes = between(folder / "before", folder / "after", journal if journal.exists() else None)
    return [*changes, *(read_files(files) if files.exists() else ())]


def to_json(changes: Sequence[Change]) -> Record:
    return {
        "format": FORMAT,
        "changes": [change.to_json() for change in changes if not change.undone],
        "undone": [change.to_json() for change in changes if change.undone],
    }


def journalled(entry: Record, made: Record) -> Change:
    """One of the changes that a journal's entry lists."""
    step = Step(entry, made["name"], made["public"], made["before"], made["after"], made["parent"])
    keys = ("kind", "change", "key", "name", "parent", "public", "before", "after")
    return Change(**{key: made[key] for key in keys}, steps=[step])


def _net(kind: str, before: State, after: State) -> Iterator[Change]:
    old_rows, new_rows = before.rows(kind), after.rows(kind)
    for key, row in (old_rows | new_rows).items():
        old, new = old_rows.get(key), new_rows.get(key)
        if old and new and (old.json == new.json or not differing(old.fields, new.fields)):
            continue
        verb: Verb = "changed" if old and new else "added" if new else "removed"
        fields = (old.fields if old else None, new.fields if new else None)
        yield Change(kind, verb, key, row.name, row.parent, bool(row.public), *fields)


def histories(journal: Sequence[Record]) -> dict[tuple[str, Key], Change]:
    """For each object, its first change, with all its steps."""
    found: dict[tuple[str, Key], list[Change]] = defaultdict(list)
    for entry in journal:
        for made in entry["changes"]:
            found[made["kind"], made["key"]].append(journalled(entry, made))
    return {key: replace(each[0], steps=[change.steps[0] for change in each]) for key, each in found.items()}


def _undone(history: Change, kind: Kind) -> Iterator[Change]:
    first, last = history.steps[0].before, history.steps[-1].after
    if first is None and last is None:
        yield replace(history, undone=True, followed=set(), consequences=[])
    if first is None or last is None:
        return
    if any(step.after is None for step in history.steps):
        yield replace(history, change="removed", after=None, undone=True, followed=set(), consequences=[])
    taken_back: dict[str, Any] = {}
    for step in history.steps:
        for name in differing(first, step.after):
            if step.after and name in kind.fields and _taken_back(name, first, step.after, last, kind):
                taken_back.setdefault(name, step.after[name])
    if taken_back:
        after = {**first, **taken_back}
        yield replace(history, change="changed", after=after, undone=True, followed=set(), consequences=[])


def _taken_back(name: str, first: Fields, passing: Fields, last: Fields, kind: Kind) -> bool:
    """Whether a passing value was a detour, rather than a stage on the way to the last one."""
    if kind.fields[name].bookkeeping:
        return False
    if not kind.fields[name].many:
        return bool(first[name] == last[name])
    stray = any(item not in first[name] and item not in last[name] for item in passing[name])
    return stray or any(item in last[name] and item not in passing[name] for item in first[name])
