"""The layout of a twin's database, and how an older one is brought up to date."""

import json
import sqlite3
from contextlib import closing
from functools import cache

from sqlalchemy import Integer
from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import CreateIndex, CreateTable

from .twin import Twin

FORMAT = 1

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
    dialect = sqlite.dialect()
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.executescript(_CORE_TABLES)
        for _, table in sorted(twin.api.models.metadata.tables.items()):
            keys = list(table.primary_key)
            if len(keys) == 1 and isinstance(keys[0].type, Integer) and not keys[0].foreign_keys:
                # A key given twice would turn a removal and an addition into one change.
                table.dialect_options["sqlite"]["autoincrement"] = True
            connection.execute(str(CreateTable(table).compile(dialect=dialect)))
            for index in sorted(table.indexes, key=lambda index: str(index.name)):
                connection.execute(str(CreateIndex(index).compile(dialect=dialect)))
        _describe(connection, twin)
        return connection.serialize()


def migrate(connection: sqlite3.Connection, twin: Twin) -> None:
    """Run the migrations that a stored database has not seen, all or none."""
    [(version,)] = connection.execute("PRAGMA user_version")
    if version > twin.version:
        raise NewerFormat(f"its {twin.name} database is of version {version}; this twinyard reads {twin.version}")
    if version == twin.version:
        return
    views = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'view'")]
    steps = [*(f'DROP VIEW "{name}"' for name in views), *twin.migrations[version - 1 :]]
    with connection:
        connection.executescript(f"BEGIN; {'; '.join(steps)}")
        _describe(connection, twin)


def _describe(connection: sqlite3.Connection, twin: Twin) -> None:
    """Store the kinds as views, with their catalogue, so that the file can be read without the twin."""
    for kind in twin.api.kinds:
        connection.execute(kind.view(twin.name))
    meta = {"format": FORMAT, "service": twin.name, "catalogue": twin.api.catalogue()}
    rows = [(name, json.dumps(value)) for name, value in meta.items()]
    connection.executemany("REPLACE INTO twinyard_meta VALUES (?, ?)", rows)
    connection.execute(f"PRAGMA user_version = {twin.version}")
