"""Meters, and the usage that metered prices bill."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import func, select

from ....core import DESTRUCTIVE, WRITE, Call
from ...errors import InvalidRequest
from ...models import ENDED, Customer, Meter, MeterEvent, Price, Subscription, SubscriptionItem
from .. import events, timing
from ..lookup import get
from . import customer_balance, prices, shares

_OLDEST, _NEWEST, _RETRACTABLE = timedelta(days=35), timedelta(minutes=5), timedelta(hours=24)


def create(
    call: Call, event_name: str, customer_key: str = "stripe_customer_id", value_key: str = "value", **columns: Any
) -> Meter:
    call.effect(WRITE, resource=event_name)
    _check_free(call, event_name)
    meter = Meter(id=call.ids.text("meter", "mtr_test_61{30}"), created=call.now, updated=call.now, **columns)
    meter.event_name, meter.customer_key, meter.value_key = event_name, customer_key, value_key
    events.emit(call, "billing.meter.created", call.add(meter))
    return meter


def rename(call: Call, meter: Meter, display_name: str | None) -> Meter:
    call.effect(WRITE, resource=meter.event_name)
    with events.changing(call, "billing.meter.updated", meter):
        meter.display_name, meter.updated = display_name or meter.display_name, call.now
    return meter


def switch(call: Call, meter: Meter, *, active: bool) -> Meter:
    call.effect(WRITE if active else WRITE | DESTRUCTIVE, resource=meter.event_name)
    status = "active" if active else "inactive"
    if meter.status == status:
        raise InvalidRequest(f"The meter {meter.id} is already {status}.")
    if active:
        _check_free(call, meter.event_name)
    meter.status, meter.updated, meter.deactivated_at = status, call.now, None if active else call.now
    events.emit(call, f"billing.meter.{'reactivated' if active else 'deactivated'}", meter)
    return meter


def report(
    call: Call,
    event_name: str,
    payload: Mapping[str, str],
    identifier: str | None = None,
    timestamp: datetime | None = None,
) -> MeterEvent:
    call.effect(WRITE, resource=event_name)
    meter = _listening(call, event_name)
    for key in (meter.customer_key, meter.value_key)[: 1 if meter.formula == "count" else 2]:
        if key not in payload:
            raise InvalidRequest(f"The payload must contain the key `{key}`.", param="payload")
    value = "1" if meter.formula == "count" else payload[meter.value_key]
    if not re.fullmatch(r"[0-9]{1,12}", value):
        raise InvalidRequest(f"The payload's `{meter.value_key}` must be a whole number.", param="payload")
    now = timing.now(call, get(call, Customer, payload[meter.customer_key]))
    if timestamp and not now - _OLDEST <= timestamp <= now + _NEWEST:
        message = "The timestamp must be within the past 35 calendar days, or up to 5 minutes in the future."
        raise InvalidRequest(message, param="timestamp")
    if identifier and _identified(call, meter, identifier):
        raise InvalidRequest(f"An event already exists with identifier {identifier}.")
    id = call.ids.text("meter_event", "{8x}-{4x}-4{3x}-a{3x}-{12x}")
    event = MeterEvent(id=id, created=call.now, identifier=identifier or id, timestamp=timestamp or now, meter=meter)
    event.payload, event.value, event.customer_id = dict(payload), int(value), payload[meter.customer_key]
    before = _bills(call, event)
    call.add(event)
    _state(call, event, before)
    return event


def retract(call: Call, event_name: str, identifier: str) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=event_name)
    event = _identified(call, _listening(call, event_name), identifier)
    if event is None or event.canceled or event.created < call.now - _RETRACTABLE:
        message = f"No event with the identifier {identifier} was received in the last 24 hours."
        raise InvalidRequest(message, param="cancel[identifier]")
    before = _bills(call, event)
    event.canceled = True
    _state(call, event, before)


def usage(call: Call, meter: Meter, customer: str, start: datetime, end: datetime) -> int:
    counted = (
        *(MeterEvent.meter_id == meter.id, MeterEvent.customer_id == customer, ~MeterEvent.canceled),
        *(MeterEvent.timestamp >= start, MeterEvent.timestamp < end),
    )
    if meter.formula == "last":
        newest = (MeterEvent.timestamp.desc(), MeterEvent.created.desc())
        return call.first(select(MeterEvent.value).where(*counted).order_by(*newest)) or 0
    return call.first(select(func.sum(MeterEvent.value)).where(*counted)) or 0


def unbilled(call: Call, subscription: Subscription) -> int:
    """What the usage so far will cost."""
    span = (subscription.customer_id, subscription.metered_from, subscription.current_period_end + _NEWEST)
    metered = (item.price for item in subscription.items)
    return sum(prices.cost(price, usage(call, price.meter, *span)) for price in metered if price.meter)


def windows(
    call: Call, meter: Meter, customer: str, start: datetime, end: datetime, window: timedelta
) -> list[tuple[datetime, datetime]]:
    """Those that have events, newest first."""
    query = select(MeterEvent.timestamp).filter_by(meter_id=meter.id, customer_id=customer, canceled=False)
    times = call.all(query.where(MeterEvent.timestamp >= start, MeterEvent.timestamp < end))
    begun = sorted({start + (time - start) // window * window for time in times}, reverse=True)
    return [(one, one + window) for one in begun]


def _bills(call: Call, event: MeterEvent) -> dict[Subscription, int]:
    """For each subscription that bills it."""
    query = select(SubscriptionItem).join(Subscription).join(Price).where(Price.meter_id == event.meter.id)
    query = query.where(Subscription.customer_id == event.customer_id, Subscription.status.not_in(ENDED))
    items = call.all(query.where(~SubscriptionItem.deleted, Subscription.tenant == call.tenant))
    return {item.subscription: unbilled(call, item.subscription) for item in items}


def _state(call: Call, event: MeterEvent, before: Mapping[Subscription, int]) -> None:
    for held, amount in _bills(call, event).items():
        customer_balance.state(call, held.customer_id, held.id, amount - before[held], held.currency)
        shares.state_more(call, held, amount - before[held], len(call.effects))


def _active(call: Call, event_name: str) -> Meter | None:
    return call.first(select(Meter).filter_by(event_name=event_name, status="active", tenant=call.tenant))


def _check_free(call: Call, event_name: str) -> None:
    if _active(call, event_name):
        raise InvalidRequest(f"An active meter with the event name '{event_name}' already exists.", param="event_name")


def _listening(call: Call, event_name: str) -> Meter:
    if meter := _active(call, event_name):
        return meter
    raise InvalidRequest(f"No active meter was found with the event name '{event_name}'.", param="event_name")


def _identified(call: Call, meter: Meter, identifier: str) -> MeterEvent | None:
    return call.first(select(MeterEvent).filter_by(identifier=identifier, meter_id=meter.id))
