"""Moving issues to another project or type."""

from collections.abc import Mapping, Sequence

from ...core import WRITE, Call
from ..errors import BadRequest, Forbidden
from ..models import FormerKey, Issue, IssueType, Project, SecurityLevel, Status, Task
from . import access, desks, exposure, history, ids, issues, transitions
from .resources import about


def move(
    call: Call,
    issue: Issue,
    project: Project,
    issuetype: IssueType,
    parent: Issue | None,
    statuses: Mapping[int, Status],
) -> None:
    """Its sub-tasks go along. What belongs to the old project, such as components, stays behind."""
    call.effect(WRITE, **about(issue))
    if project is not issue.project:
        level = _level_in(project, issue)
        exposure.state(call, exposure.of_project(project) and level is None, about(project))
        issues.state_access(call, issue, {"security": level})
    if not access.has(access.caller(call), "BULK_CHANGE", (), None):
        raise Forbidden("You do not have permission to make bulk changes.")
    access.require(call, issue.project, "MOVE_ISSUES", "move issues from this project")
    access.require(call, project, "CREATE_ISSUES", "create issues in this project")
    if issuetype.subtask and not (
        parent and parent.project is project and parent.issuetype.level == 0 and parent is not issue
    ):
        raise BadRequest("A sub-task needs a parent in the target project.")
    if issue.children and issuetype.level != issue.issuetype.level:
        raise BadRequest(f"{issue.key} has child issues, so its type must stay on the same level.")
    subtasks = list(issue.subtasks)
    with history.recording(call, issue, "issue_moved", lists=("components", "fix_versions", "versions")):
        if issuetype.subtask or issuetype.level != issue.issuetype.level:
            issue.parent = parent if issuetype.subtask else None
        issue.issuetype = issuetype
        if project is not issue.project:
            _rehouse(call, issue, project, statuses)
    for subtask in subtasks:
        fitting = [one for one in (subtask.issuetype, *project.issuetypes) if one.subtask and one in project.issuetypes]
        if not fitting:
            raise BadRequest(f"The project {project.key} has no type for the sub-tasks of {issue.key}.")
        move(call, subtask, project, fitting[0], issue, statuses)


def _level_in(project: Project, issue: Issue) -> SecurityLevel | None:
    return issue.security if issue.security and issue.security.scheme is project.security_scheme else None


def _rehouse(call: Call, issue: Issue, project: Project, statuses: Mapping[int, Status]) -> None:
    call.add(FormerKey(key=issue.key, issue_id=issue.id))
    project.last_number += 1
    issue.project, issue.number, issue.key = project, project.last_number, f"{project.key}-{project.last_number}"
    issue.components, issue.fix_versions, issue.versions, issue.participants = [], [], [], []
    issue.request_type = desks.default_type(call, project, issue.issuetype)
    issue.security = _level_in(project, issue)
    if (status := statuses.get(issue.status.id, issue.status)) not in (known := transitions.statuses(project)):
        status = next((one for one in known if one.category == status.category), project.first_status)
    transitions.enter(call, issue, status, None)
    exposure.settle(call, issue)
    exposure.settle_notes(issue)


def finish(call: Call, moved: Sequence[Issue]) -> Task:
    author, done = access.caller(call), [issue.id for issue in moved]
    return call.add(Task(id=ids.draw(call, "task"), author=author, created=call.now, issue_ids=done))
