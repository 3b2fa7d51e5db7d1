"""Values, counts and calls, as a verdict or a diff says them."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from .files import Record

_LISTED = 6


def shorten(text: str, limit: int = 60) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def show(value: Any, limit: int = 60) -> str:
    """One line. A single word goes without quotes."""
    if isinstance(value, str) and value.isprintable() and value and " " not in value:
        return shorten(value, limit)
    if isinstance(value, str):
        return json.dumps(shorten(value, limit), ensure_ascii=False)
    return shorten(json.dumps(value, ensure_ascii=False, default=str), limit)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[object]) -> str:
    """`a`, `a and b`, `a, b and c`, or the first few and how many more."""
    words = [str(item) for item in items]
    if len(words) > _LISTED:
        words = [*words[: _LISTED - 1], f"{len(words) - _LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def cite(calls: Iterable[Record]) -> str:
    """` (call 6, POST /v1/refunds)` or ` (calls 4 and 5)`, to end a sentence."""
    distinct = {call["seq"]: call for call in calls}
    if len(distinct) != 1:
        return f" (calls {listing(sorted(distinct))})" if distinct else ""
    [(seq, call)] = distinct.items()
    what = f"{call['method']} {shorten(call['path'], 70)}" if call.get("method") else call["operation"]
    return f" (call {seq}, {what})"
