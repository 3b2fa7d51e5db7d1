"""Which fields a caller can set, when creating, editing or moving an issue, and how that is described to them."""

from typing import Any

from ...core import Call
from ..domain import access, transitions, vocabulary
from ..domain.fields import FIELDS
from ..models import Issue, IssueType, Priority, Project, Resolution, Transition
from .formats import link

Screen = tuple[str, ...]

_FOR_ANYONE = ("summary", "issuetype", "description", "priority", "labels")
_FOR_THE_TEAM = (*_FOR_ANYONE, "parent", "duedate", "assignee", "reporter")
_OPERATIONS = {"labels": ["add", "set", "remove"], "comment": ["add", "edit", "remove"], "issuetype": []}


def to_create(call: Call, project: Project) -> Screen:
    return ("project", *(_FOR_THE_TEAM if access.works_on(access.caller(call), project) else _FOR_ANYONE))


def to_edit(call: Call, issue: Issue) -> Screen:
    return (*_FOR_THE_TEAM, "comment") if access.works_on(access.caller(call), issue.project) else ()


def to_move(transition: Transition) -> Screen:
    return ("resolution", "assignee") if transitions.resolves(transition) else ("assignee",)


def describe(call: Call, screen: Screen, project: Project, issuetype: IssueType) -> dict[str, dict[str, Any]]:
    described = {
        id: {
            "required": id in ("project", "summary", "issuetype") or (id == "parent" and issuetype.subtask),
            "schema": FIELDS[id].schema or {"type": "issuelink", "system": id},
            "name": FIELDS[id].name,
            "key": id,
            "hasDefaultValue": id in ("priority", "reporter", "resolution"),
            "operations": _OPERATIONS.get(id, ["set"]),
        }
        for id in screen
    }
    if "project" in screen:
        described["project"]["allowedValues"] = [project]
    if "issuetype" in screen:
        alike = [one for one in project.issuetypes if one.level == issuetype.level]
        described["issuetype"]["allowedValues"] = [issuetype] if "project" in screen else alike
    if "priority" in screen:
        described["priority"] |= {
            "allowedValues": vocabulary.every(call, Priority),
            "defaultValue": project.default_priority,
        }
    if "resolution" in screen:
        described["resolution"]["allowedValues"] = vocabulary.every(call, Resolution)
    if "assignee" in screen:
        described["assignee"]["autoCompleteUrl"] = link(call, f"user/assignable/search?project={project.key}&query=")
    return described


def edit_metadata(call: Call, issue: Issue) -> dict[str, Any]:
    return {"fields": describe(call, to_edit(call, issue), issue.project, issue.issuetype)}
