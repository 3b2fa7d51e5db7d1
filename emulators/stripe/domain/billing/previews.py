"""The invoice that would come next. It is made by the same rules as a real one, and then undone."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import orjson

from ....core import Call
from ...declaration import api
from ...errors import InvalidRequest
from ...models import Customer, Invoice, InvoiceItem, Schedule, Subscription
from .. import events, timing
from ..fields import Spec
from ..lookup import named
from . import customer_balance, cycles, invoice_items, invoices, renewals, schedules, subscriptions


def next_invoice(
    call: Call,
    customer: Customer,
    subscription: Subscription | None,
    details: Spec,
    items: Sequence[Spec],
    shared: Spec,
    currency: str | None,
) -> Invoice:
    assert call.previews
    for spec in map(dict, items):
        _add(call, customer, spec, currency)
    changes = {**details, **shared}
    if subscription:
        invoice = _of_subscription(call, subscription, changes)
    elif details:
        invoice = _of_new_subscription(call, customer, changes, currency)
    else:
        currency = currency or customer_balance.currency_of(call, customer)
        if not (waiting := invoices.pending(call, customer, currency)):
            raise _none(customer)
        invoice = invoices.update(call, invoices.draft(call, customer, currency, waiting), **changes)
    invoice.billing_reason = "upcoming"
    return invoice


def dump(call: Call, invoice: Invoice, body: Any) -> bytes:
    """A preview's JSON, whose id says that there is no such invoice."""
    return call.dump(body).replace(invoice.id.encode(), f"upcoming_{invoice.id}".encode())


@api.job("invoice.upcoming")
def announce(call: Call, id: str) -> None:
    subscription = call.get(Subscription, id)
    if subscription is None or subscription.status in ("incomplete", "paused"):
        return
    notice = cycles.notice_of_renewal(call, subscription)
    if notice != subscription.upcoming_at or notice > timing.now(call, subscription.customer):
        return
    subscription.upcoming_at, body = None, None
    with call.previewing(), suppress(InvalidRequest):
        invoice = next_invoice(call, subscription.customer, subscription, {}, (), {}, None)
        body = dump(call, invoice, invoice)
    if body:
        events.emit(call, "invoice.upcoming", orjson.loads(body))


def _add(call: Call, customer: Customer, spec: dict[str, Any], currency: str | None) -> None:
    if "price" in spec:
        spec["pricing"] = {"price": spec.pop("price")}
    if "unit_amount" in spec:
        spec["unit_amount_decimal"] = str(spec.pop("unit_amount"))
    currency = spec.pop("currency", currency)
    if id := spec.pop("invoiceitem", None):
        invoice_items.update(call, named(call, InvoiceItem, id, "invoice_items"), **spec)
    else:
        invoice_items.create(call, customer, currency=currency, **spec)


def _of_new_subscription(call: Call, customer: Customer, values: dict[str, Any], currency: str | None) -> Invoice:
    if extra := values.keys() & {"proration_date", "cancel_now"}:
        raise InvalidRequest(f"`{min(extra)}` needs a `subscription`.", param=f"subscription_details[{min(extra)}]")
    if isinstance(values.get("billing_cycle_anchor"), str):
        del values["billing_cycle_anchor"]
    return _latest(call, subscriptions.start(call, customer, currency=currency, **values))


def _of_subscription(call: Call, subscription: Subscription, changes: dict[str, Any]) -> Invoice:
    customer, before = subscription.customer, subscription.latest_invoice_id
    if subscription.ended:
        raise _none(customer)
    if "billing_mode" in changes or not isinstance(changes.get("billing_cycle_anchor", ""), str):
        raise InvalidRequest("A `billing_mode`, or an anchor at a set time, is only for a new subscription.")
    if changes.pop("cancel_now", False):
        prorate = changes.get("proration_behavior") != "none"
        subscriptions.cut_short(call, subscription, prorate=prorate, invoice_now=True)
    elif changes:
        subscriptions.change(call, subscription, **changes)
    if subscription.latest_invoice_id != before:
        return _latest(call, subscription)
    end = min(subscription.current_period_end, subscription.cancel_at or subscription.current_period_end)
    timing.foresee(call, end)
    if end == subscription.cancel_at:
        subscriptions.end(call, subscription, None, last_invoice=True)
    elif schedule := call.get(Schedule, subscription.schedule_id):
        schedules.turn(call, schedule, subscription)
    if subscription.latest_invoice_id != before:
        return _latest(call, subscription)
    if subscription.ended or subscription.status == "paused":
        raise _none(customer)
    invoice = renewals.renew(call, subscription)
    cycles.collect_later(call, subscription, invoice)
    return invoice


def _latest(call: Call, subscription: Subscription) -> Invoice:
    return call.db.get_one(Invoice, subscription.latest_invoice_id)


def _none(customer: Customer) -> InvalidRequest:
    return InvalidRequest(f"No upcoming invoices for customer: {customer.id}", status=404, code="invoice_upcoming_none")
