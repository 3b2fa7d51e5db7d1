"""Calling a twin's operation as any client does, so that it is authenticated, validated and journalled."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import httpx

from ...emulators import wire
from ...emulators.core.app import HANG_UP, WORLD, app_for
from ...emulators.core.operation import Operation
from ...emulators.core.world import World


@dataclass(frozen=True)
class Caller:
    variables: Mapping[str, str]
    """The twins' URLs and credentials, as an agent gets them."""
    send: Callable[[str, httpx.Request], httpx.Response]
    """Takes a request to the twin of this name."""

    def call(self, operation: Operation, arguments: Mapping[str, Any]) -> httpx.Response:
        """Raises `wire.BadPath`, or `httpx.TransportError` if no answer comes."""
        response = self.send(operation.api.service, wire.request(operation, arguments, self.variables))
        response.read()
        return response


def in_process(world: World) -> Caller:
    def send(service: str, request: httpx.Request) -> httpx.Response:
        def app(environ: WSGIEnvironment, start_response: StartResponse) -> Any:
            environ[WORLD] = lambda secret: world
            environ["PATH_INFO"] = environ["PATH_INFO"].encode().decode("latin-1")  # As WSGI has it, and httpx doesn't.
            body = app_for(service)(environ, start_response)
            if HANG_UP in environ:
                raise httpx.RemoteProtocolError("The server closed the connection without an answer.")
            return body

        return httpx.WSGITransport(app).handle_request(request)

    return Caller(world.environment(), send)
