"""Creating, editing and deleting issues."""

from collections.abc import Iterator
from datetime import date
from typing import TypedDict

from sqlalchemy import bindparam, or_, select
from sqlalchemy.orm import joinedload

from ...core import DESTRUCTIVE, WRITE, Call
from ..errors import BadFields, BadRequest, Forbidden, NotFound
from ..models import Issue, IssueType, Label, Priority, Project, Resolution, User
from . import access, history, ids, webhooks
from .documents import Document

MAX_LENGTH = 255

_NAMED = (
    select(Issue)
    .where(or_(Issue.key == bindparam("key"), Issue.id == bindparam("id")))
    .options(*map(joinedload, (Issue.project, Issue.issuetype, Issue.status, Issue.priority)))
)


class Values(TypedDict, total=False):
    """The fields that a caller sets."""

    summary: str
    description: Document | None
    issuetype: IssueType
    priority: Priority
    assignee: User | None
    reporter: User
    labels: list[str]
    parent: Issue | None
    duedate: date | None
    resolution: Resolution | None
    """Only a transition sets it."""


def look_up(call: Call, id_or_key: str) -> Issue | None:
    """An issue that the caller can't browse is as good as none."""
    issue = call.db.scalars(_NAMED, {"key": id_or_key.upper(), "id": ids.number(id_or_key)}).first()
    return issue if issue and access.browses(access.caller(call), issue.project) else None


def find(call: Call, id_or_key: str) -> Issue:
    if (issue := look_up(call, id_or_key)) is None:
        raise NotFound("Issue does not exist or you do not have permission to see it.")
    return issue


def default_assignee(project: Project) -> User | None:
    return project.lead if project.assignee_type == "PROJECT_LEAD" else None


def create(call: Call, project: Project, values: Values, *, number: int | None = None) -> Issue:
    """`values` has the issue's type, at least. Only a seed chooses the number."""
    access.state_write(call, project, project.key)
    user = access.signed_in(call)
    if not access.browses(user, project):
        raise Forbidden("You do not have permission to create issues in this project.")
    defaults = Values(
        summary="",
        priority=project.default_priority,
        assignee=default_assignee(project),
        reporter=user,
        parent=None,
    )
    values = defaults | values
    if errors := dict(_problems(project, values, None)):
        raise BadFields(**errors)
    number = number or project.last_number + 1
    project.last_number = max(project.last_number, number)
    issue = Issue(
        id=call.ids.number("issue", 9999),
        key=f"{project.key}-{number}",
        number=number,
        project=project,
        status=project.first_status,
        creator=user,
        created=call.now,
        updated=call.now,
        category_changed=call.now,
    )
    _assign(call.add(issue), values)
    webhooks.issue_created(call, issue)
    return issue


def edit(call: Call, issue: Issue, values: Values) -> Issue:
    access.state_write(call, issue.project, issue.key)
    if not access.works_on(access.caller(call), issue.project):
        raise Forbidden("You do not have permission to edit issues in this project.")
    with history.recording(call, issue):
        change(issue, values)
    return issue


def assign(call: Call, issue: Issue, assignee: User | None) -> Issue:
    call.effect(WRITE, resource=issue.key)
    if not access.works_on(access.caller(call), issue.project):
        raise Forbidden("You do not have permission to assign issues.")
    with history.recording(call, issue, "issue_assigned"):
        change(issue, {"assignee": assignee})
    return issue


def change(issue: Issue, values: Values) -> None:
    """Check and set the fields of an issue whose history is being recorded."""
    if errors := dict(_problems(issue.project, values, issue)):
        raise BadFields(**errors)
    _assign(issue, values)


def delete(call: Call, issue: Issue, *, with_subtasks: bool) -> Issue:
    """An epic's issues stay, and lose their parent."""
    doomed = [*issue.subtasks, issue]
    for one in doomed if with_subtasks else [issue]:
        call.effect(WRITE | DESTRUCTIVE, resource=one.key)
    if not access.administers(access.caller(call), issue.project):
        raise Forbidden("You do not have permission to delete issues in this project.")
    if issue.subtasks and not with_subtasks:
        raise BadRequest(
            f"The issue '{issue.key}' has subtasks. You must specify the 'deleteSubtasks' parameter to delete this"
            " issue with its subtasks."
        )
    for one in doomed:
        webhooks.issue_deleted(call, one)
    for one in doomed:
        call.db.delete(one)
    return issue


def _assign(issue: Issue, values: Values) -> None:
    for name, value in values.items():
        if name not in ("description", "labels", "duedate"):
            setattr(issue, name, value)
    if "description" in values:
        document = values["description"]
        issue.description, issue.description_text = (document.source, document.text) if document else (None, None)
    if "labels" in values:
        held = {label.name: label for label in issue.labels}
        issue.labels = [held.get(name) or Label(name=name) for name in sorted(set(values["labels"]) - {""})]
    if "duedate" in values:
        issue.duedate = values["duedate"].isoformat() if values["duedate"] else None


def _problems(project: Project, values: Values, issue: Issue | None) -> Iterator[tuple[str, str]]:
    """What is wrong with each field, for a new issue or for a change to `issue`."""
    if (summary := values.get("summary")) is not None:
        if not summary.strip():
            yield "summary", "You must specify a summary of the issue."
        elif "\n" in summary or "\r" in summary:
            yield "summary", "The summary is invalid because it contains newline characters."
        elif len(summary) > MAX_LENGTH:
            yield "summary", f"Summary can't exceed {MAX_LENGTH} characters."
    for label in values.get("labels", ()):
        if any(map(str.isspace, label)):
            yield "labels", f"The label '{label}' contains spaces which is invalid."
        elif len(label) > MAX_LENGTH:
            yield "labels", f"The label '{label}' exceeds the maximum length of {MAX_LENGTH} characters."
    if (assignee := values.get("assignee")) and not access.works_on(assignee, project):
        yield "assignee", f"User '{assignee.id}' cannot be assigned issues."
    issuetype = values["issuetype"] if issue is None else values.get("issuetype", issue.issuetype)
    if "issuetype" in values and (
        issuetype not in project.issuetypes or (issue and issue.issuetype.level != issuetype.level)
    ):
        yield "issuetype", "The issue type selected is invalid."
    elif "parent" in values:
        yield from _hierarchy_problems(project, issuetype, values["parent"])


def _hierarchy_problems(project: Project, issuetype: IssueType, parent: Issue | None) -> Iterator[tuple[str, str]]:
    if parent is None:
        if issuetype.subtask:
            yield "issuetype", "Issue type is a sub-task but parent issue key or id not specified."
    elif parent.issuetype.level != issuetype.level + 1:
        yield "parentId", "Given parent issue does not belong to appropriate hierarchy."
    elif issuetype.subtask and parent.project is not project:
        yield "project", "Sub-tasks must be created in the same project as the parent."
