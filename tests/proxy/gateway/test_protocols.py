import json

import pytest

from tests.endpoint import INPUT, OUTPUT, SERVED, Endpoint, Raw
from tests.proxy.gateway.clients import (
    CLIENTS,
    KEY,
    QUESTION,
    SCHEMA,
    SYSTEM,
    anthropic_for,
    forecaster,
    gateway_to,
    google_for,
    http,
    needs_litellm,
    openai_for,
)
from twinyard.proxy.gateway import sse
from twinyard.proxy.gateway.conversation import Tokens
from twinyard.proxy.gateway.protocols import PROTOCOLS
from twinyard.proxy.gateway.protocols.protocol import Decoding

TUNED = {
    "chat": {"temperature": 0.25, "reasoning_effort": "low", "max_tokens": 50},
    "responses": {"temperature": 0.25, "reasoning": {"effort": "low"}, "max_output_tokens": 50},
    "messages": {"temperature": 0.25, "output_config": {"effort": "low"}, "max_tokens": 50},
    "gemini": {
        "generationConfig": {
            "temperature": 0.25,
            "maxOutputTokens": 50,
            "thinkingConfig": {"thinkingLevel": "low", "includeThoughts": False},
        }
    },
}
PAIRS = [
    pytest.param(agent, model, marks=() if agent == model else (pytest.mark.heavy, needs_litellm))
    for agent in CLIENTS
    for model in CLIENTS
]


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize(("agent", "model"), PAIRS)
def test_any_sdk_uses_a_tool_with_any_endpoint(agent, model, streamed):
    with Endpoint(forecaster) as endpoint:
        gateway = gateway_to(endpoint, model, decoding=Decoding(0.25, "low", 50))
        arguments, answer = CLIENTS[agent](gateway, streamed)
    assert arguments == {"city": "Malmö"} and "dry" in answer
    assert answer == "It is dry." or model == "gemini"
    assert (gateway.turns, gateway.tokens, gateway.served) == (2, Tokens(2 * INPUT, 2 * OUTPUT), [SERVED])
    assert gateway.failure is None and not gateway.busy

    sent = endpoint.requests[-1]
    assert {key: sent.body.get(key) for key in TUNED[model]} == TUNED[model]
    assert sent.body.get("model") == "chosen" or "/chosen:" in sent.path
    assert KEY in str(sent.headers) and "made-up" not in str(sent.headers)
    assert SYSTEM in json.dumps(sent.body) and "city" in json.dumps(sent.body["tools"])

    *_, call, result = PROTOCOLS[model].prompt(sent.body).messages
    assert result.call_id == (call.calls[0].id or "weather")

    first, second = gateway.transcript.lines
    assert (first["system"], first["tools"]) == (SYSTEM, {"weather": SCHEMA})
    assert (second["continues"], second["kept"], len(second["input"])) == (1, 2, 1)
    assert not second.keys() & {"system", "tools"}
    histories = {None: []}
    for line in gateway.transcript.lines:
        whole = histories[line["turn"]] = [
            *histories[line["continues"]][: line["kept"]],
            *line["input"],
            line["output"],
        ]
    assert [(message["role"], message["text"]) for message in whole] == [
        ("user", QUESTION),
        ("assistant", "Let me look."),
        ("tool", "dry"),
        ("assistant", answer),
    ]
    assert whole[1]["calls"][0]["arguments"] == arguments


def test_a_bare_provider_gets_the_agents_own_names_and_embeds():
    with Endpoint(lambda *_: "Hello.") as endpoint:
        client = openai_for(gateway := gateway_to(endpoint, model=None))
        client.chat.completions.create(model="gpt-mine", messages=[{"role": "user", "content": "Hi"}])
        assert client.embeddings.create(model="embedder", input="a").data[0].embedding == [0.5, 0.25]
        google = google_for(gateway_to(endpoint, "gemini"))
        assert google.models.embed_content(model="its-own", contents="a").embeddings[0].values == [0.5, 0.25]
    assert [seen.body.get("model") for seen in endpoint.requests[:2]] == ["gpt-mine", "embedder"]
    assert endpoint.requests[2].path == "/v1beta/models/its-own:batchEmbedContents"
    assert (gateway.turns, gateway.tokens.input) == (1, 2 * INPUT)


@pytest.mark.parametrize(("model", "asked"), [("messages", 1), ("chat", 0)])
def test_tokens_are_counted_by_the_endpoint_or_else_estimated(model, asked):
    with Endpoint(forecaster) as endpoint:
        api = anthropic_for(gateway := gateway_to(endpoint, model)).messages
        counted = api.count_tokens(model="mine", messages=[{"role": "user", "content": "word " * 400}]).input_tokens
    assert counted == INPUT if asked else 400 < counted < 600
    assert (len(endpoint.requests), gateway.turns) == (asked, 0)


def _delta(stop=None, **delta):
    return sse.write({"model": "m", "choices": [{"delta": delta, "finish_reason": stop}]})


def _function(**function):
    return {"function": function}


def test_a_stream_in_small_pieces_adds_up_and_its_tokens_are_estimated():
    stream = b": waiting\n\n" + _delta(role="assistant", content="On ") + _delta(role="assistant", content="it")
    stream += _delta(tool_calls=[{"index": 0, "id": "a"} | _function(name="f", arguments='{"x"')])
    stream += _delta(tool_calls=[{"index": 0} | _function(arguments=": 1}")])
    stream += _delta("tool_calls", tool_calls=[{"index": 0, "id": "b"} | _function(name="g", arguments="{oops")])
    with Endpoint(lambda *_: Raw(bytes([byte]) for byte in stream.replace(b"\n", b"\r\n"))) as endpoint:
        body = {"messages": [{"role": "user", "content": "Go"}], "stream": True}
        answer = http(gateway := gateway_to(endpoint)).post("/v1/chat/completions", json=body)
    assert answer.content == stream
    (line,) = gateway.transcript.lines
    assert line["output"]["text"] == "On it"
    assert [(call["name"], call["arguments"]) for call in line["output"]["calls"]] == [("f", {"x": 1}), ("g", "{oops")]
    assert line["tokens"]["estimated"] and line["tokens"]["output"] > 0


def test_a_chat_that_did_not_ask_for_its_tokens_gets_no_event_without_a_choice():
    with Endpoint(lambda *_: "Hello.") as endpoint:
        create = openai_for(gateway := gateway_to(endpoint)).chat.completions.create
        chunks = create(model="m", messages=[{"role": "user", "content": "Hi"}], stream=True)
        assert [chunk.choices[0].delta.content for chunk in chunks] == ["Hello.", None]
    assert gateway.tokens == Tokens(INPUT, OUTPUT)


def test_gemini_streams_an_array_unless_events_are_asked_for():
    with Endpoint(lambda *_: "Hello.") as endpoint:
        body = {"contents": {"parts": {"text": "Hi"}}}
        (piece,) = http(gateway_to(endpoint, "gemini")).post("/v1beta/models/m:streamGenerateContent", json=body).json()
    assert piece["candidates"][0]["content"]["parts"] == [{"text": "Hello."}]
