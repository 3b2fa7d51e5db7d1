"""Finding the tool calls in a model's message, however it wrote them. Nothing is guessed: a call may move money."""

import ast
import json
import re
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

Json = dict[str, Any]

_THOUGHTS = re.compile(r"\A.*</think>", re.DOTALL)
_TAGGED = re.compile(r"(?:^|(?<=</tool_call>))[ \t]*<tool_call>(.*?)(?:</tool_call>|\Z)", re.DOTALL | re.MULTILINE)
_FUNCTION = re.compile(r"([\w-]+)\((.*)\)", re.DOTALL)
_ELEMENT = re.compile(r"<([\w-]+)>(.*?)</\1>", re.DOTALL)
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


def in_text(text: str, tools: Container[str]) -> list[Call]:
    """The calls in tags that begin a line, or those that open or fill the text.

    One inside a sentence is only being talked about, perhaps by a model that refuses to make it. One after a
    tool's response stands in a result that the model has echoed, or rests on one that it has made up.
    """
    text = text.partition("<tool_response>")[0]
    if tagged := _TAGGED.findall(text):
        return [read(item) for written in tagged for item in _items(_value(written))]
    if (written := _FUNCTION.fullmatch(_unfenced(text))) and written[1] in tools:
        return [Call(written[1], _keywords(written[2]))]
    if (element := _ELEMENT.match(text)) and element[1] in tools:
        return [Call(element[1], None if _ELEMENT.sub("", element[2]).strip() else dict(_ELEMENT.findall(element[2])))]
    items = _items(_value(text))
    return [read(item) for item in items] if all(map(_is_call, items)) else []


def _is_call(item: Any) -> bool:
    """As opposed to other JSON, such as a tool's declaration that the model has parroted."""
    return isinstance(item, dict) and item.keys() - {"type", "id"} in ({"name", "arguments"}, {"name", "parameters"})


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _unfenced(text: str) -> str:
    fenced = _FENCED.fullmatch(text.strip())
    return (fenced[1] if fenced else text).strip()


def _keywords(text: str) -> Json | None:
    """The arguments in `to: "ada", copies: 2`, or the same with `=`."""
    value = _value(f"{{{text}}}") or _value(f"dict({text})")
    return value if isinstance(value, dict) else None


def _value(text: str) -> Any:
    """JSON, or the same as Python or JavaScript has it. None for anything else, such as half of it."""
    text = _unfenced(text)
    for parse in (partial(json.loads, strict=False), _expression):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            # By way of strict JSON, which refuses NaN, half a surrogate pair, sets and bytes.
            return json.loads(json.dumps(parse(text), allow_nan=False, ensure_ascii=False).encode())
    return None


def _expression(text: str) -> Any:
    return _literal(ast.parse(text, mode="eval").body)


def _literal(node: Any) -> Any:
    match node:
        case ast.Name("true" | "false" | "null" as word):
            return json.loads(word)
        case ast.List(items):
            return list(map(_literal, items))
        case ast.Dict(keys, values):
            names = [key.id if isinstance(key, ast.Name) else _literal(key) for key in keys]
            return dict(zip(names, map(_literal, values), strict=True))
        case ast.Call(ast.Name("dict"), [], keywords):
            return {keyword.arg: _literal(keyword.value) for keyword in keywords}
    return ast.literal_eval(node)
