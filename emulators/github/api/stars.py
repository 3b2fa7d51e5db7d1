"""Starring and watching."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from ...core import Answer, Call
from ..declaration import api
from ..dialect import accepts
from ..domain import access, accounts, stars
from ..errors import found
from ..models import Account, Repository, Star, Watch
from ..paging import Direction, Page, ordered
from ..times import stamp
from .arguments import InRepository
from .formats import urls
from .repositories import render_with_permissions

_STAR = "/user/starred/{owner}/{repo}"
_SUBSCRIPTION = "/repos/{owner}/{repo}/subscription"


@dataclass
class Starred(Page):
    sort: Literal["created", "updated"] = "created"
    direction: Direction = "desc"

    def by(self, call: Call, user: Account) -> Answer:
        def render(call: Call, star: Star) -> dict[str, Any]:
            repository = render_with_permissions(call, star.repository)
            return {"starred_at": stamp(star.created_at), "repo": repository} if accepts(call, "star") else repository

        query = select(Star).filter_by(user_id=user.id).join(Repository).where(access.visible(call))
        key = Star.created_at if self.sort == "created" else Repository.pushed_at
        return self.of(call, ordered(query, self.direction, key, Star.id), render, eager=[joinedload(Star.repository)])


@api.get("/repos/{owner}/{repo}/stargazers", id="activity/list-stargazers-for-repo")
def list_stargazers(call: Call, at: InRepository, page: Page) -> Answer:
    def render(call: Call, star: Star) -> dict[str, Any] | Account:
        return {"starred_at": stamp(star.created_at), "user": star.user} if accepts(call, "star") else star.user

    query = select(Star).filter_by(repository_id=at.repository(call).id).order_by(Star.id)
    return page.of(call, query, render, eager=[joinedload(Star.user)])


@api.get("/user/starred", id="activity/list-repos-starred-by-authenticated-user")
def list_own_stars(call: Call, starred: Starred) -> Answer:
    return starred.by(call, access.caller(call))


@api.get("/users/{username}/starred", id="activity/list-repos-starred-by-user")
def list_stars(call: Call, username: str, starred: Starred) -> Answer:
    return starred.by(call, accounts.find(call, username))


@api.get(_STAR, id="activity/check-repo-is-starred-by-authenticated-user")
def check_star(call: Call, at: InRepository) -> None:
    found(stars.star_of(call, at.repository(call)))


@api.put(_STAR, id="activity/star-repo-for-authenticated-user", scope="public_repo")
def star(call: Call, at: InRepository) -> None:
    stars.star(call, at.repository(call))


@api.delete(_STAR, id="activity/unstar-repo-for-authenticated-user", scope="public_repo")
def unstar(call: Call, at: InRepository) -> None:
    stars.unstar(call, at.repository(call))


@api.get("/repos/{owner}/{repo}/subscribers", id="activity/list-watchers-for-repo")
def list_watchers(call: Call, at: InRepository, page: Page) -> Answer:
    query = select(Account).join(Watch).filter_by(repository_id=at.repository(call).id, ignored=False)
    return page.of(call, query.order_by(Watch.id))


@api.get("/user/subscriptions", id="activity/list-watched-repos-for-authenticated-user")
def list_own_watched(call: Call, page: Page) -> Answer:
    return list_watched(call, access.caller(call).login, page)


@api.get("/users/{username}/subscriptions", id="activity/list-repos-watched-by-user")
def list_watched(call: Call, username: str, page: Page) -> Answer:
    query = select(Repository).join(Watch).filter_by(user_id=accounts.find(call, username).id, ignored=False)
    return page.of(call, query.where(access.visible(call)).order_by(Watch.id), render_with_permissions)


@api.get(_SUBSCRIPTION, id="activity/get-repo-subscription", scope="notifications public_repo")
def get_subscription(call: Call, at: InRepository) -> Watch:
    return found(stars.watch_of(call, at.repository(call)))


@api.put(_SUBSCRIPTION, id="activity/set-repo-subscription", scope="notifications public_repo")
def set_subscription(call: Call, at: InRepository, subscribed: bool = True, ignored: bool = False) -> dict[str, Any]:
    rendered = render_subscription(call, stars.watch(call, at.repository(call), ignored=ignored))
    if not (subscribed or ignored):
        stars.unwatch(call, at.repository(call))
    return rendered | {"subscribed": subscribed and not ignored}


@api.delete(_SUBSCRIPTION, id="activity/delete-repo-subscription", scope="notifications public_repo")
def delete_subscription(call: Call, at: InRepository) -> None:
    stars.unwatch(call, at.repository(call))


@api.renders(Watch)
def render_subscription(call: Call, watch: Watch) -> dict[str, Any]:
    url = urls(call, watch.repository)[0]
    return {
        "subscribed": not watch.ignored,
        "ignored": watch.ignored,
        "reason": None,
        "created_at": stamp(watch.created_at),
        "url": f"{url}/subscription",
        "repository_url": url,
    }
