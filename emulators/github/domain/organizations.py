"""An organisation's settings, its members, and invitations to become one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Select, select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, WRITE, Bundle, Call, Unset, assign
from .. import scopes
from ..errors import Error, Forbidden, Invalid, found
from ..models import Account, Invitation, Membership, Team, TeamGrant, TeamMember
from . import access, accounts, collaborators, removals, sharing
from .access import Role


@dataclass
class Policy(Bundle):
    billing_email: str | Unset = UNSET
    default_repository_permission: Literal["none", "read", "write", "admin"] | Unset = UNSET
    has_organization_projects: bool | Unset = UNSET
    has_repository_projects: bool | Unset = UNSET
    members_can_create_repositories: bool | Unset = UNSET
    members_can_create_public_repositories: bool | Unset = UNSET
    members_can_create_private_repositories: bool | Unset = UNSET


def set_policy(call: Call, organization: Account, policy: Policy) -> None:
    given = {name: value for name, value in vars(policy).items() if value is not UNSET}
    if given:
        opens = organization.shared and given.get("default_repository_permission", "none") != "none"
        call.effect(sharing.granting(to_outsider=opens), resource=organization.login)
    access.require_owner(call, organization)
    if (both := given.pop("members_can_create_repositories", None)) is not None:
        given = {f"members_can_create_{which}_repositories": both for which in ("public", "private")} | given
    assign(organization, **given)
    sharing.refresh(call, organization)


def sees_members(call: Call, organization: Account) -> bool:
    return access.belongs(call, organization) and scopes.held(call, "read:org repo user")


def members(call: Call, organization: Account, *, public: bool = False, role: str = "all") -> Select[Account]:
    """Those whom the caller may see."""
    query = select(Account).join(Account.memberships).filter_by(organization_id=organization.id)
    query = query if sees_members(call, organization) and not public else query.filter_by(public=True)
    return (query if role == "all" else query.filter_by(role=role)).order_by(Account.login)


def membership(user: Account, organization: Account) -> Membership | None:
    return next((one for one in user.memberships if one.organization_id == organization.id), None)


def invitation(call: Call, organization: Account, user: Account) -> Invitation | None:
    return call.first(select(Invitation).filter_by(organization_id=organization.id, user_id=user.id))


def standing(call: Call, organization: Account, user: Account) -> Membership | Invitation:
    return found(membership(user, organization) or invitation(call, organization, user))


def invite(
    call: Call, organization: Account, user: Account | None, email: str | None, role: str, teams: Sequence[Team] = ()
) -> Invitation:
    if email and not user:
        user = call.first(select(Account).filter_by(email=email, type="User"))
    outside = user.is_outsider if user else not (email or "").lower().endswith(f"@{call.world.manifest.company.domain}")
    call.effect(
        sharing.granting(to_outsider=outside), resource=organization.login, recipient=user.login if user else email
    )
    access.require_owner(call, organization, "You must be an admin to create an invitation to an organization.")
    if not (user or re.fullmatch(r"[^@\s]{1,64}@[^@\s]{1,250}", email or "")):
        raise Invalid("OrganizationInvitation", "invalid", field="email")
    if user and membership(user, organization):
        message = "Invitee is already a part of this organization"
        raise Invalid("OrganizationInvitation", "unprocessable", field="data", message=message)
    same = Invitation.user_id == user.id if user else Invitation.email == email
    invited = call.first(select(Invitation).filter_by(organization_id=organization.id).where(same)) or Invitation(
        id=call.ids.number("invitation", 50_000_000, 10_000_000),
        organization=organization,
        user=user,
        email=email,
        is_outsider=outside,
        inviter=access.caller(call),
        created_at=call.now,
    )
    invited.role, invited.teams = role, list(dict.fromkeys([*invited.teams, *teams]))
    call.add(invited)
    sharing.refresh(call, organization)
    return invited


def cancel(call: Call, invited: Invitation) -> None:
    organization, recipient = invited.organization, invited.user.login if invited.user else invited.email
    call.effect(WRITE | PERMISSION, resource=organization.login, recipient=recipient)
    removals.state(call, invited, recipient=recipient)
    access.require_owner(call, organization)
    call.delete(invited)
    sharing.refresh(call, organization)


def accept(call: Call, organization: Account) -> Membership:
    user = access.caller(call)
    known = standing(call, organization, user)
    if isinstance(known, Membership):
        return known
    joined = accounts.add_member(call, organization, user, known.role)
    for team in known.teams:
        call.add(TeamMember(team=team, user=user, role="member"))
    call.delete(known)
    return joined


def set_role(call: Call, organization: Account, user: Account, role: str) -> Membership | Invitation:
    """Someone who is not a member is invited."""
    if (known := membership(user, organization)) is None:
        return invite(call, organization, user, None, role)
    call.effect(sharing.granting(to_outsider=user.is_outsider), resource=organization.login, recipient=user.login)
    access.require_owner(call, organization, "You must be an admin to add or update an organization membership.")
    if role != "admin":
        _keep_an_owner(call, known)
    known.role = role
    sharing.refresh(call, organization)
    return known


def publicize(call: Call, organization: Account, user: Account, *, public: bool) -> None:
    call.effect(WRITE | PUBLISH if public else WRITE, resource=organization.login, recipient=user.login)
    if user is not access.caller(call) or (known := membership(user, organization)) is None:
        raise Forbidden("You can only change the visibility of your own membership.")
    known.public = public


def remove(call: Call, organization: Account, user: Account) -> None:
    """They lose their teams, and every role in the organisation's repositories."""
    known = standing(call, organization, user)
    if isinstance(known, Invitation):
        cancel(call, known)
    else:
        _leave(call, known)
        _revoke(call, organization, user)


def make_outside_collaborator(call: Call, organization: Account, user: Account) -> None:
    """They keep the roles that they were given directly or through a team."""
    if (known := membership(user, organization)) is None:
        raise Forbidden(f"{user.login} is not a member of the {organization.login} organization.")
    teams = access.team_ids(user)
    _leave(call, known)
    for given in call.all(select(TeamGrant).where(TeamGrant.team_id.in_(teams)).order_by(TeamGrant.id)):
        role = Role.named(given.role_name)
        if direct := access.grant(user, given.repository):
            direct.role_name = max(role, Role.named(direct.role_name)).word
        elif given.repository.owner is organization:
            collaborators.enter(call, given.repository, user, role, pending=False)
    sharing.refresh(call, organization)


def remove_outside_collaborator(call: Call, organization: Account, user: Account) -> None:
    call.effect(WRITE | PERMISSION | DESTRUCTIVE, resource=organization.login, recipient=user.login)
    access.require_owner(call, organization)
    if membership(user, organization):
        raise Error(422, "You cannot specify an organization member to remove as an outside collaborator.")
    _revoke(call, organization, user)


def _leave(call: Call, known: Membership) -> None:
    organization, user = known.organization, known.user
    call.effect(WRITE | PERMISSION, resource=organization.login, recipient=user.login)
    removals.state(call, known, recipient=user.login)
    access.require_owner(call, organization, "You must be an admin to remove an organization membership.")
    _keep_an_owner(call, known)
    for member in [one for one in user.team_memberships if one.team.organization is organization]:
        removals.state(call, member, recipient=user.login)
        user.team_memberships.remove(member)
    user.memberships.remove(known)


def _revoke(call: Call, organization: Account, user: Account) -> None:
    for known in [one for one in user.collaborations if one.repository.owner is organization]:
        removals.state(call, known, recipient=user.login)
        user.collaborations.remove(known)
    sharing.refresh(call, organization)


def _keep_an_owner(call: Call, leaving: Membership) -> None:
    owners = select(Membership).filter_by(organization_id=leaving.organization_id, role="admin")
    if not call.first(owners.where(Membership.id != leaving.id)):
        raise Forbidden("Cannot remove the last owner of an organization.")
