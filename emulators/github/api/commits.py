"""Commits, and what they changed."""

from collections import Counter
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from sqlalchemy import func, select

from ...core import Answer, Call, Time
from ..declaration import api
from ..dialect import media_type
from ..domain import checks, comparisons, contents, git, refs
from ..domain.git import diffs
from ..domain.git.spans import Span
from ..errors import found
from ..models import Account, Commit, CommitComment
from ..paging import Page
from ..times import stamp
from .arguments import InRepository
from .formats import node_id, urls

_PAGES = {"html": "", "diff": ".diff", "patch": ".patch"}
UNSIGNED = {"verified": False, "reason": "unsigned", "signature": None, "payload": None, "verified_at": None}


@dataclass
class FilePage(Page):
    usual_size = largest_size = 300


@dataclass
class CommitPage(Page):
    usual_size = largest_size = 250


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
    refs.require_history(call, repository := at.repository(call))
    tip = found(git.history(call, repository).resolve(sha))
    wanted = (
        one
        for one in contents.log(call, tip, path, since, until)
        if _is(author, one.author, one.author_email) and _is(committer, one.committer, one.committer_email)
    )
    return page.among(call, wanted, total=None if path or author or committer or since or until else tip.depth)


@api.get("/repos/{owner}/{repo}/commits/{ref*}", id="repos/get-commit")
def get_commit(call: Call, at: InRepository, ref: str, page: FilePage) -> Answer:
    commit = commit_at(call, at, ref)
    if media_type(call) == "sha":
        return Answer(commit.sha.encode(), headers={"Content-Type": "application/vnd.github.sha; charset=utf-8"})
    if text := as_asked(call, commit):
        return text
    changed = contents.changes(call, commit)
    files = page.among(call, changed, lambda call, diff: render_diff(call, diff, commit))
    additions, deletions = sum(diff.additions for diff in changed), sum(diff.deletions for diff in changed)
    stats = {"total": additions + deletions, "additions": additions, "deletions": deletions}
    return Answer(render_commit(call, commit) | {"stats": stats, "files": files.body}, headers=files.headers)


@api.get("/repos/{owner}/{repo}/compare/{basehead*}", id="repos/compare-commits-with-basehead")
def compare_with_basehead(call: Call, at: InRepository, basehead: str, page: CommitPage) -> Answer:
    repository = at.repository(call)
    span = comparisons.compare(call, repository, basehead)
    if text := as_asked(call, span):
        return text
    (url, site), commits = urls(call, repository), page.among(call, span.commits)
    ends = "...".join(f"{one.repository.owner.login}:{one.sha[:7]}" for one in (span.base, span.head))
    files = (
        [render_diff(call, diff, span.head) for diff in span.diffs[: FilePage.largest_size]] if page.page == 1 else []
    )
    comparison = {
        "url": f"{url}/compare/{basehead}",
        **{f"{name}_url": f"{site}/compare/{basehead}{ending}" for name, ending in _PAGES.items()},
        "permalink_url": f"{site}/compare/{ends}",
        "base_commit": span.base,
        "merge_base_commit": span.fork,
        "status": span.status,
        "ahead_by": len(span.commits),
        "behind_by": span.behind_by,
        "total_commits": len(span.commits),
        "commits": commits.body,
        "files": files,
    }
    return Answer(comparison, headers=commits.headers)


@api.get("/repos/{owner}/{repo}/compare/{base}...{head}", id="repos/compare-commits")
def compare(call: Call, at: InRepository, base: str, head: str, page: CommitPage) -> Answer:
    return compare_with_basehead(call, at, f"{base}...{head}", page)


@api.get("/repos/{owner}/{repo}/contributors", id="repos/list-contributors")
def list_contributors(call: Call, at: InRepository, page: Page, anon: str = "") -> Answer | None:
    history = git.history(call, at.repository(call))
    if (default := history.branch()) is None:
        return None
    counts = Counter(one.author or (one.author_name, one.author_email) for one in history.log(default.sha))
    listed = (
        (call.render(who) if isinstance(who, Account) else {"name": who[0], "email": who[1], "type": "Anonymous"})
        | {"contributions": count}
        for who, count in counts.most_common()
        if isinstance(who, Account) or anon.lower() in ("1", "true")
    )
    return page.among(call, listed)


def commit_at(call: Call, at: InRepository, revision: str) -> Commit:
    refs.require_history(call, repository := at.repository(call))
    return checks.commit_at(call, repository, revision)


def as_asked(call: Call, what: Commit | Span) -> Answer | None:
    """The answer to a request for the `diff` or the `patch` media type."""
    return as_text(call, form, what) if (form := media_type(call) or "") in ("diff", "patch") else None


def as_text(call: Call, form: str, what: Commit | Span) -> Answer:
    if form == "diff":
        text = "".join(
            diff.unified() for diff in (what.diffs if isinstance(what, Span) else contents.changes(call, what))
        )
    else:
        commits = [one for one in what.commits if len(one.parents) < 2] if isinstance(what, Span) else [what]
        text = "\n".join(
            diffs.as_mail(commit, contents.changes(call, commit), f" {n}/{len(commits)}" if commits[1:] else "")
            for n, commit in enumerate(commits, 1)
        )
    type = "text/plain" if call.operation.host else f"application/vnd.github.{form}"
    return Answer(text.encode(), headers={"Content-Type": f"{type}; charset=utf-8"})


def _comment_counts(call: Call, repository_id: int) -> dict[str, int]:
    if (key := (CommitComment, repository_id)) not in call.memo:
        query = select(CommitComment.commit_id, func.count()).filter_by(repository_id=repository_id)
        call.memo[key] = {row[0]: row[1] for row in call.db.execute(query.group_by(CommitComment.commit_id))}
    counts: dict[str, int] = call.memo[key]
    return counts


@api.renders(Commit)
def render_commit(call: Call, commit: Commit) -> dict[str, Any]:
    inner = render_git_commit(call, commit, parents_under="commits")
    url = f"{urls(call, commit.repository)[0]}/commits/{commit.sha}"
    outer = {key: inner.pop(key) for key in ("sha", "node_id", "html_url", "parents")}
    return outer | {
        "commit": inner | {"comment_count": _comment_counts(call, commit.repository_id).get(commit.sha, 0)},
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
        "verification": UNSIGNED,
    }


def render_head_commit(commit: Commit) -> dict[str, Any]:
    """The shape in check suites and runs."""
    return {
        "id": commit.sha,
        "tree_id": commit.tree,
        "message": commit.message.rstrip("\n"),
        "timestamp": stamp(commit.committed_at),
        "author": {"name": commit.author_name, "email": commit.author_email},
        "committer": {"name": commit.committer_name, "email": commit.committer_email},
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
