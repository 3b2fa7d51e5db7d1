import random
from importlib import import_module

import pytest
from sqlalchemy import select

from twinyard.emulators.core import Call
from twinyard.emulators.core.rows import Rows
from twinyard.emulators.core.twin import twins

from . import notes


def tables(world, service):
    connection = world.database(service).connection
    names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'twinyard_journal'")
    return {name: sorted(connection.execute(f'SELECT * FROM "{name}"'), key=repr) for (name,) in names.fetchall()}


def changed(call):
    return [(change["kind"], change["key"]) for change in call["changes"]]


@pytest.mark.heavy
@pytest.mark.parametrize("service", twins())
def test_kept_rows_and_plain_writes_change_no_answer_and_no_table(yard, acme, monkeypatch, service):
    step = import_module(f"tests.emulators.{service}.walk").step

    def walk(shortcuts):
        monkeypatch.setattr(Rows, "shortcuts", shortcuts)
        yard.start_from(acme)
        rng = random.Random(service)
        for _ in range(120):
            step(rng, yard)
        calls = [(call["operation"], call["status"], call["answer"], changed(call)) for call in yard.calls]
        return calls, tables(yard.world, service)

    assert walk(True) == walk(False)


def test_a_new_row_may_point_at_one_that_has_expired(world, book):
    call = Call(world, notes.api.operations["write"])
    call.database.begin(writing=True)
    stored = call.get(notes.Book, book)
    note = call.add(notes.Note(id=1, book=stored, text="", style={}, binned=False, created=call.now))
    call.db.expire(stored)
    call.db.flush()
    assert note.book_id == book


def test_a_row_may_be_changed_after_it_has_expired(world, book):
    call = Call(world, notes.api.operations["write"])
    call.database.begin(writing=True)
    stored = call.get(notes.Book, book)
    call.db.expire(stored)
    stored.title = "Renamed"
    assert [change["key"] for change in call.database.changes()] == [book]


def test_a_row_that_a_preview_deleted_is_the_calls_again(world, book):
    call = Call(world, notes.api.operations["write"])
    call.database.begin(writing=True)
    note = call.add(
        notes.Note(id=1, book=call.get(notes.Book, book), text="", style={}, binned=False, created=call.now)
    )
    with call.previewing():
        call.delete(note)
    note.text = "Kept"
    assert call.all(select(notes.Note.text).filter_by(id=1)) == ["Kept"]
