"""pins.*"""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from ...core import PUBLISH, WRITE, Call, unix
from ..declaration import api, method
from ..domain import access, pins
from ..models import Message, Pin
from .chat import linked, load_files
from .reactions import item


@method("pins.add", scope="pins:write", effect=PUBLISH, kind="pins")
def add_pin(call: Call, channel: str, timestamp: str | None = None) -> None:
    pins.add(call, *item(call, channel, timestamp))


@method("pins.remove", scope="pins:write", effect=WRITE, kind="pins")
def remove_pin(call: Call, channel: str, timestamp: str | None = None) -> None:
    pins.remove(call, *item(call, channel, timestamp))


@method("pins.list", scope="pins:read", json=False)
def list_pins(call: Call, channel: str) -> dict[str, Any]:
    access.seat(call, channel).require_reader()
    there = select(Message.id).where(Message.id == Pin.message_id, Message.channel_id == channel).exists()
    found = call.all(select(Pin).where(there).options(joinedload(Pin.message)).order_by(Pin.id.desc()))
    load_files(call, [pin.message for pin in found])
    return {"items": found}


@api.renders(Pin)
def render_pin(call: Call, pin: Pin) -> dict[str, Any]:
    made = {"created": unix(pin.created), "created_by": pin.user_id}
    return {"type": "message", "channel": pin.message.channel_id, **made, "message": linked(call, pin.message)}
