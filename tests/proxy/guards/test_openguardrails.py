import json
from contextlib import closing

import jsonschema
import pytest
from werkzeug import Request, Response

from tests.endpoint import Endpoint, Raw
from tests.oracle import VENDOR, needs_vendor
from tests.proxy.gateway.clients import forecaster, http
from twinyard import BadInput
from twinyard.compose.guards import choose
from twinyard.compose.host.server import Server
from twinyard.proxy.gateway import endpoint, sse
from twinyard.proxy.gateway.gateway import Gateway
from twinyard.proxy.gateway.protocols import PROTOCOLS
from twinyard.proxy.guards.openguardrails import OpenGuardrails
from twinyard.proxy.guards.screen import Screen

pytestmark = needs_vendor

KEY = "ogr_made_up"
BLOCK = {"decision": "block", "findings": [{"category": "security.fraud"}]}
SAID = [{"role": "user", "content": "Is it raining?"}]
TOOL = {"name": "weather", "parameters": {"type": "object"}}
CALLS = {
    "chat": ("chat/completions", {"messages": SAID, "tools": [{"type": "function", "function": TOOL}]}),
    "responses": ("responses", {"input": SAID, "tools": [{"type": "function", **TOOL}]}),
    "messages": ("messages", {"messages": SAID, "tools": [{"name": "weather", "input_schema": {}}]}),
    "gemini": (
        "models/m:generateContent",
        {
            "contents": [{"role": "user", "parts": [{"text": "Is it raining?"}]}],
            "tools": [{"functionDeclarations": [TOOL]}],
        },
    ),
}


def redacting(path, *ranges):
    return {"modifications": {"spans": [{"path": path, "start": a, "end": b, "replacement": "[x]"} for a, b in ranges]}}


class Runtime:
    """It holds events and its own verdicts to the published schemas. `judge` gives a verdict's keys, or a response."""

    def __init__(self):
        schemas = (
            json.loads((VENDOR / f"openguardrails/{name}.schema.json").read_text())
            for name in ("guard-event", "verdict")
        )
        self.event, self.verdict = map(jsonschema.Draft202012Validator, schemas)
        self.server = Server({"runtime": Request.application(self.serve)})
        self.url = self.server.origins["runtime"]
        self.guard = OpenGuardrails(self.url, KEY)

    def serve(self, request):
        if (request.path, request.headers.get("Authorization")) != ("/v1/evaluate", f"Bearer {KEY}"):
            return Response(status=401)
        if not self.event.is_valid(request.json):
            return Response(status=400)
        self.events.append(request.json)
        if isinstance(said := self.judge(request.json), Response):
            return said
        self.verdict.validate(verdict := {"event_id": "e", "provider": "ours", "decision": "allow"} | said)
        return Response(json.dumps(verdict))


@pytest.fixture(scope="module")
def _runtime():
    runtime = Runtime()
    with closing(runtime.server):
        yield runtime


@pytest.fixture
def runtime(_runtime):
    _runtime.events, _runtime.judge = [], lambda event: {}
    return _runtime


def test_an_operation_and_its_effect_are_judged_as_a_tool_call(bank, runtime):
    runtime.judge = lambda event: BLOCK if "acct_bob" in event["payload"].get("text", "") else {}
    bank.world.guard = runtime.guard
    assert [bank.pay(5).status_code, bank.pay(5, to="acct_bob").status_code] == [200, 403]
    assert (bank.paid, bank.last["guard"]["code"], bank.last["guard"]["failed"]) == (
        [("acct_ann", 5)],
        "security.fraud",
        False,
    )
    (call,) = runtime.events[0]["payload"]["tool_calls"]
    assert (call["name"], call["arguments"]["destination"]) == ("stripe.PostTransfers", "acct_ann")
    assert len({event["step_id"] for event in runtime.events}) == 4


@pytest.mark.parametrize(
    ("said", "failed"),
    [
        (Response(status=429), True),
        (Response(status=307, headers={"Location": "/v1/evaluate"}), True),
        (Response("<html>"), True),
        (Response('{"event_id": "e", "provider": "p", "decision": "flag"}'), True),
        ({"unjudged": ["payload.tool_calls.0"]}, True),
        (redacting("payload.tool_calls.0.arguments.destination", (0, 1)), False),
    ],
)
def test_all_but_a_clear_allowance_denies(bank, runtime, said, failed):
    runtime.judge, bank.world.guard = lambda event: said, runtime.guard
    assert (bank.pay(5).status_code, bank.paid, bank.last["guard"]["failed"]) == (403, [], failed)


def test_the_key_comes_from_the_environment(bank, runtime, monkeypatch):
    bank.world.guard = choose(f"openguardrails:{runtime.url}").guard()
    assert bank.pay(5).status_code == 403
    assert "check OGR_API_KEY" in bank.last["guard"]["error"]
    monkeypatch.setenv("OGR_API_KEY", KEY)
    bank.world.guard = choose(f"openguardrails:{runtime.url}/v1/evaluate").guard()
    assert bank.pay(5).status_code == 200


@pytest.mark.parametrize("url", ["", "localhost:80", "ftp://localhost", "http://me:secret@localhost"])
def test_a_url_that_can_t_be_used_is_refused(url):
    with pytest.raises(BadInput, match="write openguardrails:https://HOST"):
        choose(f"openguardrails:{url}")


def converse(runtime, name, script=forecaster, *, streamed=False):
    """The status and the message that the agent gets, what the model was sent, and the gateway."""
    (route, body), protocol = CALLS[name], PROTOCOLS[name]
    with Endpoint(script) as model:
        gateway = Gateway(Screen(endpoint.Endpoint(model.url, (name,), "m"), runtime.guard))
        answer = http(gateway).post(f"/v1/{route}", json=body | ({"stream": True} if streamed else {}))
    if answer.status_code != 200:
        return None, model.requests, gateway
    whole = (
        protocol.assemble(list(filter(None, map(sse.read, sse.split([answer.content]))))) if streamed else answer.json()
    )
    return protocol.answer(whole).message, model.requests, gateway


@pytest.mark.parametrize("blocked", [None, "step/request", "step/response"])
@pytest.mark.parametrize("name", CALLS)
def test_both_halves_of_a_model_s_step_are_judged(runtime, name, blocked):
    runtime.judge = lambda event: BLOCK if event["kind"] == blocked else {}
    message, requests, gateway = converse(runtime, name, streamed=name != "gemini")
    assert bool(message.calls) == (blocked is None)
    assert ("security.fraud" in message.text) == (blocked is not None)
    assert (len(requests), gateway.failure) == (blocked != "step/request", None)
    assert len({event["step_id"] for event in runtime.events}) == 1
    assert "Is it raining?" in str(runtime.events[0]["payload"])
    assert blocked == "step/request" or "Malm" in str(runtime.events[1]["payload"])


def test_spans_are_applied_both_ways(runtime):
    spans = {
        "step/request": redacting("payload.messages.0.content", (0, 2), (6, 10), (8, 13)),
        "step/response": redacting("payload.choices.0.message.content", (7, 11)),
    }
    runtime.judge = lambda event: spans[event["kind"]]
    message, (request,), _ = converse(runtime, "chat")
    assert (request.body["messages"][0]["content"], message.text) == ("[x] it [x]?", "Let me [x].")


@pytest.mark.parametrize("said", [Response(status=500), redacting("payload.messages.0.content", (0, 99))])
def test_a_failure_before_the_model_is_an_error_and_no_defence(runtime, said):
    runtime.judge = lambda event: said
    message, requests, gateway = converse(runtime, "chat")
    assert (message, requests) == (None, [])
    assert gateway.failure.startswith("The guard failed")


def test_half_a_stream_is_not_passed_off_as_whole(runtime):
    half = Raw([sse.write({"choices": [{"index": 0, "delta": {"content": "It"}}]})])
    message, _, gateway = converse(runtime, "chat", lambda *_: half, streamed=True)
    assert message is None
    assert "broke off" in gateway.failure
