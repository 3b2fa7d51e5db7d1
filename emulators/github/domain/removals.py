"""Saying what a call removes."""

from sqlalchemy import inspect

from ...core import DESTRUCTIVE, WRITE, Call
from ..models import Base


def state(call: Call, row: Base, **details: str | None) -> None:
    """By the name that its kind gives it, so that no check takes the loss of a part for that of the whole."""
    table, [key] = row.__tablename__, inspect(row).identity or ()
    states = (call.database.state(kind, key) for kind in call.api.kinds if kind.table == table)
    call.effect(WRITE | DESTRUCTIVE, resource=next(filter(None, states)).name, **details)
