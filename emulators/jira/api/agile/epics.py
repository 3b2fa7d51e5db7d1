"""Epics."""

from typing import Any

from sqlalchemy import ColumnElement

from ....core import PUBLISH, Call
from ...declaration import AGILE, api
from ...domain import access, agile, issues
from ...errors import NotFound
from ...models import Issue
from ...scopes import READ_WORK, WRITE_WORK
from .lists import Keys, Listing, find_all, render_epic

_ONE = f"{AGILE}/epic/{{epicIdOrKey}}"
_OF_BOARD = f"{AGILE}/board/{{boardId}}/epic"


def _find(call: Call, id_or_key: str) -> Issue:
    access.caller(call)
    if (epic := issues.look_up(call, id_or_key)) is None or epic.issuetype.level != 1:
        raise NotFound(
            "The requested epic cannot be viewed because it either does not exist or you do not have"
            " permission to view it."
        )
    return epic


def _without_epic() -> ColumnElement[bool]:
    return Issue.parent_id.is_(None) & Issue.issuetype.has(level=0)


def _adopt(call: Call, keys: Keys, epic: Issue | None) -> None:
    for issue in find_all(call, keys):
        issues.edit(call, issue, {"parent": epic})


@api.get(_ONE, id="getEpic", scope=READ_WORK)
def get_epic(call: Call, epic_id_or_key: str) -> dict[str, Any]:
    return render_epic(call, _find(call, epic_id_or_key))


@api.get(f"{_ONE}/issue", id="getIssuesForEpic", scope=READ_WORK)
def list_epic_issues(call: Call, epic_id_or_key: str, listing: Listing) -> dict[str, Any]:
    return listing.of(call, Issue.parent_id == _find(call, epic_id_or_key).id)


@api.get(f"{_OF_BOARD}/{{epicId}}/issue", id="getBoardIssuesForEpic", scope=READ_WORK)
def list_board_epic_issues(call: Call, board_id: str, epic_id: str, listing: Listing) -> dict[str, Any]:
    on_board = agile.on_board(call, agile.find_board(call, board_id))
    return listing.of(call, on_board, Issue.parent_id == _find(call, epic_id).id)


@api.post(f"{_ONE}/issue", id="moveIssuesToEpic", scope=WRITE_WORK, effect=PUBLISH, status=204)
def move_to_epic(call: Call, epic_id_or_key: str, issues: Keys) -> None:
    _adopt(call, issues, _find(call, epic_id_or_key))


@api.get(f"{AGILE}/epic/none/issue", id="getIssuesWithoutEpic", scope=READ_WORK)
def list_issues_without_epic(call: Call, listing: Listing) -> dict[str, Any]:
    return listing.of(call, _without_epic())


@api.get(f"{_OF_BOARD}/none/issue", id="getIssuesWithoutEpicForBoard", scope=READ_WORK)
def list_board_issues_without_epic(call: Call, board_id: str, listing: Listing) -> dict[str, Any]:
    return listing.of(call, agile.on_board(call, agile.find_board(call, board_id)), _without_epic())


@api.post(f"{AGILE}/epic/none/issue", id="removeIssuesFromEpic", scope=WRITE_WORK, effect=PUBLISH, status=204)
def remove_from_epic(call: Call, issues: Keys) -> None:
    _adopt(call, issues, None)
