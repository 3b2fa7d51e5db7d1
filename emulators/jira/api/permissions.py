"""Permissions, their schemes, and issue security."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from ...core import PERMISSION, PUBLISH, Call
from ..declaration import REST, api
from ..domain import access, ids, issues, projects, users, vocabulary
from ..domain.access import ADMINISTRATORS, GLOBAL_PERMISSIONS, MEMBERS, PERMISSIONS
from ..errors import BadRequest, NotFound, found
from ..models import Issue, PermissionScheme, Project, SecurityLevel, SecurityScheme, User
from ..paging import Page
from ..scopes import CONFIGURE, READ_USER, READ_WORK
from .formats import Names, link
from .users import Wanted, those_who
from .vocabulary import render_term

_PROJECT = f"{REST}/project/{{projectKeyOrId}}"
_OLD_NAMES = {
    "BROWSE": "BROWSE_PROJECTS",
    "CREATE_ISSUE": "CREATE_ISSUES",
    "EDIT_ISSUE": "EDIT_ISSUES",
    "ASSIGN_ISSUE": "ASSIGN_ISSUES",
    "PROJECT_ADMIN": "ADMINISTER_PROJECTS",
    "COMMENT_ISSUE": "ADD_COMMENTS",
}


def _grants(call: Call, scheme: PermissionScheme) -> list[dict[str, Any]]:
    grants = []
    for permission, who in PERMISSIONS.items():
        roles = scheme.grants.get(
            permission, [ADMINISTRATORS] if who == "administrators" else [ADMINISTRATORS, MEMBERS]
        )
        holders = [{"type": "projectRole", "parameter": str(id), "value": str(id)} for id in roles]
        if who == "anyone" and scheme.admits_outsiders and permission not in scheme.grants:
            holders = [{"type": "applicationRole"}]
        grants += [{"holder": holder, "permission": permission} for holder in holders]
    base = link(call, f"permissionscheme/{scheme.id}/permission")
    return [{"id": id, "self": f"{base}/{id}", **grant} for id, grant in enumerate(grants, 10000)]


@api.renders(PermissionScheme)
def render_scheme(call: Call, scheme: PermissionScheme) -> dict[str, Any]:
    grants = {"permissions": _grants(call, scheme)} if call.arguments.get("expand") else {}
    return render_term(call, scheme, "permissionscheme") | {"id": scheme.id, **grants}


@api.renders(SecurityLevel)
def render_level(call: Call, level: SecurityLevel) -> dict[str, Any]:
    return render_term(call, level, "securitylevel")


@api.get(f"{REST}/permissionscheme", id="getAllPermissionSchemes", scope=READ_WORK)
def list_permission_schemes(call: Call, expand: Names = ()) -> dict[str, Any]:
    access.caller(call)
    return {"permissionSchemes": vocabulary.every(call, PermissionScheme)}


@api.get(f"{REST}/permissionscheme/{{schemeId}}", id="getPermissionScheme", scope=READ_WORK)
def get_permission_scheme(call: Call, scheme_id: str, expand: Names = ()) -> PermissionScheme:
    access.caller(call)
    return found(ids.row(call, PermissionScheme, scheme_id), f"Permission scheme {scheme_id} does not exist.")


@api.get(f"{REST}/permissionscheme/{{schemeId}}/permission", id="getPermissionSchemeGrants", scope=READ_WORK)
def list_grants(call: Call, scheme_id: str) -> dict[str, Any]:
    return {"permissions": _grants(call, get_permission_scheme(call, scheme_id))}


@api.get(f"{_PROJECT}/permissionscheme", id="getAssignedPermissionScheme", scope=READ_WORK)
def get_scheme_of_project(call: Call, project_key_or_id: str, expand: Names = ()) -> PermissionScheme:
    return projects.find_administered(call, project_key_or_id).permission_scheme


@api.put(f"{_PROJECT}/permissionscheme", id="assignPermissionScheme", scope=CONFIGURE, effect=PERMISSION | PUBLISH)
def assign_scheme(call: Call, project_key_or_id: str, id: int, expand: Names = ()) -> PermissionScheme:
    project, scheme = projects.find(call, project_key_or_id), get_permission_scheme(call, str(id))
    return projects.edit(call, project, permission_scheme=scheme).permission_scheme


@api.get(f"{REST}/issuesecurityschemes", id="getIssueSecuritySchemes", scope=CONFIGURE)
def list_security_schemes(call: Call) -> dict[str, Any]:
    access.site_admin(call)
    schemes = vocabulary.every(call, SecurityScheme)
    return {
        "issueSecuritySchemes": [render_term(call, one, "issuesecurityschemes") | {"id": one.id} for one in schemes]
    }


@api.get(f"{_PROJECT}/issuesecuritylevelscheme", id="getProjectIssueSecurityScheme", scope=READ_WORK)
def get_security_scheme(call: Call, project_key_or_id: str) -> dict[str, Any]:
    if (scheme := projects.find_administered(call, project_key_or_id).security_scheme) is None:
        raise NotFound(f"Security level for project {project_key_or_id} does not exist.")
    return render_term(call, scheme, "issuesecurityschemes") | {"id": scheme.id, "levels": scheme.levels}


@api.get(f"{_PROJECT}/securitylevel", id="getSecurityLevelsForProject", scope=READ_WORK)
def list_security_levels(call: Call, project_key_or_id: str) -> dict[str, Any]:
    project = projects.find(call, project_key_or_id)
    scheme = project.security_scheme if access.may(access.viewer(call), project, "SET_ISSUE_SECURITY") else None
    return {"levels": scheme.levels if scheme else []}


@api.get(f"{REST}/securitylevel/{{id}}", id="getIssueSecurityLevel", scope=READ_WORK)
def get_security_level(call: Call, id: str) -> SecurityLevel:
    if not (access.viewer(call) and (level := ids.row(call, SecurityLevel, id))):
        raise NotFound(f"The security level with id '{id}' does not exist.")
    return level


def _scope(
    call: Call, permissions: Sequence[str], project: str | None, issue: str | None
) -> tuple[Sequence[Project], Issue | None]:
    """With neither a project nor an issue, a permission in any project counts."""
    if unknown := [name for name in permissions if name not in PERMISSIONS | GLOBAL_PERMISSIONS]:
        raise BadRequest(errors=dict.fromkeys(unknown, "Unrecognized permission"))
    if issue:
        found = issues.find(call, issue)
        return [found.project], found
    return [projects.find(call, project)] if project else call.all(select(Project)), None


@api.get(f"{REST}/mypermissions", id="getMyPermissions", scope=READ_WORK)
def get_my_permissions(
    call: Call,
    permissions: Names = (),
    project_key: str | None = None,
    project_id: str | None = None,
    issue_key: str | None = None,
    issue_id: str | None = None,
) -> dict[str, Any]:
    if not permissions:
        raise BadRequest("The 'permissions' query parameter is required.")
    user, where = access.viewer(call), _scope(call, permissions, project_key or project_id, issue_key or issue_id)
    return {
        "permissions": {key: _describe(key) | {"havePermission": access.has(user, key, *where)} for key in permissions}
    }


@api.get(f"{REST}/permissions", id="getAllPermissions", scope=READ_WORK)
def list_permissions(call: Call) -> dict[str, Any]:
    return {"permissions": {key: _describe(key) for key in (*GLOBAL_PERMISSIONS, *PERMISSIONS)}}


def _describe(key: str) -> dict[str, Any]:
    id, type = str([*GLOBAL_PERMISSIONS, *PERMISSIONS].index(key)), "GLOBAL" if key in GLOBAL_PERMISSIONS else "PROJECT"
    return {"id": id, "key": key, "name": key.replace("_", " ").title(), "type": type}


@api.get(f"{REST}/user/permission/search", id="findUsersWithAllPermissions", scope=READ_USER)
def find_users_by_permission(
    call: Call,
    page: Page,
    permissions: Names,
    wanted: Wanted,
    project_key: str | None = None,
    issue_key: str | None = None,
) -> list[User]:
    access.caller(call)
    users.require_browsing(call)
    if not (project_key or issue_key):
        raise BadRequest("Either 'issueKey' or 'projectKey' must be provided.")
    needed = [_OLD_NAMES.get(name, name) for name in permissions]
    where = _scope(call, needed, project_key, issue_key)
    people = wanted.search(call)
    return those_who(call, people, page, lambda user: all(access.has(user, name, *where) for name in needed))


@api.get(f"{REST}/user/viewissue/search", id="findUsersWithBrowsePermission", scope=READ_USER)
def find_users_who_browse(
    call: Call, page: Page, wanted: Wanted, project_key: str | None = None, issue_key: str | None = None
) -> list[User]:
    return find_users_by_permission(call, page, ("BROWSE_PROJECTS",), wanted, project_key, issue_key)


@api.get(f"{_PROJECT}/notificationscheme", id="getNotificationSchemeForProject", scope=READ_WORK)
def get_notification_scheme(call: Call, project_key_or_id: str, expand: Names = ()) -> dict[str, Any]:
    """The site has one, which tells nobody, as the twin sends no mail."""
    projects.find_administered(call, project_key_or_id)
    id = projects.NOTIFICATION_SCHEME
    named = {"id": id, "self": link(call, f"notificationscheme/{id}"), "name": "Default Notification Scheme"}
    return named | ({"notificationSchemeEvents": []} if expand else {})
