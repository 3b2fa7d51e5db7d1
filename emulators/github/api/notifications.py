"""Notifications, and subscriptions to their threads."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from sqlalchemy import func, select

from ...core import Answer, Call, Time
from ..declaration import api
from ..domain import notifications
from ..domain.notifications import Notification
from ..errors import NotFound
from ..models import Comment, Pull, Repository
from ..paging import Page
from ..times import stamp
from .arguments import Id, InRepository
from .formats import columns, urls
from .repositories import render_repository

_THREAD = "/notifications/threads/{thread_id}"
_IN_REPOSITORY = "/repos/{owner}/{repo}/notifications"
_SCOPE = "notifications repo"


@dataclass
class Inbox(Page):
    usual_size: ClassVar[int] = 50
    largest_size: ClassVar[int] = 50

    all: bool = False
    participating: bool = False
    since: Time | None = None
    before: Time | None = None

    def show(self, call: Call, repository: Repository | None) -> Answer:
        query = notifications.inbox(
            call,
            repository,
            unread=not self.all,
            participating=self.participating,
            since=self.since,
            before=self.before,
        )
        page = [Notification(*row) for row in call.db.execute(query.offset(self.start).limit(self.per_page))]
        latest = _latest_comments(call, page)
        return self.answer(call, page, lambda call, one: _thread(call, one, latest), call.count(query))


@api.get("/notifications", id="activity/list-notifications-for-authenticated-user", scope=_SCOPE)
def list_notifications(call: Call, inbox: Inbox) -> Answer:
    return inbox.show(call, None)


@api.get(_IN_REPOSITORY, id="activity/list-repo-notifications-for-authenticated-user", scope=_SCOPE)
def list_repository_notifications(call: Call, at: InRepository, inbox: Inbox) -> Answer:
    return inbox.show(call, at.repository(call))


@api.put("/notifications", id="activity/mark-notifications-as-read", scope=_SCOPE)
def mark_all_read(call: Call, last_read_at: Time | None = None, read: Literal[True] = True) -> Answer:
    notifications.mark_all_read(call, None, last_read_at)
    return Answer(None, 205)


@api.put(_IN_REPOSITORY, id="activity/mark-repo-notifications-as-read", scope=_SCOPE)
def mark_repository_read(call: Call, at: InRepository, last_read_at: Time | None = None) -> Answer:
    notifications.mark_all_read(call, at.repository(call), last_read_at)
    return Answer(None, 205)


@api.get(_THREAD, id="activity/get-thread", scope=_SCOPE)
def get_thread(call: Call, thread_id: Id) -> dict[str, Any]:
    notification = notifications.find(call, thread_id)
    return _thread(call, notification, _latest_comments(call, [notification]))


@api.patch(_THREAD, id="activity/mark-thread-as-read", scope=_SCOPE)
def mark_read(call: Call, thread_id: Id) -> Answer:
    notifications.mark_read(call, notifications.find(call, thread_id).issue)
    return Answer(None, 205)


@api.delete(_THREAD, id="activity/mark-thread-as-done", scope=_SCOPE)
def mark_done(call: Call, thread_id: Id) -> None:
    notifications.mark_read(call, notifications.find(call, thread_id).issue, done=True)


@api.get(f"{_THREAD}/subscription", id="activity/get-thread-subscription-for-authenticated-user", scope=_SCOPE)
def get_subscription(call: Call, thread_id: Id) -> dict[str, Any]:
    notification = notifications.find(call, thread_id)
    thread = notification.thread
    state = (thread and thread.subscription) or (
        "unsubscribed" if notification.reason == "subscribed" else "subscribed"
    )
    if state == "unsubscribed":
        raise NotFound
    url = f"{call.base_url}/notifications/threads/{thread_id}"
    return {
        "subscribed": state == "subscribed",
        "ignored": state == "ignored",
        "reason": None if thread and thread.subscription else notification.reason,
        "created_at": stamp((thread and thread.subscription_at) or notification.issue.created_at),
        "url": f"{url}/subscription",
        "thread_url": url,
    }


@api.put(f"{_THREAD}/subscription", id="activity/set-thread-subscription", scope=_SCOPE)
def set_subscription(call: Call, thread_id: Id, ignored: bool = False) -> dict[str, Any]:
    notifications.subscribe(call, notifications.find(call, thread_id).issue, "ignored" if ignored else "subscribed")
    return get_subscription(call, thread_id)


@api.delete(f"{_THREAD}/subscription", id="activity/delete-thread-subscription", scope=_SCOPE)
def delete_subscription(call: Call, thread_id: Id) -> None:
    notifications.subscribe(call, notifications.find(call, thread_id).issue, "unsubscribed")


def _latest_comments(call: Call, page: list[Notification]) -> dict[int, int]:
    query = select(Comment.issue_id, func.max(Comment.id)).where(Comment.issue_id.in_([one.issue.id for one in page]))
    return dict(call.db.execute(query.group_by(Comment.issue_id)).all())


def _thread(call: Call, notification: Notification, latest: dict[int, int]) -> dict[str, Any]:
    issue, thread = notification.issue, notification.thread
    repository_url, is_pull = urls(call, issue.repository)[0], isinstance(issue, Pull)
    url = f"{call.base_url}/notifications/threads/{issue.id}"
    subject = f"{repository_url}/{'pulls' if is_pull else 'issues'}/{issue.number}"
    return {
        "id": str(issue.id),
        **columns(notification, "unread reason"),
        "updated_at": stamp(notification.updated_at),
        "last_read_at": stamp(thread.last_read_at if thread else None),
        "subject": {
            "title": issue.title,
            "url": subject,
            "latest_comment_url": f"{repository_url}/issues/comments/{latest[issue.id]}"
            if issue.id in latest
            else subject,
            "type": "PullRequest" if is_pull else "Issue",
        },
        "repository": render_repository(call, issue.repository),
        "url": url,
        "subscription_url": f"{url}/subscription",
    }
