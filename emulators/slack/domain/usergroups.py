"""User groups. Their members are put in their default channels."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, PERMISSION, WRITE, Call, assign
from ..errors import SlackError
from ..models import SLACKBOT, Channel, User, Usergroup
from . import access, events, members

MAX_NAME = 255
MAX_DESCRIPTION = 140


def find(call: Call, viewer: User, id: str) -> Usergroup:
    group = None if viewer.is_confined else call.get(Usergroup, id)
    if group is None:
        raise SlackError("no_such_subteam")
    return group


def create(call: Call, user: User, name: str, **about: Any) -> Usergroup:
    call.effect(WRITE, resource=name)
    if user.is_confined:
        raise SlackError("permission_denied")
    group = Usergroup(id=call.ids.text("usergroup", "S0{9U}"), creator_id=user.id, created=call.now)
    _describe(call, user, group, name, **about)
    events.workspace(call, "subteam_created", subteam=call.add(group))
    return group


def update(call: Call, user: User, group: Usergroup, name: str | None, **about: Any) -> None:
    call.effect(WRITE, resource=group.name)
    before = list(group.channels)
    _describe(call, user, group, name, **about)
    _fill(call, user, [channel for channel in group.channels if channel not in before], group.users)
    events.workspace(call, "subteam_updated", subteam=group)


def _describe(
    call: Call,
    user: User,
    group: Usergroup,
    name: str | None,
    handle: str | None,
    description: str | None,
    channels: Sequence[str] | None,
) -> None:
    if name is not None:
        _check_name(call, group, name)
    if handle:
        _check_handle(call, group, handle)
    if len(description or "") > MAX_DESCRIPTION:
        raise SlackError("description_too_long")
    given = {"name": name, "handle": handle, "description": description}
    found = None if channels is None else [_channel(call, user, id) for id in channels]
    assign(group, **{key: value for key, value in (given | {"channels": found}).items() if value is not None})
    assign(group, editor_id=user.id, updated=call.now)


def _check_name(call: Call, group: Usergroup, name: str) -> None:
    if not name.strip():
        raise SlackError("missing_subteam_name")
    if len(name) > MAX_NAME:
        raise SlackError("name_too_long")
    if call.first(select(Usergroup.id).where(Usergroup.name == name, Usergroup.id != group.id)):
        raise SlackError("name_already_exists")


def _check_handle(call: Call, group: Usergroup, handle: str) -> None:
    """One must not be mistaken for a person, a channel or another group."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,79}", handle):
        raise SlackError("bad_handle")
    if handle in ("here", "channel", "everyone", "group", "all"):
        raise SlackError("forbidden_handle")
    others = select(Usergroup.id).where(Usergroup.handle == handle, Usergroup.id != group.id)
    namesakes = (select(User.id).filter_by(name=handle), select(Channel.id).filter_by(name=handle))
    if any(map(call.first, (others, *namesakes))):
        raise SlackError("handle_already_exists")


def _channel(call: Call, user: User, id: str) -> Channel:
    seat = access.look(call, id, user=user.id)
    if seat is None or seat.channel.is_direct or seat.channel.is_archived:
        raise SlackError("invalid_channel_provided")
    return seat.channel


def set_users(call: Call, user: User, group: Usergroup, ids: Sequence[str]) -> None:
    call.effect(WRITE | PERMISSION, resource=group.name)
    if not ids:
        raise SlackError("no_users_provided")
    users = call.all(select(User).where(User.id.in_(ids), ~User.deleted, User.id != SLACKBOT).order_by(User.id))
    if len(users) < len(set(ids)) or any(one.is_confined or one.is_bot for one in users):
        raise SlackError("invalid_users")
    added, removed = [one for one in users if one not in group.users], [one for one in group.users if one not in users]
    for one in (*added, *removed):
        call.effect(PERMISSION, resource=group.name, recipient=one.name)
    _fill(call, user, group.channels, added)
    assign(group, users=list(users), editor_id=user.id, updated=call.now)
    if added or removed:
        change = {"added_users": [one.id for one in added], "removed_users": [one.id for one in removed]}
        counts = {f"{name}_count": len(ids) for name, ids in change.items()}
        events.workspace(call, "subteam_members_changed", subteam_id=group.id, team_id=user.team_id, **change, **counts)


def _fill(call: Call, user: User, channels: Sequence[Channel], users: Sequence[User]) -> None:
    """Only somebody in a private channel may bring others into it, by a group as by hand."""
    for channel in channels if users else ():
        seat = access.look(call, channel.id, user=user.id)
        if seat is None:
            raise SlackError("permission_denied")
        if not channel.is_archived:
            members.add(call, seat, [one for one in users if not access.is_member(call, channel, one.id)])


def set_disabled(call: Call, user: User, group: Usergroup, disabled: bool) -> None:
    call.effect(WRITE | DESTRUCTIVE if disabled else WRITE, resource=group.name)
    assign(group, is_disabled=disabled, editor_id=user.id, updated=call.now)
    events.workspace(call, "subteam_updated", subteam=group)
