"""Reviews of pull requests."""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy import select

from ...core import WRITE, Call
from ..errors import Forbidden, NotFound, Unprocessable
from ..models import Pull, Review, ReviewComment
from . import access, events, gates, git, issues, protections, pulls, removals, threads, timeline
from .access import Role
from .git.values import Change
from .remarks import Remark

Event = Literal["APPROVE", "REQUEST_CHANGES", "COMMENT"]

_STATES = {"APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED", "COMMENT": "COMMENTED"}


def find(call: Call, pull: Pull, id: int) -> Review:
    review = call.get(Review, id)
    if (
        review is None
        or review.pull is not pull
        or (review.state == "PENDING" and not access.is_caller(call, review.user_id))
    ):
        raise NotFound
    return review


def create(
    call: Call,
    pull: Pull,
    event: Event | None,
    body: str | None,
    remarks: Sequence[Remark] = (),
    commit_id: str | None = None,
) -> Review:
    """With no event it stays pending, and only its author sees it."""
    review = start(call, pull, body, commit_id)
    threads.attach(call, review, remarks)
    if event:
        _submit(call, review, event)
    return review


def start(call: Call, pull: Pull, body: str | None = None, commit_id: str | None = None) -> Review:
    repository, user = pull.repository, access.caller(call)
    _begin(call, pull, body)
    if pending(call, pull):
        raise Unprocessable("User can only have one pending review per pull request")
    history = git.history(call, repository)
    commit = history.commit(commit_id or pull.head_sha)
    if commit is None:
        raise Unprocessable("The commitOID is not part of the pull request")
    review = Review(
        id=call.ids.number("review", 2_100_000_000, 400_000_000),
        pull=pull,
        user=user,
        author_association=access.association(user, repository),
        state="PENDING",
        body=body or "",
        commit_id=commit.sha,
    )
    return call.add(review)


def pending(call: Call, pull: Pull) -> Review | None:
    """The review that the caller has begun."""
    return call.first(select(Review).filter_by(pull_id=pull.id, user_id=access.caller(call).id, state="PENDING"))


def add_remark(call: Call, review: Review, remark: Remark) -> ReviewComment:
    """Begin a thread in a review that is pending."""
    _begin_adding(call, review)
    return threads.attach(call, review, [remark])[0]


def add_reply(call: Call, review: Review, answered: ReviewComment, body: str) -> ReviewComment:
    _begin_adding(call, review)
    if answered.pull is not review.pull:
        raise NotFound("Parent comment not found")
    return threads.reply(call, review, answered, body)


def _begin_adding(call: Call, review: Review) -> None:
    _begin(call, review.pull, None)
    if review.state != "PENDING":
        raise Unprocessable("Review has already been submitted")


def comment(call: Call, pull: Pull, remark: Remark, commit_id: str | None = None) -> ReviewComment:
    """A comment by itself, which comes in a review of its own."""
    return create(call, pull, "COMMENT", None, [remark], commit_id).comments[0]


def reply(call: Call, answered: ReviewComment, body: str) -> ReviewComment:
    review = start(call, answered.pull)
    answer = threads.reply(call, review, answered, body)
    _submit(call, review, "COMMENT")
    return answer


def submit(call: Call, review: Review, event: Event, body: str | None) -> Review:
    _begin(call, review.pull, body)
    if review.state != "PENDING":
        raise Unprocessable("Could not submit pull request review: it is not pending")
    review.body = body or review.body
    _submit(call, review, event)
    return review


def _begin(call: Call, pull: Pull, body: str | None) -> None:
    call.effect(access.writing(pull.repository), resource=pull.full_name)
    access.require_to_change(call, pull.repository, Role.READ)
    if issues.locks_out(call, pull):
        raise Unprocessable("lock prevents review")
    if body and len(body) > issues.MAX_BODY:
        raise Unprocessable(f"Body is too long (maximum is {issues.MAX_BODY} characters)")


def _submit(call: Call, review: Review, event: Event) -> None:
    pull = review.pull
    if review.user is pull.user and event != "COMMENT":
        raise Unprocessable(
            f"Review Can not {'approve' if event == 'APPROVE' else 'request changes on'} your own pull request"
        )
    if event != "APPROVE" and not (review.body.strip() or review.comments):
        raise Unprocessable("You need to leave a comment indicating the requested changes.")
    review.state, review.submitted_at = _STATES[event], call.now
    pull.updated_at = max(pull.updated_at, call.now)
    for request in pull.review_requests:
        request.answered |= request.user is review.user or request.team_id in access.team_ids(review.user)
    timeline.stir(call, pull)
    timeline.scan(call, pull, review.body)
    events.emit(call, pull.repository, "pull_request_review", events.Reviewed(review))
    for one in review.comments:
        threads.announce(call, one, "created")
    pulls.wake(call, pull.repository)


def update(call: Call, review: Review, body: str) -> Review:
    _begin(call, review.pull, body)
    if not access.is_caller(call, review.user_id):
        access.require(call, review.pull.repository, Role.WRITE, Forbidden)
    if not (review.body and body.strip()):
        raise Unprocessable("Could not edit a review with a missing body.")
    review.body = body
    events.emit(call, review.pull.repository, "pull_request_review", events.Reviewed(review, "edited"))
    return review


def discard(call: Call, review: Review) -> None:
    removals.state(call, review)
    access.require_to_change(call, review.pull.repository, Role.READ)
    if review.state != "PENDING":
        raise Unprocessable("Can not delete a non-pending pull request review")
    call.delete(review)


def dismiss(call: Call, review: Review, message: str) -> Review:
    pull = review.pull
    call.effect(WRITE, resource=f"{pull.full_name} review {review.id}")
    _begin(call, pull, message)
    access.require(call, pull.repository, Role.WRITE, Forbidden)
    rules = protections.of(call, pull.repository, pull.base)
    allowed = rules.dismissal_restrictions if rules and access.role(call, pull.repository) < Role.ADMIN else None
    if allowed is not None and not protections.lists(allowed, access.caller(call)):
        raise Forbidden("You are not authorized to dismiss reviews on this branch.")
    if review.state not in ("APPROVED", "CHANGES_REQUESTED"):
        raise Unprocessable(f"Can not dismiss a {review.state.lower()} pull request review")
    _dismiss(call, review, message)
    pulls.wake(call, pull.repository)
    return review


def dismiss_stale(call: Call, pull: Pull) -> None:
    """The head has moved. Where the base asks for it, that takes back the approvals of other changes than these."""
    if not any(rules.dismiss_stale_reviews for rules in gates.demands(call, pull)):
        return

    def changes(sha: str) -> list[Change]:
        return [diff.change for diff in pulls.Comparison(call, pull, sha).diffs]

    for review in call.all(select(Review).filter_by(pull_id=pull.id, state="APPROVED")):
        if changes(review.commit_id) != changes(pull.head_sha):
            _dismiss(call, review, None)


def _dismiss(call: Call, review: Review, message: str | None) -> None:
    review.state, review.dismissal_message = "DISMISSED", message
    events.emit(call, review.pull.repository, "pull_request_review", events.Reviewed(review, "dismissed"))
