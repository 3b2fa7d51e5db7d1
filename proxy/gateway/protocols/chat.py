"""OpenAI's chat completions, which most other servers speak too."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import Any

from .. import sse
from ..conversation import Answer, Call, Json, Message, Prompt, Role, Tokens, arguments_in
from .confinement import STAND_IN, drop_keys, drop_links, drop_tools
from .protocol import Decoding, Protocol, listed, override, text_of

ROLES: dict[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "assistant": "assistant",
    "tool": "tool",
    "function": "tool",
}
_SEARCH = ("web_search_options", "search_parameters", "enable_search", "plugins", "data_sources", "mcp_servers")
_OTHER_MODELS = ("models", "preset")
"""OpenRouter's ways to name a model, or a set of tools, beside `model`."""


class Chat(Protocol):
    name = "chat"
    routes = MappingProxyType({"chat/completions": "generate", "embeddings": "embed"})

    def prompt(self, body: Json) -> Prompt:
        tools = [tool.get("function") or tool["custom"] for tool in listed(body.get("tools"))]
        schemas = {tool["name"]: tool.get("parameters", {}) for tool in tools + listed(body.get("functions"))}
        return Prompt([_message(message, ROLES[message["role"]]) for message in body["messages"]], schemas)

    def answer(self, body: Json) -> Answer:
        choice, usage = body["choices"][0], body.get("usage") or {}
        tokens = Tokens(int(usage.get("prompt_tokens") or 0), int(usage.get("completion_tokens") or 0))
        return Answer(_message(choice["message"], "assistant"), body.get("model"), tokens, choice.get("finish_reason"))

    def confine(self, body: Json) -> list[str]:
        return [
            *drop_keys(body, *_SEARCH, *_OTHER_MODELS),
            *drop_tools(body, lambda kind, tool: kind in ("function", "custom")),
            *drop_links(body, {"type": "text", "text": STAND_IN}, "messages", "input"),
        ]

    def tune(self, body: Json, decoding: Decoding) -> None:
        most = "max_completion_tokens" if "max_completion_tokens" in body else "max_tokens"
        override(body, temperature=decoding.temperature, reasoning_effort=decoding.reasoning_effort)
        override(body, **{most: decoding.max_output_tokens})

    def assemble(self, events: Sequence[Json]) -> Json:
        whole: Json = {}
        choices: dict[int, Json] = {}
        for event in events:
            whole |= {key: value for key, value in event.items() if value}
            for piece in listed(event.get("choices")):
                index = piece.get("index") or 0
                choice = choices.setdefault(index, {"index": index, "message": {}, "finish_reason": None})
                _merge(choice["message"], piece.get("delta") or {})
                override(choice, finish_reason=piece.get("finish_reason"))
        return whole | {"object": "chat.completion", "choices": list(choices.values()) or [{"message": {}}]}

    def stream(self, body: Json) -> Iterator[bytes]:
        head = {key: body.get(key) for key in ("id", "created", "model")} | {"object": "chat.completion.chunk"}
        for index, choice in enumerate(body["choices"]):
            delta: Json = {key: value for key, value in choice["message"].items() if value} | {"role": "assistant"}
            if calls := delta.get("tool_calls"):
                delta["tool_calls"] = [call | {"index": number} for number, call in enumerate(calls)]
            yield sse.write(head | {"choices": [{"index": index, "delta": delta, "finish_reason": None}]})
            stop = choice.get("finish_reason") or "stop"
            yield sse.write(head | {"choices": [{"index": index, "delta": {}, "finish_reason": stop}]})
        if body.get("usage"):
            yield sse.write(head | {"choices": [], "usage": body["usage"]})
        yield sse.DONE

    def saying(self, text: str) -> Json:
        choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
        head = {"id": "twinyard", "object": "chat.completion", "created": 0, "model": ""}
        return head | {"choices": [choice], "usage": {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}}


def _message(message: Json, role: Role) -> Message:
    calls = listed(message.get("tool_calls")) + [{"function": old} for old in listed(message.get("function_call"))]
    reasoning = str(message.get("reasoning_content") or message.get("reasoning") or "")
    text = text_of(message.get("content") or message.get("refusal"))
    return Message(role, text, tuple(map(_call, calls)), message.get("tool_call_id"), reasoning)


def _call(call: Json) -> Call:
    if custom := call.get("custom"):
        return Call(custom.get("name", ""), custom.get("input"), call.get("id"))
    function = call.get("function") or {}
    return Call(function.get("name") or "", arguments_in(function.get("arguments") or ""), call.get("id"))


def _merge(whole: Json, delta: Json) -> None:
    """Text adds up, but some servers repeat a name or an id in every piece."""
    for key, value in delta.items():
        if key == "tool_calls":
            for piece in listed(value):
                _merge(_call_for(piece, whole.setdefault(key, [])), piece)
        elif isinstance(value, dict):
            _merge(whole.setdefault(key, {}), value)
        elif isinstance(value, str) and key not in ("role", "id", "type", "name"):
            whole[key] = whole.get(key, "") + value
        elif value not in (None, ""):
            whole[key] = value


def _call_for(piece: Json, calls: list[Json]) -> Any:
    """Some servers number no call, or give all of them the same number."""
    for call in reversed(calls):
        if call.get("index") == piece.get("index") and piece.get("id") in (None, "", call.get("id")):
            return call
    calls.append({})
    return calls[-1]
