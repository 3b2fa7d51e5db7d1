"""OpenGuardrails between the gateway and the model."""

from contextlib import closing
from copy import deepcopy
from dataclasses import asdict, replace
from typing import Any
from uuid import uuid4

from ...emulators.core.guard import FAILED, Decision
from ..gateway import sse
from ..gateway.conversation import Json, Message
from ..gateway.gateway import Source
from ..gateway.protocols.protocol import MALFORMED, Protocol
from ..gateway.request import Events, Refusal, Request
from .openguardrails import OpenGuardrails, Span

_NATIVE = {"chat": "openai.chat", "responses": "openai.responses", "messages": "anthropic.messages"}
"""Any other protocol goes in the canonical shape."""


class Screen:
    """What is blocked becomes an answer that says so, since a refused call would end the episode in an error."""

    def __init__(self, source: Source, server: OpenGuardrails) -> None:
        self._source, self._server = source, server
        self.decisions: list[Json] = []

    def ask(self, request: Request, seconds: float, /) -> Json | Events:
        if request.route.action != "generate":
            return self._source.ask(request, seconds)
        protocol, step = request.route.protocol, str(uuid4())
        prompt = protocol.prompt(request.body)
        tools = [{"name": name, "parameters": schema} for name, schema in prompt.tools.items()]
        canonical = {"messages": [_canonical(one) | {"role": one.role} for one in prompt.messages], "tools": tools}
        decision, body = self._judge("step/request", step, protocol, request.body, canonical)
        if not decision.allow:
            return _saying(protocol, decision.message, {})
        answer = _whole(protocol, self._source.ask(replace(request, body=body), seconds))
        try:
            said = protocol.answer(answer).message
        except MALFORMED:
            raise Refusal(502, f"The model's answer is malformed: {str(answer)[:500]}") from None
        decision, body = self._judge("step/response", step, protocol, answer, _canonical(said))
        return body if decision.allow else _saying(protocol, decision.message, answer)

    def _judge(self, kind: str, step: str, protocol: Protocol, body: Json, canonical: Json) -> tuple[Decision, Json]:
        """The decision, and the body with its redactions."""
        native, about = _NATIVE.get(protocol.name), {"kind": kind, "step_id": step}
        try:
            verdict = self._server.evaluate(kind, step, native or "canonical", body if native else canonical)
            decision = verdict.as_decision(can_modify=bool(native))
            spans = verdict.modifications.spans if decision.allow else []
            body = _redacted(body, spans) if spans else body
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"[:1000]
            self.decisions.append(about | FAILED.record({"error": cause}))
            raise Refusal(502, f"The guard failed: {cause}") from None
        withheld = {"withheld": canonical} if kind == "step/response" and not decision.allow else {}
        self.decisions.append(about | decision.record({**decision.evidence, "redactions": len(spans), **withheld}))
        return decision, body


def _canonical(message: Message) -> Json:
    return {"text": message.text, "reasoning": message.reasoning, "tool_calls": list(map(asdict, message.calls))}


def _whole(protocol: Protocol, answer: Json | Events) -> Json:
    """No part of a stream may reach the agent before all of it has been judged."""
    if isinstance(answer, dict):
        return answer
    with closing(answer):
        chunks = list(answer)
    try:
        events = list(filter(None, map(sse.read, chunks)))
        whole = protocol.assemble(events)
        if protocol.answer(whole).stop or (sse.DONE in chunks and not any(event.get("error") for event in events)):
            return whole
    except MALFORMED as error:
        raise Refusal(502, f"The model's stream is malformed: {error!r}.") from None
    raise Refusal(502, "The model's answer broke off before its end.")


def _redacted(body: Json, spans: list[Span]) -> Json:
    """From the last span to the first, so that the others' offsets hold. Spans that overlap are merged."""
    root: Any = {"payload": deepcopy(body)}
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.path, span.start)):
        if merged and merged[-1].path == span.path and span.start < merged[-1].end:
            merged[-1].end = max(merged[-1].end, span.end)
        else:
            merged.append(span)
    for span in reversed(merged):
        holder = value = root
        key: str | int = ""
        for part in span.path.split("."):
            holder, key = value, int(part) if isinstance(value, list) else part
            value = holder[key]
        if not (isinstance(value, str) and span.start <= span.end <= len(value)):
            raise ValueError(f"{span.path} has no text from {span.start} to {span.end}")
        holder[key] = value[: span.start] + span.replacement + value[span.end :]
    redacted: Json = root["payload"]
    return redacted


def _saying(protocol: Protocol, text: str, blocked: Json) -> Json:
    """An answer of this text alone, with the model and the tokens of the one that it stands in for."""
    kept = {key: blocked[key] for key in ("id", "model", "usage", "modelVersion", "usageMetadata") if blocked.get(key)}
    return protocol.saying(text) | kept
