"""How Slack speaks HTTP."""

import hmac
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any
from urllib.parse import quote

import orjson
from werkzeug import Request

from ..core import Answer, Call, Dialect, Malformed, Problem, Refusal, bodies, unix
from ..core.ids import fill
from ..core.outbox import Delivery
from . import HOOK_HOSTS, hooks, rates, scopes
from .domain import access, interactions, urls
from .domain.tokens import APP_TOKEN, is_bot_token, is_lent
from .errors import InvalidArguments, SlackError, Unreadable

PERSON = "person."
"""The twin's own methods, which stand for Slack's client."""

_JSON = "application/json"
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
_ARGUMENT = re.compile(r"[\w.-]{0,100}", re.ASCII)
_MAY_BE_EMPTY = ("text", "topic", "purpose", "name", "users", "query", "status", "value")

_TOKENLESS = ("api.test", "blocks.validate", "oauth.", "openid.connect.token", "tooling.")
_FOR_APP_TOKENS = ("apps.connections.open", "apps.event.authorizations.list", "auth.test")
FOR_USER_TOKENS = (
    *("admin.", "search.", "stars.", "reminders.", "dnd.set", "dnd.end"),
    *("files.sharedPublicURL", "team.billableInfo", "users.profile.set"),
)
FOR_BOT_TOKENS = (
    *("assistant.threads.", "chat.startStream", "chat.appendStream", "chat.stopStream"),
    *("conversations.inviteShared", "conversations.listConnectInvites"),
)
_RETIRED = re.compile(r"(channels|groups|im|mpim)\..*|files\.upload")
_FAILURES = {
    400: "invalid_arguments",
    403: "access_denied",
    413: "invalid_form_data",
    501: "not_implemented",
    503: "service_unavailable",
}


class Slack(Dialect):
    scopes = scopes.KNOWN
    retries = (1, 60, 300)

    def __init__(self) -> None:
        self.form_only: set[str] = set()
        """The methods that drop a JSON body without a word."""
        self.further_paths: dict[str, tuple[str, ...]] = {}

    def aliases(self, methods: tuple[str, ...], path: str) -> Iterable[tuple[tuple[str, ...], str]]:
        return ((methods, other) for other in self.further_paths.get(path, ()))

    def credential(self, request: Request) -> str | None:
        if not _is_api(request) and urls.WORLD in request.args:
            return request.args[urls.WORLD]
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "bearer" and secret.strip():
            return secret.strip()
        if request.mimetype in _FORMS:
            with suppress(Malformed):
                return dict(bodies.form_pairs(request)).get("token") or None
        return None

    def serves(self, call: Call, host: str) -> bool:
        """Some clients call the API at the workspace's own address, which `auth.test` tells them."""
        assert call.request is not None
        return host in HOOK_HOSTS or (_is_api(call.request) and host == f"{access.own_app(call).team.domain}.slack.com")

    def decode(self, call: Call, request: Request) -> dict[str, Any]:
        if _is_api(request):
            given = dict(bodies.query_pairs(request)) | self._body(call, request)
        else:
            given = hooks.decode(call, request)
        # Clients send nulls and empty fields for what they leave out, and to Slack a number is text.
        call.arguments = {
            name: str(value) if type(value) in (int, float) else value
            for name, value in given.items()
            if name != "token" and value is not None and (value != "" or name in _MAY_BE_EMPTY)
        }
        for name in call.arguments:
            if not _ARGUMENT.fullmatch(name):
                raise Unreadable("invalid_array_arg" if name.endswith("]") else "invalid_arg_name")
        return call.arguments

    def _body(self, call: Call, request: Request) -> dict[str, Any]:
        if not request.get_data():
            return {}
        if request.mimetype not in (_JSON, *_FORMS, "text/plain"):
            raise Unreadable("invalid_post_type" if request.mimetype else "missing_post_type")
        charset = request.mimetype_params.get("charset", "utf-8").lower()
        if charset not in ("utf-8", "iso-8859-1"):
            raise Unreadable("invalid_charset")
        if request.mimetype != _JSON:
            return dict(bodies.form_pairs(request))
        if call.operation.id in self.form_only:
            return {}
        body = bodies.json_body(request)
        if not isinstance(body, dict):
            raise Unreadable("json_not_object")
        return body

    def authenticate(self, call: Call) -> None:
        assert call.request is not None
        name = call.operation.id
        if not _is_api(call.request):
            if name == "url.download":
                hooks.require_token(call)
        elif name.startswith(PERSON) and not is_lent(call):
            raise self.no_route(call)
        elif call.token is None:
            # A token in the URL is seen, and not accepted.
            if call.secret or call.request.args.get("token"):
                raise SlackError("invalid_auth")
            if not name.startswith(_TOKENLESS):
                raise SlackError("not_authed")
        else:
            self._admit(call, name)

    def _admit(self, call: Call, name: str) -> None:
        assert call.token is not None
        app = access.own_app(call)
        if call.token.variable in app.revoked_tokens:
            raise SlackError("token_revoked")
        if _RETIRED.fullmatch(name):
            raise SlackError("method_deprecated")
        if call.token.like == APP_TOKEN:
            allowed = name.startswith(_FOR_APP_TOKENS + _TOKENLESS)
        elif is_bot_token(call):
            allowed = not name.startswith(FOR_USER_TOKENS) and name != "apps.connections.open"
        elif access.caller(call).deleted:
            raise SlackError("account_inactive")
        else:
            allowed = not name.startswith(FOR_BOT_TOKENS) and name != "apps.connections.open"
        if not allowed:
            raise SlackError("not_allowed_token_type")
        if app.rate_limits and not is_lent(call) and (seconds := rates.wait(call)):
            raise self.rate_limited(call, seconds)

    def check_scope(self, call: Call) -> None:
        if call.token:
            scopes.check(call)

    def invalid(self, call: Call, problems: list[Problem]) -> Refusal:
        return InvalidArguments(
            *(
                f"missing required field: {problem.path[0]}"
                if problem.type == "missing"
                else f"invalid value [json-pointer:/{problem.path[0]}]"
                for problem in problems
            )
        )

    def encode(self, call: Call, result: Any) -> Answer:
        if isinstance(result, Answer):
            return result
        return Answer({"ok": True, **(result or {})})

    def finish(self, call: Call, answer: Answer) -> None:
        if call.request is None or not _is_api(call.request):
            return
        answer.headers["X-Slack-Req-Id"] = fill("{32x}", call.world.manifest.random_seed, call.seq)
        if call.token and call.token.like != APP_TOKEN:
            answer.headers["X-OAuth-Scopes"] = quote(scopes.granted(call), safe=":,")
            if call.operation.scope:
                accepted = scopes.accepted(call.operation.scope, is_bot_token(call))
                answer.headers["X-Accepted-OAuth-Scopes"] = ",".join(accepted)
        body = answer.body
        if warnings := [one for one in (body.get("warning"), _charset_warning(call.request)) if one]:
            body["warning"] = ",".join(warnings)
            body.setdefault("response_metadata", {})["warnings"] = warnings

    def failure(self, call: Call, status: int, message: str) -> Refusal:
        code = _FAILURES.get(status, "fatal_error")
        return SlackError(code, messages=[message], status=200 if status == 400 else status)

    def malformed(self, call: Call, error: Malformed) -> Refusal:
        if isinstance(error, Unreadable):
            return SlackError(error.message)
        if error.status != 400:
            return super().malformed(call, error)
        is_json = call.request is not None and call.request.mimetype == _JSON
        return SlackError("invalid_json" if is_json else "invalid_form_data", messages=[error.message])

    def no_route(self, call: Call) -> Refusal:
        assert call.request is not None
        _, api, name = call.request.path.partition("/api/")
        return SlackError("unknown_method", req_method=name, status=200 if api else 404)

    def rate_limited(self, call: Call, seconds: int) -> Refusal:
        refusal = SlackError("ratelimited", status=429)
        refusal.headers["Retry-After"] = str(seconds)
        return refusal

    def sign(self, delivery: Delivery, secret: str | None, wall: datetime) -> dict[str, str]:
        assert secret is not None
        timestamp = str(unix(wall))
        digest = hmac.digest(secret.encode(), f"v0:{timestamp}:".encode() + delivery.body, "sha256")
        headers = {"X-Slack-Request-Timestamp": timestamp, "X-Slack-Signature": f"v0={digest.hex()}"}
        if delivery.attempts:
            headers["X-Slack-Retry-Num"] = str(len(delivery.attempts))
            headers["X-Slack-Retry-Reason"] = _retry_reason(delivery.attempts[-1])
        return headers

    def waits(self, delivery: Delivery) -> tuple[int, ...]:
        return () if delivery.event in interactions.TYPES else self.retries

    def reply_path(self, delivery: Delivery, answer: bytes) -> str | None:
        """An empty answer closes a modal, and to anything else says nothing."""
        heeded = answer.strip() and delivery.event in (interactions.COMMAND, interactions.CHALLENGE)
        return f"/acknowledgements/{delivery.call}" if heeded or delivery.event == interactions.SUBMISSION else None

    def envelop(self, delivery: Delivery) -> tuple[str, str]:
        id = fill("{8x}-{4x}-{4x}-{4x}-{12x}", delivery.call, delivery.id, len(delivery.attempts))
        event = delivery.event
        envelope: dict[str, Any] = {"envelope_id": id, "payload": orjson.Fragment(delivery.body)}
        if event in interactions.TYPES:
            envelope["type"] = event if event == interactions.COMMAND else "interactive"
        else:
            reason = "timeout" if delivery.attempts else ""
            envelope |= {"type": "events_api", "retry_attempt": len(delivery.attempts), "retry_reason": reason}
        envelope["accepts_response_payload"] = event in (interactions.COMMAND, interactions.SUBMISSION)
        return id, orjson.dumps(envelope).decode()

    def acknowledgement(self, message: str) -> tuple[str, bytes]:
        with suppress(orjson.JSONDecodeError, orjson.JSONEncodeError):
            match orjson.loads(message):
                case {"envelope_id": str(id), **rest}:
                    return id, orjson.dumps(rest["payload"]) if rest.get("payload") else b""
        return "", b""


def _is_api(request: Request) -> bool:
    return request.path.startswith("/api/") and not request.host.startswith(HOOK_HOSTS)


def _charset_warning(request: Request) -> str | None:
    has_charset = "charset" in request.mimetype_params
    if request.mimetype in (_JSON, "text/plain") and not has_charset and request.method == "POST":
        return "missing_charset"
    return "superfluous_charset" if request.mimetype in _FORMS and has_charset else None


def _retry_reason(attempt: dict[str, Any]) -> str:
    if attempt["status"]:
        return "http_error"
    return "http_timeout" if re.search("timed? ?out", attempt["error"] or "", re.IGNORECASE) else "connection_failed"
