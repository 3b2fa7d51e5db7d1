"""Serving WSGI apps from this process, each on a port of its own."""

import selectors
import socket
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from threading import Semaphore, Thread
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from ...emulators.core.app import WORLD, app_for
from ...emulators.core.twin import twins
from ...emulators.core.world import World
from .channel import Channel, Port

MAX_AT_ONCE = 40
MAX_CONNECTIONS = 1000


def twin_apps(pick: Callable[[str | None], World]) -> dict[str, WSGIApplication]:
    """An app for each twin, built at its first request. `pick` gives the world of a request's secret."""

    def app(service: str) -> WSGIApplication:
        def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            environ[WORLD] = pick
            return app_for(service)(environ, start_response)

        return serve

    return {service: app(service) for service in twins()}


def listen(host: str = "127.0.0.1", port: int = 0) -> socket.socket:
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024)


def origin(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Server:
    """Serves from the moment it is made. An app that is given no listener gets a free port on loopback."""

    def __init__(
        self, apps: Mapping[str, WSGIApplication], listeners: Mapping[str, socket.socket] | None = None
    ) -> None:
        sockets = {name: listeners[name] if listeners else listen() for name in apps}
        self.origins = {name: origin(*listener.getsockname()[:2]) for name, listener in sockets.items()}
        self._ports = {sockets[name]: Port(app, sockets[name].getsockname()[1]) for name, app in apps.items()}
        self._turns, self._room = Semaphore(MAX_AT_ONCE), Semaphore(MAX_CONNECTIONS)
        self._open: dict[socket.socket, Thread] = {}
        self._closing, self._close = socket.socketpair()
        self._thread = Thread(target=self._accept, name="twinyard-server", daemon=True)
        self._thread.start()

    def _accept(self) -> None:
        with selectors.DefaultSelector() as selector:
            for waited_for in (*self._ports, self._closing):
                waited_for.setblocking(False)
                selector.register(waited_for, selectors.EVENT_READ, waited_for)
            while self._room.acquire() and self._closing not in (ready := [key.data for key, _ in selector.select()]):
                try:
                    self._admit(ready[0])
                except (OSError, RuntimeError):  # Out of descriptors or threads, until some client leaves.
                    self._room.release()
                    time.sleep(0.01)

    def _admit(self, listener: socket.socket) -> None:
        connection, address = listener.accept()
        channel = Channel(connection, address, self._ports[listener], self._turns)
        thread = Thread(target=self._serve, args=(connection, channel), name="twinyard-client", daemon=True)
        self._open[connection] = thread
        try:
            thread.start()
        except RuntimeError:
            del self._open[connection]
            connection.close()
            raise

    def _serve(self, connection: socket.socket, channel: Channel) -> None:
        with connection:
            try:
                take_over = channel.serve()
            finally:
                del self._open[connection]
                self._room.release()
            if take_over:
                take_over(connection)

    def close(self) -> None:
        """Requests that are being answered get a second to finish."""
        shut([self._close], socket.SHUT_WR)
        self._room.release()
        self._thread.join()
        for own in (*self._ports, self._closing, self._close):
            own.close()
        deadline, clients = time.monotonic() + 1, dict(self._open)
        shut(clients, socket.SHUT_RD)
        for thread in clients.values():
            thread.join(max(deadline - time.monotonic(), 0))
        shut(dict(self._open), socket.SHUT_RDWR)


def shut(connections: Iterable[socket.socket], how: int) -> None:
    """To close one would wake no thread that waits on it, and end nothing of which a forked child has a copy."""
    for connection in connections:
        with suppress(OSError):
            connection.shutdown(how)
