"""An organisation's types of issue."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Select, select

from ...core import DESTRUCTIVE, PUBLISH, WRITE, Bundle, Call, assign
from ..errors import Invalid, check_length, check_required
from ..models import Account, IssueType
from . import access

MAX_TYPES = 25

Color = Literal["gray", "blue", "green", "yellow", "orange", "red", "pink", "purple"]


@dataclass
class Details(Bundle):
    name: str
    is_enabled: bool
    description: str | None = None
    color: Color | None = None


DEFAULTS = [
    Details("Task", True, "A specific piece of work", "yellow"),
    Details("Bug", True, "An unexpected problem or behavior", "red"),
    Details("Feature", True, "A request, idea, or new functionality", "blue"),
]


def of(organization: Account) -> Select[IssueType]:
    return select(IssueType).filter_by(organization_id=organization.id).order_by(IssueType.id)


def save(call: Call, organization: Account, details: Details, type: IssueType | None = None) -> IssueType:
    """Make one, or change the one that is given."""
    call.effect(WRITE | PUBLISH, resource=f"{organization.login} type {(type or details).name}")
    access.require_owner(call, organization)
    others = [one.name.lower() for one in call.all(of(organization)) if one is not type]
    check_required("IssueType", "name", details.name, 64)
    if details.name.lower() in others:
        raise Invalid("IssueType", "already_exists", field="name")
    if len(others) >= MAX_TYPES:
        raise Invalid("IssueType", "custom", message=f"An organization cannot have more than {MAX_TYPES} issue types")
    check_length("IssueType", "description", details.description, 256)
    type = type or IssueType(
        id=call.ids.number("issue_type", 20_000_000, 5_000_000), organization=organization, created_at=call.now
    )
    assign(type, **vars(details), updated_at=call.now)
    return call.add(type)


def delete(call: Call, type: IssueType) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=f"{type.organization.login} type {type.name}")
    access.require_owner(call, type.organization)
    call.delete(type)
