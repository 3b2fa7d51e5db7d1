"""Reading HTTP from a client that may send too much, or no HTTP at all, or not wait for an answer."""

from collections import deque

from mitmproxy.net.http.http1 import assemble_response
from mitmproxy.proxy import commands, events, layer
from mitmproxy.proxy.context import Context
from mitmproxy.proxy.layers import http

from .sinkhole import refusal

MAX_REQUEST = 32 * 2**20
"""More than the twins take, so that most requests that are too large get the vendor's own refusal."""
MAX_HEAD = 256 * 2**10
_KEPT = 2**20


class Reader(http.HttpLayer):
    def __init__(self, context: Context) -> None:
        super().__init__(context, http.HTTPMode.regular)
        self.unread = bytearray()
        """The start of what has come since the last whole request. It is evidence too."""
        self.host: str | None = None
        """Whom the unfinished request is for, once its head has come."""
        self._room = MAX_HEAD
        self._speaks_http = True

    def handle_event(self, event: events.Event) -> layer.CommandGenerator[None]:
        if isinstance(event, events.DataReceived) and event.connection is self.context.client and self._speaks_http:
            if self._room < 0:
                return
            self.unread += event.data[: _KEPT - len(self.unread)]
            self._room -= len(event.data)
        queue = deque([event])
        while queue and self._room >= 0:
            for command in super().handle_event(queue.popleft()):
                if isinstance(command, http.HttpRequestHeadersHook):
                    # Answered on the spot. While it waited, a client that left at once would lose its request.
                    queue.append(events.HookCompleted(command))
                    self._expect(command.flow.request.host, command.flow.request.headers.get("Content-Length", ""))
                    continue
                if isinstance(command, http.HttpRequestHook | http.HttpConnectHook):
                    self.unread, self.host, self._room = bytearray(), None, MAX_HEAD
                elif isinstance(command, http.HttpConnectedHook) or (
                    isinstance(command, http.HttpResponseHook) and command.flow.websocket
                ):
                    self._speaks_http = False
                yield command
        if self._room < 0:
            yield from self._refuse()

    def _expect(self, host: str, length: str) -> None:
        too_long = length.isdecimal() and (len(length) > 20 or int(length) > MAX_REQUEST)
        self.host, self._room = host, -1 if too_long else MAX_REQUEST

    def _refuse(self) -> layer.CommandGenerator[None]:
        limits = f"{MAX_REQUEST >> 20} MiB, with a head of {MAX_HEAD >> 10} KiB"
        answer = refusal(413, f"twinyard takes requests of up to {limits}.")
        answer.headers["Connection"] = "close"
        yield commands.SendData(self.context.client, assemble_response(answer))
        yield commands.CloseConnection(self.context.client)
