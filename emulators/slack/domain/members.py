"""Coming into a channel, and going out of it."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from ...core import PERMISSION, PUBLISH, WRITE, Call
from ..errors import SlackError
from ..models import SLACKBOT, Member, User
from . import access, events, messages
from .access import Seat


def admit(call: Call, seat: Seat, user: User, *, inviter: User | None = None, founder: bool = False) -> Member:
    """Put a user in, once it is settled that they may come."""
    member = call.add(Member(channel=seat.channel, user=user, inviter=inviter, is_founder=founder))
    seat.channel.num_members += 1
    if user is seat.user:
        seat.member = member
    if not seat.channel.is_direct:
        by = {"inviter": inviter.id} if inviter else {}
        events.membership(call, seat, "member_joined_channel", user, **by)
        messages.announce(call, replace(seat, user=user), "channel_join", f"<@{user.id}> has joined the channel", **by)
    return member


def join(call: Call, seat: Seat) -> bool:
    """Whether the user is new to the channel."""
    call.effect(WRITE, resource=seat.channel.label)
    if seat.channel.is_private:
        raise SlackError("method_not_supported_for_channel_type")
    seat.require_unarchived()
    if seat.member:
        return False
    admit(call, seat, seat.user)
    return True


def invite(call: Call, seat: Seat, users: Sequence[User], *, unknown: Sequence[str] = (), force: bool = False) -> None:
    """All are invited or none, unless `force` passes over those who can't be."""
    for user in users:
        _state_entry(call, seat, user)
    seat.require_channel()
    seat.require_unarchived()
    seat.require_member()
    if seat.user.is_confined:
        raise SlackError("user_is_restricted")
    present = _present(call, seat, users)
    obstacles = {user.id: "cant_invite_self" if user is seat.user else _obstacle(seat, user, present) for user in users}
    obstacles |= dict.fromkeys(unknown, "user_not_found")
    errors = [{"user": id, "ok": False, "error": error} for id, error in obstacles.items() if error]
    if errors and (not force or len(errors) == len(obstacles)):
        raise SlackError(str(errors[0]["error"]), errors=errors)
    for user in users:
        if not obstacles[user.id]:
            admit(call, seat, user, inviter=seat.user)


def _state_entry(call: Call, seat: Seat, user: User) -> None:
    """An outsider who comes in can read all that was ever said here."""
    effect = WRITE | PERMISSION | PUBLISH if user.is_outsider else WRITE | PERMISSION
    call.effect(effect, resource=seat.channel.label, recipient=user.name)


def _present(call: Call, seat: Seat, users: Sequence[User]) -> set[str]:
    named = Member.user_id.in_([user.id for user in users])
    return set(call.all(select(Member.user_id).filter_by(channel=seat.channel).where(named)))


def _obstacle(seat: Seat, user: User, present: set[str]) -> str | None:
    if user.id in present:
        return "already_in_channel"
    if user.deleted or user.id == SLACKBOT:
        return "cant_invite"
    if user.is_outsider and user.team not in seat.channel.connected_teams:
        return "invitee_cant_see_channel"
    return None


def leave(call: Call, seat: Seat) -> bool:
    """Whether the user was in the channel."""
    call.effect(WRITE, resource=seat.channel.label)
    seat.require_channel()
    seat.require_unarchived()
    if seat.channel.is_general:
        raise SlackError("cant_leave_general")
    if seat.member is None:
        return False
    if seat.channel.is_private and seat.channel.num_members == 1:
        raise SlackError("last_member")
    dismiss(call, seat, seat.member)
    return True


def kick(call: Call, seat: Seat, user: User) -> None:
    call.effect(WRITE | PERMISSION, resource=seat.channel.label, recipient=user.name)
    seat.require_channel()
    if user is seat.user:
        raise SlackError("cant_kick_self")
    if seat.channel.is_general:
        raise SlackError("cant_kick_from_general")
    # By Slack's defaults, only admins remove people from a public channel, and any member from a private one.
    if seat.user.is_confined or seat.channel.is_archived or not (seat.channel.is_private or access.is_admin(call)):
        raise SlackError("restricted_action")
    seat.require_member()
    member = call.first(select(Member).filter_by(channel=seat.channel, user=user))
    if member is None:
        raise SlackError("not_in_channel")
    dismiss(call, seat, member)


def dismiss(call: Call, seat: Seat, member: Member) -> None:
    user = member.user
    call.delete(member)
    seat.channel.num_members -= 1
    events.membership(call, seat, "member_left_channel", user)
    messages.announce(call, replace(seat, user=user), "channel_leave", f"<@{user.id}> has left the channel")


def mark(call: Call, seat: Seat, ts: str) -> None:
    call.effect(WRITE, resource=seat.channel.label)
    seat.require_member().last_read = ts


def set_open(call: Call, seat: Seat, is_open: bool) -> bool:
    """Whether the direct conversation was open."""
    call.effect(WRITE, resource=seat.channel.label)
    if not seat.channel.is_direct:
        raise SlackError("method_not_supported_for_channel_type")
    member = seat.require_member()
    was_open, member.is_open = member.is_open, is_open
    return was_open


def add(call: Call, seat: Seat, users: Sequence[User]) -> dict[str, str]:
    """Put people in by an admin's word or a user group's. It gives the reason for each who can't come."""
    present = _present(call, seat, users)
    failed = {}
    for user in users:
        _state_entry(call, seat, user)
        if reason := _obstacle(seat, user, present):
            failed[user.id] = reason
        else:
            admit(call, seat, user, inviter=seat.user)
    return failed
