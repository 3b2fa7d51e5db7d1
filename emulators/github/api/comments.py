"""Comments on issues and pull requests."""

from typing import Any, Literal

from sqlalchemy import select, true
from sqlalchemy.orm import joinedload

from ...core import DESTRUCTIVE, PUBLISH, Answer, Call, Time
from ..declaration import api
from ..domain import comments
from ..models import Comment, Pull
from ..paging import Direction, Page, ordered
from ..times import stamp
from .arguments import Id, InIssue, InRepository
from .formats import node_id, rollup, urls

_ON_ISSUE = "/repos/{owner}/{repo}/issues/{issue_number}/comments"
_COMMENT = "/repos/{owner}/{repo}/issues/comments/{comment_id}"


@api.get(_ON_ISSUE, id="issues/list-comments")
def list_issue_comments(call: Call, at: InIssue, page: Page, since: Time | None = None) -> Answer:
    issue = at.issue(call)
    query = select(Comment).filter_by(issue_id=issue.id).where(Comment.updated_at >= since if since else true())
    return page.of(call, query.order_by(Comment.id), render_comment, total=None if since else issue.comments_count)


@api.get("/repos/{owner}/{repo}/issues/comments", id="issues/list-comments-for-repo")
def list_comments(
    call: Call,
    at: InRepository,
    page: Page,
    sort: Literal["created", "updated"] | None = None,
    direction: Direction = "asc",
    since: Time | None = None,
) -> Answer:
    query = select(Comment).filter_by(repository_id=at.repository(call).id)
    query = query.where(Comment.updated_at >= since if since else true())
    # The direction counts only beside a sort.
    query = ordered(query, direction, getattr(Comment, f"{sort}_at")) if sort else query
    return page.of(call, query.order_by(Comment.id), eager=[joinedload(Comment.issue)])


@api.get(_COMMENT, id="issues/get-comment")
def get_comment(call: Call, at: InRepository, comment_id: Id) -> Comment:
    return comments.find(call, at.repository(call), comment_id)


@api.post(_ON_ISSUE, id="issues/create-comment", scope="public_repo", effect=PUBLISH, status=201)
def create_comment(call: Call, at: InIssue, body: str) -> Comment:
    return comments.create(call, at.issue(call), body)


@api.patch(_COMMENT, id="issues/update-comment", scope="public_repo", effect=PUBLISH)
def update_comment(call: Call, at: InRepository, comment_id: Id, body: str) -> Comment:
    return comments.update(call, comments.find(call, at.repository(call), comment_id), body)


@api.delete(_COMMENT, id="issues/delete-comment", scope="public_repo", effect=DESTRUCTIVE)
def delete_comment(call: Call, at: InRepository, comment_id: Id) -> None:
    comments.delete(call, comments.find(call, at.repository(call), comment_id))


@api.renders(Comment)
def render_comment(call: Call, comment: Comment) -> dict[str, Any]:
    repository_url, site = urls(call, comment.repository)
    issue, url = comment.issue, f"{repository_url}/issues/comments/{comment.id}"
    page = f"{site}/{'pull' if isinstance(issue, Pull) else 'issues'}/{issue.number}"
    return {
        "url": url,
        "html_url": f"{page}#issuecomment-{comment.id}",
        "issue_url": f"{repository_url}/issues/{issue.number}",
        "id": comment.id,
        "node_id": node_id("IC", comment.repository_id, comment.id),
        "user": comment.user,
        "created_at": stamp(comment.created_at),
        "updated_at": stamp(comment.updated_at),
        "author_association": comment.author_association,
        "body": comment.body,
        "reactions": rollup(comment, url),
        "performed_via_github_app": None,
    }
