"""The `rich_text` block that Slack derives from a message that came with text alone."""

import re
from collections.abc import Iterator
from typing import Any
from zlib import crc32

from .markup import unescape

Element = dict[str, Any]

_STYLES = {"*": "bold", "_": "italic", "~": "strike", "`": "code"}
_MARKUP = re.compile("[<&:*_~`]")
_PART = re.compile(r"```\n?(?P<preformatted>(?s:.+?))\n?```\n?|(?P<quote>(?:^&gt;.*\n?)+)", re.MULTILINE)
_QUOTE_MARK = re.compile("^&gt; ?", re.MULTILINE)
_INLINE = re.compile(
    r"""(?=[<:*_~`])(?:<(?P<target>[^<>|]+)(?:\|(?P<label>[^<>]*))?>
    |(?<!\w):(?P<emoji>[a-z0-9_+'-]{1,100}):
    |(?<!\w)(?P<mark>[*_~`])(?P<styled>(?:<[^<>]*>|(?!(?P=mark))[^\n<])++)(?P=mark)(?!\w))""",
    re.VERBOSE,
)


def block(text: str, *, mrkdwn: bool) -> Element:
    return {"type": "rich_text", "block_id": f"{crc32(text.encode()):08x}"[:5], "elements": _parts(text, mrkdwn)}


def _parts(text: str, mrkdwn: bool) -> list[Element]:
    if not _MARKUP.search(text):
        return [{"type": "rich_text_section", "elements": [{"type": "text", "text": text}]}]
    if not mrkdwn:
        return [_part("section", _inline(text, {}, verbatim=True))]
    parts, position = [], 0
    for match in _PART.finditer(text):
        parts.append(_part("section", _inline(text[position : match.start()], {})))
        if match["quote"]:
            parts.append(_part("quote", _inline(_QUOTE_MARK.sub("", match["quote"]).rstrip("\n"), {})))
        else:
            parts.append(_part("preformatted", _inline(match["preformatted"], {}, verbatim=True)))
        position = match.end()
    parts.append(_part("section", _inline(text[position:], {})))
    return [part for part in parts if part["elements"]]


def _part(type: str, inside: Iterator[Element]) -> Element:
    return {"type": f"rich_text_{type}", "elements": list(inside)}


def _inline(text: str, style: dict[str, bool], *, verbatim: bool = False) -> Iterator[Element]:
    styled, position = {"style": style} if style else {}, 0
    for match in _INLINE.finditer(text):
        if verbatim and not match["target"]:
            continue
        if match.start() > position:
            yield {"type": "text", "text": unescape(text[position : match.start()]), **styled}
        position = match.end()
        if match["mark"]:
            yield from _inline(match["styled"], style | {_STYLES[match["mark"]]: True}, verbatim=match["mark"] == "`")
        elif match["emoji"]:
            yield {"type": "emoji", "name": match["emoji"]}
        else:
            yield _control(match["target"], match["label"]) | styled
    if position < len(text):
        yield {"type": "text", "text": unescape(text[position:]), **styled}


def _control(target: str, label: str | None) -> Element:
    if target[0] == "@":
        return {"type": "user", "user_id": target[1:]}
    if target[0] == "#":
        return {"type": "channel", "channel_id": target[1:]}
    if target in ("!here", "!channel", "!everyone"):
        return {"type": "broadcast", "range": target[1:]}
    if target.startswith("!subteam^"):
        return {"type": "usergroup", "usergroup_id": target.partition("^")[2]}
    if target[0] == "!":
        return {"type": "text", "text": unescape(label or target)}
    return {"type": "link", "url": unescape(target)} | ({"text": unescape(label)} if label else {})
