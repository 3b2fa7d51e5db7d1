"""Changelogs."""

from typing import Any

from sqlalchemy import select

from ...core import Call
from ..declaration import ISSUE, api
from ..domain import issues
from ..models import Change, Changelog
from ..paging import Page, linked, paginate
from ..scopes import READ_WORK
from .formats import time


@api.renders(Changelog)
def render_changelog(call: Call, changelog: Changelog) -> dict[str, Any]:
    return {
        "id": str(changelog.id),
        "author": changelog.author,
        "created": time(changelog.created),
        "items": changelog.items,
    }


@api.renders(Change)
def render_change(call: Call, change: Change) -> dict[str, Any]:
    named = (
        {"field": "IssueParentAssociation"}
        if change.field == "parent"
        else {"field": change.field, "fieldId": change.field}
    )
    return named | {
        "fieldtype": "jira",
        "from": change.from_id,
        "fromString": change.from_text,
        "to": change.to_id,
        "toString": change.to_text,
    }


@api.get(f"{ISSUE}/changelog", id="getChangeLogs", scope=READ_WORK)
def list_changelogs(call: Call, issue_id_or_key: str, page: Page) -> dict[str, Any]:
    found = select(Changelog).filter_by(issue_id=issues.find(call, issue_id_or_key).id).order_by(Changelog.id)
    return linked(call, paginate(call, found, page, page.size(100)))
