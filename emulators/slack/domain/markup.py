"""How Slack rewrites text on its way in: links, mentions and the three escaped characters."""

import re
from collections.abc import Callable, Iterator

Names = Callable[[str], str | None]
"""From `@name` or `#name` to what stands for it between angle brackets, if anything does."""

_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_UNESCAPES = {entity: character for character, entity in _ESCAPES.items()}
_ENTITY = re.compile("&(?:amp|lt|gt);")
_SPECIAL = re.compile("&(?!amp;|lt;|gt;)|[<>]")
_BROADCASTS = ("@here", "@channel", "@everyone")
_REST = r"""(?:[^\s<>|`"()]|\([^\s<>|`"()]*\))*(?<![.,;:!?'*_~\]}])"""
_HOST = r"(?:[a-z0-9-]{1,63}\.){1,8}"
_TOKEN = re.compile(
    rf"""<(?P<control>(?:[@\#][A-Z0-9]+|![a-z]+(?:\^[^<>|]*)?|(?:[a-z][a-z0-9+.-]{{0,20}}://|mailto:|tel:)[^\s<>|]+)
        (?:\|[^<>]*)?)>
    |(?<![^\W_])(?P<url>https?://\w{_REST})
    |(?<![\w.+-])(?P<email>[\w.+-]{{1,64}}@{_HOST}[a-z]{{2,24}})\b
    |(?<![\w./@-])(?P<site>(?:www\.{_HOST}[a-z]{{2,24}}|{_HOST}(?:com|org|net|io|dev|edu|gov))\b(?:/{_REST})?)
    |(?<![\w&])(?P<name>[@\#][\w-]+)""",
    re.VERBOSE,
)
_AUTOMATIC_LINK = re.compile(r"<(https?://[^<>|]+)>|<(?:mailto:|http://)([^<>|]+)\|\2>")


def escape(text: str) -> str:
    return _SPECIAL.sub(lambda match: _ESCAPES[match[0]], text)


def unescape(text: str) -> str:
    return _ENTITY.sub(lambda match: _UNESCAPES[match[0]], text)


def rewrite(text: str, *, names: Names | None = None, links: bool = True, controls: bool = True) -> str:
    """Text as Slack stores it. Without `controls`, what the author put in angle brackets is mere text."""

    def control(match: re.Match[str]) -> str | None:
        found = escape(match[match.lastgroup or 0])
        match match.lastgroup:
            case "control":
                return found if controls else None
            case "name":
                return names and (f"!{found[1:]}" if found in _BROADCASTS else names(found))
            case "url" if links:
                return found
            case "email" if links:
                return f"mailto:{found}|{found}"
            case "site" if links:
                return f"http://{found}|{found}"
        return None

    parts, position = [], 0
    for match in _TOKEN.finditer(text):
        if inside := control(match):
            parts += [escape(text[position : match.start()]), f"<{inside}>"]
            position = match.end()
    return "".join(parts) + escape(text[position:])


def plain(text: str) -> str:
    """Stored text as its author would have typed it. Mentions and labelled links keep their brackets."""
    return unescape(_AUTOMATIC_LINK.sub(lambda match: match[1] or match[2], text))


def split(text: str, limit: int) -> Iterator[str]:
    """Stored text in pieces, cut at a line's or a word's end, and not within a link or an entity."""
    while len(text) > limit:
        head = text[:limit]
        cut = next((end + 1 for end in map(head.rfind, "\n ") if end > limit // 2), limit)
        for opening, closing in ("<>", "&;"):
            if (start := head.rfind(opening, 0, cut)) > max(head.rfind(closing, 0, cut), 0):
                cut = start
        yield text[:cut]
        text = text[cut:]
    yield text
