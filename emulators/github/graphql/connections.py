"""Lists, a page at a time."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from sqlalchemy import Select, SQLColumnExpression

from ...core import Call
from ..api.issues import eagerly
from ..models import Issue
from ..paging import ordered
from . import sight
from .errors import Problem

MAX_PAGE = 100
PAGING = ("first", "last", "after", "before")


@dataclass
class Walk:
    """Items that are costly to find, and so are drawn only as far as they are asked for."""

    rest: Iterator[Any]
    length: int | None = None
    drawn: list[Any] = field(default_factory=list)

    def __getitem__(self, span: slice) -> list[Any]:
        self.drawn += islice(self.rest, max(span.stop - len(self.drawn), 0))
        return self.drawn[span]

    def __len__(self) -> int:
        if self.length is None:
            self.drawn += self.rest
            self.length = len(self.drawn)
        return self.length


@dataclass
class Listing:
    """What a resolver gives where a bare query or sequence won't do."""

    items: Select[Any] | Sequence[Any] | Walk
    facts: Mapping[str, Any] = field(default_factory=dict)
    """The connection's further fields."""
    reach: int | None = None
    """How many of the items can be paged to. Such a list is only paged forwards."""


@dataclass
class Edge:
    node: Any
    position: int

    @property
    def cursor(self) -> str:
        return b64encode(f"cursor:{self.position + 1}".encode()).decode()


@dataclass
class Connection:
    """It queries for no more than the fields that are asked of it need."""

    call: Call
    name: str
    listing: Listing
    first: int | None = None
    last: int | None = None
    after: str | None = None
    before: str | None = None

    def __post_init__(self) -> None:
        if self.first is not None and self.last is not None:
            message = f"Passing both `first` and `last` to paginate the `{self.name}` connection is not supported."
            raise Problem("INVALID_PAGINATION", message)
        for word, size in (("first", self.first or 0), ("last", self.last or 0)):
            if size < 0:
                raise Problem(
                    "INVALID_PAGINATION", f"`{word}` on the `{self.name}` connection cannot be less than zero."
                )
            if size > MAX_PAGE:
                asked = f"Requesting {size} records on the `{self.name}` connection"
                raise Problem("EXCESSIVE_PAGINATION", f"{asked} exceeds the `{word}` limit of {MAX_PAGE} records.")
        if self.listing.reach and self.last is not None:
            self.first, self.last = self.last, None

    @cached_property
    def total_count(self) -> int:
        items = self.listing.items
        return self.call.count(items) if isinstance(items, Select) else len(items)

    @cached_property
    def _span(self) -> tuple[int, int]:
        start, end = _position(self.after) if self.after else 0, self.listing.reach or 2**62
        end = min(end, _position(self.before) - 1) if self.before else end
        if self.first is not None:
            return start, max(start, min(end, start + self.first))
        if self.last is None:
            message = f"You must provide a `first` or `last` value to properly paginate the `{self.name}` connection."
            raise Problem("MISSING_PAGINATION_BOUNDARIES", message)
        end = max(start, min(end, self.total_count))
        return max(start, end - self.last), end

    @cached_property
    def _rows(self) -> Sequence[Any]:
        """The page, and the item after it."""
        (start, end), items = self._span, self.listing.items
        if not isinstance(items, Select):
            return items[start : end + 1]
        eager = eagerly() if issubclass(model_of(items), Issue) else ()
        return self.call.page(items.offset(start).limit(end + 1 - start), *eager)

    @cached_property
    def edges(self) -> list[Edge]:
        rows = zip(self._rows, range(*self._span), strict=False)
        return [Edge(row, position) for row, position in rows if sight.sees(self.call, row)]

    @property
    def nodes(self) -> list[Any]:
        return [edge.node for edge in self.edges]

    @property
    def page_info(self) -> dict[str, Any]:
        (start, end), edges = self._span, self.edges
        return {
            "has_previous_page": start > 0,
            "has_next_page": len(self._rows) > end - start and end != self.listing.reach,
            "start_cursor": edges[0].cursor if edges else None,
            "end_cursor": edges[-1].cursor if edges else None,
        }


def model_of(query: Select[Any]) -> type:
    model: type = query.column_descriptions[0]["entity"]
    return model


def in_order(
    query: Select[Any], order: Mapping[str, str] | None, id: SQLColumnExpression[Any], **keys: SQLColumnExpression[Any]
) -> Select[Any]:
    """`keys` has a column for each field of the order. The first is the usual one."""
    key = keys[order["field"]] if order else next(iter(keys.values()))
    return ordered(query, "desc" if order and order["direction"] == "DESC" else "asc", key, id)


def _position(cursor: str) -> int:
    try:
        if found := re.fullmatch(rb"cursor:([1-9][0-9]{0,9})", b64decode(cursor)):
            return int(found[1])
    except ValueError:
        pass
    raise Problem("INVALID_CURSOR_ARGUMENTS", f"`{cursor[:200]}` does not appear to be a valid cursor.")
