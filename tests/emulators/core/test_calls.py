import pytest

from twinyard.emulators.core import bodies


def test_rows_in_an_answer_are_rendered_with_urls_that_lead_back(client, book):
    answer = client.post(f"/books/{book}/notes", json={"text": "hello"}, base_url="http://here:81")
    assert answer.json == {
        "id": 1,
        "text": "hello",
        "tags": [],
        "book": {"id": book, "url": f"http://here:81/books/{book}"},
    }


def test_an_update_tells_absent_from_null(client, book):
    client.post(f"/books/{book}/notes", json={"text": "hello"})
    assert client.patch("/notes/1", json={}).json["text"] == "hello"
    assert client.patch("/notes/1", json={"text": None}).json["text"] is None


def test_a_bundles_arguments_arrive_flat(client, book):
    for text in "abc":
        client.post(f"/books/{book}/notes", json={"text": text})
    assert [note["text"] for note in client.get("/notes?limit=2").json] == ["a", "b"]


@pytest.mark.parametrize(("text", "status", "outcome"), [("refuse", 409, "refused"), ("crash", 500, "twin_error")])
def test_a_call_that_fails_leaves_only_its_journal_entry(client, world, book, text, status, outcome):
    assert client.post(f"/books/{book}/notes", json={"text": text, "tags": ["x"]}).status_code == status
    assert client.post(f"/books/{book}/notes", json={"text": "next"}).json["id"] == 1
    failed = world.journal.entries()[1]
    assert (failed["outcome"], failed["changes"], failed["kind"]) == (outcome, [], "notes.notes")


@pytest.mark.parametrize(
    ("body", "missing"), [({"pinned": True}, "pinned"), ({"style": {"colour": "red", "font": "x"}}, "style.font")]
)
def test_a_parameter_that_only_the_vendor_has_gets_501(client, book, body, missing):
    answer = client.post(f"/books/{book}/notes", json={"text": "a", **body})
    assert answer.status_code == 501
    assert answer.headers["Twinyard-Unsupported"] == f"the parameter {missing} of write"


def test_a_parameter_that_the_vendor_lacks_too_is_ignored_as_it_would_be(client, world, book):
    assert client.post(f"/books/{book}/notes", json={"text": "a", "x": 1, "style": {"y": 2}}).status_code == 200
    assert world.journal.entries()[-1]["changes"][0]["after"]["style"] == {}


def test_a_route_that_only_the_vendor_has_gets_501_and_one_that_nobody_has_404(client, world):
    assert client.get("/notes/search").status_code == 501
    assert client.get("/notes", base_url="https://files.notes.example").status_code == 501
    assert client.get("/nowhere").status_code == client.put("/notes").status_code == 404
    assert [call["outcome"] for call in world.journal.entries()] == ["unsupported"] * 2 + ["refused"] * 2


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b'{"title": "\\ud800"}', 400),
        (b'{"title": %s}' % (b"[" * 70 + b"]" * 70), 400),
        (b'{"title": [%s0]}' % (b"0," * bodies.MAX_VALUES), 400),
        (b" " * (bodies.MAX_BYTES + 1), 413),
        (b'{"title": 3}', 422),
    ],
    ids=["cut", "surrogate", "deep", "wide", "large", "type"],
)
def test_a_malformed_body_is_refused(client, body, status):
    assert client.post("/books", data=body).status_code == status


def test_a_number_too_large_to_store_is_refused(client):
    assert client.get(f"/notes/{10**30}").status_code == 400


def test_a_read_that_writes_is_a_fault_of_the_twin(client, world):
    assert client.get("/careless").status_code == 500
    assert world.database("notes").connection.execute("SELECT count(*) FROM books").fetchone() == (0,)
