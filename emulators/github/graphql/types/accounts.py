"""Users, organisations, teams and gists."""

from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any

from sqlalchemy import Select, false, or_, select, true

from ....core import Call, Refusal
from ...api.formats import SITE
from ...domain import access, gists, languages, organizations, teams
from ...models import Account, Follow, Gist, Repository, Star, Team, TeamMember
from .. import nodes, sight
from ..connections import in_order
from ..definitions import Resolver, always, connection, define, enums, orders
from .shared import LOCATED, url

FILTERS = "privacy: RepositoryPrivacy visibility: RepositoryVisibility orderBy: RepositoryOrder"
AFFILIATIONS = "affiliations: [RepositoryAffiliation] ownerAffiliations: [RepositoryAffiliation]"


def matching(users: Iterable[Account], query: str = "") -> list[Account]:
    return [user for user in users if query.lower() in f"{user.login} {user.name}".lower()]


def affiliated(user: Account, ways: list[str | None]) -> Any:
    conditions = access.affiliations(user)
    return or_(false(), *(conditions[way.lower()] for way in ways if way))


def repositories(
    call: Call,
    condition: Any,
    order_by: dict[str, str] | None = None,
    affiliations: list[str | None] | None = None,
    privacy: str | None = None,
    visibility: str | None = None,
    is_fork: bool | None = None,
    is_archived: bool | None = None,
) -> Select[Repository]:
    query = select(Repository).where(
        condition,
        access.visible(call),
        true() if affiliations is None else affiliated(access.caller(call), affiliations),
        *(Repository.visibility == word.lower() for word in (privacy, visibility) if word),
        true() if is_fork is None else Repository.parent_id.is_not(None) == is_fork,
        true() if is_archived is None else Repository.archived == is_archived,
    )
    times = {f"{name.upper()}_AT": getattr(Repository, f"{name}_at") for name in ("created", "updated", "pushed")}
    keys = {"NAME": Repository.name.collate("NOCASE"), "STARGAZERS": Repository.stargazers_count}
    return in_order(query, order_by, Repository.id, **times, **keys)


def _owned(call: Call, owner: Account, owner_affiliations: list[str | None] | None = None, **filters: Any) -> Any:
    ways: list[str | None] = ["OWNER", "COLLABORATOR"] if owner_affiliations is None else owner_affiliations
    condition = affiliated(owner, ways)
    if owner is not access.viewer(call):
        # Who else has a role in a private repository is for those who manage it to know.
        known = affiliated(owner, [way for way in ways if way != "ORGANIZATION_MEMBER"])
        condition = known & ((Repository.owner_id == owner.id) | ~Repository.private)
    return repositories(call, condition, **filters)


def _organizations(call: Call, user: Account) -> list[Account]:
    try:
        sight.allow(call, "orgs/list-for-authenticated-user")
        own = user is access.viewer(call)
    except Refusal:
        own = False
    return [one.organization for one in user.memberships if own or one.public]


def _teams(
    call: Call,
    organization: Account,
    query: str = "",
    order_by: dict[str, str] | None = None,
    user_logins: list[str] | None = None,
) -> Any:
    sight.allow(call, "teams/list")
    if not access.belongs(call, organization):
        return []
    found = teams.visible(call, organization).order_by(None)
    found = found.where(Team.name.contains(query, autoescape=True) | Team.slug.contains(query, autoescape=True))
    if user_logins is not None:
        joined = select(TeamMember.team_id).join(TeamMember.user).where(Account.login.in_(user_logins))
        found = found.where(Team.id.in_(joined))
    return in_order(found, order_by, Team.id, NAME=Team.slug)


def _team(call: Call, organization: Account, slug: str) -> Team | None:
    found = _teams(call, organization)
    return call.first(found.where(Team.slug == slug)) if isinstance(found, Select) else None


def _team_members(call: Call, team: Team) -> Any:
    sight.allow(call, "teams/list-members-in-org")
    return teams.members(call, team) if _team(call, team.organization, team.slug) else []


def _members(call: Call, organization: Account) -> Any:
    sight.allow(call, "orgs/list-members")
    return organizations.members(call, organization)


def _gists(call: Call, owner: Account, privacy: str = "PUBLIC", order_by: dict[str, str] | None = None) -> Any:
    query = select(Gist).where(gists.listed_of(call, owner))
    query = query if privacy == "ALL" else query.where(Gist.public == (privacy == "PUBLIC"))
    return in_order(
        query, order_by, Gist.id, CREATED_AT=Gist.created_at, UPDATED_AT=Gist.updated_at, PUSHED_AT=Gist.updated_at
    )


def _follows(near: Any, far: Any) -> Resolver:
    return lambda call, user: select(Account).join(Follow, far == Account.id).where(near == user.id).order_by(Follow.id)


_IDENTITY: dict[str, Resolver] = {
    **LOCATED,
    "login: String!": lambda call, account: account.login.removesuffix("[bot]"),
    "avatarUrl(size: Int): URI!": lambda call, account, size=None: (
        call.render(account)["avatar_url"] + (f"&s={size}" if size else "")
    ),
}
_DATED = "createdAt: DateTime! updatedAt: DateTime!"
_PROFILE: dict[str, Resolver] = {"databaseId: Int": "id", "websiteUrl: URI": lambda call, account: account.blog or None}

enums(
    RepositoryAffiliation="OWNER COLLABORATOR ORGANIZATION_MEMBER",
    RepositoryPrivacy="PUBLIC PRIVATE",
    RepositoryVisibility="PUBLIC PRIVATE INTERNAL",
    GistPrivacy="ALL PUBLIC SECRET",
)
orders(
    Repository="CREATED_AT UPDATED_AT PUSHED_AT NAME STARGAZERS", Team="NAME", Gist="CREATED_AT UPDATED_AT PUSHED_AT"
)
connection("Follower", "User", "User")
connection("Following", "User", "User")
connection("OrganizationMember", "User")
connection("TeamMember", "User")
connection("StarredRepository", "Repository")
define("type TeamMemberEdge", "node: User!")
define("type StarredRepositoryEdge", "node: Repository!")
define("interface Actor", "", _IDENTITY)
define(
    "interface RepositoryOwner",
    "",
    {
        **_IDENTITY,
        "id: ID!": lambda call, account: nodes.id_of(account),
        "repository(name: String!): Repository": lambda call, owner, name: access.repository_named(
            call, f"{owner.login}/{name}"
        ),
        f"repositories({FILTERS} {AFFILIATIONS} isFork: Boolean isArchived: Boolean): RepositoryConnection!": _owned,
    },
)
define("type Bot: Node Actor", _DATED, {"databaseId: Int": "id"})
define(
    "type User: Node Actor RepositoryOwner",
    f"{_DATED} name: String bio: String company: String location: String twitterUsername: String",
    {
        **_PROFILE,
        "email: String!": lambda call, user: user.email or "",
        "isHireable: Boolean!": lambda call, user: bool(user.hireable),
        "isViewer: Boolean!": lambda call, user: user is access.viewer(call),
        "organizations: OrganizationConnection!": _organizations,
        "followers: FollowerConnection!": _follows(Follow.target_id, Follow.user_id),
        "following: FollowingConnection!": _follows(Follow.user_id, Follow.target_id),
        "gists(privacy: GistPrivacy orderBy: GistOrder): GistConnection!": _gists,
        "starredRepositories: StarredRepositoryConnection!": lambda call, user: repositories(
            call, Repository.id.in_(select(Star.repository_id).filter_by(user_id=user.id))
        ),
    },
)
define(
    "type Organization: Node Actor RepositoryOwner",
    f"{_DATED} name: String email: String location: String twitterUsername: String",
    {
        **_PROFILE,
        "description: String": "bio",
        "viewerIsAMember: Boolean!": access.belongs,
        "viewerCanAdminister: Boolean!": access.owns,
        "membersWithRole: OrganizationMemberConnection!": _members,
        "team(slug: String!): Team": _team,
        "teams(query: String userLogins: [String!] orderBy: TeamOrder): TeamConnection!": _teams,
    },
)
define(
    "type Team: Node",
    "name: String! slug: String! description: String organization: Organization!",
    {
        "databaseId: Int": "id",
        "combinedSlug: String!": "full_name",
        "url: URI!": lambda call, team: f"{SITE}/orgs/{team.organization.login}/teams/{team.slug}",
        "members: TeamMemberConnection!": _team_members,
    },
)
define(
    "type Gist: Node",
    f"{_DATED} description: String owner: RepositoryOwner",
    {
        "name: String!": "id",
        "url: URI!": url,
        "isPublic: Boolean!": "public",
        "isFork: Boolean!": lambda call, gist: gist.fork_of_id is not None,
        "files(limit: Int = 10): [GistFile]": lambda call, gist, limit=10: sorted(
            gist.files, key=lambda file: file.filename
        )[: max(limit, 0)],
    },
)
define(
    "type GistFile",
    "",
    {
        "name: String": "filename",
        "extension: String": lambda call, file: PurePosixPath(file.filename).suffix,
        "size: Int": lambda call, file: len(file.content.encode()),
        "isTruncated: Boolean!": always(False),
        "language: Language": lambda call, file: (name := languages.of(file.filename)) and {"name": name},
        "text(truncate: Int): String": lambda call, file, truncate=None: file.content[:truncate],
    },
)
