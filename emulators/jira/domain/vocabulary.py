"""What a new site comes with, and how its terms are found and added to."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from sqlalchemy import select

from ...core import Call
from ..models import IssueType, PermissionScheme, Priority, Resolution, SecurityScheme, Status, Term

T = TypeVar("T", bound=Term)

CATEGORIES = {
    "To Do": (2, "new", "blue-gray"),
    "In Progress": (4, "indeterminate", "yellow"),
    "Done": (3, "done", "green"),
}
"""Each status category's id, key and colour."""
DEFAULT_TYPES = ("Epic", "Task", "Subtask", "Bug")
DEFAULT_PRIORITY, DEFAULT_RESOLUTION = 3, 10000
SCHEMES = {"staff": 0, "private": 10000, "public": 10001}
"""The ids of the permission schemes."""

_FIRST_ADDED = 10100
_ISSUE_TYPES = (
    ("Epic", 1, "A large body of work that is broken down into issues."),
    ("Task", 0, "A small, distinct piece of work."),
    ("Subtask", -1, "A small piece of work that's part of a larger task."),
    ("Bug", 0, "A problem or error."),
)
_PRIORITIES = (
    ("Highest", "#d04437", "This problem will block progress."),
    ("High", "#f15C75", "Serious problem that could block progress."),
    ("Medium", "#f79232", "Has the potential to affect progress."),
    ("Low", "#707070", "Minor problem or easily worked around."),
    ("Lowest", "#999999", "Trivial problem with little or no impact on progress."),
)
_RESOLUTIONS = (
    ("Done", "Work has been completed on this issue."),
    ("Won't Do", "This issue won't be actioned."),
    ("Duplicate", "The problem is a duplicate of an existing issue."),
    ("Cannot Reproduce", "The problem could not be reproduced."),
)


def install(call: Call, fixed: Mapping[tuple[str, str], int]) -> None:
    """`fixed` has the ids that this site gives its types and statuses, by table and lower-case name."""

    def settled(model: type[Term], name: str, usual: int) -> int:
        table = model.__tablename__
        taken = any(key[0] == table and id == usual for key, id in fixed.items())
        return fixed.get((table, name.lower())) or (call.ids.number(table, _FIRST_ADDED) if taken else usual)

    for id, (name, level, description) in enumerate(_ISSUE_TYPES, 10000):
        call.add(IssueType(id=settled(IssueType, name, id), name=name, level=level, description=description))
    for id, (name, color, description) in enumerate(_PRIORITIES, 1):
        call.add(Priority(id=id, name=name, weight=-id, color=color, description=description))
    for id, (name, description) in enumerate(_RESOLUTIONS, DEFAULT_RESOLUTION):
        call.add(Resolution(id=id, name=name, description=description))
    for id, name in ((10000, "To Do"), (3, "In Progress"), (10001, "Done")):
        call.add(Status(id=settled(Status, name, id), name=name, category=name))
    for access, id in SCHEMES.items():
        name = f"{'Default' if access == 'staff' else access.title()} Permission Scheme"
        call.add(
            PermissionScheme(id=id, name=name, admits_staff=access != "private", admits_outsiders=access == "public")
        )
    call.add(SecurityScheme(id=10000, name="Default"))


def add(call: Call, model: type[T], name: str, **values: Any) -> T:
    return call.add(model(id=call.ids.number(model.__tablename__, _FIRST_ADDED), name=name, **values))


def every(call: Call, model: type[T]) -> Sequence[T]:
    return call.all(select(model).order_by(model.id))


def pick(terms: Iterable[T], id_or_name: object) -> T | None:
    wanted = str(id_or_name).lower()
    return next((term for term in terms if wanted in (str(term.id), term.name.lower())), None)


def find(call: Call, model: type[T], id_or_name: object) -> T | None:
    return pick(every(call, model), id_or_name)
