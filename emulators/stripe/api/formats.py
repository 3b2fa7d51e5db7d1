"""Shapes that many answers share. Addresses and the like are stored as they were sent, and shown with every key."""

from typing import Any, Generic, TypeVar

from ..models import Resource

R = TypeVar("R", bound=Resource)

_ADDRESS = dict.fromkeys(("city", "country", "line1", "line2", "postal_code", "state"))


class Deleted(dict[str, Any], Generic[R]):
    """The answer to a deletion."""

    def __init__(self, row: R, object: str) -> None:
        super().__init__(id=row.id, object=object, deleted=True)


def address(stored: dict[str, Any] | None) -> dict[str, Any] | None:
    return None if stored is None else _ADDRESS | stored


def recipient(stored: dict[str, Any] | None) -> dict[str, Any] | None:
    return stored and {"phone": None, **stored, "address": _ADDRESS | stored["address"]}


def shipping(stored: dict[str, Any] | None) -> dict[str, Any] | None:
    return stored and recipient({"carrier": None, "tracking_number": None} | stored)


def billing_details(stored: dict[str, Any]) -> dict[str, Any]:
    blank = dict.fromkeys(("address", "email", "name", "phone", "tax_id"))
    return blank | stored | {"address": _ADDRESS | stored.get("address", {})}
