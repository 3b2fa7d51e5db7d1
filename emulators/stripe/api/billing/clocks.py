"""/v1/test_helpers/test_clocks"""

from datetime import timedelta
from typing import Annotated, Any

from pydantic import Field

from ....core import DESTRUCTIVE, MONEY, UNSET, Call, unix
from ...arguments import Maybe
from ...declaration import api
from ...domain.billing import clocks
from ...domain.lookup import find
from ...models import Clock
from ...paging import Listing, Page, paginate
from ..formats import Deleted
from .shapes import Timestamp

_ALL = "/v1/test_helpers/test_clocks"
_ONE, _ID = _ALL + "/{test_clock}", "TestHelpersTestClocks"
_READ, _WRITE = "test_helpers:read", "test_helpers:write"


@api.post(_ALL, id=f"Post{_ID}", scope=_WRITE)
def create_clock(
    call: Call, frozen_time: Timestamp, name: Maybe[Annotated[str, Field(max_length=300)]] = UNSET
) -> Clock:
    return clocks.create(call, frozen_time, name or None)


@api.get(_ALL, id=f"Get{_ID}", scope=_READ)
def list_clocks(call: Call, page: Page) -> Listing:
    return paginate(call, Clock, page, deleted=False)


@api.get(_ONE, id=f"Get{_ID}TestClock", scope=_READ)
def get_clock(call: Call, test_clock: str) -> Clock:
    return find(call, Clock, test_clock)


@api.post(_ONE + "/advance", id=f"Post{_ID}TestClockAdvance", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def advance_clock(call: Call, test_clock: str, frozen_time: Timestamp) -> Clock:
    return clocks.advance(call, get_clock(call, test_clock), frozen_time)


@api.delete(_ONE, id=f"Delete{_ID}TestClock", scope=_WRITE, effect=DESTRUCTIVE)
def delete_clock(call: Call, test_clock: str) -> Deleted[Clock]:
    clocks.delete(call, clock := get_clock(call, test_clock))
    return Deleted(clock, "test_helpers.test_clock")


@api.renders(Clock)
def render_clock(call: Call, clock: Clock) -> dict[str, Any]:
    return {
        "id": clock.id,
        "object": "test_helpers.test_clock",
        "created": unix(clock.created),
        "deletes_after": unix(clock.created + timedelta(days=30)),
        "frozen_time": unix(clock.frozen_time),
        "livemode": False,
        "name": clock.name,
        "status": "advancing" if clock.target else "ready",
        "status_details": {"advancing": {"target_frozen_time": unix(clock.target)}} if clock.target else {},
    }
