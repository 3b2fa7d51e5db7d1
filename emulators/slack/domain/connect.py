"""Slack Connect: inviting another organisation into a channel, and parting from it."""

import re
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select

from ...core import PERMISSION, PUBLISH, WRITE, Call
from ..errors import SlackError
from ..models import Channel, Member, SharedInvite, User
from . import access, channels, members
from .access import Seat

JOB = "conversations.expireInvite"
LIFE = timedelta(days=14)
EMAIL = re.compile(r"[^@\s]{1,64}@[\w-]{1,63}(\.[\w-]{1,63}){1,8}")


def invite(call: Call, seat: Seat, email: str, *, limited: bool = True) -> SharedInvite:
    channel = seat.channel
    call.effect(WRITE | PERMISSION | PUBLISH, resource=channel.label, recipient=email)
    if channel.is_direct:
        raise SlackError("invalid_channel_type")
    if channel.is_archived:
        raise SlackError("channel_archived")
    if channel.is_general:
        raise SlackError("cannot_share_mandatory_channel")
    seat.require_member()
    if seat.user.is_confined:
        raise SlackError("restricted_action")
    if not EMAIL.fullmatch(email):
        raise SlackError("invalid_email")
    if call.first(select(Member.id).join(Member.user).where(Member.channel == channel, User.email == email)):
        raise SlackError("already_in_channel")
    channel.is_pending_ext_shared = True
    about = {"channel": channel, "inviter": seat.user, "email": email.lower(), "external_limited": limited}
    # A seed's invitation is open when the world begins, however old it is.
    id, expires = call.ids.text("shared_invite", "I0{9U}"), max(call.now, call.world.clock.now()) + LIFE
    call.schedule(expires, JOB, id=id)
    return call.add(SharedInvite(id=id, created=call.now, expires=expires, **about))


def expire(call: Call, invitation: SharedInvite) -> None:
    call.effect(WRITE | PERMISSION, resource=invitation.channel.label)
    invitation.status = "expired"
    invitation.channel.is_pending_ext_shared = bool(_pending(call, invitation.channel))


def accept(call: Call, user: User, id: str) -> Seat:
    invitation = call.first(select(SharedInvite).filter_by(id=id, email=(user.email or "").lower(), status="sent"))
    if invitation is None or not user.is_outsider:
        raise SlackError("invite_not_found")
    seat = access.seat_of(call, user, invitation.channel)
    seat.require_unarchived()
    channels.share(call, seat, user.team)
    if seat.member is None:
        members.admit(call, seat, user, inviter=invitation.inviter)
    invitation.status = "approved"
    seat.channel.is_pending_ext_shared = bool(_pending(call, seat.channel))
    return seat


def disconnect(call: Call, seat: Seat, team_ids: Sequence[str] | None) -> None:
    """With no teams named, all leave, and the invitations lapse."""
    channel = seat.channel
    call.effect(WRITE | PERMISSION, resource=channel.label)
    if not channel.is_exposed:
        raise SlackError("no_teams_to_disconnect")
    connected = [team.id for team in channel.connected_teams]
    if channel.team_id in (team_ids or ()):
        raise SlackError("cannot_kick_home_team")
    if not set(leaving := team_ids or connected) <= set(connected):
        raise SlackError("leaving_team_not_in_channel")
    for member in call.all(
        select(Member).join(Member.user).where(Member.channel == channel, User.team_id.in_(leaving))
    ):
        members.dismiss(call, seat, member)
    channel.connected_teams = [team for team in channel.connected_teams if team.id not in leaving]
    channel.is_ext_shared = bool(channel.connected_teams)
    if not team_ids:
        for invitation in _pending(call, seat.channel):
            invitation.status = "revoked"
        channel.is_pending_ext_shared = False


def _pending(call: Call, channel: Channel) -> Sequence[SharedInvite]:
    return call.all(select(SharedInvite).filter_by(channel=channel, status="sent"))
