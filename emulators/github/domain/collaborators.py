"""Letting people into a repository."""

from sqlalchemy import Select, or_, select
from sqlalchemy.orm import selectinload

from ...core import PERMISSION, WRITE, Call
from ..errors import Forbidden, Invalid, NotFound, found
from ..models import Account, Collaborator, Membership, Repository
from . import access, events, removals, sharing
from .access import Role


def everyone(call: Call, repository: Repository) -> list[Account]:
    """All who were given a role, directly or through the organisation."""
    members = select(Membership.user_id).filter_by(organization_id=repository.owner_id)
    direct = select(Collaborator.user_id).filter_by(repository_id=repository.id)
    query = select(Account).where(
        or_(Account.id == repository.owner_id, Account.id.in_(members), Account.id.in_(direct))
    )
    query = query.options(*map(selectinload, (Account.memberships, Account.collaborations, Account.team_memberships)))
    return [
        user
        for user in call.all(query.filter_by(type="User").order_by(Account.login))
        if access.granted(user, repository)
    ]


def require_push_to_view(call: Call, repository: Repository, what: str = "repository collaborators") -> None:
    access.caller(call)
    if access.role(call, repository) < Role.WRITE:
        raise Forbidden(f"Must have push access to view {what}.")


def add(call: Call, repository: Repository, user: Account, role: Role) -> Collaborator:
    """A member of the organisation is let in at once. Anyone else is invited."""
    effect = sharing.granting(to_outsider=user.is_outsider)
    call.effect(effect, resource=repository.full_name, recipient=user.login)
    access.require_to_change(call, repository, Role.ADMIN, Forbidden)
    if user.id == repository.owner.id:
        raise Invalid("Repository", "custom", message="Repository owner cannot be a collaborator")
    if repository.owner.type == "User":
        role = Role.WRITE  # A personal repository has no other role to give.
    if known := access.grant(user, repository):
        known.role_name = role.word
        return known
    grant = enter(call, repository, user, role, pending=not access.role_in(user, repository.owner))
    if not grant.pending:
        events.emit(call, repository, "member", {"action": "added", "member": user})
    return grant


def enter(call: Call, repository: Repository, user: Account, role: Role, *, pending: bool) -> Collaborator:
    """Record a grant that has been allowed."""
    repository.shared |= user.is_outsider
    return call.add(
        Collaborator(
            id=call.ids.number("collaborator", 250_000_000, 50_000_000),
            inviter=access.caller(call),
            repository=repository,
            repository_id=repository.id,
            user=user,
            role_name=role.word,
            pending=pending,
            created_at=call.now,
        )
    )


def accept(call: Call, invitation: Collaborator | None) -> None:
    if not (invitation and invitation.pending and invitation.user is access.caller(call)):
        raise NotFound
    call.effect(WRITE | PERMISSION, resource=invitation.repository.full_name, recipient=invitation.user.login)
    invitation.pending = False
    events.emit(call, invitation.repository, "member", {"action": "added", "member": invitation.user})


def decline(call: Call, invitation: Collaborator | None) -> None:
    if not (invitation and invitation.pending and invitation.user is access.caller(call)):
        raise NotFound
    remove(call, invitation.repository, invitation.user)


def invitation(call: Call, repository: Repository, id: int) -> Collaborator:
    access.require(call, repository, Role.ADMIN, Forbidden)
    return found(call.first(select(Collaborator).filter_by(id=id, repository_id=repository.id, pending=True)))


def outside(organization: Account) -> Select[Account]:
    """Those who collaborate on an organisation's repositories, and are not its members."""
    granted = select(Collaborator.user_id).filter_by(pending=False).join(Repository).filter_by(owner_id=organization.id)
    members = select(Membership.user_id).filter_by(organization_id=organization.id)
    return select(Account).where(Account.id.in_(granted), Account.id.not_in(members)).order_by(Account.login)


def remove(call: Call, repository: Repository, user: Account) -> None:
    """This withdraws an invitation too. Anyone may leave."""
    call.effect(WRITE | PERMISSION, resource=repository.full_name, recipient=user.login)
    if known := access.grant(user, repository):
        removals.state(call, known, recipient=user.login)
    if user is not access.caller(call):
        access.require(call, repository, Role.ADMIN, Forbidden)
    if known:
        user.collaborations.remove(known)
        sharing.refresh(call, repository.owner)
        if not known.pending:
            events.emit(call, repository, "member", {"action": "removed", "member": user})
