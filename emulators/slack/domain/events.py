"""The Events API: what the app is told, and only of what its bot can see."""

from typing import Any

from ...core import Call, unix
from ...core.outbox import SOCKET
from ..models import App, Channel, File, Message, User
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
SCOPES: dict[str, str | None] = {
    **{f"message.{plural}": f"{plural}:history" for _, plural in _WORDS.values()},
    "app_mention": "app_mentions:read",
    "app_home_opened": None,
    "assistant_thread_started": "assistant:write",
    **{f"channel_{what}": "channels:read" for what in ("created", "archive", "unarchive", "rename", "deleted")},
    **{f"group_{what}": "groups:read" for what in ("archive", "unarchive", "rename", "deleted")},
    **{f"subteam_{what}": "usergroups:read" for what in ("created", "updated", "members_changed")},
    "emoji_changed": "emoji:read",
    "file_deleted": "files:read",
    "file_shared": "files:read",
    "link_shared": "links:read",
    "pin_added": "pins:read",
    "pin_removed": "pins:read",
    "user_change": "users:read",
    "member_joined_channel": "*:read",
    "member_left_channel": "*:read",
    "reaction_added": "reactions:read",
    "reaction_removed": "reactions:read",
}
"""The events that an app can subscribe to, each with the scope that its bot needs."""
_AGENT = {"User-Agent": "Slackbot 1.0 (+https://api.slack.com/robots)"}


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


def channel_changed(call: Call, seat: Seat, what: str, **more: Any) -> None:
    type = f"{_WORDS[seat.channel.type][0]}_{what}"
    if _overhears(call, seat, type):
        _send(call, seat, {"type": type, "channel": seat.channel.id, **more})


def pin(call: Call, seat: Seat, type: str, message: Message) -> None:
    if _hears(call, seat, type):
        item = {"type": "message", "channel": seat.channel.id, "message": _shown(call, message)}
        event = {"type": type, "user": seat.user.id, "channel_id": seat.channel.id, "item": item}
        _send(call, seat, event | {"item_user": message.user_id, "pin_count": seat.channel.pin_count})


def file_shared(call: Call, seat: Seat, file: File) -> None:
    if _hears(call, seat, "file_shared"):
        event = {"type": "file_shared", "file_id": file.id, "file": {"id": file.id}}
        _send(call, seat, event | {"user_id": seat.user.id, "channel_id": seat.channel.id})


def link_shared(call: Call, seat: Seat, message: Message, links: list[dict[str, str]]) -> None:
    if _overhears(call, seat, "link_shared"):
        event = {"type": "link_shared", "channel": seat.channel.id, "user": seat.user.id, "message_ts": message.ts}
        thread = {"thread_ts": message.thread_ts} if message.thread_ts else {}
        about = {"links": links, "is_bot_user_member": access.is_member(call, seat.channel, seat.app.user_id)}
        _send(call, seat, event | thread | about | {"source": "conversations_history"})


def workspace(call: Call, type: str, **more: Any) -> None:
    """An event that belongs to no conversation."""
    if _wants(call, app := access.own_app(call), type):
        _deliver(call, app, {"type": type, **more}, None, shared=False)


def user_changed(call: Call, user: User) -> None:
    if _wants(call, access.own_app(call), "user_change"):
        shown = call.render(user)
        # The answer is cut to the caller's scopes, and the event must be cut to the bot's.
        granted = call.world.manifest.tokens[BOT_TOKEN].scopes
        if granted is not None and "users:read.email" not in granted:
            shown["profile"].pop("email", None)
        workspace(call, "user_change", user=shown)


def endpoint(call: Call, app: App, *, interactive: bool = False) -> str | None:
    """An app that has opened a socket is taken to be in Socket Mode."""
    if app.socket_mode or call.world.sockets:
        return SOCKET
    return (app.interactivity_url if interactive else None) or app.request_url


def post(call: Call, url: str, event: str, body: Any, content_type: str = "application/json") -> None:
    call.deliver(url, event, body, headers={"Content-Type": content_type} | _AGENT, secret="SLACK_SIGNING_SECRET")


def _wants(call: Call, app: App, event: str, conversations: str = "") -> bool:
    if call.seeding or not endpoint(call, app) or event not in app.events:
        return False
    granted, scope = call.world.manifest.tokens[BOT_TOKEN].scopes, SCOPES[event]
    return granted is None or scope is None or scope.replace("*", conversations) in granted


def _subscribed(call: Call, seat: Seat, event: str) -> bool:
    return _wants(call, seat.app, event, _WORDS[seat.channel.type][1])


def _hears(call: Call, seat: Seat, event: str) -> bool:
    return _subscribed(call, seat, event) and access.is_member(call, seat.channel, seat.app.user_id)


def _overhears(call: Call, seat: Seat, event: str) -> bool:
    """Any app hears of a public channel, and only a member of a private one."""
    return (_hears if seat.channel.is_private else _subscribed)(call, seat, event)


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
    _deliver(call, seat.app, event, ts, shared=seat.channel.is_ext_shared)


def _deliver(call: Call, app: App, event: dict[str, Any], ts: str | None, *, shared: bool) -> None:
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
        "event_time": unix(call.now),
        "authorizations": [installation | {"is_enterprise_install": False}],
        "is_ext_shared_channel": shared,
        "event_context": call.ids.text("event_context", "4-{96}"),
    }
    post(call, str(endpoint(call, app)), event["type"], envelope)
