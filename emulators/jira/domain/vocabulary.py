"""What a new site comes with, and how its terms are found and added to."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from sqlalchemy import select

from ...core import Call
from ..errors import BadFields
from ..models import IssueType, LinkType, PermissionScheme, Priority, Resolution, Role, SecurityScheme, Status, Term
from .access import ADMINISTRATORS, MEMBERS


class Named(Protocol):
    @property
    def id(self) -> object: ...
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Term)
N = TypeVar("N", bound=Named)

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
_LINK_TYPES = (
    ("Blocks", "is blocked by", "blocks"),
    ("Cloners", "is cloned by", "clones"),
    ("Duplicate", "is duplicated by", "duplicates"),
    ("Relates", "relates to", "relates to"),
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
    for id, (name, inward, outward) in enumerate(_LINK_TYPES, 10000):
        call.add(LinkType(id=id, name=name, inward=inward, outward=outward))
    call.add(Role(id=ADMINISTRATORS, name="Administrators", description="Those who administer a project."))
    call.add(Role(id=MEMBERS, name="Members", description="Those who work on a project's issues."))


def add(call: Call, model: type[T], name: str, **values: Any) -> T:
    return call.add(model(id=call.ids.number(model.__tablename__, _FIRST_ADDED), name=name, **values))


def every(call: Call, model: type[T]) -> Sequence[T]:
    return call.all(select(model).order_by(model.id))


def pick(terms: Iterable[N], id_or_name: object) -> N | None:
    wanted = str(id_or_name).lower()
    return next((term for term in terms if wanted in (str(term.id), term.name.lower())), None)


def look_up(call: Call, model: type[T], id_or_name: object) -> T | None:
    return pick(every(call, model), id_or_name)


def stage(status: Status) -> int:
    """Its category's place among the three, to sort by."""
    return list(CATEGORIES).index(status.category)


def check_name(others: Iterable[Named], own: Named | None, name: str, noun: str) -> None:
    """A name for something new, or a new name for `own`."""
    if not name.strip() or len(name) > 255:
        raise BadFields(name=f"The {noun} name must not be empty, or longer than 255 characters.")
    if any(other is not own and other.name.lower() == name.lower() for other in others):
        raise BadFields(name=f"A{'n' * (noun[0] in 'aeiou')} {noun} with this name already exists.")
