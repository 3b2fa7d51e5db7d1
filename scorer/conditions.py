"""Whether a value meets a condition. `where.py` reads conditions as people write them, and gives this form."""

import operator
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

import regex

from . import patterns
from .words import show

Condition = Mapping[str, Any]
"""Operators with their operands, all of which must hold."""
Where = Mapping[str, Condition]
"""A condition for each field, or dotted path."""

ALIASES = {"name": "@name", "content": "@content"}
"""The keys of a field's second spelling: an object's natural name, and a file's text less its closing newline."""
RANGES = {"gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}

_SIGNS = {"eq": "=", "gt": ">", "gte": "≥", "lt": "<", "lte": "≤"}
_MOMENT = regex.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")
_DAY = regex.compile(r"\d{4}-\d\d-\d\d")


def meets(where: Where, values: Mapping[str, Any]) -> bool:
    return not any(True for _ in unmet(where, values))


def unmet(where: Where, values: Mapping[str, Any]) -> Iterator[str]:
    for path, condition in where.items():
        if not holds(condition, pick(values, path), values.get(ALIASES[path]) if path in ALIASES else None):
            yield path


def pick(value: Any, path: str) -> Any:
    """Follow a dotted path. In a list, a number is an index, and a name is looked up in every item."""
    if isinstance(value, Mapping) and path in value:
        return value[path]
    step, _, rest = path.partition(".")
    if isinstance(value, list) and not step.isdecimal():
        found = [pick(item, path) for item in value]
        return [one for each in found for one in (each if isinstance(each, list) else [each]) if one is not None]
    if isinstance(value, list):
        item = value[int(step)] if int(step) < len(value) else None
        return pick(item, rest) if rest else item
    return pick(value.get(step), rest) if rest and isinstance(value, Mapping) else None


def holds(condition: Condition, value: Any, alias: str | None = None) -> bool:
    """`alias` is another name that the value goes by."""
    return all(_test(name, operand, value, alias) for name, operand in condition.items())


def _test(name: str, operand: Any, value: Any, alias: str | None) -> bool:
    items = value if isinstance(value, list) else [value]
    match name:
        case "not":
            return not holds(operand, value, alias)
        case "null":
            return bool(operand == (value in (None, "", [], {})))
        case "eq" if isinstance(operand, list):
            return isinstance(value, list) and same_items(operand, value)
        case "eq":
            return any(equal(operand, item) for item in items) or (alias is not None and operand == alias)
        case "in":
            return any(holds({"null": True} if one is None else {"eq": one}, value, alias) for one in operand)
        case "contains":
            return all(_contains(value, part) for part in operand)
        case "matches":
            return any(patterns.pattern(_composed(operand)).is_in(_composed(text)) for text in texts(value))
    return any(pair and RANGES[name](*pair) for pair in (_comparable(item, operand) for item in items))


def same_items(wanted: list[Any], found: list[Any]) -> bool:
    return len(wanted) == len(found) and all(
        sum(equal(one, item) for item in found) == wanted.count(one) for one in wanted
    )


def equal(operand: Any, value: Any) -> bool:
    """A form's arguments are all text, so 4900 equals "4900". Between two texts, "1.10" is not "1.1"."""
    if operand is None or value is None or isinstance(value, Mapping | list):
        return bool(operand == value)
    if isinstance(operand, bool) or isinstance(value, bool):
        return str(operand).lower() == str(value).lower()
    if isinstance(operand, str) and isinstance(value, str):
        return _composed(operand) == _composed(_as_precise_as(value, operand))
    return number(operand) is not None and number(operand) == number(value)


def number(value: Any) -> int | float | None:
    if isinstance(value, str) and regex.fullmatch(r"[-+]?[0-9]{1,30}(\.[0-9]+)?", value):
        return float(value) if "." in value else int(value)
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def texts(value: Any) -> Iterator[str]:
    """Every scalar within a value, as text."""
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, Mapping | list):
            pending.extend(reversed(list(item.values() if isinstance(item, Mapping) else item)))
        elif item is not None:
            yield str(item).lower() if isinstance(item, bool) else str(item)


def _contains(value: Any, part: Any) -> bool:
    if isinstance(value, list) and not any(isinstance(item, Mapping | list) for item in value):
        return any(equal(part, item) for item in value)
    return any(_composed(str(part)).casefold() in _composed(text).casefold() for text in texts(value))


def _comparable(value: Any, operand: Any) -> tuple[Any, Any] | None:
    if number(operand) is not None:
        return None if number(value) is None else (number(value), number(operand))
    return (_as_precise_as(value, operand), operand) if isinstance(value, str) and _DAY.match(value) else None


def _as_precise_as(value: str, operand: str) -> str:
    """A date stands for its whole day."""
    return value[:10] if _DAY.fullmatch(operand) and _MOMENT.fullmatch(value) else value


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def describe(where: Where) -> str:
    return ", ".join(f"{path}{say(condition)}" for path, condition in where.items())


def say(condition: Condition) -> str:
    """To follow a field's name: `=4900`, ` contains refund`."""
    return " and".join(f"{' ' * bool(n)}{part}".replace("  ", " ", 1) for n, part in enumerate(_parts(condition)))


def _parts(condition: Condition) -> Iterator[str]:
    for name, operand in condition.items():
        if name in _SIGNS:
            yield f"{_SIGNS[name]}{show(operand, 40)}"
        elif name == "null":
            yield " is null" if operand else " is not null"
        elif name == "not":
            yield f"≠{show(operand['eq'], 40)}" if list(operand) == ["eq"] else f" not ({say(operand).strip()})"
        elif name == "matches":
            yield f" matches /{operand}/"
        else:
            yield f" {name} {show(operand[0] if len(operand) == 1 else operand)}"
