"""Which fields a caller can set, when creating, editing or moving an issue, and how that is described to them."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...core import Call
from ..domain import access, custom_fields, fields, planning, transitions, vocabulary
from ..domain.fields import EPIC_LINK, SPRINT, Field
from ..models import Component, Issue, IssueType, Priority, Project, Resolution, Transition, Version
from .formats import link

CUSTOM = "*custom"
"""On a screen, all the site's custom fields."""

_FOR_ANYONE = ("summary", "issuetype", "description", "priority", "labels")
_FOR_THE_TEAM = ("parent", "environment", "components", "versions", "timetracking", EPIC_LINK, CUSTOM)
_BY_PERMISSION = {
    "duedate": "SCHEDULE_ISSUES",
    SPRINT: "SCHEDULE_ISSUES",
    "assignee": "ASSIGN_ISSUES",
    "reporter": "MODIFY_REPORTER",
    "fixVersions": "RESOLVE_ISSUES",
    "issuelinks": "LINK_ISSUES",
    "security": "SET_ISSUE_SECURITY",
}
_OPERATIONS = {
    "comment": ["add", "edit", "remove"],
    "issuetype": [],
    "issuelinks": ["add"],
    "worklog": ["add"],
    "timetracking": ["set", "edit"],
    SPRINT: ["set"],
}

Screen = tuple[str, ...]


def to_create(call: Call, project: Project) -> Screen:
    return ("project", *_of_caller(call, project))


def to_edit(call: Call, issue: Issue) -> Screen:
    editing = access.may(access.viewer(call), issue.project, "EDIT_ISSUES")
    return (*_of_caller(call, issue.project), "comment") if editing else ()


def to_move(call: Call, issue: Issue, transition: Transition) -> Screen:
    wanted = [*["resolution"] * transitions.resolves(transition), "assignee", *transition.screen, *transition.required]
    return _permitted(call, issue.project, dict.fromkeys(wanted))


def _of_caller(call: Call, project: Project) -> Screen:
    team = _FOR_THE_TEAM if access.works_on(access.viewer(call), project) else ()
    return (*_FOR_ANYONE, *team, *_permitted(call, project, _BY_PERMISSION))


def _permitted(call: Call, project: Project, ids: Iterable[str]) -> Screen:
    user = access.viewer(call)
    granted = (id for id in ids if id not in _BY_PERMISSION or access.may(user, project, _BY_PERMISSION[id]))
    return tuple(id for id in granted if id != "security" or project.security_scheme_id)


def operations(field: Field) -> list[str]:
    return _OPERATIONS.get(field.id, ["add", "set", "remove"] if (field.type or "").startswith("[") else ["set"])


def describe(
    call: Call, screen: Screen, project: Project, issuetype: IssueType, required: Sequence[str] = ()
) -> dict[str, dict[str, Any]]:
    known, custom = fields.every(call), {one.key: one for one in custom_fields.every(call)}
    needed = {"project", "summary", "issuetype", *required, *["parent"] * issuetype.subtask}
    described: dict[str, dict[str, Any]] = {}
    for id in (id for one in screen for id in (custom if one == CUSTOM else [one])):
        described[id] = {
            "required": id in needed,
            "schema": known[id].schema or {"type": "issuelink", "system": id},
            "name": known[id].name,
            "key": id,
            "hasDefaultValue": id in ("priority", "reporter", "resolution") and id not in required,
            "operations": operations(known[id]),
        }
        if id in custom and custom_fields.TYPES[custom[id].type].item == "option":
            described[id]["allowedValues"] = [one for one in custom[id].options if not one.disabled]
        elif (allowed := _allowed(call, id, project, issuetype, "project" in screen)) is not None:
            described[id]["allowedValues"] = allowed
    if "priority" in screen:
        described["priority"]["defaultValue"] = project.default_priority
    if "assignee" in screen:
        described["assignee"]["autoCompleteUrl"] = link(call, f"user/assignable/search?project={project.key}&query=")
    return described


def _allowed(call: Call, id: str, project: Project, issuetype: IssueType, new: bool) -> Sequence[Any] | None:
    match id:
        case "project":
            return [project]
        case "issuetype":
            return [issuetype] if new else [one for one in project.issuetypes if one.level == issuetype.level]
        case "priority" | "resolution":
            return vocabulary.every(call, Priority if id == "priority" else Resolution)
        case "components":
            return call.all(planning.of(Component, project))
        case "fixVersions" | "versions":
            return call.all(planning.of(Version, project).filter_by(archived=False))
        case "security":
            return project.security_scheme.levels if project.security_scheme else []
    return None


def edit_metadata(call: Call, issue: Issue) -> dict[str, Any]:
    return {"fields": describe(call, to_edit(call, issue), issue.project, issue.issuetype)}
