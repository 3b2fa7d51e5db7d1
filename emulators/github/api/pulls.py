"""Pull requests."""

from typing import Any, Literal

from sqlalchemy import func, select
from sqlalchemy.orm import InstrumentedAttribute, joinedload

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, Answer, Call, Unset, Unsupported
from ..declaration import PULL, PULLS, api
from ..domain import access, accounts, gates, issues, merges, pulls
from ..domain.pulls import Comparison
from ..errors import NotFound
from ..models import Pull, Repository, Review, ReviewComment
from ..paging import Direction, Page, ordered
from ..times import stamp
from .arguments import InPull, InRepository
from .commits import as_asked, commit_at, render_diff
from .formats import node_id, urls
from .issues import State, count_in, eagerly, render_shared
from .repositories import render_repository

_SORTS: dict[str, InstrumentedAttribute[Any]] = {
    "created": Pull.created_at,
    "updated": Pull.updated_at,
    "popularity": Pull.comments_count,
}


@api.get(PULLS, id="pulls/list")
def list_pulls(
    call: Call,
    at: InRepository,
    page: Page,
    state: State | Literal["all"] = "open",
    head: str = "",
    base: str | None = None,
    sort: Literal["created", "updated", "popularity", "long-running"] = "created",
    direction: Direction | None = None,
) -> Answer:
    repository = at.repository(call)
    if sort not in _SORTS:
        raise Unsupported(f"sort={sort}")
    owner, colon, branch = head.partition(":")
    # GitHub ignores a head that doesn't name its owner.
    filters = ({"head": branch} if colon else {}) | ({"base": base} if base else {})
    query = select(Pull).filter_by(
        repository_id=repository.id, **filters, **({} if state == "all" else {"state": state})
    )
    if colon:
        query = query.where(func.lower(func.coalesce(Pull.fork_owner, repository.owner.login)) == owner.lower())
    query = ordered(query, direction or ("desc" if sort == "created" else "asc"), _SORTS[sort], Pull.id)
    total = None if filters else count_in(state, repository.pulls_count, repository.open_pulls_count)
    return page.of(call, query, render_simple_pull, total=total, eager=[*eagerly(), joinedload(Pull.review_requests)])


@api.get(PULL, id="pulls/get")
def get_pull(call: Call, at: InPull) -> Pull | Answer:
    pull = at.pull(call)
    return as_asked(call, Comparison(call, pull)) or pull


@api.post(PULLS, id="pulls/create", scope="public_repo", effect=PUBLISH, status=201)
def create_pull(
    call: Call,
    at: InRepository,
    head: str,
    base: str,
    title: str = "",
    body: str | None = None,
    draft: bool | None = None,
    head_repo: str | None = None,
    maintainer_can_modify: bool | None = None,
) -> Pull:
    repository, modifiable = at.repository(call), maintainer_can_modify is not False
    return pulls.create(
        call,
        repository,
        title,
        body,
        head,
        base,
        draft=bool(draft),
        head_repo=head_repo,
        maintainer_can_modify=modifiable,
    )


@api.patch(PULL, id="pulls/update", scope="public_repo", effect=PERMISSION | PUBLISH)
def update_pull(
    call: Call,
    at: InPull,
    title: str | None = None,
    body: str | Unset | None = UNSET,
    state: State | None = None,
    base: str | None = None,
    maintainer_can_modify: bool | None = None,
) -> Pull:
    pull = at.pull(call)
    issues.edit(call, pull, title, body)
    pulls.set_base(call, pull, base or pull.base)
    pulls.set_state(call, pull, state or pull.state)
    if maintainer_can_modify is not None:
        pulls.let_maintainers_modify(call, pull, maintainer_can_modify)
    return pull


@api.get(f"{PULL}/files", id="pulls/list-files")
def list_pull_files(call: Call, at: InPull, page: Page) -> Answer:
    comparison = Comparison(call, at.pull(call))
    return page.among(call, comparison.diffs, lambda call, diff: render_diff(call, diff, comparison.head))


@api.get(f"{PULL}/commits", id="pulls/list-commits")
def list_pull_commits(call: Call, at: InPull, page: Page) -> Answer:
    return page.among(call, Comparison(call, at.pull(call)).commits)


@api.get(f"{PULL}/merge", id="pulls/check-if-merged")
def check_merged(call: Call, at: InPull) -> None:
    if not at.pull(call).merged:
        raise NotFound


@api.put(f"{PULL}/merge", id="pulls/merge", scope="public_repo", effect=PUBLISH | DESTRUCTIVE)
def merge_pull(
    call: Call,
    at: InPull,
    merge_method: merges.Method | None = None,
    commit_title: str | None = None,
    commit_message: str | None = None,
    sha: str | None = None,
) -> dict[str, Any]:
    commit = merges.merge(call, at.pull(call), merge_method or "merge", commit_title, commit_message, sha)
    return {"sha": commit.sha, "merged": True, "message": "Pull Request successfully merged"}


@api.put(
    f"{PULL}/update-branch", id="pulls/update-branch", scope="public_repo", effect=PUBLISH | DESTRUCTIVE, status=202
)
def update_branch(call: Call, at: InPull, expected_head_sha: str | None = None) -> dict[str, str]:
    merges.update_branch(call, pull := at.pull(call), expected_head_sha)
    return {"message": "Updating pull request branch.", "url": f"{urls(call, pull.repository)[0]}/pulls/{pull.number}"}


@api.get("/repos/{owner}/{repo}/commits/{commit_sha*}/pulls", id="repos/list-pull-requests-associated-with-commit")
def list_pulls_of_commit(call: Call, at: InRepository, commit_sha: str, page: Page) -> Answer:
    return page.among(call, pulls.bringing(call, commit_at(call, at, commit_sha)), render_simple_pull)


@api.job(pulls.AUTO_MERGE, effect=PUBLISH | DESTRUCTIVE)
def auto_merge(call: Call, id: int) -> None:
    if pull := call.get(Pull, id):
        merges.merge_if_ready(call, pull)


@api.renders(Pull)
def render_pull(call: Call, pull: Pull) -> dict[str, Any]:
    comparison, is_open = Comparison(call, pull), pull.state == "open"
    mergeable = comparison.merged_tree is not None if is_open else None
    remarks = select(func.count()).select_from(ReviewComment).join(Review)
    return render_simple_pull(call, pull) | {
        "requested_teams": [
            {key: value for key, value in call.render(team).items() if key != "parent"} for team in pull.requested_teams
        ],
        "merged": pull.merged,
        "mergeable": mergeable,
        "rebaseable": mergeable and comparison.rebased is not None,
        "mergeable_state": gates.mergeable_state(call, pull, comparison),
        "merged_by": pull.merged_by,
        "comments": pull.comments_count,
        "review_comments": call.db.scalar(remarks.where(Review.pull_id == pull.id, Review.state != "PENDING")),
        "maintainer_can_modify": pull.maintainer_can_modify and is_open,
        "commits": len(comparison.commits),
        "additions": sum(diff.additions for diff in comparison.diffs),
        "deletions": sum(diff.deletions for diff in comparison.diffs),
        "changed_files": len(comparison.diffs),
    }


def render_simple_pull(call: Call, pull: Pull) -> dict[str, Any]:
    """The shape in lists, which leaves out all that needs git."""
    repository, number = pull.repository, pull.number
    url, site = urls(call, repository)
    links = {
        "self": f"{url}/pulls/{number}",
        "html": f"{site}/pull/{number}",
        "issue": f"{url}/issues/{number}",
        "comments": f"{url}/issues/{number}/comments",
        "review_comments": f"{url}/pulls/{number}/comments",
        "review_comment": f"{url}/pulls/comments{{/number}}",
        "commits": f"{url}/pulls/{number}/commits",
        "statuses": f"{url}/statuses/{pull.head_sha}",
    }
    home = {"user": repository.owner, "repo": render_repository(call, repository)}
    source = _fork(call, pull) if pull.fork_owner else home
    return {
        "id": pull.pull_id,
        "node_id": node_id("PR", repository.id, pull.pull_id),
        **{"url" if name == "self" else f"{name}_url": link for name, link in links.items()},
        "diff_url": f"{links['html']}.diff",
        "patch_url": f"{links['html']}.patch",
        **render_shared(pull, url),
        "merged_at": stamp(pull.merged_at),
        "merge_commit_sha": pull.merge_commit_sha,
        "requested_reviewers": pull.requested_reviewers,
        "requested_teams": pull.requested_teams,
        "draft": pull.draft,
        "head": {"label": f"{pull.head_owner}:{pull.head}", "ref": pull.head, "sha": pull.head_sha, **source},
        "base": {"label": f"{repository.owner.login}:{pull.base}", "ref": pull.base, "sha": pull.base_sha, **home},
        "_links": {name: {"href": link} for name, link in links.items()},
        "auto_merge": pull.auto_merge and _auto_merge(pull),
    }


def render_minimal_pull(call: Call, pull: Pull) -> dict[str, Any]:
    """The shape in checks and events."""

    def home(repository: Repository) -> dict[str, Any]:
        return {"id": repository.id, "url": urls(call, repository)[0], "name": repository.name}

    source = pull.fork if pull.fork and access.role(call, pull.fork) else pull.repository
    return {
        "id": pull.pull_id,
        "number": pull.number,
        "url": f"{urls(call, pull.repository)[0]}/pulls/{pull.number}",
        "head": {"ref": pull.head, "sha": pull.head_sha, "repo": home(source)},
        "base": {"ref": pull.base, "sha": pull.base_sha, "repo": home(pull.repository)},
    }


def _fork(call: Call, pull: Pull) -> dict[str, Any]:
    visible = pull.fork if pull.fork and access.role(call, pull.fork) else None
    return {"user": accounts.named(call, pull.head_owner), "repo": visible and render_repository(call, visible)}


def _auto_merge(pull: Pull) -> dict[str, Any]:
    return {
        "enabled_by": pull.auto_merge_by,
        "merge_method": pull.auto_merge,
        "commit_title": pull.auto_merge_title or "",
        "commit_message": pull.auto_merge_message or "",
    }
