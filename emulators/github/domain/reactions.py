"""Reactions, and the counts of them that their subjects keep."""

from typing import Any, Literal

from sqlalchemy import Select, select

from ...core import WRITE, Call
from ..errors import Forbidden, Invalid
from ..models import Comment, CommitComment, Issue, Reaction, Release, Repository, ReviewComment
from . import access, issues, removals
from .access import Role

Content = Literal["+1", "-1", "laugh", "hooray", "confused", "heart", "rocket", "eyes"]
Subject = Issue | Comment | ReviewComment | CommitComment | Release


def of(subject: Subject) -> Select[Reaction]:
    return select(Reaction).filter_by(**_locate(subject)[2]).order_by(Reaction.id)


def add(call: Call, subject: Subject, content: str) -> tuple[Reaction, bool]:
    """The caller's reaction, and whether it is new."""
    (repository, issue, keys), user = _locate(subject), access.caller(call)
    call.effect(WRITE, resource=repository.full_name + keys["subject"])
    access.require_to_change(call, repository, Role.READ)
    if isinstance(subject, Release) and content in ("-1", "confused"):
        raise Invalid("Reaction", "invalid", field="content")
    if issue and issues.locks_out(call, issue):
        raise Forbidden("Unable to create reaction because issue is locked.")
    if known := call.first(of(subject).filter_by(user_id=user.id, content=content)):
        return known, False
    id = call.ids.number("reaction", 250_000_000, 50_000_000)
    _count(subject, content, 1)
    return call.add(
        Reaction(id=id, repository=repository, user=user, content=content, created_at=call.now, **keys)
    ), True


def remove(call: Call, subject: Subject, reaction: Reaction) -> None:
    if reaction.user is access.caller(call):
        call.effect(WRITE, resource=reaction.repository.full_name + reaction.subject)
    else:
        removals.state(call, reaction)
    access.require_author(call, reaction.repository, reaction.user, Role.ADMIN)
    _count(subject, reaction.content, -1)
    call.delete(reaction)


def _locate(subject: Subject) -> tuple[Repository, Issue | None, dict[str, Any]]:
    """Where it is, and the columns that its reactions have."""
    if isinstance(subject, Issue):
        return subject.repository, subject, {"issue_id": subject.id, "subject": f"#{subject.number}"}
    if isinstance(subject, Release):
        return subject.repository, None, {"release_id": subject.id, "subject": f" release {subject.id}"}
    if isinstance(subject, CommitComment):
        return subject.repository, None, {"commit_comment_id": subject.id, "subject": f" comment {subject.id}"}
    issue, key = (subject.issue, "comment_id") if isinstance(subject, Comment) else (subject.pull, "review_comment_id")
    return (
        issue.repository,
        issue,
        {"issue_id": issue.id, key: subject.id, "subject": f"#{issue.number} comment {subject.id}"},
    )


def _count(subject: Subject, content: str, step: int) -> None:
    counts = subject.reaction_counts or {}
    subject.reaction_counts = counts | {key: counts.get(key, 0) + step for key in ("total_count", content)}
