"""One twin's database in one world: its transaction, and the objects that the transaction changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

import orjson
import sqlalchemy
from sqlalchemy import Engine, StaticPool, create_engine
from sqlalchemy.orm import make_transient, make_transient_to_detached

from .connections import Connection, State
from .kinds import Kind
from .rows import Rows
from .twin import Twin


@cache
def _engine() -> Engine:
    """One engine serves every database, so that a statement is compiled once in a process."""
    engine = create_engine(
        "sqlite://",
        poolclass=StaticPool,
        query_cache_size=5000,
        json_serializer=lambda value: orjson.dumps(value).decode(),
        # SQLite stores JSON that is a bare number as that number.
        json_deserializer=lambda stored: orjson.loads(stored) if isinstance(stored, str | bytes) else stored,
    )
    engine.connect().close()
    return engine


def _turn(touched: tuple[tuple[int, Any], State | None]) -> tuple[Any, ...]:
    """The ORM writes in no fixed order. Within a kind, old objects go by their keys, and new ones follow as made."""
    (n, key), before = touched
    return (n, 0, key) if before else (n, 1)


class Database:
    """Not thread-safe: hold the world's lock."""

    def __init__(self, twin: Twin, connection: Connection) -> None:
        self.twin, self.connection = twin, connection

    @cached_property
    def session(self) -> Rows:
        """The session only flushes. Transactions begin and end on the connection, which is much cheaper."""
        connection, engine = self.connection, _engine()
        connection.prepare()
        pool = StaticPool(lambda: connection, dialect=engine.dialect, reset_on_return=None)  # type: ignore[arg-type]
        return Rows(sqlalchemy.Connection(engine, pool.connect()), connection)

    def begin(self, *, writing: bool, watch: bool = True) -> None:
        self.session.start_call(writing=writing)
        if writing and watch:
            self.connection.watch(self.twin)
        self.connection.before.clear()
        self.connection.begin()

    def start_over(self) -> None:
        """Undo all since `begin`, and stay in a transaction."""
        self.rollback()
        self.connection.begin()

    @contextmanager
    def undoing(self) -> Iterator[None]:
        """Undo the block, and keep all before it. The rows that the call held stay its own, and are read afresh."""
        session = self.session
        session.flush()
        held = set(session)
        self.connection.execute("SAVEPOINT block")
        try:
            yield
        finally:
            if session.is_active:  # A flush that fails undoes the whole call.
                self.connection.execute("ROLLBACK TO block")
                self.connection.execute("RELEASE block")
                session.outdate()
                for row in (deleted := held.difference(session)):
                    make_transient(row)
                    make_transient_to_detached(row)
                session.add_all(deleted)
                for row in held:
                    session.expire(row)
                for row in set(session) - held:
                    if row in session:
                        session.expunge(row)

    def rollback(self) -> None:
        self.session.rollback()
        self.session.forget()
        self.connection.rollback()
        self.connection.before.clear()

    def commit(self) -> None:
        self.session.flush()
        self.connection.commit()

    def close(self) -> None:
        """The connection may go on to serve another world, so nothing here reaches it any longer."""
        if session := vars(self).pop("session", None):
            session.close()
            session.get_bind().close()
        self.connection.close()
        del self.connection

    def changes(self) -> list[dict[str, Any]]:
        """What the transaction has done so far."""
        self.session.flush()
        changes = []
        for (n, key), before in sorted(self.connection.before.items(), key=_turn):
            kind = self.twin.api.kinds[n]
            after = self.state(kind, key)
            latest = after or before
            if latest is None or (before and after and (before.fields, before.public) == (after.fields, after.public)):
                continue
            changes.append(
                {
                    "kind": f"{self.twin.name}.{kind.plural}",
                    "change": "changed" if before and after else "added" if after else "removed",
                    "key": key,
                    "name": latest.name,
                    "parent": latest.parent,
                    "public": bool(latest.public),
                    "before": before and orjson.Fragment(before.fields),
                    "after": after and orjson.Fragment(after.fields),
                }
            )
        return changes

    def state(self, kind: Kind, key: Any) -> State | None:
        return self.connection.state(self.twin, kind, key)

    def image(self) -> bytes:
        image = self.connection.serialize()
        # Bytes 18 and 19 mark a file with a write-ahead log, which can't be opened in memory.
        return image if image[18] == 1 else image[:18] + b"\1\1" + image[20:]
