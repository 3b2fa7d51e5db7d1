"""Issues and their assignees."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any, Literal

from sqlalchemy import ColumnElement, exists, false, select
from sqlalchemy.orm import InstrumentedAttribute, joinedload
from sqlalchemy.orm.interfaces import ORMOption

from ...core import PUBLISH, UNSET, Answer, Bundle, Call, Unset, Unsupported
from ..declaration import api
from ..domain import access, accounts, collaborators, issues, pulls
from ..domain.access import Role
from ..domain.events import AsIssue
from ..errors import Error, Invalid, NotFound
from ..models import Account, Comment, Issue, Label, Pull
from ..paging import Direction, Page, ordered
from .arguments import InIssue, InRepository, LabelName, Login, Time, Title
from .formats import NO_REACTIONS, node_id, stamp, urls
from .labels import render_labels_of

State = Literal["open", "closed"]


_ISSUES = "/repos/{owner}/{repo}/issues"
_ISSUE = _ISSUES + "/{issue_number}"
_UNRELATED = {
    "sub_issues_summary": dict.fromkeys(("total", "completed", "percent_completed"), 0),
    "issue_dependencies_summary": dict.fromkeys(("blocked_by", "total_blocked_by", "blocking", "total_blocking"), 0),
}
_SORTS: dict[str, InstrumentedAttribute[Any]] = {
    "created": Issue.created_at,
    "updated": Issue.updated_at,
    "comments": Issue.comments_count,
}


@dataclass
class Filters(Bundle):
    labels: str | None = None
    assignee: str | None = None
    creator: str | None = None
    mentioned: str | None = None
    milestone: str | None = None
    type: str | None = None
    since: Time | None = None

    def conditions(self, call: Call) -> Iterator[ColumnElement[bool]]:
        names = {name.strip() for name in (self.labels or "").split(",")} - {""}
        if len(names) > issues.MAX_LABELS:
            raise Invalid("Issue", "invalid", field="labels")
        yield from (Issue.labels.any(Label.name == name) for name in sorted(names))
        if self.assignee in ("none", "*"):
            yield Issue.assignees.any() if self.assignee == "*" else ~Issue.assignees.any()
        elif self.assignee:
            yield Issue.assignees.any(Account.id == _known(call, "assignee", self.assignee).id)
        if self.creator:
            yield Issue.user_id == _known(call, "creator", self.creator).id
        if self.mentioned:
            mention = rf"(?i)(?<![\w-])@{re.escape(_known(call, 'mentioned', self.mentioned).login)}(?![\w-])"
            yield Issue.body.regexp_match(mention) | exists().where(
                Comment.issue_id == Issue.id, Comment.body.regexp_match(mention)
            )
        if self.since:
            yield Issue.updated_at >= self.since
        for name, value in (("milestone", self.milestone), ("type", self.type)):
            if value == "*":
                yield false()
            elif value not in (None, "none"):
                raise Unsupported(f"an issue's {name}")


@dataclass
class Triage(Bundle):
    """What those who look after a repository may set on an issue."""

    labels: list[LabelName] | None = None
    assignee: str | Unset | None = UNSET
    assignees: list[Login] | None = None
    milestone: int | str | None = None
    type: str | None = None

    def __post_init__(self) -> None:
        if self.milestone or self.type:
            raise Unsupported(f"an issue's {'milestone' if self.milestone else 'type'}")
        if self.assignee and self.assignees:
            raise Error(422, "You cannot pass both `assignee` and `assignees`. Only one may be provided.")
        if self.assignee or (self.assignee is not UNSET and self.assignees is None):
            self.assignees = [self.assignee] if self.assignee else []


@api.get(_ISSUES, id="issues/list-for-repo")
def list_issues(
    call: Call,
    at: InRepository,
    page: Page,
    filters: Filters,
    state: State | Literal["all"] = "open",
    sort: Literal["created", "updated", "comments"] = "created",
    direction: Direction = "desc",
) -> Answer:
    repository, conditions = at.repository(call), list(filters.conditions(call))
    if not repository.has_issues:
        conditions.append(Issue.type == "pull")
    query = select(Issue).where(Issue.repository_id == repository.id, *conditions)
    query = ordered(query if state == "all" else query.where(Issue.state == state), direction, _SORTS[sort], Issue.id)
    total = None if conditions else count_in(state, repository.issues_count, repository.open_issues_count)
    return page.of(call, query, render_issue, total=total, eager=eagerly())


@api.get(_ISSUE, id="issues/get")
def get_issue(call: Call, at: InIssue) -> AsIssue:
    return AsIssue(at.issue(call))


@api.post(_ISSUES, id="issues/create", scope="public_repo", effect=PUBLISH, status=201)
def create_issue(call: Call, at: InRepository, title: Title, triage: Triage, body: str | None = None) -> Issue:
    return issues.create(call, at.repository(call), title, body, triage.labels or (), triage.assignees or ())


@api.patch(_ISSUE, id="issues/update", scope="public_repo", effect=PUBLISH)
def update_issue(
    call: Call,
    at: InIssue,
    triage: Triage,
    title: Title | None = None,
    body: str | Unset | None = UNSET,
    state: State | None = None,
    state_reason: Literal["completed", "not_planned", "duplicate", "reopened"] | None = None,
) -> AsIssue:
    issue = at.issue(call)
    issues.edit(call, issue, title, body)
    # An author who may not set these has them dropped without a word.
    if access.role(call, issue.repository) >= Role.TRIAGE:
        if triage.labels is not None:
            issues.set_labels(call, issue, triage.labels)
        if triage.assignees is not None:
            issues.set_assignees(call, issue, triage.assignees)
    if isinstance(issue, Pull):
        pulls.set_state(call, issue, state or issue.state)
    else:
        issues.set_state(call, issue, state or issue.state, state_reason)
    return AsIssue(issue)


@api.get("/repos/{owner}/{repo}/assignees", id="issues/list-assignees")
def list_assignees(call: Call, at: InRepository, page: Page) -> Answer:
    return page.among(call, collaborators.everyone(call, at.repository(call)))


@api.get("/repos/{owner}/{repo}/assignees/{assignee}", id="issues/check-user-can-be-assigned")
def check_assignee(call: Call, at: InRepository, assignee: str) -> None:
    if not issues.assignable(call, at.repository(call), assignee):
        raise NotFound


@api.post(f"{_ISSUE}/assignees", id="issues/add-assignees", scope="public_repo", status=201)
def add_assignees(call: Call, at: InIssue, assignees: list[Login] | None = None) -> dict[str, Any]:
    issue = at.issue(call)
    # Unlike an update, this passes over those who can't be assigned.
    wanted = [
        login for login in dict.fromkeys(assignees or ()) if issues.assignable(call, issue.repository, login, issue)
    ]
    issues.set_assignees(call, issue, [*(user.login for user in issue.assignees), *wanted])
    return render_issue(call, issue)


@api.delete(f"{_ISSUE}/assignees", id="issues/remove-assignees", scope="public_repo")
def remove_assignees(call: Call, at: InIssue, assignees: list[Login]) -> AsIssue:
    issue, unwanted = at.issue(call), {login.lower() for login in assignees}
    issues.set_assignees(call, issue, [user.login for user in issue.assignees if user.login.lower() not in unwanted])
    return AsIssue(issue)


@api.renders(AsIssue)
def render_as_issue(call: Call, view: AsIssue) -> dict[str, Any]:
    return render_issue(call, view.issue)


@api.renders(Issue)
def render_issue(call: Call, issue: Issue) -> dict[str, Any]:
    repository_url, site = urls(call, issue.repository)
    number, is_pull = issue.number, isinstance(issue, Pull)
    url, html_url = f"{repository_url}/issues/{number}", f"{site}/{'pull' if is_pull else 'issues'}/{number}"
    rendered = {
        "url": url,
        "repository_url": repository_url,
        "labels_url": f"{url}/labels{{/name}}",
        "comments_url": f"{url}/comments",
        "events_url": f"{url}/events",
        "html_url": html_url,
        "id": issue.id,
        "node_id": node_id("I", issue.repository_id, issue.id),
        **render_shared(issue, repository_url),
        "comments": issue.comments_count,
        "type": None,
        "closed_by": issue.closed_by,
        "reactions": {"url": f"{url}/reactions", **NO_REACTIONS},
        "timeline_url": f"{url}/timeline",
        "performed_via_github_app": None,
        "state_reason": issue.state_reason,
    }
    if not isinstance(issue, Pull):
        return rendered | _UNRELATED
    return rendered | {
        "node_id": node_id("PR", issue.repository_id, issue.pull_id),
        "draft": issue.draft,
        "pull_request": {
            "url": f"{repository_url}/pulls/{number}",
            "html_url": html_url,
            "diff_url": f"{html_url}.diff",
            "patch_url": f"{html_url}.patch",
            "merged_at": stamp(issue.merged_at),
        },
    }


def render_shared(issue: Issue, repository_url: str) -> dict[str, Any]:
    """The fields that issues and pull requests both have."""
    assignees = sorted(issue.assignees, key=attrgetter("id"))
    return {
        "number": issue.number,
        "title": issue.title,
        "user": issue.user,
        "labels": render_labels_of(issue, repository_url),
        "state": issue.state,
        "locked": False,
        "assignee": assignees[0] if assignees else None,
        "assignees": assignees,
        "milestone": None,
        "created_at": stamp(issue.created_at),
        "updated_at": stamp(issue.updated_at),
        "closed_at": stamp(issue.closed_at),
        "author_association": issue.author_association,
        "active_lock_reason": None,
        "body": issue.body,
    }


@cache
def eagerly() -> list[ORMOption]:
    """With these, one query gives a list all that it shows."""
    return [joinedload(link) for link in (Issue.user, Issue.closed_by, Issue.labels, Issue.assignees)]


def count_in(state: str, all: int, open: int) -> int:
    return {"all": all, "open": open, "closed": all - open}[state]


def _known(call: Call, field: str, login: str) -> Account:
    if user := accounts.named(call, login):
        return user
    raise Invalid("Issue", "invalid", field=field, value=login)
