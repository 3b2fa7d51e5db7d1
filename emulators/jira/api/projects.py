"""Projects, and the schemes and categories that a new one chooses from."""

import re
from collections.abc import Sequence
from typing import Any, Literal, TypeVar

from sqlalchemy import or_

from ...core import PERMISSION, PUBLISH, Call, Unsupported
from ..declaration import REST, api
from ..domain import access, ids, projects, vocabulary
from ..errors import BadFields, BadRequest
from ..models import PermissionScheme, Project, ProjectCategory, SecurityScheme, Term, User
from ..paging import Page, linked, paginate
from ..scopes import CONFIGURE, READ_WORK
from .formats import Created, Names, link
from .vocabulary import render_term

T = TypeVar("T", bound=Term)

PROJECT = f"{REST}/project/{{projectIdOrKey}}"

_AVATAR_SIZES = {"48x48": "", "24x24": "?size=small", "16x16": "?size=xsmall", "32x32": "?size=medium"}
_NOTIFICATION_SCHEME = 10000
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
    if lacking := sorted({"insight", "permissions", "issueTypeHierarchy"}.intersection(expand)):
        raise Unsupported(f"expand={lacking[0]}")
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
    parts = {"description": project.description, "projectKeys": [project.key]}
    return body | {name: part for name, part in parts.items() if name in expand}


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
    expand: Names = (),
) -> dict[str, Any]:
    found = projects.visible(call)
    if query:
        found = found.where(or_(*(one.regexp_match(f"(?i){re.escape(query)}") for one in (Project.key, Project.name))))
    filters: list[tuple[Any, Sequence[object]]] = [
        (Project.id, [*map(ids.number, id)]),
        (Project.key, [*map(str.upper, keys)]),
        (Project.type, type_key),
        (Project.category_id, [] if category_id is None else [category_id]),
    ]
    found = found.where(*(column.in_(values) for column, values in filters if values))
    if action == "edit" and (user := access.caller(call)) and user.role != "owner":
        found = found.filter_by(lead_id=user.id)
    if (column := {"key": Project.key, "name": Project.name}.get(order_by.lstrip("+- "))) is None:
        raise Unsupported(f"orderBy={order_by}")
    result = paginate(call, found.order_by(column.desc() if order_by[0] == "-" else column), page, page.size())
    return linked(call, result | {"values": [_expanded(call, project, expand) for project in result["values"]]})


@api.get(PROJECT, id="getProject", scope=READ_WORK)
def get_project(call: Call, project_id_or_key: str, expand: Names = ()) -> dict[str, Any]:
    project = projects.find(call, project_id_or_key)
    body = _expanded(call, project, [*expand, "description", "lead", "issueTypes", "url"])
    return body | {"assigneeType": project.assignee_type, "components": [], "versions": [], "roles": {}}


@api.get(f"{PROJECT}/statuses", id="getAllStatuses", scope=READ_WORK)
def list_project_statuses(call: Call, project_id_or_key: str) -> list[dict[str, Any]]:
    project = projects.find(call, project_id_or_key)
    statuses = list(dict.fromkeys(transition.to for transition in project.transitions))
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
    notification_scheme: int = _NOTIFICATION_SCHEME,
) -> Created[Project]:
    access.site_admin(call)
    if (lead := call.get(User, lead_account_id)) is None:
        raise BadFields(projectLead="You must specify a valid project lead.")
    if notification_scheme != _NOTIFICATION_SCHEME:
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
        category=None if category_id is None else _chosen(call, ProjectCategory, category_id, "project category"),
        permission_scheme=_chosen(call, PermissionScheme, permission_scheme, "permission scheme"),
        security_scheme=(
            _chosen(call, SecurityScheme, issue_security_scheme, "issue security scheme")
            if issue_security_scheme
            else None
        ),
    )
    return Created(project.id, project.key, f"project/{project.id}")


def _chosen(call: Call, model: type[T], id: int, noun: str) -> T:
    if (term := call.get(model, id)) is None:
        raise BadRequest(f"Unable to validate, {noun} could not be retrieved.")
    return term


def _schemes(call: Call, model: type[Term], path: str) -> list[dict[str, Any]]:
    return [render_term(call, scheme, path) | {"id": scheme.id} for scheme in vocabulary.every(call, model)]


@api.get(f"{REST}/projectCategory", id="getAllProjectCategories", scope=READ_WORK)
def list_project_categories(call: Call) -> Sequence[ProjectCategory]:
    access.signed_in(call)
    return vocabulary.every(call, ProjectCategory)


@api.get(f"{REST}/permissionscheme", id="getAllPermissionSchemes", scope=READ_WORK)
def list_permission_schemes(call: Call) -> dict[str, Any]:
    access.signed_in(call)
    return {"permissionSchemes": _schemes(call, PermissionScheme, "permissionscheme")}


@api.get(f"{REST}/issuesecurityschemes", id="getIssueSecuritySchemes", scope=CONFIGURE)
def list_security_schemes(call: Call) -> dict[str, Any]:
    access.site_admin(call)
    return {"issueSecuritySchemes": _schemes(call, SecurityScheme, "issuesecurityschemes")}
