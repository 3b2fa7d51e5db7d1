"""Test clocks. Each has customers of its own, whose billing goes by its time."""

from datetime import datetime

from sqlalchemy import delete as delete_rows
from sqlalchemy import select

from ....core import DESTRUCTIVE, WRITE, Call, unix
from ...errors import InvalidRequest
from ...models import ENDED, Alarm, Clock, Customer, Subscription
from .. import customers, events, timing
from . import cycles, periods


def create(call: Call, frozen_time: datetime, name: str | None = None) -> Clock:
    clock = Clock(id=call.ids.text("test_clock", "clock_1{23}"), created=call.now, frozen_time=frozen_time, name=name)
    call.effect(WRITE, resource=name or clock.id)
    events.emit(call, "test_helpers.test_clock.created", call.add(clock))
    return clock


def advance(call: Call, clock: Clock, until: datetime) -> Clock:
    """Stripe works in the background. Here all is done by the time of the answer."""
    call.effect(WRITE, resource=clock.name or clock.id)
    if until <= clock.frozen_time:
        raise InvalidRequest(
            "The test clock can only be advanced to a time after its current one.", param="frozen_time"
        )
    running = select(Subscription).where(Subscription.test_clock_id == clock.id, Subscription.status.not_in(ENDED))
    calendars = [cycles.calendar(subscription) for subscription in call.all(running)]
    spans = [(one.interval, 2 * one.count) for one in calendars] or [("year", 2)]
    if until > (furthest := min(periods.later(clock.frozen_time, *span) for span in spans)):
        raise InvalidRequest(
            f"You can only advance this test clock up to {unix(furthest)}: two intervals of its shortest subscription,"
            " or two years if it has none.",
            param="frozen_time",
        )
    clock.target = until
    events.emit(call, "test_helpers.test_clock.advancing", clock)
    timing.run(call, clock, until)
    clock.frozen_time, clock.target = until, None
    events.emit(call, "test_helpers.test_clock.ready", clock)
    return clock


def delete(call: Call, clock: Clock) -> None:
    """Its customers go with it."""
    call.effect(WRITE | DESTRUCTIVE, resource=clock.name or clock.id)
    for customer in call.all(select(Customer).filter_by(test_clock_id=clock.id, deleted=False)):
        customers.delete(call, customer)
    call.db.execute(delete_rows(Alarm).filter_by(clock_id=clock.id))
    events.emit(call, "test_helpers.test_clock.deleted", clock)
    clock.deleted = True
