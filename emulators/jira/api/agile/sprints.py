"""Sprints."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator
from sqlalchemy import select

from ....core import DESTRUCTIVE, PUBLISH, UNSET, Bundle, Call, Time, Unset
from ...declaration import AGILE, api
from ...domain import access, agile, jql
from ...errors import BadFields
from ...models import Issue, Sprint
from ...paging import Page
from ...scopes import READ_WORK, WRITE_WORK
from ..formats import Names
from .lists import Listing, Placement, values

_ONE = f"{AGILE}/sprint/{{sprintId}}"
_OF_BOARD = f"{AGILE}/board/{{boardId}}/sprint"

Date = Annotated[Time | None, BeforeValidator(lambda given: given or None)]


@dataclass
class Details(Bundle):
    """Clients send a sprint back as they got it. Of what can't be changed, Jira takes no notice."""

    name: str | None = None
    state: str | None = None
    goal: str | Unset | None = UNSET
    start_date: Date | Unset = UNSET
    end_date: Date | Unset = UNSET
    id: Any = None
    self_: Any = None
    origin_board_id: Any = None
    created_date: Any = None
    complete_date: Any = None

    def save(self, call: Call, sprint: Sprint) -> Sprint:
        texts = {
            "name": UNSET if self.name is None else self.name.strip(),
            "goal": "" if self.goal is None else self.goal,
        }
        return agile.update_sprint(
            call, sprint, (self.state or sprint.state).lower(), start=self.start_date, end=self.end_date, **texts
        )


def _issues_in(call: Call, sprint: Sprint) -> Any:
    return jql.compile(call, f"sprint = {sprint.id}", access.viewer(call)).where


@api.get(_OF_BOARD, id="getAllSprints", scope=READ_WORK)
def list_sprints(call: Call, board_id: str, page: Page, state: Names = ()) -> dict[str, Any]:
    """Those that were made on it, and those that any of its issues is in."""
    board = agile.find_board(call, board_id)
    agile.check_scrum(board)
    shown = select(Sprint.id).join_from(Issue, Issue.sprints).where(agile.on_board(call, board)).correlate(None)
    found = select(Sprint).where(
        (Sprint.board_id == board.id) | Sprint.id.in_(shown), Sprint.project.has(access.browsed_by(access.viewer(call)))
    )
    if state:
        found = found.where(Sprint.state.in_([*map(str.lower, state)]))
    return values(call, found.order_by(Sprint.state != "closed", Sprint.state, Sprint.id), page)


@api.get(_ONE, id="getSprint", scope=READ_WORK)
def get_sprint(call: Call, sprint_id: str) -> Sprint:
    return agile.find_sprint(call, sprint_id)


@api.post(f"{AGILE}/sprint", id="createSprint", scope=WRITE_WORK, effect=PUBLISH, status=201)
def create_sprint(
    call: Call,
    name: str = "",
    origin_board_id: int | None = None,
    goal: str | None = None,
    start_date: Date = None,
    end_date: Date = None,
) -> Sprint:
    if origin_board_id is None:
        raise BadFields(originBoardId="The origin board is required")
    return agile.create_sprint(call, agile.find_board(call, origin_board_id), name, goal or "", start_date, end_date)


@api.post(_ONE, id="partiallyUpdateSprint", scope=WRITE_WORK, effect=PUBLISH)
def update_sprint(call: Call, sprint_id: str, details: Details) -> Sprint:
    return details.save(call, get_sprint(call, sprint_id))


@api.put(_ONE, id="updateSprint", scope=WRITE_WORK, effect=PUBLISH)
def replace_sprint(call: Call, sprint_id: str, details: Details) -> Sprint:
    """What is left out is emptied."""
    sprint = get_sprint(call, sprint_id)
    if not details.state:
        raise BadFields(state="Sprint state is required")
    whole = Details(
        details.name or "", details.state, details.goal or "", details.start_date or None, details.end_date or None
    )
    return whole.save(call, sprint)


@api.delete(_ONE, id="deleteSprint", scope=WRITE_WORK, effect=DESTRUCTIVE, status=204)
def delete_sprint(call: Call, sprint_id: str) -> Sprint:
    return agile.delete_sprint(call, get_sprint(call, sprint_id))


@api.get(f"{_ONE}/issue", id="getIssuesForSprint", scope=READ_WORK)
def list_sprint_issues(call: Call, sprint_id: str, listing: Listing) -> dict[str, Any]:
    return listing.of(call, _issues_in(call, get_sprint(call, sprint_id)))


@api.get(f"{_OF_BOARD}/{{sprintId}}/issue", id="getBoardIssuesForSprint", scope=READ_WORK)
def list_board_sprint_issues(call: Call, board_id: str, sprint_id: str, listing: Listing) -> dict[str, Any]:
    return listing.of(
        call, agile.on_board(call, agile.find_board(call, board_id)), _issues_in(call, get_sprint(call, sprint_id))
    )


@api.post(f"{_ONE}/issue", id="moveIssuesToSprintAndRank", scope=WRITE_WORK, status=204)
def move_to_sprint(call: Call, sprint_id: str, placement: Placement) -> None:
    agile.plan(call, placement.find(call), get_sprint(call, sprint_id))
    placement.rank(call)
