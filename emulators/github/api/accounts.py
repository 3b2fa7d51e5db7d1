"""Users, organisations and the rate limit."""

from functools import lru_cache
from typing import Any, Literal

from sqlalchemy import func, select

from ...core import Answer, Call
from .. import dialect, scopes
from ..declaration import api
from ..domain import access, accounts
from ..domain.events import AsOrganization
from ..errors import NotFound
from ..models import Account, Collaborator, Repository
from ..paging import Page
from .formats import SITE, node_id, stamp

# Nobody here has gists or followers.
_UNFOLLOWED = {"public_gists": 0, "followers": 0, "following": 0}


@api.get("/user", id="users/get-authenticated")
def get_own_user(call: Call) -> dict[str, Any]:
    user = access.actor(call)
    if not scopes.held(call, "read:user"):
        return _profile(call, user)
    private = {"user_view_type": "private", "two_factor_authentication": True}
    return _profile(call, user) | private | _private_counts(call, user)


@api.get("/users/{username}", id="users/get-by-username")
def get_user(call: Call, username: str) -> dict[str, Any]:
    return _profile(call, accounts.find(call, username))


@api.get("/user/orgs", id="orgs/list-for-authenticated-user", scope="read:org repo user")
def list_own_organizations(call: Call, page: Page) -> Answer:
    return page.among(call, (AsOrganization(one.organization) for one in access.actor(call).memberships))


@api.get("/orgs/{org}", id="orgs/get")
def get_organization(call: Call, org: str) -> dict[str, Any]:
    organization = accounts.find(call, org, "Organization")
    public = {
        **render_organization(call, AsOrganization(organization)),
        **_UNFOLLOWED,
        "name": organization.name,
        **dict.fromkeys(("company", "blog", "location", "email", "twitter_username", "archived_at")),
        "is_verified": False,
        "has_organization_projects": True,
        "has_repository_projects": True,
        "public_repos": _repositories(call, organization, private=False),
        "html_url": f"{SITE}/{organization.login}",
        "created_at": stamp(organization.created_at),
        "updated_at": stamp(organization.created_at),
        "type": "Organization",
    }
    if not (access.membership(access.viewer(call), organization) and scopes.held(call, "read:org")):
        return public
    return {
        **public,
        **_private_counts(call, organization),
        "default_repository_permission": organization.default_repository_permission,
        "members_can_create_repositories": True,
        "members_can_create_public_repositories": True,
        "members_can_create_private_repositories": True,
        "two_factor_requirement_enabled": True,
    }


@api.get("/orgs/{org}/members", id="orgs/list-members")
def list_members(
    call: Call,
    org: str,
    page: Page,
    role: Literal["all", "admin", "member"] = "all",
    filter: Literal["all", "2fa_disabled", "2fa_insecure"] = "all",
) -> Answer:
    organization = accounts.find(call, org, "Organization")
    # Every membership is concealed from outsiders, and everyone has a second factor.
    if filter != "all" or not _sees_members(call, organization):
        return Answer([])
    query = select(Account).join(Account.memberships).filter_by(organization_id=organization.id)
    return page.of(call, (query if role == "all" else query.filter_by(role=role)).order_by(Account.login))


@api.get("/orgs/{org}/members/{username}", id="orgs/check-membership-for-user")
def check_member(call: Call, org: str, username: str) -> None:
    organization = accounts.find(call, org, "Organization")
    if not (_sees_members(call, organization) and access.membership(accounts.named(call, username), organization)):
        raise NotFound("User does not exist or is not a member of the organization")


@api.get("/rate_limit", id="rate-limit/get")
def get_rate_limit(call: Call) -> dict[str, Any]:
    core = dialect.rate(call)
    limits = {"search": 30, "graphql": 5000, "code_search": 10} if call.token else {"search": 10, "graphql": 0}
    unused = {name: core | {"limit": limit, "remaining": limit, "used": 0} for name, limit in limits.items()}
    return {"resources": {"core": core, **unused}, "rate": core}


@api.renders(Account)
def render_user(call: Call, account: Account) -> dict[str, Any]:
    return _user(call.base_url, account.id, account.login, account.type)


@lru_cache(maxsize=2000)
def _user(base_url: str, id: int, login: str, type: str) -> dict[str, Any]:
    url = f"{base_url}/users/{login}"
    return {
        "login": login,
        "id": id,
        "node_id": node_id(type[0], id),
        "avatar_url": f"https://avatars.githubusercontent.com/u/{id}?v=4",
        "gravatar_id": "",
        "url": url,
        "html_url": f"{SITE}/{login}",
        "followers_url": f"{url}/followers",
        "following_url": f"{url}/following{{/other_user}}",
        "gists_url": f"{url}/gists{{/gist_id}}",
        "starred_url": f"{url}/starred{{/owner}}{{/repo}}",
        "subscriptions_url": f"{url}/subscriptions",
        "organizations_url": f"{url}/orgs",
        "repos_url": f"{url}/repos",
        "events_url": f"{url}/events{{/privacy}}",
        "received_events_url": f"{url}/received_events",
        "type": type,
        "user_view_type": "public",
        "site_admin": False,
    }


@api.renders(AsOrganization)
def render_organization(call: Call, view: AsOrganization) -> dict[str, Any]:
    user = render_user(call, view.organization)
    url = f"{call.base_url}/orgs/{user['login']}"
    return {
        **{key: user[key] for key in ("login", "id", "node_id", "avatar_url")},
        "url": url,
        **{f"{name}_url": f"{url}/{name}" for name in ("repos", "events", "hooks", "issues")},
        **{f"{name}_url": f"{url}/{name}{{/member}}" for name in ("members", "public_members")},
        "description": view.organization.bio,
    }


def _profile(call: Call, account: Account) -> dict[str, Any]:
    return {
        **render_user(call, account),
        **_UNFOLLOWED,
        "name": account.name,
        "company": None,
        "blog": "",
        "location": None,
        "email": account.email if call.token else None,
        "hireable": None,
        "bio": account.bio,
        "twitter_username": None,
        "public_repos": _repositories(call, account, private=False),
        "created_at": stamp(account.created_at),
        "updated_at": stamp(account.created_at),
    }


def _private_counts(call: Call, account: Account) -> dict[str, Any]:
    private, owned = _repositories(call, account, private=True), Repository.owner_id == account.id
    invited = select(func.count(Collaborator.user_id.distinct())).join(Repository).where(owned, ~Collaborator.pending)
    return {
        "private_gists": 0,
        "total_private_repos": private,
        "owned_private_repos": private,
        "disk_usage": (call.db.scalar(select(func.sum(Repository.stored_bytes)).where(owned)) or 0) // 1024,
        "collaborators": call.db.scalar(invited),
    }


def _repositories(call: Call, owner: Account, *, private: bool) -> int | None:
    return call.db.scalar(select(func.count(Repository.id)).filter_by(owner_id=owner.id, private=private))


def _sees_members(call: Call, organization: Account) -> bool:
    return bool(access.membership(access.viewer(call), organization)) and scopes.held(call, "read:org repo user")
