"""What the gateway must know of a protocol."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from ..conversation import Answer, Json, Prompt

Name = Literal["chat", "responses", "messages", "gemini"]
Action = Literal["generate", "count", "embed"]

MALFORMED = (AttributeError, LookupError, TypeError, ValueError, RecursionError)
"""What reading raises when a body is not of the protocol's shape."""


@dataclass(frozen=True)
class Decoding:
    """Each setting that is given takes the place of the harness's own."""

    temperature: float | None = None
    reasoning_effort: str | None = None
    max_output_tokens: int | None = None


class Protocol(ABC):
    name: ClassVar[Name]
    routes: ClassVar[Mapping[str, Action]]
    """By the end of the path."""

    @abstractmethod
    def prompt(self, body: Json) -> Prompt: ...

    @abstractmethod
    def answer(self, body: Json) -> Answer: ...

    @abstractmethod
    def confine(self, body: Json) -> list[str]:
        """Take out of a request all that would have the provider reach outside, and name what that was."""

    @abstractmethod
    def tune(self, body: Json, decoding: Decoding) -> None: ...

    @abstractmethod
    def assemble(self, events: Sequence[Json]) -> Json:
        """The answer that a stream adds up to, so far."""

    @abstractmethod
    def stream(self, body: Json) -> Iterator[bytes]:
        """A whole answer as a stream."""

    @abstractmethod
    def saying(self, text: str) -> Json:
        """An answer of this text alone, which no model gave."""

    def ends(self, event: Json) -> bool:
        """Whether a client stops listening after this."""
        return False

    def error(self, status: int, message: str) -> Json:
        return {"error": {"message": message, "type": "twinyard", "param": None, "code": None}}

    def counted(self, tokens: int) -> Json:
        return {"input_tokens": tokens}

    def url(self, base: str, route: str, model: str) -> str:
        return f"{base}/{route}"

    def authorization(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def text_of(content: Any) -> str:
    """A part that is not text, such as an image, is named in brackets."""
    parts = ({"text": part} if isinstance(part, str) else part for part in listed(content))
    return "\n".join(str(part.get("text", part.get("refusal", f"[{part.get('type')}]"))) for part in parts)


def override(body: Json, **settings: Any) -> None:
    body.update({name: value for name, value in settings.items() if value is not None})
