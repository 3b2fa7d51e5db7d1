"""An issue's changelog."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from ...core import Call
from ..models import Change, Changelog, Issue, SecurityLevel, Term, User
from . import access, custom_fields, documents, ids, webhooks
from .fields import SPRINT

_LISTS = {
    "components": ("components", "Component"),
    "fix_versions": ("fixVersions", "Fix Version"),
    "versions": ("versions", "Version"),
}
"""By the attribute: the field's id, and its label. A changelog has an item for each value that came or went."""


@contextmanager
def recording(call: Call, issue: Issue, event: str = "issue_updated", *, lists: Collection[str] = ()) -> Iterator[None]:
    """Log what the block changes in an issue, and tell the webhooks. A block that changes nothing leaves no trace.

    Of the attributes that cost a query to read, only those in `lists` are compared.
    """
    before, custom, browsed = _values(issue, lists), issue.custom, issue.browsed
    held = {name: list(getattr(issue, name)) for name in _LISTS if name in lists}
    yield
    items = [
        Change(field=field, from_id=before[field][0], from_text=before[field][1], to_id=id, to_text=text)
        for field, (id, text) in _values(issue, lists).items()
        if (id, text) != before[field]
    ]
    for name, old in held.items():
        (field, label), new = _LISTS[name], getattr(issue, name)
        items += [Change(field=field, label=label, from_id=str(x.id), from_text=x.name) for x in old if x not in new]
        items += [Change(field=field, label=label, to_id=str(x.id), to_text=x.name) for x in new if x not in old]
    for one in custom_fields.every(call) if custom != issue.custom else ():
        if (was := custom.get(one.name)) != (now := issue.custom.get(one.name)):
            items.append(Change(field=one.key, label=one.name, from_text=_text(was), to_text=_text(now)))
    if items:
        _log(call, issue, items, event, browsed)


def log(call: Call, issue: Issue, items: list[Change]) -> None:
    _log(call, issue, items, "issue_updated", issue.browsed)


def _log(call: Call, issue: Issue, items: list[Change], event: str, was_browsed: bool) -> None:
    id, author = ids.draw(call, "changelog"), access.caller(call)
    unseen = [] if was_browsed else [item.from_text for item in items if item.from_text]
    call.add(Changelog(id=id, issue=issue, author=author, created=call.now, items=items, unseen=unseen))
    touch(call, issue)
    told = {"user": author, "issue": issue, "changelog": {"id": str(id), "items": items}}
    webhooks.tell(call, "jira:issue_updated", issue, issue_event_type_name=event, **told)


def _text(value: object) -> str | None:
    return None if value is None else ", ".join(value) if isinstance(value, list) else str(value)


def touch(call: Call, issue: Issue) -> None:
    # A seed's times are not always in order.
    issue.updated = max(issue.updated, call.now)


def _values(issue: Issue, lists: Collection[str]) -> dict[str, tuple[str | None, str | None]]:
    """Each field's id and text, as a changelog writes them."""

    def named(row: Term | User | SecurityLevel | None) -> tuple[str | None, str | None]:
        return (str(row.id), row.name) if row else (None, None)

    times = {
        "timeoriginalestimate": issue.original_estimate,
        "timeestimate": issue.remaining_estimate,
        "timespent": issue.time_spent,
    }
    sprints = issue.sprints if "sprint" in lists else []
    return {
        "Key": (None, issue.key),
        "project": (str(issue.project.id), issue.project.name),
        "summary": (None, issue.summary),
        "description": (None, documents.as_wiki(issue.description) if issue.description else None),
        "issuetype": named(issue.issuetype),
        "priority": named(issue.priority),
        "assignee": named(issue.assignee),
        "reporter": named(issue.reporter),
        "labels": (None, " ".join(issue.label_names)),
        "parent": (str(issue.parent.id), issue.parent.key) if issue.parent else (None, None),
        "duedate": (issue.duedate, issue.duedate and f"{issue.duedate} 00:00:00.0"),
        "environment": (None, documents.as_wiki(issue.environment) if issue.environment else None),
        "security": named(issue.security),
        SPRINT: (", ".join(str(one.id) for one in sprints), ", ".join(one.name for one in sprints)),
        **{field: (_text(seconds), _text(seconds)) for field, seconds in times.items()},
        "resolution": named(issue.resolution),
        "status": named(issue.status),
    }
