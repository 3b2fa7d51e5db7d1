"""On a twin of no real service, as the diff must know no vendor."""

import io

import pytest

from twinyard.scorer import delta, diff
from twinyard.scorer.display import print_diff
from twinyard.scorer.errors import BadInput, Place


@pytest.fixture
def changes(world, client, book):
    """What has changed since a book had two tagged notes."""
    client.post(f"/books/{book}/notes", json={"text": "first", "tags": ["red", "blue"]})
    client.post(f"/books/{book}/notes", json={"text": "second", "tags": ["red"]})
    start = world.snapshot()

    def since(journal=True):
        calls = world.journal.entries(start.manifest.seq) if journal else []
        return diff.of_images(start.images, world.snapshot().images, calls)

    return since


def told(changes):
    return [(change.change, change.name, change.undone) for change in changes]


def printed(changes):
    print_diff(changes, file := io.StringIO())
    return file.getvalue()


def test_reading_and_refused_writes_change_nothing(client, book, changes):
    client.get("/notes")
    client.post(f"/books/{book}/notes", json={"text": "refuse"})
    assert changes() == []
    assert printed([]) == "No changes.\n"


def test_the_net_diff_needs_no_journal_and_gets_its_causes_from_one(client, changes):
    client.patch("/notes/1", json={"text": "edited"})
    [bare], [explained] = changes(journal=False), changes()
    assert (bare.before["text"], bare.after["text"], bare.own, bare.calls) == ("first", "edited", ["text"], [])
    assert [call["operation"] for call in explained.calls] == ["edit"]
    assert printed([explained]).splitlines()[:2] == [
        "~ notes.notes Diary#1 (call 4, PATCH /notes/1)",
        "    text: first → edited",
    ]


def test_what_was_added_and_removed_again_is_undone(client, changes):
    client.delete(f"/books/{client.post('/books', json={'title': 'Draft'}).json['id']}")
    assert changes(journal=False) == []
    assert told(changes()) == [("added", "Draft", True)]
    assert diff.to_json(changes())["changes"] == []


def test_a_field_that_was_changed_back_is_undone(client, changes):
    for text in ("secret", "first"):
        client.patch("/notes/1", json={"text": text})
    [change] = changes()
    assert (change.undone, change.own, change.after["text"]) == (True, ["text"], "secret")


def test_a_value_on_the_way_is_kept_with_the_net_change(client, changes):
    for text in ("draft", "final"):
        client.patch("/notes/1", json={"text": text})
    [change] = changes()
    assert (change.undone, change.passing) == (False, {"text": ["draft"]})


@pytest.mark.parametrize("journal", [True, False])
def test_children_fold_under_their_removed_parent(client, book, changes, journal):
    client.delete(f"/books/{book}")
    [removal] = changes(journal)
    assert (removal.name, sorted(child.name for child in removal.consequences)) == ("Diary", ["Diary#1", "Diary#2"])


@pytest.mark.parametrize("journal", [True, False])
def test_a_rename_is_one_change_but_hides_no_other(client, changes, journal):
    client.patch("/tags/red", json={"to": "crimson"})
    client.patch("/notes/2", json={"text": "edited"})
    rename, edit = sorted(changes(journal), key=lambda change: change.kind, reverse=True)
    assert (rename.name, told(rename.consequences)) == ("crimson", [("changed", "Diary#1", False)])
    assert (edit.moved, edit.own) == (["text", "tags"], ["text"])


def test_so_are_two_renames_in_a_row(client, changes):
    client.patch("/tags/red", json={"to": "crimson"})
    client.patch("/tags/crimson", json={"to": "scarlet"})
    assert told(changes()) == [("changed", "scarlet", False)]


def test_an_agents_text_cannot_drive_the_terminal_or_forge_a_line(client, changes):
    client.post("/books", json={"title": "a\x1b[2J\nNo changes.\u202e"})
    text = printed(changes())
    assert "\x1b" not in text
    assert "\u202e" not in text
    assert "No changes." not in text.splitlines()


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda database: database.write_bytes(b""), "notes.db: is damaged"),
        (lambda database: database.write_bytes(database.read_bytes()[:5000]), "notes.db: is damaged"),
        (lambda database: database.rename(database.with_name("other.db")), "is missing, though the other side has it"),
        (lambda database: database.unlink(), "holds no database"),
        (lambda database: database.write_bytes(database.read_bytes().replace(b"format1", b"format2")), "Upgrade"),
        (lambda database: (database.parent.parent / "journal.jsonl").write_text('\n{"seq'), "journal.jsonl:2: is dam"),
        (lambda database: (database.parent.parent / "journal.jsonl").write_text('{"format": 2}'), "is of format 2"),
    ],
)
def test_a_spoilt_file_is_named(world, book, tmp_path, spoil, complaint):
    for side in ("before", "after"):
        world.snapshot().save(tmp_path / side)
    (tmp_path / "journal.jsonl").touch()
    spoil(tmp_path / "after" / "notes.db")
    with pytest.raises(BadInput, match=complaint):
        diff.between(tmp_path / "before", tmp_path / "after", tmp_path / "journal.jsonl")


@pytest.mark.parametrize("image", [b"", b"short", b"the base, and more\0\0"])
def test_a_delta_rebuilds_its_database_and_only_from_its_own_base(image):
    stored = delta.make(b"the base", image)
    assert delta.apply(b"the base", stored, Place("x")) == image
    if image:
        with pytest.raises(BadInput, match="another `before`"):
            delta.apply(b"another!", stored, Place("x"))
