"""A repository's labels."""

import re
from collections.abc import Iterable

from sqlalchemy import select

from ...core import DESTRUCTIVE, UNSET, WRITE, Call, Unset, assign
from ..errors import Invalid, check_length, check_required, found
from ..models import Label, Repository
from . import access, events
from .access import Role

DEFAULTS = {
    "bug": ("d73a4a", "Something isn't working"),
    "documentation": ("0075ca", "Improvements or additions to documentation"),
    "duplicate": ("cfd3d7", "This issue or pull request already exists"),
    "enhancement": ("a2eeef", "New feature or request"),
    "good first issue": ("7057ff", "Good for newcomers"),
    "help wanted": ("008672", "Extra attention is needed"),
    "invalid": ("e4e669", "This doesn't seem right"),
    "question": ("d876e3", "Further information is requested"),
    "wontfix": ("ffffff", "This will not be worked on"),
}
GREY = "ededed"


def named(call: Call, repository: Repository, name: str) -> Label | None:
    return call.first(select(Label).filter_by(repository_id=repository.id, name=name.strip()))


def find(call: Call, repository: Repository, name: str) -> Label:
    return found(named(call, repository, name))


def obtain(call: Call, repository: Repository, names: Iterable[str]) -> list[Label]:
    """The labels of these names. Those that the repository lacks are made."""
    return list(dict.fromkeys(named(call, repository, name) or create(call, repository, name) for name in names))


def add_defaults(call: Call, repository: Repository) -> None:
    for name, (color, description) in DEFAULTS.items():
        _add(call, repository, name, color, description)


def create(
    call: Call, repository: Repository, name: str, color: str | None = None, description: str | None = None
) -> Label:
    call.effect(access.writing(repository), resource=f"{repository.full_name}:{name}")
    access.require_to_change(call, repository, Role.WRITE)
    color = GREY if color is None else color
    _check(call, repository, None, name, color, description)
    label = _add(call, repository, name.strip(), color, description)
    events.emit(call, repository, "label", {"action": "created", "label": label})
    return label


def update(
    call: Call, label: Label, name: str | None, color: str | None, description: str | Unset | None = UNSET
) -> Label:
    repository = label.repository
    call.effect(access.writing(repository), resource=f"{repository.full_name}:{label.name}")
    access.require_to_change(call, repository, Role.WRITE)
    name, color = label.name if name is None else name.strip(), label.color if color is None else color
    _check(call, repository, label, name, color, description or None)
    changes = {
        key: {"from": getattr(label, key)}
        for key, new in (("name", name), ("color", color))
        if new != getattr(label, key)
    }
    assign(label, name=name, color=color, description=description, default=name in DEFAULTS)
    events.emit(call, repository, "label", {"action": "edited", "label": label, "changes": changes})
    return label


def delete(call: Call, label: Label) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=f"{label.repository.full_name}:{label.name}")
    access.require_to_change(call, label.repository, Role.WRITE)
    events.emit(call, label.repository, "label", {"action": "deleted", "label": label})
    call.delete(label)


def _check(
    call: Call, repository: Repository, label: Label | None, name: str, color: str, description: str | None
) -> None:
    check_required("Label", "name", name, 50)
    if re.search(r"[\x00-\x1f]", name):
        raise Invalid("Label", "invalid", field="name")
    if not re.fullmatch("[0-9a-fA-F]{6}", color):
        raise Invalid("Label", "invalid", field="color")
    check_length("Label", "description", description, 100)
    if named(call, repository, name) not in (None, label):
        raise Invalid("Label", "already_exists", field="name")


def _add(call: Call, repository: Repository, name: str, color: str, description: str | None) -> Label:
    id = call.ids.number("label", 6_000_000_000, 2_000_000_000)
    return call.add(
        Label(id=id, repository=repository, name=name, color=color, description=description, default=name in DEFAULTS)
    )
