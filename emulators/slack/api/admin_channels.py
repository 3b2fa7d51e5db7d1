"""admin.conversations.*: an admin manages any channel, and reads none that they are not in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import func, select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, WRITE, Call, unix
from ..declaration import method
from ..domain import access, channels, connect, members
from ..domain.access import Seat
from ..errors import SlackError
from ..models import Channel, Team, User
from ..paging import Page, by_offset
from .arguments import Words

_WRITE = "admin.conversations:write"
_TYPES = {
    "private": Channel.is_private,
    "private_exclude": ~Channel.is_private,
    "archived": Channel.is_archived,
    "exclude_archived": ~Channel.is_archived,
    "external_shared": Channel.is_ext_shared,
    "external_shared_exclude": ~Channel.is_ext_shared,
    "external_shared_private": Channel.is_ext_shared & Channel.is_private,
    "external_shared_private_exclude": Channel.is_ext_shared & ~Channel.is_private,
}
_ORDERS = {
    "name": Channel.name,
    "relevant": Channel.name,
    "member_count": Channel.num_members,
    "created": Channel.created,
}


def _seat(call: Call, channel_id: str) -> Seat:
    admin, channel = access.admin(call, "restricted_action"), call.get(Channel, channel_id)
    if channel is None or channel.is_direct:
        raise SlackError("channel_not_found")
    return access.seat_of(call, admin, channel)


@contextmanager
def _in_admins_words(otherwise: str, *kept: str) -> Iterator[None]:
    """These methods have fewer codes for the same refusals."""
    try:
        yield
    except SlackError as refusal:
        raise SlackError(refusal.code if refusal.code in kept else otherwise) from None


@method("admin.conversations.search", scope="admin.conversations:read")
def search_channels(
    call: Call,
    page: Page,
    query: str = "",
    search_channel_types: Words | None = None,
    connected_team_ids: Words | None = None,
    team_ids: Words | None = None,
    sort: str = "name",
    sort_dir: str = "asc",
    total_count_only: bool = False,
) -> dict[str, Any]:
    access.admin(call)
    for team_id in team_ids or ():
        access.require_own_team(call, team_id)
    if not set(search_channel_types or ()) <= _TYPES.keys():
        raise SlackError("invalid_search_channel_type")
    if sort not in _ORDERS or sort_dir not in ("asc", "desc"):
        raise SlackError("invalid_sort_dir" if sort in _ORDERS else "invalid_sort")
    conditions = [
        Channel.name.contains(query.removeprefix("#"), autoescape=True),
        *(_TYPES[name] for name in search_channel_types or ()),
    ]
    if connected_team_ids:
        conditions.append(Channel.connected_teams.any(Team.id.in_(connected_team_ids)))
    order = _ORDERS[sort].desc() if sort_dir == "desc" else _ORDERS[sort]
    leaf = by_offset(call, select(Channel).where(*conditions).order_by(order, Channel.id), page, 10)
    listed, cursor = ([], "") if total_count_only else ([_summary(one) for one in leaf.rows], leaf.next_cursor)
    return {
        "conversations": listed,
        "next_cursor": cursor,
        "total_count": call.first(select(func.count(Channel.id)).where(*conditions)),
    }


def _summary(channel: Channel) -> dict[str, Any]:
    flags = ("is_private", "is_archived", "is_general", "is_ext_shared", "is_pending_ext_shared")
    return {
        "id": channel.id,
        "name": channel.name,
        "purpose": channel.purpose,
        "member_count": channel.num_members,
        "created": unix(channel.created),
        "creator_id": channel.creator_id,
        "connected_team_ids": [team.id for team in channel.connected_teams] if channel.is_ext_shared else [],
        **{name: getattr(channel, name) for name in flags},
    }


@method("admin.conversations.create", scope=_WRITE, effect=WRITE, kind="channels")
def create_channel(
    call: Call,
    name: str,
    is_private: bool,
    description: str | None = None,
    team_id: str | None = None,
    org_wide: bool = False,
) -> dict[str, Any]:
    """The organisation has one workspace, so a channel of either is one of both."""
    admin = access.admin(call, "restricted_action")
    if not (team_id or org_wide):
        raise SlackError("team_id_or_org_required")
    access.require_own_team(call, team_id)
    with _in_admins_words("invalid_name", "name_taken"):
        seat = channels.create(call, admin, name, private=is_private)
    if description:
        with _in_admins_words("could_not_create_channel"):
            channels.describe(call, seat, "purpose", description)
    return {"channel_id": seat.channel.id}


@method("admin.conversations.rename", scope=_WRITE, effect=PUBLISH, kind="channels")
def rename_channel(call: Call, channel_id: str, name: str) -> None:
    seat = _seat(call, channel_id)
    with _in_admins_words("could_not_rename_channel", "name_taken", "invalid_name_maxlength"):
        channels.rename(call, seat, name, as_admin=True)


@method("admin.conversations.archive", scope=_WRITE, effect=DESTRUCTIVE, kind="channels")
def archive_channel(call: Call, channel_id: str) -> None:
    channels.archive(call, _seat(call, channel_id))


@method("admin.conversations.unarchive", scope=_WRITE, effect=WRITE, kind="channels")
def unarchive_channel(call: Call, channel_id: str) -> None:
    seat = _seat(call, channel_id)
    with _in_admins_words("channel_not_archived"):
        channels.unarchive(call, seat, join=False)


@method("admin.conversations.delete", scope=_WRITE, effect=DESTRUCTIVE, kind="channels")
def delete_channel(call: Call, channel_id: str) -> None:
    channels.delete(call, _seat(call, channel_id))


@method("admin.conversations.convertToPrivate", scope=_WRITE, effect=PERMISSION, kind="channels")
def make_private(call: Call, channel_id: str) -> None:
    channels.convert(call, _seat(call, channel_id), private=True)


@method("admin.conversations.convertToPublic", scope=_WRITE, effect=PERMISSION, kind="channels")
def make_public(call: Call, channel_id: str) -> None:
    channels.convert(call, _seat(call, channel_id), private=False)


@method("admin.conversations.invite", scope=_WRITE, effect=PERMISSION | PUBLISH, kind="members")
def add_people(call: Call, channel_id: str, user_ids: Annotated[Words, Field(min_length=1, max_length=1000)]) -> None:
    seat = _seat(call, channel_id)
    if seat.channel.is_archived:
        raise SlackError("restricted_action")
    users = call.all(select(User).where(User.id.in_(user_ids)).order_by(User.id))
    unknown = dict.fromkeys(sorted(set(user_ids) - {user.id for user in users}), "user_not_found")
    if failed := unknown | members.add(call, seat, users):
        raise SlackError("failed_for_some_users", failed_user_ids=failed)


@method("admin.conversations.disconnectShared", scope=_WRITE, effect=PERMISSION, kind="channels")
def disconnect_channel(call: Call, channel_id: str, leaving_team_ids: Words | None = None) -> None:
    connect.disconnect(call, _seat(call, channel_id), leaving_team_ids)
