"""Project roles, and who is in them."""

from collections.abc import Sequence
from typing import Any, Literal

from ...core import PERMISSION, PUBLISH, Call
from ..declaration import PROJECT, REST, api
from ..domain import access, ids, projects, teams, users, vocabulary
from ..errors import BadRequest, NotFound, Unauthorized, found
from ..models import Actor, Group, Project, Role, User
from ..scopes import CONFIGURE, MANAGE_PROJECT, READ_WORK
from .formats import link
from .vocabulary import render_term

_ONE = f"{PROJECT}/role/{{id}}"

Category = Literal["atlassian-user-role-actor", "atlassian-group-role-actor", "atlassian-group-role-actor-id"]


@api.renders(Role)
def render_role(call: Call, role: Role) -> dict[str, Any]:
    return render_term(call, role, "role") | {"id": role.id}


@api.renders(Actor)
def render_actor(call: Call, actor: Actor) -> dict[str, Any]:
    if group := actor.group:
        named = {"name": group.name, "displayName": group.name}
        return {
            "id": actor.id,
            **named,
            "type": "atlassian-group-role-actor",
            "actorGroup": named | {"groupId": group.id},
        }
    [user] = actor.people
    return {
        "id": actor.id,
        "displayName": user.name,
        "type": "atlassian-user-role-actor",
        "actorUser": {"accountId": user.id},
    }


def role_links(call: Call, project: Project) -> dict[str, str]:
    return {role.name: link(call, f"project/{project.id}/role/{role.id}") for role in vocabulary.every(call, Role)}


def _administered(call: Call, id_or_key: str) -> Project:
    project = projects.find(call, id_or_key)
    access.require_administrator(call, project, Unauthorized)
    return project


def _find(call: Call, id: str) -> Role:
    return found(
        ids.row(call, Role, id),
        "We don't seem to be able to find the role you're trying to use. Check it still exists and try again.",
    )


def _in_project(call: Call, project: Project, role: Role) -> dict[str, Any]:
    actors = [actor for actor in project.actors if actor.role is role]
    return render_role(call, role) | {"self": link(call, f"project/{project.id}/role/{role.id}"), "actors": actors}


def _parties(call: Call, people: Sequence[str], groups: Sequence[str]) -> list[User | Group]:
    return [*(users.find(call, id) for id in people), *(teams.find_group(call, name) for name in groups)]


@api.get(f"{REST}/role", id="getAllProjectRoles", scope=CONFIGURE)
def list_roles(call: Call) -> Sequence[Role]:
    access.site_admin(call)
    return vocabulary.every(call, Role)


@api.get(f"{REST}/role/{{id}}", id="getProjectRoleById", scope=CONFIGURE)
def get_role(call: Call, id: str) -> Role:
    access.site_admin(call)
    return _find(call, id)


@api.post(f"{REST}/role", id="createProjectRole", scope=CONFIGURE, effect=PUBLISH)
def create_role(call: Call, name: str = "", description: str = "") -> Role:
    return teams.create_role(call, name, description)


@api.get(f"{PROJECT}/role", id="getProjectRoles", scope=READ_WORK)
def list_project_roles(call: Call, project_id_or_key: str) -> dict[str, str]:
    return role_links(call, _administered(call, project_id_or_key))


@api.get(_ONE, id="getProjectRole", scope=READ_WORK)
def get_project_role(
    call: Call, project_id_or_key: str, id: str, exclude_inactive_users: bool = False
) -> dict[str, Any]:
    return _in_project(call, _administered(call, project_id_or_key), _find(call, id))


@api.post(_ONE, id="addActorUsers", scope=MANAGE_PROJECT, effect=PERMISSION | PUBLISH)
def add_actors(
    call: Call,
    project_id_or_key: str,
    id: str,
    user: tuple[str, ...] = (),
    group: tuple[str, ...] = (),
    group_id: tuple[str, ...] = (),
) -> dict[str, Any]:
    project, role = projects.find(call, project_id_or_key), _find(call, id)
    held, added = teams.actors(project, role), _parties(call, user, group + group_id)
    teams.cast(call, project, role, [*held, *added])
    if twice := [one for one in added if one in held]:
        raise BadRequest(f"'{twice[0].name}' is already a member of the project role.")
    return _in_project(call, project, role)


@api.put(_ONE, id="setActors", scope=MANAGE_PROJECT, effect=PERMISSION | PUBLISH)
def set_actors(
    call: Call, project_id_or_key: str, id: str, categorised_actors: dict[Category, list[str]]
) -> dict[str, Any]:
    project, role = projects.find(call, project_id_or_key), _find(call, id)
    people = categorised_actors.pop("atlassian-user-role-actor", [])
    teams.cast(
        call, project, role, _parties(call, people, [name for names in categorised_actors.values() for name in names])
    )
    return _in_project(call, project, role)


@api.delete(_ONE, id="deleteActor", scope=MANAGE_PROJECT, effect=PERMISSION, status=204)
def remove_actor(
    call: Call, project_id_or_key: str, id: str, user: str = "", group: str = "", group_id: str = ""
) -> Project:
    project, role = projects.find(call, project_id_or_key), _find(call, id)
    held, gone = (
        teams.actors(project, role),
        users.find(call, user) if user else teams.find_group(call, group_id or group),
    )
    teams.cast(call, project, role, [one for one in held if one is not gone])
    if gone not in held:
        raise NotFound(f"'{gone.name}' is not a member of the project role.")
    return project
