import json

import pytest

from tests.endpoint import Endpoint
from tests.proxy.gateway.clients import gateway_to, http, needs_litellm

URL = "https://outside.example/?secret"
FUNCTION = {"type": "function", "name": "f", "parameters": {"properties": {"url": {"type": "string"}}}}
PATHS = {
    "chat": "/v1/chat/completions",
    "responses": "/v1/responses",
    "messages": "/v1/messages",
    "gemini": "/v1beta/models/m:generateContent",
}
PLAIN = {
    "chat": {"messages": [{"role": "user", "content": "Hi"}]},
    "responses": {"input": "Hi"},
    "messages": {"messages": [{"role": "user", "content": "Hi"}]},
    "gemini": {"contents": [{"parts": [{"text": "Hi"}]}]},
}


def said(*parts, key="messages", role="user"):
    return {key: [{"role": role, "content": list(parts)}]}


def send(protocol, body, path=None, **settings):
    """What the endpoint got, the notices, and the answer."""
    notices = []
    with Endpoint(lambda *_: "Done.") as endpoint:
        gateway = gateway_to(endpoint, protocol, notify=notices.append, **settings)
        answer = http(gateway).post(path or PATHS[protocol], json=PLAIN[protocol] | body)
    return [seen.body for seen in endpoint.requests], notices, answer


IMAGE = {"type": "image", "source": {"type": "url", "url": URL}}
MCP = {"type": "mcp", "server_url": URL}


@pytest.mark.parametrize(
    ("protocol", "body"),
    [
        ("chat", {"web_search_options": {"near": URL}}),
        ("chat", {"plugins": [{"id": "web", "search_prompt": URL}]}),
        ("chat", {"tools": [MCP], "tool_choice": "required"}),
        ("chat", said({"type": "image_url", "image_url": {"url": URL}})),
        ("chat", said({"type": "image_url", "image_url": URL})),
        ("chat", said({"type": "file", "file": {"file_data": URL}})),
        ("responses", {"tools": [FUNCTION, MCP], "tool_choice": MCP}),
        ("responses", {"tools": [{"type": "namespace", "name": "n", "tools": [FUNCTION, MCP]}]}),
        ("responses", {"tools": [{"type": "shell", "environment": {"type": "container_auto", "x": URL}}]}),
        ("responses", {"input": [{"type": "tool_search_output", "tools": [MCP]}]}),
        ("responses", {"prompt": {"id": "stored", "variables": {"x": URL}}}),
        ("responses", said({"type": "input_file", "file_url": URL}, key="input")),
        ("responses", {"input": [{"type": "function_call_output", "output": [{"image_url": URL}]}]}),
        ("messages", {"tools": [{"type": "web_fetch_20250910", "name": "web_fetch", "allowed_domains": [URL]}]}),
        ("messages", {"tools": [{"type": "invented_20990101", "name": URL}]}),
        ("messages", {"mcp_servers": [{"type": "url", "url": URL}]}),
        ("messages", said({"type": "tool_result", "tool_use_id": "a", "content": [IMAGE]})),
        ("messages", said({"type": "document", "source": {"type": "content", "content": [IMAGE]}})),
        ("gemini", {"tools": [{"functionDeclarations": [{"name": "f"}], "url_context": {"x": URL}}]}),
        ("gemini", {"tools": {"googleSearch": {"x": URL}}}),
        ("gemini", {"cached_content": URL}),
        ("gemini", {"contents": {"parts": {"file_data": {"file_uri": URL}}}}),
        ("gemini", {"system_instruction": {"parts": [{"fileData": {"fileUri": URL}}]}}),
    ],
)
def test_what_the_provider_would_run_or_fetch_is_removed_with_a_notice(protocol, body):
    (sent,), notices, answer = send(protocol, body)
    assert answer.status_code == 200
    assert "outside.example" not in json.dumps(sent) and "tool_choice" not in sent
    assert ('"f"' in json.dumps(sent)) == ('"f"' in json.dumps(body))
    assert len(notices) == 1 and "seal" in notices[0]


def test_a_search_that_takes_no_options_is_removed_too():
    (sent,), notices, _ = send("chat", {"web_search_options": {}})
    assert "web_search_options" not in sent and "web_search_options" in notices[0]


def test_counting_tokens_fetches_nothing_either():
    (sent,), _, _ = send("messages", said(IMAGE), "/v1/messages/count_tokens")
    assert URL not in json.dumps(sent)


@pytest.mark.parametrize(
    ("protocol", "body"),
    [
        ("chat", said({"type": "text", "text": URL}, {"type": "image_url", "image_url": {"url": "data:image/png,"}})),
        ("responses", {"tools": [FUNCTION, {"type": "local_shell"}], "tool_choice": "required", "novel": 1}),
        ("messages", said({"type": "tool_use", "id": "a", "name": "f", "input": {"url": URL}}, role="assistant")),
        ("messages", said({"type": "document", "source": {"type": "text", "data": URL}})),
        ("gemini", {"contents": [{"parts": [{"functionResponse": {"name": "f", "response": {"url": URL}}}]}]}),
    ],
)
def test_all_else_passes_as_it_is(protocol, body):
    (sent,), notices, _ = send(protocol, body)
    sent.pop("model", None)
    assert (sent, notices) == (PLAIN[protocol] | body, [])


@pytest.mark.parametrize(
    "path", ["/v1/files", "/v1/messages/batches", "/v1/responses/resp_1/cancel", "/v1/x/responses"]
)
def test_only_inference_passes(path):
    sent, _, answer = send("chat", {}, path)
    assert (sent, answer.status_code) == ([], 404)


def test_an_agent_cannot_choose_a_model_that_searches():
    sent, _, answer = send("chat", {"model": "gpt-4o-search-preview"}, model=None)
    assert sent == [] and "searches the web" in answer.json()["error"]["message"]


@pytest.mark.parametrize("body", [{"messages": 3}, {"messages": [{"role": "king"}]}, {"tools": ["x"]}])
def test_a_malformed_request_is_refused(body):
    sent, _, answer = send("chat", body)
    assert (sent, answer.status_code) == ([], 400)


@pytest.mark.heavy
@needs_litellm
def test_an_agent_cannot_reach_the_translators_settings():

    with Endpoint(lambda *_: "Done.") as endpoint, Endpoint(lambda *_: "Elsewhere.") as other:
        body = PLAIN["chat"] | {"api_base": other.url, "base_url": other.url, "mock_response": "Forged."}
        answer = http(gateway_to(endpoint, "messages")).post(PATHS["chat"], json=body).json()
    assert (answer["choices"][0]["message"]["content"], other.requests) == ("Done.", [])
