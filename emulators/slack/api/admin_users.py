"""admin.users.*"""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, Call, unix
from ..declaration import method
from ..domain import access, accounts, members, timestamps
from ..domain.access import Seat
from ..errors import SlackError
from ..models import SLACKBOT, User
from ..paging import Page, paginate
from .arguments import Words

_WRITE = "admin.users:write"


def _admin(call: Call, team_id: str | None, error: str = "not_an_admin") -> User:
    admin = access.admin(call, error)
    access.require_own_team(call, team_id)
    return admin


def _seats(call: Call, ids: Sequence[str], error: str) -> list[Seat]:
    """Even an admin can bring people only into channels that they can see."""
    seats = [access.look(call, id) for id in ids]
    usable = [seat for seat in seats if seat and not (seat.channel.is_direct or seat.channel.is_archived)]
    if len(usable) < len(seats):
        raise SlackError(error)
    return usable


@method("admin.users.list", scope="admin.users:read")
def list_accounts(
    call: Call, page: Page, team_id: str | None = None, is_active: bool = True, only_guests: bool = False
) -> dict[str, Any]:
    admin = _admin(call, team_id, "no_permission")
    query = select(User).where(User.team_id == admin.team_id, User.deleted != is_active, User.id != SLACKBOT)
    leaf = paginate(call, query.filter_by(role="guest") if only_guests else query, page, User.id, "user")
    return {"users": [_account(user) for user in leaf.rows], **leaf.metadata}


def _account(user: User) -> dict[str, Any]:
    return {
        "id": user.id,
        "email": user.email or "",
        "username": user.name,
        "full_name": user.real_name,
        "is_admin": user.is_admin,
        "is_owner": user.is_owner,
        "is_primary_owner": user.role == "primary_owner",
        "is_restricted": user.role == "guest",
        "is_ultra_restricted": False,
        "is_bot": user.is_bot,
        "is_active": not user.deleted,
        "date_created": unix(user.created),
        "workspaces": [user.team_id],
    }


@method("admin.users.invite", scope=_WRITE, effect=PERMISSION | PUBLISH, kind="invitations")
def invite_person(
    call: Call,
    team_id: str,
    email: str,
    channel_ids: Annotated[Words, Field(min_length=1, max_length=100)],
    custom_message: str | None = None,
    real_name: str | None = None,
    resend: bool = False,
    is_restricted: bool = False,
    is_ultra_restricted: bool = False,
    guest_expiration_ts: str | None = None,
) -> None:
    admin = _admin(call, team_id)
    _seats(call, channel_ids, "failed_to_validate_channels")
    if is_ultra_restricted and len(channel_ids) > 1:
        raise SlackError("failed_to_validate_channels")
    expires = timestamps.moment(guest_expiration_ts, "failed_to_validate_expiration") if guest_expiration_ts else None
    if expires and (expires <= call.now or not (is_restricted or is_ultra_restricted)):
        raise SlackError("failed_to_validate_expiration")
    accounts.invite(
        call,
        admin,
        email,
        resend=resend,
        channel_ids=channel_ids,
        custom_message=custom_message,
        real_name=real_name,
        is_restricted=is_restricted,
        is_ultra_restricted=is_ultra_restricted,
        guest_expiration_ts=expires and unix(expires),
    )


@method("admin.users.assign", scope=_WRITE, effect=PERMISSION, kind="users")
def bring_back(
    call: Call, team_id: str, user_id: str, is_restricted: bool = False, channel_ids: Words | None = None
) -> None:
    user = accounts.find(call, _admin(call, team_id), user_id)
    accounts.restore(call, user, guest=is_restricted)
    for seat in _seats(call, channel_ids or (), "invitor_cannot_see_channel"):
        members.add(call, seat, [user])


@method("admin.users.remove", scope=_WRITE, effect=PERMISSION | DESTRUCTIVE, kind="users")
def remove_person(call: Call, team_id: str, user_id: str) -> None:
    admin = _admin(call, team_id, "invalid_permissions")
    accounts.remove(call, admin, accounts.find(call, admin, user_id))


def _set_role(call: Call, team_id: str, user_id: str, role: str) -> None:
    admin = _admin(call, team_id)
    accounts.set_role(call, admin, accounts.find(call, admin, user_id), role)


@method("admin.users.setAdmin", scope=_WRITE, effect=PERMISSION, kind="users")
def make_admin(call: Call, team_id: str, user_id: str) -> None:
    _set_role(call, team_id, user_id, "admin")


@method("admin.users.setOwner", scope=_WRITE, effect=PERMISSION, kind="users")
def make_owner(call: Call, team_id: str, user_id: str) -> None:
    _set_role(call, team_id, user_id, "owner")


@method("admin.users.setRegular", scope=_WRITE, effect=PERMISSION, kind="users")
def make_member(call: Call, team_id: str, user_id: str) -> None:
    _set_role(call, team_id, user_id, "member")
