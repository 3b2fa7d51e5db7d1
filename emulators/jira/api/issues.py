"""Issues. The twin sends no mail and keeps no list of recently viewed issues, so the switches for those do nothing."""

from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PUBLISH, UNSET, Answer, Call, Refusal, Unset
from ..declaration import ISSUE, REST, api
from ..domain import issues
from ..errors import BadRequest, JiraError, NotFound
from ..models import Issue, User
from ..scopes import READ_WORK, WRITE_WORK
from . import comments, forms, screens, views
from .formats import Created, Names
from .forms import Form


class NewIssue(TypedDict, total=False):
    fields: dict[str, Any] | None
    update: dict[str, list[dict[str, Any]]] | None


@api.post(f"{REST}/issue", id="createIssue", scope=WRITE_WORK, effect=PUBLISH, status=201)
def create_issue(call: Call, form: Form, update_history: bool = False) -> Created[Issue]:
    project = forms.project_of(call, form)
    issue = issues.create(call, project, forms.read(call, form, screens.to_create(call, project), project))
    return Created(str(issue.id), issue.key, f"issue/{issue.id}")


@api.post(f"{REST}/issue/bulk", id="createIssues", scope=WRITE_WORK, effect=PUBLISH, status=201)
def create_issues(call: Call, issue_updates: Annotated[list[NewIssue], Field(min_length=1, max_length=50)]) -> Answer:
    """Those that are valid are made, whatever is wrong with the others."""
    made, errors = [], []
    for n, one in enumerate(issue_updates):
        try:
            made.append(create_issue(call, Form(**one)))
        except JiraError as refusal:
            errors.append({"status": refusal.status, "elementErrors": refusal.body, "failedElementNumber": n})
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
    view = views.view(fields, expand, "*all", properties=bool(properties))
    return views.show(call, issues.find(call, issue_id_or_key), view) | view.legend()


@api.put(ISSUE, id="editIssue", scope=WRITE_WORK, effect=PUBLISH | DESTRUCTIVE, status=204)
def edit_issue(
    call: Call,
    issue_id_or_key: str,
    form: Form,
    notify_users: bool = True,
    return_issue: bool = False,
    expand: Names = (),
) -> Issue | Answer:
    issue = issues.find(call, issue_id_or_key)
    if form.fields is None and form.update is None:
        raise BadRequest("one of 'fields' or 'update' required")
    comment_verbs = form.take_comments()
    issues.edit(call, issue, forms.read(call, form, screens.to_edit(call, issue), issue.project, issue))
    comments.apply(call, issue, comment_verbs)
    return Answer(get_issue(call, issue.key, expand=expand)) if return_issue else issue


@api.delete(ISSUE, id="deleteIssue", scope=WRITE_WORK, effect=DESTRUCTIVE, status=204)
def delete_issue(call: Call, issue_id_or_key: str, delete_subtasks: bool = False) -> Issue:
    return issues.delete(call, issues.find(call, issue_id_or_key), with_subtasks=delete_subtasks)


@api.put(f"{ISSUE}/assignee", id="assignIssue", scope=WRITE_WORK, status=204)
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
    if account_id not in (None, -1, "-1") and call.get(User, str(account_id)) is None:
        raise NotFound("Specified user does not exist or you do not have required permissions")
    return issues.assign(call, issue, forms.assignee(call, issue.project, {"accountId": account_id}))
