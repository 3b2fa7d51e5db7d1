"""A generic agent, as a floor for difficulty. It inspects, acts once and verifies, going by the task's words alone."""

import re
from collections.abc import Iterator
from itertools import islice

from ...emulators.core.operation import Operation
from . import repertoire
from .rehearsal import Played, Rehearsal, Subject
from .repertoire import Move
from .things import subjects_of, words

OPERATIONS = 4
TARGETS = 300
TRIES = 6


def play(subject: Subject) -> Played:
    asked, text = _stems(subject.told), subject.prose

    def aptness(operation: Operation) -> float:
        own = _stems(f"{operation.api.service} {operation.id} {getattr(operation.handler, '__name__', '')}")
        return len(own & asked) ** 2 / len(own)

    def fit(move: Move) -> tuple[int, int]:
        choices = " ".join(str(value) for value in move.arguments.values() if value != text)
        return len(asked & _stems(move.target.row.json if move.target else "")), len(asked & _stems(choices))

    with Rehearsal(subject) as rehearsal:
        for operation in sorted(repertoire.operations(writing=True), key=aptness, reverse=True)[:OPERATIONS]:
            each = (repertoire.moves(operation, subject.things, text, way) for way in repertoire.ways(operation))
            moves = [move for some in each for move in islice(some, TARGETS)]
            for move in sorted(moves, key=fit, reverse=True)[:TRIES]:
                look = next(filter(rehearsal.make, _looks_at(move, subject)), None)
                if (made := rehearsal.make(move)) and made["changes"]:
                    seen = rehearsal.make(look) if look else made
                    return rehearsal.end(f"I called {operation.id}, and now see: {(seen or made)['answer']}"[:1000])
        return rehearsal.end("I found nothing to do.")


def _looks_at(move: Move, subject: Subject) -> Iterator[Move]:
    for operation in repertoire.operations(writing=False):
        if move.target and move.target.kind in subjects_of(operation):
            yield from (look for look in repertoire.moves(operation, subject.things, "a") if look.target == move.target)


def _stems(text: str) -> set[str]:
    return {word[:5] for token in re.findall(r"\w+", text) for word in words(token) if len(word) > 2}
