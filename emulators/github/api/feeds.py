"""The events of repositories and people."""

from typing import Any

from ...core import Answer, Call
from ...core.ids import fill
from ..declaration import api
from ..domain import access, accounts, feeds
from ..domain.feeds import Event
from ..models import Account, Comment, Issue, Pull, Release, Review, ReviewComment
from ..paging import Page
from ..times import stamp
from .arguments import InRepository
from .formats import urls
from .issues import render_issue
from .pulls import render_minimal_pull

_USER = "/users/{username}"
_OF_REVIEWS = "id node_id user body commit_id submitted_at state html_url pull_request_url _links"


@api.get("/repos/{owner}/{repo}/events", id="activity/list-repo-events")
def list_repository_activity(call: Call, at: InRepository, page: Page) -> Answer:
    id = at.repository(call).id
    return page.among(call, feeds.of(call, lambda home, actor: home == id), _event)


@api.get(f"{_USER}/events", id="activity/list-events-for-authenticated-user")
def list_user_activity(call: Call, username: str, page: Page) -> Answer:
    id = accounts.find(call, username).id
    return page.among(
        call, feeds.of(call, lambda home, actor: actor == id, public=not access.is_caller(call, id)), _event
    )


@api.get(f"{_USER}/received_events", id="activity/list-received-events-for-user")
def list_received_activity(call: Call, username: str, page: Page) -> Answer:
    user = accounts.find(call, username)
    return page.among(call, feeds.of(call, feeds.received_by(user), public=not access.is_caller(call, user.id)), _event)


def _event(call: Call, event: Event) -> dict[str, Any]:
    repository, (type, payload) = event.repository, _payload(call, event)
    return {
        "id": fill("4{10d}", type, event.action, event.key),
        "type": f"{type}Event",
        "actor": _actor(call, event.actor),
        "repo": {"id": repository.id, "name": repository.full_name, "url": urls(call, repository)[0]},
        "payload": {"action": event.action, **payload},
        "public": not repository.private,
        "created_at": stamp(event.at),
        **({"org": _actor(call, repository.owner)} if repository.owner.type == "Organization" else {}),
    }


def _payload(call: Call, event: Event) -> tuple[str, dict[str, Any]]:
    match subject := event.subject:
        case Pull():
            return "PullRequest", {"number": subject.number, "pull_request": render_minimal_pull(call, subject)}
        case Issue():
            return "Issues", {"issue": subject}
        case Comment():
            return "IssueComment", {"issue": render_issue(call, subject.issue), "comment": subject}
        case Review():
            whole = call.render(subject) | {"state": subject.state.lower()}
            review = {key: whole[key] for key in _OF_REVIEWS.split()}
            return "PullRequestReview", {"review": review, "pull_request": render_minimal_pull(call, subject.pull)}
        case ReviewComment():
            pull = render_minimal_pull(call, subject.pull)
            return "PullRequestReviewComment", {"comment": subject, "pull_request": pull}
        case Release():
            return "Release", {"release": subject}
    return "Watch", {}


def _actor(call: Call, account: Account) -> dict[str, Any]:
    whole = call.render(account)
    return {key: whole[key] for key in ("id", "login", "gravatar_id", "url", "avatar_url")} | {
        "display_login": account.login.removesuffix("[bot]")
    }
