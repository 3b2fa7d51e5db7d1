"""Emoji reactions to messages."""

import re

from sqlalchemy import select

from ...core import WRITE, Call
from ..errors import SlackError
from ..models import Message, Reaction
from . import events
from .access import Seat

MAX_BY_ONE_USER = 23
MAX_EMOJI = 50

_NAME = re.compile(r"([a-z0-9_+'-]{1,100})(::skin-tone-[2-6])?")
_ALIASES = {"thumbsup": "+1", "thumbsdown": "-1"}


def add(call: Call, seat: Seat, message: Message, name: str) -> None:
    call.effect(seat.reach, resource=message.label)
    name, reacted = _canonical(name), message.reacted or {}
    seat.require_unarchived()
    if message.notice == "tombstone":
        raise SlackError("not_reactable")
    if seat.user.id in reacted.get(name, ()):
        raise SlackError("already_reacted")
    if name not in reacted and len(reacted) >= MAX_EMOJI:
        raise SlackError("too_many_emoji")
    if sum(seat.user.id in users for users in reacted.values()) >= MAX_BY_ONE_USER:
        raise SlackError("too_many_reactions")
    call.add(Reaction(message=message, user=seat.user, name=name))
    message.reacted = reacted | {name: [*reacted.get(name, ()), seat.user.id]}
    events.reaction(call, seat, "reaction_added", message, name)


def remove(call: Call, seat: Seat, message: Message, name: str) -> None:
    call.effect(WRITE, resource=message.label)
    name, reacted = _canonical(name), message.reacted or {}
    if seat.channel.is_archived:
        raise SlackError("no_access")
    reaction = call.first(select(Reaction).filter_by(message=message, user=seat.user, name=name))
    if reaction is None:
        raise SlackError("no_reaction")
    call.delete(reaction)
    left = reacted | {name: [user for user in reacted[name] if user != seat.user.id]}
    message.reacted = {emoji: users for emoji, users in left.items() if users} or None
    events.reaction(call, seat, "reaction_removed", message, name)


def _canonical(name: str) -> str:
    match = _NAME.fullmatch(name)
    if match is None:
        raise SlackError("invalid_name")
    return _ALIASES.get(match[1], match[1]) + (match[2] or "")
