"""The providers that are known by name."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from ...proxy.gateway.protocols import Name


@dataclass(frozen=True)
class Provider:
    name: str
    usual_url: str
    key_variables: tuple[str, ...]
    """The first that is set holds the key. With none, it needs no key."""
    url_variable: str
    speaks: tuple[Name, ...] = ("chat",)

    @property
    def url(self) -> str:
        return os.environ.get(self.url_variable) or self.usual_url

    @property
    def host(self) -> str | None:
        """Where agents call it by themselves. A server on the user's machine has no such place."""
        return urlsplit(self.usual_url).hostname if self.key_variables else None


def _compatible(name: str, url: str) -> Provider:
    return Provider(name, url, (f"{name.upper()}_API_KEY",), f"{name.upper()}_BASE_URL")


PROVIDERS = {
    provider.name: provider
    for provider in (
        Provider("openai", "https://api.openai.com/v1", ("OPENAI_API_KEY",), "OPENAI_BASE_URL", ("responses", "chat")),
        Provider("anthropic", "https://api.anthropic.com", ("ANTHROPIC_API_KEY",), "ANTHROPIC_BASE_URL", ("messages",)),
        Provider(
            "gemini",
            "https://generativelanguage.googleapis.com",
            ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
            "GOOGLE_GEMINI_BASE_URL",
            ("gemini",),
        ),
        _compatible("deepseek", "https://api.deepseek.com/v1"),
        _compatible("fireworks", "https://api.fireworks.ai/inference/v1"),
        _compatible("groq", "https://api.groq.com/openai/v1"),
        _compatible("mistral", "https://api.mistral.ai/v1"),
        _compatible("openrouter", "https://openrouter.ai/api/v1"),
        _compatible("together", "https://api.together.xyz/v1"),
        _compatible("xai", "https://api.x.ai/v1"),
        Provider("ollama", "http://localhost:11434/v1", (), "OLLAMA_BASE_URL"),
    )
}
PROVIDERS["google"] = PROVIDERS["gemini"]


def sinkhole_notices(hosts: Iterable[str], served: str | None = None) -> list[str]:
    """For each provider among the hosts that met the sinkhole. The gateway answered for the host `served`."""
    met = {host.lower() for host in hosts}
    return [
        f"A request to {provider.host} met the sinkhole: the gateway passes inference alone."
        if provider.host == served
        else f"{provider.host} met the sinkhole. For an agent that calls it, pass --model {provider.name}."
        for provider in dict.fromkeys(PROVIDERS.values())
        if provider.host in met
    ]
