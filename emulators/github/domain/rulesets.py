"""Rulesets: setting them, which refs they cover, and who may bypass them. `gates` enforces them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, Literal, NotRequired

from sqlalchemy import Select, select
from typing_extensions import TypedDict

from ...core import PERMISSION, PUBLISH, UNSET, WRITE, Bundle, Call, Effect, Unset, assign
from ..errors import Error, NotFound, check_length, found
from ..models import Account, Protection, Pull, Repository, Ruleset, Team
from . import access, checks, pulls, removals, rules
from .access import Role
from .rules import Rule

Source = Repository | Account
Target = Literal["branch", "tag", "push"]
Enforcement = Literal["disabled", "active", "evaluate"]

MAX_RULESETS = 75
ROLES = {2: Role.MAINTAIN, 4: Role.WRITE, 5: Role.ADMIN}
"""By the `actor_id` of a `RepositoryRole`."""


class Bypasser(TypedDict):
    actor_type: Literal["Integration", "OrganizationAdmin", "RepositoryRole", "Team", "DeployKey", "User"]
    actor_id: NotRequired[int | None]
    bypass_mode: NotRequired[Literal["always", "pull_request", "exempt"]]


class Patterns(TypedDict, total=False):
    include: list[str]
    exclude: list[str]


class Ids(TypedDict):
    repository_ids: list[int]


class Conditions(TypedDict, total=False):
    ref_name: Patterns
    repository_name: Patterns
    repository_id: Ids


@dataclass
class Terms(Bundle):
    target: Target | Unset = UNSET
    bypass_actors: list[Bypasser] | Unset = UNSET
    conditions: Conditions | Unset | None = UNSET
    rules: list[Rule] | Unset = UNSET


def of(call: Call, source: Source, *, inherited: bool = True) -> list[Ruleset]:
    """Whoever can read a repository can read its rules. An organisation's list is for its owners."""
    if isinstance(source, Repository):
        return [one for one in _reaching(call, source) if inherited or one.repository_id]
    if not access.owns(call, source):
        raise NotFound
    return list(call.all(_own(source)))


def find(call: Call, source: Source, id: int, *, inherited: bool = False) -> Ruleset:
    return found(next((one for one in of(call, source, inherited=inherited) if one.id == id), None))


def may_change(call: Call, ruleset: Ruleset) -> bool:
    if isinstance(source := ruleset.source, Repository):
        return access.role(call, source) == Role.ADMIN
    return access.viewer(call) is not None and access.owns(call, source)


def create(call: Call, source: Source, name: str, enforcement: Enforcement, terms: Terms) -> Ruleset:
    ruleset = Ruleset(
        created_at=call.now, **{"repository" if isinstance(source, Repository) else "organization": source}
    )
    update(call, ruleset, name, enforcement, terms)
    if len(call.all(_own(source))) >= MAX_RULESETS:
        raise _invalid(f"There can be at most {MAX_RULESETS} rulesets")
    ruleset.id = call.ids.number("ruleset", 4_000_000, 9_000_000)
    return call.add(ruleset)


def update(call: Call, ruleset: Ruleset, name: str | Unset, enforcement: Enforcement | Unset, terms: Terms) -> Ruleset:
    # An organisation's may come to reach any of its repositories.
    _begin(call, ruleset, (access.writing(ruleset.repository) if ruleset.repository else WRITE | PUBLISH) | PERMISSION)
    assign(ruleset, name=name, enforcement=enforcement, target=terms.target, updated_at=call.now)
    check_length("Ruleset", "name", ruleset.name, 255)
    if not ruleset.name.strip():
        raise _invalid("Name can't be blank")
    if any(one is not ruleset and one.name == ruleset.name for one in call.all(_own(ruleset.source))):
        raise _invalid("Name must be unique")
    if terms.bypass_actors is not UNSET:
        ruleset.bypass_actors = [_bypasser(call, ruleset, one) for one in terms.bypass_actors]
    ruleset.conditions = _conditions(ruleset, ruleset.conditions if terms.conditions is UNSET else terms.conditions)
    given = listed(ruleset) if terms.rules is UNSET else terms.rules
    parameters = {rule["type"]: rules.parameters_of(rule, n, ruleset.target) for n, rule in enumerate(given)}
    if len(parameters) < len(given):
        raise _invalid("Only one rule of each type is allowed")
    ruleset.rules, ruleset.parameters = sorted(parameters), {type: one for type, one in parameters.items() if one}
    return ruleset


def delete(call: Call, ruleset: Ruleset) -> None:
    removals.state(call, ruleset)
    _begin(call, ruleset, WRITE | PERMISSION)
    call.delete(ruleset)


def listed(ruleset: Ruleset) -> list[Any]:
    """Its rules, as GitHub writes them."""
    return [
        {"type": type, **({"parameters": ruleset.parameters[type]} if type in ruleset.parameters else {})}
        for type in ruleset.rules
    ]


def active(call: Call, repository: Repository) -> list[Ruleset]:
    return [one for one in _reaching(call, repository) if one.enforcement == "active"]


def over(call: Call, repository: Repository, ref: str) -> list[Ruleset]:
    """The active ones for a ref such as `refs/heads/main`, which need not exist."""
    return [one for one in active(call, repository) if covers(one, repository, ref)]


def over_base(call: Call, pull: Pull) -> list[Ruleset]:
    return over(call, pull.repository, f"refs/heads/{pull.base}")


def covers(ruleset: Ruleset, repository: Repository, ref: str) -> bool:
    def names(pattern: str) -> bool:
        default = f"refs/heads/{repository.default_branch}"
        return ref == default if pattern == "~DEFAULT_BRANCH" else rules.matches(pattern, ref)

    target = "branch" if ref.startswith("refs/heads/") else "tag"
    return ruleset.target == target and _chooses(ruleset.conditions.get("ref_name"), names)


def bypass(user: Account | None, ruleset: Ruleset, repository: Repository) -> str | None:
    """The widest mode in which a user may bypass it. An admin has none unless it lists them."""
    modes = {one["bypass_mode"] for one in ruleset.bypass_actors if user and _is_listed(user, one, repository)}
    return next((mode for mode in ("exempt", "always", "pull_request") if mode in modes), None)


def as_protection(ruleset: Ruleset, repository: Repository) -> Protection:
    """What it asks for in the way of reviews and checks, in a protection that is never stored."""
    reviews, statuses = (ruleset.parameters.get(type, {}) for type in ("pull_request", "required_status_checks"))
    required = statuses.get("required_status_checks", ())
    return Protection(
        repository=repository,
        contexts=[one["context"] for one in required],
        context_apps={one["context"]: one.get("integration_id") for one in required},
        strict=statuses.get("strict_required_status_checks_policy", False),
        required_approving_review_count=reviews.get("required_approving_review_count"),
        dismiss_stale_reviews=reviews.get("dismiss_stale_reviews_on_push", False),
        require_code_owner_reviews=reviews.get("require_code_owner_review", False),
        require_last_push_approval=reviews.get("require_last_push_approval", False),
        required_conversation_resolution=reviews.get("required_review_thread_resolution", False),
    )


def _begin(call: Call, ruleset: Ruleset, effect: Effect) -> None:
    call.effect(effect, resource=ruleset.source.full_name)
    if isinstance(source := ruleset.source, Repository):
        access.require_to_change(call, source, Role.ADMIN)
        reached: Sequence[Repository] = [source]
    elif access.owns(call, source):
        reached = call.all(select(Repository).filter_by(owner_id=source.id, allow_auto_merge=True))
    else:
        raise NotFound
    for repository in reached:
        pulls.wake(call, repository)


def _own(source: Source) -> Select[Ruleset]:
    key = Ruleset.repository_id if isinstance(source, Repository) else Ruleset.organization_id
    return select(Ruleset).where(key == source.id).order_by(Ruleset.id)


def _reaching(call: Call, repository: Repository) -> list[Ruleset]:
    def reaches(conditions: Mapping[str, Any]) -> bool:
        if "repository_id" in conditions:
            return repository.id in conditions["repository_id"]["repository_ids"]
        return _chooses(conditions["repository_name"], lambda one: fnmatchcase(repository.name.lower(), one.lower()))

    near = (Ruleset.repository_id == repository.id) | (Ruleset.organization_id == repository.owner.id)
    query = select(Ruleset).where(near).order_by(Ruleset.id)
    return [one for one in call.all(query) if one.repository_id or reaches(one.conditions)]


def _chooses(patterns: Mapping[str, list[str]] | None, names: Callable[[str], bool]) -> bool:
    if patterns is None or any(map(names, patterns["exclude"])):
        return False
    return any(pattern == "~ALL" or names(pattern) for pattern in patterns["include"])


def _conditions(ruleset: Ruleset, given: Mapping[str, Any] | None) -> dict[str, Any]:
    conditions = {
        key: one if key == "repository_id" else {"exclude": [], "include": [], **one}
        for key, one in (given or {}).items()
    }
    of_repositories = conditions.keys() - {"ref_name"}
    if ruleset.repository and of_repositories:
        raise _invalid("Only an organization's ruleset can have conditions on repositories")
    if ruleset.organization and len(of_repositories) != 1:
        raise _invalid("Conditions must contain either repository_name or repository_id")
    starts = {"branch": ("refs/heads/", "~ALL", "~DEFAULT_BRANCH"), "tag": ("refs/tags/", "~ALL")}
    patterns = [pattern for side in conditions.get("ref_name", {}).values() for pattern in side]
    if wrong := [pattern for pattern in patterns if not pattern.startswith(starts.get(ruleset.target, ()))]:
        raise _invalid(f"Invalid target patterns: '{wrong[0][:200]}'")
    return conditions


def _bypasser(call: Call, ruleset: Ruleset, given: Bypasser) -> dict[str, Any]:
    type, id, mode = given["actor_type"], given.get("actor_id"), given.get("bypass_mode", "always")
    owner = ruleset.source.owner if isinstance(ruleset.source, Repository) else ruleset.source
    match type:
        case "RepositoryRole":
            known = id in ROLES
        case "Team":
            known = (team := call.get(Team, id)) is not None and team.organization is owner
        case "User":
            known = (user := call.get(Account, id)) is not None and user.type == "User"
        case "Integration":
            known = id is not None
        case _:
            known, id = type == "DeployKey" or owner.type == "Organization", None
    if not known:
        raise _invalid(f"Actor {type} must be part of the ruleset source or owner organization")
    if mode == "pull_request" and (type == "DeployKey" or ruleset.target != "branch"):
        raise _invalid("Bypass mode must be 'ALWAYS'")
    return {"actor_id": id, "actor_type": type, "bypass_mode": mode}


def _is_listed(user: Account, actor: Mapping[str, Any], repository: Repository) -> bool:
    type, id = actor["actor_type"], actor["actor_id"]
    if user.type == "Bot":
        return bool(type == "Integration" and id == checks.app_id(user.login.removesuffix("[bot]")))
    return bool(
        (type == "RepositoryRole" and access.granted(user, repository) >= ROLES[id])
        or (type == "OrganizationAdmin" and access.role_in(user, repository.owner) == "admin")
        or (type == "Team" and id in access.team_ids(user))
        or (type == "User" and id == user.id)
    )


def _invalid(reason: str) -> Error:
    return Error(422, "Validation Failed", [reason])
