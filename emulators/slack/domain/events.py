"""The Events API: what the app is told, and only of what its bot can see."""

from typing import Any

from ...core import Call
from ..models import Channel, Message, User
from . import access, timestamps
from .access import Seat
from .tokens import BOT_TOKEN

# For each type of conversation: its word in events, and in subscriptions and scopes.
_WORDS = {
    "public_channel": ("channel", "channels"),
    "private_channel": ("group", "groups"),
    "im": ("im", "im"),
    "mpim": ("mpim", "mpim"),
}
SCOPES = {
    **{f"message.{plural}": f"{plural}:history" for _, plural in _WORDS.values()},
    "app_mention": "app_mentions:read",
    "channel_created": "channels:read",
    "member_joined_channel": "*:read",
    "member_left_channel": "*:read",
    "reaction_added": "reactions:read",
    "reaction_removed": "reactions:read",
}
"""The events that an app can subscribe to, each with the scope that its bot needs."""
_HEADERS = {"Content-Type": "application/json", "User-Agent": "Slackbot 1.0 (+https://api.slack.com/robots)"}


def message_posted(call: Call, seat: Seat, message: Message) -> None:
    if _hears_messages(call, seat):
        _send(call, seat, _shown(call, message) | _place(seat.channel), message.ts)
    mentioned = f"<@{seat.app.user_id}>" in message.words and not message.notice and seat.channel.type != "im"
    if mentioned and _hears(call, seat, "app_mention"):
        _send(call, seat, _shown(call, message) | {"type": "app_mention", "channel": seat.channel.id}, message.ts)


def before_change(call: Call, seat: Seat, message: Message) -> dict[str, Any] | None:
    """A message as it is now, if the app is to hear of its change or its deletion."""
    return _shown(call, message) if _hears_messages(call, seat) else None


def message_changed(call: Call, seat: Seat, message: Message, previous: dict[str, Any] | None) -> None:
    if previous:
        _send_hidden(call, seat, "message_changed", message=_shown(call, message), previous_message=previous)


def message_deleted(call: Call, seat: Seat, previous: dict[str, Any] | None) -> None:
    if previous:
        _send_hidden(call, seat, "message_deleted", deleted_ts=previous["ts"], previous_message=previous)


def reaction(call: Call, seat: Seat, type: str, message: Message, name: str) -> None:
    if _hears(call, seat, type):
        item = {"type": "message", "channel": seat.channel.id, "ts": message.ts}
        event = {"type": type, "user": seat.user.id, "reaction": name, "item": item, "item_user": message.user_id}
        _send(call, seat, event)


def membership(call: Call, seat: Seat, type: str, user: User, **more: str) -> None:
    if _hears(call, seat, type):
        event = {"type": type, "user": user.id, "channel": seat.channel.id, "team": user.team_id}
        _send(call, seat, event | {"channel_type": seat.channel.id[0], **more})


def channel_created(call: Call, seat: Seat) -> None:
    if not seat.channel.is_private and _subscribed(call, seat, "channel_created"):
        call.db.flush()
        _send(call, seat, {"type": "channel_created", "channel": call.render(seat.channel)})


def _subscribed(call: Call, seat: Seat, event: str) -> bool:
    if call.seeding or event not in seat.app.events:
        return False
    granted = call.world.manifest.tokens[BOT_TOKEN].scopes
    return granted is None or SCOPES[event].replace("*", _WORDS[seat.channel.type][1]) in granted


def _hears(call: Call, seat: Seat, event: str) -> bool:
    return _subscribed(call, seat, event) and access.is_member(call, seat.channel, seat.app.user_id)


def _hears_messages(call: Call, seat: Seat) -> bool:
    return _hears(call, seat, f"message.{_WORDS[seat.channel.type][1]}")


def _shown(call: Call, message: Message) -> dict[str, Any]:
    call.db.flush()
    return dict(call.render(message))


def _place(channel: Channel) -> dict[str, Any]:
    return {"channel": channel.id, "channel_type": _WORDS[channel.type][0]}


def _send_hidden(call: Call, seat: Seat, subtype: str, **more: Any) -> None:
    ts = timestamps.draw(call)
    event = {"type": "message", "subtype": subtype, "hidden": True, "ts": ts, **more}
    _send(call, seat, event | _place(seat.channel), ts)


def _send(call: Call, seat: Seat, event: dict[str, Any], ts: str | None = None) -> None:
    app = seat.app
    assert app.request_url is not None
    installation = {"enterprise_id": None, "team_id": app.team_id, "user_id": app.user_id, "is_bot": True}
    envelope = {
        "token": app.verification_token,
        "team_id": app.team_id,
        "context_team_id": app.team_id,
        "context_enterprise_id": None,
        "api_app_id": app.id,
        "event": event | {"event_ts": ts or timestamps.draw(call)},
        "type": "event_callback",
        "event_id": call.ids.text("event", "Ev0{9U}"),
        "event_time": int(call.now.timestamp()),
        "authorizations": [installation | {"is_enterprise_install": False}],
        "is_ext_shared_channel": seat.channel.is_ext_shared,
        "event_context": call.ids.text("event_context", "4-{96}"),
    }
    call.deliver(app.request_url, event["type"], envelope, headers=_HEADERS, secret="SLACK_SIGNING_SECRET")
