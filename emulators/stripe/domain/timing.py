"""A customer's time, which is the world's unless they are on a test clock."""

from datetime import datetime

from sqlalchemy import select

from ...core import Call
from ..errors import InvalidRequest
from ..models import Alarm, Clock, Customer

MAX_JOBS = 5000
"""In one advance of a test clock."""


def now(call: Call, customer: Customer | None) -> datetime:
    """In whole seconds, as prorations count them."""
    if foreseen := call.memo.get(foresee):
        return foreseen  # type: ignore[no-any-return]
    clock = call.get(Clock, customer and customer.test_clock_id)
    return clock.frozen_time if clock else call.now.replace(microsecond=0)


def foresee(call: Call, when: datetime) -> None:
    """For the rest of a preview, it is this late."""
    call.memo[foresee] = when


def check_future(when: datetime, present: datetime, param: str) -> None:
    if when <= present:
        raise InvalidRequest("Invalid timestamp: must be an integer Unix timestamp in the future.", param=param)


def plan(call: Call, due: datetime, job: str, id: str) -> None:
    """Have the world's clock run a job for an object. What became of it in a seed's past, the seed says."""
    if not call.seeding or due > call.world.clock.now():
        call.schedule(due, job, id=id)


def wake(call: Call, customer: Customer | None, due: datetime, job: str, id: str) -> None:
    """Have the customer's clock run a job for an object."""
    due, clock = max(due, now(call, customer)), customer.test_clock_id if customer else None
    if clock or (call.seeding and due <= call.world.clock.now()):
        call.add(Alarm(clock_id=clock, due=due, job=job, subject=id))
    else:
        call.schedule(due, job, id=id)


def run(call: Call, clock: Clock | None, until: datetime) -> None:
    """Run the jobs that wait for a test clock, or with None those in a seed's past, each at its own time."""
    query = select(Alarm).where(Alarm.clock_id == (clock and clock.id), Alarm.due <= until)
    count = 0
    while alarm := call.first(query.order_by(Alarm.due, Alarm.id)):
        if clock and (count := count + 1) > MAX_JOBS:
            raise InvalidRequest(f"More than {MAX_JOBS} things would happen. Advance the clock in smaller steps.")
        if clock:
            clock.frozen_time = alarm.due
        else:
            call.now = alarm.due
        call.delete(alarm)
        handler = call.api.jobs[alarm.job].handler
        assert handler is not None
        handler(call, id=alarm.subject)
