"""Boards and backlogs."""

from typing import Any, Literal

from sqlalchemy import select
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, PUBLISH, Call
from ...declaration import AGILE, api
from ...domain import access, agile, custom_fields, filters, jql, planning, projects, transitions, vocabulary
from ...domain.fields import RANK
from ...errors import BadFields, BadRequest
from ...models import Board, Issue, Project, Sprint, Version
from ...paging import Page, narrow, ordered
from ...scopes import READ_WORK, WRITE_WORK
from ..formats import Names, link
from ..versions import brief
from .lists import Keys, Listing, Placement, find_all, render_epic, values

_ONE = f"{AGILE}/board/{{boardId}}"


class Location(TypedDict, total=False):
    type: Literal["project", "user"]
    projectKeyOrId: str | int | None


@api.renders(Board)
def render_board(call: Call, board: Board) -> dict[str, Any]:
    project = board.project
    return {
        "id": board.id,
        "self": f"{call.base_url}{AGILE}/board/{board.id}",
        "name": board.name,
        "type": board.type,
        "location": {
            "projectId": project.id,
            **dict.fromkeys(("displayName", "name"), f"{project.name} ({project.key})"),
            "projectName": project.name,
            "projectKey": project.key,
            "projectTypeKey": project.type,
        },
        "isPrivate": False,
    }


@api.get(f"{AGILE}/board", id="getAllBoards", scope=READ_WORK)
def list_boards(
    call: Call,
    page: Page,
    type: Names = (),
    name: str = "",
    project_key_or_id: str = "",
    filter_id: int | None = None,
    order_by: str = "id",
) -> dict[str, Any]:
    found = narrow(agile.boards(call), name, Board.name)
    if type:
        found = found.where(Board.type.in_(type))
    if project_key_or_id:
        if (project := projects.look_up(call, project_key_or_id)) is None:
            raise BadRequest(f"No project could be found with key '{project_key_or_id}'.")
        found = found.filter_by(project_id=project.id)
    if filter_id:
        found = found.filter_by(filter_id=filter_id)
    return values(call, ordered(found, order_by, id=Board.id, name=Board.name), page)


@api.get(_ONE, id="getBoard", scope=READ_WORK)
def get_board(call: Call, board_id: str) -> Board:
    return agile.find_board(call, board_id)


@api.post(f"{AGILE}/board", id="createBoard", scope=WRITE_WORK, effect=PUBLISH, status=201)
def create_board(
    call: Call, name: str, type: Literal["scrum", "kanban"], filter_id: int, location: Location | None = None
) -> Board:
    """With no project as its location, it goes into the first that its filter names."""
    filter = filters.find(call, filter_id)
    key = (location or {}).get("projectKeyOrId") or next(
        iter(jql.compile(call, filter.jql, access.viewer(call)).projects), None
    )
    if key is None:
        raise BadFields(location="The board needs a project as its location.")
    return agile.create_board(call, name, type, filter, projects.find(call, str(key)))


@api.delete(_ONE, id="deleteBoard", scope=WRITE_WORK, effect=DESTRUCTIVE, status=204)
def delete_board(call: Call, board_id: str) -> Board:
    return agile.delete_board(call, get_board(call, board_id))


@api.get(f"{_ONE}/configuration", id="agile.getConfiguration", scope=READ_WORK)
def get_configuration(call: Call, board_id: str) -> dict[str, Any]:
    """A column for each status."""
    board = get_board(call, board_id)
    statuses = sorted(transitions.statuses(board.project), key=vocabulary.stage)
    columns = [
        {"name": one.name, "statuses": [{"id": str(one.id), "self": link(call, f"status/{one.id}")}]}
        for one in statuses
    ]
    points = {"fieldId": f"customfield_{custom_fields.STORY_POINTS}", "displayName": "Story Points"}
    return {
        **{name: render_board(call, board)[name] for name in ("id", "name", "type")},
        "self": f"{call.base_url}{AGILE}/board/{board.id}/configuration",
        "location": {"type": "project", "projectKeyOrId": board.project.key},
        "filter": {"id": str(board.filter_id), "self": link(call, f"filter/{board.filter_id}")},
        "columnConfig": {"columns": columns, "constraintType": "none"},
        **({"estimation": {"type": "field", "field": points}} if board.type == "scrum" else {}),
        "ranking": {"rankCustomFieldId": int(RANK.rpartition("_")[2])},
    }


@api.get(f"{_ONE}/issue", id="getIssuesForBoard", scope=READ_WORK)
def list_board_issues(call: Call, board_id: str, listing: Listing) -> dict[str, Any]:
    return listing.of(call, agile.on_board(call, get_board(call, board_id)))


@api.get(f"{_ONE}/backlog", id="getIssuesForBacklog", scope=READ_WORK)
def list_backlog(call: Call, board_id: str, listing: Listing) -> dict[str, Any]:
    unplanned = ~Issue.sprints.any(Sprint.state != "closed") & ~Issue.status.has(category="Done")
    return listing.of(call, agile.on_board(call, get_board(call, board_id)), unplanned, Issue.issuetype.has(level=0))


@api.get(f"{_ONE}/epic", id="getEpics", scope=READ_WORK)
def list_epics(call: Call, board_id: str, page: Page, done: bool | None = None) -> dict[str, Any]:
    found = select(Issue).where(agile.on_board(call, get_board(call, board_id)), Issue.issuetype.has(level=1))
    if done is not None:
        finished = Issue.status.has(category="Done")
        found = found.where(finished if done else ~finished)
    return values(call, found.order_by(Issue.rank), page, lambda epic: render_epic(call, epic))


@api.get(f"{_ONE}/project", id="getProjects", scope=READ_WORK)
def list_board_projects(call: Call, board_id: str, page: Page) -> dict[str, Any]:
    board = get_board(call, board_id)
    shown = Project.id.in_(select(Issue.project_id).where(agile.on_board(call, board))) | (
        Project.id == board.project_id
    )
    return values(call, select(Project).where(shown).order_by(Project.name), page)


@api.get(f"{_ONE}/version", id="getAllVersions", scope=READ_WORK)
def list_board_versions(call: Call, board_id: str, page: Page, released: bool | None = None) -> dict[str, Any]:
    found = planning.of(Version, get_board(call, board_id).project)
    found = found if released is None else found.filter_by(released=released)
    return values(call, found, page, lambda one: brief(call, one) | {"id": one.id, "projectId": one.project_id})


@api.post(f"{AGILE}/backlog/issue", id="moveIssuesToBacklog", scope=WRITE_WORK, status=204)
def move_to_backlog(call: Call, issues: Keys) -> None:
    agile.plan(call, find_all(call, issues), None)


@api.post(f"{AGILE}/backlog/{{boardId}}/issue", id="moveIssuesToBacklogForBoard", scope=WRITE_WORK, status=204)
def move_to_backlog_and_rank(call: Call, board_id: str, placement: Placement) -> None:
    agile.check_scrum(get_board(call, board_id))
    agile.plan(call, placement.find(call), None)
    placement.rank(call)
