"""From ADF to the HTML of `renderedFields` and `renderedBody`."""

from html import escape

from . import plain
from .adf import Node

_TAGS = {
    "paragraph": "p",
    "blockquote": "blockquote",
    "codeBlock": "pre",
    "orderedList": "ol",
    **dict.fromkeys(("bulletList", "taskList", "decisionList"), "ul"),
    **dict.fromkeys(("listItem", "taskItem", "decisionItem"), "li"),
    "table": "table",
    "tableRow": "tr",
    "tableHeader": "th",
    "tableCell": "td",
}
_MARK_TAGS = {"strong": "b", "em": "em", "code": "tt", "strike": "del", "underline": "ins"}


def write(node: Node) -> str:
    type, parts = node["type"], [write(child) for child in node.get("content", ())]
    if type == "doc":
        return "\n".join(parts)
    if type == "text":
        return _marked(node)
    if type in ("hardBreak", "rule"):
        return "<br/>\n" if type == "hardBreak" else "<hr />"
    if type == "heading" or type in _TAGS or parts:
        tag = f"h{node['attrs']['level']}" if type == "heading" else _TAGS.get(type, "div")
        return f"<{tag}>{''.join(parts)}</{tag}>"
    return escape(plain.write(node))


def _marked(node: Node) -> str:
    text: str = escape(node["text"], quote=False)
    for mark in node.get("marks", ()):
        if tag := _MARK_TAGS.get(mark["type"]):
            text = f"<{tag}>{text}</{tag}>"
        elif mark["type"] == "link" and (href := mark["attrs"]["href"]).startswith(("http://", "https://", "mailto:")):
            text = f'<a href="{escape(href)}" class="external-link" rel="nofollow noreferrer">{text}</a>'
    return text
