"""Projects, each with a workflow of its own."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Select, bindparam, or_, select, update
from sqlalchemy import delete as delete_rows
from sqlalchemy.orm import joinedload

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, WRITE, Call, assign
from ..errors import BadFields, found
from ..models import (
    Actor,
    Issue,
    IssueType,
    PermissionScheme,
    Priority,
    Project,
    ProjectCategory,
    SecurityScheme,
    Status,
    Transition,
    User,
)
from . import access, exposure, ids, vocabulary, webhooks
from .resources import about

TYPES = ("software", "business", "service_desk")
NOTIFICATION_SCHEME = 10000

_NAMED = select(Project).where(or_(Project.key == bindparam("key"), Project.id == bindparam("id")))
_FOR_NEW_ISSUES = _NAMED.options(*map(joinedload, (Project.issuetypes, Project.first_status, Project.default_priority)))
_DEFAULT_TYPES = select(IssueType).where(IssueType.name.in_(vocabulary.DEFAULT_TYPES)).order_by(IssueType.id)


def visible(call: Call) -> Select[Project]:
    return select(Project).where(access.browsed_by(access.viewer(call)))


def look_up(call: Call, id_or_key: str, *, for_new_issues: bool = False) -> Project | None:
    """A project that the caller can't browse is as good as none."""
    named = {"key": id_or_key.upper(), "id": ids.number(id_or_key)}
    project = call.db.scalars(_FOR_NEW_ISSUES if for_new_issues else _NAMED, named).unique().first()
    return project if project and access.browses(access.viewer(call), project) else None


def find(call: Call, id_or_key: str) -> Project:
    return found(
        look_up(call, id_or_key),
        f"No project could be found with {'id' if id_or_key.isdecimal() else 'key'} '{id_or_key}'.",
    )


def find_administered(call: Call, id_or_key: str) -> Project:
    project = find(call, id_or_key)
    access.require(call, project, "ADMINISTER_PROJECTS", "view the configuration of this project")
    return project


def create(
    call: Call,
    key: str,
    name: str,
    lead: User,
    *,
    permission_scheme: PermissionScheme,
    type: str = "software",
    description: str = "",
    url: str = "",
    assignee_type: str = "UNASSIGNED",
    category: ProjectCategory | None = None,
    security_scheme: SecurityScheme | None = None,
    actors: Sequence[Actor] = (),
    issuetypes: Sequence[IssueType] = (),
    workflow: Sequence[Transition] = (),
) -> Project:
    """New issues start in the status that the workflow's first transition leads to."""
    members = list(dict.fromkeys(user for actor in actors for user in actor.people))
    shared = any(user.outsider for user in (lead, *members))
    open = shared or permission_scheme.admits_outsiders or type == "service_desk"
    call.effect(WRITE | PERMISSION | PUBLISH if open else WRITE, resource=key, project=key)
    access.site_admin(call)
    _check(call, None, key, name, type, url)
    workflow = workflow or default_workflow(call)
    project = Project(
        id=ids.draw(call, "project"),
        key=key,
        name=name,
        description=description,
        url=url,
        type=type,
        assignee_type=assignee_type,
        shared=shared,
        lead=lead,
        category=category,
        permission_scheme=permission_scheme,
        security_scheme=security_scheme,
        first_status=workflow[0].to,
        default_priority=call.get(Priority, vocabulary.DEFAULT_PRIORITY),
        members=members,
        actors=list(actors),
        issuetypes=list(issuetypes or call.all(_DEFAULT_TYPES)),
        transitions=list(workflow),
    )
    call.add(project)
    call.db.flush()
    webhooks.tell(call, "project_created", None, project=project)
    return project


def edit(call: Call, project: Project, **values: Any) -> Project:
    """Its schemes are for the site's administrators to choose."""
    values = {name: value for name, value in values.items() if value != getattr(project, name)}
    lead, scheme = values.get("lead", project.lead), values.get("permission_scheme", project.permission_scheme)
    rights = values.keys() & {"lead", "permission_scheme", "security_scheme"}
    public = exposure.of_project(project) or lead.outsider or scheme.admits_outsiders or project.type == "service_desk"
    exposure.state(call, public, about(project), PERMISSION if rights else WRITE)
    access.require_administrator(call, project)
    if rights - {"lead"}:
        access.site_admin(call)
    _check(call, project, project.key, values.get("name", project.name), project.type, values.get("url", project.url))
    assign(project, **values)
    if "security_scheme" in values:
        call.db.execute(update(Issue).filter_by(project_id=project.id).values(security_id=None))
    if rights:
        exposure.settle_project(call, project)
    webhooks.tell(call, "project_updated", None, project=project)
    return project


def delete(call: Call, project: Project) -> Project:
    call.effect(WRITE | DESTRUCTIVE, **about(project))
    access.site_admin(call)
    webhooks.tell(call, "project_deleted", None, project=project)
    for model, column in ((Issue, Issue.project_id), (Project, Project.id)):
        call.db.execute(delete_rows(model).where(column == project.id))
    return project


def create_category(call: Call, name: str, description: str) -> ProjectCategory:
    call.effect(WRITE | PUBLISH, resource=name)
    access.site_admin(call)
    vocabulary.check_name(vocabulary.every(call, ProjectCategory), None, name, "project category")
    return vocabulary.add(call, ProjectCategory, name, description=description)


def default_workflow(call: Call) -> list[Transition]:
    statuses = {status.name: status for status in vocabulary.every(call, Status)}
    return [Transition(number=10 * n + 1, name=to, to=statuses[to]) for n, to in enumerate(vocabulary.CATEGORIES, 1)]


def _check(call: Call, own: Project | None, key: str, name: str, type: str, url: str) -> None:
    errors = {}
    others = [other for other in call.all(select(Project)) if other is not own]
    if not re.fullmatch(r"[A-Z][A-Z0-9]+", key):
        errors["projectKey"] = (
            "Project keys must start with an uppercase letter, followed by one or more uppercase alphanumeric"
            " characters."
        )
    elif len(key) > 10:
        errors["projectKey"] = "The project key must not exceed 10 characters in length."
    elif other := next((other for other in others if other.key == key), None):
        errors["projectKey"] = f"Project '{other.name}' uses this project key."
    if not name.strip():
        errors["projectName"] = "You must specify a valid project name."
    elif len(name) > 80:
        errors["projectName"] = "The project name must not exceed 80 characters in length."
    elif any(other.name.lower() == name.lower() for other in others):
        errors["projectName"] = "A project with that name already exists."
    if type not in TYPES:
        errors["projectType"] = "An invalid project type was specified."
    if url and not url.startswith(("http://", "https://")):
        errors["projectUrl"] = "The URL specified is not valid - it must start with http://"
    if errors:
        raise BadFields(**errors)
