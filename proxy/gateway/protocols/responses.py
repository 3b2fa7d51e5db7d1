"""OpenAI's responses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from .. import sse
from ..conversation import Answer, Call, Json, Message, Prompt, Tokens, arguments_in
from .chat import ROLES
from .confinement import STAND_IN, drop_keys, drop_links, drop_tools
from .protocol import Decoding, Protocol, listed, override, text_of

_LOCAL = ("function", "custom", "namespace", "tool_search", "local_shell", "apply_patch", "computer")
_ENDS = ("response.completed", "response.incomplete", "response.failed")


class Responses(Protocol):
    name = "responses"
    routes = MappingProxyType({"responses": "generate", "responses/input_tokens": "count"})

    def prompt(self, body: Json) -> Prompt:
        system = [Message("system", text_of(body["instructions"]))] if body.get("instructions") else []
        items = items_in(body)
        tools = [tool for holder in (body, *items) for tool in listed(holder.get("tools"))]
        return Prompt(system + _messages(items), dict(_schemas(tools)))

    def answer(self, body: Json) -> Answer:
        usage, status = body.get("usage") or {}, body.get("status", "completed")
        tokens = Tokens(int(usage.get("input_tokens") or 0), int(usage.get("output_tokens") or 0))
        message = next(iter(_messages(body["output"])), Message("assistant"))
        return Answer(message, body.get("model"), tokens, status if status in ("completed", "incomplete") else None)

    def confine(self, body: Json) -> list[str]:
        holders = (body, *items_in(body))
        return [
            # A stored prompt brings its own tools.
            *drop_keys(body, "prompt", "background", "plugins", "preset", "models"),
            *(kind for holder in holders for kind in drop_tools(holder, _is_local)),
            *drop_links(body, {"type": "input_text", "text": STAND_IN}, "input", "instructions"),
        ]

    def tune(self, body: Json, decoding: Decoding) -> None:
        override(body, temperature=decoding.temperature, max_output_tokens=decoding.max_output_tokens)
        if decoding.reasoning_effort:
            body["reasoning"] = (body.get("reasoning") or {}) | {"effort": decoding.reasoning_effort}

    def ends(self, event: Json) -> bool:
        return event.get("type") in _ENDS

    def assemble(self, events: Sequence[Json]) -> Json:
        whole: Json = next((event["response"] for event in reversed(events) if "response" in event), {})
        done = [event["item"] for event in events if event.get("type") == "response.output_item.done"]
        ended = any(map(self.ends, events))
        status = whole.get("status", "completed") if ended else "in_progress"
        return whole | {"output": whole.get("output") or done, "status": status}

    def stream(self, body: Json) -> Iterator[bytes]:
        for number, (kind, data) in enumerate(_events(body)):
            yield sse.write({"type": f"response.{kind}", "sequence_number": number, **data}, named=True)

    def saying(self, text: str) -> Json:
        content = [{"type": "output_text", "text": text, "annotations": []}]
        item = {"type": "message", "id": "msg_twinyard", "role": "assistant", "status": "completed", "content": content}
        head = {"id": "twinyard", "object": "response", "created_at": 0, "model": "", "status": "completed"}
        return head | {"output": [item], "usage": {"input_tokens": 0, "output_tokens": 0, "total_tokens": 0}}

    def counted(self, tokens: int) -> Json:
        return {"object": "response.input_tokens", "input_tokens": tokens}


def items_in(body: Json) -> list[Json]:
    return [{"role": "user", "content": item} if isinstance(item, str) else item for item in listed(body.get("input"))]


def _is_local(kind: str, tool: Json) -> bool:
    if kind == "shell":
        return bool((tool.get("environment") or {}).get("type", "local") == "local")
    return kind.removesuffix("_use_preview") in _LOCAL


def _schemas(tools: list[Json]) -> Iterator[tuple[str, Any]]:
    for tool in tools:
        if tool.get("type") == "namespace":
            yield from ((f"{tool['name']}.{name}", schema) for name, schema in _schemas(tool["tools"]))
        else:
            yield tool.get("name") or tool["type"], tool.get("parameters", {})


def _messages(items: list[Json]) -> list[Message]:
    """The model's items that follow each other are one message."""
    messages: list[Message] = []
    for message in filter(None, map(_message, items)):
        if message.role == "assistant" and messages and (last := messages[-1]).role == "assistant":
            text, reasoning = f"{last.text}\n{message.text}".strip("\n"), last.reasoning + message.reasoning
            messages[-1] = replace(last, text=text, calls=last.calls + message.calls, reasoning=reasoning)
        else:
            messages.append(message)
    return messages


def _message(item: Json) -> Message | None:
    kind = item.get("type") or "message"
    if kind == "message":
        return Message(ROLES[item["role"]], text_of(item.get("content")))
    if kind == "reasoning":
        return Message("assistant", reasoning=text_of(item.get("content") or item.get("summary")))
    if kind.endswith("_call"):
        name = ".".join(filter(None, (item.get("namespace"), item.get("name")))) or kind.removesuffix("_call")
        other = item.get("input") or item.get("action") or item.get("operation")
        arguments = arguments_in(item["arguments"]) if "arguments" in item else other
        return Message("assistant", calls=(Call(name, arguments, item.get("call_id")),))
    if kind.endswith("_output"):
        parts = listed(item.get("output"))
        text = text_of([part["stdout"] + part.get("stderr", "") if _is_run(part) else part for part in parts])
        return Message("tool", text, call_id=item.get("call_id"))
    return None


def _is_run(part: Any) -> bool:
    return isinstance(part, dict) and "stdout" in part


def _events(body: Json) -> Iterator[tuple[str, Json]]:
    yield "created", {"response": body | {"status": "in_progress", "output": [], "usage": None}}
    for index, item in enumerate(body["output"]):
        at = {"output_index": index, "item_id": item.get("id")}
        blank: Json = {"message": {"content": []}, "function_call": {"arguments": ""}}
        yield "output_item.added", {"output_index": index, "item": item | blank.get(item["type"], {})}
        if item["type"] == "function_call":
            yield "function_call_arguments.delta", at | {"delta": item["arguments"]}
            yield "function_call_arguments.done", at | {"name": item["name"], "arguments": item["arguments"]}
        for number, part in enumerate(item["content"] if item["type"] == "message" else ()):
            place = at | {"content_index": number}
            yield "content_part.added", place | {"part": part | {"text": ""}}
            if part["type"] == "output_text":
                yield "output_text.delta", place | {"delta": part["text"], "logprobs": []}
                yield "output_text.done", place | {"text": part["text"], "logprobs": []}
            yield "content_part.done", place | {"part": part}
        yield "output_item.done", {"output_index": index, "item": item}
    yield "incomplete" if body.get("status") == "incomplete" else "completed", {"response": body}
