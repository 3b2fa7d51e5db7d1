"""/v1/billing/meters, and their events."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, MONEY, UNSET, Call, unix
from ....core.ids import fill
from ...arguments import Maybe, Text
from ...declaration import api
from ...domain.billing import meters
from ...domain.lookup import check_exists, find
from ...errors import InvalidRequest
from ...models import Customer, Meter, MeterEvent
from ...paging import Listing, Page, page_of, paginate
from ...stamps import stamp
from .shapes import Timestamp

_ALL, _ONE = "/v1/billing/meters", "/v1/billing/meters/{id}"
_READ, _WRITE = "billing:read", "billing:write"
_WINDOWS = {"day": timedelta(days=1), "hour": timedelta(hours=1)}

Name = Annotated[str, Field(max_length=100)]


class Aggregation(TypedDict):
    formula: Literal["count", "last", "sum"]


class ValueSettings(TypedDict):
    event_payload_key: Name


class CustomerMapping(ValueSettings):
    type: Literal["by_id"]


class Retraction(TypedDict):
    identifier: Name


@dataclass
class Summary:
    noun = "meter event summary"

    meter: Meter
    customer: str
    start: datetime
    end: datetime

    @property
    def id(self) -> str:
        return fill("mtrusg_test_{40}", self.meter.id, self.customer, self.start, self.end)


@api.post(_ALL, id="PostBillingMeters", scope=_WRITE)
def create_meter(
    call: Call,
    display_name: Annotated[str, Field(max_length=250)],
    event_name: Name,
    default_aggregation: Aggregation,
    customer_mapping: Maybe[CustomerMapping] = UNSET,
    value_settings: Maybe[ValueSettings] = UNSET,
) -> Meter:
    keys = {"customer_key": customer_mapping, "value_key": value_settings}
    chosen = {name: setting["event_payload_key"] for name, setting in keys.items() if setting}
    return meters.create(call, event_name, display_name=display_name, **default_aggregation, **chosen)


@api.get(_ALL, id="GetBillingMeters", scope=_READ)
def list_meters(call: Call, page: Page, status: Maybe[Literal["active", "inactive"]] = UNSET) -> Listing:
    return paginate(call, Meter, page, status=status)


@api.get(_ONE, id="GetBillingMetersId", scope=_READ)
def get_meter(call: Call, id: str) -> Meter:
    return find(call, Meter, id)


@api.post(_ONE, id="PostBillingMetersId", scope=_WRITE)
def rename_meter(call: Call, id: str, display_name: Maybe[Annotated[str, Field(max_length=250)]] = UNSET) -> Meter:
    return meters.rename(call, find(call, Meter, id), display_name or None)


@api.post(_ONE + "/deactivate", id="PostBillingMetersIdDeactivate", scope=_WRITE, effect=DESTRUCTIVE)
def deactivate_meter(call: Call, id: str) -> Meter:
    return meters.switch(call, find(call, Meter, id), active=False)


@api.post(_ONE + "/reactivate", id="PostBillingMetersIdReactivate", scope=_WRITE)
def reactivate_meter(call: Call, id: str) -> Meter:
    return meters.switch(call, find(call, Meter, id), active=True)


@api.get(_ONE + "/event_summaries", id="GetBillingMetersIdEventSummaries", scope=_READ)
def list_summaries(
    call: Call,
    id: str,
    customer: Text,
    start_time: Timestamp,
    end_time: Timestamp,
    page: Page,
    value_grouping_window: Maybe[Literal["day", "hour"]] = UNSET,
) -> Listing:
    meter, window = find(call, Meter, id), _WINDOWS[value_grouping_window] if value_grouping_window else None
    check_exists(call, Customer, customer, "customer")
    step = int(window.total_seconds()) if window else 60
    if end_time <= start_time or unix(start_time) % step or unix(end_time) % step:
        raise InvalidRequest(
            f"The times must be in order, and aligned with {value_grouping_window or 'minute'} boundaries.",
            param="end_time",
        )
    spans = meters.windows(call, meter, customer, start_time, end_time, window or end_time - start_time)
    summaries = [Summary(meter, customer, start, end) for start, end in spans]
    return page_of(Summary, summaries, page)  # type: ignore[arg-type]


@api.post("/v1/billing/meter_events", id="PostBillingMeterEvents", scope=_WRITE, effect=MONEY)
def report_usage(
    call: Call,
    event_name: Name,
    payload: Annotated[dict[Name, Text], Field(max_length=50)],
    identifier: Maybe[Name] = UNSET,
    timestamp: Maybe[Timestamp] = UNSET,
) -> MeterEvent:
    return meters.report(call, event_name, payload, identifier or None, timestamp or None)


@api.post(
    "/v1/billing/meter_event_adjustments",
    id="PostBillingMeterEventAdjustments",
    scope=_WRITE,
    effect=MONEY | DESTRUCTIVE,
)
def retract_usage(call: Call, event_name: Name, type: Literal["cancel"], cancel: Retraction) -> dict[str, Any]:
    meters.retract(call, event_name, cancel["identifier"])
    adjustment = {"object": "billing.meter_event_adjustment", "cancel": cancel, "event_name": event_name, "type": type}
    return adjustment | {"livemode": False, "status": "complete"}


@api.renders(Meter)
def render_meter(call: Call, meter: Meter) -> dict[str, Any]:
    return {
        "id": meter.id,
        "object": "billing.meter",
        "created": unix(meter.created),
        "customer_mapping": {"event_payload_key": meter.customer_key, "type": "by_id"},
        "default_aggregation": {"formula": meter.formula},
        "display_name": meter.display_name,
        "event_name": meter.event_name,
        "event_time_window": None,
        "livemode": False,
        "status": meter.status,
        "status_transitions": {"deactivated_at": stamp(meter.deactivated_at)},
        "updated": unix(meter.updated),
        "value_settings": {"event_payload_key": meter.value_key},
    }


@api.renders(MeterEvent)
def render_meter_event(call: Call, event: MeterEvent) -> dict[str, Any]:
    return {
        "object": "billing.meter_event",
        "created": unix(event.created),
        "event_name": event.meter.event_name,
        "identifier": event.identifier,
        "livemode": False,
        "payload": event.payload,
        "timestamp": unix(event.timestamp),
    }


@api.renders(Summary)
def render_summary(call: Call, summary: Summary) -> dict[str, Any]:
    return {
        "id": summary.id,
        "object": "billing.meter_event_summary",
        "aggregated_value": meters.usage(call, summary.meter, summary.customer, summary.start, summary.end),
        "end_time": unix(summary.end),
        "livemode": False,
        "meter": summary.meter.id,
        "start_time": unix(summary.start),
    }
