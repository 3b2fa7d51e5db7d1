"""Teams, their members and their repositories."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Select, select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, WRITE, Bundle, Call, Unset, assign
from ..errors import Error, Forbidden, Invalid, check_length, found
from ..models import Account, Invitation, Repository, Team, TeamGrant, TeamMember
from . import access, events, organizations, removals, sharing
from .access import Role

MAX_DEPTH = 16


@dataclass
class Settings(Bundle):
    description: str | Unset | None = UNSET
    privacy: Literal["secret", "closed"] | Unset = UNSET
    notification_setting: Literal["notifications_enabled", "notifications_disabled"] | Unset = UNSET
    permission: Literal["pull", "push", "admin"] | Unset = UNSET


def visible(call: Call, organization: Account) -> Select[Team]:
    """A secret team is seen by its members and the owners."""
    query = select(Team).filter_by(organization_id=organization.id).order_by(Team.slug)
    if not access.belongs(call, organization):
        return query.where(Team.id.in_(()))
    own = Team.id.in_(access.team_ids(access.caller(call)))
    return query if access.owns(call, organization) else query.where(own | (Team.privacy == "closed"))


def named(call: Call, organization: Account, key: str | int) -> Team | None:
    """By its slug, or its id."""
    return call.first(visible(call, organization).where(Team.slug == key if isinstance(key, str) else Team.id == key))


def find(call: Call, organization: Account, key: str | int) -> Team:
    return found(named(call, organization, key))


def family(call: Call, team: Team) -> list[int]:
    """The ids of a team and of those below it."""
    teams = call.all(select(Team).filter_by(organization_id=team.organization_id))
    return [one.id for one in teams if team in one.lineage]


def members(call: Call, team: Team) -> Select[Account]:
    """With those of the teams below it."""
    ids = select(TeamMember.user_id).where(TeamMember.team_id.in_(family(call, team)))
    return select(Account).where(Account.id.in_(ids)).order_by(Account.login)


def role_in(team: Team, user: Account) -> str | None:
    """An owner maintains every team that they are in."""
    if team.id not in access.team_ids(user):
        return None
    direct = _member(team, user)
    return "maintainer" if access.role_in(user, team.organization) == "admin" else direct.role if direct else "member"


def role_on(team: Team, repository: Repository) -> Role:
    grants = (one for one in repository.team_grants if one.team in team.lineage)
    return max((Role.named(one.role_name) for one in grants), default=Role.NONE)


def create(
    call: Call,
    organization: Account,
    name: str,
    settings: Settings,
    parent: Team | None = None,
    maintainers: Sequence[Account] = (),
) -> Team:
    call.effect(WRITE | PUBLISH if organization.shared else WRITE, resource=f"{organization.login}/{_slug(name)}")
    if not access.belongs(call, organization):
        raise Forbidden("You must be a member of the organization to create a team.")
    team = Team(organization=organization, created_at=call.now, privacy="closed" if parent else "secret", parent=None)
    _configure(call, team, name, settings, parent or UNSET)
    team.id = call.ids.number("team", 9_000_000, 3_000_000)
    call.add(team)
    for user in dict.fromkeys(maintainers):
        call.effect(WRITE | PERMISSION, resource=team.full_name, recipient=user.login)
        if not access.role_in(user, organization):
            raise Invalid("Team", "invalid", field="maintainers", value=user.login)
        call.add(TeamMember(team=team, user=user, role="maintainer"))
    sharing.refresh(call, organization)
    return team


def update(call: Call, team: Team, name: str | None, settings: Settings, parent: Team | Unset | None) -> Team:
    call.effect(WRITE | PUBLISH if team.organization.shared else WRITE, resource=team.full_name)
    _require_maintainer(call, team)
    _configure(call, team, team.name if name is None else name, settings, parent)
    sharing.refresh(call, team.organization)
    return team


def delete(call: Call, team: Team) -> None:
    """The teams below it go too."""
    for one in call.all(select(Team).where(Team.id.in_(family(call, team))).order_by(Team.id)):
        call.effect(WRITE | PERMISSION | DESTRUCTIVE, resource=one.full_name)
    _require_maintainer(call, team)
    organization = team.organization
    call.delete(team)
    call.db.expire_all()
    sharing.refresh(call, organization)


def add_member(call: Call, team: Team, user: Account, role: str) -> TeamMember | Invitation:
    """Someone from outside the organisation is invited to it."""
    call.effect(sharing.granting(to_outsider=user.is_outsider), resource=team.full_name, recipient=user.login)
    _require_maintainer(call, team)
    if user.type != "User":
        raise Error(422, "Cannot add an organization as a member.")
    if not access.role_in(user, team.organization):
        earlier = organizations.invitation(call, team.organization, user)
        return organizations.invite(call, team.organization, user, None, earlier.role if earlier else "member", [team])
    member = _member(team, user) or call.add(TeamMember(team=team, user=user, role=role))
    member.role = role
    if user.is_outsider:
        sharing.refresh(call, team.organization)
    return member


def remove_member(call: Call, team: Team, user: Account) -> None:
    call.effect(WRITE | PERMISSION, resource=team.full_name, recipient=user.login)
    if member := _member(team, user):
        removals.state(call, member, recipient=user.login)
    if user is not access.caller(call):
        _require_maintainer(call, team)
    if member:
        user.team_memberships.remove(member)
    elif (invited := organizations.invitation(call, team.organization, user)) and team in invited.teams:
        invited.teams.remove(team)
    sharing.refresh(call, team.organization)


def grant(call: Call, team: Team, repository: Repository, role: Role | None = None) -> None:
    effect = sharing.granting(to_outsider=_has_outsider(call, team))
    call.effect(effect, resource=repository.full_name, recipient=team.full_name)
    access.require(call, repository, Role.ADMIN, Forbidden)
    if repository.owner is not team.organization:
        raise Invalid("TeamMember", "not_owned", field="repository")
    word = (role or Role.named(team.permission)).word
    if known := next((one for one in repository.team_grants if one.team is team), None):
        known.role_name = word
    else:
        call.add(TeamGrant(team=team, team_id=team.id, repository=repository, role_name=word))
        events.emit(call, repository, "team_add", {"team": team})
    repository.has_had_teams = True
    sharing.refresh(call, team.organization)


def revoke(call: Call, team: Team, repository: Repository) -> None:
    call.effect(WRITE | PERMISSION | DESTRUCTIVE, resource=repository.full_name, recipient=team.full_name)
    if access.role(call, repository) < Role.ADMIN:
        _require_maintainer(call, team)
    repository.team_grants = [one for one in repository.team_grants if one.team is not team]
    sharing.refresh(call, team.organization)


def _member(team: Team, user: Account) -> TeamMember | None:
    return next((one for one in user.team_memberships if one.team is team), None)


def _has_outsider(call: Call, team: Team) -> bool:
    invited = select(Invitation).where(Invitation.is_outsider, Invitation.teams.any(Team.id.in_(family(call, team))))
    return bool(call.first(members(call, team).where(Account.is_outsider)) or call.first(invited))


def _require_maintainer(call: Call, team: Team) -> None:
    if not access.owns(call, team.organization) and role_in(team, access.caller(call)) != "maintainer":
        raise Forbidden("You must be an organization owner or team maintainer to do that.")


def _slug(name: str) -> str:
    return re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-")


def _configure(call: Call, team: Team, name: str, settings: Settings, parent: Team | Unset | None) -> None:
    check_length("Team", "name", name, 255)
    check_length("Team", "description", settings.description or None, 1024)
    if not (slug := _slug(name)):
        raise Invalid("Team", "missing_field", field="name")
    if call.first(select(Team).filter_by(organization_id=team.organization.id, slug=slug)) not in (None, team):
        raise Invalid("Team", "unprocessable", field="data", message="Name must be unique for this org")
    if parent is not UNSET and parent is not team.parent:
        opens = parent is not None and team.organization.shared
        call.effect(sharing.granting(to_outsider=opens), resource=f"{team.organization.login}/{slug}")
        if parent:
            # A child inherits its parent's repositories, so it is for the parent to take it in.
            _require_maintainer(call, parent)
            if team in parent.lineage or len(parent.lineage) >= MAX_DEPTH:
                raise Invalid("Team", "invalid", field="parent_team_id")
        team.parent = parent
    assign(team, **vars(settings), name=name.strip(), slug=slug, updated_at=call.now)
    nested = team.parent or (team.id and len(family(call, team)) > 1)
    if nested and any(one.privacy == "secret" for one in team.lineage):
        raise Invalid("Team", "unprocessable", field="data", message="A secret team cannot be a parent or a child")
