"""A branch's protection, as a whole and rule by rule."""

from dataclasses import dataclass
from typing import Any, NotRequired
from urllib.parse import quote

from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, Bundle, Call, Unset, Unsupported
from ..declaration import api
from ..domain import accounts, protections
from ..errors import NotFound
from ..models import Protection
from .arguments import InRepository
from .formats import urls

BRANCH = "/repos/{owner}/{repo}/branches/{branch*}"
PROTECTION = f"{BRANCH}/protection"
CHANGING: dict[str, Any] = {"scope": "public_repo", "effect": PERMISSION | PUBLISH}

_CHECKS, _REVIEWS = f"{PROTECTION}/required_status_checks", f"{PROTECTION}/required_pull_request_reviews"
_PARTS = {
    "contexts": "Required status checks not enabled",
    "required_approving_review_count": "Required pull request reviews not enabled",
    "restrictions": "Push restrictions not enabled",
}
_REVIEW_SWITCHES = ("dismiss_stale_reviews", "require_code_owner_reviews", "require_last_push_approval")


class Check(TypedDict):
    context: str
    app_id: NotRequired[int | None]


class Checks(TypedDict, total=False):
    strict: bool
    contexts: list[str] | None
    checks: list[Check] | None


class Actors(TypedDict, total=False):
    users: list[str] | None
    teams: list[str] | None
    apps: list[str] | None


class Reviews(TypedDict, total=False):
    dismissal_restrictions: Actors | None
    bypass_pull_request_allowances: Actors | None
    dismiss_stale_reviews: bool
    require_code_owner_reviews: bool
    require_last_push_approval: bool
    required_approving_review_count: int


@dataclass
class Switches(Bundle):
    required_linear_history: bool | None = None
    allow_force_pushes: bool | None = None
    allow_deletions: bool | None = None
    block_creations: bool | None = None
    required_conversation_resolution: bool | None = None
    lock_branch: bool | None = None
    allow_fork_syncing: bool | None = None


@dataclass
class OnBranch(InRepository):
    branch: str

    def rules(self, call: Call, part: str | None = None) -> Protection:
        """The branch's protection, if it has this part. In a call that writes, for changing."""
        find = protections.begin if call.operation.writes else protections.find
        rules = find(call, self.repository(call), self.branch)
        if part and getattr(rules, part) is None:
            raise NotFound(_PARTS[part])
        return rules

    def change(self, call: Call, part: str | None = None, **values: Any) -> Protection:
        return protections.change(call, self.rules(call, part), **values)


@api.get(PROTECTION, id="repos/get-branch-protection")
def get_protection(call: Call, on: OnBranch) -> Protection:
    return on.rules(call)


@api.put(PROTECTION, id="repos/update-branch-protection", **CHANGING)
def protect(
    call: Call,
    on: OnBranch,
    required_status_checks: Checks | None,
    enforce_admins: bool | None,
    required_pull_request_reviews: Reviews | None,
    restrictions: Actors | None,
    switches: Switches,
) -> Protection:
    rules = protections.begin(call, on.repository(call), on.branch, create=True)
    values: dict[str, Any] = {name: bool(value) for name, value in vars(switches).items()}
    values |= protections.NO_CHECKS | protections.NO_REVIEWS | {"enforce_admins": bool(enforce_admins)}
    if required_status_checks is not None:
        values |= {"contexts": []} | _checks(required_status_checks)
    if required_pull_request_reviews is not None:
        values |= {"required_approving_review_count": 1} | _reviews(call, rules, required_pull_request_reviews)
    values["restrictions"] = None if restrictions is None else listed(call, rules, restrictions)
    return protections.change(call, rules, **values)


@api.delete(PROTECTION, id="repos/delete-branch-protection", scope="public_repo", effect=PERMISSION | DESTRUCTIVE)
def unprotect(call: Call, on: OnBranch) -> None:
    protections.remove(call, on.repository(call), on.branch)


@api.get(f"{PROTECTION}/enforce_admins", id="repos/get-admin-branch-protection")
def get_admin_enforcement(call: Call, on: OnBranch) -> dict[str, Any]:
    return _switch(call, on.rules(call), "enforce_admins")


@api.post(f"{PROTECTION}/enforce_admins", id="repos/set-admin-branch-protection", **CHANGING)
def enforce_on_admins(call: Call, on: OnBranch) -> dict[str, Any]:
    return _switch(call, on.change(call, enforce_admins=True), "enforce_admins")


@api.delete(f"{PROTECTION}/enforce_admins", id="repos/delete-admin-branch-protection", **CHANGING)
def exempt_admins(call: Call, on: OnBranch) -> None:
    on.change(call, enforce_admins=False)


@api.get(f"{PROTECTION}/required_signatures", id="repos/get-commit-signature-protection")
def get_signature_rule(call: Call, on: OnBranch) -> dict[str, Any]:
    return _switch(call, on.rules(call), "required_signatures")


@api.post(f"{PROTECTION}/required_signatures", id="repos/create-commit-signature-protection", **CHANGING)
def require_signatures(call: Call, on: OnBranch) -> dict[str, Any]:
    return _switch(call, on.change(call, required_signatures=True), "required_signatures")


@api.delete(f"{PROTECTION}/required_signatures", id="repos/delete-commit-signature-protection", **CHANGING)
def drop_signature_rule(call: Call, on: OnBranch) -> None:
    on.change(call, required_signatures=False)


@api.get(_REVIEWS, id="repos/get-pull-request-review-protection")
def get_review_rule(call: Call, on: OnBranch) -> dict[str, Any]:
    return _render_reviews(call, on.rules(call))


@api.patch(_REVIEWS, id="repos/update-pull-request-review-protection", **CHANGING)
def update_review_rule(
    call: Call,
    on: OnBranch,
    dismissal_restrictions: Actors | Unset | None = UNSET,
    bypass_pull_request_allowances: Actors | Unset | None = UNSET,
    dismiss_stale_reviews: bool | Unset = UNSET,
    require_code_owner_reviews: bool | Unset = UNSET,
    require_last_push_approval: bool | Unset = UNSET,
    required_approving_review_count: int | Unset = UNSET,
) -> dict[str, Any]:
    rules = on.rules(call)
    if required_approving_review_count is UNSET and rules.required_approving_review_count is None:
        required_approving_review_count = 1
    given = {
        "dismissal_restrictions": dismissal_restrictions,
        "bypass_pull_request_allowances": bypass_pull_request_allowances,
        "dismiss_stale_reviews": dismiss_stale_reviews,
        "require_code_owner_reviews": require_code_owner_reviews,
        "require_last_push_approval": require_last_push_approval,
        "required_approving_review_count": required_approving_review_count,
    }
    return _render_reviews(call, protections.change(call, rules, **_reviews(call, rules, given)))


@api.delete(_REVIEWS, id="repos/delete-pull-request-review-protection", **CHANGING)
def drop_review_rule(call: Call, on: OnBranch) -> None:
    on.change(call, None, **protections.NO_REVIEWS)


@api.get(_CHECKS, id="repos/get-status-checks-protection")
def get_check_rule(call: Call, on: OnBranch) -> dict[str, Any]:
    return _render_checks(call, on.rules(call, "contexts"))


@api.patch(_CHECKS, id="repos/update-status-check-protection", **CHANGING)
def update_check_rule(
    call: Call,
    on: OnBranch,
    strict: bool | None = None,
    contexts: list[str] | None = None,
    checks: list[Check] | None = None,
) -> dict[str, Any]:
    given = {"strict": strict, "contexts": contexts, "checks": checks}
    return _render_checks(call, on.change(call, "contexts", **_checks(given)))


@api.delete(_CHECKS, id="repos/remove-status-check-protection", **CHANGING)
def drop_check_rule(call: Call, on: OnBranch) -> None:
    on.change(call, "contexts", **protections.NO_CHECKS)


@api.get(f"{_CHECKS}/contexts", id="repos/get-all-status-check-contexts")
def list_required_contexts(call: Call, on: OnBranch) -> list[str]:
    return on.rules(call, "contexts").contexts or []


@api.put(f"{_CHECKS}/contexts", id="repos/set-status-check-contexts", **CHANGING)
def set_required_contexts(call: Call, on: OnBranch, contexts: list[str]) -> list[str]:
    return _set_contexts(call, on.rules(call, "contexts"), contexts)


@api.post(f"{_CHECKS}/contexts", id="repos/add-status-check-contexts", **CHANGING)
def add_required_contexts(call: Call, on: OnBranch, contexts: list[str]) -> list[str]:
    rules = on.rules(call, "contexts")
    return _set_contexts(call, rules, [*(rules.contexts or ()), *contexts])


@api.delete(f"{_CHECKS}/contexts", id="repos/remove-status-check-contexts", **CHANGING)
def remove_required_contexts(call: Call, on: OnBranch, contexts: list[str]) -> list[str]:
    rules = on.rules(call, "contexts")
    return _set_contexts(call, rules, [one for one in rules.contexts or () if one not in contexts])


def _set_contexts(call: Call, rules: Protection, contexts: list[str]) -> list[str]:
    apps = {name: app for name, app in (rules.context_apps or {}).items() if name in contexts}
    return (
        protections.change(call, rules, contexts=list(dict.fromkeys(contexts)), context_apps=apps or None).contexts
        or []
    )


def _checks(given: Any) -> dict[str, Any]:
    values = {} if given.get("strict") is None else {"strict": given["strict"]}
    if given.get("contexts") is None and given.get("checks") is None:
        return values
    checks = given.get("checks") or [{"context": name} for name in given.get("contexts") or ()]
    apps = {check["context"]: check["app_id"] for check in checks if (check.get("app_id") or 0) > 0}
    return values | {
        "contexts": list(dict.fromkeys(check["context"] for check in checks)),
        "context_apps": apps or None,
    }


def _reviews(call: Call, rules: Protection, given: Any) -> dict[str, Any]:
    """An empty object in place of some people switches their rule off."""
    return {
        name: (listed(call, rules, one) if one else None) if isinstance(one, dict) else one
        for name, one in given.items()
    }


def listed(call: Call, rules: Protection, actors: Any) -> list[str]:
    if actors.get("apps"):
        raise Unsupported("apps in a branch's protection")
    return protections.actors(call, rules.repository, actors.get("users") or (), actors.get("teams") or ())


@api.renders(Protection)
def render_protection(call: Call, rules: Protection) -> dict[str, Any]:
    whole = {
        "url": _url(call, rules),
        **{name: _switch(call, rules, name) for name in ("enforce_admins", "required_signatures")},
        **{name: {"enabled": getattr(rules, name)} for name in vars(Switches())},
    }
    if rules.contexts is not None:
        whole["required_status_checks"] = _render_checks(call, rules)
    if rules.required_approving_review_count is not None:
        whole["required_pull_request_reviews"] = _render_reviews(call, rules)
    if rules.restrictions is not None:
        whole["restrictions"] = render_restrictions(call, rules)
    return whole


def required_checks(rules: Protection | None) -> dict[str, Any]:
    contexts, apps = (rules.contexts or [], rules.context_apps or {}) if rules else ([], {})
    return {"contexts": contexts, "checks": [{"context": name, "app_id": apps.get(name)} for name in contexts]}


def render_restrictions(call: Call, rules: Protection) -> dict[str, Any]:
    url = f"{_url(call, rules)}/restrictions"
    links = {f"{name}_url": f"{url}/{name}" for name in ("users", "teams", "apps")}
    return {"url": url, **links, **_render_actors(call, rules, rules.restrictions)}


def _render_checks(call: Call, rules: Protection) -> dict[str, Any]:
    url = f"{_url(call, rules)}/required_status_checks"
    return {"url": url, "contexts_url": f"{url}/contexts", "strict": rules.strict, **required_checks(rules)}


def _render_reviews(call: Call, rules: Protection) -> dict[str, Any]:
    reviews = {
        "url": f"{_url(call, rules)}/required_pull_request_reviews",
        "required_approving_review_count": rules.required_approving_review_count or 0,
        **{name: getattr(rules, name) for name in _REVIEW_SWITCHES},
    }
    if rules.dismissal_restrictions is not None:
        url = f"{_url(call, rules)}/dismissal_restrictions"
        links = {"url": url, "users_url": f"{url}/users", "teams_url": f"{url}/teams"}
        reviews["dismissal_restrictions"] = links | _render_actors(call, rules, rules.dismissal_restrictions)
    if rules.bypass_pull_request_allowances:
        reviews["bypass_pull_request_allowances"] = _render_actors(call, rules, rules.bypass_pull_request_allowances)
    return reviews


def _render_actors(call: Call, rules: Protection, names: list[str] | None) -> dict[str, Any]:
    users = [user for name in names or () if (user := accounts.named(call, name))]
    return {"users": users, "teams": protections.teams_among(call, rules.repository, names or ()), "apps": []}


def _switch(call: Call, rules: Protection, name: str) -> dict[str, Any]:
    return {"url": f"{_url(call, rules)}/{name}", "enabled": getattr(rules, name)}


def _url(call: Call, rules: Protection) -> str:
    return f"{urls(call, rules.repository)[0]}/branches/{quote(rules.branch)}/protection"
