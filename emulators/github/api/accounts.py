"""Users, their followers and keys, and the rate limit."""

from functools import cache, lru_cache
from typing import Any

from sqlalchemy import Select, bindparam, func, select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, Answer, Call, Unset, assign
from .. import dialect, scopes
from ..declaration import api
from ..domain import access, accounts, keys
from ..domain.accounts import Profile
from ..domain.events import AsOrganization
from ..errors import found
from ..models import Account, Collaborator, Follow, Gist, Key, Membership, Repository
from ..paging import Page, Since
from .arguments import Id
from .formats import SITE, columns, node_id, stamps


@api.get("/user", id="users/get-authenticated")
def get_own_user(call: Call) -> dict[str, Any]:
    user = access.caller(call)
    if not scopes.held(call, "read:user"):
        return _profile(call, user)
    private = {"user_view_type": "private", "two_factor_authentication": True, "notification_email": user.email}
    return _profile(call, user) | private | render_private_counts(call, user)


@api.get("/users/{username}", id="users/get-by-username")
def get_user(call: Call, username: str) -> dict[str, Any]:
    account = accounts.find(call, username)
    return get_own_user(call) if account is access.viewer(call) and account.type == "User" else _profile(call, account)


@api.get("/user/{account_id}", id="users/get-by-id")
def get_user_by_id(call: Call, account_id: Id) -> dict[str, Any]:
    return _profile(call, found(call.get(Account, account_id)))


@api.get("/users", id="users/list")
def list_users(call: Call, since: Since) -> Answer:
    return since.of(call, select(Account).where(Account.type != "Bot"), Account.id, render_user)


@api.patch("/user", id="users/update-authenticated", scope="user", effect=PUBLISH)
def update_own_user(
    call: Call, profile: Profile, bio: str | Unset | None = UNSET, hireable: bool | Unset | None = UNSET
) -> dict[str, Any]:
    accounts.describe(call, user := access.caller(call), profile, bio)
    assign(user, hireable=hireable)
    return get_own_user(call)


@api.get("/user/emails", id="users/list-emails-for-authenticated-user", scope="user:email")
def list_emails(call: Call, page: Page) -> Answer:
    return page.among(
        call, [{"email": access.caller(call).email, "primary": True, "verified": True, "visibility": "public"}]
    )


@api.get("/users/{username}/followers", id="users/list-followers-for-user")
def list_followers(call: Call, username: str, page: Page) -> Answer:
    query = select(Account).join(Follow, Follow.user_id == Account.id)
    return page.of(call, query.filter_by(target_id=accounts.find(call, username).id).order_by(Follow.id))


@api.get("/users/{username}/following", id="users/list-following-for-user")
def list_followed(call: Call, username: str, page: Page) -> Answer:
    query = select(Account).join(Follow, Follow.target_id == Account.id)
    return page.of(call, query.filter_by(user_id=accounts.find(call, username).id).order_by(Follow.id))


@api.get("/user/followers", id="users/list-followers-for-authenticated-user")
def list_own_followers(call: Call, page: Page) -> Answer:
    return list_followers(call, access.caller(call).login, page)


@api.get("/user/following", id="users/list-followed-by-authenticated-user")
def list_own_followed(call: Call, page: Page) -> Answer:
    return list_followed(call, access.caller(call).login, page)


@api.get("/users/{username}/following/{target_user}", id="users/check-following-for-user")
def check_following(call: Call, username: str, target_user: str) -> None:
    found(accounts.following(call, accounts.find(call, username), accounts.find(call, target_user)))


@api.get("/user/following/{username}", id="users/check-person-is-followed-by-authenticated")
def check_own_following(call: Call, username: str) -> None:
    check_following(call, access.caller(call).login, username)


@api.put("/user/following/{username}", id="users/follow", scope="user:follow")
def follow(call: Call, username: str) -> None:
    accounts.follow(call, accounts.find(call, username))


@api.delete("/user/following/{username}", id="users/unfollow", scope="user:follow")
def unfollow(call: Call, username: str) -> None:
    accounts.follow(call, accounts.find(call, username), wanted=False)


@api.get("/users/{username}/keys", id="users/list-public-keys-for-user")
def list_keys(call: Call, username: str, page: Page) -> Answer:
    return page.of(
        call,
        keys.of_user(accounts.find(call, username)),
        lambda _, key: columns(key, "id key") | stamps(key, "created_at"),
    )


@api.get("/user/keys", id="users/list-public-ssh-keys-for-authenticated-user", scope="read:public_key")
def list_own_keys(call: Call, page: Page) -> Answer:
    return page.of(call, keys.of_user(access.caller(call)))


@api.post(
    "/user/keys",
    id="users/create-public-ssh-key-for-authenticated-user",
    scope="write:public_key",
    effect=PERMISSION | PUBLISH,
    status=201,
)
def create_key(call: Call, key: str, title: str | None = None) -> Key:
    return keys.add(call, None, key, title)


@api.get("/user/keys/{key_id}", id="users/get-public-ssh-key-for-authenticated-user", scope="read:public_key")
def get_key(call: Call, key_id: Id) -> Key:
    return found(call.first(keys.of_user(access.caller(call)).filter_by(id=key_id)))


@api.delete(
    "/user/keys/{key_id}",
    id="users/delete-public-ssh-key-for-authenticated-user",
    scope="admin:public_key",
    effect=PERMISSION | DESTRUCTIVE,
)
def delete_key(call: Call, key_id: Id) -> None:
    keys.delete(call, get_key(call, key_id))


@api.get("/rate_limit", id="rate-limit/get")
def get_rate_limit(call: Call) -> dict[str, Any]:
    resources = {name: dialect.rate(call, name) for name in dialect.LIMITS}
    return {"resources": resources, "rate": resources["core"]}


@api.renders(Account)
def render_user(call: Call, account: Account) -> dict[str, Any]:
    return _user(call.base_url, account.id, account.login, account.type)


@lru_cache(maxsize=2000)
def _user(base_url: str, id: int, login: str, type: str) -> dict[str, Any]:
    url = f"{base_url}/users/{login}"
    return {
        "login": login,
        "id": id,
        "node_id": node_id("BOT" if type == "Bot" else type[0], id),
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


def render_public_profile(call: Call, account: Account) -> dict[str, Any]:
    """What users and organisations both show."""
    return {
        **columns(account, "name company location twitter_username"),
        "blog": account.blog or "",
        "email": account.email if call.token else None,
        **_counts(call, account, private=False),
        **stamps(account),
    }


def _profile(call: Call, account: Account) -> dict[str, Any]:
    return render_user(call, account) | render_public_profile(call, account) | columns(account, "hireable bio")


def render_private_counts(call: Call, account: Account) -> dict[str, Any]:
    counts = _counts(call, account, private=True)
    return counts | {"owned_private_repos": counts["total_private_repos"], "plan": _plan(call, account)}


def _counts(call: Call, account: Account, *, private: bool) -> dict[str, int]:
    return call.db.execute(_counting(private), {"account": account.id}).one()._asdict()


@cache
def _counting(private: bool) -> Select[Any]:
    """One statement, built once, as most clients begin by asking who they are."""
    account, count = bindparam("account", type_=Account.id.type), select(func.count())
    owned = Repository.owner_id == account
    repositories = count.where(owned, Repository.private == private)
    gists = count.where(Gist.owner_id == account, Gist.public != private)
    public = {
        "public_repos": repositories,
        "public_gists": gists,
        "followers": count.where(Follow.target_id == account),
        "following": count.where(Follow.user_id == account),
    }
    invited = select(func.count(Collaborator.user_id.distinct())).join(Repository)
    own = {
        "private_gists": gists,
        "total_private_repos": repositories,
        "disk_usage": select(func.coalesce(func.sum(Repository.stored_bytes), 0) // 1024).where(owned),
        "collaborators": invited.where(owned, ~Collaborator.pending),
    }
    return select(*(query.scalar_subquery().label(name) for name, query in (own if private else public).items()))


def _plan(call: Call, account: Account) -> dict[str, Any]:
    """Those on which a private repository can be protected."""
    if account.type != "Organization":
        return {"name": "pro", "space": 976562499, "private_repos": 9999, "collaborators": 0}
    seats = call.count(select(Membership.id).filter_by(organization_id=account.id))
    return {"name": "team", "space": 976562499, "private_repos": 999999, "filled_seats": seats, "seats": seats}
