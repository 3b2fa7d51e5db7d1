"""An issue's history: what was done to it, whom it mentions, and what refers to it."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import Select, select
from sqlalchemy.orm import aliased

from ...core import PUBLISH, Call
from ..models import Account, Comment, Commit, Issue, IssueEvent, Pull, Repository, Review
from . import access

MAX_MENTIONS = 50

_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)
_MENTION = re.compile(r"(?<![\w/@-])@([A-Za-z0-9][\w-]{0,38})(?![\w/-])")
_REFERENCE = re.compile(
    r"(?<![\w/.&-])(?:([\w-]+/[\w.-]+)?#|https://github\.com/([\w-]+/[\w.-]+)/(?:issues|pull)/)([0-9]{1,9})\b"
)
_AS_THEY_ARE = {
    "reopened",
    "unlocked",
    "pinned",
    "unpinned",
    "ready_for_review",
    "auto_merge_enabled",
    "auto_merge_disabled",
}
_NOTIFYING = {"closed", "reopened", "assigned", "review_requested", "mentioned"}


def record(call: Call, issue: Issue, event: str, details: dict[str, Any] | None = None, **more: Any) -> None:
    id = call.ids.number("issue_event", 14_000_000_000, 3_000_000_000)
    where = {"repository_id": issue.repository.id, "issue": issue}
    call.add(
        IssueEvent(id=id, event=event, actor=access.caller(call), details=details, created_at=call.now, **where, **more)
    )
    if event in _NOTIFYING:
        stir(call, issue)


def stir(call: Call, issue: Issue) -> None:
    """Notify everyone who follows the issue, but the caller."""
    actor = access.caller(call).id
    if issue.active_by != actor:
        issue.active_by, issue.others_active_at = actor, issue.active_at
    issue.active_at = max(issue.active_at, call.now)


def follow(call: Call, issue: Issue, action: str, payload: Mapping[str, Any]) -> None:
    """Record what a webhook is told, if it is something that GitHub keeps."""
    match action:
        case "opened":
            scan(call, issue, issue.body)
        case "edited":
            changes = payload.get("changes", {})
            if "title" in changes:
                details = {"rename": {"from": changes["title"]["from"], "to": issue.title}}
                record(call, issue, "renamed", details, unseen=PUBLISH not in access.writing(issue.repository))
            if "body" in changes:
                scan(call, issue, issue.body)
        case "closed":
            if isinstance(issue, Pull) and issue.merged:
                record(call, issue, "merged", commit_id=issue.merge_commit_sha)
            record(call, issue, action, {"state_reason": issue.state_reason})
        case "labeled" | "unlabeled":
            record(call, issue, action, {"label": {"name": payload["label"].name, "color": payload["label"].color}})
        case "milestoned" | "demilestoned":
            record(call, issue, action, {"milestone": {"title": payload["milestone"].title}})
        case "assigned" | "unassigned":
            record(call, issue, action, subject=payload["assignee"])
        case "review_requested" | "review_request_removed" if "requested_reviewer" in payload:
            record(call, issue, action, subject=payload["requested_reviewer"])
        case "locked":
            record(call, issue, action, {"lock_reason": issue.active_lock_reason})
        case "converted_to_draft":
            record(call, issue, "convert_to_draft")
        case _ if action in _AS_THEY_ARE:
            record(call, issue, action)


def scan(call: Call, issue: Issue, text: str | None) -> None:
    """Record whom a text in an issue mentions, and which issues it refers to."""
    if not text or not ("@" in text or "#" in text or "github.com" in text):
        return
    text = _CODE.sub(" ", text)
    if logins := list(dict.fromkeys(_MENTION.findall(text)))[:MAX_MENTIONS]:
        for user in call.all(
            select(Account).where(Account.login.in_(logins), Account.type == "User").order_by(Account.id)
        ):
            if access.role_of(user, issue.repository):
                record(call, issue, "mentioned", subject=user)
    for short, long, number in list(dict.fromkeys(_REFERENCE.findall(text)))[:MAX_MENTIONS]:
        home = access.repository_named(call, short or long) if short or long else issue.repository
        if home is None or not access.role(call, home):
            continue
        target = call.first(select(Issue).filter_by(repository_id=home.id, number=int(number)))
        if target is not None and target is not issue:
            earlier = select(IssueEvent).filter_by(issue_id=target.id, other_id=issue.id, event="cross-referenced")
            if not call.first(earlier):
                record(call, target, "cross-referenced", other=issue)


def events(call: Call, where: Repository | Issue, *, references: bool = False) -> Select[IssueEvent]:
    """Those that lead to an issue which the caller may not see are left out."""
    other = aliased(Issue)
    seen = select(other).where(
        other.id == IssueEvent.other_id, other.repository_id.in_(access.within_sight(call, "issues"))
    )
    query = select(IssueEvent).where(IssueEvent.other_id.is_(None) | seen.exists())
    query = query.filter_by(issue_id=where.id) if isinstance(where, Issue) else query.filter_by(repository_id=where.id)
    return query if references else query.where(IssueEvent.event != "cross-referenced")


def of(call: Call, issue: Issue, commits: list[Commit]) -> list[IssueEvent | Comment | Review | Commit]:
    """All that happened, in order. `commits` are a pull request's."""
    reviews = select(Review).where(Review.pull_id == issue.id, Review.state != "PENDING").order_by(Review.id)
    items: list[IssueEvent | Comment | Review | Commit] = [
        *commits,
        *call.all(select(Comment).filter_by(issue_id=issue.id).order_by(Comment.id)),
        *call.all(reviews),
        *call.all(events(call, issue, references=True).order_by(IssueEvent.id)),
    ]

    def when(item: IssueEvent | Comment | Review | Commit) -> datetime:
        if isinstance(item, Review):
            return item.submitted_at or call.now
        return item.committed_at if isinstance(item, Commit) else item.created_at

    return sorted(items, key=when)
