"""Which fields a new or an existing issue takes."""

from typing import Any

from ...core import Call
from ..declaration import ISSUE, REST, api
from ..domain import access, issues, projects, vocabulary
from ..errors import NotFound
from ..models import IssueType, Project
from ..paging import Page, cut
from ..scopes import READ_WORK
from . import screens
from .formats import Names

_TYPES = f"{REST}/issue/createmeta/{{projectIdOrKey}}/issuetypes"


@api.get(f"{REST}/issue/createmeta", id="getCreateIssueMeta", scope=READ_WORK)
def get_create_metadata(
    call: Call,
    project_ids: Names = (),
    project_keys: Names = (),
    issuetype_ids: Names = (),
    issuetype_names: Names = (),
    expand: Names = (),
) -> dict[str, Any]:
    def of_type(project: Project, issuetype: IssueType) -> dict[str, Any]:
        body: dict[str, Any] = call.render(issuetype) | {"untranslatedName": issuetype.name}
        if "projects.issuetypes.fields" in expand:
            body |= {"expand": "fields", "fields": _to_create(call, project, issuetype)}
        return body

    def of_project(project: Project) -> dict[str, Any]:
        body = call.render(project)
        types = [one for one in project.issuetypes if _wanted(one.id, issuetype_ids, one.name, issuetype_names)]
        named = {name: body[name] for name in ("self", "id", "key", "name", "avatarUrls")}
        return {"expand": "issuetypes", **named, "issuetypes": [of_type(project, one) for one in types]}

    visible = call.all(projects.visible(call).order_by(Project.name))
    allowed = (one for one in visible if access.may(access.viewer(call), one, "CREATE_ISSUES"))
    found = [of_project(one) for one in allowed if _wanted(one.id, project_ids, one.key, project_keys)]
    return {"expand": "projects", "projects": found}


def _wanted(id: int, ids: Names, name: str, names: Names) -> bool:
    return not (ids or names) or str(id) in ids or name in names


def _to_create(call: Call, project: Project, issuetype: IssueType) -> dict[str, dict[str, Any]]:
    return screens.describe(call, screens.to_create(call, project), project, issuetype)


@api.get(_TYPES, id="getCreateIssueMetaIssueTypes", scope=READ_WORK)
def list_creatable_types(call: Call, project_id_or_key: str, page: Page) -> dict[str, Any]:
    return cut(projects.find(call, project_id_or_key).issuetypes, page, "issueTypes")


@api.get(f"{_TYPES}/{{issueTypeId}}", id="getCreateIssueMetaIssueTypeId", scope=READ_WORK)
def list_creatable_fields(call: Call, project_id_or_key: str, issue_type_id: str, page: Page) -> dict[str, Any]:
    project = projects.find(call, project_id_or_key)
    if (issuetype := vocabulary.pick(project.issuetypes, issue_type_id)) is None:
        raise NotFound(f"Issue type with id '{issue_type_id}' does not exist in this project.")
    return cut([field | {"fieldId": id} for id, field in _to_create(call, project, issuetype).items()], page, "fields")


@api.get(f"{ISSUE}/editmeta", id="getEditIssueMeta", scope=READ_WORK)
def get_edit_metadata(call: Call, issue_id_or_key: str) -> dict[str, Any]:
    return screens.edit_metadata(call, issues.find(call, issue_id_or_key))
