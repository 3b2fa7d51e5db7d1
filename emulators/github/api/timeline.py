"""An issue's events, and its timeline."""

from typing import Any

from sqlalchemy.orm import selectinload

from ...core import Answer, Call
from ..declaration import ISSUES, api
from ..domain import git, timeline
from ..errors import found
from ..models import Comment, Commit, Issue, IssueEvent, Pull, Review
from ..paging import Page
from ..times import stamp
from .arguments import Id, InIssue, InRepository
from .commits import render_git_commit
from .formats import columns, node_id, urls
from .issues import render_issue, render_with_repository
from .repositories import render_simple_repository

_PEOPLE = {"assign": ("assigner", "assignee"), "review": ("review_requester", "requested_reviewer")}


@api.get(ISSUES + "/{issue_number}/events", id="issues/list-events")
def list_issue_events(call: Call, at: InIssue, page: Page) -> Answer:
    return page.of(call, timeline.events(call, at.issue(call)).order_by(IssueEvent.id), _event)


@api.get(f"{ISSUES}/events", id="issues/list-events-for-repo")
def list_events(call: Call, at: InRepository, page: Page) -> Answer:
    query = timeline.events(call, at.repository(call)).order_by(IssueEvent.id.desc())
    issues = selectinload(IssueEvent.issue).options(selectinload(Issue.labels), selectinload(Issue.assignees))
    return page.of(call, query, eager=[issues])


@api.get(ISSUES + "/events/{event_id}", id="issues/get-event")
def get_event(call: Call, at: InRepository, event_id: Id) -> IssueEvent:
    return found(call.first(timeline.events(call, at.repository(call)).filter_by(id=event_id)))


@api.get(ISSUES + "/{issue_number}/timeline", id="issues/list-events-for-timeline")
def get_timeline(call: Call, at: InIssue, page: Page) -> Answer:
    issue = at.issue(call)
    commits = (
        git.history(call, issue.repository).between([issue.base_sha], issue.head_sha) if isinstance(issue, Pull) else []
    )
    return page.among(call, timeline.of(call, issue, commits), _item)


@api.renders(IssueEvent)
def render_event(call: Call, event: IssueEvent) -> dict[str, Any]:
    rendered = _event(call, event) | {"issue": render_issue(call, event.issue)}
    return {key: value for key, value in rendered.items() if key != "state_reason"}


def _event(call: Call, event: IssueEvent) -> dict[str, Any]:
    url = urls(call, event.issue.repository)[0]
    rendered = {
        **columns(event, "id actor event commit_id"),
        "node_id": node_id(f"{event.event[0].upper()}E", event.repository_id, event.id),
        "url": f"{url}/issues/events/{event.id}",
        "commit_url": event.commit_id and f"{url}/commits/{event.commit_id}",
        "created_at": stamp(event.created_at),
        "performed_via_github_app": None,
        **(event.details or {}),
    }
    if people := _PEOPLE.get(event.event.removeprefix("un")[:6]):
        rendered |= dict(zip(people, (event.actor, event.subject), strict=True))
    elif event.subject:
        rendered["actor"] = event.subject
    if other := event.other:
        type = other.issue_type and {
            key: call.render(other.issue_type)[key] for key in ("id", "node_id", "name", "color")
        }
        rendered[event.event.rpartition("_")[0]] = {
            **columns(other, "number title state state_reason"),
            "repository": render_simple_repository(call, other.repository),
            "issue_type": type,
        }
    return rendered


def _item(call: Call, item: IssueEvent | Comment | Review | Commit) -> dict[str, Any]:
    if isinstance(item, Commit):
        return render_git_commit(call, item) | {"event": "committed"}
    if isinstance(item, Comment):
        return {**call.render(item), "event": "commented", "actor": item.user}
    if isinstance(item, Review):
        return {**call.render(item), "event": "reviewed", "state": item.state.lower()}
    if item.event == "cross-referenced" and item.other:
        source = {"type": "issue", "issue": render_with_repository(call, item.other)}
        times = dict.fromkeys(("created_at", "updated_at"), stamp(item.created_at))
        return {"event": item.event, "actor": item.actor, "source": source, **times}
    return {key: value for key, value in _event(call, item).items() if key != "assigner"}
