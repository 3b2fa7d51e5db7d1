"""Review comments, and the threads that they make. A thread is its first comment."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, WRITE, Call, Effect
from ..errors import NotFound, Unprocessable
from ..models import Account, Pull, Repository, Review, ReviewComment
from . import access, events, git, issues, pulls
from .git import diffs
from .remarks import Remark, place

_PLACE = ("path", "subject_type", "position", "line", "side", "start_line", "start_side", "diff_hunk", "commit_id")


def find(call: Call, repository: Repository, id: int) -> ReviewComment:
    comment = call.get(ReviewComment, id)
    if comment is None or comment.pull.repository is not repository or not _is_visible(call, comment):
        raise NotFound
    return comment


def of(call: Call, pull: Pull) -> list[list[ReviewComment]]:
    """The threads that the caller can see, each with its comments in order."""
    found: dict[int, list[ReviewComment]] = {}
    for comment in call.all(select(ReviewComment).filter_by(pull_id=pull.id).order_by(ReviewComment.id)):
        if _is_visible(call, comment):
            found.setdefault(comment.in_reply_to_id or comment.id, []).append(comment)
    return list(found.values())


def line_now(call: Call, comment: ReviewComment) -> int | None:
    """The number of a comment's line in the head as it is now. None if the line has changed, which outdates it."""
    pull = comment.pull
    if comment.commit_id == pull.head_sha or comment.side == "LEFT" or comment.subject_type == "file":
        return comment.line
    history, store = git.history(call, pull.repository), git.store(call, pull.repository)
    then, now = (store.file(history[sha].tree, comment.path) for sha in (comment.commit_id, pull.head_sha))
    return comment.line if then == now else diffs.follow_line(store.read(then), store.read(now), comment.line)


def start_line_now(call: Call, comment: ReviewComment) -> int | None:
    line = line_now(call, comment) if comment.start_line else None
    return line and comment.start_line and max(1, comment.start_line + line - comment.line)


def attach(call: Call, review: Review, remarks: Sequence[Remark]) -> list[ReviewComment]:
    changed = pulls.Comparison(call, review.pull, review.commit_id).diffs if remarks else []
    patches = {diff.change.path: diff.lines for diff in changed}
    where = {"commit_id": review.commit_id}
    return [
        _add(call, review, one["body"], path=one["path"], **where, **place(one, patches.get(one["path"])))
        for one in remarks
    ]


def reply(call: Call, review: Review, answered: ReviewComment, body: str) -> ReviewComment:
    where = {name: getattr(answered, name) for name in _PLACE}
    return _add(call, review, body, in_reply_to_id=answered.in_reply_to_id or answered.id, **where)


def _add(call: Call, review: Review, body: str, **where: Any) -> ReviewComment:
    _check(body)
    comment = ReviewComment(
        pull=review.pull, review=review, body=body, created_at=call.now, updated_at=call.now, **where
    )
    comment.id = call.ids.number("review_comment", 1_600_000_000, 300_000_000)
    return call.add(comment)


def update(call: Call, comment: ReviewComment, body: str) -> ReviewComment:
    _begin(call, comment, access.writing(comment.pull.repository), comment.review.user)
    _check(body)
    changes = {"body": {"from": comment.body}}
    comment.body, comment.updated_at = body, call.now
    announce(call, comment, "edited", changes=changes)
    return comment


def delete(call: Call, comment: ReviewComment) -> None:
    """The first reply takes over a thread. A review that held nothing else goes too."""
    review = comment.review
    _begin(call, comment, WRITE | DESTRUCTIVE, review.user)
    replies = call.all(select(ReviewComment).filter_by(in_reply_to_id=comment.id).order_by(ReviewComment.id))
    for one in replies[1:]:
        one.in_reply_to_id = replies[0].id
    for one in replies[:1]:
        one.in_reply_to_id, one.resolved, one.resolved_by = None, comment.resolved, comment.resolved_by
    announce(call, comment, "deleted")
    pulls.wake(call, comment.pull.repository)
    emptied = review.state == "COMMENTED" and not review.body and len(review.comments) == 1
    call.delete(review if emptied else comment)


def resolve(call: Call, comment: ReviewComment, resolved: bool = True) -> ReviewComment:
    """Resolve the thread that a comment is in, or open it again. Gives its first comment."""
    first = call.get(ReviewComment, comment.in_reply_to_id) or comment
    _begin(call, first, WRITE, first.pull.user)
    if resolved != first.resolved:
        first.resolved, first.resolved_by = resolved, access.caller(call) if resolved else None
        pulls.wake(call, first.pull.repository)
    return first


def announce(call: Call, comment: ReviewComment, action: str, **more: Any) -> None:
    if comment.review.state != "PENDING":
        payload = {"action": action, "comment": comment, "pull_request": comment.pull, **more}
        events.emit(call, comment.pull.repository, "pull_request_review_comment", payload)


def _begin(call: Call, comment: ReviewComment, effect: Effect, author: Account) -> None:
    call.effect(effect, resource=f"{comment.pull.full_name} {comment.path}:{comment.line}")
    access.require_author(call, comment.pull.repository, author)


def _check(body: str) -> None:
    if not body.strip() or len(body) > issues.MAX_BODY:
        raise Unprocessable(f"Pull request review thread body must have 1 to {issues.MAX_BODY} characters")


def _is_visible(call: Call, comment: ReviewComment) -> bool:
    return comment.review.state != "PENDING" or access.is_caller(call, comment.review.user_id)
