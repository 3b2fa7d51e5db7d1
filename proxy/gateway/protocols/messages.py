"""Anthropic's messages."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

import orjson

from .. import sse
from ..conversation import Answer, Call, Json, Message, Prompt, Role, Tokens, arguments_in
from .chat import ROLES
from .confinement import STAND_IN, drop_keys, drop_links, drop_tools
from .protocol import Decoding, Protocol, listed, override, text_of

_LOCAL = ("custom", "bash_2", "text_editor_2", "computer_2", "memory_2", "tool_search_tool_")
_INPUT = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_ERRORS = {
    400: "invalid_request_error",
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    429: "rate_limit_error",
}


class Messages(Protocol):
    name = "messages"
    routes = MappingProxyType({"messages": "generate", "messages/count_tokens": "count"})

    def prompt(self, body: Json) -> Prompt:
        messages = [Message("system", text_of(body["system"]))] if body.get("system") else []
        for message in body["messages"]:
            blocks = [{"type": "text", "text": b} if isinstance(b, str) else b for b in listed(message["content"])]
            results = [block for block in blocks if block["type"] == "tool_result"]
            messages += [Message("tool", text_of(r.get("content")), call_id=r["tool_use_id"]) for r in results]
            if rest := [block for block in blocks if block["type"] != "tool_result"]:
                messages.append(_message(ROLES[message["role"]], rest))
        return Prompt(messages, {tool["name"]: tool.get("input_schema", {}) for tool in listed(body.get("tools"))})

    def answer(self, body: Json) -> Answer:
        usage = body.get("usage") or {}
        tokens = Tokens(sum(int(usage.get(key) or 0) for key in _INPUT), int(usage.get("output_tokens") or 0))
        return Answer(_message("assistant", body["content"]), body.get("model"), tokens, body.get("stop_reason"))

    def confine(self, body: Json) -> list[str]:
        return [
            *drop_keys(body, "mcp_servers", "container", "plugins"),
            *drop_tools(body, lambda kind, tool: kind.startswith(_LOCAL)),
            *drop_links(body, {"type": "text", "text": STAND_IN}, "messages", "system"),
        ]

    def tune(self, body: Json, decoding: Decoding) -> None:
        override(body, temperature=decoding.temperature, max_tokens=decoding.max_output_tokens)
        if decoding.temperature not in (None, 1):
            # Anthropic takes another temperature only without these.
            drop_keys(body, "thinking", "context_management", "top_p")
        if decoding.reasoning_effort:
            body["output_config"] = (body.get("output_config") or {}) | {"effort": decoding.reasoning_effort}

    def ends(self, event: Json) -> bool:
        return event.get("type") == "message_stop"

    def assemble(self, events: Sequence[Json]) -> Json:
        whole: Json = {}
        blocks: dict[int, Json] = {}
        for event in events:
            match event.get("type"):
                case "message_start":
                    whole |= event["message"]
                case "content_block_start":
                    blocks[event["index"]] = dict(event["content_block"])
                case "content_block_delta":
                    block = blocks[event["index"]]
                    for key in event["delta"].keys() & {"text", "thinking", "signature", "partial_json"}:
                        block[key] = (block.get(key) or "") + event["delta"][key]
                case "message_delta":
                    whole |= event["delta"] | {"usage": dict(whole.get("usage") or {})}
                    override(whole["usage"], **event.get("usage") or {})
        for block in blocks.values():
            if "partial_json" in block:
                block["input"] = arguments_in(block.pop("partial_json"))
        return whole | {"content": list(blocks.values())}

    def stream(self, body: Json) -> Iterator[bytes]:
        return (sse.write({"type": kind, **data}, named=True) for kind, data in _events(body))

    def saying(self, text: str) -> Json:
        message = {"type": "message", "role": "assistant", "content": [{"type": "text", "text": text}]}
        end = {"stop_reason": "end_turn", "stop_sequence": None, "usage": {"input_tokens": 0, "output_tokens": 0}}
        return {"id": "twinyard", "model": "", **message, **end}

    def error(self, status: int, message: str) -> Json:
        return {"type": "error", "error": {"type": _ERRORS.get(status, "api_error"), "message": message}}

    def url(self, base: str, route: str, model: str) -> str:
        return f"{base.removesuffix('/v1')}/v1/{route}"

    def authorization(self, key: str) -> dict[str, str]:
        return {"x-api-key": key}


def _message(role: Role, blocks: list[Json]) -> Message:
    calls = tuple(Call(b["name"], b.get("input"), b.get("id")) for b in blocks if b["type"] == "tool_use")
    reasoning = "\n".join(block.get("thinking") or "" for block in blocks if block["type"] == "thinking")
    said = [_document(b) for b in blocks if b["type"] not in ("tool_use", "thinking", "redacted_thinking")]
    return Message(role, text_of(said), calls, reasoning=reasoning)


def _document(block: Json) -> Json:
    source = block.get("source")
    return {"text": source["data"]} if isinstance(source, dict) and source.get("type") == "text" else block


def _events(body: Json) -> Iterator[tuple[str, Json]]:
    usage = {"input_tokens": 0, "output_tokens": 0} | (body.get("usage") or {})
    start: Json = body | {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 0}}
    yield "message_start", {"message": start}
    for index, block in enumerate(body["content"]):
        keys = [key for key in ("text", "thinking", "signature") if block.get(key)]
        blank: Json = dict.fromkeys(keys, "")
        deltas = [{"type": f"{key}_delta", key: block[key]} for key in keys]
        if block["type"] == "tool_use":
            blank["input"] = {}
            deltas.append({"type": "input_json_delta", "partial_json": orjson.dumps(block["input"]).decode()})
        yield "content_block_start", {"index": index, "content_block": block | blank}
        yield from (("content_block_delta", {"index": index, "delta": delta}) for delta in deltas)
        yield "content_block_stop", {"index": index}
    stop = {"stop_reason": body.get("stop_reason") or "end_turn", "stop_sequence": body.get("stop_sequence")}
    yield "message_delta", {"delta": stop, "usage": usage}
    yield "message_stop", {}
