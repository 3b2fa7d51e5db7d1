from tests.emulators.core.conftest import book, client, client_of, origin, world

__all__ = ["book", "client", "client_of", "origin", "world"]
