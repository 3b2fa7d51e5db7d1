"""A project's components and versions."""

from typing import TypeVar

from sqlalchemy import Select, select

from ...core import DESTRUCTIVE, WRITE, Call, assign
from ..errors import BadFields, BadRequest, NotFound
from ..models import Component, Issue, Project, User, Version
from . import access, exposure, history, ids, vocabulary, webhooks
from .resources import about

P = TypeVar("P", Component, Version)


def of(model: type[P], project: Project) -> Select[P]:
    return select(model).filter_by(project_id=project.id).order_by(model.name if model is Component else model.id)


def find(call: Call, model: type[P], id: object) -> P:
    found = ids.row(call, model, id)
    if not (found and access.browses(access.viewer(call), found.project)):
        missing = f"The component with id {id} does not exist."
        raise NotFound(missing if model is Component else f"Could not find version for id '{id}'")
    return found


def save(call: Call, model: type[P], project: Project, held: P | None, name: str, **values: object) -> P:
    """Make one, or change the one that is held."""
    noun = model.__name__.lower()
    archives = isinstance(held, Version) and values.get("archived") is True and not held.archived
    details = about(project, held.name if held else name)
    exposure.state(call, exposure.of_project(project), details, DESTRUCTIVE if archives else WRITE)
    access.require_administrator(call, project)
    vocabulary.check_name(call.all(of(model, project)), held, name, noun)
    row = held or call.add(model(id=ids.draw(call, noun), project=project))
    was_released = isinstance(row, Version) and row.released
    assign(row, name=name, **values)
    if isinstance(row, Version):
        if row.start_date and row.release_date and row.start_date > row.release_date:
            raise BadFields(startDate="The start date must be before the release date.")
        turn = "updated" if row.released == was_released else "released" if row.released else "unreleased"
        webhooks.tell(call, f"jira:version_{turn if held else 'created'}", None, version=row)
    return row


def delete(call: Call, row: P, **heirs: P | None) -> P:
    """Each keyword is a field of issues, and what takes this one's place there."""
    call.effect(WRITE | DESTRUCTIVE, **about(row.project, row.name))
    access.require_administrator(call, row.project)
    for field, heir in heirs.items():
        hand_over(call, field, row, heir)
    if isinstance(row, Version):
        webhooks.tell(call, "jira:version_deleted", None, version=row)
    call.delete(row)
    return row


def hand_over(call: Call, field: str, row: P, heir: P | None, *, only_unresolved: bool = False) -> None:
    if heir and (heir is row or heir.project is not row.project):
        raise BadRequest(f"The issues can only be moved to another {type(row).__name__.lower()} of the same project.")
    for issue in call.all(issues_in(field, row)):
        if not (only_unresolved and issue.resolution):
            call.effect(WRITE, **about(issue))
            with history.recording(call, issue, lists=[field]):
                rest: list[object] = [one for one in getattr(issue, field) if one not in (row, heir)]
                setattr(issue, field, [*rest, heir] if heir else rest)


def issues_in(field: str, row: Component | Version) -> Select[Issue]:
    return select(Issue).join(getattr(Issue, field)).where(type(row).id == row.id)


def assignee_of(component: Component) -> tuple[str, User | None]:
    """The rule that really holds for new issues, and whom it gives them to."""
    project = component.project
    if component.assignee_type == "COMPONENT_LEAD" and access.may(component.lead, project, "ASSIGNABLE_USER"):
        return "COMPONENT_LEAD", component.lead
    if component.assignee_type in ("PROJECT_LEAD", "UNASSIGNED"):
        return component.assignee_type, project.lead if component.assignee_type == "PROJECT_LEAD" else None
    return "PROJECT_DEFAULT", project.default_assignee
