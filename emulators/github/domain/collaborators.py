"""Letting people into a repository."""

from sqlalchemy import or_, select
from sqlalchemy.orm import selectinload

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, WRITE, Call
from ..errors import Forbidden, Invalid, NotFound
from ..models import Account, Collaborator, Membership, Repository
from . import access
from .access import Role


def everyone(call: Call, repository: Repository) -> list[Account]:
    """All who were given a role, directly or through the organisation."""
    members = select(Membership.user_id).filter_by(organization_id=repository.owner_id)
    direct = select(Collaborator.user_id).filter_by(repository_id=repository.id)
    query = select(Account).where(
        or_(Account.id == repository.owner_id, Account.id.in_(members), Account.id.in_(direct))
    )
    query = query.options(selectinload(Account.memberships), selectinload(Account.collaborations))
    return [
        user
        for user in call.all(query.filter_by(type="User").order_by(Account.login))
        if access.granted(user, repository)
    ]


def add(call: Call, repository: Repository, user: Account, role: Role) -> Collaborator:
    """A member of the organisation is let in at once. Anyone else is invited."""
    effect = WRITE | PERMISSION | PUBLISH if user.is_outsider and repository.private else WRITE | PERMISSION
    call.effect(effect, resource=repository.full_name, recipient=user.login)
    access.require_to_change(call, repository, Role.ADMIN, Forbidden)
    if user.id == repository.owner.id:
        raise Invalid("Repository", "custom", message="Repository owner cannot be a collaborator")
    if repository.owner.type == "User":
        role = Role.WRITE  # A personal repository has no other role to give.
    if known := access.grant(user, repository):
        known.role_name = role.word
        return known
    return enter(call, repository, user, role, pending=not access.membership(user, repository.owner))


def enter(call: Call, repository: Repository, user: Account, role: Role, *, pending: bool) -> Collaborator:
    """Record a grant that has been allowed."""
    repository.shared |= user.is_outsider
    return call.add(
        Collaborator(
            id=call.ids.number("collaborator", 250_000_000, 50_000_000),
            inviter=access.actor(call),
            repository=repository,
            repository_id=repository.id,
            user=user,
            role_name=role.word,
            pending=pending,
            created_at=call.now,
        )
    )


def accept(call: Call, invitation: Collaborator | None) -> None:
    if not (invitation and invitation.pending and invitation.user is access.actor(call)):
        raise NotFound
    call.effect(WRITE | PERMISSION, resource=invitation.repository.full_name, recipient=invitation.user.login)
    invitation.pending = False


def remove(call: Call, repository: Repository, user: Account) -> None:
    """This withdraws an invitation too. Anyone may leave."""
    call.effect(WRITE | PERMISSION | DESTRUCTIVE, resource=repository.full_name, recipient=user.login)
    if user is not access.actor(call):
        access.require(call, repository, Role.ADMIN, Forbidden)
    if known := access.grant(user, repository):
        user.collaborations.remove(known)
        outsiders = select(Account.id).filter_by(is_outsider=True).join(Account.collaborations)
        repository.shared = repository.owner.is_outsider or bool(call.first(outsiders.filter_by(repository=repository)))
