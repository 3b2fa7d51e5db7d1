"""A subscription's periods: the lines that bill them, the prorations within them, and their invoices."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import select

from ....core import Call
from ....core.clock import EPOCH
from ...errors import CardError, DeclinedPayment, InvalidRequest
from ...models import Invoice, InvoiceItem, InvoiceLine, Price, Schedule, Subscription, SubscriptionItem
from ...stamps import moment
from .. import accounts, events, money, timing
from ..money import rounded
from . import collection, discounts, invoice_items, invoices, meters, totals
from .periods import Calendar

PATIENCE = timedelta(hours=23)
"""How long a first payment, or one for a pending update, is waited for."""
TRIAL_WARNING = timedelta(days=3)


def calendar(subscription: Subscription) -> Calendar:
    return Calendar.of(subscription.items[0].price, subscription.billing_cycle_anchor)


@contextmanager
def changing(call: Call, subscription: Subscription, *, announced: bool = True) -> Iterator[None]:
    """However many things follow from one another in the block, one event tells of them."""
    if busy(call, subscription):
        yield
        return
    call.memo["changing", subscription.id] = True
    try:
        if announced:
            with events.changing(call, "customer.subscription.updated", subscription):
                yield
        else:
            yield
    finally:
        call.memo.pop(("changing", subscription.id), None)
    plan(call, subscription)


def busy(call: Call, subscription: Subscription) -> bool:
    return ("changing", subscription.id) in call.memo


def plan(call: Call, subscription: Subscription) -> None:
    """Set the clock for the next thing that happens to a subscription by itself."""
    status, schedule = subscription.status, call.get(Schedule, subscription.schedule_id)
    warns = status == "trialing" and not subscription.trial_warned
    times = [
        subscription.created + PATIENCE if status == "incomplete" else None,
        subscription.current_period_end if status not in ("incomplete", "paused") else None,
        subscription.current_period_end - TRIAL_WARNING if warns else None,
        subscription.cancel_at,
        subscription.resumes_at,
        moment(subscription.pending_update["expires_at"]) if subscription.pending_update else None,
        moment(schedule.phases[schedule.phase]["end_date"]) if schedule else None,
    ]
    due = None if subscription.ended else min(filter(None, times), default=None)
    if due and due != subscription.wakes_at:
        timing.wake(call, subscription.customer, due, "subscription.advance", subscription.id)
    subscription.wakes_at = due
    notice = notice_of_renewal(call, subscription)
    ahead = notice > max(timing.now(call, subscription.customer), events.horizon(call) if call.seeding else EPOCH)
    if due and ahead and notice != subscription.upcoming_at:
        subscription.upcoming_at = notice
        timing.wake(call, subscription.customer, notice, "invoice.upcoming", subscription.id)


def notice_of_renewal(call: Call, subscription: Subscription) -> datetime:
    return subscription.current_period_end - timedelta(days=accounts.own(call).billing_settings.get("upcoming_days", 7))


def begin(call: Call, subscription: Subscription, start: datetime, *, prorate: bool = True) -> list[InvoiceLine]:
    """Begin a period, and give the lines that bill it in advance. Without `prorate`, a short one is free."""
    now, trial = timing.now(call, subscription.customer), subscription.status == "trialing"
    end = subscription.trial_end if trial and subscription.trial_end else calendar(subscription).end_of(max(start, now))
    subscription.current_period_start, subscription.current_period_end = start, end
    subscription.metered_from = end if trial else start
    if subscription.cancel_at_period_end:
        subscription.cancel_at = end
    until = subscription.billed_until = min(end, subscription.cancel_at or end)
    share, lines = calendar(subscription).share(start, until), []
    free = trial or (share != 1 and not prorate)
    first_rates = rates(call, subscription, once=True)
    for item, line in whole_period(call, subscription).items():
        item.billed = _billed(item, 0 if free else first_rates[item])
        line.period_start, line.period_end = start, until
        if trial:
            line.amount, line.description = 0, f"Free trial for {item.quantity} \N{MULTIPLICATION SIGN} {_name(item)}"
        elif share != 1:
            line.amount, line.proration = rounded(line.amount * share), True
            line.description = f"Time on {_name(item, item.quantity)} from {_day(start)} until {_day(until)}"
        if trial or not free:
            lines.append(line)
    return lines


def whole_period(call: Call, subscription: Subscription) -> dict[SubscriptionItem, InvoiceLine]:
    return {
        item: _line(call, subscription, item, item.quantity) for item in subscription.items if not item.price.meter_id
    }


def used(call: Call, subscription: Subscription, until: datetime) -> list[InvoiceLine]:
    """The lines that bill metered usage, in arrears."""
    lines, start = [], subscription.metered_from
    for item in subscription.items if start < until else ():
        if meter := item.price.meter:
            line = _line(call, subscription, item, meters.usage(call, meter, subscription.customer_id, start, until))
            line.period_start, line.period_end = start, until
            lines.append(line)
    subscription.metered_from = max(start, until)
    return lines


def rates(call: Call, subscription: Subscription, *, once: bool = False) -> dict[SubscriptionItem, int]:
    """What each item costs for a whole period, after discounts. One that holds `once` is kept for an invoice."""

    def lasting(ids: Sequence[str]) -> list[str]:
        return [one.id for one in discounts.rows(call, ids) if once or one.duration != "once"]

    lines = whole_period(call, subscription)
    for line in lines.values():
        line.discounts = lasting(line.discounts)
    shared = lasting(discounts.inherited(call, subscription.discounts, subscription.customer))
    totals.work_out(call, list(lines.values()), shared, (), None)
    return {item: line.amount - line.discount for item, line in lines.items()}


def standing(call: Call, subscription: Subscription) -> dict[SubscriptionItem, dict[str, Any]]:
    """What unused time is worth: what was billed for it, or in the classic mode what it costs now."""
    return {
        item: item.billed if subscription.billing_mode == "flexible" and item.billed else _billed(item, rate)
        for item, rate in rates(call, subscription).items()
    }


def credit(
    call: Call, subscription: Subscription, item: SubscriptionItem, held: dict[str, Any], since: datetime, by: Calendar
) -> None:
    _prorate(call, subscription, item, held, (since, subscription.billed_until), by, -1)


def debit(call: Call, subscription: Subscription, item: SubscriptionItem, since: datetime, until: datetime) -> None:
    item.billed = _billed(item, rates(call, subscription)[item])
    _prorate(call, subscription, item, item.billed, (since, until), calendar(subscription), 1)


def bill(call: Call, subscription: Subscription, reason: str, lines: Sequence[InvoiceLine], **columns: Any) -> Invoice:
    """A draft of these lines and of the items that were waiting."""
    customer, currency = subscription.customer, subscription.currency
    parts: list[InvoiceItem | InvoiceLine] = [*invoices.pending(call, customer, currency, subscription), *lines]
    columns |= {"billing_reason": reason, "implicit": True}
    invoice = invoices.draft(call, customer, currency, parts, subscription=subscription, **columns)
    subscription.latest_invoice_id = invoice.id
    return invoice


def collect_later(call: Call, subscription: Subscription, invoice: Invoice) -> None:
    paused = subscription.pause_collection
    if not paused and subscription.status != "unpaid":
        invoices.advance_by_itself(call, invoice)
    events.emit(call, "invoice.created", invoice)
    if paused in ("void", "mark_uncollectible") and not call.previews:
        with suppress(InvalidRequest):
            collection.issue(call, invoice)
        if invoice.status == "open":
            collection.close(call, invoice, paused.removeprefix("mark_"))


def collect_now(call: Call, subscription: Subscription, invoice: Invoice, behavior: str, off_session: bool) -> None:
    """`behavior` is the API's `payment_behavior`, or `later` for a change that the clock made."""
    sent, first = subscription.collection_method == "send_invoice", invoice.billing_reason == "subscription_create"
    idle = subscription.pause_collection or subscription.status == "unpaid"
    if behavior == "later" or sent or idle or call.previews:
        collect_later(call, subscription, invoice)
        return
    events.emit(call, "invoice.created", invoice)
    collection.issue(call, invoice)
    if invoice.status == "paid" or behavior == "default_incomplete":
        return
    method = collection.default_method(call, invoice)
    if method is None and (first or behavior == "error_if_incomplete"):
        raise InvalidRequest(
            "This customer has no attached payment source or default payment method. Please consider adding a default"
            " payment method.",
            code="resource_missing",
        )
    if method is None or (behavior == "allow_incomplete" and not first):
        collection.collect(call, invoice)
        return
    try:
        collection.charge(call, invoice, method, off_session=off_session)
    except DeclinedPayment as decline:
        if behavior == "error_if_incomplete":
            kept = {name: decline.error.get(name) for name in ("code", "decline_code", "param")}
            raise CardError(decline.message, **kept) from None
    if behavior == "error_if_incomplete" and invoice.status != "paid":
        raise CardError(
            "Payment for this subscription requires additional user action before it can be completed successfully.",
            code="subscription_payment_intent_requires_action",
        )


def stop_collecting(call: Call, subscription: Subscription) -> Sequence[Invoice]:
    """Leave its unpaid invoices as they are, and give them."""
    query = select(Invoice).where(Invoice.subscription_id == subscription.id, Invoice.status.in_(("draft", "open")))
    for invoice in (unpaid := call.all(query)):
        invoices.stop_advancing(invoice)
    return unpaid


def _prorate(
    call: Call,
    subscription: Subscription,
    item: SubscriptionItem,
    held: dict[str, Any],
    span: tuple[datetime, datetime],
    by: Calendar,
    sign: int,
) -> None:
    price = call.get(Price, held["price"])
    if price is None or span[0] >= span[1]:
        return
    what = _name(item, held["quantity"], price)
    columns = invoice_items.priced(price, held["quantity"]) | {
        "amount": sign * rounded(held["rate"] * by.share(*span)),
        "unit_amount_decimal": None,
        "description": f"{'Unused' if sign < 0 else 'Remaining'} time on {what} after {_day(span[0])}",
        "period_start": span[0],
        "period_end": span[1],
        "tax_rates": item.tax_rates or subscription.default_tax_rates,
        "subscription_id": subscription.id,
        "subscription_item_id": item.id,
    }
    row = invoice_items.blank(call, subscription.customer, proration=True, discountable=False, **columns)
    events.emit(call, "invoiceitem.created", call.add(row))


def _line(call: Call, subscription: Subscription, item: SubscriptionItem, quantity: int) -> InvoiceLine:
    price = item.price
    every = price.interval if price.interval_count == 1 else f"every {price.interval_count} {price.interval}s"
    each = "" if price.unit_amount is None else f" (at {money.spell(price.unit_amount, price.currency)} / {every})"
    return InvoiceLine(
        description=f"{quantity} \N{MULTIPLICATION SIGN} {price.product.name}{each}",
        discounts=discounts.running(call, item.discounts, timing.now(call, subscription.customer)),
        tax_rates=item.tax_rates,
        meta=subscription.meta,
        subscription_id=subscription.id,
        subscription_item_id=item.id,
        **invoice_items.priced(price, quantity),
    )


def _billed(item: SubscriptionItem, rate: int) -> dict[str, Any]:
    return {"price": item.price.id, "quantity": item.quantity, "rate": rate}


def _name(item: SubscriptionItem, quantity: int = 1, price: Price | None = None) -> str:
    name = (price or item.price).product.name
    return name if quantity == 1 else f"{quantity} \N{MULTIPLICATION SIGN} {name}"


def _day(moment: datetime) -> str:
    return f"{moment:%d %b %Y}"
