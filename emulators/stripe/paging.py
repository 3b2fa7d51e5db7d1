"""Lists: newest first, with an object's id as the cursor."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any

from pydantic import BeforeValidator
from sqlalchemy import ColumnElement, Select, literal_column, select, tuple_
from sqlalchemy.orm import selectinload
from typing_extensions import TypedDict

from ..core import UNSET, Bundle, Call, Unset
from .arguments import Integer, Maybe, Positive, Text
from .errors import exclusive, no_such
from .models import Resource
from .stamps import moment

MAX_LIMIT = 100

# Objects of one instant stand in the order of their insertion, which SQLite keeps at the end of every index.
_ROWID: ColumnElement[int] = literal_column("rowid")


class Range(TypedDict, total=False):
    gt: Integer
    gte: Integer
    lt: Integer
    lte: Integer


def _range(value: Any) -> Any:
    return {"gte": value, "lte": value} if isinstance(value, str) else value


Span = Annotated[Range, BeforeValidator(_range)]


@dataclass
class Page(Bundle):
    limit: Positive = 10
    starting_after: Maybe[Text] = UNSET
    ending_before: Maybe[Text] = UNSET

    def __post_init__(self) -> None:
        if self.starting_after and self.ending_before:
            raise exclusive("ending_before", "starting_after")
        self.limit = min(self.limit, MAX_LIMIT)


@dataclass
class DatedPage(Page):
    created: Maybe[Span] = UNSET


@dataclass
class Listing:
    model: type
    rows: Sequence[object]
    has_more: bool
    extras: dict[str, Any] = field(default_factory=dict)
    """Further keys of the answer."""


def paginate(call: Call, model: type[Resource], page: Page, *where: ColumnElement[bool], **equal: object) -> Listing:
    """One page of the rows that meet `where`, and have those values in `equal` that were sent."""
    conditions = [*where, *(getattr(model, name) == value for name, value in equal.items() if value is not UNSET)]
    if isinstance(page, DatedPage):
        conditions += within(model.created, page.created)
    if page.starting_after:
        conditions.append(tuple_(model.created, _ROWID) < _position(call, model, page.starting_after, "starting_after"))
    if page.ending_before:
        conditions.append(tuple_(model.created, _ROWID) > _position(call, model, page.ending_before, "ending_before"))
    query = _in_order(model, call.tenant, bool(page.ending_before), page.limit + 1).where(*conditions)
    rows = call.page(query, *(selectinload(getattr(model, name)) for name in model.listed_with))
    return Listing(model, rows[: page.limit][:: -1 if page.ending_before else 1], len(rows) > page.limit)


@lru_cache(512)
def _in_order(model: type[Resource], tenant: str | None, oldest_first: bool, limit: int) -> Select[Resource]:
    order = (model.created.asc(), _ROWID.asc()) if oldest_first else (model.created.desc(), _ROWID.desc())
    return select(model).where(model.tenant == tenant).order_by(*order).limit(limit)


def page_of(model: type[Resource], rows: Sequence[Resource], page: Page) -> Listing:
    """One page of an object's own few parts, such as an invoice's lines, which keep their order."""
    ids, limit = [row.id for row in rows], page.limit
    if (cursor := page.starting_after or page.ending_before) and cursor not in ids:
        raise no_such(model.noun, cursor, "starting_after" if page.starting_after else "ending_before")
    if page.ending_before:
        rows = rows[: ids.index(page.ending_before)]
        return Listing(model, rows[-limit:], len(rows) > limit)
    rows = rows[ids.index(page.starting_after) + 1 :] if page.starting_after else rows
    return Listing(model, rows[:limit], len(rows) > limit)


def children(call: Call, model: type[Resource], *where: ColumnElement[bool], **equal: object) -> Sequence[Resource]:
    """All the rows that belong to an object, newest first."""
    return call.all(select(model).where(*where).filter_by(**equal).order_by(model.created.desc(), _ROWID.desc()))


def embedded(render: Callable[[Any], Any], rows: Sequence[object], url: str, most: int = 10) -> dict[str, Any]:
    """A list inside another object, which holds its first few."""
    data = [render(row) for row in rows[:most]]
    return {"object": "list", "data": data, "has_more": len(rows) > most, "total_count": len(rows), "url": url}


def _position(call: Call, model: type[Resource], id: str, param: str) -> tuple[Any, ...]:
    found = call.db.execute(select(model.created, _ROWID).where(model.id == id, model.tenant == call.tenant)).first()
    if found is None:
        raise no_such(model.noun, id, param)
    return tuple(found)


def within(column: Any, span: Range | Unset, scale: Callable[[int], Any] = moment) -> Iterator[ColumnElement[bool]]:
    """Bounds are whole seconds, and stored times are finer. For a column of numbers, `scale` is `int`."""
    bounds: Range = span or {}
    if "gt" in bounds:
        yield column >= scale(bounds["gt"] + 1)
    if "gte" in bounds:
        yield column >= scale(bounds["gte"])
    if "lt" in bounds:
        yield column < scale(bounds["lt"])
    if "lte" in bounds:
        yield column < scale(bounds["lte"] + 1)
