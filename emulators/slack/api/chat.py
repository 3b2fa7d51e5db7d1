"""chat.*: messages."""

from ...core import DESTRUCTIVE, PUBLISH, Call
from ..declaration import api, method
from ..domain import access, channels, messages, rich_text
from ..domain.contents import Draft, Style
from ..models import App, Content, Message
from .arguments import Json


@api.renders(Message)
def render_message(call: Call, message: Message, *, with_payload: bool = True) -> Json:
    shown: Json = {"type": "message", "user": message.user_id, "ts": message.ts}
    if message.notice:
        shown |= {"subtype": message.notice, "text": message.text, **(message.details or {})}
    else:
        app = message.app if message.app_id else None
        shown |= {"team": message.team_id, **render_content(message, app, with_payload=with_payload)}
        if message.edited_ts:
            shown["edited"] = {"user": app.bot_id if app else message.user_id, "ts": message.edited_ts}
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


def render_content(content: Content, app: App | None, *, with_payload: bool = True) -> Json:
    shown: Json = {"text": content.text}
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
def post_message(call: Call, channel: str, draft: Draft, style: Style, as_user: bool | None = None) -> Json:
    """`as_user`, here and elsewhere, matters only to classic apps. The token says who the author is."""
    seat = channels.addressed(call, channel)
    message = messages.post(call, seat, draft, style)
    return {"channel": seat.channel.id, "ts": message.ts, "message": message}


@method("chat.update", scope="chat:write", effect=PUBLISH, kind="messages")
def update_message(call: Call, channel: str, ts: str, draft: Draft, as_user: bool | None = None) -> Json:
    seat = access.seat(call, channel)
    messages.update(call, seat, message := messages.find(call, seat, ts), draft)
    shown = {name: value for name, value in render_message(call, message).items() if name != "ts"}
    return {"channel": channel, "ts": ts, "text": message.text, "message": shown}


@method("chat.delete", scope="chat:write", effect=DESTRUCTIVE, kind="messages")
def delete_message(call: Call, channel: str, ts: str, as_user: bool | None = None) -> Json:
    seat = access.seat(call, channel)
    messages.delete(call, seat, messages.find(call, seat, ts))
    return {"channel": channel, "ts": ts}


@method("chat.getPermalink", json=False)
def get_permalink(call: Call, channel: str, message_ts: str) -> Json:
    seat = access.seat(call, channel)
    return {"permalink": messages.permalink(seat, messages.find(call, seat, message_ts)), "channel": channel}
