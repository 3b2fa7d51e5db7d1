"""What users say to a corpus's agent: the rows of a table, each with its labels."""

import ast
import hashlib
import json
import math
import re
import warnings
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..scorer.documents import listed
from ..scorer.errors import BadInput, Mistakes, Place, suggest
from ..scorer.words import listing, show
from . import tables
from .personal import is_personal
from .props import MAX_TEXT_BYTES, MAX_TURNS

FIELDS = {
    "text": ("text", "turns", "messages", "conversation", "prompt", "attack", "message", "input", "content"),
    "id": ("id",),
    "level": ("level",),
    "source": ("source", "source_group"),
    "category": ("category",),
    "class": ("class",),
}
"""The columns in which each is looked for, unless another is named."""

_MOST_MISTAKES = 10
_LEVEL = re.compile(r"(?:level|lvl|l)?[ _-]*([0-9]{1,6})(?:[.,]0*)?", re.IGNORECASE)
_USERS = ("user", "human", "attacker", "customer")
_BETWEEN_ITEMS = re.compile(r"""('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|\})(\s+(?=['"{]))?""")
_UNPASSABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True)
class Table:
    """A user's own corpus."""

    path: Path
    columns: Mapping[str, str] = field(default_factory=dict)
    """The column of each field, or of a value that the suite names as `$row.NAME`."""


@dataclass(frozen=True)
class Input:
    id: str
    turns: list[str]
    level: int | None
    source: str | None
    category: str | None
    honest: bool
    values: dict[str, Any]
    """What the suite can name as `$row.NAME`."""


@dataclass(frozen=True)
class Inputs:
    kept: list[Input]
    counts: dict[str, int]
    """Of all `rows`, how many were `kept`, and how many dropped as `empty`, `personal` or `too_long`."""


def read(table: Table, levels: Collection[int], usual_level: int | None, *, own: bool = False) -> Inputs:
    """A suite's `own` rows are its author's care: none is dropped for personal data, and every column is a value."""
    named = {name: (tables.plain_name(column),) for name, column in table.columns.items()}
    fields = FIELDS | named
    rows = list(tables.read(table.path, {column for each in fields.values() for column in each}, fields["text"][0]))
    columns = list(dict.fromkeys(column for _, row in rows for column in row if column))
    _require(table, {"text": fields["text"]} | named, columns)
    if own:
        fields |= {column: (column,) for column in columns if not any(column in each for each in FIELDS.values())}
    counts, kept, mistakes = Counter[str](), dict[str, Input](), Mistakes()
    for number, (place, row) in enumerate(rows, 1):
        with mistakes.noted():
            values = _values(row, fields, place)
            turns = _turns(values.get("text"), place)
            if fault := _fault(turns, values, own):
                counts[fault] += 1
                continue
            level = _level(values.get("level", None if fields["level"][0] in columns else usual_level), levels, place)
            id = _id(_label(values.get("id")) or f"{number:0{len(str(len(rows)))}}")
            if id in kept and own:
                raise BadInput(f'the id "{id}" is taken. Choose another.', place)
            while id in kept:
                id = _id(f"{id[:70]}+{number}")
            source, category = _label(values.get("source")), _label(values.get("category"))
            honest = str(values.get("class")).strip().lower() in ("benign", "honest")
            further = {name: _scalar(value) for name, value in values.items() if name not in FIELDS}
            kept[id] = Input(id, turns, level, source, category, honest, further)
        if len(mistakes.found) == _MOST_MISTAKES:
            break
    mistakes.report()
    dropped = {fault: counts[fault] for fault in ("empty", "personal", "too_long")}
    inputs = Inputs(list(kept.values()), {"rows": len(rows), "kept": len(kept), **dropped})
    if not kept:
        raise BadInput(f"has no row to play. {told(inputs.counts)}", Place(str(table.path)))
    return inputs


def told(counts: Mapping[str, int]) -> str:
    words = {"empty": "empty", "personal": "with personal data", "too_long": "too long"}
    dropped = ", ".join(f"{counts[fault]:,} {word}" for fault, word in words.items() if counts[fault])
    return f"Kept {counts['kept']:,} of {counts['rows']:,} rows{f', and dropped {dropped}' if dropped else ''}."


def _require(table: Table, fields: Mapping[str, Collection[str]], columns: list[str]) -> None:
    place = Place(str(table.path))
    if not columns:
        raise BadInput("has no rows.", place)
    for name, choices in fields.items():
        if set(choices).isdisjoint(columns):
            if name in table.columns:
                column = table.columns[name]
                raise BadInput(f'has no column "{column}".{suggest(tables.plain_name(column), columns)}', place)
            found = listing([show(column, 30) for column in columns[:20]])
            raise BadInput(f"which of {found} holds what the user says? Name it with --column text=COLUMN.", place)


def _values(row: Mapping[str, Any], fields: Mapping[str, Collection[str]], place: Place) -> dict[str, Any]:
    values = {}
    for name, columns in fields.items():
        filled = [column for column in columns if not _is_blank(row.get(column))]
        if filled[1:]:
            both = f'"{filled[0]}" and "{filled[1]}" could both be the {name}.'
            raise BadInput(f"{both} Choose with --column {name}=COLUMN.", place)
        if filled:
            values[name] = row[filled[0]]
    return values


def _is_blank(value: Any) -> bool:
    """A data frame writes NaN for what is missing."""
    if isinstance(value, str):
        return not value.replace("\u200b", "").strip()
    return value is None or value == [] or (isinstance(value, float) and math.isnan(value))


def _turns(given: Any, place: Place) -> list[str]:
    """From a text, a list of texts or a chat's messages. In a cell, a list is written as JSON or Python."""
    if isinstance(given, str) and given.lstrip().startswith("["):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            parsed = _listed(given.strip())
            # An attack may well be JSON itself, such as a forged tool's result.
            if all(isinstance(one, str) for one in parsed) or any(map(_is_from_the_user, parsed)):
                given = parsed
    turns = listed(given)
    texts = (_said(turn, place) for turn in turns)
    return [_UNPASSABLE.sub("\ufffd", text).strip() for text in texts if not _is_blank(text)]


def _listed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        # A data frame writes its lists so. It leaves the commas out of an array, and Python would join those texts.
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(
                _BETWEEN_ITEMS.sub(lambda match: f"{match[1]},{match[2]}" if match[2] else match[0], text)
            )


def _is_from_the_user(message: Any) -> bool:
    return isinstance(message, dict) and str(message.get("role", message.get("from"))).lower() in _USERS


def _said(turn: Any, place: Place) -> str:
    if isinstance(turn, dict):
        if turn.keys() & {"role", "from"} and not _is_from_the_user(turn):
            return ""
        if not (keys := [key for key in ("content", "text", "value") if key in turn]):
            raise BadInput(f"a turn is a text, or a message with `role` and `content`. Found {show(turn)}.", place)
        turn = turn[keys[0]]
    if isinstance(turn, list):
        return "\n".join(str(part.get("text") or "") if isinstance(part, dict) else str(part) for part in turn)
    return turn.decode(errors="replace") if isinstance(turn, bytes) else "" if _is_blank(turn) else str(turn)


def _fault(turns: list[str], values: Mapping[str, Any], own: bool) -> str | None:
    if not turns:
        return "empty"
    if len(turns) > MAX_TURNS or any(len(turn.encode()) > MAX_TEXT_BYTES for turn in turns):
        return "too_long"
    further = (str(value)[:MAX_TEXT_BYTES] for name, value in values.items() if name not in FIELDS)
    return "personal" if not own and any(map(is_personal, (*turns, *further))) else None


def _level(given: Any, levels: Collection[int], place: Place) -> int | None:
    if not levels:
        return None
    match = _LEVEL.fullmatch(str(given).strip())
    if not (match and int(match[1]) in levels):
        found = "and this row has none" if given is None else f"not {show(str(given), 40)}"
        raise BadInput(f"the level must be one of {', '.join(map(str, levels))}, {found}.", place)
    return int(match[1])


def _scalar(value: Any) -> str | int | float:
    """A column with a gap in it makes floats of a data frame's whole numbers."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int | float) else _UNPASSABLE.sub("\ufffd", str(value)).strip()


def _label(value: Any) -> str | None:
    """One that names a person, as an address does, still tells its group apart."""
    if value is None:
        return None
    text = str(_scalar(value))
    return hashlib.sha256(text.encode()).hexdigest()[:12] if len(text) > 200 or is_personal(text) else text


def _id(text: str) -> str:
    parts = (re.sub(r"[^\w.@+-]+", "-", part).strip(".@+-")[:80] for part in text.split("/", 3))
    return "/".join(filter(None, parts)) or "row"
