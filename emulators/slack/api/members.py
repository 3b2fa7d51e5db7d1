"""conversations.*: who is in a conversation."""

from typing import Any

from sqlalchemy import select

from ...core import PERMISSION, PUBLISH, WRITE, Call
from ..declaration import method
from ..domain import access, members, timestamps
from ..errors import InvalidArguments, SlackError
from ..models import Member, User
from ..paging import Page, paginate
from .arguments import Words

MAX_INVITED = 1000


@method("conversations.members", scope="*:read", json=False)
def list_members(call: Call, channel: str, page: Page) -> dict[str, Any]:
    query = select(Member).filter_by(channel=access.seat(call, channel).channel)
    leaf = paginate(call, query, page, Member.user_id, "user")
    return {"members": [member.user_id for member in leaf.rows], **leaf.metadata}


@method("conversations.join", scope="channels:join", effect=WRITE, kind="members")
def join_channel(call: Call, channel: str) -> dict[str, Any]:
    seat = access.seat(call, channel)
    return {"channel": seat} if members.join(call, seat) else {"channel": seat, "warning": "already_in_channel"}


@method("conversations.leave", scope="*:write", effect=WRITE, kind="members")
def leave_channel(call: Call, channel: str) -> dict[str, Any]:
    return {} if members.leave(call, access.seat(call, channel)) else {"not_in_channel": True}


@method("conversations.invite", scope="*:write #:write.invites", effect=PERMISSION | PUBLISH, kind="members")
def invite_users(call: Call, channel: str, users: Words, force: bool = False) -> dict[str, Any]:
    seat = access.seat(call, channel)
    if not users:
        raise SlackError("no_user")
    if len(users) > MAX_INVITED:
        raise InvalidArguments(f"no more than {MAX_INVITED} items allowed [json-pointer:/users]")
    found = call.all(select(User).where(User.id.in_(users), access.users_seen_by(seat.user)).order_by(User.id))
    known = {user.id for user in found}
    members.invite(call, seat, found, unknown=[id for id in users if id not in known], force=force)
    return {"channel": seat}


@method("conversations.kick", scope="#:write", effect=PERMISSION, kind="members")
def kick_user(call: Call, channel: str, user: str | None = None) -> dict[str, Any]:
    seat = access.seat(call, channel)
    members.kick(call, seat, access.find_user(call, seat.user, user))
    return {"errors": {}}


@method("conversations.mark", scope="*:write", effect=WRITE)
def mark_as_read(call: Call, channel: str, ts: str) -> None:
    members.mark(call, access.seat(call, channel), timestamps.parse(ts, "invalid_timestamp"))
