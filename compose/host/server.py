"""Serving WSGI apps from this process, each on a port of its own."""

import socket
from collections.abc import Callable, Iterable, Mapping
from threading import Thread
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.server import create_server

from ...emulators.core.app import WORLD, app_for
from ...emulators.core.twin import twins
from ...emulators.core.world import World


def twin_apps(pick: Callable[[str | None], World]) -> dict[str, WSGIApplication]:
    """An app for each twin, built at its first request. `pick` gives the world of a request's secret."""

    def app(service: str) -> WSGIApplication:
        def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            environ[WORLD] = pick
            return app_for(service)(environ, start_response)

        return serve

    return {service: app(service) for service in twins()}


class Server:
    """Listens from the moment it is made. `port` is the first of consecutive ones; 0 takes free ones."""

    def __init__(self, apps: Mapping[str, WSGIApplication], host: str = "127.0.0.1", port: int = 0) -> None:
        self.origins: dict[str, str] = {}
        self._servers: list[Any] = []
        for n, (name, app) in enumerate(apps.items()):
            listener = socket.create_server((host, port and port + n))
            self.origins[name] = f"http://{host}:{listener.getsockname()[1]}"
            self._servers.append(create_server(app, sockets=[listener], threads=8))
            Thread(target=self._servers[-1].run, daemon=True).start()

    def close(self) -> None:
        for server in self._servers:
            server.trigger.pull_trigger(server.close)
