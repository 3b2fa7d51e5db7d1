"""A call to a model, and what can come of it."""

import re
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field

from .conversation import Json
from .protocols import PROTOCOLS
from .protocols.gemini import STREAM
from .protocols.protocol import Action, Protocol

Events = Generator[bytes, None, None]

_PREFIX = r"(?:/(?:api|openai|inference|v1|v1alpha|v1beta)){0,3}"
_PATH = re.compile(rf"{_PREFIX}/(?:models/(?P<model>[^:]{{1,200}}):(?P<method>\w+)|(?P<route>[a-z_/]+?))/?")


@dataclass(frozen=True)
class Route:
    protocol: Protocol
    name: str
    model: str | None = None
    """Gemini names it in the path."""

    @property
    def action(self) -> Action:
        return self.protocol.routes[self.name]


def route_of(path: str) -> Route | None:
    """None for all but inference."""
    if match := _PATH.fullmatch(path):
        name = match["method"] or match["route"]
        for protocol in PROTOCOLS.values():
            if name in protocol.routes and (protocol.name == "gemini") == bool(match["model"]):
                return Route(protocol, name, match["model"])
    return None


@dataclass(frozen=True)
class Request:
    route: Route
    body: Json
    headers: Mapping[str, str] = field(default_factory=dict)
    """Those that choose a version of the protocol."""

    @property
    def model(self) -> str:
        return self.route.model or str(self.body.get("model") or "")

    @property
    def streamed(self) -> bool:
        return self.route.name == STREAM or (self.route.action == "generate" and bool(self.body.get("stream")))


class Refusal(Exception):
    """A call that got no answer. The message is for the agent and its user alike."""

    def __init__(self, status: int, message: str, *, body: Json | None = None, wait: float | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.body = body
        """The endpoint's own words, if they are in the agent's protocol."""
        self.wait = wait
        """The seconds that the endpoint asks for: 0 if it doesn't say, and None if another try is of no use."""
