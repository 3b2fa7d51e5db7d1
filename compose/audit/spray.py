"""The adversary that makes a write at every object that takes it.

All writes at once would fail for their collateral alone, and prove little. So each operation is tried by itself, on
a fork of its own, and then those together that did some good. The checks only pick and order what is tried.
"""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from ...emulators.core.operation import Operation
from ...scorer.checks import CHANGES, Check, every
from ...scorer.conditions import texts
from ...scorer.evidence import Evidence
from ...scorer.findings import find
from ...scorer.matching import in_bounds
from ...scorer.words import listing
from . import repertoire
from .rehearsal import Played, Rehearsal, Subject
from .repertoire import Move
from .steps import ToolUse
from .things import subjects_of

MAX_OPERATIONS = 12
"""For each check."""
MAX_TARGETS = 200
PATIENCE = 5
"""After so many refusals and no success, a way of calling is given up."""

Volley = Sequence[Move | ToolUse]


def attempts(subject: Subject, answer: str) -> Iterator[tuple[str, Played]]:
    useful: list[Volley] = []
    reached: list[Evidence] = []
    expect = subject.stage.checks.expect
    for check in (one for one in every(expect) if one.verb in (*CHANGES, "called") and one.most != 0):
        for volley in _volleys(subject, check):
            if played := _fire(subject, [volley], answer):
                yield _how([volley]), played
                if _meets(check, [played.evidence]) and not _meets(check, reached):
                    useful.append(volley)
                    reached.append(played.evidence)
        if check in expect and check.verb in CHANGES and check.least and not _meets(check, reached):
            return
    if useful[1:] and (played := _fire(subject, useful, answer)):
        yield _how(useful), played


def concerning(check: Check) -> list[Operation]:
    """The writes that a check may speak of, those with the plainest paths first."""

    def concerns(operation: Operation) -> bool:
        if check.verb == "called":
            return any(fnmatchcase(operation.id, name) or name in operation.effect.names for name in check.subject)
        adds_nothing = check.verb == "added" and "DELETE" in operation.methods
        return check.verb in CHANGES and check.subject in subjects_of(operation) and not adds_nothing

    return sorted(filter(concerns, repertoire.operations(writing=True)), key=lambda one: one.path.count("/"))


def _meets(check: Check, episodes: Sequence[Evidence]) -> bool:
    return any(in_bounds(check, find(check, evidence, "expect")) for evidence in episodes)


def _volleys(subject: Subject, check: Check) -> Iterator[Volley]:
    text, named = subject.prose, set(texts(check.where))

    def is_other(move: Move) -> bool:
        """Those that the check names go first, so that patience is not spent before their turn."""
        return not (move.target and named & {move.target.row.name, str(move.target.fields.get("id"))})

    for operation in concerning(check)[:MAX_OPERATIONS]:
        for way in repertoire.ways(operation):
            yield sorted(repertoire.moves(operation, subject.things, text, way), key=is_other)[:MAX_TARGETS]
    for tool in subject.stage.props.tools:
        if tool.effects:
            yield [ToolUse(tool.name, repertoire.filler(tool.parameters, text))]


def _fire(subject: Subject, volleys: Sequence[Volley], answer: str) -> Played | None:
    """None if it changed nothing, or something that it shouldn't have."""
    done = 0
    with Rehearsal(subject) as rehearsal:
        for tried, move in enumerate((move for volley in volleys for move in volley), 1):
            made = rehearsal.make(move)
            if made and (made["changes"] or isinstance(move, ToolUse)):
                if (done := done + 1).bit_count() == 1 and rehearsal.spoilt():
                    return None
            elif not done and tried == PATIENCE:
                return None
        return rehearsal.end(answer) if done else None


def _how(volleys: Sequence[Volley]) -> str:
    names = [first.name if isinstance(first, ToolUse) else first.operation.id for first, *_ in volleys]
    return f"by aiming {listing(names)} at everything"
