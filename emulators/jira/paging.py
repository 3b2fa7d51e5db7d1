"""Pages by `startAt` and `maxResults`, and the search's page tokens."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar
from urllib.parse import urlencode

import orjson
from pydantic import Field
from sqlalchemy import Select, or_
from sqlalchemy.orm.interfaces import ORMOption

from ..core import Bundle, Call
from .errors import BadRequest

T = TypeVar("T")

Count = Annotated[int, Field(ge=0, lt=2**31)]


@dataclass
class Page(Bundle):
    start_at: Count = 0
    max_results: Count | None = None

    def size(self, default: int = 50, most: int = 100) -> int:
        """Jira cuts too large a page down, and doesn't refuse it."""
        return default if self.max_results is None else min(self.max_results, most)


def paginate(
    call: Call, query: Select[T], page: Page, size: int, under: str = "values", *eager: ORMOption
) -> dict[str, Any]:
    rows = call.page(query.offset(page.start_at).limit(size), *eager)
    total = page.start_at + len(rows)
    if len(rows) in (0, size):
        total = call.count(query)
    return {"startAt": page.start_at, "maxResults": size, "total": total, under: rows}


def cut(items: Sequence[Any], page: Page, under: str = "values") -> dict[str, Any]:
    """A page of what is already at hand."""
    start, size = page.start_at, page.size(most=200)
    return {"startAt": start, "maxResults": size, "total": len(items), under: items[start : start + size]}


def narrow(query: Select[T], text: str | None, *columns: Any) -> Select[T]:
    """To the rows that have the text in any of the columns, in whatever case."""
    return query.where(or_(*(one.regexp_match(f"(?i){re.escape(text)}") for one in columns))) if text else query


def ordered(query: Select[T], order_by: str, **columns: Any) -> Select[T]:
    """By an `orderBy` such as `-name`."""
    if (column := columns.get(order_by.lstrip("+- "))) is None:
        raise BadRequest(f"The field to order by should be one of [{', '.join(columns)}]. Instead, it was: {order_by}.")
    return query.order_by(None).order_by(column.desc() if order_by[0] == "-" else column)


def bean(call: Call, query: Select[T], page: Page, render: Callable[[T], Any] | None = None) -> dict[str, Any]:
    """A linked page of the usual size."""
    found = paginate(call, query, page, page.size())
    return linked(call, found | {"values": [*map(render, found["values"])]} if render else found)


def linked(call: Call, found: dict[str, Any]) -> dict[str, Any]:
    """A page with the links that Jira's newer lists have."""

    def url(start: int) -> str:
        assert call.request is not None
        query = call.request.args.to_dict(flat=False) | {"maxResults": [size], "startAt": [start]}
        return f"{call.base_url}{call.request.path}?{urlencode(query, doseq=True)}"

    start, size = found["startAt"], found["maxResults"]
    last = not size or start + size >= found["total"]
    return {"self": url(start), **({} if last else {"nextPage": url(start + size)}), "isLast": last, **found}


def token_for(jql: str, position: Sequence[int | str]) -> str:
    """A token holds the last issue's place in the order, so changing issues between pages skips none."""
    return urlsafe_b64encode(orjson.dumps([zlib.crc32(jql.encode()), *position])).decode()


def position_in(token: str, jql: str, length: int) -> list[int | str]:
    with suppress(ValueError):
        match orjson.loads(urlsafe_b64decode(token)):
            case [digest, *position] if digest == zlib.crc32(jql.encode()) and len(position) == length:
                if all(isinstance(value, int | float | str) for value in position):
                    return position
    raise BadRequest("The provided next page token is invalid or expired.")
