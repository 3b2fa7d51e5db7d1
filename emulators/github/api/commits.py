"""Commits, and what they changed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from ...core import Answer, Call, Unsupported
from ..declaration import api
from ..dialect import media_type
from ..domain import git, refs
from ..domain.git import diffs
from ..errors import Error, NotFound
from ..models import Account, Commit
from ..paging import Page
from .arguments import InRepository, Time
from .formats import node_id, stamp, urls

_UNSIGNED = {"verified": False, "reason": "unsigned", "signature": None, "payload": None, "verified_at": None}


@dataclass
class FilePage(Page):
    usual_size = largest_size = 300


@api.get("/repos/{owner}/{repo}/commits", id="repos/list-commits")
def list_commits(
    call: Call,
    at: InRepository,
    page: Page,
    sha: str | None = None,
    path: str = "",
    author: str | None = None,
    committer: str | None = None,
    since: Time | None = None,
    until: Time | None = None,
) -> Answer:
    repository, path = at.repository(call), path.strip("/")
    refs.require_history(call, repository)
    history = git.history(call, repository)
    if (tip := history.resolve(sha)) is None:
        raise NotFound

    def touches_path(commit: Commit) -> bool:
        store = git.store(call, repository)
        before = [store.entry(history[parent].tree, path) for parent in commit.parents]
        return store.entry(commit.tree, path) not in (before or [None])

    def wanted(commit: Commit) -> bool:
        return (
            (since or commit.committed_at) <= commit.committed_at <= (until or commit.committed_at)
            and _is(author, commit.author, commit.author_email)
            and _is(committer, commit.committer, commit.committer_email)
            and (not path or touches_path(commit))
        )

    if path or author or committer or since or until:
        return page.among(call, filter(wanted, history.log(tip.sha)))
    return page.among(call, history.log(tip.sha), total=tip.depth)


@api.get("/repos/{owner}/{repo}/commits/{ref*}", id="repos/get-commit")
def get_commit(call: Call, at: InRepository, ref: str, page: FilePage) -> Answer:
    repository = at.repository(call)
    refs.require_history(call, repository)
    history = git.history(call, repository)
    if (commit := history.resolve(ref)) is None:
        raise Error(422, f"No commit found for SHA: {ref}")
    if media_type(call) == "sha":
        return Answer(commit.sha.encode(), headers={"Content-Type": "application/vnd.github.sha; charset=utf-8"})
    parent_tree = history[commit.parents[0]].tree if commit.parents else None
    changed = diffs.between(git.store(call, repository), parent_tree, commit.tree)
    if text := as_diff(call, lambda: changed):
        return text
    files = page.among(call, changed, lambda call, diff: render_diff(call, diff, commit))
    additions, deletions = sum(diff.additions for diff in changed), sum(diff.deletions for diff in changed)
    stats = {"total": additions + deletions, "additions": additions, "deletions": deletions}
    return Answer(render_commit(call, commit) | {"stats": stats, "files": files.body}, headers=files.headers)


def as_diff(call: Call, changed: Callable[[], list[diffs.Diff]]) -> Answer | None:
    """The answer to a request for the `diff` media type."""
    if media_type(call) == "patch":
        raise Unsupported("the media type patch")
    if media_type(call) != "diff":
        return None
    text = "".join(diff.unified() for diff in changed())
    return Answer(text.encode(), headers={"Content-Type": "application/vnd.github.diff; charset=utf-8"})


@api.renders(Commit)
def render_commit(call: Call, commit: Commit) -> dict[str, Any]:
    inner = render_git_commit(call, commit, parents_under="commits")
    url = f"{urls(call, commit.repository)[0]}/commits/{commit.sha}"
    outer = {key: inner.pop(key) for key in ("sha", "node_id", "html_url", "parents")}
    return outer | {
        "commit": inner | {"comment_count": 0},
        "url": url,
        "comments_url": f"{url}/comments",
        "author": commit.author,
        "committer": commit.committer,
    }


def render_git_commit(call: Call, commit: Commit, parents_under: str = "git/commits") -> dict[str, Any]:
    url, site = urls(call, commit.repository)
    return {
        "sha": commit.sha,
        "node_id": node_id("C", commit.repository_id, commit.sha),
        "url": f"{url}/git/commits/{commit.sha}",
        "html_url": f"{site}/commit/{commit.sha}",
        "author": {"name": commit.author_name, "email": commit.author_email, "date": stamp(commit.authored_at)},
        "committer": {
            "name": commit.committer_name,
            "email": commit.committer_email,
            "date": stamp(commit.committed_at),
        },
        "tree": {"sha": commit.tree, "url": f"{url}/git/trees/{commit.tree}"},
        "message": commit.message.rstrip("\n"),
        "parents": [
            {"sha": sha, "url": f"{url}/{parents_under}/{sha}", "html_url": f"{site}/commit/{sha}"}
            for sha in commit.parents
        ],
        "verification": _UNSIGNED,
    }


def render_diff(call: Call, diff: diffs.Diff, commit: Commit) -> dict[str, Any]:
    url, site = urls(call, commit.repository)
    change, path = diff.change, quote(diff.change.path, safe="")
    return {
        "sha": entry.sha if (entry := change.new or change.old) else None,
        "filename": change.path,
        "status": change.status,
        "additions": diff.additions,
        "deletions": diff.deletions,
        "changes": diff.additions + diff.deletions,
        "blob_url": f"{site}/blob/{commit.sha}/{path}",
        "raw_url": f"{site}/raw/{commit.sha}/{path}",
        "contents_url": f"{url}/contents/{path}?ref={commit.sha}",
        **({"patch": diff.patch} if diff.lines else {}),
        **({"previous_filename": change.previous_path} if change.status == "renamed" else {}),
    }


def _is(wanted: str | None, user: Account | None, email: str) -> bool:
    return wanted is None or wanted.lower() in (email.lower(), user and user.login.lower())
