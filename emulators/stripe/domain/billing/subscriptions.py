"""Subscriptions: starting, changing and ending them."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from ....core import DESTRUCTIVE, UNSET, WRITE, Call, Unset
from ...errors import InvalidRequest, exclusive, missing
from ...models import Customer, Subscription
from .. import events, setup_intents, timing
from ..fields import Spec, merged
from . import (
    collection,
    customer_balance,
    cycles,
    discounts,
    invoices,
    pending_updates,
    prices,
    stakes,
    subscription_items,
)

_LONGEST_TRIAL, _FURTHEST_BACK = timedelta(days=730), timedelta(days=5 * 365)
_EDITABLE_WHEN_INCOMPLETE = {"metadata", "default_payment_method", "default_source", "description", "payment_settings"}


def create(call: Call, customer: Customer, **values: Any) -> Subscription:
    call.effect(WRITE, resource=customer.label)
    mark = len(call.effects)
    subscription = start(call, customer, **values)
    stakes.state_new(call, subscription, mark)
    return subscription


def start(
    call: Call,
    customer: Customer,
    *,
    items: Sequence[Spec] = (),
    add_invoice_items: Sequence[Spec] = (),
    currency: str | None = None,
    billing_mode: Spec | None = None,
    billing_cycle_anchor: datetime | None = None,
    backdate_start_date: datetime | None = None,
    proration_behavior: str = "create_prorations",
    payment_behavior: str = "allow_incomplete",
    off_session: bool = False,
    **values: Any,
) -> Subscription:
    if not items:
        raise missing("items")
    if payment_behavior == "pending_if_incomplete":
        raise InvalidRequest("`pending_if_incomplete` can only be used in updates.", param="payment_behavior")
    now = timing.now(call, customer)
    begun = backdate_start_date or now
    if not now - _FURTHEST_BACK <= begun <= now:
        raise InvalidRequest("The start date must be in the past five years.", param="backdate_start_date")
    chosen = [prices.required(call, spec, f"items[{n}][{{}}]", recurring=True) for n, spec in enumerate(items)]
    customer_balance.adopt(call, customer, currency or chosen[0].currency)
    times = ("start_date", "current_period_start", "current_period_end", "billed_until", "metered_from")
    subscription = Subscription(
        id=call.ids.text("subscription", "sub_1{23}"),
        created=now,
        status="incomplete",
        currency=customer.currency,
        customer=customer,
        test_clock_id=customer.test_clock_id,
        billing_mode=billing_mode["type"] if billing_mode else "flexible",
        **dict.fromkeys((*times, "billing_cycle_anchor"), begun),
    )
    call.add(subscription)
    for n, (price, spec) in enumerate(zip(chosen, items, strict=True)):
        subscription_items.add(call, subscription, price, spec, f"items[{n}][{{}}]")
    subscription_items.check(subscription)
    with cycles.changing(call, subscription, announced=False):
        trial = {name: values.pop(name, None) for name in ("trial_end", "trial_period_days", "trial_from_plan")}
        if isinstance(trial_end := _trial_end(subscription, now, **trial), datetime):
            _begin_trial(subscription, now, trial_end)
        if billing_cycle_anchor:
            _anchor(subscription, billing_cycle_anchor, subscription.trial_end or now)
        _set(call, subscription, **values)
        subscription_items.add_one_off(call, subscription, add_invoice_items)
        lines = cycles.begin(call, subscription, begun, prorate=proration_behavior != "none")
        unhurried = payment_behavior == "later" or subscription.collection_method == "send_invoice"
        if unhurried and subscription.status == "incomplete":
            subscription.status = "active"
        invoice = cycles.bill(call, subscription, "subscription_create", lines)
        cycles.collect_now(call, subscription, invoice, payment_behavior, off_session)
        card_comes_later = (payment_behavior == "default_incomplete" or trial_end) and not unhurried
        if card_comes_later and not (invoice.amount_due or collection.default_method(call, subscription)):
            intent = setup_intents.create(call, customer=customer.id, payment_method_types=["card"])
            subscription.pending_setup_intent_id = intent.id
    events.emit(call, "customer.subscription.created", subscription)
    return subscription


def update(call: Call, subscription: Subscription, **values: Any) -> Subscription:
    cancels = values.get("cancel_at") or values.get("cancel_at_period_end")
    removes = cancels or any(spec.get("deleted") for spec in values.get("items", ()))
    call.effect(WRITE | DESTRUCTIVE if removes else WRITE, resource=subscription.id)
    if subscription.ended and values.keys() - {"metadata", "cancellation_details"}:
        raise InvalidRequest("A canceled subscription can only update its cancellation_details and metadata.")
    if subscription.status == "incomplete" and values.keys() - _EDITABLE_WHEN_INCOMPLETE:
        raise InvalidRequest(
            "You cannot update a subscription in `incomplete` status in a way that results in a new invoice or invoice"
            " items. Only minor attributes, like `metadata` or `default_payment_method`, can be updated."
        )
    if subscription.schedule_id and values.keys() & {"cancel_at", "cancel_at_period_end"}:
        raise InvalidRequest(
            f"The subscription is managed by the subscription schedule `{subscription.schedule_id}`, and updating any"
            " cancelation behavior directly is not allowed. Please update the schedule instead."
        )
    held = discounts.rows(call, [*subscription.discounts, *(id for one in subscription.items for id in one.discounts)])
    with stakes.weighing(call, subscription):
        change(call, subscription, **values)
    asked = "discounts" in values or any("discounts" in spec for spec in values.get("items", ()))
    if asked and not removes and any(discount.deleted for discount in held):
        call.effect(DESTRUCTIVE, resource=subscription.id)
    return subscription


def change(
    call: Call,
    subscription: Subscription,
    *,
    items: Sequence[Spec] = (),
    place: str = "items[{n}][{{}}]",
    add_invoice_items: Sequence[Spec] = (),
    billing_cycle_anchor: str = "unchanged",
    trial_end: datetime | str | None = None,
    trial_from_plan: bool = False,
    proration_behavior: str = "create_prorations",
    proration_date: datetime | None = None,
    payment_behavior: str = "allow_incomplete",
    off_session: bool = False,
    **values: Any,
) -> None:
    now, holds_back = timing.now(call, subscription.customer), payment_behavior == "pending_if_incomplete"
    if holds_back:
        pending_updates.check(subscription, items, values)
    if proration_date and not subscription.current_period_start <= proration_date <= subscription.current_period_end:
        message = "The proration date must be within the subscription's current period."
        raise InvalidRequest(message, param="proration_date")
    with cycles.changing(call, subscription):
        if subscription.pending_update and (items or trial_end or billing_cycle_anchor == "now"):
            pending_updates.discard(call, subscription)
        saved, held = pending_updates.snapshot(subscription), cycles.standing(call, subscription)
        had = {item: (item.price, item.quantity) for item in held}
        old, was_free = cycles.calendar(subscription), not subscription_items.gross(subscription)
        paid = subscription.status in ("active", "past_due", "unpaid")
        subscription_items.apply(call, subscription, items, place)
        _set(call, subscription, **values)
        subscription_items.add_one_off(call, subscription, add_invoice_items)
        trial_end = _trial_end(subscription, now, trial_end, None, trial_from_plan)
        turns_paid = subscription.billing_mode == "classic" and was_free and subscription_items.gross(subscription)
        forced = paid and (cycles.calendar(subscription) != old or bool(turns_paid))
        since, prorates = proration_date or now, paid and proration_behavior != "none"
        invoice = None
        if _restart(subscription, now, trial_end, billing_cycle_anchor == "now", forced):
            for item in held if prorates else ():
                cycles.credit(call, subscription, item, held[item], since, old)
            lines = [*cycles.used(call, subscription, now), *cycles.begin(call, subscription, now)]
            invoice = cycles.bill(call, subscription, "subscription_update", lines)
        else:
            if prorates:
                _prorate(call, subscription, since, held, had)
            waiting = invoices.pending(call, subscription.customer, subscription.currency, subscription)
            if proration_behavior == "always_invoice" and waiting:
                invoice = cycles.bill(call, subscription, "subscription_update", [])
        if invoice:
            if holds_back and not call.previews:
                pending_updates.hold(call, subscription, saved, invoice)
            cycles.collect_now(call, subscription, invoice, payment_behavior, off_session)
            if invoice.status == "open" and payment_behavior == "default_incomplete":
                subscription.status = "past_due"


def cancel(call: Call, subscription: Subscription, **options: Any) -> Subscription:
    call.effect(WRITE | DESTRUCTIVE, resource=subscription.id)
    with stakes.weighing(call, subscription):
        cut_short(call, subscription, **options)
    return subscription


def cut_short(
    call: Call,
    subscription: Subscription,
    *,
    prorate: bool = False,
    invoice_now: bool = False,
    cancellation_details: Spec | None = None,
) -> None:
    """Nothing is refunded. With `prorate`, the unused time waits as credit for an invoice."""
    customer, now = subscription.customer, timing.now(call, subscription.customer)
    if prorate and subscription.status in ("active", "past_due", "unpaid"):
        for item, held in cycles.standing(call, subscription).items():
            cycles.credit(call, subscription, item, held, now, cycles.calendar(subscription))
    for waiting in () if prorate or invoice_now else invoices.pending(call, customer, subscription.currency):
        waiting.deleted = waiting.proration and waiting.subscription_id == subscription.id
    subscription.cancellation_details = merged(subscription.cancellation_details, cancellation_details or {}) or None
    subscription.cancel_at, subscription.cancel_at_period_end, subscription.canceled_at = None, False, now
    end(call, subscription, "cancellation_requested", last_invoice=invoice_now)


def end(call: Call, subscription: Subscription, reason: str | None, *, last_invoice: bool = False) -> None:
    """Its unpaid invoices stay, and Stripe no longer collects them."""
    customer, now = subscription.customer, timing.now(call, subscription.customer)
    with cycles.changing(call, subscription, announced=False):
        pending_updates.discard(call, subscription)
        never_paid = subscription.status == "incomplete"
        subscription.status = "incomplete_expired" if never_paid else "canceled"
        subscription.ended_at, subscription.canceled_at = now, subscription.canceled_at or now
        subscription.cancellation_reason = reason
        for invoice in cycles.stop_collecting(call, subscription):
            if never_paid and invoice.status == "open":
                collection.close(call, invoice, "void")
        lines = cycles.used(call, subscription, now) if last_invoice else []
        if last_invoice and (lines or invoices.pending(call, customer, subscription.currency, subscription)):
            cycles.collect_later(call, subscription, cycles.bill(call, subscription, "subscription_cycle", lines))
    if never_paid:
        events.emit(call, "customer.subscription.updated", subscription, {"status": "incomplete"})
    else:
        events.emit(call, "customer.subscription.deleted", subscription)


def resume(
    call: Call,
    subscription: Subscription,
    billing_cycle_anchor: str = "now",
    proration_behavior: str = "create_prorations",
    proration_date: datetime | None = None,
) -> Subscription:
    """After a trial that ended with no payment method."""
    call.effect(WRITE, resource=subscription.id)
    if subscription.status != "paused":
        raise InvalidRequest("You can only resume a subscription that is paused.")
    now = timing.now(call, subscription.customer)
    if proration_date and not subscription.current_period_end <= proration_date <= now:
        raise InvalidRequest("The proration date must be within the pause.", param="proration_date")
    with stakes.weighing(call, subscription), cycles.changing(call, subscription):
        subscription.status = "active"
        if billing_cycle_anchor == "now":
            subscription.billing_cycle_anchor, proration_date = now, None
        lines = cycles.begin(call, subscription, proration_date or now, prorate=proration_behavior != "none")
        invoice = cycles.bill(call, subscription, "subscription_update", lines)
        cycles.collect_now(call, subscription, invoice, "allow_incomplete", False)
    events.emit(call, "customer.subscription.resumed", subscription)
    return subscription


def migrate(call: Call, subscription: Subscription) -> Subscription:
    call.effect(WRITE, resource=subscription.id)
    if subscription.ended or subscription.billing_mode == "flexible":
        raise InvalidRequest("Only a running subscription in the classic billing mode can be migrated.")
    with cycles.changing(call, subscription):
        subscription.billing_mode = "flexible"
    return subscription


def _prorate(
    call: Call, subscription: Subscription, since: datetime, held: Mapping[Any, Any], had: Mapping[Any, Any]
) -> None:
    """For the items that changed, and for the others if the time to be paid for did."""
    by, billed_until = cycles.calendar(subscription), subscription.billed_until
    until = min(subscription.current_period_end, subscription.cancel_at or subscription.current_period_end)
    current = cycles.rates(call, subscription)
    for item in subscription.all_items:
        if item in current and had.get(item) == (item.price, item.quantity):
            cycles.credit(call, subscription, item, held[item], until, by)
            if until > billed_until:
                cycles.debit(call, subscription, item, billed_until, until)
            continue
        if item in held:
            cycles.credit(call, subscription, item, held[item], since, by)
        if item in current:
            cycles.debit(call, subscription, item, since, until)
    subscription.billed_until = until


def _restart(
    subscription: Subscription, now: datetime, trial_end: datetime | str | None, asked: bool, forced: bool
) -> bool:
    """Whether a new period begins now. If so, it is anchored."""
    trialing = subscription.status == "trialing"
    if subscription.status == "paused" and (trial_end or asked):
        raise InvalidRequest("This subscription is paused. Resume it first.")
    if isinstance(trial_end, datetime):
        if trialing and trial_end == subscription.trial_end:
            return False
        _begin_trial(subscription, now, trial_end)
        return True
    if trialing and asked and not trial_end:
        message = "You cannot reset the billing cycle anchor during a trial. End it with `trial_end=now`."
        raise InvalidRequest(message, param="billing_cycle_anchor")
    if trialing and trial_end:
        subscription.status, subscription.trial_end = "active", now
    elif not (asked or forced):
        return False
    subscription.billing_cycle_anchor = now
    return True


def _trial_end(
    subscription: Subscription,
    now: datetime,
    trial_end: datetime | str | None,
    trial_period_days: int | None,
    trial_from_plan: bool | None,
) -> datetime | str | None:
    if trial_end and (trial_period_days is not None or trial_from_plan):
        raise exclusive("trial_end", "trial_from_plan" if trial_from_plan else "trial_period_days")
    if trial_from_plan:
        trial_period_days = max(item.price.trial_period_days or 0 for item in subscription.items)
    if trial_period_days:
        trial_end = now + timedelta(days=trial_period_days)
    if isinstance(trial_end, datetime):
        timing.check_future(trial_end, now, "trial_end")
        if trial_end > now + _LONGEST_TRIAL:
            raise InvalidRequest("The maximum number of trial period days is 730 (2 years).", param="trial_end")
    return trial_end


def _begin_trial(subscription: Subscription, now: datetime, until: datetime) -> None:
    if subscription.status != "trialing":
        subscription.status, subscription.trial_start = "trialing", now
    subscription.trial_end = subscription.billing_cycle_anchor = until
    subscription.trial_warned = False


def _anchor(subscription: Subscription, anchor: datetime, first: datetime) -> None:
    subscription.billing_cycle_anchor = first
    if not first <= anchor <= (natural := cycles.calendar(subscription).boundary(1)):
        raise InvalidRequest(
            "billing_cycle_anchor must be in the future, after any trial, and no later than the next natural billing"
            f" date ({natural.timestamp():.0f}).",
            param="billing_cycle_anchor",
        )
    subscription.billing_cycle_anchor = anchor


def _set(
    call: Call,
    subscription: Subscription,
    cancel_at: datetime | str | Unset | None = UNSET,
    cancel_at_period_end: bool | Unset = UNSET,
    cancellation_details: Spec | None = None,
    pause_collection: Spec | Unset | None = UNSET,
    trial_settings: Spec | None = None,
    **values: Any,
) -> None:
    customer, now = subscription.customer, timing.now(call, subscription.customer)
    if cancel_at and cancel_at_period_end:
        raise exclusive("cancel_at", "cancel_at_period_end")
    reprieved = cancel_at_period_end is False and subscription.cancel_at_period_end
    if cancel_at is not UNSET or cancel_at_period_end or reprieved:
        _plan_end(subscription, now, cancel_at or ("min_period_end" if cancel_at_period_end else None))
    if cancellation_details:
        subscription.cancellation_details = merged(subscription.cancellation_details, cancellation_details) or None
    if pause_collection is not UNSET:
        pause = pause_collection or {}
        subscription.pause_collection, subscription.resumes_at = pause.get("behavior"), pause.get("resumes_at")
        if subscription.resumes_at:
            timing.check_future(subscription.resumes_at, now, "pause_collection[resumes_at]")
    if trial_settings:
        values |= trial_settings["end_behavior"]
    if "discounts" in values:
        terms = (values.pop("discounts"), customer, subscription.currency)
        amount = subscription_items.gross(subscription)
        subscription.discounts = discounts.replace(
            call, subscription.discounts, *terms, amount=amount, subscription=subscription.id
        )
    invoices.set_collection(call, subscription, customer, **values)


def _plan_end(subscription: Subscription, now: datetime, when: datetime | str | None) -> None:
    if isinstance(when, datetime):
        timing.check_future(when, now, "cancel_at")
    subscription.cancel_at_period_end = isinstance(when, str)
    subscription.cancel_at = subscription.current_period_end if isinstance(when, str) else when
    subscription.canceled_at = now if when else None
    subscription.cancellation_reason = "cancellation_requested" if when else None
