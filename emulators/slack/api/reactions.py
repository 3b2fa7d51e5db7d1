"""reactions.*"""

import re

from ...core import PUBLISH, WRITE, Call
from ..declaration import method
from ..domain import access, messages, reactions, timestamps
from ..domain.access import Seat
from ..errors import SlackError
from ..models import Message
from .arguments import Json


def _item(call: Call, channel: str | None, timestamp: str | None) -> tuple[Seat, Message]:
    if not (channel and timestamp):
        raise SlackError("no_item_specified")
    seat = access.seat(call, channel)
    if not re.fullmatch(timestamps.PATTERN, timestamp):
        raise SlackError("bad_timestamp")
    return seat, messages.find(call, seat, timestamp)


@method("reactions.add", scope="reactions:write", effect=PUBLISH, kind="reactions")
def add_reaction(call: Call, name: str, channel: str | None = None, timestamp: str | None = None) -> None:
    reactions.add(call, *_item(call, channel, timestamp), name)


@method("reactions.remove", scope="reactions:write", effect=WRITE, kind="reactions")
def remove_reaction(call: Call, name: str, channel: str | None = None, timestamp: str | None = None) -> None:
    reactions.remove(call, *_item(call, channel, timestamp), name)


@method("reactions.get", scope="reactions:read", json=False)
def get_reactions(call: Call, channel: str | None = None, timestamp: str | None = None, full: bool = False) -> Json:
    """The lists of users are never cut short, so they are `full` either way."""
    seat, message = _item(call, channel, timestamp)
    if not seat.may_read:
        raise SlackError("no_permission")
    shown = call.render(message) | {"permalink": messages.permalink(seat, message)}
    return {"type": "message", "channel": channel, "message": shown}
