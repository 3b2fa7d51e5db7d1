"""An issue's JSON, with the fields and expansions that were asked for."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import inspect
from sqlalchemy.orm import joinedload, selectinload

from ...core import Call, Unsupported
from ..declaration import api
from ..domain import access, documents, transitions
from ..domain.fields import FIELDS
from ..models import Changelog, Comment, Issue
from . import screens
from .comments import render_comment
from .formats import document, link, time
from .transitions import render_transition
from .vocabulary import render_category

_EXPANDABLE = "renderedFields,names,schema,operations,editmeta,changelog,versionedRepresentations"
_OF_RELATIVES = ("summary", "status", "priority", "issuetype")


def _relative(call: Call, issue: Issue) -> dict[str, Any]:
    return _identity(call, issue) | {"fields": {name: getattr(issue, name) for name in _OF_RELATIVES}}


def _comments(call: Call, issue: Issue, *, rendered: bool = False) -> dict[str, Any]:
    shown = [comment for comment in issue.comments if access.reads(access.caller(call), comment)]
    return {
        "comments": [render_comment(call, c) | {"body": documents.as_html(c.body)} for c in shown]
        if rendered
        else shown,
        "self": link(call, f"issue/{issue.id}/comment"),
        "maxResults": len(shown),
        "total": len(shown),
        "startAt": 0,
    }


def _watches(call: Call, issue: Issue) -> dict[str, Any]:
    """Whoever creates an issue watches it."""
    watching = issue.creator_id == call.actor
    return {"self": link(call, f"issue/{issue.key}/watchers"), "watchCount": 1, "isWatching": watching}


_COMPUTED: dict[str, Callable[[Call, Issue], Any]] = {
    "description": lambda call, issue: document(call, issue.description),
    "statusCategory": lambda call, issue: render_category(call, issue.status.category),
    "statuscategorychangedate": lambda call, issue: time(issue.category_changed),
    "resolutiondate": lambda call, issue: time(issue.resolutiondate),
    "created": lambda call, issue: time(issue.created),
    "updated": lambda call, issue: time(issue.updated),
    "labels": lambda call, issue: issue.label_names,
    "subtasks": lambda call, issue: [_relative(call, subtask) for subtask in issue.subtasks],
    "comment": _comments,
    "watches": _watches,
    "votes": lambda call, issue: {"self": link(call, f"issue/{issue.key}/votes"), "votes": 0, "hasVoted": False},
}
_NEVER_SET: dict[str, Any] = {
    **dict.fromkeys(("lastViewed", "environment", "security", "timespent", "timeestimate", "timeoriginalestimate")),
    **dict.fromkeys(("aggregatetimespent", "aggregatetimeestimate", "aggregatetimeoriginalestimate")),
    **dict.fromkeys(("components", "fixVersions", "versions", "issuelinks", "attachment"), ()),
    **{name: {"progress": 0, "total": 0} for name in ("progress", "aggregateprogress")},
    "worklog": {"startAt": 0, "maxResults": 20, "total": 0, "worklogs": ()},
    "timetracking": {},
    "workratio": -1,
}
"""The fields that no operation writes, as Jira shows them empty."""
_LOADERS = {
    **{name: joinedload(getattr(Issue, name)) for name in FIELDS if name in inspect(Issue).relationships},
    "labels": selectinload(Issue.labels),
    "subtasks": selectinload(Issue.children),
    "comment": selectinload(Issue.comments).joinedload(Comment.author),
    "changelog": selectinload(Issue.changelogs).joinedload(Changelog.author),
}


class View(NamedTuple):
    fields: tuple[str, ...]
    expand: tuple[str, ...] = ()
    properties: bool = False

    def loaders(self) -> list[Any]:
        """What a list of issues must fetch with them, to make no query for each."""
        return [_LOADERS[name] for name in (*self.fields, *self.expand) if name in _LOADERS]

    def legend(self) -> dict[str, Any]:
        """The fields' names and schemas, if they were asked for."""
        legend = {
            "names": {id: FIELDS[id].name for id in self.fields},
            "schema": {id: FIELDS[id].schema for id in self.fields if FIELDS[id].schema},
        }
        return {name: part for name, part in legend.items() if name in self.expand}


@lru_cache(maxsize=64)
def view(fields: Sequence[str], expand: tuple[str, ...], default: str, *, properties: bool = False) -> View:
    """`default` is what exclusions alone, such as `-comment`, are taken from. Jira skips a name it doesn't know."""
    if lacking := sorted({"operations", "versionedRepresentations"}.intersection(expand)):
        raise Unsupported(f"expand={lacking[0]}")
    wanted = {name.lower() for name in fields}
    if all(name.startswith("-") for name in wanted):
        wanted.add(default)
    chosen = (
        id
        for id, field in FIELDS.items()
        if wanted & {id.lower(), "*all", "*navigable" if "n" in field.traits else ""} and f"-{id.lower()}" not in wanted
    )
    return View(tuple(id for id in chosen if id != "issuekey"), expand, properties)


@api.renders(Issue)
def render_issue(call: Call, issue: Issue) -> dict[str, Any]:
    """As a webhook has it."""
    return _identity(call, issue) | {"fields": _fields(call, issue, view((), (), "*all").fields)}


def show(call: Call, issue: Issue, view: View) -> dict[str, Any]:
    body = {"expand": _EXPANDABLE, **_identity(call, issue)}
    if "renderedFields" in view.expand:
        body["renderedFields"] = _rendered(call, issue, view.fields)
    if "transitions" in view.expand:
        with_fields = "transitions.fields" in view.expand
        body["transitions"] = [
            render_transition(call, issue, one, with_fields) for one in transitions.available(call, issue)
        ]
    if "editmeta" in view.expand:
        body["editmeta"] = screens.edit_metadata(call, issue)
    if "changelog" in view.expand:
        latest = issue.changelogs[:-101:-1]
        body["changelog"] = {
            "startAt": 0,
            "maxResults": len(latest),
            "total": len(issue.changelogs),
            "histories": latest,
        }
    if view.properties:
        body["properties"] = {}
    return body | {"fields": _fields(call, issue, view.fields)} if view.fields else body


def _identity(call: Call, issue: Issue) -> dict[str, Any]:
    return {"id": str(issue.id), "self": link(call, f"issue/{issue.id}"), "key": issue.key}


def _fields(call: Call, issue: Issue, names: Iterable[str]) -> dict[str, Any]:
    fields = {}
    for name in names:
        if name in _NEVER_SET:
            fields[name] = _NEVER_SET[name]
        elif name in _COMPUTED:
            fields[name] = _COMPUTED[name](call, issue)
        elif name != "parent":
            fields[name] = getattr(issue, name)
        elif issue.parent and access.browses(access.caller(call), issue.parent.project):
            fields[name] = _relative(call, issue.parent)
    return fields


def _rendered(call: Call, issue: Issue, names: Sequence[str]) -> dict[str, Any]:
    times = {"created": issue.created, "updated": issue.updated, "resolutiondate": issue.resolutiondate}
    rendered: dict[str, Any] = {name: moment and f"{moment:%d/%b/%y %I:%M %p}" for name, moment in times.items()}
    rendered["description"] = documents.as_html(issue.description or "")
    if "comment" in names:
        rendered["comment"] = _comments(call, issue, rendered=True)
    return {name: rendered.get(name) for name in names}
