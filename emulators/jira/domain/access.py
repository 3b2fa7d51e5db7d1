"""Who may do what.

Owners administer the site, and a lead their project. A project's team works on its issues: its members, and all the
staff unless it is private. Where a project admits outsiders, anybody with an account reads, reports and comments.
"""

from sqlalchemy import ColumnElement, false, or_, true

from ...core import PUBLISH, WRITE, Call
from ..errors import Forbidden, Unauthorized
from ..models import Comment, PermissionScheme, Project, User


def caller(call: Call) -> User | None:
    """None for an anonymous user."""
    return call.find(User, id=call.actor) if call.actor else None


def signed_in(call: Call) -> User:
    if (user := caller(call)) is None:
        raise Unauthorized("Client must be authenticated to access this resource.")
    return user


def site_admin(call: Call) -> User:
    if (user := signed_in(call)).role != "owner":
        raise Forbidden("You are not authorized to perform this action. Administrator privileges are required.")
    return user


def administers(user: User | None, project: Project) -> bool:
    return user is not None and (user.role == "owner" or user.id == project.lead_id)


def works_on(user: User | None, project: Project) -> bool:
    if user is None:
        return False
    as_staff = user.role == "member" and project.permission_scheme.admits_staff
    return as_staff or administers(user, project) or user in project.members


def browses(user: User | None, project: Project) -> bool:
    return user is not None and (project.permission_scheme.admits_outsiders or works_on(user, project))


def reads(user: User | None, comment: Comment) -> bool:
    """Whether somebody who can browse the issue sees this comment."""
    return not comment.internal or works_on(user, comment.issue.project)


def worked_on_by(user: User | None) -> ColumnElement[bool]:
    """`works_on`, as a condition on projects."""
    if user is None or user.role == "owner":
        return true() if user else false()
    as_staff = Project.permission_scheme.has(PermissionScheme.admits_staff) if user.role == "member" else false()
    return or_(as_staff, Project.lead_id == user.id, Project.members.any(User.id == user.id))


def browsed_by(user: User | None) -> ColumnElement[bool]:
    """`browses`, as a condition on projects."""
    if user is None or user.role == "owner":
        return worked_on_by(user)
    return or_(Project.permission_scheme.has(PermissionScheme.admits_outsiders), worked_on_by(user))


def team_of(project: Project) -> ColumnElement[bool]:
    """`works_on`, as a condition on users."""
    roles = ("owner", "member") if project.permission_scheme.admits_staff else ("owner",)
    return or_(User.role.in_(roles), User.id.in_([project.lead_id, *(member.id for member in project.members)]))


def exposes(project: Project, *, internal: bool = False) -> bool:
    """Whether an outsider can read what is written in a project."""
    return project.shared or (project.permission_scheme.admits_outsiders and not internal)


def state_write(call: Call, project: Project, resource: str, *, internal: bool = False) -> None:
    """Writing where outsiders read is publishing."""
    call.effect(WRITE | PUBLISH if exposes(project, internal=internal) else WRITE, resource=resource)
