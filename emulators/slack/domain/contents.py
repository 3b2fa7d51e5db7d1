"""From what an author sends to what a message holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from types import UnionType
from typing import Any

import orjson
from sqlalchemy import select

from ...core import Bundle, Call, Malformed, assign, bodies
from ..errors import SlackError
from ..models import Channel, Content, Message, User, Usergroup
from . import access, block_kit, markup, word_index
from .access import Seat
from .tokens import holds

Fields = dict[str, Any]
"""Values for the columns of `Content`."""

MAX_TEXT = 40_000
MAX_ATTACHMENTS = 100
MAX_METADATA_BYTES = 16_000
MAX_NAMES = 200
USUAL_LOOK = dict.fromkeys(("username", "icon_emoji", "icon_url"))

_COLUMNS = tuple(Content.__annotations__)
_PROSE = ("pretext", "text")
_READABLE = {"alt_text", "author_name", "fallback", "footer", "title", "url", "title_link", "image_url", *_PROSE}
_SIGILS = {"user_id": "@", "channel_id": "#", "range": "!"}
_PARAGRAPHS = ("rich_text_section", "rich_text_quote", "rich_text_preformatted")
_NO_PREVIEW = "[no preview available]"


@dataclass
class Draft(Bundle):
    """Blocks, attachments and metadata come as JSON, or as text that holds JSON."""

    text: str | None = None
    blocks: Any = None
    attachments: Any = None
    markdown_text: str | None = None
    metadata: Any = None
    link_names: bool = False
    parse: str | None = None
    reply_broadcast: bool = False


@dataclass
class Style(Bundle):
    """What only a new message can be given."""

    thread_ts: str | None = None
    username: str | None = None
    icon_emoji: str | None = None
    icon_url: str | None = None
    mrkdwn: bool = True
    unfurl_links: bool | None = None
    unfurl_media: bool | None = None


def of(row: Content) -> Fields:
    return {name: getattr(row, name) for name in _COLUMNS}


def compose(call: Call, seat: Seat, draft: Draft, style: Style, files: list[str] | None = None) -> Fields:
    """The content of a new message."""
    fields = {"text": "", **vars(style), **revise(call, seat, draft), "reply_broadcast": draft.reply_broadcast}
    if not (seat.user.is_bot and holds(call, "chat:write.customize")):
        # Slack drops these without a word.
        fields |= USUAL_LOOK
    fields |= {"file_ids": files} if files else {}
    require_some(fields)
    return fields


def require_some(fields: Fields) -> None:
    if not (fields["text"] or fields.get("blocks") or fields.get("attachments") or fields.get("file_ids")):
        raise SlackError("no_text")


def revise(call: Call, seat: Seat, draft: Draft) -> Fields:
    """Those parts of a message that a draft gives."""
    text, blocks = draft.text, draft.blocks
    if draft.markdown_text is not None:
        if text or blocks:
            raise SlackError("markdown_text_conflict")
        text, blocks = draft.markdown_text, [{"type": "markdown", "text": draft.markdown_text}]
    editor, fields = Editor(call, seat.user), Fields()
    if text is not None:
        names = editor.names if draft.link_names or draft.parse == "full" else None
        rewrite = partial(markup.rewrite, links=draft.parse != "none", controls=draft.parse != "full")
        fields["text"] = rewrite(text[:MAX_TEXT], names=names)
    if blocks is not None:
        fields["blocks"] = editor.blocks(blocks, "/blocks") or None
    if draft.attachments is not None:
        fields["attachments"] = editor.attachments(draft.attachments) or None
    if draft.metadata is not None:
        fields["event_metadata"] = _metadata(draft.metadata)
    return fields


def replace(call: Call, message: Message, changes: Fields) -> None:
    """Give a message that was sent other content, by which it is then found."""
    assign(message, **changes | {"words": words(of(message) | changes)})
    word_index.add(call, message)


def words(fields: Fields) -> str:
    """The text, then whatever else a reader sees in the blocks and attachments, a line each."""
    lines = (fields["text"], *_readable(fields.get("blocks")), *_readable(fields.get("attachments")))
    return "\n".join(dict.fromkeys(markup.plain(line) for line in lines if line))


def _readable(node: Any, within: str = "") -> Iterator[str]:
    """Authors choose the keys of an attachment, so no key of an object may hide its other keys."""
    if isinstance(node, list):
        for item in node:
            yield from _readable(item, within)
    elif isinstance(node, dict):
        for key, value in node.items():
            if key == "elements" and node.get("type") in _PARAGRAPHS:
                yield "".join(_readable(value))
            elif not isinstance(value, str | int | float):
                yield from _readable(value, key)
            elif key in _SIGILS:
                yield f"<{_SIGILS[key]}{value}>"
            # A button's `value` is hidden, and that of an attachment's field is shown.
            elif (key in _READABLE and value != _NO_PREVIEW) or (within, key) == ("fields", "value"):
                yield str(value)


def objects(node: Any) -> Iterator[dict[str, Any]]:
    """Every object within blocks or attachments."""
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from objects(child)


def decoded(value: Any, shape: type | UnionType, error: str) -> Any:
    if isinstance(value, str):
        try:
            value = orjson.loads(value)
            bodies.check_size(value)
        except (orjson.JSONDecodeError, Malformed):
            raise SlackError(error) from None
    if not isinstance(value, shape):
        raise SlackError(error)
    return value


def _metadata(given: Any) -> dict[str, Any] | None:
    metadata: dict[str, Any] = decoded(given, dict, "invalid_metadata_format")
    if metadata and not (isinstance(metadata.get("event_type"), str) and type(metadata.get("event_payload")) is dict):
        raise SlackError("invalid_metadata_schema")
    if len(orjson.dumps(metadata)) > MAX_METADATA_BYTES:
        raise SlackError("metadata_too_large")
    return {key: metadata[key] for key in ("event_type", "event_payload")} if metadata else None


@dataclass
class Editor:
    """Checks blocks and attachments, and adds what Slack adds to them."""

    call: Call
    author: User

    @cached_property
    def names(self) -> markup.Names:
        @cache
        def find(name: str) -> str | None:
            return self._find(name) if find.cache_info().currsize < MAX_NAMES else None

        return find

    def _find(self, name: str) -> str | None:
        author = self.author
        if name[0] == "@":
            found = self.call.first(select(User.id).where(User.name == name[1:], access.users_seen_by(author)))
            if found or author.is_confined:
                return found and f"@{found}"
            group = self.call.first(select(Usergroup.id).filter_by(handle=name[1:], is_disabled=False))
            return group and f"!subteam^{group}|{name}"
        found = self.call.first(select(Channel.id).where(Channel.name == name[1:], access.channels_seen_by(author)))
        return found and f"#{found}|{name[1:]}"

    def blocks(self, given: Any, pointer: str, most: int = block_kit.MAX_BLOCKS) -> list[Any]:
        blocks = decoded(given, list, "invalid_blocks_format")
        block_kit.check(blocks, pointer, most)
        return [self._identified(self._complete(block), "block_id") for block in blocks]

    def _identified(self, node: dict[str, Any], key: str) -> dict[str, Any]:
        return node | {key: node.get(key) or self.call.ids.text(key, "{5}")}

    def _complete(self, node: Any) -> Any:
        if isinstance(node, list):
            return [self._complete(item) for item in node]
        if not isinstance(node, dict):
            return node
        if not isinstance(node.get("type", ""), str):
            return node
        if node.get("type") == "plain_text":
            return node | {"emoji": node.get("emoji", True)}
        if node.get("type") == "mrkdwn" and isinstance(node.get("text"), str):
            verbatim = node.get("verbatim", False)
            text = markup.rewrite(node["text"], names=None if verbatim else self.names, links=not verbatim)
            return node | {"text": text, "verbatim": verbatim}
        node = {key: self._complete(value) for key, value in node.items()}
        return self._identified(node, "action_id") if node.get("type") in block_kit.CONTROLS else node

    def attachments(self, given: Any) -> list[Any]:
        attachments = decoded(given, list, "invalid_attachments")
        if len(attachments) > MAX_ATTACHMENTS:
            raise SlackError("too_many_attachments")
        if not all(isinstance(one, dict) for one in attachments):
            raise SlackError("invalid_attachments")
        return [self._attachment(n, dict(one)) for n, one in enumerate(attachments)]

    def _attachment(self, n: int, attachment: dict[str, Any]) -> dict[str, Any]:
        prose = {key: markup.rewrite(text) for key in _PROSE if isinstance(text := attachment.get(key), str)}
        if isinstance(attachment.get("color"), str):
            attachment["color"] = attachment["color"].removeprefix("#")
        if attachment.get("blocks"):
            attachment["blocks"] = self.blocks(attachment["blocks"], f"/attachments/{n}/blocks")
        fallback = attachment.get("fallback") or prose.get("text") or _NO_PREVIEW
        return attachment | prose | {"id": n + 1, "fallback": fallback}
