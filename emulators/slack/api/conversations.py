"""conversations.*: finding, making and changing conversations."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Select, select

from ...core import DESTRUCTIVE, PUBLISH, WRITE, Bundle, Call, unix
from ..declaration import api, method
from ..domain import access, channels, members
from ..domain.access import Seat
from ..errors import SlackError
from ..models import CHANNEL_TYPES, DIRECT_TYPES, Channel, Message, User
from ..paging import Page, paginate
from .arguments import Words
from .users import LOCALE


@api.renders(Channel)
def render_channel(call: Call, channel: Channel) -> dict[str, Any]:
    """What is the same for all who see it."""
    shared = channel.is_ext_shared
    common = {
        "id": channel.id,
        "created": unix(channel.created),
        "updated": int(channel.updated.timestamp() * 1000),
        "is_im": channel.type == "im",
        "is_archived": channel.is_archived,
        "is_shared": shared,
        "is_ext_shared": shared,
        "is_org_shared": False,
        "context_team_id": channel.team_id,
    }
    teams = [channel.team_id, *(team.id for team in (channel.connected_teams if shared else ()))]
    if shared:
        common |= {"conversation_host_id": channel.team_id, "internal_team_ids": teams[:1], "connected_team_ids": teams}
    if channel.canvas_id:
        common["properties"] = {"canvas": {"file_id": channel.canvas_id}}
    if channel.type == "im":
        return common | ({"topic": _topic(channel)} if channel.topic else {})
    name = channel.name or f"mpdm-{channel.label.replace('@', '').replace(',', '--')}-1"
    return common | {
        "name": name,
        "name_normalized": name,
        "is_channel": True,
        "is_group": False,
        "is_mpim": channel.type == "mpim",
        "is_private": channel.is_private,
        "is_general": channel.is_general,
        "unlinked": 0,
        "creator": channel.creator_id,
        "parent_conversation": None,
        "shared_team_ids": teams,
        "is_pending_ext_shared": channel.is_pending_ext_shared,
        "pending_shared": [],
        "pending_connected_team_ids": [],
        "topic": _topic(channel),
        "purpose": _description(channel.purpose, channel.purpose_creator, channel.purpose_set),
        "previous_names": channel.previous_names,
    }


def _topic(channel: Channel) -> dict[str, Any]:
    return _description(channel.topic, channel.topic_creator, channel.topic_set)


def _description(value: str, creator: str | None, last_set: datetime | None) -> dict[str, Any]:
    return {"value": value, "creator": creator or "", "last_set": unix(last_set) if last_set else 0}


@api.renders(Seat)
def render_seat(call: Call, seat: Seat) -> dict[str, Any]:
    """A conversation as one user sees it."""
    shown = render_channel(call, seat.channel) | ({"last_read": seat.member.last_read} if seat.member else {})
    if seat.channel.type != "im":
        return shown | {"is_member": seat.member is not None}
    party = str(seat.channel.party).split(",")
    other = next((id for id in party if id != seat.user.id), seat.user.id)
    return shown | {"user": other, "is_user_deleted": call.db.get_one(User, other).deleted, "priority": 0}


def _in_full(call: Call, seat: Seat) -> dict[str, Any]:
    """A direct conversation comes with its newest message and the number of unread ones."""
    call.db.flush()
    if not seat.channel.is_direct:
        return render_seat(call, seat)
    said = (Message.channel_id == seat.channel.id, Message.in_history)
    unread = (Message.ts > seat.require_member().last_read, Message.user_id != seat.user.id)
    count = call.count(select(Message.id).where(*said, *unread))
    latest = call.first(select(Message).where(*said).order_by(Message.ts.desc()))
    return render_seat(call, seat) | {
        "latest": latest,
        "unread_count": count,
        "unread_count_display": count,
        "is_open": seat.require_member().is_open,
    }


@dataclass
class Filter(Bundle):
    types: Words = field(default_factory=lambda: ["public_channel"])
    exclude_archived: bool = False
    team_id: str | None = None

    def query(self, viewer: User) -> Select[Channel]:
        if not set(self.types) <= {*CHANNEL_TYPES, *DIRECT_TYPES}:
            raise SlackError("invalid_types")
        query = select(Channel).where(Channel.type.in_(self.types), access.channels_seen_by(viewer))
        return query.where(~Channel.is_archived) if self.exclude_archived else query


def _listed(call: Call, user: User, rows: list[Channel], *, without: tuple[str, ...] = ()) -> list[dict[str, Any]]:
    # Held here, so that the other parties come from the session and not from a query each.
    parties = {id for row in rows if row.type == "im" for id in str(row.party).split(",")}
    if parties:
        call.memo["parties"] = call.all(select(User).where(User.id.in_(parties)))
    listed = []
    for seat in access.seats(call, user, rows):
        size = {} if seat.channel.type == "im" else {"num_members": seat.channel.num_members}
        shown = render_seat(call, seat) | size
        listed.append({name: value for name, value in shown.items() if name not in ("last_read", *without)})
    return listed


@method("conversations.list", scope="*:read", json=False)
def list_conversations(call: Call, wanted: Filter, page: Page) -> dict[str, Any]:
    viewer = access.caller(call)
    leaf = paginate(call, wanted.query(viewer), page, Channel.id, "team")
    return {"channels": _listed(call, viewer, leaf.rows), **leaf.metadata}


@method("users.conversations", scope="*:read", json=False)
def list_memberships(call: Call, wanted: Filter, page: Page, user: str | None = None) -> dict[str, Any]:
    viewer, subject = access.caller(call), access.subject(call, user)
    leaf = paginate(call, wanted.query(viewer).where(access.joined_by(subject)), page, Channel.id, "team")
    return {"channels": _listed(call, viewer, leaf.rows, without=("is_member", "num_members")), **leaf.metadata}


@method("conversations.info", scope="*:read", json=False)
def get_conversation(
    call: Call, channel: str, include_locale: bool = False, include_num_members: bool = False
) -> dict[str, Any]:
    seat = access.seat(call, channel)
    size = {"num_members": seat.channel.num_members} if include_num_members else {}
    return {"channel": _in_full(call, seat) | size | ({"locale": LOCALE} if include_locale else {})}


@method("conversations.create", scope="*:write", effect=WRITE, kind="channels")
def create_channel(call: Call, name: str, is_private: bool = False, team_id: str | None = None) -> dict[str, Any]:
    return {"channel": channels.create(call, access.caller(call), name, private=is_private)}


@method("conversations.open", scope="*:write", effect=WRITE)
def open_conversation(
    call: Call,
    channel: str | None = None,
    users: Words | None = None,
    return_im: bool = False,
    prevent_creation: bool = False,
) -> dict[str, Any]:
    seat, existed = (access.seat(call, channel), True) if channel else _direct(call, users, not prevent_creation)
    was_open = existed and members.set_open(call, seat, True)
    shown = _in_full(call, seat) if return_im or seat.channel.type == "mpim" else {"id": seat.channel.id}
    return ({"no_op": True, "already_open": True} if was_open else {}) | {"channel": shown}


def _direct(call: Call, ids: list[str] | None, create: bool) -> tuple[Seat, bool]:
    if not ids:
        raise SlackError("users_list_not_supplied")
    if len(ids) > channels.MAX_PARTY:
        raise SlackError("too_many_users")
    user = access.caller(call)
    others = [access.find_user(call, user, id) for id in ids]
    if seat := channels.find_direct(call, user, others):
        return seat, True
    if not create:
        raise SlackError("channel_not_found")
    return channels.open_direct(call, user, others), False


@method("conversations.close", scope="*:write", effect=WRITE)
def close_conversation(call: Call, channel: str) -> dict[str, Any]:
    was_open = members.set_open(call, access.seat(call, channel), False)
    return {} if was_open else {"no_op": True, "already_closed": True}


@method("conversations.rename", scope="*:write", effect=PUBLISH, kind="channels")
def rename_channel(call: Call, channel: str, name: str) -> dict[str, Any]:
    channels.rename(call, seat := access.seat(call, channel), name)
    return {"channel": seat}


@method("conversations.setTopic", scope="*:write *:write.topic", effect=PUBLISH, kind="channels")
def set_topic(call: Call, channel: str, topic: str) -> dict[str, Any]:
    channels.describe(call, seat := access.seat(call, channel), "topic", topic)
    return {"channel": seat}


@method("conversations.setPurpose", scope="*:write *:write.topic", effect=PUBLISH, kind="channels")
def set_purpose(call: Call, channel: str, purpose: str) -> dict[str, Any]:
    channels.describe(call, seat := access.seat(call, channel), "purpose", purpose)
    return {"channel": seat}


@method("conversations.archive", scope="*:write", effect=DESTRUCTIVE, kind="channels")
def archive_channel(call: Call, channel: str) -> None:
    channels.archive(call, access.seat(call, channel))


@method("conversations.unarchive", scope="*:write", effect=WRITE, kind="channels")
def unarchive_channel(call: Call, channel: str) -> None:
    channels.unarchive(call, access.seat(call, channel))
