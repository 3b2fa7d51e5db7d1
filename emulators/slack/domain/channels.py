"""Making conversations, and changing what they are."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from sqlalchemy import select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, WRITE, Call, assign, unix
from ..errors import SlackError
from ..models import Channel, Team, User
from . import access, events, markup, members, messages
from .access import Seat

MAX_NAME = 80
MAX_DESCRIPTION = 250
MAX_PARTY = 9


def create(call: Call, user: User, name: str, *, private: bool) -> Seat:
    call.effect(WRITE, resource=f"#{name}")
    if user.is_confined:
        raise SlackError("restricted_action")
    _check_name(call, name)
    seat = _found(call, user, "private_channel" if private else "public_channel", name=name, label=f"#{name}")
    events.channel_created(call, seat)
    members.admit(call, seat, user, founder=True)
    return seat


def _found(call: Call, user: User, type: str, **fields: Any) -> Seat:
    app = access.own_app(call)
    channel = Channel(
        id=call.ids.text("channel", "D0{9U}" if type == "im" else "C0{9U}"),
        type=type,
        is_private=type != "public_channel",
        team=app.team,
        creator=user,
        created=call.now,
        updated=call.now,
        **fields,
    )
    return Seat(user, app, call.add(channel), None)


def _check_name(call: Call, name: str) -> None:
    if not name.strip():
        raise SlackError("invalid_name_required")
    if len(name) > MAX_NAME:
        raise SlackError("invalid_name_maxlength")
    if name != name.lower() or not re.fullmatch(r"[\w-]+", name):
        raise SlackError("invalid_name_specials")
    if not name.strip("-_"):
        raise SlackError("invalid_name_punctuation")
    if call.first(select(Channel.id).filter_by(name=name)):
        raise SlackError("name_taken")


def find_direct(call: Call, user: User, others: Sequence[User]) -> Seat | None:
    id = call.first(select(Channel.id).filter_by(party=_party([user, *others])))
    return access.look(call, id, user=user.id) if id else None


def open_direct(call: Call, user: User, others: Sequence[User]) -> Seat:
    """Make the conversation of these people, who have none yet."""
    people = sorted({user, *others}, key=lambda person: person.name)
    label = ",".join(f"@{person.name}" for person in people)
    call.effect(WRITE, resource=label)
    if len(people) > MAX_PARTY:
        raise SlackError("too_many_users")
    if any(person.deleted for person in people):
        raise SlackError("user_disabled")
    seat = _found(call, user, "mpim" if len(people) > 2 else "im", label=label, party=_party(people))
    if len(people) > 2:
        purpose = f"Group messaging with: {label.replace(',', ' ')}"
        assign(seat.channel, purpose=purpose, purpose_creator=user.id, purpose_set=call.now)
    for person in people:
        if person.is_outsider:
            _connect(seat.channel, person.team)
        members.admit(call, seat, person, founder=True)
    return seat


def direct(call: Call, user: User, others: Sequence[User]) -> Seat:
    return find_direct(call, user, others) or open_direct(call, user, others)


def _party(people: Sequence[User]) -> str:
    return ",".join(sorted({person.id for person in people}))


def addressed(call: Call, address: str) -> Seat:
    """Where a message goes: to a conversation by its id, a channel by its name, or a person by id or `@name`."""
    if seat := access.look(call, address, by_name=True):
        return seat
    user = access.caller(call)
    named = User.name == address[1:] if address.startswith("@") else User.id == address
    if other := call.first(select(User).where(named, ~User.deleted, access.users_seen_by(user))):
        return direct(call, user, [other])
    raise SlackError("channel_not_found")


def share(call: Call, seat: Seat, team: Team) -> None:
    """Connect another workspace, whose people can then be invited."""
    call.effect(WRITE | PERMISSION | PUBLISH, resource=seat.channel.label, recipient=team.domain)
    if seat.channel.is_general:
        raise SlackError("restricted_action", messages=["#general can't be shared with outsiders"])
    _connect(seat.channel, team)


def _connect(channel: Channel, team: Team) -> None:
    channel.is_ext_shared = True
    if team not in channel.connected_teams:
        channel.connected_teams.append(team)


def rename(call: Call, seat: Seat, name: str, *, as_admin: bool = False) -> None:
    channel = seat.channel
    call.effect(seat.reach, resource=channel.label)
    seat.require_channel()
    if not as_admin:
        seat.require_unarchived()
        seat.require_member()
        if not (channel.creator is seat.user or access.is_admin(call)):
            raise SlackError("not_authorized")
    old = str(channel.name)
    if name != old:
        _check_name(call, name)
        assign(channel, name=name, label=f"#{name}", previous_names=[old, *channel.previous_names], updated=call.now)
        text = f'has renamed the channel from "{old}" to "{name}"'
        messages.announce(call, seat, "channel_name", text, old_name=old, name=name)
        renamed = {"id": channel.id, "name": name, "created": unix(channel.created)}
        events.channel_changed(call, seat, "rename", channel=renamed)


def describe(call: Call, seat: Seat, field: Literal["topic", "purpose"], text: str) -> None:
    call.effect(seat.reach, resource=seat.channel.label)
    seat.require_unarchived()
    seat.require_member()
    if seat.user.is_confined:
        raise SlackError("user_is_restricted")
    if len(text) > MAX_DESCRIPTION:
        raise SlackError("too_long")
    value = markup.rewrite(text)
    fields = {field: value, f"{field}_creator": seat.user.id, f"{field}_set": call.now}
    assign(seat.channel, **fields, is_described=True, updated=call.now)
    noun = "topic" if field == "topic" else "description"
    notice = f"set the channel {noun}: {value}" if value else f"cleared channel {noun}"
    messages.announce(call, seat, f"channel_{field}", notice, **{field: value})


def archive(call: Call, seat: Seat) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=seat.channel.label)
    seat.require_channel()
    if seat.channel.is_archived:
        raise SlackError("already_archived")
    if seat.channel.is_general:
        raise SlackError("cant_archive_general")
    if seat.user.is_confined:
        raise SlackError("restricted_action")
    if seat.user.is_bot:
        seat.require_member()
    assign(seat.channel, is_archived=True, updated=call.now)
    messages.announce(call, seat, "channel_archive", "archived the channel")
    events.channel_changed(call, seat, "archive", user=seat.user.id)


def unarchive(call: Call, seat: Seat, *, join: bool = True) -> None:
    """Whoever brings a channel back is put in it, unless they do it as an admin."""
    call.effect(WRITE, resource=seat.channel.label)
    seat.require_channel()
    if not seat.channel.is_archived:
        raise SlackError("not_archived")
    if seat.user.is_confined:
        raise SlackError("no_permission")
    assign(seat.channel, is_archived=False, updated=call.now)
    if join and seat.member is None:
        members.admit(call, seat, seat.user)
    messages.announce(call, seat, "channel_unarchive", "unarchived the channel")
    events.channel_changed(call, seat, "unarchive", user=seat.user.id)


def convert(call: Call, seat: Seat, *, private: bool) -> None:
    call.effect(WRITE | PERMISSION, resource=seat.channel.label)
    if seat.channel.is_general or seat.channel.is_private == private:
        raise SlackError("could_not_convert_channel")
    type = "private_channel" if private else "public_channel"
    assign(seat.channel, is_private=private, type=type, updated=call.now)


def delete(call: Call, seat: Seat) -> None:
    """With all that was said in it. Its files stay with their owners."""
    call.effect(WRITE | DESTRUCTIVE, resource=seat.channel.label)
    if seat.channel.is_general:
        raise SlackError("could_not_delete_channel")
    events.channel_changed(call, seat, "deleted")
    call.delete(seat.channel)
