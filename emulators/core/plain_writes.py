"""Writing plain rows without the ORM's unit of work, whose planning costs ten times the SQL that it leads to.

A row is plain if only its ordinary columns changed, or if it is new, as are its children, and is linked only to stored
rows. Whatever else there is, and whatever fails here, is left to the ORM.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from sqlalchemy import Dialect, Integer
from sqlalchemy.orm import MANYTOMANY, MANYTOONE, ONETOMANY, InstanceState, Mapper, Session
from sqlalchemy.orm.attributes import instance_state


class _Plan:
    def __init__(self, mapper: Mapper[Any], dialect: Dialect) -> None:
        def attribute(of: Mapper[Any], column: Any) -> str:
            return of.get_property_by_column(column).key

        self.table = mapper.local_table.description
        self.computed = [key for key, column in mapper.columns.items() if column.computed is not None]
        columns = {key: column for key, column in mapper.columns.items() if key not in self.computed}
        self.keys = [attribute(mapper, column) for column in mapper.primary_key]
        self.names = {key: f'"{column.name}"' for key, column in columns.items()}
        self.encoders: dict[str, Callable[[Any], Any] | None] = {
            key: column.type.dialect_impl(dialect).bind_processor(dialect) for key, column in columns.items()
        }
        self.ordinary = {key for key, column in columns.items() if not (column.primary_key or column.foreign_keys)}
        self.defaulted = [key for key, column in columns.items() if column.default or column.server_default]
        self.counted = len(self.keys) == 1 and isinstance(mapper.primary_key[0].type, Integer)
        links = [link for link in mapper.relationships if not link.viewonly]
        self.points = [
            (link.key, attribute(link.mapper, theirs), attribute(mapper, ours))
            for link in links
            if link.direction is MANYTOONE
            for theirs, ours in link.synchronize_pairs
        ]
        self.holds = [
            (link.key, attribute(mapper, ours), attribute(link.mapper, theirs))
            for link in links
            if link.direction is ONETOMANY
            for ours, theirs in link.synchronize_pairs
        ]
        self.joins = [
            (
                link.key,
                attribute(mapper, ours),
                attribute(link.mapper, theirs),
                f'INSERT INTO "{near.table.description}" ("{near.name}", "{far.name}") VALUES (?, ?)',
            )
            for link in links
            if link.direction is MANYTOMANY
            for ours, near in link.synchronize_pairs
            for theirs, far in link.secondary_synchronize_pairs or ()
        ]
        self.usable = len(mapper.tables) == 1 and not any(column.onupdate for column in columns.values())
        self._insert = (
            f'INSERT INTO "{self.table}" ({", ".join(self.names.values())}) VALUES ({",".join("?" * len(columns))})'
        )

    def _encoded(self, values: dict[str, Any], keys: Any) -> list[Any]:
        return [encode(values.get(key)) if (encode := self.encoders[key]) else values.get(key) for key in keys]

    def _has_plain_links(self, values: dict[str, Any]) -> bool:
        children = (child for link, *_ in self.holds for child in _rows(values.get(link)))
        linked = ((other, key) for link, _, key, _ in self.joins for other in values.get(link, ()))
        return all(instance_state(child).pending for child in children) and all(_is_stored(*one) for one in linked)

    def insert(self, connection: sqlite3.Connection, values: dict[str, Any]) -> bool:
        if not self._has_plain_links(values):
            return False
        for link, theirs, ours in self.points:
            if (other := values.get(link)) is not None:
                if not _is_stored(other, theirs):
                    return False
                values[ours] = vars(other)[theirs]
        keyless = any(values.get(key) is None for key in self.keys)
        if (keyless and not self.counted) or any(values.get(key) is None for key in self.defaulted):
            return False
        cursor = connection.execute(self._insert, self._encoded(values, self.names))
        if keyless:
            values[self.keys[0]] = cursor.lastrowid
        for link, ours, theirs in self.holds:
            for child in _rows(values.get(link)):
                vars(child)[theirs] = values[ours]
        for link, ours, theirs, sql in self.joins:
            for other in values.get(link, ()):
                connection.execute(sql, (values[ours], vars(other)[theirs]))
        return True

    def can_update(self, state: InstanceState[Any]) -> bool:
        changed = state.committed_state.keys()
        return self.usable and bool(changed) and changed <= self.ordinary and state.dict.keys() >= {*self.keys}

    def update(self, connection: sqlite3.Connection, state: InstanceState[Any]) -> None:
        changes = ", ".join(f"{self.names[key]} = ?" for key in state.committed_state)
        where = " AND ".join(f"{self.names[key]} = ?" for key in self.keys)
        values = [*self._encoded(state.dict, state.committed_state), *(state.identity or ())]
        connection.execute(f'UPDATE "{self.table}" SET {changes} WHERE {where}', values)


_plan = cache(_Plan)


def _rows(held: Any) -> list[Any]:
    return held if isinstance(held, list) else [] if held is None else [held]


def _is_stored(row: object, key: str) -> bool:
    """To load a key that has expired would flush, and so come back here."""
    return instance_state(row).persistent and key in vars(row)


def write(session: Session, connection: sqlite3.Connection, dialect: Dialect) -> None:
    """Write what is plain, and mark it as flushed."""
    changed = [(state, _plan(state.mapper, dialect)) for state in map(instance_state, session.dirty)]
    new = [(state, _plan(state.mapper, dialect)) for state in map(instance_state, session.new)]
    if not (all(plan.can_update(state) for state, plan in changed) and all(plan.usable for _, plan in new)):
        return
    # The ORM meets the same fault again, and raises it in its own way.
    with suppress(sqlite3.Error, TypeError, OverflowError):
        for state, plan in changed:
            plan.update(connection, state)
            _mark_flushed(session, state, plan)
        for state, plan in new:
            if not plan.insert(connection, state.dict):
                return
            _mark_flushed(session, state, plan)


def _mark_flushed(session: Session, state: InstanceState[Any], plan: _Plan) -> None:
    row = state.obj()  # Once it is clean, the session no longer keeps it alive.
    session._register_persistent({state})
    if plan.computed:
        session.expire(row, plan.computed)
