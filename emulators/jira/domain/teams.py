"""Groups, and who is in a project's roles."""

from collections.abc import Iterable, Sequence

from sqlalchemy import select, update

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, WRITE, Call
from ..errors import BadRequest, found
from ..models import Actor, Comment, Group, Project, Role, User, Worklog
from . import access, exposure, ids, users, vocabulary
from .resources import about, named


def find_group(call: Call, id_or_name: str | None) -> Group:
    if not id_or_name:
        raise BadRequest("Either 'groupname' or 'groupId' must be provided.")
    return found(users.look_up_group(call, id_or_name), f"The group named '{id_or_name}' does not exist")


def create_group(call: Call, name: str, members: Iterable[User] = ()) -> Group:
    call.effect(WRITE, resource=name)
    access.site_admin(call)
    vocabulary.check_name(call.all(select(Group)), None, name, "group")
    return call.add(Group(id=call.ids.text("group", ids.UUID), name=name, members=list(members)))


def set_member(call: Call, group: Group, user: User, *, on: bool) -> Group:
    exposure.state(call, on and user.outsider, named(group.name), PERMISSION)
    access.site_admin(call)
    if on and user in group.members:
        raise BadRequest(f"Cannot add user. '{user.id}' is already a member of '{group.name}'")
    if not on and user not in group.members:
        raise BadRequest(f"Cannot remove user '{user.id}' from group '{group.name}' since user is not a member of it")
    group.members = [one for one in group.members if one is not user] + [user] * on
    _settle_all(call)
    return group


def delete_group(call: Call, group: Group, heir: Group | None) -> Group:
    """What was written for it alone passes to the heir."""
    opens = heir is not None and any(user.outsider for user in heir.members)
    exposure.state(call, opens, named(group.name), PERMISSION | DESTRUCTIVE)
    access.site_admin(call)
    for model in (Comment, Worklog):
        if call.first(select(model.id).filter_by(group_id=group.id)):
            if heir is None or heir is group:
                raise BadRequest("Comments or worklogs are restricted to this group. Name another as 'swapGroup'.")
            call.db.execute(update(model).filter_by(group_id=group.id).values(group_id=heir.id))
    call.delete(group)
    _settle_all(call)
    return group


def _settle_all(call: Call) -> None:
    for project in call.all(select(Project)):
        exposure.settle_project(call, project)


def create_role(call: Call, name: str, description: str = "") -> Role:
    call.effect(WRITE | PUBLISH, resource=name)
    access.site_admin(call)
    vocabulary.check_name(vocabulary.every(call, Role), None, name, "project role")
    return vocabulary.add(call, Role, name, description=description)


def actors(project: Project, role: Role) -> list[User | Group]:
    return [who for actor in project.actors if actor.role is role and (who := actor.user or actor.group)]


def new_actor(role: Role, who: User | Group) -> Actor:
    return Actor(role=role, user=who) if isinstance(who, User) else Actor(role=role, group=who)


def cast(call: Call, project: Project, role: Role, wanted: Sequence[User | Group]) -> None:
    """Have just these in a role."""
    held = actors(project, role)
    added = [new_actor(role, who) for who in dict.fromkeys(wanted) if who not in held]
    exposure.state(call, any(user.outsider for actor in added for user in actor.people), about(project), PERMISSION)
    access.require_administrator(call, project)
    project.actors = [
        one for one in project.actors if one.role is not role or (one.user or one.group) in wanted
    ] + added
    exposure.settle_project(call, project)
