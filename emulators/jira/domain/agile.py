"""Boards and sprints."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Select, false, select

from ...core import DESTRUCTIVE, UNSET, WRITE, Call, Unset, assign
from ..errors import BadFields, BadQuery, BadRequest, Forbidden, NotFound
from ..models import Board, Filter, Issue, Project, Sprint
from . import access, exposure, history, ids, issues, jql, webhooks
from .resources import about, named

MAX_SPRINT_NAME = 30

_NEXT_STATE = {"future": "active", "active": "closed"}


def boards(call: Call) -> Select[Board]:
    return select(Board).where(Board.project.has(access.browsed_by(access.caller(call))))


def find_board(call: Call, id: object) -> Board:
    board = ids.row(call, Board, id)
    if not (access.caller(call) and board and access.browses(access.viewer(call), board.project)):
        raise NotFound(
            "The requested board cannot be viewed because it either does not exist or you do not have"
            " permission to view it."
        )
    return board


def on_board(call: Call, board: Board) -> ColumnElement[bool]:
    try:
        return jql.compile(call, board.filter.jql, access.viewer(call)).where
    except BadQuery:
        return false()  # Its filter names what is gone, or what this user can't see.


def create_board(call: Call, name: str, type: str, filter: Filter, project: Project) -> Board:
    exposure.state(call, exposure.of_project(project), named(name, project))
    if not access.works_on(access.caller(call), project):
        raise Forbidden("You do not have permission to create a board in this project.")
    if not name.strip() or len(name) > 255:
        raise BadFields(name="The board name must not be empty, or longer than 255 characters.")
    return call.add(Board(id=call.ids.number("board"), name=name, type=type, filter=filter, project=project))


def delete_board(call: Call, board: Board) -> Board:
    call.effect(WRITE | DESTRUCTIVE, **named(board.name, board.project))
    if access.caller(call) is not board.filter.owner:
        access.require(call, board.project, "ADMINISTER_PROJECTS", "delete this board")
    call.delete(board)
    return board


def find_sprint(call: Call, id: object) -> Sprint:
    sprint = ids.row(call, Sprint, id)
    if not (access.caller(call) and sprint and access.browses(access.viewer(call), sprint.project)):
        raise NotFound("We could not find the sprint")
    return sprint


def check_scrum(board: Board) -> None:
    if board.type != "scrum":
        raise BadRequest("The board does not support sprints")


def create_sprint(
    call: Call, board: Board, name: str, goal: str, start: datetime | None, end: datetime | None
) -> Sprint:
    exposure.state(call, exposure.of_project(board.project), named(name, board.project))
    _require_manager(call, board.project)
    check_scrum(board)
    values = {"name": name.strip(), "goal": goal, "start": start, "end": end, "created": call.now}
    sprint = call.add(Sprint(id=call.ids.number("sprint"), board=board, project=board.project, **values))
    _check(sprint)
    webhooks.tell(call, "sprint_created", None, sprint=sprint)
    return sprint


def update_sprint(call: Call, sprint: Sprint, state: str, **values: str | datetime | Unset | None) -> Sprint:
    """It goes from future to active to closed. The issues that a closed one leaves unfinished are in the backlog."""
    exposure.state(call, exposure.of_project(sprint.project), named(sprint.name, sprint.project))
    _require_manager(call, sprint.project)
    if state not in (sprint.state, _NEXT_STATE.get(sprint.state)):
        raise BadRequest(f"A sprint cannot go from the state '{sprint.state}' to '{state}'.")
    if sprint.state == "closed":  # Jira skips the dates of a closed sprint.
        values |= {"start": UNSET, "end": UNSET}
    event = "updated" if state == sprint.state else "started" if state == "active" else "closed"
    assign(sprint, state=state, completed=call.now if event == "closed" else UNSET, **values)
    _check(sprint)
    webhooks.tell(call, f"sprint_{event}", None, sprint=sprint)
    return sprint


def delete_sprint(call: Call, sprint: Sprint) -> Sprint:
    call.effect(WRITE | DESTRUCTIVE, **named(sprint.name, sprint.project))
    _require_manager(call, sprint.project)
    webhooks.tell(call, "sprint_deleted", None, sprint=sprint)
    call.delete(sprint)
    return sprint


def plan(call: Call, moved: Sequence[Issue], sprint: Sprint | None) -> None:
    """Into a sprint, or with none into the backlog."""
    for issue in moved:
        call.effect(WRITE, **about(issue))
        access.require(call, issue.project, "SCHEDULE_ISSUES", "schedule issues in this project")
        with history.recording(call, issue, lists=["sprint"]):
            issues.change(call, issue, {"sprint": sprint})


def _require_manager(call: Call, project: Project) -> None:
    access.require(call, project, "MANAGE_SPRINTS_PERMISSION", "manage sprints in this project")


def _check(sprint: Sprint) -> None:
    if not sprint.name.strip():
        raise BadFields(name="Sprint name is required")
    if len(sprint.name) > MAX_SPRINT_NAME:
        raise BadFields(name=f"Sprint name must be shorter than {MAX_SPRINT_NAME} characters.")
    if sprint.state != "future" and not (sprint.start and sprint.end):
        raise BadRequest("You must specify a start date and an end date for the sprint.")
    if sprint.start and sprint.end and sprint.start >= sprint.end:
        raise BadFields(startDate="The start date of a sprint must be before the end date.")
