"""Projects, their fields and their items. Organisations and users have the same operations."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PUBLISH, Answer, Bundle, Call, Effect
from ..declaration import api
from ..domain import accounts, issues, project_fields, project_items, projects, relations, repositories
from ..domain.project_fields import DataType, Option, Schedule
from ..domain.search.projects import matching
from ..errors import Error, InvalidRequest, NotFound
from ..models import Account, Issue, Project, ProjectField, ProjectItem, Pull, Team
from ..paging import Cursor
from ..times import stamp
from .arguments import Id, InOrganization, taking
from .formats import columns, node_id, stamps
from .pulls import render_simple_pull
from .repositories import render_repository

FIELD_PREFIXES = {"single_select": "PVTSSF", "iteration": "PVTIF"}
_Ids = Annotated[
    list[Id], Field(max_length=50), BeforeValidator(lambda ids: re.split(", ?", ids) if isinstance(ids, str) else ids)
]


class Setting(TypedDict):
    id: Id
    value: str | float | None


@dataclass
class InUser(Bundle):
    username: str

    def target(self, call: Call) -> Account:
        return accounts.find(call, self.username, "User")


def _serves(method: str, path: str, id: str, effect: Effect | None = None, status: int = 200) -> Callable[[Any], Any]:
    """`id` has a slot for `org` or `user`."""

    def declare(handler: Any) -> Any:
        scope = "read:project" if method == "GET" else "project"
        for word, home, at in (("org", "/orgs/{org}", InOrganization), ("user", "/users/{username}", InUser)):
            route = api.route(
                (method,),
                f"{home}/projectsV2{path}",
                id=f"projects/{id.format(word)}",
                scope=scope,
                effect=effect,
                status=status,
            )
            route(taking(at, handler, handler.__name__.replace("_", f"_{word}_", 1)))
        return handler

    return declare


def _project(call: Call, at: InOrganization, number: int) -> Project:
    return projects.find(call, at.target(call), number)


_PROJECT = "/{project_number}"
_ITEM = _PROJECT + "/items/{item_id}"


@_serves("GET", "", "list-for-{}")
def list_projects(call: Call, at: InOrganization, cursor: Cursor, q: str = "") -> Answer:
    return cursor.of(call, projects.of(call, at.target(call), q).order_by(Project.number.desc()))


@_serves("GET", _PROJECT, "get-for-{}")
def get_project(call: Call, at: InOrganization, project_number: Id) -> Project:
    return _project(call, at, project_number)


@_serves("GET", f"{_PROJECT}/fields", "list-fields-for-{}")
def list_project_fields(call: Call, at: InOrganization, project_number: Id, cursor: Cursor) -> Answer:
    return cursor.of(call, _project(call, at, project_number).fields)


@_serves("GET", _PROJECT + "/fields/{field_id}", "get-field-for-{}")
def get_project_field(call: Call, at: InOrganization, project_number: Id, field_id: Id) -> ProjectField:
    return project_fields.find(_project(call, at, project_number), field_id)


@_serves("POST", f"{_PROJECT}/fields", "add-field-for-{}", PUBLISH, 201)
def add_project_field(
    call: Call,
    at: InOrganization,
    project_number: Id,
    name: str,
    data_type: DataType,
    single_select_options: list[Option] | None = None,
    iteration_configuration: Schedule | None = None,
) -> ProjectField:
    project = _project(call, at, project_number)
    return project_fields.create(call, project, name, data_type, single_select_options, iteration_configuration)


@_serves("GET", f"{_PROJECT}/items", "list-items-for-{}")
def list_project_items(
    call: Call, at: InOrganization, project_number: Id, cursor: Cursor, q: str = "", fields: _Ids | None = None
) -> Answer:
    project = _project(call, at, project_number)
    items = matching(call, project, project_items.of(project).filter_by(archived=False), q)
    return cursor.of(call, items, lambda call, item: _with_fields(call, item, fields))


@_serves("GET", _ITEM, "get-{}-item")
def get_project_item(
    call: Call, at: InOrganization, project_number: Id, item_id: Id, fields: _Ids | None = None
) -> dict[str, Any]:
    return _with_fields(call, project_items.find(call, _project(call, at, project_number), item_id), fields)


@_serves("POST", f"{_PROJECT}/items", "add-item-for-{}", status=201)
def add_project_item(
    call: Call,
    at: InOrganization,
    project_number: Id,
    type: Literal["Issue", "PullRequest"],
    id: Id | None = None,
    owner: str | None = None,
    repo: str | None = None,
    number: Id | None = None,
) -> ProjectItem:
    project = _project(call, at, project_number)
    if id is None and not (owner and repo and number):
        raise InvalidRequest('Either "id" or "owner", "repo" and "number" must be supplied.')
    if id is None:
        issue = issues.find(call, repositories.find(call, f"{owner}/{repo}"), number or 0)
    else:
        issue = relations.pull_by_id(call, id) if type == "PullRequest" else relations.by_id(call, id)
    if isinstance(issue, Pull) != (type == "PullRequest"):
        raise Error(422, f"The content is not of the type {type}")
    if project_items.is_redacted(call, item := project_items.add(call, project, issue)):
        raise NotFound
    return item


@api.post(
    "/orgs/{org}/projectsV2/{project_number}/drafts",
    id="projects/create-draft-item-for-org",
    scope="project",
    effect=PUBLISH,
    status=201,
)
def create_project_draft(
    call: Call, at: InOrganization, project_number: Id, title: str, body: str | None = None
) -> ProjectItem:
    return project_items.draft(call, _project(call, at, project_number), title, body)


@api.post(
    "/user/{user_id}/projectsV2/{project_number}/drafts",
    id="projects/create-draft-item-for-authenticated-user",
    scope="project",
    effect=PUBLISH,
    status=201,
)
def create_own_project_draft(
    call: Call, user_id: Id, project_number: Id, title: str, body: str | None = None
) -> ProjectItem:
    if (user := call.get(Account, user_id)) is None or user.type != "User":
        raise NotFound
    return project_items.draft(call, projects.find(call, user, project_number), title, body)


@_serves("PATCH", _ITEM, "update-item-for-{}", PUBLISH)
def update_project_item(
    call: Call,
    at: InOrganization,
    project_number: Id,
    item_id: Id,
    fields: Annotated[list[Setting], Field(min_length=1)],
) -> dict[str, Any]:
    item = project_items.find(call, _project(call, at, project_number), item_id)
    for one in fields:
        project_items.set_value(call, item, project_fields.find(item.project, one["id"]), one["value"])
    return _with_fields(call, item, [one["id"] for one in fields])


@_serves("DELETE", _ITEM, "delete-item-for-{}", DESTRUCTIVE)
def delete_project_item(call: Call, at: InOrganization, project_number: Id, item_id: Id) -> None:
    project_items.delete(call, project_items.find(call, _project(call, at, project_number), item_id))


def path_of(project: Project) -> str:
    """On the site. The API's ends in `projectsV2/N`."""
    owner = project.owner
    return f"/{'orgs' if owner.type == 'Organization' else 'users'}/{owner.login}/projects/{project.number}"


def _url(call: Call, project: Project) -> str:
    return call.base_url + "/projectsV2/".join(path_of(project).rsplit("/projects/", 1))


@api.renders(Project)
def render_project(call: Call, project: Project) -> dict[str, Any]:
    return {
        **columns(project, "id number owner creator title short_description public"),
        "node_id": node_id("PVT", project.owner.id, project.id),
        "description": project.readme,
        "state": "closed" if project.closed else "open",
        **stamps(project, "created_at updated_at closed_at"),
        **dict.fromkeys(("deleted_at", "deleted_by", "latest_status_update")),
        "is_template": False,
    }


@api.renders(ProjectField)
def render_field(call: Call, field: ProjectField) -> dict[str, Any]:
    rendered = {
        **columns(field, "id name data_type"),
        "node_id": node_id(FIELD_PREFIXES.get(field.data_type, "PVTF"), field.project.id, field.id),
        "project_url": _url(call, field.project),
        **stamps(field),
    }
    options = [_option(call, one) for one in field.options]
    if field.data_type == "iteration":
        schedule = {"start_day": project_fields.start_day(field), "duration": field.duration, "iterations": options}
        return rendered | {"configuration": schedule}
    return rendered | ({"options": options} if options else {})


@api.renders(ProjectItem)
def render_item(call: Call, item: ProjectItem) -> dict[str, Any]:
    issue, url = project_items.content(call, item), _url(call, item.project)
    content: Issue | dict[str, Any] | None = render_simple_pull(call, issue) if isinstance(issue, Pull) else issue
    if item.issue is None:
        ids = {"id": item.id, "node_id": node_id("DI", item.project.id, item.id)}
        content = ids | columns(item, "title body") | {"user": item.creator} | stamps(item)
    return {
        **columns(item, "id creator"),
        "node_id": node_id("PVTI", item.project.id, item.id),
        "project_url": url,
        "item_url": f"{url}/items/{item.id}",
        "content_type": "PullRequest" if isinstance(item.issue, Pull) else "Issue" if item.issue else "DraftIssue",
        "content": content,
        **stamps(item),
        "archived_at": stamp(item.archived_at),
    }


def _with_fields(call: Call, item: ProjectItem, ids: list[int] | None) -> dict[str, Any]:
    """Unless others are asked for, it has only its title."""
    asked = [one for one in item.project.fields if (one.id in ids if ids else one.data_type == "title")]
    fields = [columns(one, "id name data_type") | {"value": _value(call, item, one)} for one in asked]
    return render_item(call, item) | {"fields": fields}


def _value(call: Call, item: ProjectItem, field: ProjectField) -> Any:
    if (value := project_items.value(call, item, field)) is None:
        return None
    match field.data_type:
        case "title" | "text":
            return _text(value)
        case "single_select" | "iteration":
            return _option(call, project_fields.option(field, value) or {})
        case "repository":
            return render_repository(call, value)
        case "linked_pull_requests":
            return [render_simple_pull(call, pull) for pull in value]
        case "reviewers":
            return [{"type": "ReviewRequest", "status": "pending", "reviewer": _reviewer(one)} for one in value]
    return value


def _reviewer(asked: Account | Team) -> dict[str, Any]:
    login = {"login": asked.login, "type": "User"} if isinstance(asked, Account) else {"type": "Team"}
    return columns(asked, "id name") | login


def _option(call: Call, option: dict[str, Any]) -> dict[str, Any]:
    if "color" in option:
        return option | {key: _text(option[key]) for key in ("name", "description")}
    dates = {key: option[key] for key in ("id", "start_date", "duration")}
    return dates | {"title": _text(option["name"]), "completed": project_fields.is_over(call, option)}


def _text(text: str) -> dict[str, str]:
    return {"raw": text, "html": html.escape(text)}
