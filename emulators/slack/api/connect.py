"""conversations.*: Slack Connect."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from ...core import PERMISSION, PUBLISH, Call, unix
from ..declaration import api, method
from ..domain import access, connect
from ..errors import SlackError
from ..models import SharedInvite
from ..paging import Page, by_offset
from .arguments import Words


def _link(invitation: SharedInvite) -> str:
    return f"https://join.slack.com/share/{invitation.id}"


@api.renders(SharedInvite)
def render_invite(call: Call, invitation: SharedInvite) -> dict[str, Any]:
    channel, user, created = invitation.channel, invitation.inviter, unix(invitation.created)
    invite = {
        "id": invitation.id,
        "date_created": created,
        "date_invalid": unix(invitation.expires),
        "inviting_team": {"id": user.team_id, "name": user.team.name, "domain": user.team.domain},
        "inviting_user": {"id": user.id, "team_id": user.team_id, "name": user.name},
        "recipient_email": invitation.email,
        "link": _link(invitation),
    }
    place = {"id": channel.id, "is_im": False, "is_private": channel.is_private, "name": channel.name}
    state = {"direction": "outgoing", "status": invitation.status, "date_last_updated": created}
    return state | {"invite_type": "channel", "invite": invite, "channel": place}


@method(
    "conversations.inviteShared",
    scope="conversations.connect:write",
    effect=PERMISSION | PUBLISH,
    kind="shared_invites",
)
def invite_outsider(
    call: Call, channel: str, emails: Words | None = None, user_ids: Words | None = None, external_limited: bool = True
) -> dict[str, Any]:
    seat = access.seat(call, channel)
    if len([*(emails or ()), *(user_ids or ())]) != 1:
        raise SlackError("too_many_emails" if emails or user_ids else "recipients_not_specified")
    [email] = emails or [access.find_user(call, seat.user, id).email or "" for id in user_ids or ()]
    invitation = connect.invite(call, seat, email, limited=external_limited)
    link = {} if external_limited else {"url": _link(invitation)}
    return {"invite_id": invitation.id, "is_legacy_shared_channel": False, **link}


@method("conversations.listConnectInvites", scope="conversations.connect:manage")
def list_invites(call: Call, count: int = 100, cursor: str | None = None, team_id: str | None = None) -> dict[str, Any]:
    query = select(SharedInvite).join(SharedInvite.channel).where(access.channels_seen_by(access.caller(call)))
    query = query.options(joinedload(SharedInvite.channel), joinedload(SharedInvite.inviter))
    leaf = by_offset(call, query.order_by(SharedInvite.created.desc(), SharedInvite.id), Page(cursor, count), 100)
    return {"invites": leaf.rows, **leaf.metadata}


@api.job(connect.JOB, effect=PERMISSION)
def expire_invite(call: Call, id: str) -> None:
    if (invitation := call.get(SharedInvite, id)) and invitation.status == "sent":
        connect.expire(call, invitation)
