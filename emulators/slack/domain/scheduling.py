"""Messages that the clock sends."""

from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import select

from ...core import DESTRUCTIVE, WRITE, Call
from ..errors import SlackError
from ..models import ScheduledMessage
from . import access, contents, messages, shares, unfurling
from .access import Seat
from .contents import Draft, Style

JOB = "chat.sendScheduledMessage"
HORIZON = timedelta(days=120)
WINDOW = timedelta(minutes=5)
MAX_IN_WINDOW = 30
LAST_CALL = timedelta(seconds=60)


def schedule(call: Call, seat: Seat, post_at: datetime, draft: Draft, style: Style) -> ScheduledMessage:
    fields = messages.prepare(call, seat, draft, style)
    if post_at <= call.now:
        raise SlackError("time_in_past")
    if post_at > call.now + HORIZON:
        raise SlackError("time_too_far")
    near = ScheduledMessage.post_at.between(post_at - WINDOW / 2, post_at + WINDOW / 2)
    if call.count(select(ScheduledMessage.id).where(ScheduledMessage.channel == seat.channel, near)) >= MAX_IN_WINDOW:
        raise SlackError("restricted_too_many")
    scheduled = ScheduledMessage(
        id=call.ids.text("scheduled_message", "Q0{9U}"),
        channel=seat.channel,
        user=seat.user,
        post_at=post_at,
        created=call.now,
        words=contents.words(fields),
        **fields,
    )
    call.schedule(post_at, JOB, id=scheduled.id)
    shares.foresee(call, seat, call.add(scheduled))
    unfurling.fetch_all(call, scheduled)
    return scheduled


def cancel(call: Call, seat: Seat, id: str) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=f"{seat.channel.label}/{id}")
    scheduled = call.first(select(ScheduledMessage).filter_by(id=id, channel=seat.channel, user=seat.user))
    if scheduled is None or scheduled.post_at - call.now < LAST_CALL:
        raise SlackError("invalid_scheduled_message_id")
    call.delete(scheduled)


def send(call: Call, scheduled: ScheduledMessage) -> None:
    """One that can no longer be sent is dropped."""
    seat = access.look(call, scheduled.channel_id, user=scheduled.user_id)
    call.effect(WRITE, resource=f"{scheduled.channel.label}/{scheduled.id}")
    call.delete(scheduled)
    if seat and not seat.user.deleted:
        with suppress(SlackError):
            messages.require_voice(call, seat)
            messages.send(call, seat, contents.of(scheduled))
