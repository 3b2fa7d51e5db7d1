"""search.*: only people may search, and they find only what they can read."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import func, select
from sqlalchemy.orm import selectinload

from ...core import Bundle, Call
from ...core.ids import fill
from ..declaration import method
from ..domain import access
from ..domain.search import Search
from ..models import File, Message
from ..paging import Numbered, after, by_number, page_at
from .chat import linked, load_files
from .conversations import render_seat
from .files import with_shares

DEFAULT_COUNT, MAX_COUNT = 20, 100

_OF_CHANNEL = (
    *("id", "name", "is_channel", "is_group", "is_im", "is_mpim", "is_private"),
    *("is_shared", "is_ext_shared", "is_org_shared", "user"),
)
_OF_MESSAGE = ("user", "ts", "team", "text", "permalink", "blocks", "attachments", "files")


@dataclass
class Query(Bundle):
    query: str = ""
    sort: Literal["score", "timestamp"] = "score"
    sort_dir: Literal["asc", "desc"] = "desc"
    highlight: bool = False
    team_id: str | None = None

    def order(self, length: Any, time: Any) -> list[Any]:
        """The shorter a match is, the more it is about the words."""
        keys = [-length, time] if self.sort == "score" else [time]
        return [key.desc() if self.sort_dir == "desc" else key for key in keys]


def _results(matches: list[dict[str, Any]], paging: dict[str, int]) -> dict[str, Any]:
    before = (paging["page"] - 1) * paging["count"]
    pagination = {"total_count": paging["total"], "page": paging["page"], "per_page": paging["count"]}
    pagination |= {"page_count": paging["pages"], "first": before + 1, "last": before + len(matches)}
    return {"total": paging["total"], "pagination": pagination, "paging": paging, "matches": matches}


def _messages(call: Call, wanted: Query, numbered: Numbered) -> dict[str, Any]:
    search = Search(call, access.caller(call), wanted.query)
    query = select(Message).where(*search.messages()).options(selectinload(Message.channel), selectinload(Message.user))
    query = query.order_by(*wanted.order(func.length(Message.words), Message.ts), Message.id)
    rows, paging = by_number(call, query, numbered, DEFAULT_COUNT, MAX_COUNT)
    load_files(call, rows)
    seats = access.seats(call, search.viewer, list({row.channel for row in rows}))
    places = {seat.channel.id: render_seat(call, seat) for seat in seats}
    matches = []
    for row in rows:
        shown, place = linked(call, row), places[row.channel_id]
        match = {name: shown[name] for name in _OF_MESSAGE if name in shown}
        match["channel"] = {"name": place.get("user")} | {name: place[name] for name in _OF_CHANNEL if name in place}
        match["type"] = "im" if row.channel.type == "im" else "group" if row.channel.is_private else "message"
        match["text"] = search.highlight(row.text) if wanted.highlight else row.text
        match["iid"] = fill("{8x}-{4x}-{4x}-{4x}-{12x}", row.id)
        matches.append(match | {"username": row.username or row.user.name, "no_reactions": not row.reacted})
    return _results(matches, paging)


def _files(call: Call, wanted: Query, numbered: Numbered) -> dict[str, Any]:
    search = Search(call, access.caller(call), wanted.query)
    query = select(File).where(*search.files()).order_by(*wanted.order(File.size, File.created), File.id)
    rows, paging = by_number(call, query, numbered, DEFAULT_COUNT, MAX_COUNT)
    matches = with_shares(call, rows)
    for match in matches if wanted.highlight else ():
        match["title"] = search.highlight(match["title"])
    return _results(matches, paging)


@method("search.messages", scope="search:read", json=False)
def search_messages(call: Call, wanted: Query, numbered: Numbered, cursor: str | None = None) -> dict[str, Any]:
    found = _messages(call, wanted, Numbered(numbered.count, page_at(cursor)) if cursor else numbered)
    return {"query": wanted.query, "messages": found, **(after(found["paging"]).metadata if cursor else {})}


@method("search.files", scope="search:read", json=False)
def search_files(call: Call, wanted: Query, numbered: Numbered) -> dict[str, Any]:
    return {"query": wanted.query, "files": _files(call, wanted, numbered)}


@method("search.all", scope="search:read", json=False)
def search_all(call: Call, wanted: Query, numbered: Numbered) -> dict[str, Any]:
    found = {"messages": _messages(call, wanted, numbered), "files": _files(call, wanted, numbered)}
    return {"query": wanted.query, **found, "posts": {"total": 0, "matches": []}}
