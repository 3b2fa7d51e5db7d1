"""The Atlassian Document Format: what may stand inside what."""

from typing import Any, NamedTuple

from ....core import Unsupported
from ...errors import BadRequest

Node = dict[str, Any]


class Shape(NamedTuple):
    children: str = ""
    attrs: str = ""
    """The attributes that it must have."""
    may_be_empty: bool = False


INLINE = "text hardBreak mention emoji inlineCard status date placeholder mediaInline"
_QUOTED = "paragraph bulletList orderedList codeBlock mediaSingle mediaGroup"
_PANELLED = f"{_QUOTED} heading rule blockCard taskList decisionList"
_BLOCKS = f"{_PANELLED} blockquote panel embedCard"

NODES = {
    "doc": Shape(f"{_BLOCKS} table expand", may_be_empty=True),
    "paragraph": Shape(INLINE, may_be_empty=True),
    "heading": Shape(INLINE, "level", may_be_empty=True),
    "codeBlock": Shape("text", may_be_empty=True),
    "blockquote": Shape(_QUOTED),
    "panel": Shape(_PANELLED, "panelType"),
    "expand": Shape(f"{_BLOCKS} table nestedExpand"),
    "nestedExpand": Shape(f"{_PANELLED} blockquote panel"),
    "bulletList": Shape("listItem"),
    "orderedList": Shape("listItem"),
    "listItem": Shape("paragraph bulletList orderedList codeBlock mediaSingle taskList"),
    "taskList": Shape("taskItem taskList", "localId"),
    "taskItem": Shape(INLINE, "localId state", may_be_empty=True),
    "decisionList": Shape("decisionItem", "localId"),
    "decisionItem": Shape(INLINE, "localId state", may_be_empty=True),
    "table": Shape("tableRow"),
    "tableRow": Shape("tableCell tableHeader", may_be_empty=True),
    "tableCell": Shape(f"{_BLOCKS} nestedExpand"),
    "tableHeader": Shape(f"{_BLOCKS} nestedExpand"),
    "mediaSingle": Shape("media caption"),
    "mediaGroup": Shape("media"),
    "caption": Shape(INLINE, may_be_empty=True),
    "media": Shape(attrs="type"),
    "mediaInline": Shape(attrs="id collection"),
    "mention": Shape(attrs="id"),
    "emoji": Shape(attrs="shortName"),
    "status": Shape(attrs="text color"),
    "date": Shape(attrs="timestamp"),
    "placeholder": Shape(attrs="text"),
    "embedCard": Shape(attrs="url layout"),
    **dict.fromkeys(("text", "hardBreak", "rule", "inlineCard", "blockCard"), Shape()),
}
_MARKS = {
    **dict.fromkeys(("strong", "em", "code", "strike", "underline", "border"), ""),
    "link": "href",
    "subsup": "type",
    "textColor": "color",
    "backgroundColor": "color",
    "alignment": "align",
    "indentation": "level",
    "breakout": "mode",
    "annotation": "id annotationType",
}
_LACKING = ("extension", "bodiedExtension", "inlineExtension", "layoutSection", "syncBlock", "bodiedSyncBlock")


def is_document(value: object) -> bool:
    return isinstance(value, dict) and value.get("type") == "doc" and repr(value.get("version")) == "1"


def check(document: Node, field: str) -> None:
    if not (is_document(document) and "content" in document and _valid(document, "doc")):
        raise BadRequest("INVALID_INPUT", errors={field: "INVALID_INPUT"})


def _valid(node: Any, allowed: str) -> bool:
    if not isinstance(node, dict):
        return False
    if (type := node.get("type")) in _LACKING:
        raise Unsupported(f"the document node {type}")
    if type not in allowed.split():
        return False
    shape, content, marks = NODES[type], node.get("content", []), node.get("marks", [])
    own_key = "text" if type == "text" else "version" if type == "doc" else "type"
    return (
        node.keys() <= {"type", "attrs", "marks", "content", own_key}
        and (type != "text" or (isinstance(node.get("text"), str) and node["text"] != ""))
        and _has(node, shape.attrs)
        and isinstance(marks, list)
        and all(map(_valid_mark, marks))
        and isinstance(content, list)
        and bool(content or shape.may_be_empty or not shape.children)
        and all(_valid(child, shape.children) for child in content)
    )


def _valid_mark(mark: Any) -> bool:
    known = isinstance(mark, dict) and mark.keys() <= {"type", "attrs"} and str(mark.get("type")) in _MARKS
    return known and _has(mark, _MARKS[mark["type"]])


def _has(node: Node, required: str) -> bool:
    def fits(name: str, value: object) -> bool:
        return (type(value) is int and 1 <= value <= 6) if name == "level" else isinstance(value, str)

    attrs = node.get("attrs", {})
    return isinstance(attrs, dict) and all(fits(name, attrs.get(name)) for name in required.split())
