"""Choosing the issues of a list."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, or_, select, true

from ...core import Bundle, Call, Time
from ..errors import Invalid
from ..models import Account, Issue, IssueType, Label, Milestone, Repository
from . import access, accounts, issues, notifications

Involvement = Literal["assigned", "created", "mentioned", "subscribed", "repos", "all"]


@dataclass
class Filters(Bundle):
    labels: str | None = None
    assignee: str | None = None
    creator: str | None = None
    mentioned: str | None = None
    milestone: str | None = None
    type: str | None = None
    since: Time | None = None

    def conditions(self, call: Call) -> Iterator[ColumnElement[bool]]:
        names = {name.strip() for name in (self.labels or "").split(",")} - {""}
        if len(names) > issues.MAX_LABELS:
            raise Invalid("Issue", "invalid", field="labels")
        yield from (Issue.labels.any(Label.name == name) for name in sorted(names))
        if self.assignee in ("none", "*"):
            yield Issue.assignees.any() if self.assignee == "*" else ~Issue.assignees.any()
        elif self.assignee:
            yield Issue.assignees.any(Account.id == _known(call, "assignee", self.assignee).id)
        if self.creator:
            yield Issue.user_id == _known(call, "creator", self.creator).id
        if self.mentioned:
            yield notifications.reasons(_known(call, "mentioned", self.mentioned))["mention"]
        if self.since:
            yield Issue.updated_at >= self.since
        for value, column in ((self.milestone, Issue.milestone_id), (self.type, Issue.issue_type_id)):
            if value in ("none", "*"):
                yield column.is_(None) if value == "none" else column.is_not(None)
        if self.milestone and self.milestone not in ("none", "*"):
            if not (self.milestone.isascii() and self.milestone.isdecimal() and len(self.milestone) < 10):
                raise Invalid("Issue", "invalid", field="milestone", value=self.milestone)
            yield Issue.milestone_id.in_(select(Milestone.id).filter_by(number=int(self.milestone)))
        if self.type not in (None, "none", "*"):
            yield Issue.issue_type_id.in_(select(IssueType.id).filter_by(name=self.type))


def involving(call: Call, how: Involvement, owner: Account | None = None) -> ColumnElement[bool]:
    """The caller's issues, across repositories."""
    user = access.caller(call)
    reasons = notifications.reasons(user)
    own = Issue.repository_id.in_(select(Repository.id).where(or_(*access.affiliations(user).values())))
    ways = {
        "assigned": Issue.assignees.any(Account.id == user.id),
        "created": reasons["author"],
        "mentioned": reasons["mention"],
        "subscribed": or_(*reasons.values()),
        "repos": own,
        "all": or_(own, *reasons.values()),
    }
    within = access.within_sight(call, "issues").where(Repository.owner_id == owner.id if owner else true())
    return ways[how] & Issue.repository_id.in_(within)


def _known(call: Call, field: str, login: str) -> Account:
    if user := accounts.named(call, login):
        return user
    raise Invalid("Issue", "invalid", field=field, value=login)
