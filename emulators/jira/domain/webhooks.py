"""An administrator's webhooks, and the events that they are sent."""

import re
from collections.abc import Sequence
from copy import copy
from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, WRITE, Call, Unsupported, assign
from ...core.clock import to_micros
from ...core.urls import is_web_url
from ..errors import BadFields, BadQuery, found
from ..models import Comment, Issue, Webhook
from . import access, ids, jql

EVENTS = (
    "jira:issue_created",
    "jira:issue_updated",
    "jira:issue_deleted",
    "comment_created",
    "comment_updated",
    "comment_deleted",
)
"""Those about issues and comments."""
_SUBJECTS = {
    "worklog": "created updated deleted",
    "attachment": "created deleted",
    "issuelink": "created deleted",
    "project": "created updated deleted",
    "jira:version": "created updated released unreleased deleted",
    "sprint": "created updated started closed deleted",
}
ALL_EVENTS = (*EVENTS, *(f"{subject}_{verb}" for subject, verbs in _SUBJECTS.items() for verb in verbs.split()))

_COMMENTED_FIELDS = ("summary", "issuetype", "project", "assignee", "priority", "status")


def register(
    call: Call,
    name: str,
    url: str,
    events: Sequence[str],
    *,
    filter: str = "",
    description: str = "",
    exclude_body: bool = False,
    enabled: bool = True,
    secret: str | None = None,
    replacing: Webhook | None = None,
) -> Webhook:
    call.effect(WRITE | PERMISSION | PUBLISH, resource=replacing.name if replacing else name, recipient=url)
    author = access.site_admin(call)
    if not name.strip():
        raise BadFields(name="The name of the webhook must not be empty.")
    if not (url.isascii() and is_web_url(url)):
        raise BadFields(url="The URL of the webhook is not valid.")
    if lacking := [event for event in events if event not in ALL_EVENTS]:
        raise Unsupported(f"the webhook event {lacking[0]}")
    jql.compile(call, filter, author, cleared=True)
    webhook = replacing or Webhook(id=call.ids.number("webhook"))
    assign(
        webhook,
        name=name,
        description=description,
        url=url,
        events=list(dict.fromkeys(events)),
        jql=filter,
        exclude_body=exclude_body,
        enabled=enabled,
        secret=secret or None,
        author=author,
        updated=call.now,
    )
    return call.add(webhook)


def every(call: Call) -> Sequence[Webhook]:
    access.site_admin(call)
    return call.all(select(Webhook).order_by(Webhook.id))


def find(call: Call, id: str) -> Webhook:
    access.site_admin(call)
    return found(ids.row(call, Webhook, id), f"No webhook could be found with id '{id}'.")


def delete(call: Call, webhook: Webhook) -> Webhook:
    call.effect(WRITE | DESTRUCTIVE, resource=webhook.name, recipient=webhook.url)
    call.delete(webhook)
    return webhook


def tell(call: Call, event: str, issue: Issue | None, /, **body: Any) -> None:
    """A webhook's JQL narrows only the events that are about one issue."""
    if listeners := _listeners(call, event, issue):
        _send(call, listeners, event, issue, body)


def tell_of_comment(call: Call, event: str, comment: Comment) -> None:
    """It shows only a few of the issue's fields."""
    if listeners := _listeners(call, event, comment.issue):
        issue = _in_version_2(call).render(comment.issue)
        issue["fields"] = {name: issue["fields"][name] for name in _COMMENTED_FIELDS}
        _send(call, listeners, event, comment.issue, {"comment": comment, "issue": issue, "eventType": "primaryAction"})


def _listeners(call: Call, event: str, issue: Issue | None) -> list[Webhook]:
    # Past the ORM, so that a site with no webhooks pays for neither a flush nor a query of the ORM's.
    if call.seeding or not call.database.connection.execute("SELECT 1 FROM webhooks WHERE enabled").fetchone():
        return []
    webhooks = call.all(select(Webhook).filter_by(enabled=True).order_by(Webhook.id))
    return [
        webhook for webhook in webhooks if event in webhook.events and (issue is None or _matches(call, webhook, issue))
    ]


def _matches(call: Call, webhook: Webhook, issue: Issue) -> bool:
    """An administrator's webhook hears of an issue whatever its security level."""
    try:
        where = jql.compile(call, webhook.jql, webhook.author, cleared=True).where
    except BadQuery:
        return False  # It names an issue that has since been deleted.
    return call.first(select(Issue.id).where(where, Issue.id == issue.id)) is not None


def _send(call: Call, listeners: list[Webhook], event: str, issue: Issue | None, body: dict[str, Any]) -> None:
    payload = _in_version_2(call).dump({"timestamp": to_micros(call.now) // 1000, "webhookEvent": event} | body)
    rows = body | ({"issue": issue, "project": issue.project} if issue else {})
    variables = {f"{name}.{key}": getattr(row, key, "") for name, row in rows.items() for key in ("id", "key")}
    for webhook in listeners:
        url = re.sub(r"\$?\{([\w.]+)\}", lambda match: str(variables.get(match[1], "")), webhook.url)
        headers = {
            "Content-Type": "application/json; charset=UTF-8",
            "User-Agent": "Atlassian Webhook HTTP Client",
            "X-Atlassian-Webhook-Identifier": call.ids.text("delivery", "1{18d}"),
            "X-Atlassian-Webhook-Flow": "Primary",
        }
        call.deliver(url, event, b"" if webhook.exclude_body else payload, headers=headers, secret=webhook.secret)


def _in_version_2(call: Call) -> Call:
    """Webhooks carry wiki markup, whichever version the call that caused them spoke."""
    older = copy(call)
    older.arguments = {"version": "2"}
    return older
