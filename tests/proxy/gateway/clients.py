"""The providers' own SDKs, each holding one short conversation with a gateway in this process."""

import json

import httpx
import pytest

from tests.endpoint import Call
from twinyard.proxy.gateway.app import app_for
from twinyard.proxy.gateway.endpoint import Endpoint
from twinyard.proxy.gateway.gateway import Gateway
from twinyard.proxy.gateway.protocols.protocol import Decoding
from twinyard.proxy.gateway.translation import is_installed

needs_litellm = pytest.mark.skipif(not is_installed(), reason="LiteLLM is not installed")

KEY = "sk-real-0123456789abcdef"
SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}}
SYSTEM, QUESTION, RESULT = "Be brief.", "Is it raining?", "dry"


def forecaster(messages, tools):
    if messages[-1].role == "tool":
        return f"It is {messages[-1].text}."
    return ["Let me look.", Call(next(iter(tools)), {"city": "Malmö"})]


def gateway_to(endpoint, protocol="chat", *, limits=None, model="chosen", decoding=None, **hooks):
    return Gateway(Endpoint(endpoint.url, (protocol,), model, KEY, decoding or Decoding()), limits, **hooks)


def http(gateway):
    return httpx.Client(transport=httpx.WSGITransport(app_for(gateway)), base_url="http://gateway", trust_env=False)


def openai_for(gateway):
    from openai import OpenAI

    return OpenAI(api_key="made-up", base_url="http://gateway/v1", http_client=http(gateway))


def anthropic_for(gateway):
    from anthropic import Anthropic

    return Anthropic(api_key="made-up", base_url="http://gateway", http_client=http(gateway))


def google_for(gateway):
    from google.genai import Client

    return Client(api_key="made-up", http_options={"base_url": "http://gateway", "httpx_client": http(gateway)})


def chat(gateway, streamed):
    completions = openai_for(gateway).chat.completions
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": QUESTION}]
    tools = [{"type": "function", "function": {"name": "weather", "parameters": SCHEMA}}]

    def ask():
        if not streamed:
            return completions.create(model="mine", messages=messages, tools=tools).choices[0].message
        with completions.stream(model="mine", messages=messages, tools=tools) as stream:
            return stream.get_final_completion().choices[0].message

    (call,) = (said := ask()).tool_calls
    messages += [said.model_dump(exclude_none=True), {"role": "tool", "tool_call_id": call.id, "content": RESULT}]
    return json.loads(call.function.arguments), ask().content


def responses(gateway, streamed):
    api, items = openai_for(gateway).responses, [{"role": "user", "content": QUESTION}]
    request = {"model": "mine", "instructions": SYSTEM}
    request["tools"] = [{"type": "function", "name": "weather", "parameters": SCHEMA}]

    def ask():
        if not streamed:
            return api.create(input=items, **request)
        with api.stream(input=items, **request) as stream:
            return stream.get_final_response()

    call = (output := ask().output)[-1]
    items += [item.model_dump(exclude_none=True, warnings=False) for item in output]
    items.append({"type": "function_call_output", "call_id": call.call_id, "output": RESULT})
    return json.loads(call.arguments), ask().output_text


def messages(gateway, streamed):
    api, said = anthropic_for(gateway).messages, [{"role": "user", "content": QUESTION}]
    request = {
        "model": "mine",
        "system": SYSTEM,
        "max_tokens": 99,
        "tools": [{"name": "weather", "input_schema": SCHEMA}],
    }

    def ask():
        if not streamed:
            return api.create(messages=said, **request).content
        with api.stream(messages=said, **request) as stream:
            return stream.get_final_message().content

    call = (content := ask())[-1]
    said.append({"role": "assistant", "content": content})
    said.append({"role": "user", "content": [{"type": "tool_result", "tool_use_id": call.id, "content": RESULT}]})
    return call.input, ask()[0].text


def gemini(gateway, streamed):
    client, contents = google_for(gateway), [{"role": "user", "parts": [{"text": QUESTION}]}]
    tools = [{"function_declarations": [{"name": "weather", "parameters_json_schema": SCHEMA}]}]
    request = {"model": "mine", "config": {"system_instruction": SYSTEM, "tools": tools}}

    def ask():
        if not streamed:
            return client.models.generate_content(contents=contents, **request)
        (whole,) = client.models.generate_content_stream(contents=contents, **request)
        return whole

    (call,) = (answer := ask()).function_calls
    result = {"function_response": {"name": call.name, "response": {"output": RESULT}}}
    contents += [answer.candidates[0].content, {"role": "user", "parts": [result]}]
    return call.args, ask().text


CLIENTS = {"chat": chat, "responses": responses, "messages": messages, "gemini": gemini}
