"""reactions.*"""

import re
from typing import Any

from sqlalchemy import select

from ...core import PUBLISH, WRITE, Call
from ..declaration import method
from ..domain import access, messages, reactions, timestamps
from ..domain.access import Seat
from ..errors import SlackError
from ..models import Message, Reaction
from ..paging import MAX_LIMIT, Numbered, Page, by_number, by_offset
from .chat import linked, load_files


def item(call: Call, channel: str | None, timestamp: str | None) -> tuple[Seat, Message]:
    if not (channel and timestamp):
        raise SlackError("no_item_specified")
    seat = access.seat(call, channel)
    if not re.fullmatch(timestamps.PATTERN, timestamp):
        raise SlackError("bad_timestamp")
    return seat, messages.find(call, seat, timestamp)


@method("reactions.add", scope="reactions:write", effect=PUBLISH, kind="reactions")
def add_reaction(call: Call, name: str, channel: str | None = None, timestamp: str | None = None) -> None:
    reactions.add(call, *item(call, channel, timestamp), name)


@method("reactions.remove", scope="reactions:write", effect=WRITE, kind="reactions")
def remove_reaction(call: Call, name: str, channel: str | None = None, timestamp: str | None = None) -> None:
    reactions.remove(call, *item(call, channel, timestamp), name)


@method("reactions.get", scope="reactions:read", json=False)
def get_reactions(
    call: Call, channel: str | None = None, timestamp: str | None = None, full: bool = False
) -> dict[str, Any]:
    """The lists of users are never cut short, so they are `full` either way."""
    seat, message = item(call, channel, timestamp)
    seat.require_reader("no_permission")
    return {"type": "message", "channel": channel, "message": linked(call, message)}


@method("reactions.list", scope="reactions:read", json=False)
def list_reactions(
    call: Call, page: Page, numbered: Numbered, user: str | None = None, full: bool = False, team_id: str | None = None
) -> dict[str, Any]:
    viewer = access.caller(call)
    reacted = select(Reaction.message_id).filter_by(user=access.subject(call, user))
    query = select(Message).join(Message.channel).where(Message.id.in_(reacted), access.channels_read_by(viewer))
    query = query.order_by(Message.ts.desc(), Message.id)
    if page.cursor or page.limit:
        leaf = by_offset(call, query, page, 100)
        rows, more = leaf.rows, leaf.metadata
    else:
        rows, paging = by_number(call, query, numbered, 100, MAX_LIMIT)
        more = {"paging": paging}
    load_files(call, rows)
    return {
        "items": [{"type": "message", "channel": row.channel_id, "message": linked(call, row)} for row in rows],
        **more,
    }
