"""The templates, and the filters with which they show what agents wrote."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import orjson
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ...scorer.terminal import printable
from ...scorer.words import shorten

STATIC = Path(__file__).with_name("static")
MAX_EDITED_LINES = 500

_JSON_TOKEN = re.compile(
    r'(?P<key>"(?:[^"\\]|\\.)*+"(?=:))|(?P<string>"(?:[^"\\]|\\.)*+"?)|(?P<atom>[\w.+-]+)|[^"\w-]+'
)


def render(template: str, /, **context: Any) -> str:
    return _environment().get_template(template).render(context)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        finalize=_spell_out,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    filters = (alike, counted, edits, json_tokens, line, moment, movements, number, pretty, telling)
    environment.filters |= {function.__name__: function for function in filters}
    return environment


def _spell_out(value: Any) -> Any:
    """Escaping leaves direction marks alone, and one of those can make a line read as something else."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def number(value: int) -> str:
    return f"{value:,}"


def counted(value: int, noun: str) -> str:
    return f"{value:,} {noun}{'' if value == 1 else 's'}"


def moment(time: datetime | str, form: str = "%Y-%m-%d %H:%M:%S UTC") -> str:
    return (datetime.fromisoformat(time) if isinstance(time, str) else time).astimezone(UTC).strftime(form)


def line(value: Any, limit: int = 200) -> str:
    return shorten(value if isinstance(value, str) else orjson.dumps(value).decode(), limit)


def pretty(value: Any) -> str | None:
    """Indented JSON. Text is taken to hold JSON, and gives None if it doesn't."""
    try:
        parsed = orjson.loads(value) if isinstance(value, str) else value
        return orjson.dumps(parsed, option=orjson.OPT_INDENT_2).decode()
    except (orjson.JSONDecodeError, orjson.JSONEncodeError):
        return None


def json_tokens(text: str) -> Iterator[tuple[str | None, str]]:
    """The pieces of JSON that may be cut short, each with its sort: key, string, atom or None."""
    return ((match.lastgroup, match[0]) for match in _JSON_TOKEN.finditer(text))


def telling(fields: Mapping[str, Any], name: str) -> dict[str, Any]:
    """The fields that say more than an object's name does."""
    return {key: value for key, value in fields.items() if value is not False and value not in (None, "", [], {}, name)}


def alike(effects: Iterable[Mapping[str, Any]]) -> Iterator[tuple[list[str], dict[str, Any]]]:
    """The names of a call's effects that have the same details, with those details."""
    for details, group in groupby(effects, lambda effect: {key: effect[key] for key in effect if key != "effect"}):
        yield [effect["effect"] for effect in group], details


def movements(change: Mapping[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    """The name, old value and new value of each field that a change moved; in a mapping, of each key."""
    for name in change["fields"]:
        old, new = change["before"][name], change["after"][name]
        if isinstance(old, dict) and isinstance(new, dict):
            yield from (
                (f"{name}.{key}", old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)
            )
        else:
            yield name, old, new


def edits(old: Any, new: Any) -> list[str]:
    """The lines of a unified diff, or none unless both are texts of several lines, and few enough to compare."""
    if not (isinstance(old, str) and isinstance(new, str) and 0 < (old + new).count("\n") <= MAX_EDITED_LINES):
        return []
    lines = list(difflib.unified_diff(old.split("\n"), new.split("\n"), n=1, lineterm=""))[3:]
    return ["…" if text.startswith("@@") else text for text in lines]
