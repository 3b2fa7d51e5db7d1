import hashlib
import json
from contextlib import closing

import pytest

from twinyard.emulators.core import schema
from twinyard.emulators.core.connections import Connection, in_memory
from twinyard.emulators.core.twin import twins

# The digest of each twin's tables and kinds, by version. One that was released never changes.
LAYOUTS = {
    "github": {1: "3ad36633b3f2"},
    "stripe": {1: "2d51fd87ef07"},
    "slack": {1: "7be336b7a01c"},
    "jira": {1: "030286aac6c7"},
}


def test_a_database_gains_what_it_lacks_and_keeps_what_it_holds(client, world, book, monkeypatch):
    client.post(f"/books/{book}/notes", json={"text": "old"})
    with closing(in_memory(world.snapshot().images["notes"], Connection)) as stored:
        stored.executescript(
            'DROP VIEW "notes.notes"; DROP TABLE tagged; DROP INDEX ix_notes_book_id;'
            "ALTER TABLE notes DROP COLUMN style; ALTER TABLE notes DROP COLUMN binned"
        )
        monkeypatch.setitem(vars(twins()["notes"]), "migrations", ("UPDATE notes SET text = text || '!'", "SELECT x"))
        with pytest.raises(Exception, match="no such column: x"):
            schema.migrate(stored, twins()["notes"])
        monkeypatch.setitem(vars(twins()["notes"]), "migrations", ("UPDATE notes SET text = text || '!'", ""))
        for _ in range(2):
            schema.migrate(stored, twins()["notes"])
        [(fields,)] = stored.execute('SELECT fields FROM "notes.notes"')
        assert json.loads(fields).items() >= {"text": "old!", "style": {}, "tags": []}.items()
        assert stored.execute("SELECT name FROM pragma_index_list('notes')").fetchall() == [("ix_notes_book_id",)]


@pytest.mark.parametrize("service", twins())
def test_tables_and_kinds_change_only_with_a_migration(service):
    twin = twins()[service]
    columns = [
        f"{table.name}.{column.name}" for table in twin.api.models.metadata.tables.values() for column in table.c
    ]
    layout = json.dumps([sorted(columns), twin.api.catalogue()["kinds"]], sort_keys=True)
    digest = hashlib.sha256(layout.encode()).hexdigest()[:12]
    assert LAYOUTS[service].get(twin.version) == digest, "Add to the twin's `migrations`, and the new version here."
