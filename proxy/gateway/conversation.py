"""What a model sees and says, in no provider's words."""

import json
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

    def __post_init__(self) -> None:
        if not all(isinstance(name, str) for name in self.tools):
            raise TypeError("a tool's name must be text")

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


def parse(text: str | bytes) -> Any:
    """JSON that can be written again inside a line of the transcript. Raises ValueError for anything else."""
    try:
        try:
            value = orjson.loads(text)
        except orjson.JSONDecodeError:
            # A harness that shortens a text may leave half of an emoji, which orjson refuses.
            value = orjson.loads(json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace"))
        orjson.dumps([[[[[[[[value]]]]]]]])
    except (RecursionError, orjson.JSONEncodeError):
        raise ValueError("it is nested too deeply") from None
    return value


def object_in(text: bytes) -> Json | None:
    try:
        value = parse(text)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def arguments_in(given: Any) -> Any:
    try:
        return parse(given or "{}") if isinstance(given, str) else given
    except ValueError:
        return given
