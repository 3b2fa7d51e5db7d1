"""Notifications. None is stored: a thread is an issue that someone follows, in which someone else has been active."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, case, func, or_, select

from ...core import WRITE, Call
from ..errors import found
from ..models import Account, Comment, Issue, IssueEvent, Repository, Review, Thread, Watch
from . import access


@dataclass
class Notification:
    issue: Issue
    reason: str
    updated_at: datetime
    thread: Thread | None

    @property
    def unread(self) -> bool:
        return not (self.thread and self.thread.last_read_at and self.thread.last_read_at >= self.updated_at)


def reasons(user: Account) -> dict[str, ColumnElement[bool]]:
    """The ways to come to follow an issue. The first that holds is the one that is given."""

    def subject_of(event: str) -> ColumnElement[bool]:
        return Issue.id.in_(select(IssueEvent.issue_id).filter_by(subject_id=user.id, event=event))

    commented = (
        select(Comment.issue_id).filter_by(user_id=user.id).union(select(Review.pull_id).filter_by(user_id=user.id))
    )
    return {
        "mention": subject_of("mentioned"),
        "review_requested": subject_of("review_requested"),
        "assign": subject_of("assigned"),
        "author": Issue.user_id == user.id,
        "comment": Issue.id.in_(commented),
        "manual": Issue.id.in_(select(Thread.issue_id).filter_by(user_id=user.id, subscription="subscribed")),
        "subscribed": Issue.repository_id.in_(select(Watch.repository_id).filter_by(user_id=user.id, ignored=False)),
    }


def inbox(
    call: Call,
    repository: Repository | None = None,
    *,
    unread: bool = True,
    participating: bool = False,
    since: datetime | None = None,
    before: datetime | None = None,
) -> Select[Issue, str, datetime, Thread]:
    """Rows that each make a `Notification`, the latest first."""
    user = access.caller(call)
    query, updated = _followed(call, participating=participating), _updated(user)
    ignored = select(Watch.repository_id).filter_by(user_id=user.id, ignored=True)
    muted = Thread.subscription.in_(("ignored", "unsubscribed")) & (Thread.subscription_at < updated)
    query = query.where(
        Issue.repository_id == repository.id if repository else Issue.repository_id.not_in(ignored),
        ~func.coalesce(muted, False),
        *(mark.is_(None) | (mark < updated) for mark in (Thread.done_at, Thread.last_read_at)[: 1 + unread]),
        *([updated > since] if since else []),
        *([updated < before] if before else []),
    )
    return query.order_by(updated.desc(), Issue.id.desc())


def find(call: Call, id: int) -> Notification:
    return Notification(*found(call.db.execute(_followed(call).where(Issue.id == id)).first()))


def mark_read(call: Call, issue: Issue, when: datetime | None = None, *, done: bool = False) -> None:
    thread = _obtain(call, issue)
    thread.last_read_at = when or call.now
    if done:
        thread.done_at = thread.last_read_at


def mark_all_read(call: Call, repository: Repository | None, until: datetime | None) -> None:
    user, until = access.caller(call), min(until or call.now, call.now)
    call.effect(WRITE, resource=(repository or user).full_name)
    for issue, _, updated, thread in call.db.execute(inbox(call, repository)).all():
        if updated <= until:
            (thread or call.add(Thread(user=user, issue=issue))).last_read_at = until


def subscribe(call: Call, issue: Issue, subscription: str) -> Thread:
    thread = _obtain(call, issue)
    thread.subscription, thread.subscription_at = subscription, call.now
    return thread


def _obtain(call: Call, issue: Issue) -> Thread:
    call.effect(WRITE, resource=issue.full_name)
    user = access.caller(call)
    known = call.first(select(Thread).filter_by(user_id=user.id, issue_id=issue.id))
    return known or call.add(Thread(user=user, issue=issue))


def _updated(user: Account) -> ColumnElement[Any]:
    return case((Issue.active_by == user.id, Issue.others_active_at), else_=Issue.active_at)


def _followed(call: Call, *, participating: bool = False) -> Select[Issue, str, datetime, Thread]:
    user = access.caller(call)
    ways = {name: way for name, way in reasons(user).items() if not (participating and name == "subscribed")}
    reason, updated = case(*((way, name) for name, way in ways.items())), _updated(user)
    query = select(Issue, reason, updated, Thread).select_from(Issue)
    query = query.outerjoin(Thread, (Thread.issue_id == Issue.id) & (Thread.user_id == user.id))
    # The scope `notifications` reads them all, with or without `repo`.
    readable = select(Repository.id).where(or_(~Repository.private, *access.affiliations(user).values()))
    return query.where(or_(*ways.values()), updated.is_not(None), Issue.repository_id.in_(readable))
