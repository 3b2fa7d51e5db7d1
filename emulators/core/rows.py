"""The ORM's session, and the rows that it keeps from one call to the next.

Loading rows is most of what a call costs. Reads share all that they load, until the next write. A write starts from
nothing but the rows that `find` gave, just as loading them afresh would leave them, so what a handler does never
depends on the calls before it.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Connection, Select, bindparam, event, inspect, select
from sqlalchemy.orm import (
    MANYTOONE,
    Mapper,
    ORMExecuteState,
    RelationshipProperty,
    Session,
    class_mapper,
    joinedload,
    object_mapper,
)
from sqlalchemy.orm.interfaces import ORMOption

from . import plain_writes

MAX_KEPT = 1000
MAX_FOUND = 32


@dataclass
class _Found:
    row: Any
    values: list[Any]
    """What the columns held, which may differ in case from what was asked for."""
    loaded: dict[Any, set[str]]
    """Each row that the query loaded, with the relationships that it filled."""


class Rows(Session):
    shortcuts = True
    """Without them this is the plain ORM, which the tests hold them against."""

    def __init__(self, connection: Connection, raw: sqlite3.Connection) -> None:
        super().__init__(connection, expire_on_commit=False)
        self._raw, self._dialect = raw, connection.dialect
        self.kept: list[object] = []
        self.writing = False
        self.tenant: str | None = None
        self._found: dict[tuple[Any, ...], _Found] = {}
        self._listed: set[Any] = set()
        """The tables behind the collections of the found rows."""
        self._outdated = False
        """What the found rows link to may not be as a fresh query would give it, so none outlasts this call."""

    def start_call(self, *, writing: bool) -> None:
        """Get ready for the next call."""
        if self._outdated or len(self.kept) > MAX_KEPT or len(self._found) > MAX_FOUND or not self.shortcuts:
            self.forget()
        elif writing or self.writing:
            self._keep_only_found()
        self.writing = writing

    def forget(self) -> None:
        self.expunge_all()
        for held in (self.kept, self._found, self._listed):
            held.clear()
        self._outdated = False

    def _keep_only_found(self) -> None:
        loaded: dict[Any, set[str]] = {}
        for found in self._found.values():
            for row, filled in found.loaded.items():
                loaded[row] = loaded.get(row, set()) | filled
        for row, filled in loaded.items():
            if later := (_links(object_mapper(row)).keys() & vars(row).keys()) - filled:
                self.expire(row, later)
        self.kept.clear()
        for row in self.identity_map.values():
            if row not in loaded and row in self:
                self.expunge(row)

    def find(self, model: type, eager: tuple[str, ...], values: dict[str, Any]) -> Any:
        key = (model, eager, *values.items())
        if self._outdated:
            self.flush()  # As a query would. One flush of many rows' links writes them in no fixed order.
        found = self._found.get(key) if self.shortcuts else None
        if found and found.values == [getattr(found.row, name) for name in values] and found.row not in self.deleted:
            return found.row
        row = self.scalars(_query(model, eager, tuple(values)), values).unique().one_or_none()
        if row is not None:
            self._found[key] = found = _Found(row, [getattr(row, name) for name in values], {})
            self._note(row, set(eager), found.loaded)
        return row

    def _note(self, row: Any, eager: set[str], loaded: dict[Any, set[str]]) -> None:
        links = _links(object_mapper(row))
        loaded[row] = {name for name in links if name in eager or links[name].lazy in ("joined", "selectin")}
        for name in loaded[row]:
            link, value = links[name], getattr(row, name)
            if link.direction is not MANYTOONE:
                self._listed |= {link.target, link.secondary}
            for other in value if link.uselist else [value]:
                if other is not None and other not in loaded:
                    self._note(other, set(), loaded)

    def page(self, query: Select[Any], eager: Sequence[ORMOption]) -> Sequence[Any]:
        if self.kept:
            mapper = class_mapper(query.column_descriptions[0]["entity"])
            found = self.execute(query.with_only_columns(*_keys(mapper))).all()
            rows = [self.identity_map.get(mapper.identity_key_from_primary_key(tuple(key))) for key in found]
            if None not in rows:
                return list(dict.fromkeys(rows))
        return self.scalars(query.options(*eager)).unique().all()

    def flush(self, objects: Sequence[Any] | None = None) -> None:
        if self._is_clean():
            return
        self._notice_relinking()
        if self.shortcuts and not (self._flushing or self.deleted):
            plain_writes.write(self, self._raw, self._dialect)
        super().flush()

    def _notice_relinking(self) -> None:
        """A row's own columns stay right through a flush. What links rows to each other may not."""
        if self._found and not self._outdated:
            self._outdated = any(object_mapper(row).local_table in self._listed for row in self.new) or any(
                changed for row in self.dirty for changed in self._relinked(row)
            )

    def _relinked(self, row: object) -> Iterator[bool]:
        state: Any = inspect(row)
        yield state.mapper.local_table in self._listed
        yield not _linking(state.mapper).isdisjoint(state.committed_state)

    def outdate(self, *_: object) -> None:
        """After a bulk write or a deletion, which may cascade, even a found row itself may be gone."""
        self._found.clear()
        self._outdated = True


@cache
def _links(mapper: Mapper[Any]) -> dict[str, RelationshipProperty[Any]]:
    return dict(mapper.relationships.items())


@cache
def _keys(mapper: Mapper[Any]) -> list[Any]:
    return [getattr(mapper.class_, mapper.get_property_by_column(column).key) for column in mapper.primary_key]


@cache
def _linking(mapper: Mapper[Any]) -> set[str]:
    """The attributes by which a row points at others."""
    keys = {name for name, column in mapper.columns.items() if column.foreign_keys}
    return keys | {
        name for name, link in _links(mapper).items() if link.direction is MANYTOONE or link.secondary is not None
    }


@cache
def _query(model: type, eager: tuple[str, ...], columns: tuple[str, ...]) -> Select[Any]:
    query: Select[Any] = select(model).filter_by(**{name: bindparam(name) for name in columns})
    return query.options(*(joinedload(getattr(model, name)) for name in eager))


@event.listens_for(Rows, "loaded_as_persistent")
def _keep(session: Rows, row: object) -> None:
    # The session's own references are weak.
    if not session.writing:
        session.kept.append(row)


@event.listens_for(Rows, "before_attach")
def _assign_tenant(session: Rows, row: Any) -> None:
    if session.tenant and hasattr(row, "tenant"):
        row.tenant = session.tenant


@event.listens_for(Rows, "do_orm_execute")
def _notice_bulk_writes(execution: ORMExecuteState) -> None:
    if not execution.is_select:
        Rows.outdate(execution.session)  # type: ignore[arg-type]


event.listen(Rows, "persistent_to_deleted", Rows.outdate)
