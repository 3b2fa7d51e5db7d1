"""The layout of a twin's database, and how an older one is brought up to date."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from typing import Any

from sqlalchemy import JSON, Column, Integer
from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import CreateColumn, CreateIndex, CreateTable

from .kinds import literal
from .twin import Twin

FORMAT = 1

_DIALECT = sqlite.dialect()

_CORE_TABLES = """
CREATE TABLE twinyard_meta (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE twinyard_counters (kind TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE twinyard_journal (seq INTEGER PRIMARY KEY, time INTEGER NOT NULL, entry TEXT NOT NULL);
CREATE TABLE twinyard_timers (id INTEGER PRIMARY KEY, due INTEGER NOT NULL, job TEXT NOT NULL, arguments TEXT NOT NULL);
CREATE TABLE twinyard_outbox (
    id INTEGER PRIMARY KEY, call INTEGER NOT NULL, url TEXT NOT NULL, event TEXT NOT NULL, headers TEXT NOT NULL,
    body BLOB NOT NULL, secret TEXT, due INTEGER, state TEXT NOT NULL, attempts TEXT NOT NULL
);
CREATE INDEX twinyard_outbox_due ON twinyard_outbox (due) WHERE due IS NOT NULL;
"""


class NewerFormat(Exception):
    """Stored by a later twinyard than this one."""


@cache
def create(twin: Twin) -> bytes:
    """The image of an empty database."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.executescript(_CORE_TABLES + ";".join(_additions(connection, twin)))
        _describe(connection, twin)
        return connection.serialize()


def migrate(connection: sqlite3.Connection, twin: Twin) -> None:
    """Add the tables, columns and indexes that a stored database lacks, then run the migrations that it has not seen.

    It is all or nothing.
    """
    [(version,)] = connection.execute("PRAGMA user_version")
    if version > twin.version:
        raise NewerFormat(f"its {twin.name} database is of version {version}; this twinyard reads {twin.version}")
    if version == twin.version:
        return
    views = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'view'")]
    steps = [*(f'DROP VIEW "{name}"' for name in views), *_additions(connection, twin), *twin.migrations[version - 1 :]]
    with connection:
        connection.executescript(f"BEGIN; {'; '.join(steps)}")
        _describe(connection, twin)


def _additions(connection: sqlite3.Connection, twin: Twin) -> Iterator[str]:
    for name, table in sorted(twin.api.models.metadata.tables.items()):
        keys = list(table.primary_key)
        if len(keys) == 1 and isinstance(keys[0].type, Integer) and not keys[0].foreign_keys:
            # A key given twice would turn a removal and an addition into one change.
            table.dialect_options["sqlite"]["autoincrement"] = True
        if stored := {column for (column,) in connection.execute("SELECT name FROM pragma_table_xinfo(?)", (name,))}:
            new = (column for column in table.columns if column.name not in stored)
            yield from (f'ALTER TABLE "{name}" ADD COLUMN {_definition(column)}' for column in new)
        else:
            yield str(CreateTable(table).compile(dialect=_DIALECT))
        for index in sorted(table.indexes, key=lambda index: str(index.name)):
            yield str(CreateIndex(index, if_not_exists=True).compile(dialect=_DIALECT))


def _definition(column: Column[Any]) -> str:
    """Rows that are there get the model's default. Without one they get null, for a migration to fill in."""
    if column.computed is not None:
        return str(CreateColumn(column).compile(dialect=_DIALECT))
    default = getattr(column.default, "arg", None)
    value = default(None) if callable(default) else default
    if isinstance(column.type, JSON) and value is not None:
        value = json.dumps(value)
    references = "".join(
        f' REFERENCES "{key.column.table.name}" ("{key.column.name}") ON DELETE {key.ondelete or "NO ACTION"}'
        for key in column.foreign_keys
    )
    return f'"{column.name}" {column.type.compile(_DIALECT)} DEFAULT {literal(value)}{references}'


def _describe(connection: sqlite3.Connection, twin: Twin) -> None:
    """Store the kinds as views, with their catalogue, so that the file can be read without the twin."""
    for kind in twin.api.kinds:
        connection.execute(kind.view(twin.name))
    meta = {"format": FORMAT, "service": twin.name, "catalogue": twin.api.catalogue()}
    rows = [(name, json.dumps(value)) for name, value in meta.items()]
    connection.executemany("REPLACE INTO twinyard_meta VALUES (?, ?)", rows)
    connection.execute(f"PRAGMA user_version = {twin.version}")
