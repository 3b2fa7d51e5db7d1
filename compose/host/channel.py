"""One client's connection, on a thread of its own. Waitress parses each request, and runs the app on it.

Waitress's own loop reads on one thread and answers on another, which costs a sixth of a twin's call.
"""

import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from threading import Semaphore
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.adjustments import Adjustments
from waitress.parser import HTTPRequestParser
from waitress.task import ErrorTask, WSGITask
from waitress.utilities import BadRequest, InternalServerError

from ...emulators.core.app import HANG_UP, TAKE_OVER
from ...emulators.core.bodies import MAX_BYTES

IDLE_SECONDS = 120

log = logging.getLogger("twinyard")


@dataclass
class Port:
    """What waitress's tasks ask of a server."""

    application: WSGIApplication
    effective_port: int
    server_name = "twinyard.invalid"
    # Up to twice its limit, a twin refuses a body in its vendor's words. Past that, waitress does, without reading it.
    adj = Adjustments(ident="twinyard", max_request_body_size=2 * MAX_BYTES)


class _Request(HTTPRequestParser):
    def received(self, data: bytes) -> int:
        try:
            return super().received(data)
        except ValueError as error:  # Waitress lets these by: an unclosed [ in the URL, a length of endless digits.
            self.error, self.completed = BadRequest(str(error)), True
            return len(data)


class _Task(WSGITask):
    request: Any

    def get_environment(self) -> dict[str, Any]:
        environ: dict[str, Any] = super().get_environment()
        environ.pop("wsgi.file_wrapper", None)
        return environ

    def set_close_on_finish(self) -> None:
        """Waitress would also close after each 204 and 304, for their lack of a length."""
        if self.has_body or self.version == "1.0" or self.request.headers.get("CONNECTION", "").lower() == "close":
            super().set_close_on_finish()


class Channel:
    """`turn` is held while the app runs, and not while the client is slow."""

    def __init__(self, connection: socket.socket, address: Any, server: Port, turn: Semaphore) -> None:
        self._connection, self.addr, self.server, self.adj, self._turn = connection, address, server, server.adj, turn
        self._answer: list[bytes] = []
        self.write_soon = self._answer.append

    def check_client_disconnected(self) -> bool:
        return False

    def serve(self) -> Callable[[socket.socket], None] | None:
        """Answer until either side is done. Returns what wants the connection next, as a WebSocket does."""
        with suppress(OSError):
            self._connection.settimeout(IDLE_SECONDS)
            self._connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for request in self._requests():
                with self._turn:
                    task = self._run(request)
                environ = getattr(task, "environ", None) or {}
                if TAKE_OVER in environ or HANG_UP in environ:
                    return environ.get(TAKE_OVER)
                self._connection.sendall(b"".join(self._answer))
                self._answer.clear()
                if task.close_on_finish:
                    break
        return None

    def _requests(self) -> Iterator[HTTPRequestParser]:
        data = b""
        while True:
            with closing(_Request(self.adj)) as request:
                while not request.completed:
                    if request.expect_continue and request.headers_finished:
                        self._connection.sendall(b"HTTP/1.1 100 Continue\r\n\r\n")
                        request.expect_continue = False
                    if not (data := data or self._connection.recv(2**16)):
                        return
                    data = data[request.received(data) :]
                if not request.empty:
                    yield request

    def _run(self, request: Any) -> ErrorTask | WSGITask:
        task = (ErrorTask if request.error else _Task)(self, request)  # type: ignore[arg-type]
        try:
            task.service()
        except Exception:
            if request.error:
                raise
            log.exception("Answering %r failed", request.path)
            self._answer.clear()
            request.error = InternalServerError("twinyard failed to answer. Its log says why.")
            return self._run(request)
        return task
