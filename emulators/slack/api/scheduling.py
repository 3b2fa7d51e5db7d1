"""chat.*: scheduled messages."""

from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, Call, unix
from ..declaration import api, method
from ..domain import access, channels, scheduling, timestamps
from ..domain.contents import Draft, Style
from ..errors import SlackError
from ..models import ScheduledMessage
from ..paging import Page, paginate
from .chat import render_content


@api.renders(ScheduledMessage)
def render_scheduled(call: Call, scheduled: ScheduledMessage) -> dict[str, Any]:
    return {
        "id": scheduled.id,
        "channel_id": scheduled.channel_id,
        "post_at": unix(scheduled.post_at),
        "date_created": unix(scheduled.created),
        "text": scheduled.text,
    }


@method("chat.scheduleMessage", scope="chat:write", effect=PUBLISH, kind="scheduled_messages")
def schedule_message(
    call: Call, channel: str, post_at: str, draft: Draft, style: Style, as_user: bool | None = None
) -> dict[str, Any]:
    seat = channels.addressed(call, channel)
    scheduled = scheduling.schedule(call, seat, timestamps.moment(post_at, "invalid_time"), draft, style)
    content = render_content(scheduled, seat.app if seat.user.is_bot else None)
    return {
        "scheduled_message_id": scheduled.id,
        "channel": seat.channel.id,
        "post_at": unix(scheduled.post_at),
        "message": {"type": "message", "user": seat.user.id, "team": seat.user.team_id, **content},
    }


@method("chat.scheduledMessages.list")
def list_scheduled(
    call: Call,
    page: Page,
    channel: str | None = None,
    oldest: str | None = None,
    latest: str | None = None,
    team_id: str | None = None,
) -> dict[str, Any]:
    query = select(ScheduledMessage).filter_by(user=access.caller(call))
    if channel:
        if access.look(call, channel) is None:
            raise SlackError("invalid_channel")
        query = query.filter_by(channel_id=channel)
    if oldest:
        query = query.where(ScheduledMessage.post_at >= timestamps.moment(oldest, "invalid_arguments"))
    if latest:
        query = query.where(ScheduledMessage.post_at <= timestamps.moment(latest, "invalid_arguments"))
    leaf = paginate(call, query, page, ScheduledMessage.id, "scheduled")
    return {"scheduled_messages": leaf.rows, **leaf.metadata}


@method("chat.deleteScheduledMessage", scope="chat:write", effect=DESTRUCTIVE, kind="scheduled_messages")
def delete_scheduled(call: Call, channel: str, scheduled_message_id: str, as_user: bool | None = None) -> None:
    scheduling.cancel(call, access.seat(call, channel), scheduled_message_id)


@api.job(scheduling.JOB, effect=PUBLISH)
def send_scheduled(call: Call, id: str) -> None:
    if scheduled := call.get(ScheduledMessage, id):
        scheduling.send(call, scheduled)
