"""Lists, a page at a time, with the `Link` header that leads to the rest."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, ClassVar, Literal, TypeVar
from urllib.parse import quote, urlencode

from pydantic import BeforeValidator
from sqlalchemy import Select, SQLColumnExpression
from sqlalchemy.orm import InstrumentedAttribute
from sqlalchemy.orm.interfaces import ORMOption

from ..core import Answer, Bundle, Call, bodies
from .dialect import addressed

T = TypeVar("T")

Direction = Literal["asc", "desc"]
# GitHub takes nonsense here for the default.
_Lenient = Annotated[
    int, BeforeValidator(lambda value: int(str(value)[:9]) if re.fullmatch("[0-9]+", str(value)) else 0)
]


@dataclass
class Page(Bundle):
    usual_size: ClassVar[int] = 30
    largest_size: ClassVar[int] = 100

    page: _Lenient = 1
    per_page: _Lenient = 0

    def __post_init__(self) -> None:
        self.page, self.per_page = self.page or 1, min(self.per_page or self.usual_size, self.largest_size)

    @property
    def start(self) -> int:
        return (self.page - 1) * self.per_page

    def of(
        self,
        call: Call,
        query: Select[T],
        render: Callable[[Call, T], Any] | None = None,
        *,
        total: int | None = None,
        eager: Sequence[ORMOption] = (),
    ) -> Answer:
        """This page of a query. Give `total` where a counter holds it, and the rows are never counted."""
        rows = call.page(query.offset(self.start).limit(self.per_page + 1), *eager)
        if total is None and (len(rows) > self.per_page or (self.start and not rows)):
            total = call.count(query)
        return self.answer(call, rows, render, total)

    def counted(
        self,
        call: Call,
        key: str,
        query: Select[T],
        render: Callable[[Call, T], Any] | None = None,
        *,
        eager: Sequence[ORMOption] = (),
    ) -> Answer:
        """The same, under `key` in an object with the `total_count`."""
        total = call.count(query)
        answer = self.of(call, query, render, total=total, eager=eager)
        answer.body = {"total_count": total, key: answer.body}
        return answer

    def among(
        self,
        call: Call,
        items: Iterable[T],
        render: Callable[[Call, T], Any] | None = None,
        *,
        total: int | None = None,
    ) -> Answer:
        """This page of items that no query gives."""
        rest = iter(items)
        skipped = sum(1 for _ in islice(rest, self.start))
        rows = list(islice(rest, self.per_page))
        return self.answer(call, rows, render, total or skipped + len(rows) + sum(1 for _ in rest))

    def answer(
        self, call: Call, rows: Sequence[T], render: Callable[[Call, T], Any] | None, total: int | None
    ) -> Answer:
        last = self.page if total is None else max(1, -(-total // self.per_page))
        links = {"prev": self.page - 1} if self.page > 1 else {}
        links |= {"next": self.page + 1} if self.page < last else {}
        links |= {"last": last} if self.page != last else {}
        links |= {"first": 1} if self.page > 1 else {}
        body = [render(call, row) if render else row for row in rows[: self.per_page]]
        return Answer(body, headers=_link(call, {rel: ("page", n) for rel, n in links.items()}))


@dataclass
class Since(Bundle):
    """A list of all that there is, which goes on after an id."""

    since: _Lenient = 0
    per_page: _Lenient = 0

    def of(
        self, call: Call, query: Select[T], id: InstrumentedAttribute[int], render: Callable[[Call, T], Any]
    ) -> Answer:
        size = Page(per_page=self.per_page).per_page
        rows = call.all(query.where(id > self.since).order_by(id).limit(size + 1))
        answer = Answer([render(call, row) for row in rows[:size]])
        if len(rows) > size:
            url = f"{call.base_url}{call.operation.path}?per_page={size}&since={getattr(rows[size - 1], id.key)}"
            answer.headers["Link"] = f'<{url}>; rel="next"'
        return answer


@dataclass
class Cursor(Bundle):
    """A list that goes on `after` or `before` a cursor, which is a position."""

    per_page: _Lenient = 0
    after: _Lenient = 0
    before: _Lenient = 0

    def of(self, call: Call, items: Select[T] | Sequence[T], render: Callable[[Call, T], Any] | None = None) -> Answer:
        size = Page(per_page=self.per_page).per_page
        start = max(self.before - size, 0) if self.before else self.after
        end = self.before or start + size
        rows = call.page(items.slice(start, end + 1)) if isinstance(items, Select) else items[start : end + 1]
        links = {"prev": ("before", start)} if start else {}
        links |= {"next": ("after", end)} if len(rows) > end - start else {}
        return Answer([render(call, row) if render else row for row in rows[: end - start]], headers=_link(call, links))


def ordered(query: Select[T], direction: Direction, *columns: SQLColumnExpression[Any]) -> Select[T]:
    return query.order_by(*(column.desc() if direction == "desc" else column for column in columns))


def _link(call: Call, pages: dict[str, tuple[str, int]]) -> dict[str, str]:
    if not (pages and call.request):
        return {}
    path = call.request.path
    if repository := addressed(call):
        path = re.sub("^/repos/[^/]+/[^/]+", f"/repositories/{repository.id}", path)
    kept = [pair for pair in bodies.query_pairs(call.request) if pair[0] not in ("page", "after", "before")]
    url = f"{call.base_url}{quote(path)}?"
    return {"Link": ", ".join(f'<{url}{urlencode([*kept, at])}>; rel="{rel}"' for rel, at in pages.items())}
