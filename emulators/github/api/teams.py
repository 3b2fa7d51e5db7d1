"""Teams, their members and their repositories."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, Answer, Bundle, Call, Unset
from ..declaration import api
from ..dialect import accepts
from ..domain import access, accounts, organizations, repositories, teams
from ..domain.access import Role
from ..domain.teams import Settings
from ..errors import Forbidden, Invalid, NotFound, found
from ..models import Account, Invitation, Repository, Team, TeamGrant
from ..paging import Page
from .arguments import Id, InOrganization, InRepository
from .collaborators import Permission
from .formats import SITE, columns, node_id, stamps
from .organizations import render_public_organization
from .repositories import render_permissions, render_repository

_TEAMS = "/orgs/{org}/teams"
_TEAM = _TEAMS + "/{team_slug}"
_MEMBER, _REPOSITORY = _TEAM + "/memberships/{username}", _TEAM + "/repos/{owner}/{repo}"
_READ, _WRITE = "read:org repo", "write:org"
_GRANTS, _REVOKES = PERMISSION | PUBLISH, PERMISSION | DESTRUCTIVE


@dataclass
class InTeam(InOrganization):
    team_slug: str

    def team(self, call: Call) -> Team:
        return teams.find(call, self.organization(call), self.team_slug)


@dataclass
class Parent(Bundle):
    parent_team_id: Id | Unset | None = UNSET
    parent_team_slug: str | Unset | None = UNSET

    def team(self, call: Call, organization: Account) -> Team | Unset | None:
        if not (key := self.parent_team_id or self.parent_team_slug):
            return None if None in (self.parent_team_id, self.parent_team_slug) else UNSET
        if parent := teams.named(call, organization, key):
            return parent
        raise Invalid("Team", "invalid", field="parent_team_id")


@api.get(_TEAMS, id="teams/list", scope=_READ)
def list_teams(call: Call, at: InOrganization, page: Page) -> Answer:
    if not access.belongs(call, organization := at.organization(call)):
        raise Forbidden
    return page.of(call, teams.visible(call, organization))


@api.get("/user/teams", id="teams/list-for-authenticated-user", scope="read:org repo user")
def list_own_teams(call: Call, page: Page) -> Answer:
    return page.among(call, [one.team for one in access.caller(call).team_memberships], _full)


@api.get("/repos/{owner}/{repo}/teams", id="repos/list-teams", scope="public_repo")
def list_repository_teams(call: Call, at: InRepository, page: Page) -> Answer:
    def render(call: Call, team: Team) -> dict[str, Any]:
        role = teams.role_on(team, repository)
        word = {"read": "pull", "write": "push"}.get(role.word, role.word)
        return render_team(call, team) | {"permission": word, "permissions": render_permissions(role)}

    access.require(call, repository := at.repository(call), Role.WRITE)
    granted = Team.id.in_([one.team_id for one in repository.team_grants])
    return page.of(call, teams.visible(call, repository.owner).where(granted), render)


@api.post(_TEAMS, id="teams/create", scope=_WRITE, effect=_GRANTS, status=201)
def create_team(
    call: Call,
    at: InOrganization,
    name: str,
    settings: Settings,
    parent: Parent,
    maintainers: list[str] | None = None,
    repo_names: list[str] | None = None,
) -> dict[str, Any]:
    organization, creator = at.organization(call), access.caller(call)
    people = [creator] * (creator.type == "User") + [
        accounts.find(call, login) for login in dict.fromkeys(maintainers or ())
    ]
    team = teams.create(call, organization, name, settings, parent.team(call, organization) or None, people)
    for full_name in dict.fromkeys(repo_names or ()):
        teams.grant(call, team, repositories.find(call, full_name))
    return _full(call, team)


@api.get(_TEAM, id="teams/get-by-name", scope=_READ)
def get_team(call: Call, at: InTeam) -> dict[str, Any]:
    return _full(call, at.team(call))


@api.patch(_TEAM, id="teams/update-in-org", scope=_WRITE, effect=_GRANTS)
def update_team(call: Call, at: InTeam, settings: Settings, parent: Parent, name: str | None = None) -> dict[str, Any]:
    team = at.team(call)
    return _full(call, teams.update(call, team, name, settings, parent.team(call, team.organization)))


@api.delete(_TEAM, id="teams/delete-in-org", scope=_WRITE, effect=_REVOKES)
def delete_team(call: Call, at: InTeam) -> None:
    teams.delete(call, at.team(call))


@api.get(f"{_TEAM}/teams", id="teams/list-child-in-org", scope=_READ)
def list_children(call: Call, at: InTeam, page: Page) -> Answer:
    return page.of(call, select(Team).filter_by(parent_id=at.team(call).id).order_by(Team.slug))


@api.get(f"{_TEAM}/invitations", id="teams/list-pending-invitations-in-org", scope=_READ)
def list_invitations(call: Call, at: InTeam, page: Page) -> Answer:
    return page.of(call, select(Invitation).where(Invitation.teams.contains(at.team(call))).order_by(Invitation.id))


@api.get(f"{_TEAM}/members", id="teams/list-members-in-org", scope=_READ)
def list_members(call: Call, at: InTeam, page: Page, role: Literal["member", "maintainer", "all"] = "all") -> Answer:
    query = teams.members(call, team := at.team(call))
    if role == "all":
        return page.of(call, query)
    users = call.all(query.options(selectinload(Account.memberships), selectinload(Account.team_memberships)))
    return page.among(call, [user for user in users if teams.role_in(team, user) == role])


@api.get(_MEMBER, id="teams/get-membership-for-user-in-org", scope=_READ)
def get_membership(call: Call, at: InTeam, username: str) -> dict[str, Any]:
    team, user = at.team(call), accounts.find(call, username)
    role = teams.role_in(team, user)
    if not role and team not in found(organizations.invitation(call, team.organization, user)).teams:
        raise NotFound
    return {
        "url": f"{_url(call, team)}/memberships/{user.login}",
        "role": role or "member",
        "state": "active" if role else "pending",
    }


@api.put(_MEMBER, id="teams/add-or-update-membership-for-user-in-org", scope=_WRITE, effect=_GRANTS)
def set_membership(
    call: Call, at: InTeam, username: str, role: Literal["member", "maintainer"] = "member"
) -> dict[str, Any]:
    teams.add_member(call, at.team(call), accounts.find(call, username), role)
    return get_membership(call, at, username)


@api.delete(_MEMBER, id="teams/remove-membership-for-user-in-org", scope=_WRITE, effect=_REVOKES)
def remove_membership(call: Call, at: InTeam, username: str) -> None:
    teams.remove_member(call, at.team(call), accounts.find(call, username))


@api.get(f"{_TEAM}/repos", id="teams/list-repos-in-org", scope=_READ)
def list_repositories(call: Call, at: InTeam, page: Page) -> Answer:
    team = at.team(call)
    granted = select(TeamGrant.repository_id).where(TeamGrant.team_id.in_([one.id for one in team.lineage]))
    query = select(Repository).where(Repository.id.in_(granted), access.visible(call)).order_by(Repository.id)
    return page.of(
        call, query, lambda call, one: _repository(call, team, one), eager=[selectinload(Repository.team_grants)]
    )


@api.get(_REPOSITORY, id="teams/check-permissions-for-repo-in-org", scope=_READ)
def check_repository(call: Call, at: InTeam, within: InRepository) -> dict[str, Any] | None:
    team, repository = at.team(call), within.repository(call)
    if not teams.role_on(team, repository):
        raise NotFound
    rendered = {key: value for key, value in _repository(call, team, repository).items() if key != "has_discussions"}
    return rendered if accepts(call, "repository") else None


@api.put(_REPOSITORY, id="teams/add-or-update-repo-permissions-in-org", scope=f"{_WRITE} repo", effect=_GRANTS)
def grant_repository(call: Call, at: InTeam, within: InRepository, permission: Permission | None = None) -> None:
    teams.grant(call, at.team(call), within.repository(call), Role.named(permission) if permission else None)


@api.delete(_REPOSITORY, id="teams/remove-repo-in-org", scope=f"{_WRITE} repo", effect=_REVOKES)
def revoke_repository(call: Call, at: InTeam, within: InRepository) -> None:
    teams.revoke(call, at.team(call), within.repository(call))


@api.renders(Team)
def render_team(call: Call, team: Team) -> dict[str, Any]:
    return _simple(call, team) | {"parent": team.parent and _simple(call, team.parent)}


def _url(call: Call, team: Team) -> str:
    return f"{call.base_url}/organizations/{team.organization.id}/team/{team.id}"


def _simple(call: Call, team: Team) -> dict[str, Any]:
    url = _url(call, team)
    return {
        **columns(team, "id name slug description privacy notification_setting permission"),
        "node_id": node_id("T", team.organization.id, team.id),
        "url": url,
        "html_url": f"{SITE}/orgs/{team.organization.login}/teams/{team.slug}",
        "members_url": f"{url}/members{{/member}}",
        "repositories_url": f"{url}/repos",
        "type": "organization",
        "organization_id": team.organization.id,
    }


def _full(call: Call, team: Team) -> dict[str, Any]:
    return {
        **render_team(call, team),
        **stamps(team),
        "members_count": call.count(teams.members(call, team)),
        "repos_count": call.count(select(TeamGrant.id).filter_by(team_id=team.id)),
        "organization": render_public_organization(call, team.organization),
    }


def _repository(call: Call, team: Team, repository: Repository) -> dict[str, Any]:
    role = teams.role_on(team, repository)
    return render_repository(call, repository) | {"permissions": render_permissions(role), "role_name": role.word}
