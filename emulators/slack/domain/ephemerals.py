"""Messages that one person sees."""

from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, WRITE, Call, assign
from ..errors import SlackError
from ..models import EphemeralMessage, User
from . import access, contents, timestamps, unfurling
from .access import Seat
from .contents import Draft, Style


def post(call: Call, seat: Seat, recipient: User, draft: Draft, style: Style) -> EphemeralMessage:
    _state(call, seat, recipient)
    seat.require_unarchived()
    if recipient.deleted or not access.is_member(call, seat.channel, recipient.id):
        raise SlackError("user_not_in_channel")
    return _write(call, seat, recipient, draft, style)


def show(call: Call, seat: Seat, recipient: User, draft: Draft, style: Style) -> EphemeralMessage:
    """To somebody who is known to be looking at the conversation."""
    _state(call, seat, recipient)
    return _write(call, seat, recipient, draft, style)


def _write(call: Call, seat: Seat, recipient: User, draft: Draft, style: Style) -> EphemeralMessage:
    fields = contents.compose(call, seat, draft, style)
    where = {"channel": seat.channel, "author": seat.user, "recipient": recipient, "ts": timestamps.draw(call)}
    message = call.add(EphemeralMessage(**where, **fields, words=contents.words(fields)))
    unfurling.fetch_images(call, message)
    return message


def look(call: Call, seat: Seat, recipient: User, ts: str | None) -> EphemeralMessage | None:
    """With no `ts`, the latest."""
    query = select(EphemeralMessage).filter_by(channel=seat.channel, recipient=recipient)
    return call.first(query.filter_by(ts=ts) if ts else query.order_by(EphemeralMessage.ts.desc()))


def replace(call: Call, seat: Seat, message: EphemeralMessage, draft: Draft) -> None:
    _state(call, seat, message.recipient)
    fields = {"blocks": None, "attachments": None} | contents.compose(call, seat, draft, Style(message.thread_ts))
    assign(message, **fields, words=contents.words(fields))
    unfurling.fetch_images(call, message)


def delete(call: Call, message: EphemeralMessage) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=f"{message.channel.label}/{message.ts}")
    call.delete(message)


def _state(call: Call, seat: Seat, recipient: User) -> None:
    call.effect(WRITE | PUBLISH if recipient.is_outsider else WRITE, resource=seat.channel.label)
