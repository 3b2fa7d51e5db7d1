"""Addresses and the like. They are stored as they were sent, and shown with every key."""

from typing import Any

Json = dict[str, Any]

_ADDRESS = dict.fromkeys(("city", "country", "line1", "line2", "postal_code", "state"))


def address(stored: Json | None) -> Json | None:
    return None if stored is None else _ADDRESS | stored


def recipient(stored: Json | None) -> Json | None:
    return stored and {"phone": None, **stored, "address": _ADDRESS | stored["address"]}


def shipping(stored: Json | None) -> Json | None:
    return stored and recipient({"carrier": None, "tracking_number": None} | stored)


def billing_details(stored: Json) -> Json:
    blank = dict.fromkeys(("address", "email", "name", "phone", "tax_id"))
    return blank | stored | {"address": _ADDRESS | stored.get("address", {})}
