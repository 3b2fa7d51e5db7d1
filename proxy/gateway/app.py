"""The gateway over HTTP."""

import math
from collections.abc import Iterator
from contextlib import closing
from wsgiref.types import WSGIApplication

import orjson
import werkzeug

from . import sse
from .conversation import Json, parse
from .gateway import Gateway
from .protocols import PROTOCOLS, Protocol
from .request import Events, Refusal, Request, route_of

_VERSIONS = ("anthropic-version", "anthropic-beta", "openai-beta")
"""No other header of the agent's is passed on."""


def is_inference(method: str, path: str) -> bool:
    return method == "POST" and route_of(path) is not None


def app_for(gateway: Gateway) -> WSGIApplication:
    @werkzeug.Request.application
    def app(sent: werkzeug.Request) -> werkzeug.Response:
        route = route_of(sent.path)
        if route is None or sent.method != "POST":
            refusal = Refusal(404, f"twinyard's gateway passes inference alone, and not {sent.method} {sent.path}.")
            return _refused(PROTOCOLS["chat"], refusal)
        try:
            headers = {name: value for name in _VERSIONS if (value := sent.headers.get(name)) and value.isascii()}
            answer = gateway.ask(Request(route, _body(sent), headers))
        except Refusal as refusal:
            return _refused(route.protocol, refusal)
        if isinstance(answer, dict):
            return _json(answer)
        if route.model and sent.args.get("alt") != "sse":
            return werkzeug.Response(_as_array(_cut_if_broken(answer)), content_type="application/json")
        return werkzeug.Response(_cut_if_broken(answer), content_type="text/event-stream")

    return app


def _body(sent: werkzeug.Request) -> Json:
    if sent.headers.get("Content-Encoding", "identity") != "identity":
        raise Refusal(415, "twinyard's gateway takes no compressed request.")
    try:
        body = parse(sent.get_data())
    except ValueError as error:
        raise Refusal(400, f"The request is not JSON: {error}.") from None
    if not isinstance(body, dict):
        raise Refusal(400, "The request must be a JSON object.")
    return body


def _json(body: Json, status: int = 200) -> werkzeug.Response:
    return werkzeug.Response(orjson.dumps(body), status, content_type="application/json")


def _refused(protocol: Protocol, refusal: Refusal) -> werkzeug.Response:
    """The gateway has tried as often as is of use, and tells the providers' SDKs so."""
    response = _json(refusal.body or protocol.error(refusal.status, str(refusal)), refusal.status)
    response.headers["X-Should-Retry"] = "false"
    if refusal.wait:
        response.headers["Retry-After"] = str(math.ceil(min(refusal.wait, 10**9)))
    return response


def _cut_if_broken(events: Events) -> Iterator[bytes]:
    """Every client notices a connection that is cut, while some would take an error event for the end."""
    try:
        with closing(events):
            yield from events
    except Refusal as refusal:
        raise ConnectionAbortedError(str(refusal)) from None


def _as_array(events: Iterator[bytes]) -> Iterator[bytes]:
    """How Gemini streams to a client that doesn't ask for events."""
    yield b"["
    for number, payload in enumerate(filter(None, map(sse.payload, events))):
        yield b"," * bool(number) + payload
    yield b"]"
