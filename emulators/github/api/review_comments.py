"""Comments on a pull request's lines and files."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, select, true

from ...core import DESTRUCTIVE, PUBLISH, Answer, Call, Time
from ..declaration import PULL, PULLS, api
from ..domain import reviews, threads
from ..domain.remarks import Remark, Side
from ..errors import InvalidRequest, NotFound
from ..models import Pull, Review, ReviewComment
from ..paging import Direction, Page, ordered
from .arguments import Id, InPull, InRepository
from .formats import columns, node_id, rollup, stamps, urls
from .reviews import REVIEW, placed

_COMMENT = PULLS + "/comments/{comment_id}"


@dataclass
class Listing(Page):
    sort: Literal["created", "updated", "created_at"] | None = None
    direction: Direction = "asc"
    since: Time | None = None

    def where(self, call: Call, condition: ColumnElement[bool]) -> Answer:
        query = select(ReviewComment).join(Review).where(condition, Review.state != "PENDING")
        query = query.where(ReviewComment.updated_at >= self.since if self.since else true())
        column = ReviewComment.updated_at if self.sort == "updated" else ReviewComment.created_at
        query = ordered(query, self.direction, column) if self.sort else query
        return self.of(call, query.order_by(ReviewComment.id))


@api.get(f"{PULL}/comments", id="pulls/list-review-comments")
def list_review_comments(call: Call, at: InPull, listing: Listing) -> Answer:
    return listing.where(call, ReviewComment.pull_id == at.pull(call).id)


@api.get(f"{PULLS}/comments", id="pulls/list-review-comments-for-repo")
def list_all_review_comments(call: Call, at: InRepository, listing: Listing) -> Answer:
    here = select(Pull.id).where(Pull.repository_id == at.repository(call).id)
    return listing.where(call, ReviewComment.pull_id.in_(here))


@api.get(f"{REVIEW}/comments", id="pulls/list-comments-for-review")
def list_comments_of_review(call: Call, at: InPull, review_id: Id, page: Page) -> Answer:
    query = select(ReviewComment).filter_by(review_id=reviews.find(call, at.pull(call), review_id).id)
    return page.of(call, query.order_by(ReviewComment.id))


@api.post(f"{PULL}/comments", id="pulls/create-review-comment", scope="public_repo", effect=PUBLISH, status=201)
def create_review_comment(
    call: Call,
    at: InPull,
    body: str,
    commit_id: str | None = None,
    path: str | None = None,
    position: int | None = None,
    line: int | None = None,
    side: Side | None = None,
    start_line: int | None = None,
    start_side: Side | None = None,
    subject_type: Literal["line", "file", "LINE", "FILE"] | None = None,
    in_reply_to: Id | None = None,
) -> ReviewComment:
    if in_reply_to:
        return create_reply(call, at, in_reply_to, body)
    if not (commit_id and path):
        raise InvalidRequest(f'"{"path" if commit_id else "commit_id"}" wasn\'t supplied.')
    remark = Remark(path=path, body=body, position=position, line=line, side=side)
    remark["start_line"], remark["start_side"] = start_line, start_side
    remark["subject_type"] = "file" if subject_type in ("file", "FILE") else "line"
    return reviews.comment(call, at.pull(call), remark, commit_id)


@api.post(
    PULL + "/comments/{comment_id}/replies",
    id="pulls/create-reply-for-review-comment",
    scope="public_repo",
    effect=PUBLISH,
    status=201,
)
def create_reply(call: Call, at: InPull, comment_id: Id, body: str) -> ReviewComment:
    answered = get_review_comment(call, at, comment_id)
    if answered.pull is not at.pull(call):
        raise NotFound("Parent comment not found")
    return reviews.reply(call, answered, body)


@api.get(_COMMENT, id="pulls/get-review-comment")
def get_review_comment(call: Call, at: InRepository, comment_id: Id) -> ReviewComment:
    return threads.find(call, at.repository(call), comment_id)


@api.patch(_COMMENT, id="pulls/update-review-comment", scope="public_repo", effect=PUBLISH)
def update_review_comment(call: Call, at: InRepository, comment_id: Id, body: str) -> ReviewComment:
    return threads.update(call, get_review_comment(call, at, comment_id), body)


@api.delete(_COMMENT, id="pulls/delete-review-comment", scope="public_repo", effect=DESTRUCTIVE)
def delete_review_comment(call: Call, at: InRepository, comment_id: Id) -> None:
    threads.delete(call, get_review_comment(call, at, comment_id))


@api.renders(ReviewComment)
def render_review_comment(call: Call, comment: ReviewComment) -> dict[str, Any]:
    url = f"{urls(call, comment.pull.repository)[0]}/pulls/comments/{comment.id}"
    shared, line = placed(call, comment.review, f"discussion_r{comment.id}"), threads.line_now(call, comment)
    return {
        **shared,
        **columns(comment, "id body path diff_hunk side start_side"),
        **{f"original_{name}": getattr(comment, name) for name in ("position", "line", "start_line", "commit_id")},
        **({"in_reply_to_id": comment.in_reply_to_id} if comment.in_reply_to_id else {}),
        "url": url,
        "node_id": node_id("PRRC", comment.pull.repository_id, comment.id),
        "pull_request_review_id": comment.review.id,
        "commit_id": comment.pull.head_sha if line else comment.commit_id,
        "subject_type": comment.subject_type,
        "position": line and comment.position,
        "line": line,
        "start_line": threads.start_line_now(call, comment),
        **stamps(comment),
        "reactions": rollup(comment, url),
        "_links": shared["_links"] | {"self": {"href": url}},
    }
