"""Collaborators, and invitations to become one."""

from typing import Any, Literal

from sqlalchemy import select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, Answer, Call
from ..declaration import api
from ..domain import access, accounts, collaborators
from ..domain.access import Role
from ..errors import Forbidden, NotFound, found
from ..models import Account, Collaborator, Repository
from ..paging import Page
from ..times import stamp
from .accounts import render_user
from .arguments import Id, InRepository
from .formats import node_id, urls
from .repositories import render_permissions, render_repository

Permission = Literal["pull", "triage", "push", "maintain", "admin", "read", "write"]

_INVITATION = "/repos/{owner}/{repo}/invitations/{invitation_id}"
_COLLABORATOR = "/repos/{owner}/{repo}/collaborators/{username}"


@api.get("/repos/{owner}/{repo}/collaborators", id="repos/list-collaborators")
def list_collaborators(
    call: Call,
    at: InRepository,
    page: Page,
    affiliation: Literal["outside", "direct", "all"] = "all",
    permission: Permission | None = None,
) -> Answer:
    collaborators.require_push_to_view(call, repository := at.repository(call))
    users = collaborators.everyone(call, repository)
    if affiliation != "all":
        users = [user for user in users if (grant := access.grant(user, repository)) and not grant.pending]
    if affiliation == "outside":
        users = [user for user in users if not access.role_in(user, repository.owner)]
    if permission:
        users = [user for user in users if access.granted(user, repository) >= Role.named(permission)]
    return page.among(call, users, lambda call, user: _collaborator(call, user, repository))


@api.get(_COLLABORATOR, id="repos/check-collaborator")
def check_collaborator(call: Call, at: InRepository, username: str) -> None:
    collaborators.require_push_to_view(call, repository := at.repository(call))
    if not access.granted(_user(call, username), repository):
        raise NotFound


@api.get(f"{_COLLABORATOR}/permission", id="repos/get-collaborator-permission-level")
def get_permission(call: Call, at: InRepository, username: str) -> dict[str, Any]:
    collaborators.require_push_to_view(call, repository := at.repository(call), "collaborator permission")
    user = _collaborator(call, _user(call, username), repository)
    role = user["role_name"]
    return {
        "permission": {"": "none", "triage": "read", "maintain": "write"}.get(role, role),
        "role_name": role,
        "user": user,
    }


@api.put(_COLLABORATOR, id="repos/add-collaborator", scope="public_repo", effect=PERMISSION | PUBLISH, status=201)
def add_collaborator(
    call: Call, at: InRepository, username: str, permission: Permission = "push"
) -> Collaborator | None:
    collaborator = collaborators.add(call, at.repository(call), _user(call, username), Role.named(permission))
    return collaborator if collaborator.pending else None


@api.delete(_COLLABORATOR, id="repos/remove-collaborator", scope="public_repo", effect=PERMISSION | DESTRUCTIVE)
def remove_collaborator(call: Call, at: InRepository, username: str) -> None:
    collaborators.remove(call, at.repository(call), _user(call, username))


@api.get("/repos/{owner}/{repo}/invitations", id="repos/list-invitations", scope="public_repo repo:invite")
def list_invitations(call: Call, at: InRepository, page: Page) -> Answer:
    repository = at.repository(call)
    access.require(call, repository, Role.ADMIN, Forbidden)
    return page.of(
        call, select(Collaborator).filter_by(repository_id=repository.id, pending=True).order_by(Collaborator.id)
    )


@api.get(
    "/user/repository_invitations", id="repos/list-invitations-for-authenticated-user", scope="public_repo repo:invite"
)
def list_own_invitations(call: Call, page: Page) -> Answer:
    return page.of(call, select(Collaborator).filter_by(user_id=call.actor, pending=True).order_by(Collaborator.id))


@api.patch(
    "/user/repository_invitations/{invitation_id}",
    id="repos/accept-invitation-for-authenticated-user",
    scope="public_repo repo:invite",
    effect=PERMISSION,
)
def accept_invitation(call: Call, invitation_id: Id) -> None:
    collaborators.accept(call, call.get(Collaborator, invitation_id))


@api.delete(
    "/user/repository_invitations/{invitation_id}",
    id="repos/decline-invitation-for-authenticated-user",
    scope="public_repo repo:invite",
    effect=PERMISSION | DESTRUCTIVE,
)
def decline_invitation(call: Call, invitation_id: Id) -> None:
    collaborators.decline(call, call.get(Collaborator, invitation_id))


@api.patch(_INVITATION, id="repos/update-invitation", scope="public_repo repo:invite", effect=PERMISSION | PUBLISH)
def update_invitation(
    call: Call, at: InRepository, invitation_id: Id, permissions: Permission | None = None
) -> Collaborator:
    invitation = collaborators.invitation(call, at.repository(call), invitation_id)
    return collaborators.add(
        call, invitation.repository, invitation.user, Role.named(permissions or invitation.role_name)
    )


@api.delete(_INVITATION, id="repos/delete-invitation", scope="public_repo repo:invite", effect=PERMISSION | DESTRUCTIVE)
def delete_invitation(call: Call, at: InRepository, invitation_id: Id) -> None:
    invitation = collaborators.invitation(call, at.repository(call), invitation_id)
    collaborators.remove(call, invitation.repository, invitation.user)


@api.renders(Collaborator)
def render_invitation(call: Call, invitation: Collaborator) -> dict[str, Any]:
    return {
        "id": invitation.id,
        "node_id": node_id("RI", invitation.repository_id, invitation.id),
        "repository": render_repository(call, invitation.repository),
        "invitee": invitation.user,
        "inviter": invitation.inviter,
        "permissions": invitation.role_name,
        "created_at": stamp(invitation.created_at),
        "expired": False,
        "url": f"{call.base_url}/user/repository_invitations/{invitation.id}",
        "html_url": f"{urls(call, invitation.repository)[1]}/invitations",
    }


def _collaborator(call: Call, user: Account, repository: Repository) -> dict[str, Any]:
    role = access.role_of(user, repository)
    return render_user(call, user) | {"permissions": render_permissions(role), "role_name": role.word if role else ""}


def _user(call: Call, login: str) -> Account:
    return found(accounts.named(call, login, "User"), f"{login} is not a user")
