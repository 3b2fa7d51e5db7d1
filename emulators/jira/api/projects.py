"""Projects, and the schemes and categories that a new one chooses from."""

from collections.abc import Sequence
from typing import Any, Literal, TypeVar

from sqlalchemy import false, func, select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, Call, Unsupported
from ..declaration import PROJECT, REST, api
from ..domain import access, desks, ids, planning, projects, transitions, vocabulary
from ..errors import BadFields, BadRequest
from ..models import Component, Issue, PermissionScheme, Project, ProjectCategory, SecurityScheme, Term, User, Version
from ..paging import Page, bean, narrow, ordered
from ..scopes import CONFIGURE, MANAGE_PROJECT, READ_WORK
from ..times import stamp
from .formats import Created, Names, link, present
from .roles import role_links
from .vocabulary import render_term

T = TypeVar("T", bound=Term)

_AVATAR_SIZES = {"48x48": "", "24x24": "?size=small", "16x16": "?size=xsmall", "32x32": "?size=medium"}
_NOUNS: dict[type[Term], str] = {
    ProjectCategory: "project category",
    PermissionScheme: "permission scheme",
    SecurityScheme: "issue security scheme",
}
_TEMPLATES = {
    "com.pyxis.greenhopper.jira": "software",
    "com.atlassian.jira-core-project-templates": "business",
    "com.atlassian.servicedesk": "service_desk",
}


@api.renders(Project)
def render_project(call: Call, project: Project) -> dict[str, Any]:
    """As an issue has it."""
    avatar = link(call, f"universal_avatar/view/type/project/avatar/{10400 + project.id % 25}")
    return {
        "self": link(call, f"project/{project.id}"),
        "id": str(project.id),
        "key": project.key,
        "name": project.name,
        "projectTypeKey": project.type,
        "simplified": False,
        "avatarUrls": {size: avatar + query for size, query in _AVATAR_SIZES.items()},
        **({"projectCategory": project.category} if project.category_id else {}),
    }


@api.renders(ProjectCategory)
def render_project_category(call: Call, category: ProjectCategory) -> dict[str, Any]:
    return render_term(call, category, "projectCategory")


def _expanded(call: Call, project: Project, expand: Sequence[str]) -> dict[str, Any]:
    body = render_project(call, project) | {
        "expand": "description,lead,issueTypes,url,projectKeys,permissions,insight",
        "style": "classic",
        "isPrivate": not project.permission_scheme.admits_staff,
        "properties": {},
    }
    if "lead" in expand:
        body["lead"] = project.lead
    if "issueTypes" in expand:
        body["issueTypes"] = project.issuetypes
    if "url" in expand and project.url:
        body["url"] = project.url
    if "permissions" in expand:
        body["permissions"] = {"canEdit": access.may(access.viewer(call), project, "ADMINISTER_PROJECTS")}
    if "insight" in expand:
        body["insight"] = _insight(call, project)
    if "issueTypeHierarchy" in expand:
        body["issueTypeHierarchy"] = {"levels": _levels(project)}
    parts = {"description": project.description, "projectKeys": [project.key]}
    return body | {name: part for name, part in parts.items() if name in expand}


def _of_issues(call: Call, aggregate: Any) -> Any:
    """Over those of a project's issues that the caller sees."""
    seen = access.cleared_for(access.viewer(call))
    return select(aggregate).where(Issue.project_id == Project.id, seen).scalar_subquery()


def _insight(call: Call, project: Project) -> dict[str, Any]:
    figures = select(_of_issues(call, func.count(Issue.id)), _of_issues(call, func.max(Issue.updated)))
    count, updated = call.db.execute(figures.select_from(Project).where(Project.id == project.id)).one()
    return present(totalIssueCount=count, lastIssueUpdateTime=stamp(updated))


def _levels(project: Project) -> list[dict[str, Any]]:
    return [
        {"level": level, "name": name, "issueTypeIds": types}
        for level, name in ((-1, "Subtask"), (0, "Base"), (1, "Epic"))
        if (types := [one.id for one in project.issuetypes if one.level == level])
    ]


@api.get(f"{REST}/project", id="getAllProjects", scope=READ_WORK)
def list_projects(call: Call, expand: Names = ()) -> list[dict[str, Any]]:
    return [_expanded(call, project, expand) for project in call.all(projects.visible(call).order_by(Project.name))]


@api.get(f"{REST}/project/search", id="searchProjects", scope=READ_WORK)
def search_projects(
    call: Call,
    page: Page,
    query: str = "",
    id: Names = (),
    keys: Names = (),
    type_key: Names = (),
    category_id: int | None = None,
    order_by: str = "key",
    action: Literal["view", "browse", "edit", "create"] = "view",
    status: Names = ("live",),
    expand: Names = (),
) -> dict[str, Any]:
    """The twin has no archive and no trash, so every project is live."""
    found = narrow(projects.visible(call), query, Project.key, Project.name)
    filters: list[tuple[Any, Sequence[object]]] = [
        (Project.id, [*map(ids.number, id)]),
        (Project.key, [*map(str.upper, keys)]),
        (Project.type, type_key),
        (Project.category_id, [] if category_id is None else [category_id]),
    ]
    found = found.where(*(column.in_(values) for column, values in filters if values))
    if needed := {"edit": "ADMINISTER_PROJECTS", "create": "CREATE_ISSUES"}.get(action):
        found = found.where(
            Project.id.in_([one.id for one in call.all(found) if access.may(access.viewer(call), one, needed)])
        )
    if "live" not in status:
        found = found.where(false())
    orders = {
        "key": Project.key,
        "name": Project.name,
        "category": select(ProjectCategory.name).where(ProjectCategory.id == Project.category_id).scalar_subquery(),
        "owner": select(User.name).where(User.id == Project.lead_id).scalar_subquery(),
        "issueCount": _of_issues(call, func.count(Issue.id)),
        "lastIssueUpdatedTime": _of_issues(call, func.max(Issue.updated)),
    }
    found = ordered(found, order_by, **orders).order_by(Project.key)
    return bean(call, found, page, lambda project: _expanded(call, project, expand))


@api.get(PROJECT, id="getProject", scope=READ_WORK)
def get_project(call: Call, project_id_or_key: str, expand: Names = ()) -> dict[str, Any]:
    return _in_full(call, projects.find(call, project_id_or_key), expand)


def _in_full(call: Call, project: Project, expand: Names) -> dict[str, Any]:
    body = _expanded(call, project, [*expand, "description", "lead", "issueTypes", "url"])
    return body | {
        "assigneeType": project.assignee_type,
        "components": call.all(planning.of(Component, project)),
        "versions": call.all(planning.of(Version, project)),
        "roles": role_links(call, project),
    }


@api.get(f"{PROJECT}/statuses", id="getAllStatuses", scope=READ_WORK)
def list_project_statuses(call: Call, project_id_or_key: str) -> list[dict[str, Any]]:
    project = projects.find(call, project_id_or_key)
    statuses = transitions.statuses(project)
    return [
        {
            "self": link(call, f"issuetype/{issuetype.id}"),
            "id": str(issuetype.id),
            "name": issuetype.name,
            "subtask": issuetype.subtask,
            "statuses": statuses,
        }
        for issuetype in project.issuetypes
    ]


@api.post(f"{REST}/project", id="createProject", scope=CONFIGURE, effect=PERMISSION | PUBLISH, status=201)
def create_project(
    call: Call,
    key: str = "",
    name: str = "",
    lead_account_id: str | None = None,
    project_type_key: str | None = None,
    project_template_key: str = "",
    description: str = "",
    url: str = "",
    assignee_type: Literal["PROJECT_LEAD", "UNASSIGNED"] = "UNASSIGNED",
    category_id: int | None = None,
    permission_scheme: int = vocabulary.SCHEMES["staff"],
    issue_security_scheme: int | None = None,
    notification_scheme: int = projects.NOTIFICATION_SCHEME,
) -> Created[Project]:
    access.site_admin(call)
    lead = _lead(call, lead_account_id)
    if notification_scheme != projects.NOTIFICATION_SCHEME:
        raise BadRequest("Unable to validate, notification scheme could not be retrieved.")
    type = _TEMPLATES.get(project_template_key.partition(":")[0])
    if project_template_key and (type is None or project_type_key not in (None, type)):
        raise BadRequest("The project template specified does not exist for this project type.")
    project = projects.create(
        call,
        key,
        name,
        lead,
        type=project_type_key or type or "",
        description=description,
        url=url,
        assignee_type=assignee_type,
        category=None if category_id is None else _chosen(call, ProjectCategory, category_id),
        permission_scheme=_chosen(call, PermissionScheme, permission_scheme),
        security_scheme=(_chosen(call, SecurityScheme, issue_security_scheme) if issue_security_scheme else None),
    )
    if project.type == "service_desk":
        desks.furnish(call, project)
    return Created(project.id, project.key, f"project/{project.id}")


def _lead(call: Call, account_id: str | None) -> User:
    if (lead := call.get(User, account_id)) is None:
        raise BadFields(projectLead="You must specify a valid project lead.")
    return lead


def _chosen(call: Call, model: type[T], id: int) -> T:
    if (term := call.get(model, id)) is None:
        raise BadRequest(f"Unable to validate, {_NOUNS[model]} could not be retrieved.")
    return term


@api.get(f"{REST}/projectCategory", id="getAllProjectCategories", scope=READ_WORK)
def list_project_categories(call: Call) -> Sequence[ProjectCategory]:
    access.caller(call)
    return vocabulary.every(call, ProjectCategory)


@api.post(f"{REST}/projectCategory", id="createProjectCategory", scope=CONFIGURE, effect=PUBLISH, status=201)
def create_project_category(call: Call, name: str = "", description: str = "") -> ProjectCategory:
    return projects.create_category(call, name, description)


@api.put(PROJECT, id="updateProject", scope=MANAGE_PROJECT, effect=PERMISSION | PUBLISH)
def update_project(
    call: Call,
    project_id_or_key: str,
    key: str | None = None,
    name: str | None = None,
    description: str | None = None,
    url: str | None = None,
    lead_account_id: str | None = None,
    assignee_type: Literal["PROJECT_LEAD", "UNASSIGNED"] | None = None,
    category_id: int | None = None,
    permission_scheme: int | None = None,
    issue_security_scheme: int | None = None,
    expand: Names = (),
) -> dict[str, Any]:
    project = projects.find(call, project_id_or_key)
    if key not in (None, project.key):
        raise Unsupported("changing a project's key")
    values: dict[str, Any] = {"name": name, "description": description, "url": url, "assignee_type": assignee_type}
    values = {name: value for name, value in values.items() if value is not None}
    if lead_account_id is not None:
        values["lead"] = _lead(call, lead_account_id)
    if category_id is not None:
        values["category"] = None if category_id == -1 else _chosen(call, ProjectCategory, category_id)
    if permission_scheme is not None:
        values["permission_scheme"] = _chosen(call, PermissionScheme, permission_scheme)
    if issue_security_scheme is not None:
        values["security_scheme"] = _chosen(call, SecurityScheme, issue_security_scheme)
    return _in_full(call, projects.edit(call, project, **values), expand)


@api.delete(PROJECT, id="deleteProject", scope=CONFIGURE, effect=DESTRUCTIVE, status=204)
def delete_project(call: Call, project_id_or_key: str, enable_undo: bool = True) -> Project:
    """The twin has no trash, so it is gone either way."""
    return projects.delete(call, projects.find(call, project_id_or_key))
