"""Socket Mode: the app opens a WebSocket, and gets its events there."""

from typing import Any

import orjson

from ...core import Answer, Call
from ...core.app import TAKE_OVER
from ...core.ids import fill
from .. import scopes
from ..declaration import api, method, url
from ..domain import access, urls
from ..domain.tokens import holds
from ..errors import HookError

MAX_CONNECTIONS = 10


def _ticket(call: Call) -> str:
    return fill("{8x}-{4x}-{4x}-{4x}-{12x}", call.world.salt, "socket")


@method("apps.connections.open")
def open_connection(call: Call) -> dict[str, Any]:
    if not holds(call, "connections:write"):
        raise scopes.missing(call, ["connections:write"])
    path = f"/link/?ticket={_ticket(call)}&app_id={access.own_app(call).id}"
    return {"url": "ws" + urls.tokenless(call, "wss-primary.slack.com", path).removeprefix("http")}


@url("url.socket", "GET", "/link/")
def connect(call: Call, ticket: str = "") -> Answer:
    from ...core.sockets import Line

    request, app, others = call.request, access.own_app(call), len(call.world.sockets)
    assert request is not None
    if ticket != _ticket(call):
        raise HookError("invalid_ticket", 401)
    if not (key := request.headers.get("Sec-WebSocket-Key")):
        raise HookError("upgrade_required", 426)
    if others >= MAX_CONNECTIONS:
        raise HookError("too_many_websockets", 429)
    hello = {"type": "hello", "num_connections": others + 1, "connection_info": {"app_id": app.id}}
    hello["debug_info"] = {"host": "twinyard", "approximate_connection_time": 18060}
    request.environ[TAKE_OVER] = Line(call.world, "slack", key, orjson.dumps(hello).decode()).serve
    return Answer(None, 101)


api.operations["url.socket"].upgrades = True
