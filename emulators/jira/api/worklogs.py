"""Worklogs."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import Select, select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, READ, Bundle, Call
from ...core.clock import from_micros, to_micros
from ..declaration import ISSUE, REST, api
from ..domain import access, documents, durations, ids, issues, jql, notes, worklogs
from ..domain.worklogs import AUTO, Adjustment
from ..errors import BadFields
from ..models import Issue, Worklog
from ..paging import Page, paginate
from ..scopes import READ_WORK, WRITE_WORK
from ..times import stamp
from .comments import audience, render_note
from .formats import Names, document, link, present, source

_ONE = f"{ISSUE}/worklog/{{id}}"
_STARTED = re.compile(r"(?:19[7-9]|2\d\d)\d-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{1,6}[+-]\d{4}")
_FEED = 1000


@dataclass
class Work(Bundle):
    time_spent: Any = None
    time_spent_seconds: Any = None
    started: Any = None
    comment: Any = None
    visibility: Any = None


@dataclass
class Estimate(Bundle):
    adjust_estimate: Literal["new", "leave", "manual", "auto"] = "auto"
    new_estimate: str | None = None
    notify_users: bool = True

    def adjustment(self, by: str | None = None, sign: int = 0) -> Adjustment:
        if self.adjust_estimate == "new":
            return Adjustment(to=_seconds(self.new_estimate, "newEstimate"))
        if self.adjust_estimate == "manual":
            return Adjustment(by=sign * _seconds(by, "adjustmentAmount"))
        return Adjustment(by=0) if self.adjust_estimate == "leave" else AUTO


def _seconds(given: object, field: str) -> int:
    if (seconds := durations.parse(given)) is None:
        raise BadFields(**{field: "Invalid time duration entered."})
    return seconds


def _started(given: Any) -> datetime:
    if isinstance(given, str) and _STARTED.fullmatch(given):
        with suppress(ValueError):
            return datetime.fromisoformat(given).astimezone(UTC)
    raise BadFields(started="Invalid date format. Please enter the date in the format \"yyyy-MM-dd'T'HH:mm:ss.SSSZ\".")


def _save(call: Call, issue: Issue, held: Worklog | None, work: Work, adjustment: Adjustment) -> Worklog:
    if work.time_spent_seconds is not None:
        seconds = ids.number(work.time_spent_seconds) or 0
    else:
        seconds = _seconds(work.time_spent, "timeLogged") if work.time_spent else held.seconds if held else 0
    started = _started(work.started) if work.started else held.started if held else call.now
    text = source(call, work.comment, "comment") if work.comment is not None else held.body if held else None
    body = documents.read(text, "comment") if text else None
    if held:
        readers = audience(call, work.visibility, notes.audience_of(held))
        return worklogs.update(call, held, seconds, started, body, readers, adjustment)
    return worklogs.add(call, issue, seconds, started, body, audience(call, work.visibility), adjustment)


def add_to(call: Call, issue: Issue, given: dict[str, Any]) -> None:
    """As an edit has it under `update.worklog`."""
    work = Work(*map(given.get, ("timeSpent", "timeSpentSeconds", "started", "comment", "visibility")))
    _save(call, issue, None, work, AUTO)


@api.renders(Worklog)
def render_worklog(call: Call, worklog: Worklog) -> dict[str, Any]:
    return render_note(call, worklog) | present(
        comment=document(call, worklog.body),
        started=stamp(worklog.started),
        timeSpent=durations.write(worklog.seconds),
        timeSpentSeconds=worklog.seconds,
        issueId=str(worklog.issue_id),
    )


@api.get(f"{ISSUE}/worklog", id="getIssueWorklog", scope=READ_WORK)
def list_worklogs(
    call: Call,
    issue_id_or_key: str,
    page: Page,
    started_after: int | None = None,
    started_before: int | None = None,
    expand: Names = (),
) -> dict[str, Any]:
    found = notes.visible(call, Worklog, issues.find(call, issue_id_or_key)).order_by(Worklog.id)
    if started_after is not None:
        found = found.where(Worklog.started >= from_micros(started_after * 1000))
    if started_before is not None:
        found = found.where(Worklog.started < from_micros(started_before * 1000))
    return paginate(call, found, page, page.size(5000, 5000), "worklogs")


@api.get(_ONE, id="getWorklog", scope=READ_WORK)
def get_worklog(call: Call, issue_id_or_key: str, id: str, expand: Names = ()) -> Worklog:
    return worklogs.find(call, issues.find(call, issue_id_or_key), id)


@api.post(f"{ISSUE}/worklog", id="addWorklog", scope=WRITE_WORK, effect=PUBLISH, status=201)
def add_worklog(
    call: Call, issue_id_or_key: str, work: Work, estimate: Estimate, reduce_by: str | None = None
) -> Worklog:
    return _save(call, issues.find(call, issue_id_or_key), None, work, estimate.adjustment(reduce_by, -1))


@api.put(_ONE, id="updateWorklog", scope=WRITE_WORK, effect=PUBLISH | PERMISSION)
def update_worklog(call: Call, issue_id_or_key: str, id: str, work: Work, estimate: Estimate) -> Worklog:
    worklog = get_worklog(call, issue_id_or_key, id)
    return _save(call, worklog.issue, worklog, work, estimate.adjustment())


@api.delete(_ONE, id="deleteWorklog", scope=WRITE_WORK, effect=DESTRUCTIVE, status=204)
def delete_worklog(
    call: Call, issue_id_or_key: str, id: str, estimate: Estimate, increase_by: str | None = None
) -> Worklog:
    return worklogs.delete(call, get_worklog(call, issue_id_or_key, id), estimate.adjustment(increase_by, 1))


def _readable(call: Call) -> Select[Worklog]:
    user = access.caller(call)
    return select(Worklog).join(Worklog.issue).where(jql.compile(call, "", user).where, access.read_by(user, Worklog))


@api.post(f"{REST}/worklog/list", id="getWorklogsForIds", scope=READ_WORK, effect=READ)
def list_worklogs_by_id(call: Call, ids: Annotated[list[int], Field(min_length=1, max_length=1000)]) -> list[Worklog]:
    return list(call.all(_readable(call).where(Worklog.id.in_(ids)).order_by(Worklog.id)))


@api.get(f"{REST}/worklog/updated", id="getIdsOfWorklogsModifiedSince", scope=READ_WORK)
def list_updated_worklogs(call: Call, since: int = 0) -> dict[str, Any]:
    later = _readable(call).where(Worklog.updated >= from_micros((since + 1) * 1000))
    found = call.all(later.order_by(Worklog.updated, Worklog.id).limit(_FEED + 1))
    times = [to_micros(one.updated) // 1000 for one in found[:_FEED]]
    until = max(times, default=since)
    return {
        "values": [
            {"worklogId": one.id, "updatedTime": at, "properties": []} for one, at in zip(found, times, strict=False)
        ],
        "since": since,
        "until": until,
        "self": link(call, f"worklog/updated?since={since}"),
        "lastPage": not found[_FEED:],
        **({"nextPage": link(call, f"worklog/updated?since={until}")} if found[_FEED:] else {}),
    }
