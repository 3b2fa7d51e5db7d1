"""Repositories."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, false, or_, select, true

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, Answer, Bundle, Call, Time
from ..declaration import api
from ..domain import access, accounts, forks, languages, repositories
from ..domain.access import Role
from ..domain.repositories import Settings
from ..errors import Error, Invalid
from ..models import Account, Repository
from ..paging import Direction, Page, ordered
from ..times import stamp
from .addresses import origin
from .arguments import InOrganization, InRepository
from .formats import columns, node_id, urls

Visibility = Literal["public", "private"]

_LINKS = {
    **{name: name for name in ("forks", "teams", "hooks", "events", "tags", "languages", "stargazers", "contributors")},
    **{name: name for name in ("subscribers", "subscription", "merges", "downloads", "deployments")},
    **{name: f"{name}{{/number}}" for name in ("comments", "issues", "pulls", "milestones")},
    "keys": "keys{/key_id}",
    "collaborators": "collaborators{/collaborator}",
    "issue_events": "issues/events{/number}",
    "assignees": "assignees{/user}",
    "branches": "branches{/branch}",
    "blobs": "git/blobs{/sha}",
    "git_tags": "git/tags{/sha}",
    "git_refs": "git/refs{/sha}",
    "trees": "git/trees{/sha}",
    "statuses": "statuses/{sha}",
    "commits": "commits{/sha}",
    "git_commits": "git/commits{/sha}",
    "issue_comment": "issues/comments{/number}",
    "contents": "contents/{+path}",
    "compare": "compare/{base}...{head}",
    "archive": "{archive_format}{/ref}",
    "notifications": "notifications{?since,all,participating}",
    "labels": "labels{/name}",
    "releases": "releases{/id}",
}
_COLUMNS = """id name full_name private visibility description homepage default_branch archived is_template has_issues
    has_projects has_downloads has_wiki has_discussions allow_forking web_commit_signoff_required open_issues_count"""
_MERGING = """allow_squash_merge allow_merge_commit allow_rebase_merge allow_auto_merge allow_update_branch
    delete_branch_on_merge squash_merge_commit_title squash_merge_commit_message
    merge_commit_title merge_commit_message"""
_SIMPLE = "id node_id name full_name owner private html_url description fork url"
_UNNOTICED: dict[str, Any] = {
    **dict.fromkeys(("has_pages", "disabled"), False),
    **dict.fromkeys(("language", "mirror_url", "license")),
}


@dataclass
class Listing(Page):
    sort: Literal["created", "updated", "pushed", "full_name"] | None = None
    direction: Direction | None = None

    def where(self, call: Call, usual_sort: str, *conditions: ColumnElement[bool]) -> Answer:
        sort = self.sort or usual_sort
        column = Repository.full_name if sort == "full_name" else getattr(Repository, f"{sort}_at")
        direction = self.direction or ("asc" if sort == "full_name" else "desc")
        query = ordered(select(Repository).where(*conditions), direction, column, Repository.id)
        return self.of(call, query, render_with_permissions)


@dataclass
class NewRepository(Bundle):
    name: str
    private: bool | None = None
    visibility: Visibility | None = None
    auto_init: bool = False

    def make(self, call: Call, owner: Account, settings: Settings) -> Repository:
        private = bool(_private(self.private, self.visibility))
        return repositories.create(call, owner, self.name, settings, private=private, auto_init=self.auto_init)


@api.get("/repos/{owner}/{repo}", id="repos/get")
def get_repository(call: Call, at: InRepository) -> Repository:
    return at.repository(call)


@api.get("/repos/{owner}/{repo}/languages", id="repos/list-languages")
def list_languages(call: Call, at: InRepository) -> dict[str, int]:
    return languages.sizes(call, at.repository(call))


@api.get("/user/repos", id="repos/list-for-authenticated-user")
def list_own_repositories(
    call: Call,
    listing: Listing,
    visibility: Literal["all", "public", "private"] | None = None,
    affiliation: str | None = None,
    type: Literal["all", "owner", "public", "private", "member"] | None = None,
    since: Time | None = None,
    before: Time | None = None,
) -> Answer:
    user = access.caller(call)
    if type and (visibility or affiliation):
        raise Error(422, "If you specify visibility or affiliation, you cannot specify type.")
    ways = access.affiliations(user)
    asked = [way.strip() for way in affiliation.split(",")] if affiliation else list(ways)
    if not ways.keys() >= set(asked):
        raise Invalid("Repository", "invalid", field="affiliation", value=affiliation)
    owned = {"owner": ways["owner"], "member": ~ways["owner"]}.get(type or "", true())
    return listing.where(
        call,
        "full_name",
        or_(*(ways[way] for way in asked)),
        access.visible(call),
        owned,
        _of_visibility(visibility or type),
        Repository.updated_at > since if since else true(),
        Repository.updated_at < before if before else true(),
    )


@api.get("/users/{username}/repos", id="repos/list-for-user")
def list_user_repositories(
    call: Call, username: str, listing: Listing, type: Literal["all", "owner", "member"] = "owner"
) -> Answer:
    user = accounts.find(call, username)
    owned, joined = Repository.owner_id == user.id, access.collaborates(user)
    return listing.where(
        call, "full_name", ~Repository.private, {"owner": owned, "member": joined, "all": owned | joined}[type]
    )


@api.get("/orgs/{org}/repos", id="repos/list-for-org")
def list_organization_repositories(
    call: Call,
    at: InOrganization,
    listing: Listing,
    type: Literal["all", "public", "private", "forks", "sources", "member"] = "all",
) -> Answer:
    owned, user = Repository.owner_id == at.organization(call).id, access.viewer(call)
    joined = or_(*access.affiliations(user).values()) if user else false()
    forked = Repository.parent_id.is_not(None)
    wanted = {"forks": forked, "sources": ~forked, "member": joined}.get(type, _of_visibility(type))
    return listing.where(call, "created", owned, access.visible(call), wanted)


@api.post("/user/repos", id="repos/create-for-authenticated-user", scope="public_repo", effect=PUBLISH, status=201)
def create_own_repository(call: Call, new: NewRepository, settings: Settings) -> Repository:
    return new.make(call, access.caller(call), settings)


@api.post("/orgs/{org}/repos", id="repos/create-in-org", scope="public_repo", effect=PUBLISH, status=201)
def create_organization_repository(
    call: Call, at: InOrganization, new: NewRepository, settings: Settings
) -> Repository:
    return new.make(call, at.organization(call), settings)


@api.patch("/repos/{owner}/{repo}", id="repos/update", scope="public_repo", effect=PERMISSION | PUBLISH | DESTRUCTIVE)
def update_repository(
    call: Call,
    at: InRepository,
    settings: Settings,
    name: str | None = None,
    private: bool | None = None,
    visibility: Visibility | None = None,
    default_branch: str | None = None,
    archived: bool | None = None,
) -> Repository:
    return repositories.update(
        call,
        at.repository(call),
        settings,
        name=name,
        private=_private(private, visibility),
        default_branch=default_branch,
        archived=archived,
    )


@api.delete("/repos/{owner}/{repo}", id="repos/delete", scope="delete_repo", effect=DESTRUCTIVE)
def delete_repository(call: Call, at: InRepository) -> None:
    repositories.delete(call, at.repository(call))


@api.renders(Repository)
def render_full_repository(call: Call, repository: Repository) -> dict[str, Any]:
    full = render_with_permissions(call, repository) | {
        "network_count": forks.source(repository).forks_count,
        "subscribers_count": repository.subscribers_count,
    }
    if repository.parent:
        origins = {"parent": repository.parent, "source": forks.source(repository)}
        full |= {name: render_repository(call, one) for name, one in origins.items() if access.role(call, one)}
    if repository.template and access.role(call, repository.template):
        full["template_repository"] = render_with_permissions(call, repository.template)
    if access.role(call, repository) >= Role.WRITE:
        full |= columns(repository, _MERGING)
        full["use_squash_pr_title_as_default"] = repository.squash_merge_commit_title == "PR_TITLE"
    if repository.owner.type == "Organization":
        full |= {"organization": repository.owner, "custom_properties": {}}
    return full


def render_repository(call: Call, repository: Repository) -> dict[str, Any]:
    """The shape that a repository has inside other objects."""
    url, html_url = urls(call, repository)
    return {
        **columns(repository, _COLUMNS),
        "node_id": node_id("R", repository.id),
        "owner": repository.owner,
        "html_url": html_url,
        "url": url,
        **{f"{name}_url": f"{url}/{rest}" for name, rest in _LINKS.items()},
        "git_url": f"git://github.com/{repository.full_name}.git",
        "ssh_url": f"git@github.com:{repository.full_name}.git",
        "clone_url": f"{origin(call, 'github.com')}/{repository.full_name}.git",
        "svn_url": html_url,
        "created_at": stamp(repository.created_at),
        "updated_at": stamp(repository.updated_at),
        "pushed_at": stamp(repository.pushed_at),
        "size": repository.stored_bytes // 1024,
        "fork": repository.parent is not None,
        **dict.fromkeys(("forks_count", "forks"), repository.forks_count),
        "open_issues": repository.open_issues_count,
        "topics": repository.topics,
        # What were once called watchers are stars now.
        **dict.fromkeys(("stargazers_count", "watchers_count", "watchers"), repository.stargazers_count),
        **_UNNOTICED,
    }


def render_simple_repository(call: Call, repository: Repository) -> dict[str, Any]:
    """The least shape that a repository has."""
    kept = {*_SIMPLE.split(), *(f"{name}_url" for name in _LINKS)}
    return {key: value for key, value in render_repository(call, repository).items() if key in kept}


def render_permissions(role: Role) -> dict[str, bool]:
    return {name: role >= Role.named(name) for name in ("admin", "maintain", "push", "triage", "pull")}


def render_with_permissions(call: Call, repository: Repository) -> dict[str, Any]:
    own = {"permissions": render_permissions(access.role(call, repository))} if call.token else {}
    return render_repository(call, repository) | own


def _private(private: bool | None, visibility: Visibility | None) -> bool | None:
    return visibility == "private" if visibility else private


def _of_visibility(word: str | None) -> ColumnElement[bool]:
    return Repository.private == (word == "private") if word in ("public", "private") else true()
