"""Reviews of pull requests, and requests for them."""

from typing import Any, Literal

from sqlalchemy import ColumnElement, or_, select, true

from ...core import PUBLISH, Answer, Call, Unsupported
from ..declaration import api
from ..domain import pulls, reviews
from ..domain.events import Reviewed
from ..domain.reviews import Event, Remark
from ..models import Review, ReviewComment
from ..paging import Direction, Page, ordered
from .arguments import Id, InPull, Time
from .formats import NO_REACTIONS, node_id, stamp, urls
from .pulls import PULL, render_simple_pull


@api.get(f"{PULL}/reviews", id="pulls/list-reviews")
def list_reviews(call: Call, at: InPull, page: Page) -> Answer:
    pull = at.pull(call)
    return page.of(
        call, select(Review).filter_by(pull_id=pull.id).where(_visible(call)).order_by(Review.id), render_review
    )


@api.post(f"{PULL}/reviews", id="pulls/create-review", scope="public_repo", effect=PUBLISH)
def create_review(
    call: Call,
    at: InPull,
    event: Event | None = None,
    body: str | None = None,
    comments: list[Remark] | None = None,
    commit_id: str | None = None,
) -> Review:
    return reviews.create(call, at.pull(call), event, body, comments or (), commit_id)


@api.post(PULL + "/reviews/{review_id}/events", id="pulls/submit-review", scope="public_repo", effect=PUBLISH)
def submit_review(call: Call, at: InPull, review_id: Id, event: Event, body: str | None = None) -> Review:
    return reviews.submit(call, reviews.find(call, at.pull(call), review_id), event, body)


@api.get(f"{PULL}/comments", id="pulls/list-review-comments")
def list_review_comments(
    call: Call,
    at: InPull,
    page: Page,
    sort: Literal["created", "updated"] | None = None,
    direction: Direction = "asc",
    since: Time | None = None,
) -> Answer:
    pull = at.pull(call)
    query = select(ReviewComment).filter_by(pull_id=pull.id).join(Review).where(Review.state != "PENDING")
    query = query.where(ReviewComment.updated_at >= since if since else true())
    query = ordered(query, direction, getattr(ReviewComment, f"{sort}_at")) if sort else query
    return page.of(call, query.order_by(ReviewComment.id), render_review_comment)


@api.get(f"{PULL}/requested_reviewers", id="pulls/list-requested-reviewers")
def list_requested_reviewers(call: Call, at: InPull) -> dict[str, Any]:
    return {"users": at.pull(call).requested_reviewers, "teams": []}


@api.post(f"{PULL}/requested_reviewers", id="pulls/request-reviewers", scope="public_repo", status=201)
def request_reviewers(
    call: Call, at: InPull, reviewers: list[str] | None = None, team_reviewers: list[str] | None = None
) -> dict[str, Any]:
    pull = at.pull(call)
    if team_reviewers:
        raise Unsupported("reviews by teams")
    pulls.request_reviews(call, pull, reviewers or ())
    return render_simple_pull(call, pull)


@api.renders(Review)
def render_review(call: Call, review: Review) -> dict[str, Any]:
    return {
        **_placed(call, review, f"pullrequestreview-{review.id}"),
        "id": review.id,
        "node_id": node_id("PRR", review.pull.repository_id, review.id),
        "body": review.body,
        "state": review.state,
        **({"submitted_at": stamp(review.submitted_at)} if review.submitted_at else {}),
    }


@api.renders(ReviewComment)
def render_review_comment(call: Call, comment: ReviewComment) -> dict[str, Any]:
    url = f"{urls(call, comment.pull.repository)[0]}/pulls/comments/{comment.id}"
    placed = _placed(call, comment.review, f"discussion_r{comment.id}")
    place = {name: getattr(comment, name) for name in ("position", "line", "start_line")}
    return {
        **placed,
        "url": url,
        "id": comment.id,
        "node_id": node_id("PRRC", comment.pull.repository_id, comment.id),
        "pull_request_review_id": comment.review_id,
        "body": comment.body,
        "path": comment.path,
        "diff_hunk": comment.diff_hunk,
        **place,
        **{f"original_{name}": value for name, value in (place | {"commit_id": comment.review.commit_id}).items()},
        "side": comment.side,
        "start_side": comment.start_side,
        "subject_type": "line",
        "created_at": stamp(comment.created_at),
        "updated_at": stamp(comment.updated_at),
        "reactions": {"url": f"{url}/reactions", **NO_REACTIONS},
        "_links": placed["_links"] | {"self": {"href": url}},
    }


@api.renders(Reviewed)
def render_review_event(call: Call, event: Reviewed) -> dict[str, Any]:
    review = render_review(call, event.review) | {
        "state": event.review.state.lower(),
        "body": event.review.body or None,
    }
    return {"action": "submitted", "review": review, "pull_request": render_simple_pull(call, event.review.pull)}


def _placed(call: Call, review: Review, anchor: str) -> dict[str, Any]:
    """The fields that a review and its comments both have."""
    url, site = urls(call, review.pull.repository)
    html_url, pull_url = f"{site}/pull/{review.pull.number}#{anchor}", f"{url}/pulls/{review.pull.number}"
    return {
        "user": review.user,
        "author_association": review.author_association,
        "commit_id": review.commit_id,
        "html_url": html_url,
        "pull_request_url": pull_url,
        "_links": {"html": {"href": html_url}, "pull_request": {"href": pull_url}},
    }


def _visible(call: Call) -> ColumnElement[bool]:
    return or_(Review.state != "PENDING", Review.user_id == call.actor)
