"""/v1/events"""

from typing import Annotated, Any

import orjson
from pydantic import Field

from ...core import UNSET, Call
from ..arguments import Maybe, Text
from ..declaration import api
from ..domain import events
from ..domain.lookup import find
from ..errors import exclusive, no_such
from ..models import Event
from ..paging import DatedPage, Listing, paginate


@api.get("/v1/events", id="GetEvents", scope="events:read")
def list_events(
    call: Call,
    page: DatedPage,
    type: Maybe[Text] = UNSET,
    types: Maybe[Annotated[list[Text], Field(max_length=20)]] = UNSET,
) -> Listing:
    if type and types:
        raise exclusive("type", "types")
    conditions = [Event.created >= events.horizon(call)]
    if types:
        conditions.append(Event.type.in_(types))
    if type and "*" in type:
        conditions.append(Event.type.op("GLOB", is_comparison=True)(type.replace("[", "[[]").replace("?", "[?]")))
    elif type:
        conditions.append(Event.type == type)
    return paginate(call, Event, page, *conditions)


@api.get("/v1/events/{id}", id="GetEventsId", scope="events:read")
def get_event(call: Call, id: str) -> Event:
    event = find(call, Event, id)
    if event.created < events.horizon(call):
        raise no_such(Event.noun, id, "id", status=404)
    return event


@api.renders(Event)
def render_event(call: Call, event: Event) -> Any:
    return orjson.loads(event.body)
