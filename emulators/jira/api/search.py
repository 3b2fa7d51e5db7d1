"""Searching by JQL."""

from html import escape
from typing import Annotated, Any, NoReturn

from pydantic import Field
from sqlalchemy import func, select

from ...core import READ, Call
from ..declaration import REST, api
from ..domain import access, ids, issues
from ..domain.jql import Search, compile
from ..errors import BadQuery, BadRequest, JiraError
from ..models import Issue
from ..paging import narrow, position_in, token_for
from ..scopes import READ_WORK
from . import views
from .formats import Names

MOST_IDS, MOST_ISSUES = 5000, 100


def _compile(call: Call, jql: str | None) -> Search | None:
    """None for an anonymous user, who finds nothing and is not told why."""
    if (user := access.viewer(call)) is None:
        return None
    search = compile(call, jql or "", user)
    if not search.bounded:
        raise BadQuery("Unbounded JQL queries are not allowed here. Please add a search restriction to your query.")
    return search


@api.get(f"{REST}/search/jql", id="searchAndReconsileIssuesUsingJql", scope=READ_WORK)
@api.post(f"{REST}/search/jql", id="searchAndReconsileIssuesUsingJqlPost", scope=READ_WORK, effect=READ)
def search_issues(
    call: Call,
    jql: str | None = None,
    next_page_token: str | None = None,
    max_results: int | None = None,
    fields: Names = (),
    expand: Names = (),
    properties: Names = (),
    fields_by_keys: bool = False,
    fail_fast: bool = False,
    reconcile_issues: list[int] | int | None = None,
) -> dict[str, Any]:
    """A search here always sees the latest writes, so there is nothing to reconcile."""
    if max_results is not None and not 1 <= max_results <= MOST_IDS:
        raise BadRequest(f"The max results parameter has to be between 1 and {MOST_IDS:,}.")
    if (search := _compile(call, jql)) is None:
        return {"issues": [], "isLast": True}
    view = views.view(call, fields, expand, "*navigable" if fields else "id", properties)
    only_ids = set(fields) <= {"id"} and not expand and not properties
    size = min(max_results or 50, MOST_ISSUES if view.fields or expand else MOST_IDS)
    after = position_in(next_page_token, jql or "", len(search.order)) if next_page_token else None
    query = search.select(Issue.id, after) if only_ids else search.select(Issue, after).options(*view.loaders())
    rows = call.db.execute(query.limit(size + 1)).all()
    found = [{"id": str(row[0])} if only_ids else views.show(call, row[0], view) for row in rows[:size]]
    more = {"nextPageToken": token_for(jql or "", rows[size - 1][1:])} if rows[size:] else {}
    return {"issues": found, **view.legend(), **more, "isLast": not more}


@api.post(f"{REST}/search/approximate-count", id="countIssues", scope=READ_WORK, effect=READ)
def count_issues(call: Call, jql: str | None = None) -> dict[str, Any]:
    search = _compile(call, jql)
    return {"count": call.db.scalar(select(func.count(Issue.id)).where(search.where)) if search else 0}


@api.post(f"{REST}/jql/match", id="matchIssues", scope=READ_WORK, effect=READ)
def match_issues(
    call: Call,
    issue_ids: Annotated[list[int], Field(max_length=1000)],
    jqls: Annotated[list[str], Field(max_length=10)],
) -> dict[str, Any]:
    def match(jql: str) -> dict[str, Any]:
        try:
            where = compile(call, jql, access.viewer(call)).where
        except BadQuery as refusal:
            return {"matchedIssues": [], "errors": [refusal.message]}
        return {
            "matchedIssues": call.all(select(Issue.id).where(where, Issue.id.in_(issue_ids)).order_by(Issue.id)),
            "errors": [],
        }

    return {"matches": [*map(match, jqls)]}


@api.get(f"{REST}/issue/picker", id="getIssuePickerResource", scope=READ_WORK)
def pick_issues(
    call: Call,
    query: str = "",
    current_jql: str = "",
    current_issue_key: str = "",
    current_project_id: str = "",
    show_sub_tasks: bool = True,
) -> dict[str, Any]:
    """No views are recorded, so there is no section of recently viewed issues."""
    found = narrow(
        select(Issue).where(compile(call, current_jql, access.viewer(call)).where), query, Issue.key, Issue.summary
    )
    if current := issues.look_up(call, current_issue_key):
        found = found.where(Issue.id != current.id)
    if current_project_id:
        found = found.filter_by(project_id=ids.number(current_project_id))
    if not show_sub_tasks:
        found = found.where(~Issue.issuetype.has(level=-1))
    picked = [
        {"id": one.id, "key": one.key, "keyHtml": one.key, "summary": escape(one.summary), "summaryText": one.summary}
        for one in call.all(found.order_by(Issue.id.desc()).limit(20))
    ]
    return {"sections": [{"id": "cs", "label": "Current Search", "issues": picked}]}


@api.get(f"{REST}/search", id="searchForIssuesUsingJql")
@api.post(f"{REST}/search", id="searchForIssuesUsingJqlPost", effect=READ)
def search_the_old_way(call: Call) -> NoReturn:
    raise JiraError(
        "The requested API has been removed. Please migrate to the /rest/api/3/search/jql API. A full migration"
        " guideline is available at https://developer.atlassian.com/changelog/#CHANGE-2046",
        status=410,
    )
