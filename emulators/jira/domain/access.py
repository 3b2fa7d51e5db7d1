"""Who may do what.

Owners administer the site, and have every permission. A project's team works on its issues: those in its roles, and all
the staff unless it is private. Where a project admits outsiders, anybody with an account reads, reports and comments.
What is kept for a security level, a role or a group is closed to all others, owners too.
"""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Select, and_, exists, false, or_, select, true

from ...core import Call
from ..errors import Forbidden, JiraError, Unauthorized
from ..models import Actor, Filter, Group, Issue, Note, PermissionScheme, Project, SecurityLevel, Share, User

ADMINISTRATORS, MEMBERS = 10002, 10003
"""The roles that a project's lead, and the staff that it admits, are in without being named. Owners are in both."""

_USUAL = {
    "anyone": "BROWSE_PROJECTS CREATE_ISSUES ADD_COMMENTS EDIT_OWN_COMMENTS DELETE_OWN_COMMENTS CREATE_ATTACHMENTS"
    " DELETE_OWN_ATTACHMENTS",
    "team": "EDIT_ISSUES ASSIGN_ISSUES ASSIGNABLE_USER TRANSITION_ISSUES RESOLVE_ISSUES CLOSE_ISSUES LINK_ISSUES"
    " MOVE_ISSUES MODIFY_REPORTER SCHEDULE_ISSUES SET_ISSUE_SECURITY MANAGE_SPRINTS_PERMISSION MANAGE_WATCHERS"
    " VIEW_VOTERS_AND_WATCHERS WORK_ON_ISSUES EDIT_OWN_WORKLOGS DELETE_OWN_WORKLOGS",
    "administrators": "ADMINISTER_PROJECTS DELETE_ISSUES EDIT_ALL_COMMENTS DELETE_ALL_COMMENTS DELETE_ALL_ATTACHMENTS"
    " EDIT_ALL_WORKLOGS DELETE_ALL_WORKLOGS",
}
PERMISSIONS = {permission: who for who, names in _USUAL.items() for permission in names.split()}
"""Who has each, unless the project's scheme grants it to certain roles."""
GLOBAL_PERMISSIONS = {
    **dict.fromkeys(("ADMINISTER", "SYSTEM_ADMIN"), ("owner",)),
    **dict.fromkeys(("USER_PICKER", "BULK_CHANGE", "CREATE_SHARED_OBJECTS"), ("owner", "member", "guest")),
}
"""The roles of the people who have each."""


def viewer(call: Call) -> User | None:
    """Who is calling. None for an anonymous user."""
    return call.find(User, id=call.actor) if call.actor else None


def caller(call: Call) -> User:
    """The same, where nobody may be anonymous."""
    if (user := viewer(call)) is None:
        raise Unauthorized("Client must be authenticated to access this resource.")
    return user


def site_admin(call: Call) -> User:
    if (user := caller(call)).role != "owner":
        raise Forbidden("You are not authorized to perform this action. Administrator privileges are required.")
    return user


def in_role(user: User, project: Project, role_id: int) -> bool:
    return (
        (role_id in (ADMINISTRATORS, MEMBERS) and user.role == "owner")
        or (role_id == ADMINISTRATORS and user is project.lead)
        or (role_id == MEMBERS and user.role == "member" and project.permission_scheme.admits_staff)
        or any(actor.role.id == role_id and user in actor.people for actor in project.actors)
    )


def works_on(user: User | None, project: Project) -> bool:
    if user is None:
        return False
    as_staff = user.role == "member" and project.permission_scheme.admits_staff
    return as_staff or user.role == "owner" or user is project.lead or user in project.members


def browses(user: User | None, project: Project) -> bool:
    return user is not None and (project.permission_scheme.admits_outsiders or works_on(user, project))


def may(user: User | None, project: Project, permission: str) -> bool:
    if user is None or not browses(user, project):
        return False
    if (roles := project.permission_scheme.grants.get(permission)) is not None:
        return user.role == "owner" or any(in_role(user, project, role) for role in roles)
    if PERMISSIONS[permission] == "administrators":
        return in_role(user, project, ADMINISTRATORS)
    return PERMISSIONS[permission] == "anyone" or works_on(user, project)


def has(user: User | None, permission: str, projects: Sequence[Project], issue: Issue | None) -> bool:
    """A global permission, or one in any of these projects, on the issue if one is given."""
    if permission in GLOBAL_PERMISSIONS:
        return user is not None and user.role in GLOBAL_PERMISSIONS[permission]
    return (issue is None or sees(user, issue)) and any(may(user, one, permission) for one in projects)


def require(call: Call, project: Project, permission: str, to: str, refusal: type[JiraError] = Forbidden) -> User:
    """The caller, if they have the permission. `to` ends the sentence that refuses them."""
    if not may(user := caller(call), project, permission):
        raise refusal(f"You do not have permission to {to}.")
    return user


def require_administrator(call: Call, project: Project, refusal: type[JiraError] = Forbidden) -> None:
    require(call, project, "ADMINISTER_PROJECTS", "edit the configuration of this project", refusal)


def may_alter(user: User, project: Project, author: User, permission: str) -> bool:
    """`permission` has `{}` for ALL or OWN."""
    own = author is user and may(user, project, permission.format("OWN"))
    return own or may(user, project, permission.format("ALL"))


def sees(user: User | None, issue: Issue) -> bool:
    """A security level leaves an issue to its members, the reporter and the assignee."""
    if user is None or not browses(user, issue.project):
        return False
    level = issue.security
    return level is None or user in (issue.reporter, issue.assignee, *level.members)


def is_customer(user: User | None, issue: Issue) -> bool:
    """Whether the portal shows them this request, whatever they may see in the project."""
    return issue.project.type == "service_desk" and (user is issue.reporter or user in issue.participants)


def reads(user: User | None, note: Note) -> bool:
    """Whether somebody who sees the issue sees this comment or worklog."""
    return user is not None and (
        (not note.internal or works_on(user, note.issue.project))
        and (note.role is None or in_role(user, note.issue.project, note.role.id))
        and (note.group is None or user in note.group.members)
    )


def groups_of(user: User) -> Select[str]:
    return select(Group.id).where(Group.members.any(User.id == user.id))


def worked_on_by(user: User | None) -> ColumnElement[bool]:
    """`works_on`, as a condition on projects."""
    if user is None or user.role == "owner":
        return true() if user else false()
    return or_(_as_staff(user), Project.lead_id == user.id, Project.members.any(User.id == user.id))


def _as_staff(user: User) -> ColumnElement[bool]:
    return Project.permission_scheme.has(PermissionScheme.admits_staff) if user.role == "member" else false()


def browsed_by(user: User | None) -> ColumnElement[bool]:
    """`browses`, as a condition on projects."""
    if user is None or user.role == "owner":
        return worked_on_by(user)
    return or_(Project.permission_scheme.has(PermissionScheme.admits_outsiders), worked_on_by(user))


def cleared_for(user: User | None) -> ColumnElement[bool]:
    """What `sees` asks beside `browses`, as a condition on issues."""
    if user is None:
        return false()
    levels = select(SecurityLevel.id).where(SecurityLevel.members.any(User.id == user.id))
    own = or_(Issue.reporter_id == user.id, Issue.assignee_id.is_not_distinct_from(user.id))
    return or_(Issue.security_id.is_(None), Issue.security_id.in_(levels), own)


def read_by(user: User | None, note: type[Note]) -> ColumnElement[bool]:
    """`reads`, as a condition on notes and their issues."""
    if user is None:
        return false()

    def in_projects(condition: ColumnElement[bool]) -> ColumnElement[bool]:
        return Issue.project_id.in_(select(Project.id).where(condition))

    named = or_(Actor.user_id == user.id, Actor.group_id.in_(groups_of(user)))
    has_role = or_(
        exists()
        .where(Actor.project_id == Issue.project_id, Actor.role_id == note.role_id, named)
        .correlate_except(Actor),
        and_(note.role_id == ADMINISTRATORS, in_projects(Project.lead_id == user.id)),
        and_(note.role_id == MEMBERS, in_projects(_as_staff(user))),
        note.role_id.in_((ADMINISTRATORS, MEMBERS)) if user.role == "owner" else false(),
    )
    return and_(
        or_(~note.internal, in_projects(worked_on_by(user))),
        or_(note.role_id.is_(None), has_role),
        or_(note.group_id.is_(None), note.group_id.in_(groups_of(user))),
    )


def filters_of(user: User | None) -> Select[Filter]:
    """Their own, and those shared with them. Customers have none."""
    if user is None or user.outsider:
        return select(Filter).where(false())
    shared = or_(
        Share.type == "loggedin",
        Share.user_id == user.id,
        Share.group_id.in_(groups_of(user)),
        Share.project_id.in_(select(Project.id).where(browsed_by(user))),
    )
    return select(Filter).where(or_(Filter.owner_id == user.id, Filter.shares.any(shared)))
