"""Components."""

from collections.abc import Sequence
from typing import Any, Literal

from sqlalchemy import Select, select

from ...core import DESTRUCTIVE, PUBLISH, UNSET, Call, Unset
from ..declaration import PROJECT, REST, api
from ..domain import access, planning, projects
from ..errors import BadFields
from ..models import Component, User, Version
from ..paging import Page, bean, narrow, ordered
from ..scopes import MANAGE_PROJECT, READ_WORK
from .formats import Names, link, present
from .users import refuse_names

_ONE = f"{REST}/component/{{id}}"

Rule = Literal["PROJECT_DEFAULT", "COMPONENT_LEAD", "PROJECT_LEAD", "UNASSIGNED"]


def brief(call: Call, component: Component) -> dict[str, Any]:
    """As an issue has it."""
    self = link(call, f"component/{component.id}")
    return present(self=self, id=str(component.id), name=component.name, description=component.description)


@api.renders(Component)
def render_component(call: Call, component: Component) -> dict[str, Any]:
    rule, user = planning.assignee_of(component)
    return brief(call, component) | present(
        lead=component.lead,
        assigneeType=component.assignee_type,
        assignee=user,
        realAssigneeType=rule,
        realAssignee=user,
        isAssigneeTypeValid=rule == component.assignee_type,
        project=component.project.key,
        projectId=component.project.id,
    )


def count_issues(call: Call, field: str, row: Component | Version, *conditions: Any) -> int:
    """Of the issues that have it in a field, those that the caller sees."""
    return call.count(planning.issues_in(field, row).where(access.cleared_for(access.viewer(call)), *conditions))


def _matching(among: Select[Component], query: str, order_by: str) -> Select[Component]:
    columns = {"name": Component.name, "description": Component.description}
    return ordered(narrow(among, query, *columns.values()), order_by, **columns)


def _lead(call: Call, account_id: str | Unset | None, name: str | None) -> User | Unset | None:
    refuse_names(leadUserName=name or None)
    if not account_id:
        return UNSET if account_id is UNSET else None
    if (lead := call.get(User, account_id)) is None:
        raise BadFields(componentLead=f"The user {account_id} does not exist.")
    return lead


@api.get(f"{PROJECT}/components", id="getProjectComponents", scope=READ_WORK)
def list_components(call: Call, project_id_or_key: str) -> Sequence[Component]:
    return call.all(planning.of(Component, projects.find(call, project_id_or_key)))


@api.get(f"{PROJECT}/component", id="getProjectComponentsPaginated", scope=READ_WORK)
def page_components(
    call: Call, project_id_or_key: str, page: Page, query: str = "", order_by: str = "name"
) -> dict[str, Any]:
    found = _matching(planning.of(Component, projects.find(call, project_id_or_key)), query, order_by)
    return bean(
        call,
        found,
        page,
        lambda one: render_component(call, one) | {"issueCount": count_issues(call, "components", one)},
    )


@api.get(f"{REST}/component", id="findComponentsForProjects", scope=READ_WORK)
def search_components(
    call: Call, page: Page, project_ids_or_keys: Names = (), query: str = "", order_by: str = "name"
) -> dict[str, Any]:
    found = select(Component).where(Component.project.has(access.browsed_by(access.viewer(call))))
    if project_ids_or_keys:
        found = found.where(Component.project_id.in_([projects.find(call, one).id for one in project_ids_or_keys]))
    return bean(call, _matching(found, query, order_by), page, lambda one: brief(call, one))


@api.get(_ONE, id="getComponent", scope=READ_WORK)
def get_component(call: Call, id: str) -> Component:
    return planning.find(call, Component, id)


@api.get(f"{_ONE}/relatedIssueCounts", id="getComponentRelatedIssues", scope=READ_WORK)
def count_component_issues(call: Call, id: str) -> dict[str, Any]:
    return {
        "self": link(call, f"component/{id}"),
        "issueCount": count_issues(call, "components", get_component(call, id)),
    }


@api.post(f"{REST}/component", id="createComponent", scope=MANAGE_PROJECT, effect=PUBLISH, status=201)
def create_component(
    call: Call,
    project: str = "",
    name: str = "",
    description: str | None = None,
    lead_account_id: str | None = None,
    lead_user_name: str | None = None,
    assignee_type: Rule = "PROJECT_DEFAULT",
) -> Component:
    values = {
        "description": description or "",
        "lead": _lead(call, lead_account_id, lead_user_name),
        "assignee_type": assignee_type,
    }
    return planning.save(call, Component, projects.find(call, project), None, name, **values)


@api.put(_ONE, id="updateComponent", scope=MANAGE_PROJECT, effect=PUBLISH)
def update_component(
    call: Call,
    id: str,
    name: str | None = None,
    description: str | Unset = UNSET,
    lead_account_id: str | Unset | None = UNSET,
    lead_user_name: str | None = None,
    assignee_type: Rule | Unset = UNSET,
    project: str | None = None,
) -> Component:
    held = get_component(call, id)
    if project not in (None, held.project.key):
        raise BadFields(project="The project of a component cannot be changed.")
    values = {
        "description": description,
        "lead": _lead(call, lead_account_id, lead_user_name),
        "assignee_type": assignee_type,
    }
    return planning.save(call, Component, held.project, held, held.name if name is None else name, **values)


@api.delete(_ONE, id="deleteComponent", scope=MANAGE_PROJECT, effect=DESTRUCTIVE, status=204)
def delete_component(call: Call, id: str, move_issues_to: str = "") -> Component:
    heir = get_component(call, move_issues_to) if move_issues_to else None
    return planning.delete(call, get_component(call, id), components=heir)
