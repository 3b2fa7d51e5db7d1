"""A real model, reached over HTTP. The key is known here and nowhere else."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cache
from typing import cast
from urllib.parse import urlsplit

import httpx
import orjson

from . import sse
from .conversation import Json, estimate, object_in
from .protocols.protocol import MALFORMED, Decoding, Name, Protocol
from .request import Events, Refusal, Request
from .translation import translate

MAX_ANSWER = 64 * 2**20
SILENCE = 600
"""The seconds for which an endpoint may say nothing."""

_SEARCHES = re.compile(r"\b(search|deep-research|sonar|compound)\b|:online|@preset/", re.IGNORECASE)


@dataclass(frozen=True)
class Endpoint:
    url: str
    speaks: tuple[Name, ...]
    """Other protocols are translated to the first of these."""
    model: str | None = None
    """It answers whichever the agent asks for. With none, the agent chooses."""
    key: str | None = field(default=None, repr=False)
    decoding: Decoding = field(default_factory=Decoding)

    def ask(self, request: Request, seconds: float) -> Json | Events:
        """One try, which gives a whole answer or the events of a stream, or raises `Refusal`."""
        route = request.route
        if self.model is None and _SEARCHES.search(request.model):
            raise Refusal(400, f"{request.model} searches the web by itself, which would go around the seal.")
        if route.protocol.name in self.speaks:
            return self._pass(request, seconds)
        if route.action == "count":
            return route.protocol.counted(estimate(route.protocol.prompt(request.body)))
        if self.model is None or route.action == "embed":
            way_out = "Embeddings are not translated." if self.model else "Name a model: --model PROVIDER/NAME."
            raise Refusal(400, f"{self.url} doesn't speak the {route.protocol.name} protocol. {way_out}")
        return translate(request, self.speaks[0], self.model, lambda whole: cast(Json, self._pass(whole, seconds)))

    def _pass(self, request: Request, seconds: float) -> Json | Events:
        route, body = request.route, dict(request.body)
        model = request.model if route.action == "embed" else self.model or request.model
        if route.model is None:
            body["model"] = model
        elif inner := body.get("generateContentRequest"):
            body["generateContentRequest"] = inner | {"model": f"models/{model}"}
        if route.action == "generate":
            route.protocol.tune(body, self.decoding)
        if route.protocol.name == "chat" and request.streamed:
            body["stream_options"] = (body.get("stream_options") or {}) | {"include_usage": True}
        headers = {"Content-Type": "application/json", **request.headers}
        if route.protocol.name == "messages":
            headers.setdefault("anthropic-version", "2023-06-01")
        headers |= route.protocol.authorization(self.key) if self.key else {}
        client, url = _client(urlsplit(self.url).hostname), route.protocol.url(self.url, route.name, model)
        timeout, until = httpx.Timeout(min(seconds, SILENCE), connect=min(seconds, 20)), time.monotonic() + seconds
        with self._reaching():
            sent = client.build_request("POST", url, content=orjson.dumps(body), headers=headers, timeout=timeout)
            response = client.send(sent, stream=True)
        if response.is_success and request.streamed and "json" not in response.headers.get("Content-Type", ""):
            return self._events(response, until)
        content = b"".join(self._chunks(response, until))
        if not response.is_success and route.action == "count" and response.status_code in (404, 405):
            return route.protocol.counted(estimate(route.protocol.prompt(request.body)))
        if not response.is_success:
            raise self._refusal(response.status_code, content, response.headers)
        if route.action == "generate" and "event-stream" in response.headers.get("Content-Type", ""):
            return self._gathered(route.protocol, content)
        if (whole := object_in(self._hide(content))) is None:
            raise Refusal(502, f"{self.url} answered with no JSON object: {self._excerpt(content)}")
        return whole

    def _gathered(self, protocol: Protocol, stream: bytes) -> Json:
        """From an endpoint that streams unasked."""
        with suppress(*MALFORMED):
            whole = protocol.assemble(list(filter(None, map(sse.read, sse.split([self._hide(stream)])))))
            if protocol.answer(whole).stop:
                return whole
        raise Refusal(502, f"{self.url} sent a stream that is not a whole answer: {self._excerpt(stream)}")

    def _refusal(self, status: int, content: bytes, headers: Mapping[str, str]) -> Refusal:
        body = object_in(self._hide(content))
        error = body and body.get("error", body)
        said = error.get("message") if isinstance(error, dict) else error
        message = f"{self.url} answered {status}: {self._excerpt(str(said).encode() if said else content)}"
        if status == 401 and not self.key:
            message += " No key was sent: set TWINYARD_MODEL_KEY."
        passing = status in (408, 429) or (status >= 500 and status != 501)
        wait = _retry_after(headers, content) if passing and b"insufficient_quota" not in content else None
        # A 401 often quotes a part of the key.
        if status == 401 and self.key:
            message, body = f"{self.url} answered 401, so it doesn't accept the key.", None
        return Refusal(status if status >= 400 else 502, message, body=body, wait=wait)

    def _events(self, response: httpx.Response, until: float) -> Events:
        with closing(response):
            yield from map(self._hide, sse.split(self._chunks(response, until)))

    def _chunks(self, response: httpx.Response, until: float) -> Iterator[bytes]:
        """Some endpoints are never silent: they send blank lines for as long as a call waits in their queue."""
        size = 0
        with closing(response), self._reaching():
            for chunk in response.iter_bytes():
                if (size := size + len(chunk)) > MAX_ANSWER:
                    raise Refusal(502, f"{self.url} sent an answer of more than {MAX_ANSWER >> 20} MiB.")
                if time.monotonic() > until:
                    raise Refusal(504, f"{self.url} did not finish its answer in time.")
                yield chunk

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except httpx.HTTPError as error:
            cause = self._excerpt((str(error) or type(error).__name__).encode())
            raise Refusal(502, f"The connection to {self.url} failed: {cause}", wait=0) from None

    def _hide(self, content: bytes) -> bytes:
        """A key as short as those that local servers take for form's sake, such as `none`, could be any word."""
        if self.key and len(self.key) >= 8:
            for spelling in (self.key, self.key.replace("/", r"\/")):
                content = content.replace(spelling.encode(), b"[the model's key]")
        return content

    def _excerpt(self, content: bytes) -> str:
        return " ".join(self._hide(content).decode(errors="replace").split())[:500]


@cache
def _client(host: str | None) -> httpx.Client:
    """The user's proxy is for the internet, and can't reach a model on this machine."""
    local = host in ("localhost", "127.0.0.1", "::1")
    return httpx.Client(trust_env=not local, limits=httpx.Limits(max_connections=None))


def _retry_after(headers: Mapping[str, str], content: bytes) -> float:
    """Google says it in the body."""
    in_body = re.search(rb'"retryDelay":\s*"([\d.]+)s"', content)
    given = headers.get("retry-after") or (in_body[1].decode() if in_body else "0")
    with suppress(ValueError):
        if exact := headers.get("retry-after-ms"):
            return max(0.0, float(exact) / 1000)
        return max(0.0, float(given))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(given).timestamp() - time.time())
    return 0
