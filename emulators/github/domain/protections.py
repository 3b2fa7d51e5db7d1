"""Setting the rules that protect a branch. `gates` enforces them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, PERMISSION, WRITE, Call, assign
from ..errors import Error, InvalidRequest, found
from ..models import Account, Protection, Repository, Team
from . import access, accounts, git, pulls, teams
from .access import Role

MAX_APPROVALS = 6
NO_CHECKS = {"contexts": None, "context_apps": None, "strict": False}
NO_REVIEWS = {
    **dict.fromkeys(("required_approving_review_count", "dismissal_restrictions", "bypass_pull_request_allowances")),
    **dict.fromkeys(("dismiss_stale_reviews", "require_code_owner_reviews", "require_last_push_approval"), False),
}


def of(call: Call, repository: Repository, branch: str) -> Protection | None:
    return call.first(select(Protection).filter_by(repository_id=repository.id, branch=branch))


def find(call: Call, repository: Repository, branch: str) -> Protection:
    """For an admin, who alone may read it in full."""
    access.require(call, repository, Role.ADMIN)
    return found(of(call, repository, _name(call, repository, branch)), "Branch not protected")


def begin(call: Call, repository: Repository, branch: str, *, create: bool = False) -> Protection:
    """Allow a change of a branch's protection."""
    call.effect(access.writing(repository) | PERMISSION, resource=repository.full_name)
    access.require_to_change(call, repository, Role.ADMIN)
    if create and of(call, repository, name := _name(call, repository, branch)) is None:
        return call.add(Protection(repository=repository, branch=name))
    return find(call, repository, branch)


def change(call: Call, protection: Protection, **rules: Any) -> Protection:
    """Set rules, by their columns, where that has been allowed."""
    count = rules.get("required_approving_review_count") or 0
    if not 0 <= count <= MAX_APPROVALS:
        bound = "greater than or equal to 0" if count < 0 else f"less than or equal to {MAX_APPROVALS}"
        raise InvalidRequest(f"{count} must be {bound}.")
    if protection.repository.owner.type != "Organization":
        if rules.get("restrictions") is not None or rules.get("bypass_pull_request_allowances"):
            raise Error(
                422, "Validation Failed", ["Only organization repositories can have users and team restrictions"]
            )
        if rules.get("dismissal_restrictions") is not None:
            raise Error(422, "Dismissal restrictions are supported only for repositories owned by an organization.")
    assign(protection, **rules)
    pulls.wake(call, protection.repository)
    return protection


def remove(call: Call, repository: Repository, branch: str) -> None:
    call.effect(WRITE | PERMISSION | DESTRUCTIVE, resource=f"{repository.full_name}@{branch} protection")
    access.require_to_change(call, repository, Role.ADMIN)
    call.delete(find(call, repository, branch))
    pulls.wake(call, repository)


def actors(call: Call, repository: Repository, logins: Sequence[str], slugs: Sequence[str] = ()) -> list[str]:
    """These people and teams as a rule lists them. GitHub drops those who can't write."""
    users = filter(None, (accounts.named(call, login) for login in logins))
    named = filter(None, (teams.named(call, repository.owner, slug) for slug in slugs))
    return sorted(
        {user.login for user in users if access.granted(user, repository) >= Role.WRITE}
        | {team.full_name for team in named if teams.role_on(team, repository) >= Role.WRITE}
    )


def teams_among(call: Call, repository: Repository, names: Sequence[str]) -> list[Team]:
    named = (teams.named(call, repository.owner, name.partition("/")[2]) for name in names if "/" in name)
    return list(filter(None, named))


def lists(names: Sequence[str] | None, user: Account) -> bool:
    """Whether a rule names a user, or a team of theirs."""
    own = [user.login, *(team.full_name for one in user.team_memberships for team in one.team.lineage)]
    return not {name.lower() for name in own}.isdisjoint(name.lower() for name in names or ())


def _name(call: Call, repository: Repository, branch: str) -> str:
    return found(git.history(call, repository).branch(branch), "Branch not found").name
