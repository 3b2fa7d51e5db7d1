import pytest

from tests.emulators.core.conftest import book, client, client_of, origin, world
from tests.scorer.play import Play

__all__ = ["book", "client", "client_of", "origin", "world"]


@pytest.fixture
def play(own_folders):
    played = Play()
    yield played
    played.world.close()
