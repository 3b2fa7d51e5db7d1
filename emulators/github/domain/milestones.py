"""A repository's milestones."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select

from ...core import DESTRUCTIVE, UNSET, WRITE, Bundle, Call, Time, Unset, assign
from ..errors import Invalid, check_length, check_required, found
from ..models import Milestone, Repository
from . import access, events
from .access import Role


@dataclass
class Details(Bundle):
    state: Literal["open", "closed"] | None = None
    description: str | Unset | None = UNSET
    due_on: Time | Unset | None = UNSET


def named(call: Call, repository: Repository, key: int | str) -> Milestone | None:
    """By its number, or its title."""
    which = Milestone.number == key if isinstance(key, int) else Milestone.title == key
    return call.first(select(Milestone).where(Milestone.repository_id == repository.id, which))


def find(call: Call, repository: Repository, number: int) -> Milestone:
    return found(named(call, repository, number))


def create(call: Call, repository: Repository, title: str, details: Details) -> Milestone:
    milestone = Milestone(repository=repository, creator=access.caller(call), created_at=call.now)
    _configure(call, milestone, title, details)
    repository.last_milestone += 1
    milestone.id, milestone.number = call.ids.number("milestone", 11_000_000, 2_000_000), repository.last_milestone
    call.add(milestone)
    _announce(call, milestone, "created")
    return milestone


def update(call: Call, milestone: Milestone, title: str | None, details: Details) -> Milestone:
    state = milestone.state
    _configure(call, milestone, milestone.title if title is None else title, details)
    _announce(call, milestone, "edited" if state == milestone.state else "closed" if state == "open" else "opened")
    return milestone


def delete(call: Call, milestone: Milestone) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=f"{milestone.repository.full_name} milestone {milestone.title}")
    access.require_to_change(call, milestone.repository, Role.WRITE)
    _announce(call, milestone, "deleted")
    call.delete(milestone)


def _configure(call: Call, milestone: Milestone, title: str, details: Details) -> None:
    repository, title = milestone.repository, title.strip()
    call.effect(access.writing(repository), resource=f"{repository.full_name} milestone {milestone.title or title}")
    access.require_to_change(call, repository, Role.WRITE)
    check_required("Milestone", "title", title, 255)
    check_length("Milestone", "description", details.description or None, 65536)
    if named(call, repository, title) not in (None, milestone):
        raise Invalid("Milestone", "already_exists", field="title")
    assign(milestone, title=title, description=details.description, due_on=details.due_on, updated_at=call.now)
    if details.state and details.state != milestone.state:
        milestone.state, milestone.closed_at = details.state, call.now if details.state == "closed" else None


def _announce(call: Call, milestone: Milestone, action: str) -> None:
    events.emit(call, milestone.repository, "milestone", {"action": action, "milestone": milestone})
