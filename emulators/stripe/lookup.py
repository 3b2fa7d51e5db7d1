"""Finding the object that a request names."""

from typing import TypeVar

from ..core import Call, Unset
from .errors import no_such
from .models import Resource

R = TypeVar("R", bound=Resource)


def find(call: Call, model: type[R], id: str, param: str = "id", *, status: int = 404) -> R:
    """The object that the path names."""
    row = call.get(model, id)
    if row is None or getattr(row, "deleted", False):
        raise no_such(model.noun, id, param, status=status)
    return row


def named(call: Call, model: type[R], id: str | Unset | None, param: str) -> R | None:
    """The object that an argument names, if it was sent. Here a wrong id is a bad request, not a missing page."""
    return find(call, model, id, param, status=400) if id else None


def check_exists(call: Call, model: type[Resource], id: str | Unset, param: str) -> None:
    """Refuse a list's filter that names nothing. A deleted customer's payments can still be listed."""
    if id and call.get(model, id) is None:
        raise no_such(model.noun, id, param)
