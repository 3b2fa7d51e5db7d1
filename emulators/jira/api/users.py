"""Users, who go by `accountId` alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import md5
from html import escape
from typing import Any

from sqlalchemy import Select

from ...core import Bundle, Call
from ..declaration import REST, api
from ..domain import access, issues, projects, users
from ..errors import BadRequest
from ..models import Project, User
from ..paging import Count, Page, bean
from ..scopes import READ_USER
from .formats import Names, link


@dataclass
class Wanted(Bundle):
    """Whom a search for users is after."""

    query: str | None = None
    account_id: str | None = None
    username: str | None = None

    def search(self, call: Call) -> Select[User]:
        refuse_names(username=self.username)
        if self.query and self.account_id:
            raise BadRequest("The query parameters 'query' and 'accountId' are mutually exclusive.")
        return users.search(call, self.query, self.account_id)


@api.renders(User)
def render_user(call: Call, user: User) -> dict[str, Any]:
    return {
        "self": link(call, f"user?accountId={user.id.replace(':', '%3A')}"),
        "accountId": user.id,
        "emailAddress": user.email,
        "avatarUrls": _avatars(user.email),
        "displayName": user.name,
        "active": True,
        "timeZone": "Etc/UTC",
        "accountType": "customer" if user.outsider else "atlassian",
    }


@lru_cache(maxsize=1024)
def _avatars(email: str) -> dict[str, str]:
    digest = md5(email.lower().encode(), usedforsecurity=False).hexdigest()
    return dict.fromkeys(("48x48", "24x24", "16x16", "32x32"), f"https://secure.gravatar.com/avatar/{digest}?d=mm")


def _in_full(call: Call, user: User, expand: Names) -> dict[str, Any]:
    licences = [] if user.outsider else [{"key": "jira-software", "name": "Jira Software"}]
    lists = {"groups": users.groups(call, user), "applicationRoles": licences}
    more = {name: {"size": len(items), "items": items if name in expand else []} for name, items in lists.items()}
    return render_user(call, user) | more | {"locale": "en_US", "expand": "groups,applicationRoles"}


def refuse_names(**given: str | None) -> None:
    for name, value in given.items():
        if value is not None:
            raise BadRequest(f"The query parameter '{name}' is not supported in GDPR strict mode")


def _page_of(call: Call, found: Select[User], page: Page) -> Sequence[User]:
    return call.page(found.offset(page.start_at).limit(page.size(most=1000)))


def those_who(call: Call, people: Select[User], page: Page, may: Callable[[User], bool]) -> list[User]:
    return [*filter(may, call.all(people))][page.start_at :][: page.size(most=1000)]


@api.get(f"{REST}/myself", id="getCurrentUser", scope=READ_USER)
def get_myself(call: Call, expand: Names = ()) -> dict[str, Any]:
    return _in_full(call, access.caller(call), expand)


@api.get(f"{REST}/user", id="getUser", scope=READ_USER)
def get_user(
    call: Call, account_id: str = "", username: str | None = None, key: str | None = None, expand: Names = ()
) -> dict[str, Any]:
    refuse_names(username=username, key=key)
    if access.caller(call).id != account_id:
        users.require_browsing(call)
    if not account_id:
        raise BadRequest("The 'accountId' query parameter needs to be provided")
    return _in_full(call, users.find(call, account_id), expand)


@api.get(f"{REST}/users", id="getAllUsersDefault", scope=READ_USER)
@api.get(f"{REST}/users/search", id="getAllUsers", scope=READ_USER)
def list_users(call: Call, page: Page) -> Sequence[User]:
    users.require_browsing(call)
    return _page_of(call, users.search(call), page)


@api.get(f"{REST}/user/search", id="findUsers", scope=READ_USER)
def find_users(call: Call, page: Page, wanted: Wanted) -> Sequence[User]:
    found = wanted.search(call)
    if wanted.query is None and wanted.account_id is None:
        raise BadRequest("One of 'query', 'accountId' or 'property' query parameters must be provided.")
    return _page_of(call, found, page)


@api.get(f"{REST}/user/picker", id="findUsersForPicker", scope=READ_USER)
def pick_users(
    call: Call, query: str, max_results: Count = 50, show_avatar: bool = False, exclude_account_ids: Names = ()
) -> dict[str, Any]:
    found = call.all(users.search(call, query).where(User.id.not_in(exclude_account_ids)))
    picked = [
        {name: shown[name] for name in ("accountId", "accountType", "displayName")}
        | {"html": escape(f"{user.name} - {user.email}")}
        | ({"avatarUrl": _avatars(user.email)["16x16"]} if show_avatar else {})
        for user, shown in ((user, render_user(call, user)) for user in found[:max_results])
    ]
    return {"users": picked, "total": len(found), "header": f"Showing {len(picked)} of {len(found)} matching users"}


@api.get(f"{REST}/user/assignable/search", id="findAssignableUsers", scope=READ_USER)
def find_assignable_users(
    call: Call,
    page: Page,
    wanted: Wanted,
    project: str | None = None,
    issue_key: str | None = None,
    issue_id: str | None = None,
) -> Sequence[User]:
    access.caller(call)
    found = wanted.search(call)
    if issue := issue_key or issue_id:
        target = issues.find(call, issue).project
    elif project:
        target = projects.find(call, project)
    else:
        raise BadRequest("No project, issue key or issue ID was provided")
    return _assignable(call, found, [target], page)


@api.get(f"{REST}/user/assignable/multiProjectSearch", id="findBulkAssignableUsers", scope=READ_USER)
def find_users_assignable_in_all(call: Call, page: Page, project_keys: Names, wanted: Wanted) -> Sequence[User]:
    return _assignable(call, wanted.search(call), [projects.find(call, key) for key in project_keys], page)


def _assignable(call: Call, people: Select[User], places: Sequence[Project], page: Page) -> list[User]:
    return those_who(call, people, page, lambda user: all(access.may(user, one, "ASSIGNABLE_USER") for one in places))


@api.get(f"{REST}/user/bulk", id="bulkGetUsers", scope=READ_USER)
def list_users_by_id(call: Call, page: Page, account_id: Names) -> dict[str, Any]:
    access.caller(call)
    return bean(call, users.search(call).where(User.id.in_(account_id)), page)
