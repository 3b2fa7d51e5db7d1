"""From wiki markup to ADF. Any text is valid markup. No pattern reads past the next delimiter, so it is linear."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from .adf import NODES, Node
from .plain import SETTING

MARKS: dict[str, Node] = {
    "*": {"type": "strong"},
    "_": {"type": "em"},
    "-": {"type": "strike"},
    "+": {"type": "underline"},
    "^": {"type": "subsup", "attrs": {"type": "sup"}},
    "~": {"type": "subsup", "attrs": {"type": "sub"}},
}
_STYLED = "|".join(rf"{sign}(?![\s{sign}])[^{sign}\n]++(?<![\s\\]){sign}(?!{sign})" for sign in map(re.escape, MARKS))
INLINE = re.compile(
    r"(?P<url>https?://[^\s<>\[\]|{}]*[^\s<>\[\]|{}.,;:!?)'\"*_])"
    r"|(?P<newline>\n|(?<!\S)\\\\(?!\S))"
    r"|\\(?P<escaped>[*_\-+^~\[\]{}|!#])"
    r"|\{\{(?P<code>[^{}\n]++)\}\}"
    r"|\{color:(?P<color>#[0-9a-fA-F]{6}|[a-z]{3,8})\}(?P<colored>(?:(?!\{color).)++)\{color\}"
    r"|\[~accountid:(?P<account>[\w:-]++)\]"
    r"|\[(?:(?P<label>[^\[\]|\n]++)\|)?(?P<href>(?:https?://|mailto:)[^\[\]|\s]++)(?P<card>\|smart-link)?\]"
    rf"|(?<![\w-])(?P<styled>{_STYLED})(?!\w)"
)
_COLORS = {"red": "#ff0000", "green": "#008000", "blue": "#0000ff", "orange": "#ffa500", "gray": "#808080"}
_MACRO = r"(?s)(?<!\\)\{{({})(?::([^{{}}\n]*+))?\}}(.*?)(?:\{{\1\}}|\Z)"
_ANY_MACRO, _CODE_MACRO = (
    re.compile(_MACRO.format("code|noformat|quote|panel")),
    re.compile(_MACRO.format("code|noformat")),
)
_LINE = re.compile(
    r"[ \t]*+(?:(?P<heading>h[1-6]\.\s)|(?P<blockquote>bq\.\s)|(?P<rule>-{4,5}\s*+$)"
    r"|(?P<bulletList>(?:[*#]{1,8}|-)\s++(?=\S))|(?P<table>(?=\|[|\s]*+\S)))"
)
_CELL = re.compile(r"(\|\|?)((?:\[[^\[\]]*+\]|\\.|[^|])++)")


def read(markup: str) -> Node:
    return {"type": "doc", "version": 1, "content": _blocks(markup.replace("\r\n", "\n"), "doc")}


def _node(type: str, content: list[Node], /, **attrs: Any) -> Node:
    return {"type": type, **({"attrs": attrs} if attrs else {}), "content": content}


def _paragraph(text: str) -> Node:
    return _node("paragraph", _inline(text, []))


def _blocks(markup: str, parent: str) -> list[Node]:
    """Markup for what ADF doesn't allow inside `parent` stays text."""
    blocks: list[Node] = []
    end = 0
    for macro in (_ANY_MACRO if parent == "doc" else _CODE_MACRO).finditer(markup):
        blocks += [*_lines(markup[end : macro.start()], parent), _macro(macro[1], macro[2] or "", macro[3])]
        end = macro.end()
    return [*blocks, *_lines(markup[end:], parent)]


def _macro(name: str, parameters: str, body: str) -> Node:
    if name in ("code", "noformat"):
        code = body.strip("\n")
        language = {"language": parameters.removeprefix("language=")} if parameters else {}
        return _node("codeBlock", [{"type": "text", "text": code}] if code else [], **language)
    type = "panel" if name == "panel" else "blockquote"
    titles = [
        _paragraph(parameter.removeprefix("title="))
        for parameter in parameters.split("|")
        if parameter.startswith("title=") or not all(map(SETTING.fullmatch, parameter.split("=", 1)))
    ]
    content = [*titles, *_blocks(body, type)] or [_paragraph("")]
    return _node(type, content, panelType="info") if type == "panel" else _node(type, content)


def _lines(markup: str, parent: str) -> Iterator[Node]:
    def sort_of(line: str) -> str | None:
        match = _LINE.match(line)
        if match and match.lastgroup in NODES[parent].children.split():
            return match.lastgroup
        return "paragraph" if line.strip() else None

    for sort, run in groupby(markup.split("\n"), sort_of):
        if sort == "paragraph":
            yield _paragraph("\n".join(run))
        elif sort == "bulletList":
            yield from _lists([line.split(None, 1) for line in run])
        elif sort == "table":
            yield _node("table", [_row(line.strip()) for line in run])
        elif sort == "heading":
            yield from (_node(sort, _inline(line[3:].strip(), []), level=int(line[1])) for line in map(str.strip, run))
        elif sort == "blockquote":
            yield from (_node(sort, [_paragraph(line.strip()[3:].strip())]) for line in run)
        elif sort == "rule":
            yield from ({"type": "rule"} for _ in run)


def _lists(lines: list[list[str]]) -> list[Node]:
    """Each line is its markers, one for each level, and its text."""
    top: list[Node] = []
    for markers, text in lines:
        siblings = top
        for depth, marker in enumerate(markers, 1):
            type = "orderedList" if marker == "#" else "bulletList"
            if not siblings or siblings[-1]["type"] != type:
                siblings.append(_node(type, []))
            items = siblings[-1]["content"]
            if depth == len(markers) or not items:
                items.append(_node("listItem", [_paragraph(text if depth == len(markers) else "")]))
            siblings = items[-1]["content"]
    return top


def _row(line: str) -> Node:
    cells = [
        _node("tableHeader" if bars == "||" else "tableCell", [_paragraph(text.strip())])
        for bars, text in _CELL.findall(line)
    ]
    return _node("tableRow", cells)


def _inline(text: str, marks: list[Node]) -> list[Node]:
    nodes: list[Node] = []
    pending, end = "", 0
    for match in INLINE.finditer(text):
        pending += text[end : match.start()] + (match["escaped"] or "")
        end = match.end()
        if not match["escaped"]:
            nodes += [*_text(pending, marks), *_span(match, marks)]
            pending = ""
    return nodes + _text(pending + text[end:], marks)


def _text(text: str, marks: list[Node]) -> list[Node]:
    return [{"type": "text", "text": text, **({"marks": marks} if marks else {})}] if text else []


def _span(match: re.Match[str], marks: list[Node]) -> list[Node]:
    if match["newline"]:
        return [{"type": "hardBreak"}]
    if match["code"]:
        return _text(match["code"], [{"type": "code"}])
    if match["account"]:
        return [{"type": "mention", "attrs": {"id": match["account"]}}]
    if match["styled"]:
        return _inline(match["styled"][1:-1], [*marks, MARKS[match["styled"][0]]])
    if color := match["color"]:
        color = color if color[0] == "#" else _COLORS.get(color)
        return _inline(match["colored"], [*marks, {"type": "textColor", "attrs": {"color": color}}] if color else marks)
    href = match["href"] or match["url"]
    if match["card"] and match["label"] == href:
        return [{"type": "inlineCard", "attrs": {"url": href}}]
    return _text(match["label"] or href, [*marks, {"type": "link", "attrs": {"href": href}}])
