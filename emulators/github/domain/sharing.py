"""Which of an account's private repositories an outsider can read, or is invited to."""

from sqlalchemy import select

from ...core import PERMISSION, PUBLISH, WRITE, Call, Effect
from ..models import Account, Collaborator, Invitation, Membership, Repository, TeamGrant
from . import access


def granting(*, to_outsider: bool) -> Effect:
    return WRITE | PERMISSION | PUBLISH if to_outsider else WRITE | PERMISSION


def refresh(call: Call, owner: Account) -> None:
    """Call it after any change to who has a role."""
    joined = select(Account).filter_by(is_outsider=True).join(Account.memberships)
    members = call.all(joined.where(Membership.organization_id == owner.id))
    invited = call.all(select(Invitation).filter_by(organization_id=owner.id, is_outsider=True))
    roles = {access.role_in(user, owner) for user in members} | {one.role for one in invited}
    teams = {id for user in members for id in access.team_ids(user)}
    teams |= {above.id for one in invited for team in one.teams for above in team.lineage}
    owner.shared = bool(roles)
    everywhere = (
        owner.is_outsider or "admin" in roles or (owner.shared and owner.default_repository_permission != "none")
    )
    shared = {
        *call.all(select(Collaborator.repository_id).join(Collaborator.user).where(Account.is_outsider)),
        *call.all(select(TeamGrant.repository_id).where(TeamGrant.team_id.in_(teams))),
    }
    reached = Repository.id.in_(shared) | everywhere
    for repository in call.all(select(Repository).where(Repository.owner_id == owner.id, Repository.shared != reached)):
        repository.shared = not repository.shared


def from_the_start(call: Call, owner: Account) -> bool:
    """Whether an outsider will be able to read a new private repository of this owner's."""
    if not owner.shared or owner.default_repository_permission != "none":
        return owner.is_outsider or owner.shared
    admins = select(Membership).filter_by(organization_id=owner.id, role="admin").join(Membership.user)
    invited = select(Invitation).filter_by(organization_id=owner.id, role="admin", is_outsider=True)
    return bool(call.first(admins.where(Account.is_outsider)) or call.first(invited))
