"""Forks, and repositories made from templates."""

from typing import Any, Literal

from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, Answer, Call
from ..declaration import REPOSITORY, api
from ..domain import access, accounts, forks, merges, repositories, templates
from ..errors import Invalid
from ..models import Repository
from ..paging import Page, ordered
from .arguments import InRepository
from .repositories import render_repository

_HOW = {"fast-forward": "fast-forwarded", "merge": "merged"}


@api.get(f"{REPOSITORY}/forks", id="repos/list-forks")
def list_forks(
    call: Call, at: InRepository, page: Page, sort: Literal["newest", "oldest", "stargazers", "watchers"] = "newest"
) -> Answer:
    query = select(Repository).filter_by(parent_id=at.repository(call).id).where(access.visible(call))
    column = Repository.created_at if sort in ("newest", "oldest") else Repository.stargazers_count
    query = ordered(query, "asc" if sort == "oldest" else "desc", column, Repository.id)
    return page.of(call, query, render_repository)


@api.post(f"{REPOSITORY}/forks", id="repos/create-fork", scope="public_repo", effect=PUBLISH, status=202)
def create_fork(
    call: Call,
    at: InRepository,
    organization: str | None = None,
    name: str | None = None,
    default_branch_only: bool = False,
) -> Repository:
    parent = at.repository(call)
    if (owner := accounts.named(call, organization, "Organization") if organization else access.caller(call)) is None:
        raise Invalid("Fork", "invalid", field="organization")
    return forks.create(call, parent, owner, name, default_branch_only=default_branch_only)


@api.post(
    "/repos/{template_owner}/{template_repo}/generate",
    id="repos/create-using-template",
    scope="public_repo",
    effect=PUBLISH,
    status=201,
)
def create_from_template(
    call: Call,
    template_owner: str,
    template_repo: str,
    name: str,
    owner: str | None = None,
    description: str | None = None,
    include_all_branches: bool = False,
    private: bool = False,
) -> Repository:
    template = repositories.find(call, f"{template_owner}/{template_repo}")
    if (account := accounts.named(call, owner) if owner else access.caller(call)) is None:
        raise Invalid("Repository", "invalid", field="owner")
    return templates.generate(
        call, template, account, name, description, private=private, include_all_branches=include_all_branches
    )


@api.post(f"{REPOSITORY}/merge-upstream", id="repos/merge-upstream", scope="public_repo", effect=PUBLISH | DESTRUCTIVE)
def merge_upstream(call: Call, at: InRepository, branch: str) -> dict[str, Any]:
    how, label = merges.merge_upstream(call, at.repository(call), branch)
    told = (
        f"Successfully fetched and {_HOW[how]} from upstream"
        if how in _HOW
        else "This branch is not behind the upstream"
    )
    return {"message": f"{told} {label}.", "merge_type": how, "base_branch": label}
