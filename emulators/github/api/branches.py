"""Branches, and merging one into another."""

from typing import Any
from urllib.parse import quote

from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, Answer, Call
from ..declaration import REPOSITORY, api
from ..domain import git, merges, protections, refs, rulesets
from ..errors import found
from ..models import Commit, Protection, Ref, Ruleset
from ..paging import Page
from .arguments import InRepository
from .commits import commit_at
from .formats import urls
from .protection import BRANCH, required_checks


@api.get(f"{REPOSITORY}/branches", id="repos/list-branches")
def list_branches(call: Call, at: InRepository, page: Page, protected: bool | None = None) -> Answer:
    repository = at.repository(call)
    here, active = {"repository_id": repository.id}, rulesets.active(call, repository)
    rules = {one.branch: one for one in call.all(select(Protection).filter_by(**here))}
    query = select(Ref).filter_by(**here, namespace="heads").order_by(Ref.name)

    def render(call: Call, ref: Ref) -> dict[str, Any]:
        return _short_branch(call, ref, rules.get(ref.name), active)

    if protected is None:
        return page.of(call, query, render)
    wanted = (ref for ref in call.all(query) if _is_protected(ref, rules.get(ref.name), active) == protected)
    return page.among(call, wanted, render)


@api.get(BRANCH, id="repos/get-branch")
def get_branch(call: Call, at: InRepository, branch: str) -> dict[str, Any]:
    ref = found(git.history(call, at.repository(call)).branch(branch), "Branch not found")
    return _branch(call, ref)


@api.post(f"{BRANCH}/rename", id="repos/rename-branch", scope="public_repo", effect=PUBLISH | DESTRUCTIVE, status=201)
def rename_branch(call: Call, at: InRepository, branch: str, new_name: str) -> dict[str, Any]:
    return _branch(call, refs.rename(call, at.repository(call), branch, new_name))


@api.get(REPOSITORY + "/commits/{commit_sha*}/branches-where-head", id="repos/list-branches-for-head-commit")
def list_branches_at(call: Call, at: InRepository, commit_sha: str) -> list[dict[str, Any]]:
    commit = commit_at(call, at, commit_sha)
    query = select(Ref).filter_by(repository_id=commit.repository_id, namespace="heads", sha=commit.sha)
    return [
        _bare_branch(call, ref, protections.of(call, ref.repository, ref.name), rulesets.active(call, ref.repository))
        for ref in call.all(query.order_by(Ref.name))
    ]


@api.post(f"{REPOSITORY}/merges", id="repos/merge", scope="public_repo", effect=PUBLISH | DESTRUCTIVE, status=201)
def merge_branch(
    call: Call, at: InRepository, base: str, head: str, commit_message: str | None = None
) -> Commit | None:
    return merges.merge_branches(call, at.repository(call), base, head, commit_message)


def _is_protected(ref: Ref, rules: Protection | None, active: list[Ruleset]) -> bool:
    return rules is not None or any(rulesets.covers(one, ref.repository, ref.ref) for one in active)


def _bare_branch(call: Call, ref: Ref, rules: Protection | None, active: list[Ruleset]) -> dict[str, Any]:
    commit = {"sha": ref.sha, "url": f"{urls(call, ref.repository)[0]}/commits/{ref.sha}"}
    return {"name": ref.name, "commit": commit, "protected": _is_protected(ref, rules, active)}


def _short_branch(call: Call, ref: Ref, rules: Protection | None, active: list[Ruleset]) -> dict[str, Any]:
    level = "off" if rules is None or rules.contexts is None else "everyone" if rules.enforce_admins else "non_admins"
    checks = {"enforcement_level": level, **required_checks(rules)}
    return _bare_branch(call, ref, rules, active) | {
        "protection": {"enabled": rules is not None, "required_status_checks": checks},
        "protection_url": f"{urls(call, ref.repository)[0]}/branches/{quote(ref.name)}/protection",
    }


def _branch(call: Call, ref: Ref) -> dict[str, Any]:
    url, site = urls(call, ref.repository)
    rules, active = protections.of(call, ref.repository, ref.name), rulesets.active(call, ref.repository)
    return _short_branch(call, ref, rules, active) | {
        "commit": git.history(call, ref.repository)[ref.sha],
        "_links": {"self": f"{url}/branches/{quote(ref.name)}", "html": f"{site}/tree/{quote(ref.name)}"},
    }
