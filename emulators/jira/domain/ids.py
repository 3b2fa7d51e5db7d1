"""Jira's ids are numbers, which its API writes as text."""

from typing import TypeVar

from ...core import Call
from ..models import Base

B = TypeVar("B", bound=Base)

UUID = "{8x}-{4x}-4{3x}-a{3x}-{12x}"


def number(given: object) -> int | None:
    """The id in a number or in its digits, if it is one that can exist."""
    text = str(given)
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= 18 else None


def row(call: Call, model: type[B], given: object) -> B | None:
    return call.get(model, number(given))


def draw(call: Call, kind: str) -> int:
    """Most begin at 10000."""
    return call.ids.number(kind, 9999)
