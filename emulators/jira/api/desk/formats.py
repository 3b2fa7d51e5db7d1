"""How the service desk writes pages, people and times."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar
from urllib.parse import urlencode

from sqlalchemy import Select

from ....core import Bundle, Call
from ....core.clock import to_micros
from ...dialect import DESKS
from ...models import User
from ...paging import Count
from ...times import stamp

T = TypeVar("T")


@dataclass
class Window(Bundle):
    start: Count = 0
    limit: Count = 50

    def of(
        self, call: Call, rows: Select[T] | Sequence[T], render: Callable[[T], Any] = lambda row: row
    ) -> dict[str, Any]:
        start, limit = self.start, min(self.limit, 100)
        found = (
            call.all(rows.offset(start).limit(limit + 1))
            if isinstance(rows, Select)
            else rows[start : start + limit + 1]
        )
        assert call.request is not None
        here, last = f"{call.base_url}{call.request.path}", not (limit and found[limit:])
        more = (
            {}
            if last
            else {"next": f"{here}?{urlencode(call.request.args.to_dict() | {'start': start + limit, 'limit': limit})}"}
        )
        shown = [*map(render, found[:limit])]
        links = {"self": here, "base": call.base_url, "context": "", **more}
        return {
            "size": len(shown),
            "start": start,
            "limit": limit,
            "isLastPage": last,
            "_links": links,
            "values": shown,
        }


def links(call: Call, path: str, **more: str) -> dict[str, Any]:
    return {"_links": {"self": f"{call.base_url}{DESKS}/{path}", **more}}


def person(call: Call, user: User) -> dict[str, Any]:
    body = call.render(user)
    own = {name: body[name] for name in ("accountId", "emailAddress", "displayName", "active", "timeZone")}
    return own | {"_links": {"jiraRest": body["self"], "avatarUrls": body["avatarUrls"], "self": body["self"]}}


def date(moment: datetime) -> dict[str, Any]:
    return {
        "iso8601": f"{moment:%Y-%m-%dT%H:%M:%S}+0000",
        "jira": stamp(moment),
        "friendly": f"{moment:%d/%b/%y %I:%M %p}",
        "epochMillis": to_micros(moment) // 1000,
    }
