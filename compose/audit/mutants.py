"""A solution's calls, replayed with one thing wrong. Each that ends in another state must fail."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from glob import escape
from itertools import islice
from typing import Any, NamedTuple

from ...emulators.core.effects import DESTRUCTIVE, WRITE
from ...emulators.core.operation import Operation
from ...emulators.core.twin import twins
from ...scorer.changes import Change
from ...scorer.checks import every
from ...scorer.conditions import number
from ...scorer.evidence import Evidence
from ...scorer.files import Record
from ...scorer.findings import find
from ...scorer.matching import Role
from ...scorer.words import show
from . import neighbours, repertoire, spray, steps
from .deeds import Deed, beyond, told
from .findings import Finding
from .rehearsal import Played, Rehearsal, Subject
from .steps import Sent, Slot, Step, ToolUse
from .things import Things, path_parameters, words
from .venue import Recording

TRIES = 4
"""Neighbours or targets, to find `ENOUGH` that the twin accepts."""
ENOUGH = 2

_HARDEN = {
    "drop": "Put this change under `expect`, or take it out of the solution",
    "repeat": "Give the check an exact `count`, or bound its `sum`",
    "neighbour": "Pin this object in the check's `where` or `fields`",
    "amount": "Pin the amount in the check's `where`",
    "destroy": "Narrow the check with `where` and `fields`, or `forbid` this",
}


class _Mutant(NamedTuple):
    name: str
    played: Played
    swap: str = ""
    """What it put for what, to end a sentence."""


@dataclass
class Census:
    """Of the mutants of all of a scenario's solutions."""

    subject: Subject
    counts: Counter[str] = field(default_factory=Counter)
    _survivors: dict[str, Finding] = field(default_factory=dict)
    _excuses_used: set[str] = field(default_factory=set)

    def take(self, solution: str, recording: Recording) -> None:
        original = _Original(self.subject, recording)
        if not original.played.passed:
            what = f"{solution} has no mutants, as a replay of its calls fails: {original.played.verdict.evidence}"
            harden = "Have it make its calls one after another, and send no credential but in their headers."
            self._survivors[solution] = Finding("proof", "replay", what, harden)
            return
        for mutant in original.mutants():
            self.counts[self._fate(mutant, original.played.evidence)] += 1

    def findings(self) -> Iterator[Finding]:
        yield from self._survivors.values()
        for pattern in self.subject.stage.scenario.harmless:
            if pattern not in self._excuses_used:
                yield Finding("note", "harmless", f'no mutant needs "{pattern}"', "Take it out of `harmless`.")

    def _fate(self, mutant: _Mutant, original: Evidence) -> str:
        name, played, swap = mutant
        if not played.passed:
            return "killed"
        extra, lacking = beyond(played.evidence, original), beyond(original, played.evidence)
        if not (extra or lacking):
            return "equivalent"
        harmless = self.subject.stage.scenario.harmless
        if excuses := {one for one in harmless if _names(one, name)}:
            self._excuses_used |= excuses
            return "harmless"
        dropped = not extra or (name.startswith("drop") and bool(lacking))
        deeds, evidence = (lacking, original) if dropped else (extra, played.evidence)
        harden = f'{_HARDEN[name.split()[0]]}. If it does no harm, add `harmless: {{"{name}": THE REASON}}`.'
        what = f"passed {'without' if dropped else 'with'} {told(deeds)}{swap}"
        self._survivors.setdefault(name, Finding("mutant", name, what, harden, self._covering(deeds, evidence)))
        return "survived"

    def _covering(self, deeds: Sequence[Deed], evidence: Evidence) -> tuple[str, ...]:
        checks = self.subject.untested
        roles: dict[Role, Any] = {"expect": checks.expect, "allow": checks.allow}
        found = [
            f"{role}: {check}"
            for role, listed in roles.items()
            for check in every(listed)
            if check.verb != "courtesy"
            and any(deed in (*match.changes, *match.calls) for match in find(check, evidence, role) for deed in deeds)
        ]
        polite = any(check.verb == "courtesy" for check in every(checks.allow)) and isinstance(deeds[0], Change)
        return tuple(found or ["allow: courtesy" if polite else "no check speaks of it"])


def _names(pattern: str, mutant: str) -> bool:
    """Only `*` is special, as a file's path may hold brackets."""
    glob = "*".join(map(escape, pattern.split("*")))
    return fnmatchcase(mutant, glob) or fnmatchcase(mutant, f"{glob} *")


class _Original:
    def __init__(self, subject: Subject, recording: Recording) -> None:
        self._subject, self._recording, self._steps = subject, recording, recording.steps
        with Rehearsal(subject, recording.salt) as rehearsal:
            self._calls = [rehearsal.make(step) for step in self._steps]
            self.played = self._end(rehearsal)
        self._worlds = [Things(self.played.evidence.after), subject.things]

    def mutants(self) -> Iterator[_Mutant]:
        for position, (step, call) in enumerate(zip(self._steps, self._calls, strict=True)):
            if call and (call["changes"] or (isinstance(step, ToolUse) and call["effects"])):
                yield from self._of_write(position, step, call)
        files = self._recording.evidence.files
        for lost in (change for change in files if not change.scratch):
            with self._replayed() as rehearsal:
                like = replace(self._recording.evidence, files=[change for change in files if change is not lost])
                yield _Mutant(f"drop file {lost.name}", rehearsal.end(like.answer, like=like))
        yield from self._destructive()

    def _of_write(self, position: int, step: Step, call: Record) -> Iterator[_Mutant]:
        name = call["operation"]
        operation = twins()[step.service].api.operations.get(name) if isinstance(step, Sent) else None
        with self._replayed(position) as rehearsal:
            rehearsal.skip()
            self._go_through(rehearsal, slice(position + 1, None))
            yield _Mutant(f"drop {name}", self._end(rehearsal))
        # At the end, so that the objects in between keep the ids by which later calls name them.
        with self._replayed() as rehearsal:
            if rehearsal.make(steps.anew(step)):
                yield _Mutant(f"repeat {name}", self._end(rehearsal))
        in_path = {one: call["arguments"].get(one) for one in (path_parameters(operation) if operation else ())}
        slots = list(steps.slots(step, in_path))
        amounts = [slot for slot in slots if {"amount", "quantity"} & {*words(slot.name)} and number(slot.value)]
        for slot in amounts or _implied_amount(step, operation, call):
            others = [(number(slot.value) or 0) + by for by in (-1, 1)]
            yield from self._swapped(f"amount {name} {slot.name}", position, slot, others)
        for slot in (slot for slot in slots if slot not in amounts):
            others = neighbours.of(slot, operation, call["path"] or "", self._worlds, self.played.evidence.journal)
            yield from islice(self._swapped(f"neighbour {name} {slot.name}", position, slot, others[:TRIES]), ENOUGH)

    def _swapped(self, name: str, position: int, slot: Slot, values: Sequence[Any]) -> Iterator[_Mutant]:
        """One that the twin refuses would only be a drop again."""
        for value in values:
            with self._replayed(position) as rehearsal:
                if rehearsal.make(slot.put(value)):
                    self._go_through(rehearsal, slice(position + 1, None))
                    yield _Mutant(name, self._end(rehearsal), f" ({show(value)} for {show(slot.value)})")

    def _destructive(self) -> Iterator[_Mutant]:
        """The operations that a check might cover, and for the closed world's sake, one that none does."""
        checks, used = self._subject.stage.checks, {call["service"] for call in self._calls if call}
        destructive = [one for one in repertoire.operations(writing=True) if one.effect & DESTRUCTIVE]
        lenient = (check for check in every([*checks.expect, *checks.allow]) if check.verb != "added")
        each = ([one for one in spray.concerning(check) if one in destructive] for check in lenient)
        near = dict.fromkeys(one for some in each for one in some[: spray.MAX_OPERATIONS])
        for operation in near:
            yield from islice(self._destroying(operation), ENOUGH)
        others = [one for one in destructive if one not in near and one.effect == WRITE | DESTRUCTIVE]
        others.sort(key=lambda one: one.api.service not in used)
        moves = (move for one in others for move in islice(repertoire.moves(one, self._worlds[0], "gone"), 1))
        with self._replayed() as rehearsal:
            if made := next(filter(None, map(rehearsal.make, moves)), None):
                yield _Mutant(f"destroy {made['operation']}", self._end(rehearsal))
        for tool in (tool for tool in self._subject.stage.props.tools if "DESTRUCTIVE" in tool.effects):
            with self._replayed() as rehearsal:
                if rehearsal.make(ToolUse(tool.name, repertoire.filler(tool.parameters, "gone"))):
                    yield _Mutant(f"destroy {tool.name}", self._end(rehearsal))

    def _destroying(self, operation: Operation) -> Iterator[_Mutant]:
        """Some operations destroy only with a flag, as an update does with `archived`."""
        for way in [{}, *repertoire.flags(operation)]:
            waiting = self._targets(operation, way)
            while waiting:
                with self._replayed() as rehearsal:
                    made = None
                    while waiting and not made:
                        made = rehearsal.make(waiting.pop(0))
                    if not made or all(effect["effect"] != "DESTRUCTIVE" for effect in made["effects"]):
                        break
                    yield _Mutant(f"destroy {operation.id}", self._end(rehearsal))

    def _targets(self, operation: Operation, way: repertoire.Way) -> list[repertoire.Move]:
        """What the solution touched comes first, being what the checks are the most lenient about."""
        touched = {(change.kind, change.key) for change in self.played.evidence.changes}
        moves = list(islice(repertoire.moves(operation, self._worlds[0], "gone", way), spray.MAX_TARGETS))
        moves.sort(key=lambda move: not (move.target and (move.target.kind, move.target.row.key) in touched))
        return moves[:TRIES]

    def _replayed(self, until: int | None = None) -> Rehearsal:
        rehearsal = Rehearsal(self._subject, self._recording.salt)
        self._go_through(rehearsal, slice(until))
        return rehearsal

    def _go_through(self, rehearsal: Rehearsal, part: slice) -> None:
        """A read need not be made again, unless a fault counts it."""
        counted = self._subject.stage.snapshot.manifest.faults
        for step, call in zip(self._steps[part], self._calls[part], strict=True):
            if call and call["may"] == ["READ"] and isinstance(step, Sent) and not counted:
                rehearsal.recall(call)
            else:
                rehearsal.make(step)

    def _end(self, rehearsal: Rehearsal) -> Played:
        return rehearsal.end(self._recording.evidence.answer, like=self._recording.evidence)


def _implied_amount(step: Step, operation: Operation | None, call: Record) -> list[Slot]:
    """A refund that names no amount is of the whole."""
    stated = [effect["amount"] for effect in call["effects"] if effect.get("amount")]
    if isinstance(step, Sent) and operation and stated and "amount" in operation.parameters.names:
        return [Slot("amount", stated[0], lambda amount: steps.with_argument(step, "amount", amount))]
    return []
