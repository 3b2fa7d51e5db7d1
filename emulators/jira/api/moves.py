"""Moving issues in bulk. The task is complete by the time that it is first polled."""

from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict

from ...core import PERMISSION, PUBLISH, Call
from ..declaration import REST, api
from ..domain import access, ids, issues, moves, projects, transitions, vocabulary
from ..errors import BadRequest
from ..models import Issue, Status, Task
from ..scopes import READ_WORK, WRITE_WORK
from ..times import stamp


class Statuses(TypedDict):
    statuses: dict[str, list[str]]


class Sources(TypedDict, total=False):
    """What is not mapped is inferred, whatever the switches say."""

    issueIdsOrKeys: Annotated[list[str], Field(max_length=1000)]
    targetStatus: list[Statuses] | None
    inferClassificationDefaults: bool
    inferFieldDefaults: bool
    inferStatusDefaults: bool
    inferSubtaskTypeDefault: bool


def _move(call: Call, target: str, sources: Sources) -> list[Issue]:
    key, type_id, parent_key, *_ = [*target.split(","), "", ""]
    project = projects.look_up(call, key)
    if not (project and (issuetype := vocabulary.pick(project.issuetypes, type_id))):
        raise BadRequest(f"'{target}' is not a project and one of its issue types.")
    statuses: dict[int, Status] = {}
    for new, olds in (pair for one in sources.get("targetStatus") or () for pair in one["statuses"].items()):
        if (status := vocabulary.pick(transitions.statuses(project), new)) is None:
            raise BadRequest(f"The status '{new}' is not in the workflow of the target project.")
        statuses |= {ids.number(old) or 0: status for old in olds}
    moved = [issues.find(call, one) for one in sources.get("issueIdsOrKeys", ())]
    for issue in moved:
        moves.move(call, issue, project, issuetype, issues.find(call, parent_key) if parent_key else None, statuses)
    return moved


@api.post(f"{REST}/bulk/issues/move", id="submitBulkMove", scope=WRITE_WORK, effect=PUBLISH | PERMISSION, status=201)
def move_issues(
    call: Call,
    target_to_sources_mapping: Annotated[dict[str, Sources], Field(min_length=1, max_length=50)],
    send_bulk_notification: bool | None = True,
) -> dict[str, Any]:
    access.caller(call)
    moved = [issue for target, sources in target_to_sources_mapping.items() for issue in _move(call, target, sources)]
    return {"taskId": str(moves.finish(call, moved).id)}


@api.get(f"{REST}/bulk/queue/{{taskId}}", id="getBulkOperationProgress", scope=READ_WORK)
def get_progress(call: Call, task_id: str) -> dict[str, Any]:
    user, task = access.caller(call), ids.row(call, Task, task_id)
    if task is None or (task.author is not user and user.role != "owner"):
        raise BadRequest("The task associated with this taskId is not a bulk operation task.")
    return {
        "taskId": str(task.id),
        "status": "COMPLETE",
        "progressPercent": 100,
        "submittedBy": {"accountId": task.author_id},
        **dict.fromkeys(("created", "started", "updated"), stamp(task.created)),
        "processedAccessibleIssues": task.issue_ids,
        "invalidOrInaccessibleIssueCount": 0,
        "totalIssueCount": len(task.issue_ids),
    }
