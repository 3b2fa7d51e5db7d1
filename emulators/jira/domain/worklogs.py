"""Logged work, and what it does to an issue's remaining estimate."""

from datetime import datetime
from typing import NamedTuple

from ...core import DESTRUCTIVE, WRITE, Call, assign
from ..errors import BadFields, BadRequest, NotFound
from ..models import Issue, Worklog
from . import access, durations, exposure, history, ids, notes, webhooks
from .documents import Document
from .notes import EVERYONE, Audience
from .resources import about


class Adjustment(NamedTuple):
    """With neither, the estimate moves by the time that was logged."""

    to: int | None = None
    by: int | None = None


AUTO = Adjustment()


def find(call: Call, issue: Issue, id: str) -> Worklog:
    worklog = ids.row(call, Worklog, id)
    if not (worklog and worklog.issue is issue and access.reads(access.viewer(call), worklog)):
        raise NotFound(f"Cannot find worklog with id: {id}")
    return worklog


def add(
    call: Call,
    issue: Issue,
    seconds: int,
    started: datetime,
    body: Document | None,
    audience: Audience = EVERYONE,
    adjustment: Adjustment = AUTO,
) -> Worklog:
    exposure.state(call, exposure.of_note(Worklog, issue, *audience), about(issue))
    user = access.require(call, issue.project, "WORK_ON_ISSUES", "associate a worklog to this issue", BadRequest)
    values = _work(seconds, started) | notes.columns(call, Worklog, issue, body, audience)
    worklog = call.add(Worklog(id=ids.draw(call, "worklog"), issue=issue, author=user, created=call.now, **values))
    _book(call, worklog, worklog.seconds, adjustment, "worklog_created")
    return worklog


def update(
    call: Call,
    worklog: Worklog,
    seconds: int,
    started: datetime,
    body: Document | None,
    audience: Audience,
    adjustment: Adjustment,
) -> Worklog:
    notes.begin_edit(call, worklog, audience)
    before = worklog.seconds
    assign(worklog, **_work(seconds, started), **notes.columns(call, Worklog, worklog.issue, body, audience))
    _book(call, worklog, worklog.seconds - before, adjustment, "worklog_updated")
    return worklog


def delete(call: Call, worklog: Worklog, adjustment: Adjustment) -> Worklog:
    call.effect(WRITE | DESTRUCTIVE, **about(worklog.issue, "worklog", worklog.id))
    notes.require_author(call, worklog, "delete")
    _book(call, worklog, -worklog.seconds, adjustment, "worklog_deleted")
    call.delete(worklog)
    return worklog


def _work(seconds: int, started: datetime) -> dict[str, object]:
    if not 60 <= seconds < durations.MAX_SECONDS:
        raise BadFields(timeLogged="You must indicate the time spent working.")
    return {"seconds": seconds - seconds % 60, "started": started}


def _book(call: Call, worklog: Worklog, seconds: int, adjustment: Adjustment, event: str) -> None:
    issue = worklog.issue
    with history.recording(call, issue, "issue_work_logged"):
        issue.time_spent = (issue.time_spent or 0) + seconds
        if adjustment.to is not None:
            issue.remaining_estimate = adjustment.to
        elif adjustment.by != 0:
            issue.remaining_estimate = max((issue.remaining_estimate or 0) + (adjustment.by or -seconds), 0)
        if adjustment == AUTO:
            issue.estimate_used += seconds
    webhooks.tell(call, event, issue, worklog=worklog)
