"""How Stripe speaks HTTP."""

import hmac
import re
from datetime import datetime
from typing import Any

from werkzeug import Request

from ...core import Answer, Call, Dialect, Malformed, Problem, Refusal, bodies, unix
from ...core.outbox import Delivery
from .. import scopes
from ..domain.lookup import reachable_account
from ..errors import InvalidRequest, StripeError
from ..stamps import API_VERSION, request_id
from . import expansion, forms, hosted, idempotency, invalid, renamed

_VERSION = re.compile(r"\d{4}-\d\d-\d\d(\.[a-z]+)?(;.*)?")
_NO_KEY = (
    "You did not provide an API key. You need to provide your API key in the Authorization header, using Bearer auth"
    " (e.g. 'Authorization: Bearer YOUR_SECRET_KEY'). See https://stripe.com/docs/api#authentication for details, or we"
    " can help at https://support.stripe.com/."
)


class Stripe(Dialect):
    shared = frozenset({"expand"})
    ignores_unknown = False
    scopes = scopes.KNOWN
    retries = (60, 3600, 7200)
    """In a sandbox, Stripe tries three more times over a few hours."""

    def credential(self, request: Request) -> str | None:
        given = request.authorization
        if given is None:
            return None
        return given.username if given.type == "basic" else given.token if given.type == "bearer" else None

    def decode(self, call: Call, request: Request) -> dict[str, Any]:
        if request.is_json and request.get_data().strip():
            raise Malformed(
                "Invalid request (check that your POST content type is application/x-www-form-urlencoded)."
                " If you have any questions, we can help at https://support.stripe.com/."
            )
        arguments = forms.nest(bodies.query_pairs(request) + bodies.form_pairs(request))
        return hosted.filled_in(call, arguments) if call.operation.host else arguments

    def authenticate(self, call: Call) -> None:
        if call.operation.host:
            return
        if call.actor is None:
            message = f"Invalid API Key provided: {scopes.redacted(call.secret)}" if call.secret else _NO_KEY
            refusal = InvalidRequest(message, status=401)
            refusal.headers["WWW-Authenticate"] = 'Bearer realm="Stripe"'
            raise refusal
        assert call.request is not None
        headers = call.request.headers
        if (version := headers.get("Stripe-Version") or API_VERSION) != API_VERSION:
            if not _VERSION.fullmatch(version):
                raise InvalidRequest(f"Invalid Stripe API version: {version[:100]}")
            call.notes["version"] = {"asked": version, "served": API_VERSION}
            renamed.update(call)
        if id := headers.get("Stripe-Account") or headers.get("Stripe-Context"):
            account = reachable_account(call, id)
            if account.connected:
                call.tenant = call.notes["account"] = account.id

    def check_scope(self, call: Call) -> None:
        if call.operation.scope:
            scopes.require(call, call.operation.scope)

    def recall(self, call: Call) -> Answer | None:
        return None if call.operation.host else idempotency.recall(call)

    def invalid(self, call: Call, problems: list[Problem]) -> Refusal:
        idempotency.release(call)
        return invalid.refusal(problems, [*call.operation.parameters.names, *self.shared])

    def encode(self, call: Call, result: Any) -> Answer:
        return result if isinstance(result, Answer) else Answer(expansion.expanded(call, result))

    def finish(self, call: Call, answer: Answer) -> None:
        if call.operation.host:
            hosted.finish(call, answer)
            return
        request = request_id(call)
        answer.headers |= {"Content-Type": "application/json", "Request-Id": request, "Stripe-Version": API_VERSION}
        if call.tenant:
            answer.headers["Stripe-Account"] = call.tenant
        key = call.request.headers.get("Idempotency-Key") if call.request else None
        if key and key.isascii() and key.isprintable():
            answer.headers["Idempotency-Key"] = key[: idempotency.MAX_LENGTH]
        if answer.status >= 400 and call.actor and isinstance(answer.body, dict):
            log = f"https://dashboard.stripe.com/test/workbench/logs?object={request}"
            answer.body["error"]["request_log_url"] = log
        if answer.status == 501:
            # The SDKs would try any 5xx again.
            answer.headers["Stripe-Should-Retry"] = "false"
        idempotency.remember(call, answer, request)

    def failure(self, call: Call, status: int, message: str) -> Refusal:
        return (StripeError if status >= 500 else InvalidRequest)(message, status=status)

    def no_route(self, call: Call) -> Refusal:
        assert call.request is not None
        return InvalidRequest(
            f"Unrecognized request URL ({call.request.method}: {call.request.path}). Please see"
            " https://stripe.com/docs or we can help at https://support.stripe.com/.",
            status=404,
        )

    def rate_limited(self, call: Call, seconds: int) -> Refusal:
        """Stripe gives a reason, and no `Retry-After`."""
        message = "Request rate limit exceeded. Learn more about rate limits here https://stripe.com/docs/rate-limits."
        refusal = InvalidRequest(message, status=429, code="rate_limit")
        refusal.headers["Stripe-Rate-Limited-Reason"] = "global-rate"
        return refusal

    def sign(self, delivery: Delivery, secret: str | None, wall: datetime) -> dict[str, str]:
        signature = hmac.new((secret or "").encode(), b"%d.%b" % (unix(wall), delivery.body), "sha256")
        return {"Stripe-Signature": f"t={unix(wall)},v1={signature.hexdigest()}"}
