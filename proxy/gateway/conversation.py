"""What a model sees and says, in no provider's words."""

from dataclasses import dataclass
from typing import Any, Literal

import orjson

Json = dict[str, Any]
Role = Literal["system", "user", "assistant", "tool"]


@dataclass(frozen=True)
class Call:
    name: str
    arguments: Any
    """A mapping, or the text that the model gave if that is no JSON."""
    id: str | None = None


@dataclass(frozen=True)
class Message:
    role: Role
    text: str = ""
    calls: tuple[Call, ...] = ()
    call_id: str | None = None
    """The call of which this is the result."""
    reasoning: str = ""

    @property
    def gist(self) -> bytes:
        """What stays the same when a harness sends the message back. Some drop the reasoning, or make up ids."""
        calls = [(call.name, call.arguments) for call in self.calls]
        return orjson.dumps((self.role, self.text.strip(), calls), option=orjson.OPT_SORT_KEYS)


@dataclass(frozen=True)
class Prompt:
    messages: list[Message]
    tools: Json
    """Each tool's JSON schema, by its name."""

    @property
    def gist(self) -> bytes:
        return b"\n".join(message.gist for message in self.messages if message.role != "system")


@dataclass(frozen=True)
class Tokens:
    input: int = 0
    """With those that were read from a cache."""
    output: int = 0
    """With those of the reasoning."""

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(self.input + other.input, self.output + other.output)


@dataclass(frozen=True)
class Answer:
    message: Message
    model: str | None
    """As the endpoint names it."""
    tokens: Tokens
    stop: str | None
    """Why it ended, in the protocol's word. None if it never did."""


def estimate(value: object) -> int:
    """The tokens in a prompt or a message, for an endpoint that doesn't count them."""
    return len(orjson.dumps(value)) // 4


def arguments_in(given: Any) -> Any:
    try:
        return orjson.loads(given or "{}") if isinstance(given, str) else given
    except orjson.JSONDecodeError:
        return given
