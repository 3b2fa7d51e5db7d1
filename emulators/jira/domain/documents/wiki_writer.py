"""From ADF to wiki markup."""

import re

from . import plain
from .adf import Node
from .wiki_reader import INLINE, MARKS

_LISTS = {"bulletList": "*", "orderedList": "#", "taskList": "*", "decisionList": "*"}


def write(node: Node, markers: str = "") -> str:
    """`markers` are those of the lists that the node is in."""
    type, attrs = node["type"], node.get("attrs", {})
    parts = [write(child, markers + _LISTS.get(type, "")) for child in node.get("content", ())]
    match type:
        case "text":
            return _marked(node)
        case "paragraph" | "caption":
            return "".join(parts)
        case "heading":
            return f"h{attrs['level']}. {''.join(parts)}"
        case "hardBreak":
            return "\n"
        case "rule":
            return "----"
        case "codeBlock":
            code = "".join(child["text"] for child in node.get("content", ()))
            language = attrs.get("language")
            return f"{{code:{language}}}{code}{{code}}" if language else f"{{noformat}}{code}{{noformat}}"
        case "blockquote":
            return "{quote}" + "\n\n".join(parts) + "{quote}"
        case "panel" | "expand" | "nestedExpand":
            title = f":title={attrs['title']}" if attrs.get("title") else ""
            return f"{{panel{title}}}\n" + "\n\n".join(parts) + "\n{panel}"
        case "listItem":
            return f"{markers} " + "\n".join(parts)
        case "taskItem" | "decisionItem":
            return f"{markers} {'(/) ' if attrs['state'] == 'DONE' else ''}{''.join(parts)}"
        case "tableRow":
            return "".join(parts) + ("||" if parts and parts[-1].startswith("||") else "|")
        case "tableHeader" | "tableCell":
            return ("||" if type == "tableHeader" else "|") + (r" \\ ".join("\n".join(parts).split("\n")) or " ")
        case "mention":
            return f"[~accountid:{attrs['id']}]"
        case "emoji":
            return str(attrs.get("text") or attrs["shortName"])
        case "inlineCard" | "blockCard" | "embedCard" if "url" in attrs:
            return f"[{attrs['url']}|{attrs['url']}|smart-link]"
        case "media" | "mediaInline":
            return f"!{attrs.get('url') or attrs.get('alt') or attrs.get('id')}!"
        case "doc":
            return "\n\n".join(parts)
    return "\n".join(parts) if parts else plain.write(node)


def _marked(node: Node) -> str:
    marks = {mark["type"]: mark for mark in node.get("marks", ())}
    words = node["text"].strip() if marks else node["text"]
    if not words:
        return str(node["text"])
    text = words if "code" in marks or "link" in marks else INLINE.sub(_escaped, words)
    if "code" in marks:
        text = "{{" + text + "}}"
    if "link" in marks:
        text = f"[{text}|{marks['link']['attrs']['href']}]"
    for sign, mark in MARKS.items():
        if mark in marks.values():
            text = f"{sign}{text}{sign}"
    if "textColor" in marks:
        text = f"{{color:{marks['textColor']['attrs']['color']}}}{text}{{color}}"
    # A sign that touches a space is no markup, so the spaces stay outside.
    return str(node["text"].replace(words, text, 1))


def _escaped(match: re.Match[str]) -> str:
    """Text that only looks like markup."""
    if match["styled"]:
        return f"\\{match[0][:-1]}\\{match[0][-1]}"
    return re.sub(r"[\[{]", r"\\\g<0>", match[0])
