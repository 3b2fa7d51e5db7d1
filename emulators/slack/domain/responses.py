"""What the app says without a token: through an incoming webhook, a response URL or an acknowledgement."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from ...core import PUBLISH, WRITE, Bundle, Call
from ..errors import HookError, SlackError
from ..models import IncomingWebhook, Interaction
from . import access, contents, ephemerals, interactions, messages, urls, views
from .access import Seat
from .contents import Draft, Style

MAX_RESPONSES = 5
RESPONSE_LIFE = timedelta(minutes=30)


@dataclass
class Manner(Bundle):
    response_type: str | None = None
    replace_original: bool | None = None
    delete_original: bool = False


def create_webhook(call: Call, seat: Seat) -> IncomingWebhook:
    call.effect(WRITE, resource=seat.channel.label)
    id, secret = call.ids.text("webhook", "B0{9U}"), call.ids.text("webhook_secret", "{24}")
    return call.add(IncomingWebhook(id=id, secret=secret, channel=seat.channel))


def webhook_url(call: Call, hook: IncomingWebhook) -> str:
    return urls.tokenless(call, "hooks.slack.com", f"/services/{access.own_app(call).team_id}/{hook.id}/{hook.secret}")


def post(call: Call, seat: Seat, draft: Draft, style: Style) -> None:
    """The bot need not be in the conversation, and can't change how it looks."""
    call.effect(seat.reach, resource=seat.channel.label)
    if seat.channel.is_archived:
        raise HookError("channel_is_archived", 410)
    messages.send(call, seat, contents.compose(call, seat, draft, style) | contents.USUAL_LOOK)


def respond(call: Call, interaction: Interaction, manner: Manner, draft: Draft, style: Style) -> None:
    if call.now - interaction.created > RESPONSE_LIFE:
        raise HookError("expired_url", 404)
    if interaction.responses >= MAX_RESPONSES:
        raise HookError("used_url", 404)
    interaction.responses += 1
    _answer(call, interaction, manner, draft, style)


def _answer(call: Call, interaction: Interaction, manner: Manner, draft: Draft, style: Style) -> None:
    """The answer to a click takes the place of its message, unless it says otherwise."""
    assert interaction.channel is not None
    seat = access.seat_of(call, access.own_app(call).user, interaction.channel)
    if interaction.type == "block_actions" and (manner.delete_original or manner.replace_original is not False):
        _rewrite(call, seat, interaction, None if manner.delete_original else draft)
    elif manner.response_type == "in_channel":
        post(call, seat, draft, style)
    else:
        ephemerals.show(call, seat, interaction.user, draft, style)


def _rewrite(call: Call, seat: Seat, interaction: Interaction, draft: Draft | None) -> None:
    ts = str(interaction.message_ts)
    if ephemeral := ephemerals.look(call, seat, interaction.user, ts):
        return ephemerals.replace(call, seat, ephemeral, draft) if draft else ephemerals.delete(call, ephemeral)
    message = messages.find(call, seat, ts)
    return messages.update(call, seat, message, draft) if draft else messages.delete(call, seat, message)


def acknowledge(
    call: Call, interaction: Interaction, given: dict[str, Any], manner: Manner, draft: Draft, style: Style
) -> None:
    interaction.is_acknowledged = True
    if interaction.type == interactions.COMMAND:
        if draft.text or draft.blocks or draft.attachments or draft.markdown_text:
            _answer(call, interaction, manner, draft, style)
    elif interaction.type == interactions.SUBMISSION:
        _settle_view(call, interaction, given)
    elif interaction.type == interactions.CHALLENGE:
        app = access.own_app(call)
        call.effect(WRITE, resource=app.name)
        if interaction.id not in (given.get("challenge"), (draft.text or "").strip().removeprefix("challenge=")):
            raise HookError("challenge_failed")
        app.request_url, app.is_verified = interaction.subject, True


def _settle_view(call: Call, interaction: Interaction, given: dict[str, Any]) -> None:
    view = interaction.view
    assert view is not None
    if given.get("response_action") in ("clear", None):
        call.effect(WRITE, resource=f"@{view.user.name}")
    match given.get("response_action"):
        case "update":
            views.update(call, view, views.define(call, given.get("view"), "modal"))
        case "push":
            views.push(call, view, views.define(call, given.get("view"), "modal"))
        case "errors":
            call.effect(WRITE | PUBLISH if view.user.is_outsider else WRITE, resource=f"@{view.user.name}")
            view.errors = contents.decoded(given.get("errors"), dict, "invalid_payload")
        case "clear":
            views.close_all(call, view.user)
        case None:
            view.is_open = False
        case _:
            raise SlackError("invalid_payload")
