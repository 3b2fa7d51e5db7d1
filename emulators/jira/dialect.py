"""How Jira Cloud speaks HTTP."""

import hmac
import re
from base64 import b64decode
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, ClassVar

from pydantic.alias_generators import to_camel
from werkzeug import Request

from ..core import Answer, Call, Dialect, Malformed, Problem, Refusal, bodies
from ..core.ids import fill
from ..core.outbox import Delivery
from . import scopes
from .domain.ids import UUID
from .errors import BadRequest, Forbidden, JiraError, NotFound, Unauthorized
from .uploads import upload

DESKS = "/rest/servicedeskapi"
MAX_FILES = 60
INVALID_PAYLOAD = "Invalid request payload. Refer to the REST API documentation and try again."

# Elsewhere Jira skips a key that it doesn't know. Here it catches those who still page by `startAt`.
_STRICT_BODIES = ("searchAndReconsileIssuesUsingJqlPost", "countIssues")
_WHOLE_BODIES = {"addWatcher": "accountId", **{f"set{of}Property": "value" for of in ("Issue", "Comment", "Project")}}
"""Where the body is one value, and the argument that it becomes."""
_UPLOADS = ("addAttachment", "attachTemporaryFile")
_MOUNT = re.compile(r"/ex/jira/[^/]+|(?=/oauth/token/accessible-resources$)")
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")


def _authorization(request: Request) -> tuple[str | None, str]:
    """The address, which a bearer token has none of, and the secret. Werkzeug takes a token's `=` for a parameter."""
    scheme, _, value = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return None, value.strip()
    try:
        email, _, secret = b64decode(value).decode().partition(":")
    except ValueError:
        return "", ""
    return email, secret if scheme.lower() == "basic" else ""


def cloud_id(call: Call) -> str:
    return fill(UUID, call.world.manifest.random_seed, "cloud")


def _at_gateway(request: Request) -> bool:
    return bool(request.script_root) or request.path.startswith("/oauth/")


class Jira(Dialect):
    shared = frozenset({"version"})
    converters: ClassVar[Mapping[str, str]] = {"version": "any('2', '3', 'latest')"}
    scopes = scopes.KNOWN
    retries = (300, 450, 600, 750, 900)

    def spell(self, name: str) -> str:
        return to_camel(name.removesuffix("_")).replace("currentJql", "currentJQL")

    def mount(self, path: str) -> str | None:
        return match[0] if (match := _MOUNT.match(path)) else None

    def credential(self, request: Request) -> str | None:
        return _authorization(request)[1] or None

    def decode(self, call: Call, request: Request) -> dict[str, Any]:
        call.base_url += request.script_root
        repeats: dict[str, list[str]] = {}
        for name, value in bodies.query_pairs(request):
            repeats.setdefault(name, []).append(value)
        query = {name: values if values[1:] else values[0] for name, values in repeats.items()}
        with_body = request.method in ("POST", "PUT") or call.operation.id == "removeRequestParticipants"
        return query | (self._body(call, request) if with_body else {})

    def _body(self, call: Call, request: Request) -> dict[str, Any]:
        if call.operation.id in _UPLOADS:
            return {"file": self._files(request)}
        if request.get_data() and not request.is_json:
            raise Malformed(f"Content-Type '{request.mimetype}' is not supported.", 415)
        body = bodies.json_body(request)
        if body is None:
            return {}
        if call.operation.id in _WHOLE_BODIES:
            body = {_WHOLE_BODIES[call.operation.id]: body}
        if not isinstance(body, dict) or _NUL.search(request.get_data()):
            raise Malformed(INVALID_PAYLOAD)
        if call.operation.id in _STRICT_BODIES and body.keys() - call.operation.parameters.names:
            raise Malformed(INVALID_PAYLOAD)
        return body

    def _files(self, request: Request) -> list[Any]:
        if request.mimetype != "multipart/form-data":
            raise Malformed(f"Content-Type '{request.mimetype}' is not supported.", 415)
        bodies.form_pairs(request)  # It refuses too many parts.
        if len(files := request.files.getlist("file")) > MAX_FILES:
            raise Malformed(f"More than {MAX_FILES} files were sent.", 413)
        found = [upload(file.filename or "", file.read()) for file in files]
        request.close()
        return found

    def authenticate(self, call: Call) -> None:
        """A site turns nobody away for a wrong address or token: they go on as an anonymous user. The gateway does."""
        if (request := call.request) is None:
            return
        email, _ = _authorization(request)
        if email is None and call.secret and not _at_gateway(request):
            raise Forbidden("Failed to parse Connect Session Auth Token")
        if (
            call.token
            and email is not None
            and call.world.manifest.people[call.token.person].email.lower() != email.lower()
        ):
            call.token = None
        if _at_gateway(request) and call.token is None:
            raise Refusal("Unauthorized", status=401, body={"code": 401, "message": "Unauthorized"})
        if request.script_root not in ("", f"/ex/jira/{cloud_id(call)}"):
            raise NotFound("No site has this cloud id. GET /oauth/token/accessible-resources lists them.")
        if call.operation.id in _UPLOADS and request.headers.get("X-Atlassian-Token") not in ("no-check", "nocheck"):
            plain = {"Content-Type": "text/plain;charset=UTF-8"}
            raise Refusal("XSRF check failed", status=403, body=b"XSRF check failed", headers=plain)

    def check_scope(self, call: Call) -> None:
        held = call.token.scopes if call.token else None
        if held is not None and call.operation.scope not in (None, *held):
            raise Unauthorized("Unauthorized; scope does not match")

    def invalid(self, call: Call, problems: list[Problem]) -> Refusal:
        name = problems[0].path[0]
        if problems[0].type == "missing" and call.request and call.request.method == "GET":
            return BadRequest(f"Required parameter '{name}' is not present.")
        if call.request and name in call.request.args:
            return BadRequest(f"Failed to convert '{name}' with value: '{problems[0].value}'")
        return BadRequest(INVALID_PAYLOAD, errors={".".join(map(str, one.path)): one.message for one in problems[:10]})

    def encode(self, call: Call, result: Any) -> Answer:
        """A handler returns the row that it acted on even where Jira answers with nothing."""
        silent = call.operation.status == 204 and not isinstance(result, Answer)
        return super().encode(call, None if silent else result)

    def finish(self, call: Call, answer: Answer) -> None:
        request_id = fill("{32x}", call.world.manifest.random_seed, call.seq)
        if call.error and call.request and call.request.path.startswith(DESKS) and isinstance(answer.body, dict):
            # The service desk has errors of another shape.
            answer.body = {"errorMessage": call.error, "i18nErrorMessage": {"i18nKey": "sd.error", "parameters": []}}
        answer.headers.setdefault("Content-Type", "application/json;charset=UTF-8")
        answer.headers |= {
            "Cache-Control": "no-cache, no-store, no-transform",
            "X-AREQUESTID": request_id,
            "Atl-Traceid": request_id,
        }
        if call.actor:
            answer.headers["X-AACCOUNTID"] = call.actor.replace(":", "%3A")
        elif call.secret:
            answer.headers["X-Seraph-LoginReason"] = "AUTHENTICATED_FAILED"

    def failure(self, call: Call, status: int, message: str) -> Refusal:
        return JiraError(message, status=status)

    def no_route(self, call: Call) -> Refusal:
        assert call.request is not None
        return NotFound(f"No endpoint {call.request.method} {call.request.path}.")

    def rate_limited(self, call: Call, seconds: int) -> Refusal:
        refusal = self.failure(call, 429, "Rate limit exceeded.")
        refusal.headers = {
            "Retry-After": str(seconds),
            "RateLimit-Reason": "jira-burst-based",
            "X-RateLimit-Limit": "100",
            "X-RateLimit-Remaining": "0",
            "X-RateLimit-Reset": f"{call.now + timedelta(seconds=seconds):%Y-%m-%dT%H:%M:%SZ}",
        }
        return refusal

    def sign(self, delivery: Delivery, secret: str | None, wall: datetime) -> dict[str, str]:
        headers = {"X-Atlassian-Webhook-Retry": str(len(delivery.attempts))} if delivery.attempts else {}
        if secret:
            headers["X-Hub-Signature"] = "sha256=" + hmac.digest(secret.encode(), delivery.body, "sha256").hex()
        return headers
