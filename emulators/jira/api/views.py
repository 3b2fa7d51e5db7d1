"""An issue's JSON, with the fields and expansions that were asked for."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import inspect
from sqlalchemy.orm import joinedload, selectinload

from ...core import Call
from ..declaration import api
from ..domain import access, custom_fields, documents, durations, fields, ranks, transitions
from ..domain.fields import EPIC_LINK, FIELDS, PARTICIPANTS, RANK, REQUEST_TYPE, SPRINT, Field
from ..models import Changelog, Comment, CustomField, Issue, Link, Sprint, User
from ..times import agile_stamps, stamp
from . import components, links, screens, versions, watching
from .comments import render_comment
from .formats import document, identity, link, present, relative
from .transitions import render_transition
from .vocabulary import render_category

_EXPANDABLE = "renderedFields,names,schema,operations,editmeta,changelog,versionedRepresentations"
_BUTTONS = (
    ("edit-issue", "Edit", "EDIT_ISSUES"),
    ("comment-issue", "Comment", "ADD_COMMENTS"),
    ("assign-issue", "Assign", "ASSIGN_ISSUES"),
    ("log-work", "Log work", "WORK_ON_ISSUES"),
    ("attach-file", "Attach files", "CREATE_ATTACHMENTS"),
    ("link-issue", "Link", "LINK_ISSUES"),
    ("move-issue", "Move", "MOVE_ISSUES"),
    ("delete-issue", "Delete", "DELETE_ISSUES"),
)
_TIMES = {"timespent": "time_spent", "timeestimate": "remaining_estimate", "timeoriginalestimate": "original_estimate"}


def _comments(call: Call, issue: Issue, *, rendered: bool = False) -> dict[str, Any]:
    shown: list[Any] = [comment for comment in issue.comments if access.reads(access.viewer(call), comment)]
    if rendered:
        shown = [render_comment(call, one) | {"body": documents.as_html(one.body)} for one in shown]
    self = link(call, f"issue/{issue.id}/comment")
    return {"comments": shown, "self": self, "maxResults": len(shown), "total": len(shown), "startAt": 0}


def _worklogs(call: Call, issue: Issue) -> dict[str, Any]:
    shown = [one for one in issue.worklogs if access.reads(access.viewer(call), one)] if issue.time_spent else []
    return {"startAt": 0, "maxResults": 20, "total": len(shown), "worklogs": shown[:20]}


def _time_tracking(call: Call, issue: Issue) -> dict[str, Any]:
    times = present(
        originalEstimate=issue.original_estimate, remainingEstimate=issue.remaining_estimate, timeSpent=issue.time_spent
    )
    return {name: durations.write(one) for name, one in times.items()} | {
        f"{name}Seconds": one for name, one in times.items()
    }


def _total(issues: Iterable[Issue], attribute: str) -> int | None:
    times = [seconds for one in issues if (seconds := getattr(one, attribute)) is not None]
    return sum(times) if times else None


def _progress(*issues: Issue) -> dict[str, int]:
    spent = _total(issues, "time_spent") or 0
    total = spent + (_total(issues, "remaining_estimate") or 0)
    return {"progress": spent, "total": total} | ({"percent": 100 * spent // total} if total else {})


def sprints(call: Call, issue: Issue) -> list[Sprint]:
    """A sub-task is in its parent's. One from a project that the caller can't browse is left out."""
    planned = issue.parent if issue.issuetype.subtask and issue.parent else issue
    return [one for one in planned.sprints if access.browses(access.viewer(call), one.project)]


def _sprints(call: Call, issue: Issue) -> list[dict[str, Any]] | None:
    shown = [
        present(id=one.id, name=one.name, state=one.state, boardId=one.board_id, goal=one.goal)
        | agile_stamps(startDate=one.start, endDate=one.end, completeDate=one.completed)
        for one in sprints(call, issue)
    ]
    return shown or None


def _parent(call: Call, issue: Issue) -> Issue | None:
    return issue.parent if issue.parent and access.sees(access.viewer(call), issue.parent) else None


def epic(call: Call, issue: Issue) -> Issue | None:
    return _parent(call, issue) if issue.issuetype.level == 0 else None


_COMPUTED: dict[str, Callable[[Call, Issue], Any]] = {
    "description": lambda call, issue: document(call, issue.description),
    "environment": lambda call, issue: document(call, issue.environment),
    "statusCategory": lambda call, issue: render_category(call, issue.status.category),
    "statuscategorychangedate": lambda call, issue: stamp(issue.category_changed),
    "resolutiondate": lambda call, issue: stamp(issue.resolutiondate),
    "created": lambda call, issue: stamp(issue.created),
    "updated": lambda call, issue: stamp(issue.updated),
    "lastViewed": lambda call, issue: None,
    # Only team-managed projects restrict issues in this way.
    "issuerestriction": lambda call, issue: {"issuerestrictions": {}, "shouldDisplay": False},
    "labels": lambda call, issue: issue.label_names,
    "subtasks": lambda call, issue: [
        relative(call, one) for one in issue.subtasks if access.sees(access.viewer(call), one)
    ],
    "comment": _comments,
    "watches": watching.watches,
    "votes": watching.votes,
    "components": lambda call, issue: [components.brief(call, one) for one in issue.components],
    "fixVersions": lambda call, issue: [versions.brief(call, one) for one in issue.fix_versions],
    "versions": lambda call, issue: [versions.brief(call, one) for one in issue.versions],
    "issuelinks": links.of_issue,
    "attachment": lambda call, issue: issue.attachments,
    "worklog": _worklogs,
    "timetracking": _time_tracking,
    "progress": lambda call, issue: _progress(issue),
    "aggregateprogress": lambda call, issue: _progress(issue, *issue.subtasks),
    "workratio": lambda call, issue: (
        100 * (issue.time_spent or 0) // issue.original_estimate if issue.original_estimate else -1
    ),
    EPIC_LINK: lambda call, issue: found.key if (found := epic(call, issue)) else None,
    RANK: lambda call, issue: ranks.lexorank(issue.rank),
    SPRINT: _sprints,
    REQUEST_TYPE: lambda call, issue: issue.request_type and {"requestType": issue.request_type},
    PARTICIPANTS: lambda call, issue: issue.participants if issue.request_type_id else None,
}
_LOADERS: dict[str, list[Any]] = {
    **{name: [joinedload(getattr(Issue, name))] for name in FIELDS if name in inspect(Issue).relationships},
    **{
        name: [selectinload(getattr(Issue, attribute))]
        for name, attribute in {
            **{name: name for name in ("labels", "components", "versions")},
            **dict.fromkeys(("subtasks", "aggregateprogress", *(f"aggregate{name}" for name in _TIMES)), "children"),
            "fixVersions": "fix_versions",
            "watches": "watchers",
            "votes": "voters",
            "attachment": "attachments",
            "worklog": "worklogs",
            SPRINT: "sprints",
            PARTICIPANTS: "participants",
        }.items()
    },
    "issuelinks": [
        selectinload(Issue.links_out).joinedload(Link.outward),
        selectinload(Issue.links_in).joinedload(Link.inward),
    ],
    "comment": [selectinload(Issue.comments).joinedload(Comment.author)],
    "changelog": [selectinload(Issue.changelogs).joinedload(Changelog.author)],
}


class View(NamedTuple):
    fields: tuple[Field, ...]
    expand: tuple[str, ...] = ()
    properties: tuple[str, ...] = ()

    def loaders(self) -> list[Any]:
        """What a list of issues must fetch with them, to make no query for each."""
        names = (*(field.id for field in self.fields), *self.expand)
        return [one for name in names for one in _LOADERS.get(name, ())] + [selectinload(Issue.properties)] * bool(
            self.properties
        )

    def legend(self) -> dict[str, Any]:
        """The fields' names and schemas, if they were asked for."""
        legend: dict[str, Any] = {}
        if "names" in self.expand:
            legend["names"] = {field.id: field.name for field in self.fields}
        if "schema" in self.expand:
            legend["schema"] = {field.id: field.schema for field in self.fields if field.schema}
        return legend


def view(
    call: Call, names: tuple[str, ...], expand: tuple[str, ...], default: str, properties: tuple[str, ...] = ()
) -> View:
    """`default` is what exclusions alone, such as `-comment`, are taken from. Jira skips a name it doesn't know."""
    return View(_chosen(tuple(map(fields.of, custom_fields.every(call))), names, default), expand, properties)


@lru_cache(maxsize=64)
def _chosen(custom: tuple[Field, ...], names: tuple[str, ...], default: str) -> tuple[Field, ...]:
    wanted = {name.lower() for name in names}
    if all(name.startswith("-") for name in wanted):
        wanted.add(default)
    return tuple(
        one
        for one in (*FIELDS.values(), *custom)
        if wanted & {one.id.lower(), "*all", "*navigable" if "n" in one.traits else ""}
        and f"-{one.id.lower()}" not in wanted
        and one.id != "issuekey"
    )


@api.renders(Issue)
def render_issue(call: Call, issue: Issue) -> dict[str, Any]:
    """As a webhook has it."""
    return identity(call, issue) | {"fields": _fields(call, issue, view(call, (), (), "*all").fields)}


def show(call: Call, issue: Issue, view: View) -> dict[str, Any]:
    body = {"expand": _EXPANDABLE, **identity(call, issue)}
    if "renderedFields" in view.expand:
        body["renderedFields"] = _rendered(call, issue, [field.id for field in view.fields])
    if "transitions" in view.expand:
        with_fields = "transitions.fields" in view.expand
        body["transitions"] = [
            render_transition(call, issue, one, with_fields) for one in transitions.available(call, issue)
        ]
    if "operations" in view.expand:
        body["operations"] = _operations(call, issue)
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
    if wanted := view.properties:
        body["properties"] = {one.key: one.value for one in issue.properties if one.key in wanted or "*all" in wanted}
    shown = _fields(call, issue, view.fields)
    if "versionedRepresentations" in view.expand:
        return body | {"versionedRepresentations": {name: {"1": value} for name, value in shown.items()}}
    return body | {"fields": shown} if view.fields else body


def _operations(call: Call, issue: Issue) -> dict[str, Any]:
    """The buttons that the caller would have on the issue's page."""
    user = access.viewer(call)
    groups = {
        "opsbar-operations": [(id, label) for id, label, needs in _BUTTONS if access.may(user, issue.project, needs)],
        "opsbar-transitions": [(f"action_id_{one.number}", one.name) for one in transitions.available(call, issue)],
    }
    bar = [{"id": name, "links": [{"id": id, "label": text} for id, text in links]} for name, links in groups.items()]
    return {"linkGroups": [{"id": "view.issue.opsbar", "links": [], "groups": bar}]}


def _fields(call: Call, issue: Issue, wanted: Iterable[Field]) -> dict[str, Any]:
    shown = {}
    for field in wanted:
        if (name := field.id) in _COMPUTED:
            shown[name] = _COMPUTED[name](call, issue)
        elif field.plugin:
            held = issue.custom.get(field.name)
            shown[name] = None if held is None else custom_value(call, custom_fields.find(call, name), held)
        elif attribute := _TIMES.get(name.removeprefix("aggregate")):
            shown[name] = _total([issue] if name in _TIMES else [issue, *issue.subtasks], attribute)
        elif name != "parent":
            shown[name] = getattr(issue, name)
        elif parent := _parent(call, issue):
            shown[name] = relative(call, parent)
    return shown


def custom_value(call: Call, field: CustomField, held: Any) -> Any:
    if isinstance(held, list):
        return [custom_value(call, field, one) for one in held]
    match custom_fields.TYPES[field.type].item:
        case "option":
            return next(one for one in field.options if one.name == held)
        case "user":
            return call.find(User, handle=held)
        case "number":
            return float(held)
    return document(call, held) if field.type == "textarea" else held


def _rendered(call: Call, issue: Issue, names: Sequence[str]) -> dict[str, Any]:
    times = {"created": issue.created, "updated": issue.updated, "resolutiondate": issue.resolutiondate}
    rendered: dict[str, Any] = {name: moment and f"{moment:%d/%b/%y %I:%M %p}" for name, moment in times.items()}
    rendered |= {name: documents.as_html(getattr(issue, name) or "") for name in ("description", "environment")}
    if "comment" in names:
        rendered["comment"] = _comments(call, issue, rendered=True)
    return {name: rendered.get(name) for name in names}
