"""Asking an endpoint in another protocol than the agent's, through LiteLLM.

LiteLLM only translates: its HTTP client hands the request back to the gateway, so it never has the key, and can't drop
a setting. The answer is asked for whole, as its streams end neatly even when their source breaks off.
"""

import logging
import os
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import orjson

from .conversation import Json, object_in
from .protocols import PROTOCOLS, Name
from .protocols.gemini import camel, regular, unwrapped
from .request import Refusal, Request, route_of

INSTALL = "To translate, install LiteLLM: pip install 'twinyard[translate]'."

_NOWHERE = "http://127.0.0.1:0"
_TARGETS: Mapping[Name, tuple[str, str]] = {
    "chat": ("hosted_vllm", "/v1"),
    "responses": ("openai/responses", "/v1"),
    "messages": ("anthropic", ""),
    "gemini": ("gemini", "/v1beta"),
}
_SHARED = ("tools", "tool_choice", "temperature", "top_p")
_PASSED: Mapping[Name, tuple[str, ...]] = {
    "chat": (*_SHARED, "messages", "max_tokens", "max_completion_tokens", "stop", "response_format", "seed"),
    "responses": (*_SHARED, "input", "instructions", "max_output_tokens", "text"),
    "messages": (*_SHARED, "messages", "system", "max_tokens", "stop_sequences"),
    "gemini": ("contents", "tools", "toolConfig", "systemInstruction"),
}
"""LiteLLM takes a request's keys and its own settings as keywords alike, and an agent mustn't reach the settings."""


def is_installed() -> bool:
    return find_spec("litellm") is not None


def translate(request: Request, target: Name, model: str, send: Callable[[Request], Json]) -> Json:
    """The answer in the request's protocol. `send` asks the endpoint in the `target` protocol."""
    import httpx

    source = request.route.protocol.name
    if not is_installed():
        raise Refusal(501, f"The agent speaks the {source} protocol, and its model speaks {target}. {INSTALL}")
    if request.body.get("previous_response_id") or request.body.get("conversation"):
        raise Refusal(400, "This model keeps no conversation. Send all of it as the input.")
    answers: list[Json] = []
    refusals: list[Refusal] = []

    def hand_back(translated: httpx.Request) -> httpx.Response:
        route, body = route_of(translated.url.path), orjson.loads(translated.read())
        if route is None or route.protocol.name != target or refusals:
            return httpx.Response(404)
        # A function's name, or a link in a text, may have become something that the provider acts on.
        route.protocol.confine(body)
        beta = {name: value for name, value in translated.headers.items() if name == "anthropic-beta"}
        try:
            answers.append(send(Request(route, body, beta)))
        except Refusal as refusal:
            refusals.append(Refusal(refusal.status, str(refusal), wait=refusal.wait))
            return httpx.Response(400)
        return httpx.Response(200, json=answers[-1])

    litellm, (provider, path) = _litellm(), _TARGETS[target]
    with httpx.Client(transport=httpx.MockTransport(hand_back), trust_env=False) as client:
        handler = import_module("litellm.llms.custom_httpx.http_handler").HTTPHandler(client=client)
        settings = {"model": f"{provider}/{model}", "api_base": _NOWHERE + path, "api_key": "none", "client": handler}
        try:
            whole = _ask(litellm, source, request.body, settings, to_chat=target == "chat")
            served = PROTOCOLS[target].answer(answers[-1])
        except Exception as error:
            cause = f"LiteLLM could not translate between {source} and {target}: {str(error)[:500]}"
            raise (refusals[0] if refusals else Refusal(502 if answers else 400, cause)) from None
    if served.stop == "error" or (target == "responses" and not served.stop):
        raise Refusal(502, "The model's answer broke off before its end.")
    return whole | {"modelVersion" if source == "gemini" else "model": served.model or model}


def _ask(litellm: Any, source: Name, body: Json, settings: Json, *, to_chat: bool) -> Json:
    body = regular(body) if source == "gemini" else body
    fields = deepcopy({key: body[key] for key in _PASSED[source] if body.get(key) is not None})
    if source == "gemini":
        # Its generate_content would not use the client that it is given.
        adapter = import_module("litellm.google_genai.adapters.transformation").GoogleGenAIAdapter()
        config = camel(body.get("generationConfig") or {})
        config.pop("thinkingConfig", None)
        chat = adapter.translate_generate_content_to_completion(settings["model"], config=config, **fields)
        for message in chat["messages"]:
            if message["role"] == "tool" and (response := object_in(str(message["content"]).encode())):
                message["content"] = unwrapped(response)
        answer = adapter.translate_completion_to_generate_content(litellm.completion(**chat | settings))
    elif source == "responses":
        answer = litellm.responses(**fields, **settings, use_chat_completions_api=to_chat)
    elif source == "messages":
        answer = litellm.anthropic.messages.create(**fields, **settings)
    else:
        answer = litellm.completion(**fields, **settings)
    whole: Json = orjson.loads(orjson.dumps(answer, default=_plain))
    return whole


def _plain(model: Any) -> Any:
    return model.model_dump(mode="json", exclude_none=True, warnings=False)


@cache
def _litellm() -> Any:
    """Left to itself it fetches tables of prices and headers when it is imported, and reads any .env file."""
    os.environ["LITELLM_MODE"] = "PRODUCTION"
    for table in ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "AUTOROUTER_PRESETS", "BLOG_POSTS", "POLICY_TEMPLATES"):
        os.environ[f"LITELLM_LOCAL_{table}"] = "True"
    litellm: Any = import_module("litellm")
    litellm.telemetry, litellm.suppress_debug_info, litellm.disable_hf_tokenizer_download = False, True, True
    litellm.drop_params = litellm.modify_params = True
    logging.getLogger("LiteLLM").disabled = True
    return litellm
