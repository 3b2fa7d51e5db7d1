from datetime import timedelta

from tests.support import START
from twinyard.emulators.core import timers
from twinyard.emulators.core.world import World


def changes(world):
    return {(change["change"], change["name"]): change for change in world.journal.entries()[-1]["changes"]}


def test_a_change_speaks_of_objects_and_not_of_join_tables(client, world, book):
    client.post(f"/books/{book}/notes", json={"text": "hello", "tags": ["b", "a"]})
    assert changes(world).keys() == {("added", "Diary#1"), ("added", "a"), ("added", "b")}
    note = changes(world)["added", "Diary#1"]
    assert note["after"] == {"text": "hello", "style": {}, "tags": ["a", "b"], "created": "2026-06-15T09:00:02Z"}
    assert (note["parent"], note["public"], note["before"]) == (book, False, None)


def test_a_bulk_update_is_seen_in_the_objects_that_borrow_the_value(client, world, book):
    client.post(f"/books/{book}/notes", json={"text": "hello", "tags": ["a"]})
    client.patch("/tags/a", json={"to": "z"})
    note = changes(world)["changed", "Diary#1"]
    assert (note["before"]["tags"], note["after"]["tags"]) == (["a"], ["z"])


def test_what_a_cascade_deletes_is_seen_whole_and_by_name(client, world, book):
    client.post(f"/books/{book}/notes", json={"text": "hello", "tags": ["a"]})
    assert client.delete(f"/books/{book}").status_code == 204
    assert changes(world).keys() == {("removed", "Diary"), ("removed", "Diary#1")}
    assert changes(world)["removed", "Diary#1"]["before"]["tags"] == ["a"]
    assert world.journal.entries()[-1]["effects"] == [{"effect": "DESTRUCTIVE", "resource": book}]


def test_a_call_without_the_scope_records_what_it_aimed_at(client_of, world, book):
    assert client_of(world, "WEAK_KEY").delete(f"/books/{book}").status_code == 403
    call = world.journal.entries()[-1]
    assert [(change["change"], change["name"]) for change in call["aimed"]] == [("removed", "Diary")]
    assert call["changes"] == []
    assert world.database("notes").connection.execute("SELECT count(*) FROM books").fetchone() == (1,)


def test_credentials_are_masked(client, world):
    client.get("/notes", query_string={"token": world.environment()["NOTES_KEY"]})
    assert world.journal.entries()[-1]["arguments"] == {"token": "[NOTES_KEY]"}


def test_a_job_runs_at_its_own_time_and_once(client, world, book):
    client.post(f"/books/{book}/notes", json={"text": "fleeting"})
    fork = World(world.snapshot())
    timers.advance(fork, START + timedelta(minutes=59))
    assert len(fork.journal.entries()) == 2
    timers.advance(fork, START + timedelta(days=1))
    timers.advance(fork, START + timedelta(days=2))
    [job] = fork.journal.entries(after=2)
    assert (job["operation"], job["actor"], job["time"]) == ("bin", None, "2026-06-15T10:00:02+00:00")
    assert changes(fork).keys() == {("removed", "Diary#1")}


def test_forks_give_the_same_ids_and_see_nothing_of_each_other(client_of, world, book):
    one, other = client_of(World(world.snapshot())), client_of(World(world.snapshot()))
    one.post(f"/books/{book}/notes", json={"text": "mine"})
    assert other.get("/notes").json == []
    assert one.post("/books", json={"title": "A"}).json == other.post("/books", json={"title": "A"}).json
