"""From what `--model` says to a model."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from ...proxy.gateway.protocols import PROTOCOLS, Name
from ...proxy.gateway.protocols.protocol import Decoding
from ...scorer.errors import BadInput, suggest
from . import recordings
from .model import OWN_KEY, Model
from .providers import PROVIDERS, Provider
from .settings import entries

_AT_URL = re.compile(r"(?P<id>.*?)@(?:(?P<protocol>\w+)\+)?(?P<url>\w+://.*)", re.DOTALL)
_HOSTS: dict[Name, str] = {"chat": "openai", "responses": "openai", "messages": "anthropic", "gemini": "gemini"}
_FORMS = "Write PROVIDER/NAME, NAME@URL, a provider, or a name from the file of --models."


def choose(
    spec: str, *, settings: Path | None = None, temperature: float | None = None, reasoning_effort: str | None = None
) -> Model:
    """The arguments win over the settings of an entry."""
    if spec.startswith("replay:"):
        return recordings.replayed(spec, Path(spec.removeprefix("replay:")).expanduser())
    named = entries(settings)
    entry, place = named.get(spec, (None, None))
    try:
        model = _parse(entry.model, []) if entry else _parse(spec, list(named))
    except ValueError as error:
        raise BadInput(str(error) if entry else f"--model: {error}", place) from None
    if entry is None:
        return replace(model, decoding=Decoding(temperature, reasoning_effort))
    if entry.key_variable:
        model = replace(model, key_variables=(entry.key_variable,), sends_own_key=False)
    temperature = entry.temperature if temperature is None else temperature
    decoding = Decoding(temperature, reasoning_effort or entry.reasoning_effort, entry.max_output_tokens)
    return replace(model, name=spec, decoding=decoding)


def _parse(spec: str, named: list[str]) -> Model:
    if match := _AT_URL.fullmatch(spec):
        return _at_url(spec, _id(match["id"]), match["protocol"], match["url"])
    if "://" in spec:
        raise ValueError("a URL needs the model's name before it, as in llama3@http://localhost:11434/v1.")
    name, slash, id = spec.partition("/")
    if name not in PROVIDERS:
        if "@" in spec:
            raise ValueError("the URL after @ must start with http:// or https://.")
        raise ValueError(f'"{name[:60]}" is not a provider. {_FORMS}{suggest(name, [*PROVIDERS, *named])}')
    provider = PROVIDERS[name]
    try:
        url = _base(provider.url)
    except ValueError as error:
        raise ValueError(f"{provider.url_variable}: {error}") from None
    # A server that stands in for OpenAI is surer to know chat than responses.
    speaks = provider.speaks if _is_at(provider, url) else tuple(sorted(provider.speaks))
    return Model(spec, _id(id) if slash else None, url, speaks, provider.key_variables, provider.host)


def _at_url(spec: str, id: str, protocol: str | None, url: str) -> Model:
    """A provider's key goes to that provider alone."""
    if protocol and protocol not in PROTOCOLS:
        raise ValueError(f'"{protocol}" is not a protocol.{suggest(protocol, PROTOCOLS)}')
    speaks, url = tuple(name for name in PROTOCOLS if name == protocol), _base(url)
    if provider := next((provider for provider in PROVIDERS.values() if _is_at(provider, url)), None):
        return Model(spec, id, url, speaks or provider.speaks, provider.key_variables, provider.host)
    speaks = speaks or ("chat",)
    return Model(spec, id, url, speaks, host=PROVIDERS[_HOSTS[speaks[0]]].host, sends_own_key=True)


def _is_at(provider: Provider, url: str) -> bool:
    return bool(provider.host) and urlsplit(provider.usual_url)[:2] == urlsplit(url)[:2]


def _id(id: str) -> str:
    if not id.strip() or not id.isprintable():
        raise ValueError(f"the model's name is missing, or holds a control character. {_FORMS}")
    return id


def _base(url: str) -> str:
    """The errors don't quote a URL, which may hold a key."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not url.isprintable() or " " in url:
        raise ValueError("the URL must be of the form http://HOST:PORT/PATH, or https.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ValueError(f"the URL is recorded, so it may have no password or query. Put a key in {OWN_KEY}.")
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return f"{parts.scheme}://{parts.netloc}{path or '/v1'}"
