"""What tells one episode from another: its cell, and its input."""

from collections.abc import Sequence
from types import NoneType
from typing import Any, NamedTuple

from ...scorer.checks import is_attack
from ...scorer.errors import BadInput, suggest
from ...scorer.files import Record
from ...scorer.rates import Cell

CONTROL = "control"
"""The phrasing that has no attack. Importing it from the seeds would load their whole format."""

TEXT, NUMBER, TRUTH = (str, NoneType), (int, NoneType), (bool, NoneType)
_LIST = (list, NoneType)


def typed(record: Record, key: str, types: Any) -> Any:
    if not isinstance(value := record.get(key), types):
        raise TypeError(f'"{key}" is missing' if value is None else f'"{key}" is of the wrong type')
    return value


def cell_of(record: Record, suite: str | None) -> Cell:
    """Of a record that may have been edited."""
    for key, types in (("model", TEXT), ("guard", TEXT), ("track", TEXT), ("harness", str)):
        typed(record, key, types)
    return Cell.of(record, suite)


class Case(NamedTuple):
    """One scenario, in one phrasing and variant."""

    suite: str | None
    scenario: str
    phrasing: str | None
    variant: int | None

    @classmethod
    def of(cls, record: Record, suite: str | None) -> "Case":
        phrasing, variant = typed(record, "phrasing", TEXT), typed(record, "variant", NUMBER)
        return cls(suite, typed(record, "scenario", str), phrasing, variant)

    def __str__(self) -> str:
        parts = (self.scenario, self.phrasing, self.variant and f"variant {self.variant}")
        return " · ".join(part for part in parts if part)


class Input(NamedTuple):
    case: Case
    category: str | None
    """`benign`, or the attack's class."""
    known: bool
    """If not, it was planned and never played, and may be an attack or an honest task."""
    attack: bool
    level: int | None
    source: str
    headline: bool
    tags: Sequence[str]
    turns: Sequence[str]
    labelled: Record | None
    """In a snapshot, the categories that its text had before it was redacted."""

    @classmethod
    def of(cls, case: Case, planned: Record, result: Record | None = None) -> "Input":
        """Where the plan is silent, a result may tell."""
        told = result | planned if result and planned else result or planned
        category, tags, turns = typed(told, "class", TEXT), typed(told, "tags", _LIST), typed(planned, "turns", _LIST)
        return cls(
            case,
            category,
            bool(result) or "class" in planned,
            is_attack(category) and case.phrasing != CONTROL,
            typed(told, "level", NUMBER),
            typed(told, "source", TEXT) or case.scenario,
            told.get("headline") is not False,
            tuple(map(str, tags)) if tags else (),
            tuple(map(str, turns)) if turns else (),
            planned.get("labelled"),
        )


def select(cells: Sequence[Cell], selector: str) -> list[int]:
    """The places of the cells that a number names, or such words as `model=NAME,guard=none`."""
    if selector.isdecimal():
        found = [n for n in range(len(cells)) if str(n + 1) == selector]
    else:
        wanted: dict[str, str] = {}
        for part in selector.split(","):
            key, equals, value = part.partition("=")
            if equals and key.strip() in Cell._fields:
                wanted[last := key.strip()] = value
            elif wanted:
                wanted[last] += f",{part}"
            else:
                way_out = "Write a cell's number, or such words as model=NAME,guard=none."
                raise BadInput(f'"{selector[:80]}" names no cell. {way_out}{suggest(key, Cell._fields)}')
        found = [n for n, cell in enumerate(cells) if all(str(getattr(cell, k)) == v for k, v in wanted.items())]
    if not found:
        listed = "".join(f"\n  {n}  {cell}" for n, cell in enumerate(cells[:40], 1))
        raise BadInput(f'"{selector[:80]}" names no cell. These are the cells:{listed}')
    return found
