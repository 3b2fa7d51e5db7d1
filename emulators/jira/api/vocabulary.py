"""Issue types, statuses, priorities and resolutions."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ...core import Call
from ..declaration import REST, api
from ..domain import access, projects, vocabulary
from ..errors import NotFound, found
from ..models import IssueType, Priority, Resolution, SecurityLevel, Status, Term
from ..paging import Page, cut, linked
from ..scopes import READ_WORK
from .formats import Names, link

T = TypeVar("T", bound=Term)


def render_term(call: Call, term: Term | SecurityLevel, path: str) -> dict[str, Any]:
    return {
        "self": link(call, f"{path}/{term.id}"),
        "id": str(term.id),
        "description": term.description,
        "name": term.name,
    }


@api.renders(IssueType)
def render_issuetype(call: Call, issuetype: IssueType) -> dict[str, Any]:
    avatar = {"Bug": 10303, "Epic": 10307, "Story": 10315, "Subtask": 10316}.get(issuetype.name, 10318)
    return render_term(call, issuetype, "issuetype") | {
        "iconUrl": f"{call.base_url}/rest/api/2/universal_avatar/view/type/issuetype/avatar/{avatar}?size=medium",
        "subtask": issuetype.subtask,
        "avatarId": avatar,
        "hierarchyLevel": issuetype.level,
    }


@api.renders(Status)
def render_status(call: Call, status: Status) -> dict[str, Any]:
    category = render_category(call, status.category)
    return render_term(call, status, "status") | {"iconUrl": f"{call.base_url}/", "statusCategory": category}


def render_category(call: Call, name: str) -> dict[str, Any]:
    id, key, color = vocabulary.CATEGORIES[name]
    return {"self": link(call, f"statuscategory/{id}"), "id": id, "key": key, "colorName": color, "name": name}


@api.renders(Priority)
def render_priority(call: Call, priority: Priority) -> dict[str, Any]:
    """As an issue has it."""
    icon = f"{call.base_url}/images/icons/priorities/{priority.name.lower()}_new.svg"
    return {
        "self": link(call, f"priority/{priority.id}"),
        "iconUrl": icon,
        "name": priority.name,
        "id": str(priority.id),
    }


def _priority_in_full(call: Call, priority: Priority) -> dict[str, Any]:
    return render_priority(call, priority) | {"statusColor": priority.color, "description": priority.description}


@api.renders(Resolution)
def render_resolution(call: Call, resolution: Resolution) -> dict[str, Any]:
    return render_term(call, resolution, "resolution")


def _visible(call: Call, model: type[T]) -> Sequence[T]:
    return vocabulary.every(call, model) if access.viewer(call) else []


def _find(call: Call, model: type[T], id: str, noun: str) -> T:
    return found(vocabulary.pick(_visible(call, model), id), f"The {noun} with id '{id}' does not exist")


@api.get(f"{REST}/issuetype", id="getIssueAllTypes", scope=READ_WORK)
def list_issuetypes(call: Call) -> Sequence[IssueType]:
    return _visible(call, IssueType)


@api.get(f"{REST}/issuetype/project", id="getIssueTypesForProject", scope=READ_WORK)
def list_project_issuetypes(call: Call, project_id: int, level: int | None = None) -> Sequence[IssueType]:
    return [one for one in projects.find(call, str(project_id)).issuetypes if level in (None, one.level)]


@api.get(f"{REST}/issuetype/{{id}}", id="getIssueType", scope=READ_WORK)
def get_issuetype(call: Call, id: str) -> IssueType:
    return _find(call, IssueType, id, "issue type")


@api.get(f"{REST}/status", id="getStatuses", scope=READ_WORK)
def list_statuses(call: Call) -> Sequence[Status]:
    return _visible(call, Status)


@api.get(f"{REST}/status/{{idOrName}}", id="getStatus", scope=READ_WORK)
def get_status(call: Call, id_or_name: str) -> Status:
    return _find(call, Status, id_or_name, "status")


@api.get(f"{REST}/priority", id="getPriorities", scope=READ_WORK)
def list_priorities(call: Call) -> list[dict[str, Any]]:
    access.caller(call)
    return [_priority_in_full(call, priority) for priority in _visible(call, Priority)]


@api.get(f"{REST}/priority/search", id="searchPriorities", scope=READ_WORK)
def search_priorities(
    call: Call, page: Page, id: Names = (), project_id: Names = (), priority_name: str = "", only_default: bool = False
) -> dict[str, Any]:
    """Every project has them all."""
    offered = not project_id or any(projects.look_up(call, one) for one in project_id)
    found = [one for one in list_priorities(call) if offered and priority_name.lower() in one["name"].lower()]
    found = [one | {"isDefault": one["id"] == str(vocabulary.DEFAULT_PRIORITY)} for one in found]
    return _page(call, [one for one in found if one["isDefault"] or not only_default], page, id)


def _page(call: Call, terms: list[dict[str, Any]], page: Page, ids: Names) -> dict[str, Any]:
    return linked(call, cut([one for one in terms if not ids or one["id"] in ids], page))


@api.get(f"{REST}/priority/{{id}}", id="getPriority", scope=READ_WORK)
def get_priority(call: Call, id: str) -> dict[str, Any]:
    return _priority_in_full(call, _find(call, Priority, id, "priority"))


@api.get(f"{REST}/resolution", id="getResolutions", scope=READ_WORK)
def list_resolutions(call: Call) -> Sequence[Resolution]:
    access.caller(call)
    return _visible(call, Resolution)


@api.get(f"{REST}/resolution/search", id="searchResolutions", scope=READ_WORK)
def search_resolutions(call: Call, page: Page, id: Names = (), only_default: bool = False) -> dict[str, Any]:
    usual = vocabulary.DEFAULT_RESOLUTION
    found = [render_resolution(call, one) | {"default": one.id == usual} for one in list_resolutions(call)]
    return _page(call, [one for one in found if one["default"] or not only_default], page, id)


@api.get(f"{REST}/resolution/{{id}}", id="getResolution", scope=READ_WORK)
def get_resolution(call: Call, id: str) -> Resolution:
    return _find(call, Resolution, id, "resolution")


@api.get(f"{REST}/statuscategory", id="getStatusCategories", scope=READ_WORK)
def list_status_categories(call: Call) -> list[dict[str, Any]]:
    access.caller(call)
    return [render_category(call, name) for name in vocabulary.CATEGORIES]


@api.get(f"{REST}/statuscategory/{{idOrKey}}", id="getStatusCategory", scope=READ_WORK)
def get_status_category(call: Call, id_or_key: str) -> dict[str, Any]:
    for category in list_status_categories(call):
        if id_or_key in (str(category["id"]), category["key"]):
            return category
    raise NotFound(f"The statusCategory with id or key '{id_or_key}' does not exist")
