"""Organisations, their members, and invitations to become one."""

from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import quote

from sqlalchemy import Select, select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, Answer, Call, Unset
from .. import scopes
from ..declaration import ORGANIZATION, api
from ..domain import access, accounts, collaborators, organizations, teams
from ..domain.accounts import Profile
from ..domain.events import AsOrganization
from ..domain.organizations import Policy
from ..errors import Forbidden, NotFound, found
from ..models import Account, Invitation, Membership
from ..paging import Page, Since
from ..times import stamp
from .accounts import render_organization, render_private_counts, render_public_profile
from .arguments import Id, InOrganization
from .formats import SITE, columns, node_id

_MEMBERSHIP, _PUBLIC = ORGANIZATION + "/memberships/{username}", ORGANIZATION + "/public_members/{username}"
_OUTSIDER, _INVITATION = (
    ORGANIZATION + "/outside_collaborators/{username}",
    ORGANIZATION + "/invitations/{invitation_id}",
)
_OWN = "/user/memberships/orgs"
_REVOKES = PERMISSION | DESTRUCTIVE

# Everyone has a second factor.
Factor = Literal["all", "2fa_disabled", "2fa_insecure"]


@dataclass
class OnMember(InOrganization):
    username: str

    def both(self, call: Call) -> tuple[Account, Account]:
        return self.organization(call), accounts.find(call, self.username, "User")


@dataclass
class OnInvitation(InOrganization):
    invitation_id: Id

    def invitation(self, call: Call) -> Invitation:
        return found(call.first(_invitations(call, self).filter_by(id=self.invitation_id)))


@api.get("/organizations", id="orgs/list")
def list_organizations(call: Call, since: Since) -> Answer:
    return since.of(
        call, select(Account).filter_by(type="Organization"), Account.id, lambda _, one: AsOrganization(one)
    )


@api.get("/user/orgs", id="orgs/list-for-authenticated-user", scope="read:org repo user")
def list_own_organizations(call: Call, page: Page) -> Answer:
    return page.among(call, (AsOrganization(one.organization) for one in access.caller(call).memberships))


@api.get("/users/{username}/orgs", id="orgs/list-for-user")
def list_user_organizations(call: Call, username: str, page: Page) -> Answer:
    memberships = accounts.find(call, username).memberships
    return page.among(call, (AsOrganization(one.organization) for one in memberships if one.public))


@api.get(ORGANIZATION, id="orgs/get")
def get_organization(call: Call, at: InOrganization) -> dict[str, Any]:
    organization = at.organization(call)
    public = render_public_organization(call, organization)
    if not (access.belongs(call, organization) and scopes.held(call, "read:org")):
        return public
    may = columns(organization, "members_can_create_public_repositories members_can_create_private_repositories")
    return {
        **public,
        **render_private_counts(call, organization),
        **columns(organization, "default_repository_permission billing_email"),
        **may,
        "members_can_create_repositories": any(may.values()),
        "two_factor_requirement_enabled": True,
    }


@api.patch(ORGANIZATION, id="orgs/update", scope="admin:org repo", effect=PERMISSION | PUBLISH)
def update_organization(
    call: Call, at: InOrganization, profile: Profile, policy: Policy, description: str | Unset | None = UNSET
) -> dict[str, Any]:
    accounts.describe(call, organization := at.organization(call), profile, description)
    organizations.set_policy(call, organization, policy)
    return get_organization(call, at)


@api.get(f"{ORGANIZATION}/members", id="orgs/list-members")
def list_members(
    call: Call, at: InOrganization, page: Page, role: Literal["all", "admin", "member"] = "all", filter: Factor = "all"
) -> Answer:
    query = organizations.members(call, at.organization(call), role=role)
    return page.of(call, query) if filter == "all" else Answer([])


@api.get(ORGANIZATION + "/members/{username}", id="orgs/check-membership-for-user")
def check_member(call: Call, at: OnMember) -> Answer | None:
    organization = at.organization(call)
    if not organizations.sees_members(call, organization):
        public = f"{call.base_url}/orgs/{organization.login}/public_members/{quote(at.username)}"
        return Answer(None, 302, {"Location": public})
    if not access.role_in(accounts.named(call, at.username), organization):
        raise NotFound("User does not exist or is not a member of the organization")
    return None


@api.delete(ORGANIZATION + "/members/{username}", id="orgs/remove-member", scope="admin:org", effect=_REVOKES)
@api.delete(_MEMBERSHIP, id="orgs/remove-membership-for-user", scope="admin:org", effect=_REVOKES)
def remove_member(call: Call, at: OnMember) -> None:
    organizations.remove(call, *at.both(call))


@api.get(_MEMBERSHIP, id="orgs/get-membership-for-user", scope="read:org")
def get_membership(call: Call, at: OnMember) -> dict[str, Any]:
    if not access.belongs(call, at.organization(call)):
        raise Forbidden(f"You must be a member of {at.org} to see membership information for {at.username}.")
    return render_membership(call, organizations.standing(call, *at.both(call)))


@api.put(_MEMBERSHIP, id="orgs/set-membership-for-user", scope="admin:org", effect=PERMISSION | PUBLISH)
def set_membership(call: Call, at: OnMember, role: Literal["admin", "member"] = "member") -> dict[str, Any]:
    return render_membership(call, organizations.set_role(call, *at.both(call), role))


@api.get(_OWN, id="orgs/list-memberships-for-authenticated-user", scope="read:org repo user")
def list_own_memberships(call: Call, page: Page, state: Literal["active", "pending"] | None = None) -> Answer:
    user = access.caller(call)
    pending = call.all(select(Invitation).filter_by(user_id=user.id)) if state != "active" else []
    standings: list[Membership | Invitation] = [*(user.memberships if state != "pending" else []), *pending]
    return page.among(call, standings, render_membership)


@api.get(_OWN + "/{org}", id="orgs/get-membership-for-authenticated-user", scope="read:org repo user")
def get_own_membership(call: Call, at: InOrganization) -> dict[str, Any]:
    return render_membership(call, organizations.standing(call, at.organization(call), access.caller(call)))


@api.patch(
    _OWN + "/{org}", id="orgs/update-membership-for-authenticated-user", scope="write:org user", effect=PERMISSION
)
def accept_membership(call: Call, at: InOrganization, state: Literal["active"]) -> Membership:
    return organizations.accept(call, at.organization(call))


@api.get(f"{ORGANIZATION}/public_members", id="orgs/list-public-members")
def list_public_members(call: Call, at: InOrganization, page: Page) -> Answer:
    return page.of(call, organizations.members(call, at.organization(call), public=True))


@api.get(_PUBLIC, id="orgs/check-public-membership-for-user")
def check_public_member(call: Call, at: OnMember) -> None:
    if not call.first(
        organizations.members(call, at.organization(call), public=True).where(Account.login == at.username)
    ):
        raise NotFound("User does not exist or is not a public member of the organization")


@api.put(_PUBLIC, id="orgs/set-public-membership-for-authenticated-user", scope="write:org user", effect=PUBLISH)
def publicize(call: Call, at: OnMember) -> None:
    organizations.publicize(call, *at.both(call), public=True)


@api.delete(_PUBLIC, id="orgs/remove-public-membership-for-authenticated-user", scope="write:org user")
def conceal(call: Call, at: OnMember) -> None:
    organizations.publicize(call, *at.both(call), public=False)


@api.get(f"{ORGANIZATION}/outside_collaborators", id="orgs/list-outside-collaborators", scope="read:org")
def list_outside_collaborators(call: Call, at: InOrganization, page: Page, filter: Factor = "all") -> Answer:
    access.require_owner(call, organization := at.organization(call))
    return page.of(call, collaborators.outside(organization)) if filter == "all" else Answer([])


@api.put(_OUTSIDER, id="orgs/convert-member-to-outside-collaborator", scope="admin:org", effect=_REVOKES)
def convert_member(call: Call, at: OnMember, async_: bool = False) -> Answer | None:
    organizations.make_outside_collaborator(call, *at.both(call))
    return Answer({}, 202) if async_ else None


@api.delete(_OUTSIDER, id="orgs/remove-outside-collaborator", scope="admin:org", effect=_REVOKES)
def remove_outside_collaborator(call: Call, at: OnMember) -> None:
    organizations.remove_outside_collaborator(call, *at.both(call))


@api.get(f"{ORGANIZATION}/invitations", id="orgs/list-pending-invitations", scope="read:org")
def list_invitations(
    call: Call, at: InOrganization, page: Page, role: Literal["all", "admin", "direct_member"] = "all"
) -> Answer:
    query = _invitations(call, at)
    return page.of(call, query if role == "all" else query.filter_by(role=role.removeprefix("direct_")))


@api.post(
    f"{ORGANIZATION}/invitations",
    id="orgs/create-invitation",
    scope="admin:org",
    effect=PERMISSION | PUBLISH,
    status=201,
)
def create_invitation(
    call: Call,
    at: InOrganization,
    invitee_id: Id | None = None,
    email: str | None = None,
    role: Literal["admin", "direct_member"] = "direct_member",
    team_ids: list[Id] | None = None,
) -> Invitation:
    organization = at.organization(call)
    user = found(call.first(select(Account).filter_by(id=invitee_id, type="User"))) if invitee_id else None
    joined = [teams.find(call, organization, id) for id in dict.fromkeys(team_ids or ())]
    return organizations.invite(call, organization, user, email, role.removeprefix("direct_"), joined)


@api.delete(_INVITATION, id="orgs/cancel-invitation", scope="admin:org", effect=_REVOKES)
def cancel_invitation(call: Call, at: OnInvitation) -> None:
    organizations.cancel(call, at.invitation(call))


@api.get(f"{_INVITATION}/teams", id="orgs/list-invitation-teams", scope="read:org")
def list_invitation_teams(call: Call, at: OnInvitation, page: Page) -> Answer:
    return page.among(call, at.invitation(call).teams)


def render_public_organization(call: Call, organization: Account) -> dict[str, Any]:
    return {
        **render_organization(call, AsOrganization(organization)),
        **render_public_profile(call, organization),
        "is_verified": False,
        **columns(organization, "has_organization_projects has_repository_projects"),
        "html_url": f"{SITE}/{organization.login}",
        "archived_at": None,
        "type": "Organization",
    }


@api.renders(Membership)
def render_membership(call: Call, standing: Membership | Invitation) -> dict[str, Any]:
    url = f"{call.base_url}/orgs/{standing.organization.login}"
    return {
        "url": f"{url}/memberships/{standing.user and standing.user.login}",
        "state": "active" if isinstance(standing, Membership) else "pending",
        **columns(standing, "role user"),
        "organization_url": url,
        "organization": AsOrganization(standing.organization),
    }


@api.renders(Invitation)
def render_invitation(call: Call, invitation: Invitation) -> dict[str, Any]:
    home = f"{call.base_url}/organizations/{invitation.organization_id}"
    return {
        **columns(invitation, "id email inviter"),
        "node_id": node_id("OI", invitation.organization_id, invitation.id),
        "login": invitation.user and invitation.user.login,
        "role": "admin" if invitation.role == "admin" else "direct_member",
        "created_at": stamp(invitation.created_at),
        "failed_at": None,
        "failed_reason": None,
        "team_count": len(invitation.teams),
        "invitation_teams_url": f"{home}/invitations/{invitation.id}/teams",
        "invitation_source": "member",
    }


def _invitations(call: Call, at: InOrganization) -> Select[Invitation]:
    access.require_owner(call, organization := at.organization(call))
    return select(Invitation).filter_by(organization_id=organization.id).order_by(Invitation.id)
