"""Reviews, their threads, and requests for them."""

from typing import Any

from sqlalchemy import select

from ....core import Call
from ...domain import access, git, requirements, threads
from ...domain.access import Role
from ...models import Pull, Review, ReviewComment
from .. import sight
from ..definitions import Resolver, always, define, enums, unions
from ..views import ReviewThread
from .repositories import assignable
from .shared import LOCATED


def _reviews(call: Call, pull: Pull, states: list[str] | None = None, author: str | None = None) -> list[Review]:
    return [
        review
        for review in call.all(select(Review).filter_by(pull_id=pull.id).order_by(Review.id))
        if sight.sees(call, review)
        and review.state in (states or [review.state])
        and (author or review.user.login).lower() == review.user.login.lower()
    ]


def _latest(call: Call, pull: Pull) -> list[Review]:
    """Not of the author, nor of those who have been asked again."""
    latest = {review.user: review for review in _reviews(call, pull) if review.state != "PENDING"}
    return [review for user, review in latest.items() if user not in (pull.user, *pull.requested_reviewers)]


def _opinions(call: Call, pull: Pull, writers_only: bool = False) -> list[Review]:
    if writers_only:
        return requirements.verdicts(call, pull)
    latest = {one.user: one for one in _reviews(call, pull, ["APPROVED", "CHANGES_REQUESTED", "DISMISSED"])}
    return [review for review in latest.values() if review.state != "DISMISSED"]


def _suggested(call: Call, pull: Pull, query: str = "") -> list[dict[str, Any]]:
    reviewers = {review.user for review in _reviews(call, pull)}
    return [
        {"reviewer": user, "is_author": user is pull.user, "is_commenter": user in reviewers}
        for user in assignable(call, pull.repository, query)
    ]


def _may_resolve(resolved: bool) -> Resolver:
    return lambda call, thread: (
        thread.first.resolved == resolved
        and (access.is_caller(call, thread.pull.user_id) or access.role(call, thread.pull.repository) >= Role.WRITE)
    )


def _commit(call: Call, row: Review | ReviewComment) -> Any:
    return git.history(call, row.pull.repository).commit(row.commit_id)


_IN_PULL: dict[str, Resolver] = {"pullRequest: PullRequest!": "pull", "repository: Repository!": "pull.repository"}
_WRITTEN: dict[str, Resolver] = {
    **_IN_PULL,
    **LOCATED,
    "databaseId: Int": "id",
    "fullDatabaseId: BigInt": "id",
    "commit: Commit": _commit,
}

enums(
    PullRequestReviewState="APPROVED CHANGES_REQUESTED COMMENTED DISMISSED PENDING",
    PullRequestReviewCommentState="PENDING SUBMITTED",
    PullRequestReviewThreadSubjectType="LINE FILE",
    DiffSide="LEFT RIGHT",
)
unions(RequestedReviewer="Bot Team User")
define(
    "type PullRequestReview: Node Comment Minimizable Reactable Updatable",
    "state: PullRequestReviewState! submittedAt: DateTime",
    {
        **_WRITTEN,
        "createdAt: DateTime!": lambda call, review: review.submitted_at or call.now,
        "updatedAt: DateTime!": lambda call, review: review.submitted_at or call.now,
        "comments: PullRequestReviewCommentConnection!": lambda call, review: (
            select(ReviewComment).filter_by(review_id=review.id).order_by(ReviewComment.id)
        ),
    },
)
define(
    "type PullRequestReviewComment: Node Comment Minimizable Reactable Updatable",
    "path: String! diffHunk: String! subjectType: PullRequestReviewThreadSubjectType!",
    {
        **_WRITTEN,
        "authorAssociation: CommentAuthorAssociation!": "review.author_association",
        "pullRequestReview: PullRequestReview": "review",
        "state: PullRequestReviewCommentState!": lambda call, one: (
            "PENDING" if one.review.state == "PENDING" else "SUBMITTED"
        ),
        "line: Int": threads.line_now,
        "startLine: Int": threads.start_line_now,
        "position: Int": lambda call, comment: threads.line_now(call, comment) and comment.position,
        "originalLine: Int": "line",
        "originalStartLine: Int": "start_line",
        "originalPosition: Int!": "position",
        "originalCommit: Commit": _commit,
        "outdated: Boolean!": lambda call, comment: threads.line_now(call, comment) is None,
        "replyTo: PullRequestReviewComment": lambda call, comment: call.get(ReviewComment, comment.in_reply_to_id),
    },
)
define(
    "type PullRequestReviewThread: Node",
    "comments: PullRequestReviewCommentConnection!",
    {
        **_IN_PULL,
        "path: String!": "first.path",
        "diffSide: DiffSide!": "first.side",
        "startDiffSide: DiffSide": "first.start_side",
        "subjectType: PullRequestReviewThreadSubjectType!": "first.subject_type",
        "line: Int": lambda call, thread: threads.line_now(call, thread.first),
        "startLine: Int": lambda call, thread: threads.start_line_now(call, thread.first),
        "originalLine: Int": "first.line",
        "originalStartLine: Int": "first.start_line",
        "isResolved: Boolean!": "first.resolved",
        "isCollapsed: Boolean!": "first.resolved",
        "isOutdated: Boolean!": lambda call, thread: threads.line_now(call, thread.first) is None,
        "resolvedBy: User": lambda call, thread: (
            (user := thread.first.resolved_by) and (user if user.type == "User" else None)
        ),
        "viewerCanReply: Boolean!": lambda call, thread: not thread.pull.repository.archived,
        "viewerCanResolve: Boolean!": _may_resolve(False),
        "viewerCanUnresolve: Boolean!": _may_resolve(True),
    },
)
define("type ReviewRequest", "requestedReviewer: RequestedReviewer", {"asCodeOwner: Boolean!": always(False)})
define("type SuggestedReviewerActor", "reviewer: Actor! isAuthor: Boolean! isCommenter: Boolean!")
define(
    "type PullRequest",
    "",
    {
        "reviews(states: [PullRequestReviewState!] author: String): PullRequestReviewConnection": _reviews,
        "latestReviews: PullRequestReviewConnection": _latest,
        "latestOpinionatedReviews(writersOnly: Boolean): PullRequestReviewConnection": _opinions,
        "reviewThreads: PullRequestReviewThreadConnection!": lambda call, pull: list(
            map(ReviewThread, threads.of(call, pull))
        ),
        "reviewRequests: ReviewRequestConnection": lambda call, pull: [
            {"requested_reviewer": one} for one in (*pull.requested_reviewers, *pull.requested_teams)
        ],
        "suggestedReviewerActors(query: String): SuggestedReviewerActorConnection!": _suggested,
    },
)
