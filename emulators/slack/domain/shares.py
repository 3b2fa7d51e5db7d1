"""Who can see a file: its owner, and whoever can read a conversation that it is shared in."""

import re

from sqlalchemy import ColumnElement, or_, select

from ...core import Call
from ..models import Channel, File, Message, ScheduledMessage, Share, User
from . import access, events
from .access import Seat

_PERMALINK = re.compile(r"slack\.com/(?:files|docs)/[A-Z0-9]+/(F[A-Z0-9]+)")


def held_by(user: User) -> ColumnElement[bool]:
    readable = select(Channel.id).where(access.channels_read_by(user))
    return or_(Share.user_id == user.id, Share.channel_id.in_(readable))


def files_seen_by(user: User) -> ColumnElement[bool]:
    return or_(File.user_id == user.id, File.id.in_(select(Share.file_id).where(held_by(user))))


def follow(call: Call, seat: Seat, message: Message) -> None:
    """A message shares the files that it carries, and those that it links to if its author can see them."""
    ids = [*(message.file_ids or ()), *_PERMALINK.findall(message.words)]
    if not ids:
        return
    call.db.flush()
    already = select(Share.file_id).filter_by(message_id=message.id)
    query = select(File).where(File.id.in_(ids), File.id.not_in(already), File.state == "complete")
    for file in call.all(query.where(files_seen_by(seat.user)).order_by(File.id)):
        call.add(Share(file=file, channel=seat.channel, message=message, by_message=True))
        if file.id not in (message.file_ids or ()):
            message.file_ids = [*(message.file_ids or ()), file.id]
        events.file_shared(call, seat, file)


def foresee(call: Call, seat: Seat, scheduled: ScheduledMessage) -> None:
    """Nobody sees the files that it links to yet, and it takes no further call to show them."""
    linked = select(File).where(File.id.in_(_PERMALINK.findall(scheduled.words)), File.state == "complete")
    for file in call.all(linked.where(files_seen_by(seat.user)).order_by(File.id)):
        file.scheduled.append(scheduled)
