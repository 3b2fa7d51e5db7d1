"""Issues and their assignees."""

import re
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any, Literal

from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.orm import InstrumentedAttribute, joinedload
from sqlalchemy.orm.interfaces import ORMOption

from ...core import PERMISSION, PUBLISH, UNSET, Answer, Bundle, Call, Unset
from ..declaration import ISSUE, ISSUES, api
from ..domain import access, collaborators, issue_lists, issues, pulls, relations
from ..domain.access import Role
from ..domain.events import AsIssue
from ..domain.issue_lists import Filters, Involvement
from ..errors import Error, found
from ..models import Issue, Pull
from ..paging import Direction, Page, ordered
from ..times import stamp
from .arguments import Id, InIssue, InOrganization, InRepository, LabelName, Login, Title, TypeName
from .formats import node_id, rollup, urls
from .labels import render_labels_of
from .repositories import render_with_permissions

State = Literal["open", "closed"]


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
class Listing(Page):
    state: State | Literal["all"] = "open"
    sort: Literal["created", "updated", "comments"] = "created"
    direction: Direction = "desc"

    def where(self, *conditions: ColumnElement[bool]) -> Select[Issue]:
        return _in_order(self.state, self.sort, self.direction).where(*conditions)


@cache
def _in_order(state: str, sort: str, direction: Direction) -> Select[Issue]:
    query = select(Issue) if state == "all" else select(Issue).where(Issue.state == state)
    return ordered(query, direction, _SORTS[sort], Issue.id)


@dataclass
class Triage(Bundle):
    """What those who look after a repository may set on an issue."""

    labels: list[LabelName] | None = None
    assignee: str | Unset | None = UNSET
    assignees: list[Login] | None = None
    milestone: int | str | Unset | None = UNSET
    type: TypeName | Unset | None = UNSET

    def classify(self, call: Call, issue: Issue) -> None:
        if self.milestone is not UNSET:
            key = self.milestone
            issues.set_milestone(call, issue, int(key) if re.fullmatch("[0-9]{1,9}", str(key)) and key else key)
        if self.type is not UNSET:
            issues.set_type(call, issue, self.type)

    def __post_init__(self) -> None:
        if self.assignee and self.assignees:
            raise Error(422, "You cannot pass both `assignee` and `assignees`. Only one may be provided.")
        if self.assignee or (self.assignee is not UNSET and self.assignees is None):
            self.assignees = [self.assignee] if self.assignee else []


@api.get(ISSUES, id="issues/list-for-repo")
def list_issues(call: Call, at: InRepository, listing: Listing, filters: Filters) -> Answer:
    repository, conditions = at.repository(call), list(filters.conditions(call))
    if not repository.has_issues:
        conditions.append(Issue.type == "pull")
    query = listing.where(Issue.repository_id == repository.id, *conditions)
    total = None if conditions else count_in(listing.state, repository.issues_count, repository.open_issues_count)
    return listing.of(call, query, render_issue, total=total, eager=eagerly())


@api.get("/issues", id="issues/list")
@api.get("/user/issues", id="issues/list-for-authenticated-user")
def list_own_issues(call: Call, listing: Listing, filters: Filters, filter: Involvement = "assigned") -> Answer:
    query = listing.where(issue_lists.involving(call, filter), *filters.conditions(call))
    return listing.of(call, query, render_with_repository, eager=eagerly())


@api.get("/orgs/{org}/issues", id="issues/list-for-org")
def list_organization_issues(
    call: Call, at: InOrganization, listing: Listing, filters: Filters, filter: Involvement = "assigned"
) -> Answer:
    query = listing.where(issue_lists.involving(call, filter, at.organization(call)), *filters.conditions(call))
    return listing.of(call, query, render_with_repository, eager=eagerly())


@api.get(ISSUE, id="issues/get")
def get_issue(call: Call, at: InIssue) -> AsIssue:
    return AsIssue(at.issue(call))


@api.post(ISSUES, id="issues/create", scope="public_repo", effect=PUBLISH, status=201)
def create_issue(
    call: Call,
    at: InRepository,
    title: Title,
    triage: Triage,
    body: str | None = None,
    parent_issue_id: Id | None = None,
) -> Issue:
    issue = issues.create(call, at.repository(call), title, body, triage.labels or (), triage.assignees or ())
    if (triage.milestone or triage.type) and access.role(call, issue.repository) >= Role.TRIAGE:
        triage.classify(call, issue)
    if parent_issue_id:
        relations.add_sub_issue(call, relations.by_id(call, parent_issue_id), issue)
    return issue


@api.patch(ISSUE, id="issues/update", scope="public_repo", effect=PUBLISH)
def update_issue(
    call: Call,
    at: InIssue,
    triage: Triage,
    title: Title | None = None,
    body: str | Unset | None = UNSET,
    state: State | None = None,
    state_reason: Literal["completed", "not_planned", "duplicate", "reopened"] | None = None,
    duplicate_issue_id: Id | None = None,
) -> AsIssue:
    issue = at.issue(call)
    issues.edit(call, issue, title, body)
    # An author who may not set these has them dropped without a word.
    if access.role(call, issue.repository) >= Role.TRIAGE:
        if triage.labels is not None:
            issues.set_labels(call, issue, triage.labels)
        if triage.assignees is not None:
            issues.set_assignees(call, issue, triage.assignees)
        triage.classify(call, issue)
    if isinstance(issue, Pull):
        pulls.set_state(call, issue, state or issue.state)
    else:
        issues.set_state(call, issue, state or issue.state, state_reason)
        if duplicate_issue_id and state_reason == issue.state_reason == "duplicate":
            issues.mark_duplicate(issue, relations.by_id(call, duplicate_issue_id))
    return AsIssue(issue)


@api.put(f"{ISSUE}/lock", id="issues/lock", scope="public_repo", effect=PERMISSION)
def lock_issue(
    call: Call, at: InIssue, lock_reason: Literal["off-topic", "too heated", "resolved", "spam"] | None = None
) -> None:
    issues.set_lock(call, at.issue(call), locked=True, reason=lock_reason)


@api.delete(f"{ISSUE}/lock", id="issues/unlock", scope="public_repo", effect=PERMISSION)
def unlock_issue(call: Call, at: InIssue) -> None:
    issues.set_lock(call, at.issue(call), locked=False)


@api.get(ISSUE + "/assignees/{assignee}", id="issues/check-user-can-be-assigned-to-issue")
def check_issue_assignee(call: Call, at: InIssue, assignee: str) -> None:
    issue = at.issue(call)
    found(issues.assignable(call, issue.repository, assignee, issue))


@api.get("/repos/{owner}/{repo}/assignees", id="issues/list-assignees")
def list_assignees(call: Call, at: InRepository, page: Page) -> Answer:
    return page.among(call, collaborators.everyone(call, at.repository(call)))


@api.get("/repos/{owner}/{repo}/assignees/{assignee}", id="issues/check-user-can-be-assigned")
def check_assignee(call: Call, at: InRepository, assignee: str) -> None:
    found(issues.assignable(call, at.repository(call), assignee))


@api.post(f"{ISSUE}/assignees", id="issues/add-assignees", scope="public_repo", status=201)
def add_assignees(call: Call, at: InIssue, assignees: list[Login] | None = None) -> dict[str, Any]:
    issue = at.issue(call)
    # Unlike an update, this passes over those who can't be assigned.
    wanted = [
        login for login in dict.fromkeys(assignees or ()) if issues.assignable(call, issue.repository, login, issue)
    ]
    issues.set_assignees(call, issue, [*(user.login for user in issue.assignees), *wanted])
    return render_issue(call, issue)


@api.delete(f"{ISSUE}/assignees", id="issues/remove-assignees", scope="public_repo")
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
        "type": issue.issue_type,
        "closed_by": issue.closed_by,
        "reactions": rollup(issue, url),
        "timeline_url": f"{url}/timeline",
        "performed_via_github_app": None,
        "state_reason": issue.state_reason,
    }
    if not isinstance(issue, Pull):
        return rendered | _related(call, issue)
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


def render_with_repository(call: Call, issue: Issue) -> dict[str, Any]:
    return render_issue(call, issue) | {"repository": render_with_permissions(call, issue.repository)}


def render_shared(issue: Issue, repository_url: str) -> dict[str, Any]:
    """The fields that issues and pull requests both have."""
    assignees = sorted(issue.assignees, key=attrgetter("id"))
    return {
        "number": issue.number,
        "title": issue.title,
        "user": issue.user,
        "labels": render_labels_of(issue, repository_url),
        "state": issue.state,
        "locked": issue.locked,
        "assignee": assignees[0] if assignees else None,
        "assignees": assignees,
        "milestone": issue.milestone,
        "created_at": stamp(issue.created_at),
        "updated_at": stamp(issue.updated_at),
        "closed_at": stamp(issue.closed_at),
        "author_association": issue.author_association,
        "active_lock_reason": issue.active_lock_reason,
        "body": issue.body,
    }


@cache
def eagerly() -> list[ORMOption]:
    """With these, one query gives a list all that it shows."""
    return [joinedload(link) for link in (Issue.user, Issue.closed_by, Issue.labels, Issue.assignees)]


def count_in(state: str, all: int, open: int) -> int:
    return {"all": all, "open": open, "closed": all - open}[state]


def render_progress(issue: Issue) -> dict[str, int]:
    """Of its sub-issues."""
    counts = issue.relations or {"total_sub_issues": 0, "sub_issues": 0}
    total, done = counts["total_sub_issues"], counts["total_sub_issues"] - counts["sub_issues"]
    return {"total": total, "completed": done, "percent_completed": total and 100 * done // total}


def _related(call: Call, issue: Issue) -> dict[str, Any]:
    if not (counts := issue.relations):
        return _UNRELATED
    summaries: dict[str, Any] = {
        "sub_issues_summary": render_progress(issue),
        "issue_dependencies_summary": {name: counts[name] for name in _UNRELATED["issue_dependencies_summary"]},
    }
    if (parent := call.get(Issue, counts["parent"])) and access.role(call, parent.repository):
        summaries["parent_issue_url"] = f"{urls(call, parent.repository)[0]}/issues/{parent.number}"
    return summaries
