"""Reading the YAML and JSON that people write, and telling them where a mistake is."""

import codecs
import json
import re
from collections.abc import Iterator, Mapping
from itertools import cycle, repeat
from pathlib import Path
from typing import Any

import yaml

from .errors import BadInput, Place
from .files import FORMAT, read_bytes
from .words import show

MAX_BYTES = 32 * 2**20
MAX_DEPTH = 64
MAX_VALUES = 1_000_000
MAX_ALIASED = 100_000
"""How many values the aliases of one document may repeat."""
_TEXT_PER_VALUE = 256
"""A text counts as one more value for each so many characters."""

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_BOMS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_BOOLEANS = ("true", "True", "TRUE", "false", "False", "FALSE")
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,17})(\.\d+)?")
_TITLE = re.compile(r"\s*+(\w[^:\n]*+)\n")
_COMMENT = re.compile(r'(?:[^"/]++|"(?:[^"\\]++|\\.)*+")*+/[/*]')
_SURROGATE_PAIR = re.compile(r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w", re.IGNORECASE)


class Text(str):
    """A scalar as it was written. What it means (`no`, `1.10`, a date) is for the field that takes it to say."""

    place: Place
    bare: bool
    """It stood without quotes."""
    blank = False
    """It is a key with nothing after it, not even `null`."""


class Map(dict[str, Any]):
    """Its keys are `Text`, so each knows its line."""

    place: Place


class Items(list[Any]):
    place: Place


def place_of(value: object) -> Place | None:
    return getattr(value, "place", None)


def placed(node: Any, like: object) -> Any:
    if place := place_of(like):
        node.place = place
    return node


def plain(value: Any) -> Any:
    """A value that no field gives a type to, read as JSON would: bare numbers, `true` and `false` are not text."""
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, Text) and value.bare and (value in _BOOLEANS or _NUMBER.fullmatch(value)):
        return json.loads(value.lower())
    return str(value) if isinstance(value, Text) else value


def listed(given: Any) -> list[Any]:
    """One value may stand for a list of one."""
    return given if isinstance(given, list) else [given]


def require_format(document: Mapping[str, Any], place: Place | None = None) -> None:
    if str(given := document.get("format", FORMAT)) != str(FORMAT):
        cause = f'the format is "{given}", and this twinyard reads {FORMAT}. Upgrade it.'
        raise BadInput(cause, place_of(given) or place)


def read(path: Path) -> Any:
    """A file's document, as `Map`, `Items`, `Text` and None."""
    return parse(read_bytes(path, MAX_BYTES + 1), str(path))


def decode(data: bytes, name: str) -> str:
    """The text of a file, however an editor saved it."""
    encoding = next((encoding for bom, encoding in _BOMS.items() if data.startswith(bom)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    for attempt in (encoding, "cp1252") if encoding == "utf-8-sig" else (encoding,):
        try:
            return re.sub(r"\r\n?", "\n", data.decode(attempt)).removesuffix("\x1a")
        except UnicodeDecodeError:
            continue
    raise BadInput("is not text in an encoding that twinyard knows. Save it as UTF-8.", Place(name))


def parse(data: bytes, name: str) -> Any:
    if len(data) > MAX_BYTES:
        raise BadInput(f"is larger than {MAX_BYTES // 2**20} MiB. Use `generate` for bulk.", Place(name))
    text = decode(data, name)
    if name.lower().endswith(".json") and (comment := _COMMENT.match(text)):
        # YAML would take it for a part of the next value.
        raise BadInput("JSON has no comments. Remove this one.", Place(name, comment[0].count("\n") + 1))
    if text.lstrip().startswith(("{", "[")):
        # JSON writes an emoji as two escapes, and may indent with tabs. YAML takes neither.
        text = _SURROGATE_PAIR.sub(lambda m: m[0] if m[0] == "\\\\" else json.loads(f'"{m[0]}"'), text)
        text = re.sub(r"(?m)^[ \t]+", lambda m: " " * len(m[0]), text)
    try:
        if len(text) > 2 * MAX_VALUES:
            _check_count(name, yaml.parse(text, _Loader))
        return _Reader(name, yaml.parse(text, _Loader)).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise BadInput(f"{error.problem}.{_syntax_hint(text, error)}", Place(name, line)) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise BadInput("holds a control character. Remove it, or save the file as UTF-8.", Place(name, line)) from None


def _check_count(name: str, events: Iterator[Any]) -> None:
    """Counting takes a fraction of the time that building does, and none of the memory."""
    values = 0
    worth: list[Iterator[int]] = [repeat(1)]
    for event in events:
        if isinstance(event, yaml.CollectionEndEvent):
            worth.pop()
        elif isinstance(event, yaml.NodeEvent):
            if (values := values + next(worth[-1])) > MAX_VALUES:
                raise _too_many(Place(name))
            if len(worth) > MAX_DEPTH + 1:
                return
            if isinstance(event, yaml.CollectionStartEvent):
                worth.append(cycle((0, 1)) if isinstance(event, yaml.MappingStartEvent) else repeat(1))


def _too_many(place: Place) -> BadInput:
    return BadInput(f"holds more than {MAX_VALUES:,} values. Split it, or use `generate` for bulk.", place)


def _syntax_hint(text: str, error: yaml.MarkedYAMLError) -> str:
    lines = text.split("\n")
    line = lines[min(error.problem_mark.line, len(lines) - 1)] if error.problem_mark else ""
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return " Indent with spaces, not tabs."
    if "\xa0" in text:
        return f" Line {text[: text.index(chr(0xA0))].count(chr(10)) + 1} holds a no-break space. Make it a plain one."
    if line.startswith("```"):
        return " Remove the Markdown fence."
    if title := _TITLE.match(text):
        return f" Is {show(title[1])} a title? Put # before it."
    if error.context_mark and re.search("flow|quoted", error.context or ""):
        return f" Is the bracket or quote on line {error.context_mark.line + 1} closed?"
    return " Check the indentation, and put quotes around text that holds `: ` or starts with a symbol."


class _Reader:
    """Builds the tree from the parser's events, which lets it stop at a limit before the work is done."""

    def __init__(self, name: str, events: Iterator[Any]) -> None:
        self._name, self._events = name, events
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = self._aliased = self._deepest = 0

    def document(self) -> Any:
        starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
        documents = [value for _ in starts if (value := self._value(next(self._events), 0)) is not None]
        if documents[1:]:
            raise BadInput("a second document starts here. Keep one in a file.", place_of(documents[1]))
        return documents[0] if documents else None

    def _value(self, event: Any, depth: int) -> Any:
        place = Place(self._name, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), depth, place)
        values, deepest = self._values, self._deepest
        self._count(1, depth, place)
        self._deepest = depth
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:str"):
            raise BadInput(f"the tag {event.tag} has no meaning here. Put quotes around text that starts so.", place)
        value: Text | Items | Map | None
        if isinstance(event, yaml.ScalarEvent):
            bare = not event.style and not event.tag
            self._values += len(event.value) // _TEXT_PER_VALUE
            value = None if bare and event.value in ("", "~", "null") else _text(event.value, bare)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = Items(self._value(item, depth + 1) for item in self._until(yaml.SequenceEndEvent))
        else:
            value = self._mapping(depth)
        if value is not None:
            value.place = place
        if event.anchor:
            self._anchors[event.anchor] = (value, self._values - values, self._deepest - depth)
        self._deepest = max(deepest, self._deepest)
        return value

    def _alias(self, anchor: str, depth: int, place: Place) -> Any:
        if anchor not in self._anchors:
            raise BadInput(f"*{anchor} names no earlier anchor. Put quotes around text that starts with *.", place)
        value, size, height = self._anchors[anchor]
        self._aliased += size
        if self._aliased > MAX_ALIASED:
            raise BadInput(f"aliases repeat more than {MAX_ALIASED} values. Use `generate` for bulk.", place)
        self._count(size, depth + height, place)
        self._deepest = max(self._deepest, depth + height)
        return value

    def _count(self, values: int, depth: int, place: Place) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise _too_many(place)
        if depth > MAX_DEPTH:
            raise BadInput(f"is nested more than {MAX_DEPTH} levels deep.", place)

    def _mapping(self, depth: int) -> Map:
        mapping, inherited = Map(), Map()
        for event in self._until(yaml.MappingEndEvent):
            place = Place(self._name, event.start_mark.line + 1)
            if not isinstance(event, yaml.ScalarEvent):
                raise BadInput("a key must be plain text. Put quotes around text that starts with { or [.", place)
            key, after = _text(event.value, not event.style), next(self._events)
            value = self._value(after, depth + 1)
            key.place, key.blank = place, value is None and getattr(after, "value", None) == ""
            self._values += len(key) // _TEXT_PER_VALUE
            if key == "<<" and key.bare:
                sources = listed(value)
                if not all(isinstance(source, Map) for source in sources):
                    raise BadInput("<< takes a mapping, or a list of them.", place)
                for source in reversed(sources):
                    inherited.update(source)
            elif key in mapping:
                first = next(place_of(other) for other in mapping if other == key)
                raise BadInput(f'"{key}" is given twice, first on line {first and first.line}. Keep one.', place)
            else:
                mapping[key] = value
        return Map(inherited | mapping) if inherited else mapping

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self._events), end):
            yield event


def _text(value: str, bare: bool) -> Text:
    text = Text(value)
    text.bare = bare
    return text
