"""A document as plain text, for diffs, checks and JQL. It shows what attributes hold, settings aside."""

import re
from collections.abc import Iterator
from typing import Any

from .adf import INLINE, Node

_WORDS = ("text", "title", "alt", "href", "url", "id", "shortName", "timestamp")
SETTING = re.compile(r"[a-zA-Z+#-]{0,16}|#[0-9a-fA-F]{3,8}|[\d.]{1,6}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
"""What a language, a colour or a layout looks like. Anything else in an attribute may be a hidden message."""

_INLINE = frozenset(INLINE.split())
_BETWEEN = {"tableRow": " | ", **dict.fromkeys(("doc", "blockquote", "panel", "expand"), "\n\n")}


def write(node: Node) -> str:
    type, children = node["type"], node.get("content", [])
    if type == "hardBreak":
        text = "\n"
    elif children:
        between = "" if children[0]["type"] in _INLINE else _BETWEEN.get(type, "\n")
        text = between.join(map(write, children))
    else:
        text = node.get("text", "")
    if type in ("listItem", "taskItem", "decisionItem"):
        text = f"- {text}"
    attrs = [node.get("attrs"), *(mark.get("attrs") for mark in node.get("marks", ()))]
    if notes := " ".join(dict.fromkeys(note for note in _notes(attrs) if note and note != text)):
        return f"{text} ({notes})" if text else notes
    return text


def _notes(value: Any, name: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _notes(key)
            yield from _notes(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from _notes(item, name)
    elif value is not None and (name in _WORDS or not SETTING.fullmatch(str(value))):
        yield str(value)
