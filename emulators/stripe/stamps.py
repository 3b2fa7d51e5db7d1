"""What marks an answer or an event: the API's version, the request's id and the time."""

from datetime import datetime, timedelta

from ..core import Call, unix
from ..core.clock import EPOCH
from ..core.ids import fill

API_VERSION = "2026-08-26.dahlia"
_LAST_SECOND = 250_000_000_000


def request_id(call: Call) -> str:
    return fill("req_{14}", call.world.manifest.random_seed, call.seq)


def stamp(moment: datetime | None) -> int | None:
    return unix(moment) if moment else None


def moment(seconds: int) -> datetime:
    return EPOCH + timedelta(seconds=max(0, min(seconds, _LAST_SECOND)))
