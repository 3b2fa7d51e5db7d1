"""Lists of issues and other pages, as Jira Software gives them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import Field
from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.orm import selectinload

from ....core import Bundle, Call
from ...declaration import AGILE, api
from ...domain import access, issues, jql, ranks
from ...domain.fields import RANK
from ...errors import BadQuery, BadRequest
from ...models import Issue, Sprint
from ...paging import Page, cut, paginate
from ...times import agile_stamps
from .. import views
from ..formats import Names, present

T = TypeVar("T")

Keys = Annotated[list[str | int], Field(min_length=1, max_length=50)]


@api.renders(Sprint)
def render_sprint(call: Call, sprint: Sprint) -> dict[str, Any]:
    return {
        "id": sprint.id,
        "self": f"{call.base_url}{AGILE}/sprint/{sprint.id}",
        "state": sprint.state,
        "name": sprint.name,
        **agile_stamps(
            startDate=sprint.start, endDate=sprint.end, completeDate=sprint.completed, createdDate=sprint.created
        ),
        **present(originBoardId=sprint.board_id),
        "goal": sprint.goal,
    }


def render_epic(call: Call, epic: Issue) -> dict[str, Any]:
    return {
        "id": epic.id,
        "key": epic.key,
        "self": f"{call.base_url}{AGILE}/epic/{epic.id}",
        "name": epic.summary,
        "summary": epic.summary,
        "color": {"key": f"color_{epic.id % 9 + 1}"},
        "done": epic.status.category == "Done",
    }


def show(call: Call, issue: Issue, view: views.View, names: Names) -> dict[str, Any]:
    """With the fields that only this API has."""
    body: dict[str, Any] = views.show(call, issue, view) | {"self": f"{call.base_url}{AGILE}/issue/{issue.id}"}
    epic, sprints = views.epic(call, issue), views.sprints(call, issue)
    own = {
        "sprint": next((one for one in sprints if one.state != "closed"), None),
        "closedSprints": [one for one in sprints if one.state == "closed"],
        "epic": epic and render_epic(call, epic),
        "flagged": "Flagged" in issue.custom,
    }
    wanted = {name: value for name, value in own.items() if not names or {name, "*all", "*navigable"} & set(names)}
    return body | {"fields": body.get("fields", {}) | wanted}


@dataclass
class Listing(Page):
    jql: str = ""
    validate_query: bool = True
    fields: Names = ()
    expand: Names = ()

    def of(self, call: Call, *conditions: ColumnElement[bool]) -> dict[str, Any]:
        """By rank, unless the query has an order."""
        try:
            search = jql.compile(call, self.jql, access.caller(call))
        except BadQuery as refusal:
            if self.validate_query:
                raise
            return cut([], self, "issues") | {"warningMessages": [refusal.message]}
        order = search.ordering() if search.sorted else [Issue.rank]
        view = views.view(call, self.fields, self.expand, "*all")
        query = select(Issue).where(search.where, *conditions).order_by(*order)
        found = paginate(call, query, self, self.size(), "issues", selectinload(Issue.sprints), *view.loaders())
        return {
            "expand": "schema,names",
            **found,
            "issues": [show(call, one, view, self.fields) for one in found["issues"]],
            **view.legend(),
        }


@dataclass
class Placement(Bundle):
    issues: Keys
    rank_before_issue: str | int | None = None
    rank_after_issue: str | int | None = None
    rank_custom_field_id: int | None = None

    def find(self, call: Call) -> list[Issue]:
        return find_all(call, self.issues)

    def rank(self, call: Call) -> None:
        if self.rank_before_issue and self.rank_after_issue:
            raise BadRequest("Only one of 'rankBeforeIssue' and 'rankAfterIssue' can be given.")
        if self.rank_custom_field_id and f"customfield_{self.rank_custom_field_id}" != RANK:
            raise BadRequest(f"The field with id {self.rank_custom_field_id} is not a rank field.")
        if anchor := self.rank_before_issue or self.rank_after_issue:
            ranks.move(call, self.find(call), issues.find(call, str(anchor)), before=bool(self.rank_before_issue))


def find_all(call: Call, keys: Keys) -> list[Issue]:
    access.caller(call)
    found = [issues.look_up(call, str(key)) for key in keys]
    if None in found:
        raise BadRequest("Issue does not exist or you do not have permission to see it.")
    return [issue for issue in dict.fromkeys(found) if issue]


def values(call: Call, query: Select[T], page: Page, render: Callable[[T], Any] = lambda row: row) -> dict[str, Any]:
    found = paginate(call, query, page, page.size(most=50))
    last = page.start_at + len(found["values"]) >= found["total"]
    return found | {"isLast": last, "values": [*map(render, found["values"])]}
