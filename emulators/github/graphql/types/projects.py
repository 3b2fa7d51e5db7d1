"""Projects, their fields and their items."""

from typing import Any, get_args

from sqlalchemy import select

from ....core import Call
from ...api.formats import SITE
from ...api.projects import path_of
from ...domain import access, project_fields, project_items, projects
from ...domain.access import Role
from ...domain.search.projects import matching
from ...models import Account, Issue, Project, ProjectField, ProjectItem, Pull, Repository
from .. import nodes, sight
from ..connections import in_order
from ..definitions import Resolver, always, define, enums, orders, unions
from ..errors import Unresolved
from ..views import Draft
from .accounts import repositories

_DATED = "createdAt: DateTime! updatedAt: DateTime!"
_IDS: dict[str, Resolver] = {"databaseId: Int": "id", "fullDatabaseId: BigInt": "id"}
_OWN_VALUES = {
    "Text": {"text: String": "value"},
    "Number": {"number: Float": "value"},
    "Date": {"date: Date": "value"},
    "SingleSelect": {
        "optionId: String": "option.id",
        "name: String": "option.name",
        "description: String": "option.description",
        "color: ProjectV2SingleSelectFieldOptionColor!": "option.color",
    },
    "Iteration": {
        "iterationId: String!": "option.id",
        "title: String!": "option.name",
        "startDate: Date!": "option.start_date",
        "duration: Int!": "option.duration",
    },
}
_BORROWED_VALUES = {
    "assignees": ("User", "users: UserConnection"),
    "labels": ("Label", "labels: LabelConnection"),
    "linked_pull_requests": ("PullRequest", "pullRequests: PullRequestConnection"),
    "milestone": ("Milestone", "milestone: Milestone"),
    "repository": ("Repository", "repository: Repository"),
    "reviewers": ("Reviewer", "reviewers: RequestedReviewerConnection"),
}


def _projects(call: Call, place: Account | Repository, query: str = "", order_by: dict[str, str] | None = None) -> Any:
    sight.allow_projects(call, "projectsV2")
    keys = {name.upper(): getattr(Project, name) for name in ("number", "title", "created_at", "updated_at")}
    order = order_by or {"field": "NUMBER", "direction": "DESC"}
    return in_order(projects.of(call, place, query), order, Project.id, **keys)


def _project(call: Call, place: Account | Repository, number: int) -> Project:
    sight.allow_projects(call, "projectV2")
    if project := call.first(projects.of(call, place).filter_by(number=number)):
        return project
    raise Unresolved(f"a ProjectV2 with the number {number}.")


def _field(call: Call, project: Project, name: str) -> ProjectField:
    if field := project_fields.named(project, name):
        return field
    raise Unresolved(f"a Unions::ProjectV2FieldConfiguration with the name {name[:200]}")


def _items(
    call: Call, project: Project, query: str = "", archived_states: list[str] | None = None, order_by: Any = None
) -> Any:
    wanted = [state == "ARCHIVED" for state in archived_states or ["NOT_ARCHIVED"]]
    found = project_items.of(project).where(ProjectItem.archived.in_(wanted)).order_by(None)
    found = in_order(found, order_by, ProjectItem.id, POSITION=ProjectItem.id)
    return matching(call, project, found, query)


def _items_of(call: Call, issue: Issue, include_archived: bool = True) -> Any:
    sight.allow_projects(call, "projectItems")
    query = select(ProjectItem).filter_by(issue_id=issue.id).order_by(ProjectItem.id)
    return (query if include_archived else query.filter_by(archived=False)).join(Project).where(projects.visible(call))


def _type(call: Call, item: ProjectItem) -> str:
    if project_items.is_redacted(call, item):
        return "REDACTED"
    return "PULL_REQUEST" if isinstance(item.issue, Pull) else "ISSUE" if item.issue else "DRAFT_ISSUE"


def _value(call: Call, item: ProjectItem, field: ProjectField | None) -> dict[str, Any] | None:
    if field is None or (value := project_items.value(call, item, field)) in (None, []):
        return None
    own = "Text" if field.data_type == "title" else field.data_type.title().replace("_", "")
    name = _BORROWED_VALUES[field.data_type][0] if field.data_type in _BORROWED_VALUES else own
    option = project_fields.option(field, value)
    return {
        "__typename": f"ProjectV2ItemField{name}Value",
        "field": field,
        "item": item,
        "value": value,
        "option": option,
    }


def _iterations(*, over: bool) -> Resolver:
    return lambda call, field: [one for one in field.options if project_fields.is_over(call, one) == over]


enums(
    ProjectV2CustomFieldType=" ".join(get_args(project_fields.DataType)).upper(),
    ProjectV2FieldType=" ".join(["title", *get_args(project_fields.DataType), *_BORROWED_VALUES]).upper(),
    ProjectV2SingleSelectFieldOptionColor=" ".join(get_args(project_fields.Color)),
    ProjectV2ItemType="ISSUE PULL_REQUEST DRAFT_ISSUE REDACTED",
    ProjectV2ItemArchivedState="ARCHIVED NOT_ARCHIVED",
)
orders(ProjectV2="CREATED_AT NUMBER TITLE UPDATED_AT", ProjectV2Item="POSITION")
unions(
    ProjectV2FieldConfiguration="ProjectV2Field ProjectV2IterationField ProjectV2SingleSelectField",
    ProjectV2ItemContent="DraftIssue Issue PullRequest",
    ProjectV2ItemFieldValue=" ".join(
        f"ProjectV2ItemField{name}Value" for name in (*_OWN_VALUES, *(name for name, _ in _BORROWED_VALUES.values()))
    ),
)
_HOLDING: dict[str, Resolver] = {
    "projectsV2(query: String orderBy: ProjectV2Order): ProjectV2Connection!": _projects,
    "projectV2(number: Int!): ProjectV2": _project,
}
define("interface ProjectV2Owner", "", {"id: ID!": lambda call, owner: nodes.id_of(owner), **_HOLDING})
define("type Repository", "", _HOLDING)
define("type User: ProjectV2Owner")
define(
    "type Organization: ProjectV2Owner",
    "",
    {
        "viewerCanCreateProjects: Boolean!": lambda call, one: (
            access.belongs(call, one) and one.has_organization_projects
        )
    },
)
for _parent in ("Issue", "PullRequest"):
    define(
        f"type {_parent}",
        "",
        {"projectItems(includeArchived: Boolean): ProjectV2ItemConnection": _items_of},
    )
define(
    "type ProjectV2: Node",
    f"""{_DATED} number: Int! title: String! shortDescription: String readme: String public: Boolean! closed: Boolean!
    closedAt: DateTime creator: Actor owner: ProjectV2Owner! fields: ProjectV2FieldConfigurationConnection!""",
    {
        **_IDS,
        "url: URI!": lambda call, project: SITE + path_of(project),
        "resourcePath: URI!": lambda call, project: path_of(project),
        "template: Boolean!": always(False),
        "viewerCanUpdate: Boolean!": lambda call, project: projects.role(call, project) >= Role.WRITE,
        "field(name: String!): ProjectV2FieldConfiguration": _field,
        "items(query: String archivedStates: [ProjectV2ItemArchivedState!] orderBy: ProjectV2ItemOrder)"
        ": ProjectV2ItemConnection!": _items,
        "repositories: RepositoryConnection!": lambda call, project: repositories(
            call, Repository.id.in_([one.id for one in project.repositories])
        ),
    },
)
define(
    "interface ProjectV2FieldCommon",
    f"{_DATED} name: String! dataType: ProjectV2FieldType! project: ProjectV2!",
    {
        "id: ID!": lambda call, field: nodes.id_of(field),
        "databaseId: Int": "id",
        "isIssueField: Boolean!": always(False),
    },
)
define("type ProjectV2Field: Node ProjectV2FieldCommon")
define(
    "type ProjectV2SingleSelectField: Node ProjectV2FieldCommon",
    "",
    {
        "options(names: [String!]): [ProjectV2SingleSelectFieldOption!]!": lambda call, field, names=None: [
            one for one in field.options if names is None or one["name"].lower() in map(str.lower, names)
        ]
    },
)
define(
    "type ProjectV2SingleSelectFieldOption",
    "id: String! name: String! description: String! color: ProjectV2SingleSelectFieldOptionColor!",
)
define(
    "type ProjectV2IterationField: Node ProjectV2FieldCommon",
    "",
    {"configuration: ProjectV2IterationFieldConfiguration!": lambda call, field: field},
)
define(
    "type ProjectV2IterationFieldConfiguration",
    "duration: Int!",
    {
        "startDay: Int!": lambda call, field: project_fields.start_day(field),
        "iterations: [ProjectV2IterationFieldIteration!]!": _iterations(over=False),
        "completedIterations: [ProjectV2IterationFieldIteration!]!": _iterations(over=True),
    },
)
define(
    "type ProjectV2IterationFieldIteration", "id: String! startDate: Date! duration: Int!", {"title: String!": "name"}
)
define(
    "type ProjectV2Item: Node",
    f"{_DATED} project: ProjectV2! creator: Actor",
    {
        **_IDS,
        "isArchived: Boolean!": "archived",
        "type: ProjectV2ItemType!": _type,
        "content: ProjectV2ItemContent": lambda call, item: (
            project_items.content(call, item) if item.issue else Draft(item)
        ),
        "fieldValueByName(name: String!): ProjectV2ItemFieldValue": lambda call, item, name: _value(
            call, item, project_fields.named(item.project, name)
        ),
        "fieldValues: ProjectV2ItemFieldValueConnection!": lambda call, item: list(
            filter(None, (_value(call, item, field) for field in item.project.fields))
        ),
    },
)
define(
    "type DraftIssue: Node",
    "",
    {
        "title: String!": "item.title",
        "body: String!": lambda call, draft: draft.item.body or "",
        "creator: Actor": "item.creator",
        "createdAt: DateTime!": "item.created_at",
        "updatedAt: DateTime!": "item.updated_at",
    },
)
define("interface ProjectV2ItemFieldValueCommon", "field: ProjectV2FieldConfiguration! item: ProjectV2Item!")
for _name, _fields in _OWN_VALUES.items():
    define(f"type ProjectV2ItemField{_name}Value: ProjectV2ItemFieldValueCommon", "", _fields)
for _name, _notation in _BORROWED_VALUES.values():
    define(f"type ProjectV2ItemField{_name}Value", "field: ProjectV2FieldConfiguration!", {_notation: "value"})
