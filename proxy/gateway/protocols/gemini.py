"""Google's generateContent. It takes each key in camel case or with underscores, and one value for a list of one."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import Any
from urllib.parse import quote

import orjson
from pydantic.alias_generators import to_camel

from .. import sse
from ..conversation import Answer, Call, Json, Message, Prompt, Role, Tokens
from .confinement import STAND_IN, drop_keys, drop_links
from .protocol import Decoding, Protocol, listed, override

STREAM = "streamGenerateContent"
_STATUSES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    429: "RESOURCE_EXHAUSTED",
}


class Gemini(Protocol):
    name = "gemini"
    routes = MappingProxyType(
        {
            "generateContent": "generate",
            STREAM: "generate",
            "countTokens": "count",
            "embedContent": "embed",
            "batchEmbedContents": "embed",
        }
    )

    def prompt(self, body: Json) -> Prompt:
        body = camel(camel(body).get("generateContentRequest") or body)
        messages = [_message("system", _parts(system)) for system in listed(body.get("systemInstruction"))]
        for content in listed(body["contents"]):
            parts = _parts(content)
            messages += [_result(part["functionResponse"]) for part in parts if "functionResponse" in part]
            if rest := [part for part in parts if "functionResponse" not in part]:
                messages.append(_message("assistant" if content.get("role") == "model" else "user", rest))
        tools = _functions(body)
        return Prompt(messages, {f["name"]: f.get("parametersJsonSchema") or f.get("parameters", {}) for f in tools})

    def answer(self, body: Json) -> Answer:
        usage, blocked = body.get("usageMetadata") or {}, (body.get("promptFeedback") or {}).get("blockReason")
        candidate = {} if blocked else body["candidates"][0]
        said = sum(int(usage.get(key) or 0) for key in ("candidatesTokenCount", "thoughtsTokenCount"))
        tokens = Tokens(int(usage.get("promptTokenCount") or 0), said)
        message = _message("assistant", _parts(candidate.get("content") or {}))
        return Answer(message, body.get("modelVersion"), tokens, blocked or candidate.get("finishReason"))

    def confine(self, body: Json) -> list[str]:
        for key in list(body):
            body[_camel(key)] = body.pop(key)
        tools = [camel(tool) for tool in listed(body.get("tools"))]
        # A cache brings its own tools.
        dropped = drop_keys(body, "cachedContent")
        if hosted := [kind for tool in tools for kind in tool if kind != "functionDeclarations"]:
            body["tools"] = [{"functionDeclarations": (functions := _functions(body))}]
            if not functions:
                drop_keys(body, "tools", "toolConfig")
        for inner in listed(body.get("generateContentRequest")) + listed(body.get("requests")):
            dropped += self.confine(inner)
        return dropped + hosted + drop_links(body, {"text": STAND_IN}, "contents", "content", "systemInstruction")

    def tune(self, body: Json, decoding: Decoding) -> None:
        config = camel(body.get("generationConfig") or {})
        override(config, temperature=decoding.temperature, maxOutputTokens=decoding.max_output_tokens)
        if effort := decoding.reasoning_effort:
            shown = camel(config.get("thinkingConfig") or {}).get("includeThoughts", False)
            level: Json = {"thinkingBudget": 0} if effort == "none" else {"thinkingLevel": effort}
            config["thinkingConfig"] = level | {"includeThoughts": shown}
        if config:
            body["generationConfig"] = config

    def assemble(self, events: Sequence[Json]) -> Json:
        whole: Json = {}
        candidate: Json = {}
        parts: list[Json] = []
        for event in events:
            whole |= event
            for piece in listed(event.get("candidates"))[:1]:
                candidate |= piece
                for part in _parts(piece.get("content") or {}):
                    if "text" in part and parts and "text" in parts[-1] and _thinks(part) == _thinks(parts[-1]):
                        parts[-1] |= part | {"text": parts[-1]["text"] + part["text"]}
                    else:
                        parts.append(part)
        return whole | {"candidates": [candidate | {"content": {"role": "model", "parts": parts}}]}

    def stream(self, body: Json) -> Iterator[bytes]:
        yield sse.write(body)

    def saying(self, text: str) -> Json:
        return {"candidates": [{"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": "STOP"}]}

    def error(self, status: int, message: str) -> Json:
        return {"error": {"code": status, "message": message, "status": _STATUSES.get(status, "UNAVAILABLE")}}

    def counted(self, tokens: int) -> Json:
        return {"totalTokens": tokens}

    def url(self, base: str, route: str, model: str) -> str:
        root = base.removesuffix("/v1beta").removesuffix("/v1")
        return f"{root}/v1beta/models/{quote(model, safe='')}:{route}{'?alt=sse' * (route == STREAM)}"

    def authorization(self, key: str) -> dict[str, str]:
        return {"x-goog-api-key": key}


def regular(body: Json) -> Json:
    """The same request in its one usual spelling."""
    body = camel(body)
    body["contents"] = [
        {"role": turn.get("role") or "user", "parts": _parts(turn)} for turn in listed(body["contents"])
    ]
    if system := body.get("systemInstruction"):
        body["systemInstruction"] = {"parts": _parts(system)}
    functions = _functions(body)
    return body | {"tools": [{"functionDeclarations": functions}] if functions else None}


def _functions(body: Json) -> list[Json]:
    declared = (listed(camel(tool).get("functionDeclarations")) for tool in listed(body.get("tools")))
    return [camel(function) for functions in declared for function in functions]


def camel(mapping: Json) -> Json:
    return {_camel(key): value for key, value in mapping.items() if value is not None}


def _camel(key: str) -> str:
    return to_camel(key) if "_" in key else key


def _parts(content: Any) -> list[Json]:
    return [{"text": content}] if isinstance(content, str) else list(map(camel, listed(content.get("parts"))))


def _thinks(part: Json) -> bool:
    return bool(part.get("thought"))


def _message(role: Role, parts: list[Json]) -> Message:
    calls = [part["functionCall"] for part in parts if "functionCall" in part]
    said = [part.get("text", "[file]") for part in parts if part.keys() & {"text", "inlineData"} and not _thinks(part)]
    reasoning = "\n".join(part.get("text", "") for part in parts if _thinks(part))
    made = tuple(Call(call["name"], call.get("args") or {}, call.get("id")) for call in calls)
    return Message(role, "\n".join(filter(None, said)), made, reasoning=reasoning)


def _result(result: Json) -> Message:
    return Message("tool", unwrapped(result.get("response") or {}), call_id=result.get("id") or result.get("name"))


def unwrapped(response: Json) -> str:
    """A function's result is an object, which most often just wraps a text."""
    values = list(response.values())
    return values[0] if len(values) == 1 and isinstance(values[0], str) else orjson.dumps(response).decode()
