"""What a change to a subscription is worth to either side.

The clock collects and forgives with no call for a guard to judge, so the call that commits to it states the amount.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from fractions import Fraction
from math import ceil

from sqlalchemy import select

from ....core import Call
from ...models import InvoiceItem, InvoiceLine, Reduction, Subscription
from .. import accounts, timing
from ..money import rounded
from . import customer_balance, cycles, discounts, invoices, meters, periods, shares, totals

HORIZON = timedelta(days=365)
"""What has no end is counted for this long."""


@dataclass
class Worth:
    gross: int = 0
    """For one period, of so many `days`, with its tax rates."""
    days: Fraction = Fraction(1)
    discounts: int = 0
    """Over the periods that they will last."""
    billed: dict[str, int] = field(default_factory=dict)
    """Its invoices' lines, its invoice items, and the usage that it has yet to bill."""
    free_until: datetime | None = None


@contextmanager
def weighing(call: Call, subscription: Subscription) -> Iterator[None]:
    before, mark = _worth(call, subscription), len(call.effects)
    waiting = _waiting(call, subscription) + before.billed.get("usage", 0)
    paid_until, onward = subscription.current_period_end, shares.onward(subscription, before.gross + waiting)
    yield
    after = _worth(call, subscription)
    billed = sum(after.billed.values()) - sum(before.billed.values())
    given = max(0, -billed) + max(0, after.discounts - before.discounts)
    if not subscription.ended:
        given += max(0, before.gross - rounded(after.gross * before.days / after.days))
    if after.free_until:
        since = max(paid_until, before.free_until or paid_until)
        given += rounded(after.gross * cycles.calendar(subscription).share(since, after.free_until))
    state(call, subscription, given, max(billed, after.gross - before.gross), mark)
    shares.state(call, subscription, onward, shares.onward(subscription, after.gross + waiting), mark)


def state_new(call: Call, subscription: Subscription, mark: int) -> None:
    """A first trial gives away nothing that was owed, and is not counted."""
    worth, lines = _worth(call, subscription), _first_lines(call, subscription)
    given = max(worth.discounts, sum(line.discount for line in lines))
    coming = max(sum(cycles.rates(call, subscription).values()), sum(line.total for line in lines))
    state(call, subscription, given, coming, mark)
    shares.state_more(call, subscription, coming, mark)


def lasting(discount: Reduction, days: Fraction, most: timedelta = HORIZON) -> int:
    """For how many periods of so many days a discount is counted."""
    if discount.duration == "once":
        return 1
    months = discount.duration_in_months
    return max(1, ceil((periods.DAYS["month"] * months if months else most.days) / days))


def state(call: Call, subscription: Subscription, given: int, coming: int, mark: int) -> None:
    """`coming` counts the charges that the call has stated since `mark`."""
    charged = shares.stated(call, accounts.own(call).id, mark)
    for change in (-given, max(0, coming - charged)):
        customer_balance.state(call, subscription.customer_id, subscription.id, change, subscription.currency)


def _worth(call: Call, subscription: Subscription) -> Worth:
    items = call.all(select(InvoiceItem).filter_by(subscription_id=subscription.id, deleted=False))
    lines = select(InvoiceLine.id, InvoiceLine.amount).filter_by(subscription_id=subscription.id, invoice_item_id=None)
    billed = {item.id: item.amount for item in items} | {row.id: row.amount for row in call.db.execute(lines)}
    if subscription.ended:
        return Worth(billed=billed)
    days, now = periods.length(subscription.items[0].price), timing.now(call, subscription.customer)
    period = [*cycles.whole_period(call, subscription).values()]
    shared = discounts.inherited(call, subscription.discounts, subscription.customer)
    totals.work_out(call, period, shared, (), None)
    off = sum(
        part["amount"] * lasting(discount, days)
        for part in totals.by_discount(period)
        for discount in discounts.rows(call, [part["discount"]])
    )
    free = [
        subscription.trial_end if subscription.status == "trialing" else None,
        (subscription.resumes_at or now + HORIZON) if subscription.pause_collection else None,
    ]
    off += sum(item.discount for item in items)
    for line in period:
        line.discounts = []
    gross = totals.work_out(call, period, (), subscription.default_tax_rates, subscription.customer)
    billed["usage"] = meters.unbilled(call, subscription)
    return Worth(gross, days, off, billed, max(filter(None, free), default=None))


def _waiting(call: Call, subscription: Subscription) -> int:
    pending = invoices.pending(call, subscription.customer, subscription.currency, subscription)
    return max(0, sum(item.total for item in pending))


def _first_lines(call: Call, subscription: Subscription) -> Sequence[InvoiceLine]:
    return call.all(select(InvoiceLine).filter_by(invoice_id=subscription.latest_invoice_id))
