"""Sub-issues, and issues that block others."""

from typing import Any

from ...core import Answer, Call
from ..declaration import ISSUE, api
from ..domain import relations
from ..errors import found
from ..models import Issue
from ..paging import Page
from .arguments import Id, InIssue
from .issues import eagerly, render_with_repository

_BLOCKERS = f"{ISSUE}/dependencies/blocked_by"


@api.get(f"{ISSUE}/sub_issues", id="issues/list-sub-issues")
def list_sub_issues(call: Call, at: InIssue, page: Page) -> Answer:
    return _list(call, at, page, "sub_issues")


@api.get(f"{ISSUE}/parent", id="issues/get-parent")
def get_parent(call: Call, at: InIssue) -> Issue:
    return found(call.first(relations.seen(call, at.issue(call), "parent")), "No parent issue found")


@api.post(f"{ISSUE}/sub_issues", id="issues/add-sub-issue", scope="public_repo", status=201)
def add_sub_issue(call: Call, at: InIssue, sub_issue_id: Id, replace_parent: bool = False) -> dict[str, Any]:
    relations.add_sub_issue(
        call, issue := at.issue(call), relations.by_id(call, sub_issue_id), replace_parent=replace_parent
    )
    return render_with_repository(call, issue)


@api.delete(f"{ISSUE}/sub_issue", id="issues/remove-sub-issue", scope="public_repo")
def remove_sub_issue(call: Call, at: InIssue, sub_issue_id: Id) -> dict[str, Any]:
    relations.remove_sub_issue(call, issue := at.issue(call), relations.by_id(call, sub_issue_id))
    return render_with_repository(call, issue)


@api.patch(f"{ISSUE}/sub_issues/priority", id="issues/reprioritize-sub-issue", scope="public_repo")
def move_sub_issue(
    call: Call, at: InIssue, sub_issue_id: Id, after_id: Id | None = None, before_id: Id | None = None
) -> dict[str, Any]:
    relations.move_sub_issue(call, issue := at.issue(call), relations.by_id(call, sub_issue_id), after_id, before_id)
    return render_with_repository(call, issue)


@api.get(_BLOCKERS, id="issues/list-dependencies-blocked-by")
def list_blockers(call: Call, at: InIssue, page: Page) -> Answer:
    return _list(call, at, page, "blocked_by")


@api.get(f"{ISSUE}/dependencies/blocking", id="issues/list-dependencies-blocking")
def list_blocked(call: Call, at: InIssue, page: Page) -> Answer:
    return _list(call, at, page, "blocking")


@api.post(_BLOCKERS, id="issues/add-blocked-by-dependency", scope="public_repo", status=201)
def add_blocker(call: Call, at: InIssue, issue_id: Id) -> dict[str, Any]:
    relations.add_blocker(call, issue := at.issue(call), relations.by_id(call, issue_id))
    return render_with_repository(call, issue)


@api.delete(_BLOCKERS + "/{issue_id}", id="issues/remove-dependency-blocked-by", scope="public_repo")
def remove_blocker(call: Call, at: InIssue, issue_id: Id) -> dict[str, Any]:
    relations.remove_blocker(call, issue := at.issue(call), relations.by_id(call, issue_id))
    return render_with_repository(call, issue)


def _list(call: Call, at: InIssue, page: Page, relation: relations.Relation) -> Answer:
    return page.of(call, relations.seen(call, at.issue(call), relation), render_with_repository, eager=eagerly())
