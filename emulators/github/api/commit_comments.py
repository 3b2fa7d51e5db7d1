"""Comments on commits."""

from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, Answer, Call
from ..declaration import api
from ..domain import commit_comments
from ..models import CommitComment
from ..paging import Page
from .arguments import Id, InRepository
from .commits import commit_at
from .formats import columns, node_id, rollup, stamps, urls

_ON_COMMIT = "/repos/{owner}/{repo}/commits/{commit_sha*}/comments"
_COMMENTS = "/repos/{owner}/{repo}/comments"
_COMMENT = _COMMENTS + "/{comment_id}"


@api.get(_COMMENTS, id="repos/list-commit-comments-for-repo")
def list_all_commit_comments(call: Call, at: InRepository, page: Page) -> Answer:
    return page.of(
        call, select(CommitComment).filter_by(repository_id=at.repository(call).id).order_by(CommitComment.id)
    )


@api.get(_ON_COMMIT, id="repos/list-comments-for-commit")
def list_commit_comments(call: Call, at: InRepository, commit_sha: str, page: Page) -> Answer:
    commit = commit_at(call, at, commit_sha)
    query = select(CommitComment).filter_by(repository_id=commit.repository_id, commit_id=commit.sha)
    return page.of(call, query.order_by(CommitComment.id))


@api.post(_ON_COMMIT, id="repos/create-commit-comment", scope="public_repo", effect=PUBLISH, status=201)
def create_commit_comment(
    call: Call,
    at: InRepository,
    commit_sha: str,
    body: str,
    path: str | None = None,
    position: Id | None = None,
    line: Id | None = None,
) -> CommitComment:
    return commit_comments.create(call, at.repository(call), commit_sha, body, path, position, line)


@api.get(_COMMENT, id="repos/get-commit-comment")
def get_commit_comment(call: Call, at: InRepository, comment_id: Id) -> CommitComment:
    return commit_comments.find(call, at.repository(call), comment_id)


@api.patch(_COMMENT, id="repos/update-commit-comment", scope="public_repo", effect=PUBLISH)
def update_commit_comment(call: Call, at: InRepository, comment_id: Id, body: str) -> CommitComment:
    return commit_comments.update(call, get_commit_comment(call, at, comment_id), body)


@api.delete(_COMMENT, id="repos/delete-commit-comment", scope="public_repo", effect=DESTRUCTIVE)
def delete_commit_comment(call: Call, at: InRepository, comment_id: Id) -> None:
    commit_comments.delete(call, get_commit_comment(call, at, comment_id))


@api.renders(CommitComment)
def render_commit_comment(call: Call, comment: CommitComment) -> dict[str, Any]:
    url, site = urls(call, comment.repository)
    return {
        **columns(comment, "id body path position line commit_id user author_association"),
        "url": f"{url}/comments/{comment.id}",
        "html_url": f"{site}/commit/{comment.commit_id}#commitcomment-{comment.id}",
        "node_id": node_id("CC", comment.repository_id, comment.id),
        **stamps(comment),
        "reactions": rollup(comment, f"{url}/comments/{comment.id}"),
    }
