"""Reviews of pull requests, and requests for them."""

from typing import Any, Literal

from sqlalchemy import ColumnElement, or_, select

from ...core import DESTRUCTIVE, PUBLISH, Answer, Call
from ..declaration import PULL, api
from ..domain import access, review_requests, reviews
from ..domain.events import Reviewed
from ..domain.remarks import Remark
from ..domain.reviews import Event
from ..models import Review
from ..paging import Page
from ..times import stamp
from .arguments import Id, InPull
from .formats import node_id, urls
from .pulls import render_simple_pull

REVIEW = PULL + "/reviews/{review_id}"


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


@api.post(f"{REVIEW}/events", id="pulls/submit-review", scope="public_repo", effect=PUBLISH)
def submit_review(call: Call, at: InPull, review_id: Id, event: Event, body: str | None = None) -> Review:
    return reviews.submit(call, get_review(call, at, review_id), event, body)


@api.get(REVIEW, id="pulls/get-review")
def get_review(call: Call, at: InPull, review_id: Id) -> Review:
    return reviews.find(call, at.pull(call), review_id)


@api.put(REVIEW, id="pulls/update-review", scope="public_repo", effect=PUBLISH)
def update_review(call: Call, at: InPull, review_id: Id, body: str) -> Review:
    return reviews.update(call, get_review(call, at, review_id), body)


@api.delete(REVIEW, id="pulls/delete-pending-review", scope="public_repo", effect=DESTRUCTIVE)
def delete_pending_review(call: Call, at: InPull, review_id: Id) -> dict[str, Any]:
    shown = render_review(call, review := get_review(call, at, review_id))
    reviews.discard(call, review)
    return shown


@api.put(f"{REVIEW}/dismissals", id="pulls/dismiss-review", scope="public_repo", effect=PUBLISH)
def dismiss_review(
    call: Call, at: InPull, review_id: Id, message: str, event: Literal["DISMISS"] = "DISMISS"
) -> Review:
    return reviews.dismiss(call, get_review(call, at, review_id), message)


@api.get(f"{PULL}/requested_reviewers", id="pulls/list-requested-reviewers")
def list_requested_reviewers(call: Call, at: InPull) -> dict[str, Any]:
    pull = at.pull(call)
    return {"users": pull.requested_reviewers, "teams": pull.requested_teams}


@api.post(f"{PULL}/requested_reviewers", id="pulls/request-reviewers", scope="public_repo", status=201)
def request_reviewers(
    call: Call, at: InPull, reviewers: list[str] | None = None, team_reviewers: list[str] | None = None
) -> dict[str, Any]:
    review_requests.add(call, pull := at.pull(call), reviewers or (), team_reviewers or ())
    return render_simple_pull(call, pull)


@api.delete(f"{PULL}/requested_reviewers", id="pulls/remove-requested-reviewers", scope="public_repo")
def remove_requested_reviewers(
    call: Call, at: InPull, reviewers: list[str] | None = None, team_reviewers: list[str] | None = None
) -> dict[str, Any]:
    review_requests.withdraw(call, pull := at.pull(call), reviewers or (), team_reviewers or ())
    return render_simple_pull(call, pull)


@api.renders(Review)
def render_review(call: Call, review: Review) -> dict[str, Any]:
    return {
        **placed(call, review, f"pullrequestreview-{review.id}"),
        "id": review.id,
        "node_id": node_id("PRR", review.pull.repository_id, review.id),
        "body": review.body,
        "state": review.state,
        **({"submitted_at": stamp(review.submitted_at)} if review.submitted_at else {}),
    }


@api.renders(Reviewed)
def render_review_event(call: Call, event: Reviewed) -> dict[str, Any]:
    review = render_review(call, event.review) | {
        "state": event.review.state.lower(),
        "body": event.review.body or None,
    }
    return {"action": event.action, "review": review, "pull_request": render_simple_pull(call, event.review.pull)}


def placed(call: Call, review: Review, anchor: str) -> dict[str, Any]:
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
    return or_(Review.state != "PENDING", Review.user == access.viewer(call))
