"""conversations.*: reading what was said."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, select

from ...core import Bundle, Call
from ..declaration import method
from ..domain import access, messages, timestamps
from ..domain.access import Seat
from ..models import NEVER, Message
from ..paging import MAX_LIMIT, Page, paginate
from .chat import load_files, render_message


@dataclass
class Span(Bundle):
    oldest: str | None = None
    latest: str | None = None
    inclusive: bool = False
    include_all_metadata: bool = False

    def __post_init__(self) -> None:
        """A bound of 0 is no bound."""
        self.oldest, self.latest = _bound(self.oldest, "invalid_ts_oldest"), _bound(self.latest, "invalid_ts_latest")

    def narrow(self, query: Select[Message]) -> Select[Message]:
        if self.oldest:
            query = query.where(Message.ts >= self.oldest if self.inclusive else Message.ts > self.oldest)
        if self.latest:
            query = query.where(Message.ts <= self.latest if self.inclusive else Message.ts < self.latest)
        return query


def _bound(text: str | None, error: str) -> str | None:
    ts = NEVER if text in (None, "now") else timestamps.parse(str(text), error)
    return None if ts == NEVER else ts


def _reader(call: Call, channel: str) -> Seat:
    seat = access.seat(call, channel)
    seat.require_reader()
    return seat


def _answer(call: Call, span: Span, rows: list[Message], next_cursor: str) -> dict[str, Any]:
    load_files(call, rows)
    shown = [render_message(call, row, with_payload=span.include_all_metadata) for row in rows]
    more = {"response_metadata": {"next_cursor": next_cursor}} if next_cursor else {}
    return {"messages": shown, "has_more": bool(next_cursor), **more}


@method("conversations.history", scope="*:history")
def get_history(call: Call, channel: str, span: Span, page: Page) -> dict[str, Any]:
    seat = _reader(call, channel)
    query = span.narrow(select(Message).where(Message.channel_id == seat.channel.id, Message.in_history))
    # With only `oldest`, Slack pages forward from there, and still puts the newest of each page first.
    forward = bool(span.oldest and not span.latest)
    leaf = paginate(call, query, page, Message.ts, "next_ts", descending=not forward)
    bounds = {name: ts for name, ts in (("oldest", span.oldest), ("latest", span.latest)) if ts}
    answer = _answer(call, span, leaf.rows[::-1] if forward else leaf.rows, leaf.next_cursor)
    return (
        bounds | answer | {"pin_count": seat.channel.pin_count, "channel_actions_ts": None, "channel_actions_count": 0}
    )


@method("conversations.replies", scope="*:history", json=False)
def get_replies(call: Call, channel: str, ts: str, span: Span, page: Page) -> dict[str, Any]:
    """The message asked for heads every page. A reply has no replies, so it comes alone."""
    seat = _reader(call, channel)
    head = messages.find(call, seat, ts, "thread_not_found")
    query = span.narrow(select(Message).where(Message.parent_id == head.id))
    leaf = paginate(call, query, page, Message.ts, "next_ts", default=MAX_LIMIT)
    return _answer(call, span, [head, *leaf.rows], leaf.next_cursor)
