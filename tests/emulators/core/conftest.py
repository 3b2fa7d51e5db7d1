import pytest

from tests.support import START
from twinyard.emulators.core import twin
from twinyard.emulators.core.app import WORLD, app_for
from twinyard.emulators.core.snapshot import Manifest, Person, Snapshot, Token
from twinyard.emulators.core.world import World

from . import notes

KEY = twin.Credential("NOTES_KEY", "nk_{20}")
NOTES = twin.Twin("notes", "", "NOTES_URL", "https://notes.example", ("notes.example",), ("*.notes.example",), (KEY,))
vars(NOTES)["api"] = notes.api


@pytest.fixture
def origin(monkeypatch):
    monkeypatch.setitem(twin.credentials(), "NOTES_KEY", (NOTES, KEY))
    monkeypatch.setitem(twin.twins(), "notes", NOTES)
    tokens = {
        "NOTES_KEY": Token(variable="NOTES_KEY", like="NOTES_KEY", person="ada"),
        "WEAK_KEY": Token(variable="WEAK_KEY", like="NOTES_KEY", person="ada", scopes=()),
    }
    people = {"ada": Person(name="Ada", email="ada@example.com")}
    return Snapshot(Manifest(now=START, people=people, tokens=tokens), {})


@pytest.fixture
def world(origin):
    return World(origin)


@pytest.fixture
def client_of():
    def make(world, variable="NOTES_KEY"):
        client = app_for("notes").test_client()
        client.environ_base |= {WORLD: lambda secret: world, "HTTP_AUTHORIZATION": world.environment()[variable]}
        return client

    return make


@pytest.fixture
def client(client_of, world):
    return client_of(world)


@pytest.fixture
def book(client):
    return client.post("/books", json={"title": "Diary"}).json["id"]
