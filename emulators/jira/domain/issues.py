"""Creating, editing and deleting issues."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, TypedDict

from sqlalchemy import bindparam, or_, select
from sqlalchemy.orm import joinedload

from ...core import DESTRUCTIVE, PERMISSION, WRITE, Call
from ..errors import BadFields, BadRequest, Forbidden, found
from ..models import (
    Component,
    FormerKey,
    Issue,
    IssueType,
    Label,
    Priority,
    Project,
    RequestType,
    Resolution,
    SecurityLevel,
    Sprint,
    User,
    Version,
)
from . import access, exposure, history, ids, planning, ranks, webhooks, word_index
from .documents import Document
from .fields import SPRINT
from .resources import about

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
    environment: Document | None
    components: list[Component]
    fix_versions: list[Version]
    versions: list[Version]
    security: SecurityLevel | None
    original_estimate: int | None
    remaining_estimate: int | None
    sprint: Sprint | None
    request_type: RequestType | None
    participants: list[User]
    custom: dict[str, Any]
    """Only those that change. None empties one."""
    resolution: Resolution | None
    """Only a transition sets it."""


def named(call: Call, id_or_key: str) -> Issue | None:
    """Whoever may see it."""
    issue = call.db.scalars(_NAMED, {"key": id_or_key.upper(), "id": ids.number(id_or_key)}).first()
    if issue is None and (former := call.get(FormerKey, id_or_key.upper())):
        return call.get(Issue, former.issue_id)
    return issue


def look_up(call: Call, id_or_key: str) -> Issue | None:
    """An issue that the caller can't see is as good as none."""
    issue = named(call, id_or_key)
    return issue if issue and access.sees(access.viewer(call), issue) else None


def find(call: Call, id_or_key: str) -> Issue:
    return found(look_up(call, id_or_key), "Issue does not exist or you do not have permission to see it.")


def default_assignee(project: Project, components: Sequence[Component] = ()) -> User | None:
    """The first component by name that has a rule of its own decides."""
    for rule, user in map(planning.assignee_of, sorted(components, key=lambda one: one.name)):
        if rule != "PROJECT_DEFAULT":
            return user
    return project.default_assignee


def create(call: Call, project: Project, values: Values, *, number: int | None = None, portal: bool = False) -> Issue:
    """`values` has the issue's type, at least. Only a seed chooses the number. The portal is open to anybody."""
    public = exposure.of_project(project) and not values.get("security")
    exposure.state(call, public, about(project))
    user = access.caller(call)
    if not (portal or access.may(user, project, "CREATE_ISSUES")):
        raise Forbidden("You do not have permission to create issues in this project.")
    defaults = Values(
        summary="",
        priority=project.default_priority,
        assignee=default_assignee(project, values.get("components", ())),
        reporter=user,
        parent=None,
        security=None,
    )
    values = defaults | values
    if errors := dict(_problems(project, values, None)):
        raise BadFields(**errors)
    number = number or project.last_number + 1
    project.last_number = max(project.last_number, number)
    issue = Issue(
        id=ids.draw(call, "issue"),
        key=f"{project.key}-{number}",
        number=number,
        project=project,
        status=project.first_status,
        creator=user,
        created=call.now,
        updated=call.now,
        category_changed=call.now,
        rank=ranks.last(call),
        public=public,
        browsed=public,
        watchers=[user],
    )
    _assign(call, call.add(issue), values)
    exposure.settle(call, issue)
    webhooks.tell(call, "jira:issue_created", issue, issue_event_type_name="issue_created", user=user, issue=issue)
    return issue


def edit(call: Call, issue: Issue, values: Values) -> Issue:
    exposure.state(call, issue.public, about(issue))
    state_access(call, issue, values)
    access.require(call, issue.project, "EDIT_ISSUES", "edit issues in this project")
    with history.recording(call, issue, lists=values):
        change(call, issue, values)
    return issue


def assign(call: Call, issue: Issue, assignee: User | None) -> Issue:
    call.effect(WRITE, **about(issue))
    state_access(call, issue, {"assignee": assignee})
    access.require(call, issue.project, "ASSIGN_ISSUES", "assign issues")
    with history.recording(call, issue, "issue_assigned"):
        change(call, issue, {"assignee": assignee})
    return issue


def state_access(call: Call, issue: Issue, values: Values) -> None:
    """A security level decides who sees an issue. Its reporter and its assignee see it whatever the level."""
    reporter = values.get("reporter")
    named = [user for user in (reporter, values.get("assignee")) if user and not access.sees(user, issue)]
    cleared = any(access.browses(user, issue.project) for user in named)
    customer = issue.project.type == "service_desk" and reporter in named and not access.is_customer(reporter, issue)
    if cleared or customer or values.get("security", issue.security) is not issue.security:
        call.effect(PERMISSION, **about(issue))


def change(call: Call, issue: Issue, values: Values) -> None:
    """Check and set the fields of an issue whose history is being recorded."""
    if errors := dict(_problems(issue.project, values, issue)):
        raise BadFields(**errors)
    _assign(call, issue, values)
    if values.keys() & {"security", "reporter", "assignee", "participants"}:
        exposure.settle(call, issue)


def delete(call: Call, issue: Issue, *, with_subtasks: bool) -> Issue:
    """An epic's issues stay, and lose their parent."""
    doomed = [*issue.subtasks, issue]
    for one in doomed if with_subtasks else [issue]:
        call.effect(WRITE | DESTRUCTIVE, **about(one))
    user = access.require(call, issue.project, "DELETE_ISSUES", "delete issues in this project")
    if issue.subtasks and not with_subtasks:
        raise BadRequest(
            f"The issue '{issue.key}' has subtasks. You must specify the 'deleteSubtasks' parameter to delete this"
            " issue with its subtasks."
        )
    for one in doomed:
        webhooks.tell(call, "jira:issue_deleted", one, user=user, issue=one)
    for one in doomed:
        call.db.delete(one)
    return issue


def _assign(call: Call, issue: Issue, values: Values) -> None:
    given = [*values.values(), *values.get("custom", {}).values()]
    texts = (one.text if isinstance(one, Document) else one for one in given if isinstance(one, Document | str))
    word_index.add(call, issue, *texts)
    for name, value in values.items():
        if name not in ("description", "environment", "labels", "duedate", "sprint", "custom"):
            setattr(issue, name, value)
    if "description" in values:
        document = values["description"]
        issue.description, issue.description_text = (document.source, document.text) if document else (None, None)
    if "environment" in values:
        document = values["environment"]
        issue.environment, issue.environment_text = (document.source, document.text) if document else (None, None)
    if "original_estimate" in values and issue.remaining_estimate is None:
        issue.remaining_estimate = issue.original_estimate
    if "sprint" in values:
        closed, sprint = [one for one in issue.sprints if one.state == "closed"], values["sprint"]
        issue.sprints = [*closed, sprint] if sprint else closed
    if "custom" in values:
        issue.custom = {name: one for name, one in (issue.custom | values["custom"]).items() if one is not None}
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
    if (assignee := values.get("assignee")) and not access.may(assignee, project, "ASSIGNABLE_USER"):
        yield "assignee", f"User '{assignee.id}' cannot be assigned issues."
    issuetype = values["issuetype"] if issue is None else values.get("issuetype", issue.issuetype)
    if sprint := values.get("sprint"):
        if sprint.state == "closed":
            yield SPRINT, "Issue can be assigned only active or future sprints."
        elif issuetype.subtask:
            yield SPRINT, "Subtasks cannot be associated to a sprint. They are in the same sprint as their parent."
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
