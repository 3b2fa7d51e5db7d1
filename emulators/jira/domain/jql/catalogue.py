"""Which searcher each name in JQL stands for."""

import re
from datetime import datetime
from typing import Any

from sqlalchemy import String, case, cast, func, select, type_coerce

from ....core import Unsupported
from ... import models
from ...errors import BadQuery
from ...models import Comment, CustomField, Issue, IssueProperty, Project, Worklog
from ...times import stamp
from .. import custom_fields, fields
from . import lists, searchers
from .searchers import Context, Searcher

_LACKING = ("lastviewed", "progress", "subtasks", "organizations", "approvals")
_NEW_NAMES = {"space": "project", "spacetype": "projecttype", "worktype": "issuetype", "parent link": "parent"}
_PROPERTY = re.compile(r"issue\.property\[([^\]]+)\]((?:\.\w+)*)", re.IGNORECASE)


def _count(relationship: Any) -> Any:
    through = relationship.property.secondary
    return select(func.count()).select_from(through).where(through.c.issue_id == Issue.id).scalar_subquery()


_SEARCHERS: dict[str, Searcher] = {
    "issuekey": searchers.Keys(Issue.id),
    "parent": searchers.Issues(Issue.parent_id),
    "parentepic": lists.EpicTrees(Issue.id),
    fields.EPIC_LINK: searchers.Issues(case((Issue.issuetype.has(level=0), Issue.parent_id))),
    "project": searchers.Projects(Issue.project_id),
    "category": lists.Owned(
        select(Project.category_id).where(Project.id == Issue.project_id).scalar_subquery(), models.ProjectCategory
    ),
    "projecttype": searchers.Exact(select(Project.type).where(Project.id == Issue.project_id).scalar_subquery()),
    "issuetype": searchers.IssueTypes(Issue.issuetype_id, models.IssueType),
    "hierarchylevel": searchers.Numbers(
        select(models.IssueType.level).where(models.IssueType.id == Issue.issuetype_id).scalar_subquery()
    ),
    "status": searchers.Terms(Issue.status_id, models.Status),
    "statusCategory": searchers.Categories(Issue.status_id),
    "priority": searchers.Priorities(Issue.priority_id, models.Priority),
    "resolution": searchers.Terms(Issue.resolution_id, models.Resolution),
    "assignee": searchers.People(Issue.assignee_id),
    "reporter": searchers.People(Issue.reporter_id),
    "creator": searchers.People(Issue.creator_id),
    "labels": searchers.Labels(models.Label.name),
    "created": searchers.Times(Issue.created),
    "updated": searchers.Times(Issue.updated),
    "resolutiondate": searchers.Times(Issue.resolutiondate, optional=True),
    "statuscategorychangedate": searchers.Times(Issue.category_changed),
    "duedate": searchers.Days(Issue.duedate, optional=True),
    "summary": searchers.Texts(Issue.summary),
    "description": searchers.Texts(Issue.description_text),
    "environment": searchers.Texts(Issue.environment_text),
    "comment": searchers.Notes(Comment.text, Comment),
    "text": searchers.AllTexts(Comment.text, Comment, with_comments=True),
    "textfields": searchers.AllTexts(Comment.text, Comment, with_comments=False),
    fields.RANK: searchers.Ranks(Issue.id),
    "components": lists.Components(Issue.components, models.Component),
    "fixVersions": lists.Versions(Issue.fix_versions, models.Version),
    "versions": lists.Versions(Issue.versions, models.Version),
    fields.SPRINT: lists.Sprints(Issue.sprints, models.Sprint),
    "security": lists.Owned(Issue.security_id, models.SecurityLevel),
    fields.REQUEST_TYPE: lists.Owned(Issue.request_type_id, models.RequestType),
    fields.PARTICIPANTS: lists.Followers(Issue.participants),
    "watcher": lists.Followers(Issue.watchers),
    "voter": lists.Followers(Issue.voters),
    "watches": searchers.Numbers(_count(Issue.watchers)),
    "votes": searchers.Numbers(_count(Issue.voters)),
    "attachment": lists.Attachments(Issue.id),
    "issuelinks": lists.LinkedIssues(Issue.id),
    "issuelinktype": lists.LinkTypes(Issue.id),
    "timespent": searchers.Durations(Issue.time_spent),
    "timeestimate": searchers.Durations(Issue.remaining_estimate),
    "timeoriginalestimate": searchers.Durations(Issue.original_estimate),
    "workratio": searchers.Numbers(100 * func.coalesce(Issue.time_spent, 0) // Issue.original_estimate),
    "worklogauthor": lists.Workers(Worklog.author_id),
    "worklogdate": lists.WorkDays(Worklog.started),
    "worklogcomment": searchers.Notes(Worklog.text, Worklog),
    **dict.fromkeys(("filter", "request", "savedfilter", "searchrequest"), lists.Filters(Issue.id)),
}
_IDS = {
    **{id.lower(): id for id in _SEARCHERS if id not in fields.FIELDS or id.startswith("customfield")},
    **{name.lower(): field.id for field in fields.FIELDS.values() for name in field.clause_names},
}


def find(context: Context, name: str, if_unknown: str) -> tuple[str, Searcher]:
    """The field's id, and its searcher."""
    wanted = _NEW_NAMES.get(name.lower(), name.lower())
    if (id := _IDS.get(wanted, "")) in _SEARCHERS:
        return id, _SEARCHERS[id]
    for field in custom_fields.every(context.call):
        # Jira's own editor adds the type, as in "Severity[Dropdown]".
        if wanted in (field.key, f"cf[{field.id}]") or field.name.lower() in (wanted, wanted.rpartition("[")[0]):
            return field.key, _of_custom(field)
    if match := _PROPERTY.fullmatch(name):
        value = cast(func.json_extract(IssueProperty.value, f"${match[2]}"), String)
        held = select(value).where(IssueProperty.holder_id == Issue.id, IssueProperty.key == match[1])
        return name, searchers.Exact(held.scalar_subquery())
    if ways := lists.ways_named(context, wanted):
        return name, lists.LinkedIssues(Issue.id, ways)
    if wanted in _LACKING:
        raise Unsupported(f"the JQL field {name}")
    raise BadQuery(if_unknown)


class _Stamps(searchers.Times):
    def _stored(self, moment: datetime) -> str:
        return str(stamp(moment))


def _of_custom(field: CustomField) -> Searcher:
    column, (item, many) = custom_fields.stored(field), custom_fields.TYPES[field.type]
    if item == "user":
        return lists.Chosen(column, field)
    if item == "option" or many:
        return lists.Choices(column, field)
    if item == "number":
        return searchers.Numbers(column)
    text = type_coerce(column, String)
    if item == "string":
        return searchers.Exact(text) if field.type == "url" else searchers.Texts(text)
    return (searchers.Days if item == "date" else _Stamps)(text, optional=True)
