"""What marks an answer or an event: the API's version, the request's id and the time."""

from datetime import datetime

from ..core import Call
from ..core.ids import fill

API_VERSION = "2026-08-26.dahlia"


def request_id(call: Call) -> str:
    return fill("req_{14}", call.world.manifest.random_seed, call.seq)


def unix(moment: datetime) -> int:
    return int(moment.timestamp())
