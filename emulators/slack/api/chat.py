"""chat.*: messages."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, Call
from ..declaration import api, method
from ..domain import access, channels, contents, ephemerals, files, messages, rich_text, unfurling
from ..domain.contents import Draft, Style
from ..errors import SlackError
from ..models import App, Content, File, Message, User
from .arguments import Words
from .files import render_file


@api.renders(Message)
def render_message(call: Call, message: Message, *, with_payload: bool = True) -> dict[str, Any]:
    shown: dict[str, Any] = {"type": "message", "user": message.user_id, "ts": message.ts}
    if message.notice:
        shown |= {"subtype": message.notice, "text": message.text, **(message.details or {})}
    else:
        app = message.app if message.app_id else None
        shown |= {"team": message.team_id, **render_content(message, app, with_payload=with_payload)}
        if message.edited_ts:
            shown["edited"] = {"user": app.bot_id if app else message.user_id, "ts": message.edited_ts}
        if message.is_action:
            shown["subtype"] = "me_message"
        if message.file_ids:
            shown |= {
                "files": [_carried(call, id) for id in message.file_ids],
                "upload": False,
                "display_as_bot": False,
            }
        if message.is_pinned:
            shown["pinned_to"] = [message.channel_id]
    if message.parent_id and (parent := message.parent):
        shown |= {"thread_ts": parent.ts, "parent_user_id": parent.user_id}
        if message.reply_broadcast:
            shown |= {"subtype": "thread_broadcast", "root": render_message(call, parent, with_payload=with_payload)}
    if repliers := message.reply_users:
        shown |= {
            "thread_ts": message.ts,
            "reply_count": message.reply_count,
            "reply_users_count": len(repliers),
            "reply_users": repliers[:5],
            "latest_reply": message.latest_reply,
            "is_locked": False,
            "subscribed": False,
        }
    if reacted := message.reacted:
        shown["reactions"] = [{"name": name, "users": users, "count": len(users)} for name, users in reacted.items()]
    return shown


def _carried(call: Call, id: str) -> dict[str, Any]:
    file = call.db.get_one(File, id)
    return {"id": id, "mode": "tombstone"} if file.state == "deleted" else render_file(call, file)


def load_files(call: Call, rows: Sequence[Message]) -> None:
    """Hold the files of a page of messages, so that they come from the session and not from a query each."""
    if ids := {id for row in rows for id in row.file_ids or ()}:
        call.memo["files"] = call.all(select(File).where(File.id.in_(ids)))


def linked(call: Call, message: Message) -> dict[str, Any]:
    return render_message(call, message) | {"permalink": messages.permalink(access.own_app(call), message)}


def render_content(content: Content, app: App | None, *, with_payload: bool = True) -> dict[str, Any]:
    shown: dict[str, Any] = {"text": content.text}
    if content.blocks:
        shown["blocks"] = content.blocks
    elif content.text:
        shown["blocks"] = [rich_text.block(content.text, mrkdwn=content.mrkdwn)]
    if content.attachments:
        shown["attachments"] = content.attachments
    if metadata := content.event_metadata:
        shown["metadata"] = metadata if with_payload else {"event_type": metadata["event_type"]}
    if app:
        shown |= {"bot_id": app.bot_id, "app_id": app.id, "bot_profile": app}
        if content.username or content.icon_emoji or content.icon_url:
            shown |= {"subtype": "bot_message", "username": content.username or app.name}
        if content.icon_emoji or content.icon_url:
            shown["icons"] = {"emoji": content.icon_emoji} if content.icon_emoji else {"image_48": content.icon_url}
    return shown


@method("chat.postMessage", scope="chat:write", effect=PUBLISH, kind="messages")
def post_message(call: Call, channel: str, draft: Draft, style: Style, as_user: bool | None = None) -> dict[str, Any]:
    """`as_user`, here and elsewhere, matters only to classic apps. The token says who the author is."""
    seat = channels.addressed(call, channel)
    message = messages.post(call, seat, draft, style)
    return {"channel": seat.channel.id, "ts": message.ts, "message": message}


@method("chat.update", scope="chat:write", effect=PUBLISH, kind="messages")
def update_message(
    call: Call, channel: str, ts: str, draft: Draft, file_ids: Words | None = None, as_user: bool | None = None
) -> dict[str, Any]:
    seat = access.seat(call, channel)
    added = [files.find(call, seat.user, id) for id in file_ids or ()]
    messages.update(call, seat, message := messages.find(call, seat, ts), draft, added)
    shown = {name: value for name, value in render_message(call, message).items() if name != "ts"}
    return {"channel": channel, "ts": ts, "text": message.text, "message": shown}


@method("chat.delete", scope="chat:write", effect=DESTRUCTIVE, kind="messages")
def delete_message(call: Call, channel: str, ts: str, as_user: bool | None = None) -> dict[str, Any]:
    seat = access.seat(call, channel)
    messages.delete(call, seat, messages.find(call, seat, ts))
    return {"channel": channel, "ts": ts}


@method("chat.getPermalink", json=False)
def get_permalink(call: Call, channel: str, message_ts: str) -> dict[str, Any]:
    seat = access.seat(call, channel)
    return {"permalink": messages.permalink(seat.app, messages.find(call, seat, message_ts)), "channel": channel}


@method("chat.postEphemeral", scope="chat:write", effect=PUBLISH, kind="ephemeral_messages")
def post_ephemeral(
    call: Call, channel: str, user: str, draft: Draft, style: Style, as_user: bool | None = None
) -> dict[str, Any]:
    seat = channels.addressed(call, channel)
    recipient = call.get(User, user)
    if recipient is None:
        raise SlackError("user_not_in_channel")
    return {"message_ts": ephemerals.post(call, seat, recipient, draft, style).ts}


@method("chat.meMessage", scope="chat:write", effect=PUBLISH, kind="messages")
def post_action(call: Call, channel: str, text: str) -> dict[str, Any]:
    seat = channels.addressed(call, channel)
    message = messages.send(call, seat, messages.prepare(call, seat, Draft(text), Style()) | {"is_action": True})
    return {"channel": seat.channel.id, "ts": message.ts}


@method("chat.unfurl", scope="links:write", effect=PUBLISH, kind="messages")
def unfurl(call: Call, channel: str | None = None, ts: str | None = None, unfurls: Any = None) -> None:
    if not (channel and ts and unfurls):
        raise SlackError("missing_unfurls" if channel and ts else "missing_ts" if channel else "missing_channel")
    seat = access.look(call, channel)
    if seat is None:
        raise SlackError("cannot_find_channel")
    message = messages.find(call, seat, ts, "cannot_find_message")
    unfurling.attach(call, seat, message, contents.decoded(unfurls, dict, "invalid_unfurls_format"))
