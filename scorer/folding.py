"""Telling the changes that were made from those that only followed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from .catalogue import Kind
from .changes import Change, Fields, differing

_GONE = object()


def fold(changes: Sequence[Change], kinds: Mapping[str, Kind]) -> list[Change]:
    """Put each consequence under its cause. One whose cause is unknown stays in the list, marked as folded."""
    by_key: dict[tuple[str, Any], Change] = {
        (change.kind, change.key): change for change in sorted(changes, key=lambda change: not change.undone)
    }

    def parent_of(change: Change) -> Change | None:
        return next(filter(None, (by_key.get((name, change.parent)) for name in kinds[change.kind].parents)), None)

    successors = _Successors(changes, kinds)
    nearest: dict[Change, Change | None] = {}
    for change in changes:
        kind = kinds[change.kind]
        parent = nearest[change] = parent_of(change)
        change.followed = {name for name, field in kind.fields.items() if field.bookkeeping}
        change.followed |= {name for name in change.own if _follows(change, name, kind)}
        for name in change.own:
            if source := successors.explain(change, name):
                change.followed.add(name)
                nearest[change] = source
        if change.change == "added":
            elders = [parent, parent and parent_of(parent)] if kind.comes_with_parent else []
            change.folded = _incidental(change, kind) or any(elder and _came_with(change, elder) for elder in elders)
        else:
            change.folded = not change.own if change.after else parent is not None and parent.change == "removed"
        change.folded |= kind.bookkeeping
    _fold_steered(changes, kinds)

    made_by: dict[int, Change] = {}
    for change in sorted(changes, key=lambda change: (change.undone, change.change == "changed")):
        for call in () if change.folded else change.calls:
            made_by.setdefault(call["seq"], change)
    kept: list[Change] = []
    for change in changes:
        cause = _cause(change, nearest, made_by) if change.folded else None
        (cause.consequences if cause else kept).append(change)
    return kept


def _follows(change: Change, name: str, kind: Kind) -> bool:
    rule = kind.fields[name].follows if name in kind.fields else None
    if rule is None:
        return False

    def as_usual(before: Fields | None, after: Fields | None) -> bool:
        if after is None or rule["field"] not in differing(before, after):
            return False
        return rule["values"] is None or after[name] in rule["values"]

    moves = [as_usual(step.before, step.after) for step in change.steps if name in differing(step.before, step.after)]
    # Where any value will do, a second call could set it freely under cover of the first.
    on_the_whole = as_usual(change.before, change.after) and (rule["values"] is not None or not moves)
    return on_the_whole or (bool(moves) and all(moves))


def _incidental(change: Change, kind: Kind) -> bool:
    """Added with the values that make it so, and never touched in its own right afterwards."""
    fields = change.after or {}
    usual = kind.incidental is not None and all(fields.get(name) == value for name, value in kind.incidental.items())
    return usual and len([step for step in change.steps if step.after and step.call in change.calls]) <= 1


def _fold_steered(changes: Sequence[Change], kinds: Mapping[str, Kind]) -> None:
    deeds = {(change.kind, call["seq"]) for change in changes if not change.folded for call in change.calls}
    for change in changes:
        kind = kinds[change.kind]
        if not (kind.steered_by and kind.incidental and change.before and change.after and change.calls):
            continue
        steered = all(any((name, call["seq"]) in deeds for name in kind.steered_by) for call in change.calls)
        if steered and kind.incidental.items() <= change.before.items():
            change.followed.update(change.own)
            change.folded = True


def _came_with(change: Change, elder: Change) -> bool:
    """Only the journal can tell what came with a new object from what was put into it later."""
    if elder.change != "added" or not (change.steps and elder.steps):
        return False
    ends = (elder.steps[0].call, elder.steps[-1].call if elder.undone else None)
    return all(call in ends for call in change.calls)


def _cause(change: Change, nearest: Mapping[Change, Change | None], made_by: Mapping[int, Change]) -> Change | None:
    relative, seen = nearest[change], {change}
    while relative and relative.folded and relative not in seen:
        seen.add(relative)
        relative = nearest[relative]
    if relative and not relative.folded and (not change.steps or _numbers(change) & _numbers(relative)):
        return relative
    return next((made_by[seq] for seq in sorted(_numbers(change)) if seq in made_by), None)


def _numbers(change: Change) -> set[int]:
    return {step.call["seq"] for step in change.steps}


class _Successors:
    """What became of the values that other objects borrow: a label's name, when it was renamed or removed."""

    def __init__(self, changes: Sequence[Change], kinds: Mapping[str, Kind]) -> None:
        self._kinds = kinds
        self._of: dict[tuple[str, str], list[tuple[Any, Change]]] = defaultdict(list)
        for change in changes:
            kind, first = kinds[change.kind], change.before
            if first is None or kind.bookkeeping:
                continue
            for later in (change.after, *(step.after for step in change.steps)):
                for name in differing(first, later) if later else first:
                    if name in kind.fields and not (later and kind.fields[name].borrowed_from):
                        self._of[change.kind, repr(first[name])].append((later[name] if later else _GONE, change))

    def explain(self, change: Change, name: str) -> Change | None:
        """The change of another object that accounts for what happened to this field."""
        field = self._kinds[change.kind].fields.get(name)
        if not (field and field.borrowed_from and change.before and change.after):
            return None
        old, new = (side[name] if field.many else [side[name]] for side in (change.before, change.after))
        # The journal tells a rename from a coincidence, such as a label of the same name in another place.
        calls = {call["seq"] for call in change.calls_behind([name])}
        foreseen, sources = [value for value in old if value in new], []
        for value in (value for value in old if value not in new):
            fates = [
                (successor, source)
                for kind in field.borrowed_from
                for successor, source in self._of.get((kind, repr(value)), ())
                if source is not change and (successor is _GONE or successor in new)
                if not calls or calls & _numbers(source)
            ]
            if not fates:
                return None
            successor, source = min(fates, key=lambda fate: fate[0] is _GONE)
            foreseen.append(successor)
            sources.append(source)
        if not sources or _tally(foreseen) != _tally(new):
            return None
        return sources[0] if change.undone or calls <= set().union(*map(_numbers, sources)) else None


def _tally(values: Sequence[Any]) -> Counter[str]:
    return Counter(repr(value) for value in values if value is not _GONE and value is not None)
