"""Cursors: base64 of a tag and the key of the next page's first row."""

import re
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import Select
from sqlalchemy.orm import InstrumentedAttribute

from ..core import Bundle, Call
from .errors import SlackError

T = TypeVar("T")

MAX_LIMIT = 1000
_KEYS = {
    "offset": r"\d{1,9}",
    "page": r"\d{1,9}",
    "next_ts": r"\d{10}\.\d{6}",
    "team": r"[CDG]\w+",
    "user": r"[UW]\w+",
    "scheduled": r"Q\w+",
    "emoji": r"[\w+'-]+",
}


@dataclass
class Page(Bundle):
    cursor: str | None = None
    limit: int = 0

    def size(self, default: T) -> int | T:
        """Slack adjusts a limit that is out of bounds, and never refuses one."""
        return min(self.limit, MAX_LIMIT) if self.limit > 0 else default


@dataclass
class Leaf(Generic[T]):
    rows: list[T]
    next_cursor: str

    @property
    def metadata(self) -> dict[str, Any]:
        return {"response_metadata": {"next_cursor": self.next_cursor}}


def paginate(
    call: Call,
    query: Select[T],
    page: Page,
    key: InstrumentedAttribute[str],
    tag: str,
    *,
    default: int | None = 100,
    descending: bool = False,
) -> Leaf[T]:
    """One page in the order of `key`."""
    limit = page.size(default)
    if page.cursor:
        start = _start(page.cursor, tag)
        query = query.where(key <= start if descending else key >= start)
    rows = list(call.page(query.order_by(key.desc() if descending else key).limit(limit and limit + 1)))
    if limit is None or len(rows) <= limit:
        return Leaf(rows, "")
    return Leaf(rows[:limit], _cursor(tag, getattr(rows[limit], key.key)))


@dataclass
class Numbered(Bundle):
    """The older way of paging."""

    count: int = 0
    page: int = 1


def by_number(
    call: Call, query: Select[T], wanted: Numbered, default: int, most: int
) -> tuple[list[T], dict[str, int]]:
    """The rows of an ordered query, and their `paging`."""
    count, page = min(wanted.count, most) if wanted.count > 0 else default, max(wanted.page, 1)
    rows = list(call.all(query.limit(count).offset((page - 1) * count)))
    is_last = len(rows) < count and (rows or page == 1)
    total = (page - 1) * count + len(rows) if is_last else call.count(query)
    return rows, {"count": count, "total": total, "page": page, "pages": -(-total // count)}


def page_at(cursor: str) -> int:
    """A search's cursors stand for its numbered pages, and `*` for the first."""
    return 1 if cursor == "*" else int(_start(cursor, "page"))


def after(paging: dict[str, int]) -> Leaf[None]:
    return Leaf([], _cursor("page", paging["page"] + 1) if paging["page"] < paging["pages"] else "")


def by_offset(call: Call, query: Select[T], page: Page, default: int) -> Leaf[T]:
    """Cursors, for an order that has no one key."""
    limit = page.size(default)
    start = int(_start(page.cursor, "offset")) if page.cursor else 0
    rows = list(call.all(query.limit(limit + 1).offset(start)))
    return Leaf(rows[:limit], _cursor("offset", start + limit) if rows[limit:] else "")


def _cursor(tag: str, key: object) -> str:
    return b64encode(f"{tag}:{key}".encode()).decode()


def _start(cursor: str, tag: str) -> str:
    try:
        match = re.fullmatch(f"{tag}:({_KEYS[tag]})", b64decode(cursor, validate=True).decode("ascii"))
    except ValueError:
        match = None
    if match is None:
        raise SlackError("invalid_cursor")
    return match[1]
