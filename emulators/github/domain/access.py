"""Who is calling, and what they may do in a repository."""

from enum import IntEnum

from sqlalchemy import ColumnElement, Select, false, or_, select

from ...core import PUBLISH, WRITE, Call, Effect
from .. import permissions, scopes
from ..errors import Error, Forbidden, NotFound
from ..models import Account, Collaborator, FormerName, Repository, TeamGrant


class Role(IntEnum):
    NONE = 0
    READ = 1
    TRIAGE = 2
    WRITE = 3
    MAINTAIN = 4
    ADMIN = 5

    @classmethod
    def named(cls, name: str) -> "Role":
        """GitHub has two words each for reading and writing."""
        return cls[{"pull": "read", "push": "write"}.get(name, name).upper()]

    @property
    def word(self) -> str:
        return self.name.lower()


def viewer(call: Call) -> Account | None:
    """Who is calling, with all that decides their roles. None for an anonymous user."""
    if (grant := permissions.of(call)) and grant.app:
        return call.find(Account, "memberships", "collaborations", login=f"{grant.app}[bot]")
    return call.find(Account, "memberships", "collaborations", id=call.actor) if call.actor else None


def caller(call: Call) -> Account:
    """The same, where nobody may be anonymous."""
    if user := viewer(call):
        return user
    raise Error(401, "Requires authentication")


def repository_named(call: Call, full_name: str) -> Repository | None:
    """The repository that has or had this name, whether or not the caller may see it."""
    if repository := call.find(Repository, full_name=full_name):
        return repository
    former = call.get(FormerName, full_name)
    return former.repository if former else None


def role_in(user: Account | None, organization: Account) -> str | None:
    """`admin`, `member` or None."""
    return (
        next((one.role for one in user.memberships if one.organization_id == organization.id), None) if user else None
    )


def owns(call: Call, organization: Account) -> bool:
    """Whether the caller may run the organisation. An App may, as far as its permissions go."""
    user = caller(call)
    return role_in(user, organization) == "admin" or user.installed_on_id == organization.id


def belongs(call: Call, organization: Account) -> bool:
    user = viewer(call)
    return user is not None and bool(role_in(user, organization) or user.installed_on_id == organization.id)


def require_owner(
    call: Call, organization: Account, message: str = "You must be an admin of the organization."
) -> None:
    if not owns(call, organization):
        raise Forbidden(message)


def team_ids(user: Account) -> set[int]:
    """The teams that a user is in, and those above them."""
    return {team.id for one in user.team_memberships for team in one.team.lineage}


def grant(user: Account, repository: Repository) -> Collaborator | None:
    return next((one for one in user.collaborations if one.repository_id == repository.id), None)


def granted(user: Account, repository: Repository) -> Role:
    """What a user was given, which leaves out everyone's right to read what is public."""
    owner = repository.owner
    member = role_in(user, owner)
    if user.id == owner.id or member == "admin":
        return Role.ADMIN
    if user.installed_on_id == owner.id:
        return Role.WRITE
    base = Role.named(owner.default_repository_permission or "none") if member else Role.NONE
    if member and repository.has_had_teams:
        teams = team_ids(user)
        base = max([base, *(Role.named(one.role_name) for one in repository.team_grants if one.team_id in teams)])
    direct = grant(user, repository)
    return max(base, Role.named(direct.role_name)) if direct and not direct.pending else base


def role_of(user: Account | None, repository: Repository) -> Role:
    return max(granted(user, repository) if user else Role.NONE, Role.NONE if repository.private else Role.READ)


def role(call: Call, repository: Repository) -> Role:
    """The caller's role, as far as their token reaches."""
    user, token = viewer(call), permissions.of(call)
    if token and not token.reaches(repository.full_name):
        return role_of(None, repository)
    if (
        repository.private
        and call.token
        and call.token.scopes is not None
        and not scopes.reach_private(call, call.operation)
    ):
        return Role.NONE
    held = role_of(user, repository)
    if token and token.app and held >= Role.WRITE and permissions.needed(call.operation) in permissions.ADMINISTRATIVE:
        return Role.ADMIN
    return held


def is_caller(call: Call, user_id: int | None) -> bool:
    return (user := viewer(call)) is not None and user.id == user_id


def association(user: Account, repository: Repository) -> str:
    if user.id == repository.owner.id:
        return "OWNER"
    if role_in(user, repository.owner):
        return "MEMBER"
    return "COLLABORATOR" if granted(user, repository) else "NONE"


def require(call: Call, repository: Repository, needed: Role, refusal: type[Forbidden | NotFound] = NotFound) -> None:
    if role(call, repository) < needed:
        raise refusal


def require_to_change(
    call: Call, repository: Repository, needed: Role, refusal: type[Forbidden | NotFound] = NotFound
) -> None:
    require(call, repository, needed, refusal)
    if repository.archived:
        raise Forbidden("Repository was archived so is read-only.")


def require_author(call: Call, repository: Repository, author: Account, otherwise: Role = Role.WRITE) -> None:
    """People may change what is their own. Anyone else needs a role."""
    require_to_change(call, repository, Role.READ if author is caller(call) else otherwise, Forbidden)


def writing(repository: Repository) -> Effect:
    """The effect of putting text or code into a repository."""
    return WRITE if repository.private and not repository.shared else WRITE | PUBLISH


def affiliations(user: Account) -> dict[str, ColumnElement[bool]]:
    """The ways in which a user comes by a repository, each as a condition on it."""
    organizations = [
        one.organization_id
        for one in user.memberships
        if one.role == "admin" or one.organization.default_repository_permission != "none"
    ]
    organizations += filter(None, [user.installed_on_id])
    of_teams = select(TeamGrant.repository_id).where(TeamGrant.team_id.in_(team_ids(user)))
    return {
        "owner": Repository.owner_id == user.id,
        "collaborator": collaborates(user),
        "organization_member": Repository.owner_id.in_(organizations) | Repository.id.in_(of_teams),
    }


def collaborates(user: Account) -> ColumnElement[bool]:
    return Repository.id.in_(select(Collaborator.repository_id).filter_by(user_id=user.id, pending=False))


def visible(call: Call, permission: str = "") -> ColumnElement[bool]:
    """The repositories that this credential may list, or with `permission`, may read such things in."""
    own = or_(*affiliations(caller(call)).values()) if scopes.held(call, "repo") else false()
    if token := permissions.of(call):
        own = own if not permission or token.allows(permission, "read") else false()
        own = own & Repository.full_name.in_(token.repositories) if token.repositories else own
    return ~Repository.private | own


def within_sight(call: Call, permission: str = "") -> Select[int]:
    """The ids of the same."""
    return select(Repository.id).where(visible(call, permission))
