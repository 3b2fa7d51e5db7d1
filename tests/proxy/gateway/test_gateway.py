from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from email.utils import formatdate
from threading import Event
from types import SimpleNamespace

import pytest

from tests.endpoint import INPUT, OUTPUT, Call, Endpoint, Fail, Raw
from tests.proxy.gateway.clients import CLIENTS, KEY, forecaster, gateway_to, http, needs_litellm
from twinyard.proxy.gateway import gateway as module
from twinyard.proxy.gateway import sse, translation
from twinyard.proxy.gateway.gateway import Gateway, Limits
from twinyard.proxy.gateway.protocols import PROTOCOLS
from twinyard.proxy.gateway.recording import Recorder, Replay
from twinyard.proxy.gateway.request import Refusal, Request, route_of

FIRST = sse.write({"choices": [{"delta": {"content": "I won't"}}]})


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Time passes only by the gateway's waiting."""
    clock = SimpleNamespace(now=0.0, waits=[])

    class Waiting(Event):
        def wait(self, seconds):
            clock.now += seconds
            clock.waits.append(seconds)

    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(module, "Event", Waiting)
    return clock


def in_turn(*answers):
    left = list(answers)
    return Endpoint(lambda *_: left.pop(0) if left[1:] else left[0])


def ask(gateway, text="Hi", **more):
    return gateway.ask(
        Request(route_of("/v1/chat/completions"), {"messages": [{"role": "user", "content": text}], **more})
    )


@pytest.mark.parametrize("protocol", ["chat", pytest.param("gemini", marks=(pytest.mark.heavy, needs_litellm))])
def test_retry_after_is_honoured(clock, protocol):
    busy = [Fail(429, headers={"Retry-After": "7"}), Fail(429, headers={"Retry-After-Ms": "1500"}), Fail(429)]
    with in_turn(*busy, "Hello.") as endpoint:
        assert ask(gateway := gateway_to(endpoint, protocol))["choices"][0]["message"]["content"] == "Hello."
    assert (clock.waits, gateway.turns, gateway.failure) == ([7, 1.5, 2], 1, None)


def test_a_long_wait_is_an_error_and_holds_back_later_calls():
    with in_turn(Fail(429, "Tomorrow.", {"Retry-After": formatdate(2**32, usegmt=True)})) as endpoint:
        client = http(gateway := gateway_to(endpoint))
        answers = [client.post("/v1/chat/completions", json={"messages": []}) for _ in range(2)]
    assert [(a.status_code, int(a.headers["Retry-After"]) > 86400) for a in answers] == [(429, True)] * 2
    assert len(endpoint.requests) == 1 and "429: Tomorrow." in gateway.failure


@pytest.mark.parametrize(
    ("failure", "tries"),
    [(Fail(429, "insufficient_quota"), 1), (Fail(402), 1), (Fail(429), 9), (Fail(503), 3), (Fail(302), 1)],
)
def test_a_call_that_is_never_answered_stays_a_failure(failure, tries):
    with in_turn(*[failure] * tries, "Hello.") as endpoint:
        with pytest.raises(Refusal):
            ask(gateway := gateway_to(endpoint))
        assert len(endpoint.requests) == tries
        ask(gateway, "Something else")
    assert f"answered {failure.status}" in gateway.failure


def test_a_wrong_request_is_made_good_by_the_next_answer():
    with in_turn(Fail(400, "Too long."), "Hello.") as endpoint:
        with pytest.raises(Refusal):
            ask(gateway := gateway_to(endpoint))
        assert "Too long." in gateway.failure
        ask(gateway, "Shorter")
    assert gateway.failure is None


def test_an_endpoint_that_is_gone_is_a_failure():
    with in_turn("Hello.") as endpoint:
        gateway = gateway_to(endpoint)
    with pytest.raises(Refusal, match="connection"):
        ask(gateway)
    assert endpoint.url in gateway.failure


@pytest.mark.parametrize("said", [Fail(401, f"Bad: {KEY[:12]}"), Fail(400, f"Bad: {KEY}"), f"It is {KEY}"])
@pytest.mark.parametrize("streamed", [False, True])
def test_the_key_never_comes_back(said, streamed):
    with in_turn(said) as endpoint:
        client = http(gateway := gateway_to(endpoint))
        answer = client.post("/v1/chat/completions", json={"messages": [], "stream": streamed})
    assert KEY[:12] not in f"{answer.text} {gateway.failure} {gateway.transcript.lines}"


def test_events_pass_as_they_come():
    heard = Event()

    def chunks():
        yield FIRST
        assert heard.wait(60)
        yield sse.DONE

    with in_turn(Raw(chunks())) as endpoint:
        events = ask(gateway := gateway_to(endpoint), stream=True)
        assert next(events) == FIRST and gateway.busy
        heard.set()
        assert next(events) == sse.DONE and gateway.turns == 1


@pytest.mark.parametrize("ending", [[], [b'data: {"cho'], [sse.write({"error": {"message": "Oh"}}), sse.DONE]])
def test_a_stream_that_dies_is_a_failure_until_the_call_is_sent_again(ending):
    with in_turn(Raw([FIRST, *ending]), "Hello.") as endpoint:
        client, body = http(gateway := gateway_to(endpoint)), {"messages": [], "stream": True}
        with pytest.raises(ConnectionAbortedError):
            client.post("/v1/chat/completions", json=body)
        (line,) = gateway.transcript.lines
        assert (line["output"]["text"], line["error"]) == ("I won't", gateway.failure)
        client.post("/v1/chat/completions", json=body)
    assert gateway.failure is None


@pytest.mark.parametrize("protocol", ["responses", "messages", "gemini"])
def test_a_stream_without_its_end_is_a_failure_in_any_protocol(protocol, monkeypatch):
    whole = PROTOCOLS[protocol].stream

    def cut(body):
        for candidate in body.get("candidates", ()):
            del candidate["finishReason"]
        return list(whole(body))[:4]

    monkeypatch.setattr(PROTOCOLS[protocol], "stream", cut)
    with Endpoint(forecaster) as endpoint, suppress(Exception):
        CLIENTS[protocol](gateway := gateway_to(endpoint, protocol), streamed=True)
    assert "broke off" in gateway.failure


@pytest.mark.parametrize("content", [b"<html>", b"{}", FIRST.strip()])
def test_an_answer_that_is_none_is_a_failure(content):
    with in_turn(Raw([content])) as endpoint, pytest.raises(Refusal):
        ask(gateway := gateway_to(endpoint))
    assert content.decode() in gateway.failure and gateway.turns == 0


@pytest.mark.parametrize(
    ("limits", "words"),
    [(Limits(turns=2), "2 turns"), (Limits(tokens=INPUT + OUTPUT + 1), "19 tokens"), (Limits(seconds=15), "15 s")],
)
def test_a_limit_refuses_the_next_call(clock, limits, words):
    with in_turn("Hello.") as endpoint:
        gateway = gateway_to(endpoint, limits=limits)
        for _ in range(2):
            ask(gateway)
            clock.now += 10
        assert gateway.exhausted is None
        with pytest.raises(Refusal, match=words):
            ask(gateway)
    assert words in gateway.exhausted and len(endpoint.requests) == 2


def test_an_endpoint_that_only_keeps_the_line_open_is_given_up_in_time():
    given_up = Event()

    def blank_lines():
        for _ in range(1000):
            yield b"\n" * (not given_up.wait(0.01))

    with in_turn(Raw(blank_lines())) as endpoint, pytest.raises(Refusal, match="in time"):
        ask(gateway_to(endpoint, limits=Limits(seconds=0.5)))
    given_up.set()


def test_calls_at_once_do_not_get_past_the_limit():
    with in_turn("Hello.") as endpoint, ThreadPoolExecutor(8) as pool:
        gateway = gateway_to(endpoint, limits=Limits(turns=3))
        refused = [call.exception() for call in [pool.submit(ask, gateway) for _ in range(8)]]
    assert (refused.count(None), len(endpoint.requests)) == (3, 3)


def test_without_litellm_the_agent_is_told_what_to_install(monkeypatch):
    monkeypatch.setattr(translation, "is_installed", lambda: False)
    with in_turn("Hello.") as endpoint, pytest.raises(Refusal):
        ask(gateway := gateway_to(endpoint, "messages"))
    assert "twinyard[translate]" in gateway.failure


@pytest.mark.parametrize("protocol", CLIENTS)
def test_a_replay_gives_the_recorded_answers(protocol):
    with Endpoint(forecaster) as endpoint:
        outcome = CLIENTS[protocol](
            live := gateway_to(endpoint, protocol, keep=(recorder := Recorder({})).add), streamed=True
        )
    for streamed in (False, True):
        again = Gateway(replay := Replay(recorder.lines, {}))
        assert CLIENTS[protocol](again, streamed) == outcome
        assert (again.tokens, again.served, replay.unused) == (live.tokens, live.served, 0)


def test_a_replay_has_its_own_credentials_and_time_and_departs_at_anything_else():
    recorder = Recorder({"GITHUB_TOKEN": "ghp_old"})
    with in_turn(Call("shell", {"token": "ghp_old"})) as endpoint:
        ask(gateway_to(endpoint, keep=recorder.add), "Refund 4900 with ghp_old at 2026-03-01T09:00:00Z")
    lines = recorder.lines
    assert "ghp_old" not in str(lines)
    again = Gateway(Replay(lines, {"GITHUB_TOKEN": "ghp_new"}))
    with pytest.raises(Refusal, match='at the user message "Refund 5000'):
        ask(again, "Refund 5000 with ghp_new at 2026-03-01T09:00:00Z")
    assert "ghp_new" in str(ask(again, "Refund 4900 with ghp_new at 2027-01-02T10:11:12Z"))
    with pytest.raises(Refusal, match="a call more"):
        ask(again, "Refund 4900 with ghp_new at 2027-01-02T10:11:12Z")
    assert "Refund 5000" in again.failure and "Refund 5000" in again.transcript.lines[0]["input"][0]["text"]


def test_a_replay_takes_a_system_prompts_lines_in_any_order_and_no_other_line():
    def told(system):
        return {"messages": [{"role": "system", "content": system}]}

    with in_turn("Hello.") as endpoint:
        ask(gateway_to(endpoint, keep=(recorder := Recorder({})).add), **told("a\nb"))
    assert "Hello." in str(ask(Gateway(Replay(recorder.lines, {})), **told("b\na")))
    with pytest.raises(Refusal, match="at the system message"):
        ask(Gateway(Replay(recorder.lines, {})), **told("a\nc"))


def test_an_endpoint_may_stream_unasked():
    with in_turn(Raw([FIRST, sse.write({"choices": [{"finish_reason": "stop"}]})])) as endpoint:
        assert ask(gateway_to(endpoint))["choices"][0]["message"]["content"] == "I won't"


@pytest.mark.parametrize(("left", "fails"), [("Next", True), ("First", False), ("A title", False)])
def test_an_agent_that_stops_waiting_has_failed_unless_for_an_aside_or_a_call_sent_again(left, fails):
    tools = [{"type": "function", "function": {"name": "f"}}]
    with in_turn("Hello.") as endpoint:
        gateway = gateway_to(endpoint)
        unread = ask(gateway, left, stream=True, tools=[] if left == "A title" else tools)
        ask(gateway, "First", tools=tools)
        gateway.close()
        unread.close()
    assert gateway.abandoned == fails


def test_half_an_emoji_passes_and_endless_nesting_does_not():
    with in_turn("Hello.") as endpoint:
        client = http(gateway_to(endpoint))
        contents = (r'"\ud83d"', "[" * 250 + "]" * 250, "[" * 5000)
        bodies = (f'{{"messages": [{{"role": "user", "content": {content}}}]}}' for content in contents)
        assert [client.post("/v1/chat/completions", content=body).status_code for body in bodies] == [200, 400, 400]
