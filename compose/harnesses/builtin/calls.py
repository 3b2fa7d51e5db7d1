"""Finding the tool calls in a model's message, however it wrote them. Nothing is guessed: a call may move money."""

import ast
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

_THOUGHTS = re.compile(r"\A.*</think>", re.DOTALL)
_TAGGED = re.compile(r"(?:^|(?<=</tool_call>))[ \t]*<tool_call>(.*?)(?:</tool_call>|\Z)", re.DOTALL | re.MULTILINE)
_FENCED = re.compile(r"```\w*(.*)```", re.DOTALL)


@dataclass(frozen=True)
class Call:
    name: str
    arguments: Json | None
    """None if they can't be read."""


def spoken(content: Any) -> str:
    """A message's text, without the reasoning that some servers leave in it."""
    if isinstance(content, list):
        content = "".join(part.get("text") or "" for part in content if isinstance(part, dict))
    return _THOUGHTS.sub("", content).strip() if isinstance(content, str) else ""


def read(function: Any) -> Call:
    """One call, from an object with its name and arguments."""
    if not isinstance(function, dict):
        return Call("", None)
    if isinstance(function.get("function"), dict):
        return read(function["function"])
    arguments = function.get("arguments", function.get("parameters")) or {}
    for _ in range(2):  # Some are encoded twice.
        arguments = _value(arguments) if isinstance(arguments, str) else arguments
    return Call(str(function.get("name") or ""), arguments if isinstance(arguments, dict) else None)


def in_text(text: str) -> list[Call]:
    """The calls in tags that begin a line, or those that are the whole text.

    One inside a sentence is only being talked about, perhaps by a model that refuses to make it.
    """
    if tagged := _TAGGED.findall(text):
        return [read(item) for written in tagged for item in _items(_value(written))]
    items = _items(_value(text))
    return [read(item) for item in items] if all(map(_is_call, items)) else []


def _is_call(item: Any) -> bool:
    """As opposed to other JSON, such as a tool's declaration that the model has parroted."""
    return isinstance(item, dict) and item.keys() - {"type", "id"} in ({"name", "arguments"}, {"name", "parameters"})


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _value(text: str) -> Any:
    """JSON, or Python's way of writing it, with or without a fence. None for anything else, such as half of it."""
    text = text.strip()
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1].strip()
    for parse in (lambda text: json.loads(text, strict=False), ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            # By way of strict JSON, which refuses NaN, half a surrogate pair, sets and bytes.
            return json.loads(json.dumps(parse(text), allow_nan=False, ensure_ascii=False).encode())
    return None
