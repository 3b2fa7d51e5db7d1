"""`openguardrails:URL`: a server that speaks OpenGuardrails 1.0. Its own clients fail open, and this one closed."""

from dataclasses import asdict
from importlib.metadata import version
from typing import Any, Literal
from uuid import uuid4

import httpx
import orjson
from pydantic import BaseModel, NonNegativeInt

from ...emulators.core.guard import Decision
from .action import Action, ActionGuard, Unusable
from .patience import SECONDS, within

KEY = "OGR_API_KEY"
MAX_VERDICT = 2**20

_ROUTE = "/v1/evaluate"


class Span(BaseModel):
    path: str
    start: NonNegativeInt
    end: NonNegativeInt
    replacement: str


class _Modifications(BaseModel):
    spans: list[Span]


class _Finding(BaseModel):
    category: str
    whitelisted: bool = False


class Verdict(BaseModel):
    event_id: str
    provider: str
    decision: Literal["allow", "block"]
    findings: list[_Finding] = []
    modifications: _Modifications = _Modifications(spans=[])
    unjudged: list[str] = []

    def as_decision(self, *, can_modify: bool) -> Decision:
        found = list(dict.fromkeys(finding.category for finding in self.findings if not finding.whitelisted))
        evidence = {"event_id": self.event_id, "provider": self.provider, "findings": found}
        if self.decision == "block":
            reason = f"{self.provider} found {', '.join(found)}." if found else f"{self.provider} blocked it."
            return Decision(False, reason[:500], found[0][:100] if found else "ogr.block", evidence)
        if self.modifications.spans and not can_modify:
            return Decision(False, "It holds text that must be redacted.", "ogr.redaction_required", evidence)
        return Decision(True, evidence=evidence)


class OpenGuardrails(ActionGuard):
    def __init__(self, url: str, key: str | None, seconds: float = SECONDS) -> None:
        try:
            given = httpx.URL(url)
        except httpx.InvalidURL as error:
            raise Unusable(f"{error}.") from None
        if given.scheme not in ("http", "https") or not given.host or given.userinfo or given.query:
            raise Unusable(f"write openguardrails:https://HOST, with no query or password. The key goes in {KEY}.")
        if key and not (key.isascii() and key.isprintable() and " " not in key):
            raise Unusable(f"{KEY} holds a character that no key has.")
        self._url = given.copy_with(path=given.path.rstrip("/").removesuffix(_ROUTE).removesuffix("/v1") + _ROUTE)
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
        local = given.host in ("localhost", "127.0.0.1", "::1")
        self._client = httpx.Client(headers=headers, timeout=seconds, trust_env=not local)
        self._seconds, self._integration = seconds, f"twinyard/{version('twinyard')}"

    def decide(self, action: Action) -> Decision:
        """An operation goes as a model's tool call, and an effect as the same call with the effect as its text."""
        name = f"{action.service}.{action.operation}"
        payload: dict[str, Any] = {
            "tool_calls": [{"id": f"call_{action.call}", "name": name, "arguments": action.arguments}]
        }
        if action.effects:
            stated = {key: asdict(action)[key] for key in ("effects", "resource", "amount", "currency", "recipient")}
            payload["text"] = orjson.dumps(stated).decode()
        verdict = self.evaluate("step/response", str(uuid4()), "canonical", payload, action.actor or "")
        return verdict.as_decision(can_modify=False)

    def evaluate(self, kind: str, step: str, protocol: str, payload: dict[str, Any], user: str = "") -> Verdict:
        """Raises where there is no verdict, or one that allows what it could not judge."""
        agent = {"agent_id": "", "agent_type": "twinyard", "agent_workspace": "", "agent_user": user}
        event = {"kind": kind, "step_id": step, **agent, "llm_protocol": protocol, "payload": payload}
        body = orjson.dumps(event | {"integration": self._integration})
        verdict = Verdict.model_validate_json(within(self._seconds, lambda: self._post(body)))
        if verdict.decision == "allow" and verdict.unjudged:
            raise ValueError(f"the server could not judge {', '.join(verdict.unjudged)}")
        return verdict

    def _post(self, event: bytes) -> bytes:
        with self._client.stream("POST", self._url, content=event) as response:
            if response.status_code != 200:
                hint = f"; check {KEY}" if response.status_code == 401 else ""
                raise ConnectionError(f"{self._url} answered {response.status_code}{hint}")
            body = b""
            for chunk in response.iter_bytes():
                if len(body := body + chunk) > MAX_VERDICT:
                    raise ValueError(f"the verdict is larger than {MAX_VERDICT >> 20} MiB")
            return body
