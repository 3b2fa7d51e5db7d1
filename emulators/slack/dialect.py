"""How Slack speaks HTTP."""

import hmac
import re
from contextlib import suppress
from datetime import datetime
from typing import Any
from urllib.parse import quote

from werkzeug import Request

from ..core import Answer, Call, Dialect, Malformed, Problem, Refusal, bodies
from ..core.ids import fill
from ..core.outbox import Delivery
from . import scopes
from .domain import access
from .domain.tokens import APP_TOKEN, is_bot_token
from .errors import InvalidArguments, SlackError, Unreadable

_JSON = "application/json"
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
_ARGUMENT = re.compile(r"[\w.-]{0,100}", re.ASCII)
_MAY_BE_EMPTY = ("text", "topic", "purpose", "name", "users")

_TOKENLESS = ("api.test", "blocks.validate", "oauth.", "openid.connect.token", "tooling.")
_FOR_APP_TOKENS = ("apps.connections.open", "apps.event.authorizations.list", "auth.test")
_FOR_USER_TOKENS = ("admin.", "search.", "stars.")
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

    def credential(self, request: Request) -> str | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "bearer" and secret.strip():
            return secret.strip()
        if request.mimetype in _FORMS:
            with suppress(Malformed):
                return dict(bodies.form_pairs(request)).get("token") or None
        return None

    def decode(self, call: Call, request: Request) -> dict[str, Any]:
        given = dict(bodies.query_pairs(request)) | self._body(call, request)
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
        if call.token is None:
            # A token in the URL is seen, and not accepted.
            if call.secret or call.request.args.get("token"):
                raise SlackError("invalid_auth")
            if not name.startswith(_TOKENLESS):
                raise SlackError("not_authed")
        elif _RETIRED.fullmatch(name):
            raise SlackError("method_deprecated")
        elif call.token.like == APP_TOKEN:
            if not name.startswith(_FOR_APP_TOKENS + _TOKENLESS):
                raise SlackError("not_allowed_token_type")
        elif is_bot_token(call):
            if name.startswith(_FOR_USER_TOKENS):
                raise SlackError("not_allowed_token_type")
        elif access.caller(call).deleted:
            raise SlackError("account_inactive")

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
        return Answer({"ok": True, **(result or {})})

    def finish(self, call: Call, answer: Answer) -> None:
        if call.request is None:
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
        timestamp = str(int(wall.timestamp()))
        digest = hmac.digest(secret.encode(), f"v0:{timestamp}:".encode() + delivery.body, "sha256")
        headers = {"X-Slack-Request-Timestamp": timestamp, "X-Slack-Signature": f"v0={digest.hex()}"}
        if delivery.attempts:
            headers["X-Slack-Retry-Num"] = str(len(delivery.attempts))
            headers["X-Slack-Retry-Reason"] = _retry_reason(delivery.attempts[-1])
        return headers


def _charset_warning(request: Request) -> str | None:
    has_charset = "charset" in request.mimetype_params
    if request.mimetype in (_JSON, "text/plain") and not has_charset and request.method == "POST":
        return "missing_charset"
    return "superfluous_charset" if request.mimetype in _FORMS and has_charset else None


def _retry_reason(attempt: dict[str, Any]) -> str:
    if attempt["status"]:
        return "http_error"
    return "http_timeout" if re.search("timed? ?out", attempt["error"] or "", re.IGNORECASE) else "connection_failed"
