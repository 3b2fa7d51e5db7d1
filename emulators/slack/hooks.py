"""How Slack speaks outside the Web API, where a URL is its own credential."""

from typing import Any
from urllib.parse import parse_qs

import orjson
from sqlalchemy import select
from werkzeug import Request

from ..core import Call, bodies
from . import HOOK_HOSTS
from .domain import access
from .domain.tokens import APP_TOKEN, BOT_TOKEN
from .errors import HookError
from .models import File, IncomingWebhook, Interaction

_MESSAGES = ("url.incomingWebhook", "url.response", "app.acknowledge")


def decode(call: Call, request: Request) -> dict[str, Any]:
    id = call.operation.id
    if id in ("url.download", "url.publicFile", "app.acknowledge", "url.socket") or _is_ours(call):
        if id not in _MESSAGES:
            return dict(bodies.query_pairs(request))
        # So the journal and the guard have a name for who is speaking.
        call.token = call.world.manifest.tokens[BOT_TOKEN]
        return _payload(request, or_text=id == "app.acknowledge")
    if not (id or request.host.startswith(HOOK_HOSTS)):
        return {}
    # Anyone can have a webhook or an upload at Slack, so what was sent to one that is not ours has left.
    body = request.get_data().decode(errors="replace")
    call.notes |= {"host": request.host.partition(":")[0].lower(), "url": request.url, "body": body}
    raise HookError("no_service", 404)


def _is_ours(call: Call) -> bool:
    given = call.arguments
    match call.operation.id:
        case "url.incomingWebhook":
            return bool(call.first(select(IncomingWebhook.id).filter_by(id=given["hook"], secret=given["secret"])))
        case "url.response":
            return bool(call.first(select(Interaction.channel_id).filter_by(id=given["secret"])))
        case "url.upload":
            return bool(call.first(select(File.id).filter_by(id=given["file"], secret=given["secret"])))
    return False


def _payload(request: Request, *, or_text: bool) -> dict[str, Any]:
    """JSON, whatever its declared type, or a form that holds it."""
    text = request.get_data().decode(errors="replace")
    if text.startswith("payload=") and not or_text:
        text = parse_qs(text).get("payload", [""])[0]
    try:
        payload = orjson.loads(text)
    except orjson.JSONDecodeError:
        payload = None
    if isinstance(payload, dict):
        bodies.check_size(payload)
        return payload
    if or_text:
        return {"text": text}
    raise HookError("invalid_payload")


def require_token(call: Call) -> None:
    """Slack sends whoever has no good token to its page for signing in."""
    app, token = access.own_app(call), call.token
    if token is None or token.like == APP_TOKEN or token.variable in app.revoked_tokens or access.caller(call).deleted:
        refusal = HookError("", 302)
        refusal.headers["Location"] = app.team.url
        raise refusal
