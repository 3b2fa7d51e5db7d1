"""What happens to a subscription by itself: as time passes, and as its invoices are paid or not."""

from datetime import datetime

from sqlalchemy import literal_column, select

from ....core import DESTRUCTIVE, MONEY, Call, assign
from ...declaration import api
from ...models import Customer, Invoice, PaymentMethod, Schedule, SetupIntent, Subscription
from ...stamps import moment
from .. import accounts, events, timing
from . import collection, cycles, discounts, invoices, pending_updates, schedules, subscriptions


@api.job("subscription.advance", effect=MONEY | DESTRUCTIVE)
def advance(call: Call, id: str) -> None:
    subscription = call.get(Subscription, id)
    if subscription is None or subscription.wakes_at is None:
        return
    now = timing.now(call, subscription.customer)
    if subscription.wakes_at > now:
        return
    subscription.wakes_at = None
    abandoned = subscription.status == "incomplete" and subscription.created + cycles.PATIENCE <= now
    if subscription.cancel_at and subscription.cancel_at <= now:
        subscriptions.end(call, subscription, "cancellation_requested", last_invoice=True)
    elif abandoned or (_lapses(call, subscription, now) and subscription.missing_payment_method == "cancel"):
        subscriptions.end(call, subscription, None)
    else:
        with cycles.changing(call, subscription):
            _go_on(call, subscription, now)


def renew(call: Call, subscription: Subscription) -> Invoice:
    """Bill the period that follows the current one, and the usage in the current one."""
    start, end = subscription.current_period_start, subscription.current_period_end
    held = [*subscription.discounts, *(id for item in subscription.items for id in item.discounts)]
    for discount in discounts.rows(call, held):
        if discount.end and discount.end <= end:
            discounts.end(call, discount)
    if subscription.status == "trialing":
        subscription.status = "active"
    lines = [*cycles.used(call, subscription, end), *cycles.begin(call, subscription, end)]
    return cycles.bill(call, subscription, "subscription_cycle", lines, period_start=start, period_end=end)


def _go_on(call: Call, subscription: Subscription, now: datetime) -> None:
    if subscription.pending_update and moment(subscription.pending_update["expires_at"]) <= now:
        pending_updates.discard(call, subscription)
        events.emit(call, "customer.subscription.pending_update_expired", subscription)
    if subscription.resumes_at and subscription.resumes_at <= now:
        subscription.pause_collection = subscription.resumes_at = None
    if schedule := call.get(Schedule, subscription.schedule_id):
        schedules.turn(call, schedule, subscription)
    warns = subscription.status == "trialing" and not subscription.trial_warned
    if warns and subscription.current_period_end - cycles.TRIAL_WARNING <= now:
        subscription.trial_warned = True
        events.emit(call, "customer.subscription.trial_will_end", subscription)
    if _lapses(call, subscription, now) and subscription.missing_payment_method == "pause":
        subscription.status = "paused"
        events.emit(call, "customer.subscription.paused", subscription)
    elif subscription.current_period_end <= now and subscription.status not in ("paused", "incomplete"):
        cycles.collect_later(call, subscription, renew(call, subscription))


def _lapses(call: Call, subscription: Subscription, now: datetime) -> bool:
    """Whether its trial ends with nothing to charge."""
    over = subscription.status == "trialing" and subscription.current_period_end <= now
    charged = subscription.collection_method == "charge_automatically"
    return over and charged and collection.default_method(call, subscription) is None


@events.after("invoice.paid", "invoice.voided", "invoice.marked_uncollectible")
def _settled(call: Call, invoice: Invoice) -> None:
    subscription = call.get(Subscription, invoice.subscription_id)
    if subscription is None or subscription.ended:
        return
    paid, waited = invoice.status == "paid", pending_updates.waits_for(subscription, invoice)
    if subscription.status == "incomplete" and invoice.status == "void":
        subscriptions.end(call, subscription, None)
        return
    late = waited and not cycles.busy(call, subscription)
    with cycles.changing(call, subscription):
        if waited and paid:
            pending_updates.apply(call, subscription)
        elif waited:
            pending_updates.discard(call, subscription)
        if subscription.status in ("incomplete", "past_due", "unpaid") and _is_newest(call, invoice):
            in_trial = subscription.trial_end and subscription.trial_end > timing.now(call, subscription.customer)
            subscription.status = "trialing" if in_trial else "active"
        intent = collection.own_intent(invoice)
        if paid and subscription.save_default_payment_method == "on_subscription" and intent:
            method = intent.payment_method
            if method and method.customer:
                subscription.default_payment_method_id = method.id
    if late:
        events.emit(call, f"customer.subscription.pending_update_{'applied' if paid else 'expired'}", subscription)


@events.after("invoice.payment_failed", "invoice.overdue")
def _unpaid(call: Call, invoice: Invoice) -> None:
    subscription = call.get(Subscription, invoice.subscription_id)
    if subscription is None or subscription.ended or pending_updates.waits_for(subscription, invoice):
        return
    outcome = accounts.own(call).billing_settings.get("after_last_retry", "canceled")
    given_up = invoice.attempt_count > len(collection.RETRIES)
    if given_up and outcome == "canceled":
        subscriptions.end(call, subscription, "payment_failed")
    elif given_up and outcome == "unpaid":
        with cycles.changing(call, subscription):
            subscription.status = "unpaid"
            cycles.stop_collecting(call, subscription)
    elif subscription.status == "active" and invoice.status == "open":
        with cycles.changing(call, subscription):
            subscription.status = "past_due"


@events.after("setup_intent.succeeded")
def _card_saved(call: Call, intent: SetupIntent) -> None:
    if subscription := call.first(select(Subscription).filter_by(pending_setup_intent_id=intent.id)):
        with cycles.changing(call, subscription):
            assign(subscription, pending_setup_intent_id=None, default_payment_method_id=intent.payment_method_id)


@events.after("customer.deleted")
def _customer_deleted(call: Call, customer: Customer) -> None:
    for subscription in invoices.subscriptions_of(call, customer):
        subscriptions.end(call, subscription, "cancellation_requested")
    for schedule in call.all(select(Schedule).filter_by(customer_id=customer.id, status="not_started")):
        schedules.close(call, schedule, "canceled")


@events.after("payment_method.detached")
def _card_detached(call: Call, method: PaymentMethod) -> None:
    for name in ("default_payment_method_id", "default_source_id"):
        for subscription in call.all(select(Subscription).filter_by(**{name: method.id})):
            with cycles.changing(call, subscription):
                setattr(subscription, name, None)


def _is_newest(call: Call, invoice: Invoice) -> bool:
    final = select(Invoice.id).where(Invoice.subscription_id == invoice.subscription_id, Invoice.status != "draft")
    return call.first(final.order_by(Invoice.created.desc(), literal_column("rowid").desc())) == invoice.id
