"""The items of a project."""

from typing import Any

from sqlalchemy import Select, select

from ...core import UNSET, WRITE, Call, Unset, assign
from ..errors import Invalid, check_length, found
from ..models import Issue, Project, ProjectField, ProjectItem, Pull
from . import access, issues, links, project_fields, projects, removals


def of(project: Project) -> Select[ProjectItem]:
    return select(ProjectItem).filter_by(project_id=project.id).order_by(ProjectItem.id)


def find(call: Call, project: Project, id: int) -> ProjectItem:
    return found(call.first(of(project).filter_by(id=id)))


def content(call: Call, item: ProjectItem) -> Issue | None:
    """Its issue, unless it is a draft, or in a repository that the caller may not read."""
    if (issue := item.issue) is None:
        return None
    key = (content, permission := "pull_requests" if isinstance(issue, Pull) else "issues")
    if key not in call.memo:
        call.memo[key] = set(call.all(access.within_sight(call, permission)))
    return issue if issue.repository.id in call.memo[key] else None


def is_redacted(call: Call, item: ProjectItem) -> bool:
    return item.issue is not None and content(call, item) is None


def value(call: Call, item: ProjectItem, field: ProjectField) -> Any:
    """The built-in fields but the status show the issue's own."""
    if is_redacted(call, item):
        return None
    if not field.built_in or field.options:
        return item.field_values.get(field.name)
    if (issue := item.issue) is None:
        return item.title if field.data_type == "title" else None
    match field.data_type:
        case "reviewers":
            return [*issue.requested_reviewers, *issue.requested_teams] if isinstance(issue, Pull) else []
        case "linked_pull_requests":
            return links.fixing(call, issue)
        case "assignees" | "labels":
            return sorted(getattr(issue, field.data_type), key=lambda one: one.id)
    return getattr(issue, field.data_type)


def add(call: Call, project: Project, issue: Issue) -> ProjectItem:
    """One that is there already stays as it is."""
    projects.begin(call, project, WRITE)
    return call.first(of(project).filter_by(issue_id=issue.id)) or _enter(call, project, issue=issue)


def draft(call: Call, project: Project, title: str, body: str | None) -> ProjectItem:
    return edit(call, _enter(call, project, issue=None), title, body)


def edit(call: Call, item: ProjectItem, title: str | Unset, body: str | Unset | None) -> ProjectItem:
    projects.begin(call, item.project)
    assign(item, title=title, body=None if body == "" else body, updated_at=call.now)
    if not (item.title or "").strip():
        raise Invalid("DraftIssue", "custom", message="Title can't be blank")
    check_length("DraftIssue", "title", item.title, 256)
    check_length("DraftIssue", "body", item.body, issues.MAX_BODY)
    return item


def set_value(call: Call, item: ProjectItem, field: ProjectField, given: str | float | None) -> None:
    if field.data_type == "title" and item.issue is None:
        edit(call, item, str(given or ""), UNSET)
        return
    projects.begin(call, item.project, None if field.data_type == "text" else WRITE)
    _require_content(call, item)
    if item.archived:
        raise Invalid("ProjectV2Item", "custom", message="The item is archived and cannot be updated")
    project_fields.put(item, field.name, project_fields.stored(field, given))
    item.updated_at = call.now


def archive(call: Call, item: ProjectItem, *, archived: bool) -> ProjectItem:
    if archived:
        removals.state(call, item)
    projects.begin(call, item.project, WRITE)
    _require_content(call, item)
    if archived != item.archived:
        item.archived, item.archived_at, item.updated_at = archived, call.now if archived else None, call.now
    return item


def delete(call: Call, item: ProjectItem) -> None:
    removals.state(call, item)
    projects.begin(call, item.project, WRITE)
    call.delete(item)


def _require_content(call: Call, item: ProjectItem) -> None:
    if item.issue:
        found(content(call, item))


def _enter(call: Call, project: Project, issue: Issue | None) -> ProjectItem:
    id, times = (
        call.ids.number("project_item", 90_000_000, 50_000_000),
        {"created_at": call.now, "updated_at": call.now},
    )
    return call.add(ProjectItem(id=id, project=project, issue=issue, creator=access.caller(call), **times))
