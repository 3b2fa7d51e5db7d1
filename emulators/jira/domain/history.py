"""An issue's changelog."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...core import Call
from ..models import Change, Changelog, Issue, Term, User
from . import access, documents, webhooks


@contextmanager
def recording(call: Call, issue: Issue, event: str = "issue_updated") -> Iterator[None]:
    """Log what the block changes in an issue, and tell the webhooks. A block that changes nothing leaves no trace."""
    before = _values(issue)
    yield
    items = [
        Change(field=field, from_id=before[field][0], from_text=before[field][1], to_id=id, to_text=text)
        for field, (id, text) in _values(issue).items()
        if (id, text) != before[field]
    ]
    if items:
        id, author = call.ids.number("changelog", 9999), access.signed_in(call)
        changelog = call.add(Changelog(id=id, issue=issue, author=author, created=call.now, items=items))
        touch(call, issue)
        webhooks.issue_updated(call, changelog, event)


def touch(call: Call, issue: Issue) -> None:
    # A seed's times are not always in order.
    issue.updated = max(issue.updated, call.now)


def _values(issue: Issue) -> dict[str, tuple[str | None, str | None]]:
    """Each field's id and text, as a changelog writes them."""

    def named(row: Term | User | None) -> tuple[str | None, str | None]:
        return (str(row.id), row.name) if row else (None, None)

    return {
        "summary": (None, issue.summary),
        "description": (None, documents.as_wiki(issue.description) if issue.description else None),
        "issuetype": named(issue.issuetype),
        "priority": named(issue.priority),
        "assignee": named(issue.assignee),
        "reporter": named(issue.reporter),
        "labels": (None, " ".join(issue.label_names)),
        "parent": (str(issue.parent.id), issue.parent.key) if issue.parent else (None, None),
        "duedate": (issue.duedate, issue.duedate and f"{issue.duedate} 00:00:00.0"),
        "resolution": named(issue.resolution),
        "status": named(issue.status),
    }
