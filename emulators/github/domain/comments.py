"""Comments on issues and pull requests."""

from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, WRITE, Call, Effect
from ..errors import Forbidden, Invalid, check_length, found
from ..models import Comment, Issue, Repository, Review, ReviewComment
from . import access, events, issues, timeline, word_index
from .access import Role


def find(call: Call, repository: Repository, id: int) -> Comment:
    return found(call.first(select(Comment).filter_by(id=id, repository_id=repository.id)))


def create(call: Call, issue: Issue, body: str) -> Comment:
    repository, user = issue.repository, access.caller(call)
    call.effect(access.writing(repository), resource=issue.full_name)
    access.require_to_change(call, repository, Role.READ)
    if issues.locks_out(call, issue):
        raise Forbidden("Unable to create comment because issue is locked.")
    _check(body)
    comment = Comment(
        id=call.ids.number("comment", 2_200_000_000, 600_000_000),
        repository=repository,
        issue=issue,
        user=user,
        author_association=access.association(user, repository),
        body=body,
        created_at=call.now,
        updated_at=call.now,
    )
    call.add(comment)
    issue.comments_count += 1
    issue.updated_at = max(issue.updated_at, call.now)
    timeline.stir(call, issue)
    timeline.scan(call, issue, body)
    word_index.add(call, issue, body)
    _announce(call, comment, "created")
    return comment


def update(call: Call, comment: Comment, body: str) -> Comment:
    _begin_change(call, comment, access.writing(comment.repository))
    _check(body)
    if body != comment.body:
        changes = {"body": {"from": comment.body}}
        comment.body = body
        comment.updated_at = comment.issue.updated_at = call.now
        timeline.scan(call, comment.issue, body)
        word_index.add(call, comment.issue, body)
        _announce(call, comment, "edited", changes=changes)
    return comment


def delete(call: Call, comment: Comment) -> None:
    _begin_change(call, comment, WRITE | DESTRUCTIVE)
    comment.issue.comments_count -= 1
    _announce(call, comment, "deleted")
    call.delete(comment)


def minimize(call: Call, comment: Comment | Review | ReviewComment, reason: str | None) -> None:
    """With no reason, it is shown again."""
    issue = comment.issue if isinstance(comment, Comment) else comment.pull
    author = (comment.review if isinstance(comment, ReviewComment) else comment).user
    call.effect(WRITE, resource=f"{issue.full_name} comment {comment.id}")
    access.require_author(call, issue.repository, author)
    comment.minimized_reason = reason


def _begin_change(call: Call, comment: Comment, effect: Effect) -> None:
    call.effect(effect, resource=f"{comment.issue.full_name} comment {comment.id}")
    access.require_author(call, comment.repository, comment.user)


def _check(body: str) -> None:
    if not body.strip():
        raise Invalid("IssueComment", "unprocessable", field="data", message="Body cannot be blank")
    check_length("IssueComment", "body", body, issues.MAX_BODY)


def _announce(call: Call, comment: Comment, action: str, **more: Any) -> None:
    payload = {"action": action, "issue": events.AsIssue(comment.issue), "comment": comment, **more}
    events.emit(call, comment.repository, "issue_comment", payload)
