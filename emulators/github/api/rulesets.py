"""The rulesets of repositories and organisations."""

from collections.abc import Callable
from typing import Any

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, Answer, Call, Unset
from ..declaration import api
from ..domain import access, rulesets
from ..domain.rulesets import Enforcement, Terms
from ..models import Repository, Ruleset
from ..paging import Page
from .arguments import Id, InOrganization, InRepository, taking
from .formats import SITE, columns, node_id, stamps

_OF_REPOSITORY, _OF_ORGANIZATION = "/repos/{owner}/{repo}/rulesets", "/orgs/{org}/rulesets"


@api.get(_OF_REPOSITORY, id="repos/get-repo-rulesets")
def list_rulesets(call: Call, at: InRepository, page: Page, targets: str = "", includes_parents: bool = True) -> Answer:
    return _list(call, rulesets.of(call, at.repository(call), inherited=includes_parents), page, targets)


@api.get(_OF_ORGANIZATION, id="repos/get-org-rulesets", scope="admin:org")
def list_organization_rulesets(call: Call, at: InOrganization, page: Page, targets: str = "") -> Answer:
    return _list(call, rulesets.of(call, at.organization(call)), page, targets)


@api.get(_OF_REPOSITORY + "/{ruleset_id}", id="repos/get-repo-ruleset")
def get_ruleset(call: Call, at: InRepository, ruleset_id: Id, includes_parents: bool = True) -> dict[str, Any]:
    repository = at.repository(call)
    return _whole(call, rulesets.find(call, repository, ruleset_id, inherited=includes_parents), repository)


@api.get(_OF_ORGANIZATION + "/{ruleset_id}", id="repos/get-org-ruleset", scope="admin:org")
def get_organization_ruleset(call: Call, at: InOrganization, ruleset_id: Id) -> Ruleset:
    return rulesets.find(call, at.organization(call), ruleset_id)


@api.get("/repos/{owner}/{repo}/rules/branches/{branch*}", id="repos/get-branch-rules")
def list_branch_rules(call: Call, at: InRepository, branch: str, page: Page) -> Answer:
    rules = [
        rule | {f"ruleset_{key}": value for key, value in _origin(ruleset).items()}
        for ruleset in rulesets.over(call, at.repository(call), f"refs/heads/{branch}")
        for rule in rulesets.listed(ruleset)
    ]
    return page.among(call, rules)


def create_ruleset(call: Call, at: InRepository, name: str, enforcement: Enforcement, terms: Terms) -> Ruleset:
    return rulesets.create(call, at.target(call), name, enforcement, terms)


def update_ruleset(
    call: Call,
    at: InRepository,
    ruleset_id: Id,
    terms: Terms,
    name: str | Unset = UNSET,
    enforcement: Enforcement | Unset = UNSET,
) -> Ruleset:
    return rulesets.update(call, rulesets.find(call, at.target(call), ruleset_id), name, enforcement, terms)


def delete_ruleset(call: Call, at: InRepository, ruleset_id: Id) -> None:
    rulesets.delete(call, rulesets.find(call, at.target(call), ruleset_id))


def _serve(word: str, path: str, scope: str, place: Callable[[Any], Any]) -> None:
    one = path + "/{ruleset_id}"
    api.post(path, id=f"repos/create-{word}-ruleset", scope=scope, effect=PERMISSION | PUBLISH, status=201)(
        place(create_ruleset)
    )
    api.put(one, id=f"repos/update-{word}-ruleset", scope=scope, effect=PERMISSION | PUBLISH)(place(update_ruleset))
    api.delete(one, id=f"repos/delete-{word}-ruleset", scope=scope, effect=PERMISSION | DESTRUCTIVE)(
        place(delete_ruleset)
    )


_serve("repo", _OF_REPOSITORY, "public_repo", lambda handler: handler)
_serve(
    "org",
    _OF_ORGANIZATION,
    "admin:org",
    lambda handler: taking(InOrganization, handler, handler.__name__.replace("_", "_organization_")),
)


@api.renders(Ruleset)
def render_ruleset(call: Call, ruleset: Ruleset) -> dict[str, Any]:
    return _whole(call, ruleset, ruleset.repository)


def _list(call: Call, found: list[Ruleset], page: Page, targets: str) -> Answer:
    return page.among(call, (one for one in found if not targets or one.target in targets.split(",")), _summary)


def _origin(ruleset: Ruleset) -> dict[str, Any]:
    type = "Repository" if ruleset.repository else "Organization"
    return {"id": ruleset.id, "source_type": type, "source": ruleset.source.full_name}


def _summary(call: Call, ruleset: Ruleset) -> dict[str, Any]:
    name, id = ruleset.source.full_name, ruleset.id
    links = {
        "self": f"{call.base_url}/{'repos' if ruleset.repository else 'orgs'}/{name}/rulesets/{id}",
        "html": f"{SITE}/{name}/rules/{id}"
        if ruleset.repository
        else f"{SITE}/organizations/{name}/settings/rules/{id}",
    }
    return {
        **_origin(ruleset),
        **columns(ruleset, "name target enforcement"),
        "node_id": node_id("RRS", ruleset.source.id, id),
        "_links": {key: {"href": link} for key, link in links.items()},
        **stamps(ruleset),
    }


def _whole(call: Call, ruleset: Ruleset, within: Repository | None) -> dict[str, Any]:
    whole = _summary(call, ruleset) | {"conditions": ruleset.conditions or None, "rules": rulesets.listed(ruleset)}
    if rulesets.may_change(call, ruleset):
        whole["bypass_actors"] = ruleset.bypass_actors
    if within:
        mode = rulesets.bypass(access.viewer(call), ruleset, within) or "never"
        whole["current_user_can_bypass"] = "pull_requests_only" if mode == "pull_request" else mode
    return whole
