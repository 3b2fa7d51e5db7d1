"""Pull requests."""

from typing import Any, Literal

from sqlalchemy import func, select
from sqlalchemy.orm import InstrumentedAttribute, joinedload

from ...core import DESTRUCTIVE, PUBLISH, UNSET, Answer, Call, Unset, Unsupported
from ..declaration import api
from ..domain import issues, merges, pulls
from ..domain.pulls import Comparison
from ..errors import Invalid, NotFound
from ..models import Pull, Review, ReviewComment
from ..paging import Direction, Page, ordered
from .arguments import InPull, InRepository
from .commits import as_diff, render_diff
from .formats import node_id, stamp, urls
from .issues import State, count_in, eagerly, render_shared
from .repositories import render_repository

PULLS = "/repos/{owner}/{repo}/pulls"
PULL = PULLS + "/{pull_number}"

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
    if colon and owner.lower() != repository.owner.login.lower():
        return Answer([])
    query = select(Pull).filter_by(
        repository_id=repository.id, **filters, **({} if state == "all" else {"state": state})
    )
    query = ordered(query, direction or ("desc" if sort == "created" else "asc"), _SORTS[sort], Pull.id)
    total = None if filters else count_in(state, repository.pulls_count, repository.open_pulls_count)
    return page.of(call, query, render_simple_pull, total=total, eager=[*eagerly(), joinedload(Pull.review_requests)])


@api.get(PULL, id="pulls/get")
def get_pull(call: Call, at: InPull) -> Pull | Answer:
    pull = at.pull(call)
    return as_diff(call, lambda: Comparison(call, pull).diffs) or pull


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
    """`maintainer_can_modify` is about forks. Within one repository GitHub takes it, and answers false."""
    repository = at.repository(call)
    if head_repo and head_repo.lower() not in (repository.name.lower(), repository.full_name.lower()):
        raise Invalid("PullRequest", "invalid", field="head_repo")
    return pulls.create(call, repository, title, body, head, base, draft=bool(draft))


@api.patch(PULL, id="pulls/update", scope="public_repo", effect=PUBLISH)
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


@api.renders(Pull)
def render_pull(call: Call, pull: Pull) -> dict[str, Any]:
    comparison, is_open = Comparison(call, pull), pull.state == "open"
    mergeable = comparison.merged_tree is not None if is_open else None
    remarks = select(func.count()).select_from(ReviewComment).join(Review)
    return render_simple_pull(call, pull) | {
        "merged": pull.merged,
        "mergeable": mergeable,
        "rebaseable": mergeable and comparison.rebased is not None,
        "mergeable_state": "unknown"
        if not is_open
        else "dirty"
        if not mergeable
        else "draft"
        if pull.draft
        else "clean",
        "merged_by": pull.merged_by,
        "comments": pull.comments_count,
        "review_comments": call.db.scalar(remarks.where(Review.pull_id == pull.id, Review.state != "PENDING")),
        "maintainer_can_modify": False,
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
        "requested_teams": [],
        "draft": pull.draft,
        "head": {"label": f"{repository.owner.login}:{pull.head}", "ref": pull.head, "sha": pull.head_sha, **home},
        "base": {"label": f"{repository.owner.login}:{pull.base}", "ref": pull.base, "sha": pull.base_sha, **home},
        "_links": {name: {"href": link} for name, link in links.items()},
        "auto_merge": None,
    }
