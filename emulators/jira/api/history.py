"""Changelogs."""

from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import select

from ...core import READ, Call
from ..declaration import ISSUE, REST, api
from ..domain import issues
from ..domain.fields import RANK, SPRINT
from ..models import Change, Changelog
from ..paging import Page, linked, paginate, position_in, token_for
from ..scopes import READ_WORK
from ..times import stamp

_LABELS = {"parent": "IssueParentAssociation", RANK: "Rank", SPRINT: "Sprint"}
_WITHOUT_ID = ("parent", "Key", "RemoteIssueLink", "issuelinks")


@api.renders(Changelog)
def render_changelog(call: Call, changelog: Changelog) -> dict[str, Any]:
    return {
        "id": str(changelog.id),
        "author": changelog.author,
        "created": stamp(changelog.created),
        "items": changelog.items,
    }


@api.renders(Change)
def render_change(call: Call, change: Change) -> dict[str, Any]:
    return {
        "field": change.label or _LABELS.get(change.field, change.field),
        **({} if change.field in _WITHOUT_ID else {"fieldId": change.field}),
        "fieldtype": "custom" if change.field.startswith("customfield_") else "jira",
        "from": change.from_id,
        "fromString": change.from_text,
        "to": change.to_id,
        "toString": change.to_text,
    }


@api.get(f"{ISSUE}/changelog", id="getChangeLogs", scope=READ_WORK)
def list_changelogs(call: Call, issue_id_or_key: str, page: Page) -> dict[str, Any]:
    found = select(Changelog).filter_by(issue_id=issues.find(call, issue_id_or_key).id).order_by(Changelog.id)
    return linked(call, paginate(call, found, page, page.size(100)))


@api.post(f"{ISSUE}/changelog/list", id="getChangeLogsByIds", scope=READ_WORK, effect=READ)
def list_changelogs_by_id(call: Call, issue_id_or_key: str, changelog_ids: list[int]) -> dict[str, Any]:
    found = [one for one in issues.find(call, issue_id_or_key).changelogs if one.id in changelog_ids]
    return {"startAt": 0, "maxResults": len(found), "total": len(found), "histories": found}


@api.post(f"{REST}/changelog/bulkfetch", id="getBulkChangelogs", scope=READ_WORK, effect=READ)
def fetch_changelogs(
    call: Call,
    issue_ids_or_keys: Annotated[list[str | int], Field(min_length=1, max_length=1000)],
    field_ids: Annotated[list[str], Field(max_length=10)] | None = None,
    max_results: Annotated[int, Field(ge=1, le=10000)] = 1000,
    next_page_token: str | None = None,
) -> dict[str, Any]:
    asked = repr((issue_ids_or_keys, field_ids))
    seen = [issue.id for key in issue_ids_or_keys if (issue := issues.look_up(call, str(key)))]
    query = select(Changelog).where(Changelog.issue_id.in_(seen)).order_by(Changelog.id)
    if field_ids:
        query = query.where(Changelog.items.any(Change.field.in_(field_ids)))
    if next_page_token:
        query = query.where(Changelog.id > position_in(next_page_token, asked, 1)[0])
    found = call.all(query.limit(max_results + 1))
    by_issue: dict[int, list[Any]] = {}
    for one in found[:max_results]:
        items = [item for item in one.items if not field_ids or item.field in field_ids]
        by_issue.setdefault(one.issue_id, []).append(render_changelog(call, one) | {"items": items})
    more = {"nextPageToken": token_for(asked, [found[-2].id])} if found[max_results:] else {}
    return {"issueChangeLogs": [{"issueId": str(id), "changeHistories": logs} for id, logs in by_issue.items()], **more}
