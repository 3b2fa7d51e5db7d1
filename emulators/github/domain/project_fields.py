"""The fields of a project, and the values that they take."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from math import isfinite
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from sqlalchemy import select
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, WRITE, Call
from ..errors import Invalid, check_length, found
from ..models import Project, ProjectField, ProjectItem
from . import projects, removals

DataType = Literal["text", "number", "date", "single_select", "iteration"]
Color = Literal["BLUE", "GRAY", "GREEN", "ORANGE", "PINK", "PURPLE", "RED", "YELLOW"]
Days = Annotated[int, Field(ge=1, le=1000)]

MAX_FIELDS = 50
MAX_OPTIONS = 50
_BUILT_IN = ("Title", "Assignees", "Status", "Labels", "Linked pull requests", "Milestone", "Repository", "Reviewers")


class Option(TypedDict):
    name: str
    color: NotRequired[Color]
    description: NotRequired[str]


class KeptOption(Option):
    id: NotRequired[str | None]


class Iteration(TypedDict):
    title: str
    start_date: date
    duration: Days


class Schedule(TypedDict):
    start_date: date
    duration: Days
    iterations: NotRequired[list[Iteration]]


_STATUSES = [
    Option(name="Todo", color="GREEN"),
    Option(name="In Progress", color="YELLOW"),
    Option(name="Done", color="PURPLE"),
]


def named(project: Project, name: str) -> ProjectField | None:
    return next((field for field in project.fields if field.name.lower() == name.lower()), None)


def find(project: Project, id: int) -> ProjectField:
    return found(next((field for field in project.fields if field.id == id), None))


def add_defaults(call: Call, project: Project) -> None:
    for name in _BUILT_IN:
        field = _add(call, project, name, "single_select" if name == "Status" else name.lower().replace(" ", "_"))
        field.built_in, field.options = True, _options(call, field, _STATUSES) if name == "Status" else []


def create(
    call: Call, project: Project, name: str, type: DataType, options: Sequence[Option] | None, schedule: Schedule | None
) -> ProjectField:
    projects.begin(call, project)
    _check_name(project, name)
    if len(project.fields) >= MAX_FIELDS:
        raise _invalid(f"A project can have at most {MAX_FIELDS} fields")
    field = _add(call, project, name.strip(), type)
    if type == "single_select":
        field.options = _options(call, field, options or ())
    elif type == "iteration":
        _schedule(call, field, schedule or {"start_date": call.now.date(), "duration": 14})
    return field


def update(call: Call, field: ProjectField, name: str | None, options: Sequence[KeptOption] | None) -> ProjectField:
    """New options replace the old. Items keep only those that are given with their ids."""
    project, former = field.project, field.name
    projects.begin(call, project)
    if name is not None and name != former:
        if field.built_in:
            raise _invalid("Only custom fields can be renamed")
        _check_name(project, name, field)
        field.name = name.strip()
    before = {one["name"]: one["id"] for one in field.options}
    if options is not None:
        if field.data_type != "single_select":
            raise _invalid("Only single select fields have options")
        field.options = _options(call, field, options)
    after = {one["id"]: one["name"] for one in field.options}
    if before and not after.keys() >= set(before.values()):
        projects.begin(call, project, WRITE | DESTRUCTIVE)
    for item in _holding(call, project, former):
        value = item.field_values[former]
        put(item, former, None)
        put(item, field.name, after.get(before[value]) if before else value)
    field.updated_at = call.now
    return field


def delete(call: Call, field: ProjectField) -> None:
    removals.state(call, field)
    projects.begin(call, field.project, WRITE)
    if field.built_in:
        raise _invalid("Only custom fields can be deleted")
    for item in _holding(call, field.project, field.name):
        put(item, field.name, None)
    call.delete(field)


def put(item: ProjectItem, name: str, value: Any) -> None:
    item.field_values = {
        key: one for key, one in sorted((item.field_values | {name: value}).items()) if one is not None
    }


def stored(field: ProjectField, value: str | float | None) -> str | float | None:
    """A value as an item holds it. An option or an iteration is given by its id."""
    type = field.data_type
    if field.built_in and type != "single_select":
        raise _invalid(f"The field of type {type} is currently not supported.")
    if value is None or value == "":
        return None
    if type in ("single_select", "iteration"):
        if name := next((str(one["name"]) for one in field.options if one["id"] == value), None):
            return name
        raise _invalid(
            f"The {'iteration' if type == 'iteration' else 'single select option'} Id does not belong to the field"
        )
    try:
        if type == "date":
            return date.fromisoformat(str(value)[:10]).isoformat()
        if type == "number" and isfinite(number := float(value)):
            return int(number) if number.is_integer() and abs(number) < 2**53 else number
    except ValueError:
        pass
    if type != "text":
        raise _invalid(f"The value is not a valid {type}")
    check_length("ProjectV2Field", "text", str(value), 1024)
    return str(value)


def option(field: ProjectField, name: str) -> dict[str, Any] | None:
    return next((one for one in field.options if one["name"] == name), None)


def is_over(call: Call, iteration: Mapping[str, Any]) -> bool:
    return date.fromisoformat(iteration["start_date"]) <= call.now.date() - timedelta(days=iteration["duration"])


def start_day(field: ProjectField) -> int:
    return date.fromisoformat(field.start_date or "").isoweekday()


def _add(call: Call, project: Project, name: str, type: str) -> ProjectField:
    id = call.ids.number("project_field", 100_000_000, 100_000_000)
    times = dict.fromkeys(("created_at", "updated_at"), call.now)
    return call.add(ProjectField(id=id, project=project, name=name, data_type=type, **times))


def _check_name(project: Project, name: str, own: ProjectField | None = None) -> None:
    check_length("ProjectV2Field", "name", name, 255)
    if not name.strip():
        raise _invalid("Name can't be blank")
    if named(project, name.strip()) not in (None, own):
        raise _invalid("Name has already been taken")


def _options(call: Call, field: ProjectField, given: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    if not given:
        raise _invalid("At least one singleSelectOption is required for data_type SINGLE_SELECT")
    _check_choices([one["name"] for one in given])
    ids = [one["id"] for one in given if one.get("id")]
    if len(set(ids) & {one["id"] for one in field.options}) < len(ids):
        raise _invalid("The single select option Id does not belong to the field")
    return [
        {"id": one.get("id") or _new_id(call), "name": one["name"]}
        | {"color": one.get("color", "GRAY"), "description": one.get("description", "")}
        for one in given
    ]


def _schedule(call: Call, field: ProjectField, schedule: Schedule) -> None:
    iterations = sorted(schedule.get("iterations", ()), key=lambda one: one["start_date"])
    _check_choices([one["title"] for one in iterations])
    field.start_date, field.duration = schedule["start_date"].isoformat(), schedule["duration"]
    field.options = [
        {"id": _new_id(call), "name": one["title"], "start_date": str(one["start_date"]), "duration": one["duration"]}
        for one in iterations
    ]


def _check_choices(names: list[str]) -> None:
    if len({name for name in names if name.strip()}) < len(names) or len(names) > MAX_OPTIONS:
        raise _invalid(f"A field can have at most {MAX_OPTIONS} options, each with a name of its own")


def _new_id(call: Call) -> str:
    return call.ids.text("project_option", "{8x}")


def _holding(call: Call, project: Project, name: str) -> list[ProjectItem]:
    return [one for one in call.all(select(ProjectItem).filter_by(project_id=project.id)) if name in one.field_values]


def _invalid(message: str) -> Invalid:
    return Invalid("ProjectV2Field", "custom", message=message)
