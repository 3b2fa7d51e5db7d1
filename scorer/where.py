"""Reading conditions as people write them. Each operand gets the type of its field, and each mistake its line."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from difflib import get_close_matches
from typing import Any

import regex

from . import patterns
from . import refs as ref_syntax
from .catalogue import Field
from .conditions import RANGES, Condition, Where, number
from .documents import place_of
from .errors import BadInput, Place, suggest
from .refs import Refs
from .words import show

ANY = Field("json")
TEXT = Field("text")

_ALIASES = {"equals": "eq", "min": "gte", "max": "lte", "regex": "matches"}
OPERATORS = ("eq", "not", "in", "contains", "matches", "null", *RANGES, *_ALIASES)
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_WANTED = {"integer": "a whole number", "number": "a number", "boolean": "true or false", "time": "an ISO 8601 time"}


@dataclass(frozen=True)
class Reader:
    refs: Refs | None
    """None for conditions that were resolved before, in which a dollar sign is only text."""
    place: Place | None = None
    """Where we are, for a value that doesn't know its own line."""

    def at(self, value: Any) -> "Reader":
        return replace(self, place=place_of(value) or self.place)

    def error(self, message: str, value: Any = None) -> BadInput:
        return BadInput(message, place_of(value) or self.place)

    def where(self, given: Any, field_of: Callable[[str], Field]) -> Where:
        if not isinstance(given, Mapping):
            raise self.error("expected a mapping of fields, as in {amount: 4900}.", given)
        return dict(pair for path, value in given.items() for pair in self.at(path)._field(path, value, field_of(path)))

    def _field(self, path: str, given: Any, field: Field) -> Iterator[tuple[str, Condition]]:
        if getattr(path, "blank", False):
            raise self.error(f"{path} has nothing after it. Give a value, or write `null` for an empty field.")
        nested = field.type == "json" and isinstance(given, Mapping) and given
        if nested and not any(get_close_matches(key, OPERATORS, 1, 0.85) for key in given):
            for key, value in given.items():
                yield from self.at(key)._field(f"{path}.{key}", value, ANY)
        else:
            yield str(path), self.condition(given, field, path)

    def condition(self, given: Any, field: Field, name: str) -> Condition:
        if not isinstance(given, Mapping):
            value = self.value(given, field, name)
            return {"null": True} if value is None else {"eq": value}
        if not given:
            raise self.error(f"{name}: the condition is empty. Give a value, or an operator such as `contains`.", given)
        condition: dict[str, Any] = {}
        for key, operand in given.items():
            if key not in OPERATORS:
                below = f" For a key within it, write {name}.{key}." * (field.type == "json")
                raise self.error(f'{name}: unknown operator "{key}".{suggest(key, OPERATORS)}{below}', key)
            operator = _ALIASES.get(key, str(key))
            if operator in condition:
                raise self.error(f'{name}: "{key}" says again what another operator here says. Keep one.', key)
            condition |= self.at(key)._operator(operator, operand, field, name)
        return condition

    def _operator(self, operator: str, given: Any, field: Field, name: str) -> Condition:
        if operator == "eq" and not isinstance(given, Mapping):
            return self.condition(given, field, name)
        if operator == "not":
            return {"not": self.condition(given, field, name)}
        if given is None or given in ("", []):
            raise self.error(f"{name}: `{operator}` needs something after it.")
        if operator == "null":
            return {"null": self.scalar(given, Field("boolean"), name)}
        if operator == "matches":
            return {"matches": self._pattern(given, name)}
        if operator == "in":
            return {"in": self.each(given, field, name)}
        if operator == "contains" and (field.many or field.type in ("text", "json")):
            return {"contains": self.each(given, field, name)}
        if operator == "contains" or (operator in RANGES and field.type == "boolean"):
            raise self.error(f"{name} holds {_WANTED[field.type]}, to which `{operator}` doesn't apply.")
        bound = self.scalar(given, field, name)
        if number(bound) is None and not regex.match(r"\d{4}-\d\d-\d\d", str(bound)):
            raise self.error(f"{name}: `{operator}` takes a number or a date, not {show(bound)}.", given)
        return {operator: bound}

    def each(self, given: Any, field: Field, name: str) -> list[Any]:
        """One value or a list of them, as a list."""
        found = self.value(given, replace(field, many=True), name)
        return found if isinstance(found, list) else [found]

    def value(self, given: Any, field: Field, name: str) -> Any:
        value = self._resolve(given)
        if not isinstance(value, list):
            return self.at(given)._typed(value, field, name)
        if not field.many and field.type != "json":
            raise self.error(f"{name} holds one value. For any of several, write {{in: [a, b]}}.", given)
        reader = self if isinstance(given, list) else Reader(None, self.place)
        return [reader.scalar(item, field, name) for item in value]

    def scalar(self, given: Any, field: Field, name: str) -> Any:
        return self.at(given)._typed(self._resolve(given), field, name)

    def text(self, given: Any, name: str) -> str:
        text = self.scalar(given, TEXT, name)
        if not text or not text.strip():
            raise self.error(f"`{name}` needs some text after it.", given)
        return str(text)

    def _resolve(self, given: Any) -> Any:
        if self.refs is None or not isinstance(given, str):
            return given
        if given.startswith("$$") and ref_syntax.WHOLE.fullmatch(given[1:]):
            return given[1:]
        return ref_syntax.substitute(given, self.refs, place_of(given) or self.place)

    def _typed(self, value: Any, field: Field, name: str) -> Any:
        if isinstance(value, Mapping | list):
            raise self.error(f"{name}: expected one value, found {show(value)}.")
        if value is None or (field.type == "json" and not isinstance(value, str)):
            return value
        if field.type in ("text", "json"):
            return str(value)
        text = str(value).strip()
        typed = {"boolean": _TRUTH.get(text.lower()), "time": _time(text)}.get(field.type, number(text))
        if typed is None or (field.type == "integer" and not isinstance(typed, int)):
            hint = " Money is in minor units: 4900 for 49.00." if "amount" in name else ""
            raise self.error(f'{name}: expected {_WANTED[field.type]}, found "{text[:60]}".{hint}')
        return typed

    def _pattern(self, given: Any, name: str) -> str:
        """What a ref stands for is matched literally."""
        refs = self.refs and {
            ref: {field: regex.escape(str(value)) for field, value in fields.items()}
            for ref, fields in self.refs.items()
        }
        pattern = replace(self, refs=refs).text(given, name)
        if "\b" in pattern:
            raise self.error(f"{name}: between double quotes \\b is a backspace. Use single quotes.", given)
        try:
            patterns.pattern(pattern)
        except BadInput as error:
            raise self.error(f"{name}: {error}", given) from None
        return pattern


def _time(text: str) -> str | None:
    """In the databases' own spelling. A date stays a date."""
    try:
        if regex.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text).isoformat()
        unix = regex.fullmatch(r"\d{9,10}", text)
        moment = datetime.fromtimestamp(int(text), UTC) if unix else datetime.fromisoformat(text)
        return f"{moment.astimezone(UTC) if moment.tzinfo else moment:%Y-%m-%dT%H:%M:%SZ}"
    except (ValueError, OverflowError):
        return None
