"""Issues. The twin sends no mail and keeps no list of recently viewed issues, so the switches for those do nothing."""

from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import select
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, READ, UNSET, Answer, Call, Refusal, Unset
from ..declaration import ISSUE, REST, api
from ..domain import desks, issues, transitions, users
from ..errors import BadRequest, JiraError
from ..models import Issue
from ..scopes import READ_WORK, WRITE_WORK
from . import forms, screens, verbs, views
from .formats import Created, Names
from .forms import Form
from .transitions import find as find_transition


class NewIssue(TypedDict, total=False):
    fields: dict[str, Any] | None
    update: dict[str, list[dict[str, Any]]] | None
    properties: list[verbs.Property] | None


@api.post(f"{REST}/issue", id="createIssue", scope=WRITE_WORK, effect=PUBLISH, status=201)
def create_issue(
    call: Call,
    form: Form,
    transition: dict[str, Any] | None = None,
    properties: list[verbs.Property] | None = None,
    update_history: bool = False,
) -> Created[Issue]:
    extras, issue = form.take_extras(), _create(call, form)
    if transition:
        commented = any("add" in verb for verb in extras["comment"])
        transitions.perform(call, issue, find_transition(call, issue, transition), {}, commented=commented)
    return _finish(call, issue, extras, properties)


def _create(call: Call, form: Form) -> Issue:
    project = forms.project_of(call, form)
    values = forms.read(call, form, screens.to_create(call, project), project)
    return issues.create(
        call, project, values | {"request_type": desks.default_type(call, project, values["issuetype"])}
    )


def _finish(
    call: Call, issue: Issue, extras: dict[str, forms.Verbs], properties: list[verbs.Property] | None
) -> Created[Issue]:
    verbs.apply(call, issue, extras, properties, new=True)
    return Created(str(issue.id), issue.key, f"issue/{issue.id}")


@api.post(f"{REST}/issue/bulk", id="createIssues", scope=WRITE_WORK, effect=PUBLISH, status=201)
def create_issues(call: Call, issue_updates: Annotated[list[NewIssue], Field(min_length=1, max_length=50)]) -> Answer:
    """Those that are valid are made, whatever is wrong with the others."""
    made, errors = [], []
    for n, one in enumerate(issue_updates):
        form = Form(one.get("fields"), one.get("update"))
        extras = form.take_extras()
        try:
            issue = _create(call, form)
        except JiraError as refusal:
            errors.append({"status": refusal.status, "elementErrors": refusal.body, "failedElementNumber": n})
        else:
            made.append(_finish(call, issue, extras, one.get("properties")))
    body = {"issues": made, "errors": errors}
    if not made:
        raise Refusal("None of the issues is valid.", status=400, body=body)
    return Answer(body, 201)


@api.get(ISSUE, id="getIssue", scope=READ_WORK)
def get_issue(
    call: Call,
    issue_id_or_key: str,
    fields: Names = (),
    expand: Names = (),
    properties: Names = (),
    fields_by_keys: bool = False,
    update_history: bool = False,
    fail_fast: bool = False,
) -> dict[str, Any]:
    view = views.view(call, fields, expand, "*all", properties)
    return views.show(call, issues.find(call, issue_id_or_key), view) | view.legend()


@api.post(f"{REST}/issue/bulkfetch", id="bulkFetchIssues", scope=READ_WORK, effect=READ)
def fetch_issues(
    call: Call,
    issue_ids_or_keys: Annotated[list[str | int], Field(min_length=1, max_length=100)],
    fields: Names = (),
    expand: Names = (),
    properties: Names = (),
    fields_by_keys: bool = False,
) -> dict[str, Any]:
    """Those that the caller can't see are left out, without an error."""
    view = views.view(call, fields, expand, "*navigable", properties)
    found = {issue.id: issue for key in issue_ids_or_keys if (issue := issues.look_up(call, str(key)))}
    call.all(select(Issue).where(Issue.id.in_(found)).options(*view.loaders()))
    return {"issues": [views.show(call, found[id], view) for id in sorted(found)], "issueErrors": []}


@api.put(ISSUE, id="editIssue", scope=WRITE_WORK, effect=PUBLISH | DESTRUCTIVE | PERMISSION, status=204)
def edit_issue(
    call: Call,
    issue_id_or_key: str,
    form: Form,
    properties: list[verbs.Property] | None = None,
    notify_users: bool = True,
    return_issue: bool = False,
    expand: Names = (),
) -> Issue | Answer:
    issue = issues.find(call, issue_id_or_key)
    if form.fields is None and form.update is None and properties is None:
        raise BadRequest("one of 'fields' or 'update' required")
    extras = form.take_extras()
    issues.edit(call, issue, forms.read(call, form, screens.to_edit(call, issue), issue.project, issue))
    verbs.apply(call, issue, extras, properties)
    if not return_issue:
        return issue
    view = views.view(call, (), expand, "*all")
    return Answer(views.show(call, issue, view) | view.legend())


@api.delete(ISSUE, id="deleteIssue", scope=WRITE_WORK, effect=DESTRUCTIVE, status=204)
def delete_issue(call: Call, issue_id_or_key: str, delete_subtasks: bool = False) -> Issue:
    return issues.delete(call, issues.find(call, issue_id_or_key), with_subtasks=delete_subtasks)


@api.put(f"{ISSUE}/assignee", id="assignIssue", scope=WRITE_WORK, effect=PUBLISH | PERMISSION, status=204)
def assign_issue(
    call: Call,
    issue_id_or_key: str,
    account_id: str | int | Unset | None = UNSET,
    name: str | None = None,
    key: str | None = None,
) -> Issue:
    issue = issues.find(call, issue_id_or_key)
    if name or key:
        raise BadRequest("'accountId' must be the only user identifying query parameter in GDPR strict mode.")
    if account_id is UNSET:
        raise BadRequest("The 'accountId' property needs to be provided.")
    if account_id not in (None, -1, "-1"):
        users.find(call, str(account_id))
    return issues.assign(call, issue, forms.assignee(call, issue.project, {"accountId": account_id}))
