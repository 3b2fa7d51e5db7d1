"""Subscription schedules, which start, change and end a subscription at set times."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import datetime
from typing import Any

from ....core import DESTRUCTIVE, MONEY, WRITE, Call, assign, unix
from ...declaration import api
from ...errors import InvalidRequest, missing
from ...models import Customer, PaymentMethod, Schedule, Subscription
from ...stamps import moment, stamp
from .. import events, timing
from ..fields import Spec, amend, merged
from . import customer_balance, cycles, discounts, phases, shares, stakes, subscription_items, subscriptions


def create(
    call: Call,
    customer: Customer,
    *,
    start_date: datetime | str | None = None,
    billing_mode: Spec | None = None,
    **values: Any,
) -> Schedule:
    call.effect(WRITE, resource=customer.label)
    if "phases" not in values or start_date is None:
        raise missing("start_date" if "phases" in values else "phases")
    now, schedule = timing.now(call, customer), _blank(call, customer)
    schedule.billing_mode = billing_mode["type"] if billing_mode else "flexible"
    specs = values.pop("phases")
    with _weighing(call, schedule):
        _set(call, schedule, **values)
        schedule.phases = phases.settle(call, schedule, specs, start_date if isinstance(start_date, datetime) else now)
        _check_reach(schedule, now)
        customer_balance.adopt(call, customer, schedule.phases[0]["currency"])
    call.add(schedule)
    call.db.flush()
    _start_when_due(call, schedule)
    events.emit(call, "subscription_schedule.created", schedule)
    return schedule


def adopt(call: Call, subscription: Subscription) -> Schedule:
    """A schedule whose one phase is the subscription's current period."""
    call.effect(WRITE, resource=subscription.id)
    if subscription.schedule_id:
        raise InvalidRequest(
            f"You cannot migrate a subscription that is already attached to a schedule: `{subscription.schedule_id}`."
        )
    if subscription.ended or subscription.status in ("incomplete", "paused"):
        raise InvalidRequest(
            f"You cannot migrate a subscription that is currently in the `{subscription.status}` status."
        )
    schedule = _blank(call, subscription.customer)
    assign(schedule, status="active", subscription_id=subscription.id, billing_mode=subscription.billing_mode)
    schedule.phases = [phases.of_subscription(subscription)]
    schedule.default_settings = merged(
        None,
        {
            "application_fee_percent": subscription.application_fee_percent,
            "automatic_tax": subscription.automatic_tax,
            "collection_method": subscription.collection_method,
            "default_payment_method": subscription.default_payment_method_id,
            "invoice_settings": {"days_until_due": subscription.days_until_due},
            "on_behalf_of": subscription.on_behalf_of_id,
            "transfer_data": subscription.destination_id
            and {"amount_percent": subscription.transfer_percent, "destination": subscription.destination_id},
        },
    )
    if subscription.cancel_at:
        schedule.end_behavior = "cancel"
        schedule.phases = [schedule.phases[0] | {"end_date": unix(subscription.cancel_at)}]
    events.emit(call, "subscription_schedule.created", call.add(schedule))
    with cycles.changing(call, subscription):
        subscription.schedule_id = schedule.id
    return schedule


def update(call: Call, schedule: Schedule, proration_behavior: str = "create_prorations", **values: Any) -> Schedule:
    ends = values.get("end_behavior", schedule.end_behavior) == "cancel"
    cancels = ends and (schedule.end_behavior != "cancel" or "phases" in values)
    call.effect(WRITE | DESTRUCTIVE if cancels else WRITE, resource=schedule.id)
    _check_running(schedule, "update")
    subscription, specs = call.get(Subscription, schedule.subscription_id), values.pop("phases", None)
    with events.changing(call, "subscription_schedule.updated", schedule):
        # The current phase is weighed as a change to the subscription, and those to come against the result.
        with _weighing(call, schedule), stakes.weighing(call, subscription) if subscription else nullcontext():
            _set(call, schedule, **values)
            current = schedule.phases[schedule.phase]
            if specs:
                _replace_phases(call, schedule, specs)
            if subscription:
                fresh = schedule.phases[schedule.phase]["add_invoice_items"] != current["add_invoice_items"]
                _enter(call, schedule, subscription, proration_behavior, fresh=fresh)
        if subscription is None:
            _start_when_due(call, schedule)
    return schedule


def cancel(call: Call, schedule: Schedule, *, invoice_now: bool = True, prorate: bool = True) -> Schedule:
    call.effect(WRITE | DESTRUCTIVE, resource=schedule.id)
    _check_running(schedule, "cancel")
    subscription = call.get(Subscription, schedule.subscription_id)
    close(call, schedule, "canceled")
    if subscription:
        subscriptions.cancel(call, subscription, invoice_now=invoice_now, prorate=prorate)
    return schedule


def release(call: Call, schedule: Schedule, *, preserve_cancel_date: bool = False) -> Schedule:
    """The subscription stays as it is, and the phases to come are dropped."""
    call.effect(WRITE | DESTRUCTIVE, resource=schedule.id)
    _check_running(schedule, "release")
    subscription = call.get(Subscription, schedule.subscription_id)
    with cycles.changing(call, subscription) if subscription else nullcontext():
        close(call, schedule, "released")
        if subscription and subscription.cancel_at and not preserve_cancel_date:
            with stakes.weighing(call, subscription):
                subscriptions.change(call, subscription, cancel_at=None)
    return schedule


def close(call: Call, schedule: Schedule, status: str) -> None:
    schedule.status = status
    setattr(schedule, f"{status}_at", timing.now(call, schedule.customer))
    if status == "released" and (subscription := call.get(Subscription, schedule.subscription_id)):
        subscription.schedule_id = None
    events.emit(call, f"subscription_schedule.{status}", schedule)


def turn(call: Call, schedule: Schedule, subscription: Subscription) -> None:
    """Go on to the next phase, if this one is over."""
    if schedule.phases[schedule.phase]["end_date"] > unix(timing.now(call, schedule.customer)):
        return
    if schedule.phase + 1 == len(schedule.phases):
        close(call, schedule, "released")
        return
    with events.changing(call, "subscription_schedule.updated", schedule):
        schedule.phase += 1
        behavior = schedule.phases[schedule.phase].get("proration_behavior", "create_prorations")
        _enter(call, schedule, subscription, behavior, fresh=True, turning=True)


@api.job("subscription_schedule.start", effect=MONEY)
def start(call: Call, id: str) -> None:
    schedule = call.get(Schedule, id)
    if schedule is None or schedule.status != "not_started":
        return
    if schedule.phases[0]["start_date"] <= unix(timing.now(call, schedule.customer)):
        with events.changing(call, "subscription_schedule.updated", schedule):
            _start_when_due(call, schedule)


@events.after("customer.subscription.deleted")
def _subscription_ended(call: Call, subscription: Subscription) -> None:
    schedule = call.get(Schedule, subscription.schedule_id)
    if schedule and schedule.status == "active":
        done = stamp(subscription.ended_at) >= schedule.phases[-1]["end_date"]
        close(call, schedule, "completed" if done else "canceled")


def _blank(call: Call, customer: Customer) -> Schedule:
    id, now = call.ids.text("subscription_schedule", "sub_sched_1{23}"), timing.now(call, customer)
    return Schedule(id=id, created=now, customer=customer, test_clock_id=customer.test_clock_id, phases=[])


def _set(call: Call, schedule: Schedule, default_settings: Spec | None = None, **values: Any) -> None:
    if default_settings:
        schedule.default_settings = merged(schedule.default_settings, default_settings)
        phases.check_settings(call, schedule, schedule.default_settings, "default_settings")
    amend(schedule, **values)


@contextmanager
def _weighing(call: Call, schedule: Schedule) -> Iterator[None]:
    subscription = call.get(Subscription, schedule.subscription_id)
    given, most = phases.worth(call, schedule, subscription)
    most = max(most, subscription_items.gross(subscription) if subscription else 0)
    mark = len(call.effects)
    yield
    now_given, now_most = phases.worth(call, schedule, subscription)
    for change in (min(0, given - now_given), max(0, now_most - most)):
        customer_balance.state(call, schedule.customer.id, schedule.id, change, schedule.phases[0]["currency"])
    if subscription:
        shares.state_more(call, subscription, now_most - most, mark)


def _check_running(schedule: Schedule, verb: str) -> None:
    if schedule.status not in ("not_started", "active"):
        raise InvalidRequest(
            f"You cannot {verb} a subscription schedule that is currently in the `{schedule.status}` status. It must be"
            " in `not_started` or `active` status."
        )


def _check_reach(schedule: Schedule, now: datetime) -> None:
    """Make the phase that `now` is in the current one."""
    ahead = [n for n, phase in enumerate(schedule.phases) if phase["end_date"] > unix(now)]
    if not ahead:
        raise InvalidRequest("The last phase must end in the future.", param="phases")
    schedule.phase = ahead[0]


def _replace_phases(call: Call, schedule: Schedule, specs: Sequence[Spec]) -> None:
    now, first = timing.now(call, schedule.customer), specs[0].get("start_date")
    if first is None:
        message = (
            "The subscription schedule update is missing at least one phase with a `start_date` to anchor end dates to."
        )
        raise InvalidRequest(message, param="phases")
    begun, currency = now if first == "now" else first, schedule.phases[0]["currency"]
    past = schedule.phases[: schedule.phase + 1] if schedule.status == "active" else []
    if past and unix(begun) not in [phase["start_date"] for phase in past]:
        raise InvalidRequest("You can not modify the start date of the current phase.", param="phases[0][start_date]")
    kept = [phase for phase in past if phase["end_date"] <= unix(begun)]
    schedule.phases = kept + phases.settle(call, schedule, specs, begun)
    if schedule.phases[-1]["currency"] != currency:
        raise InvalidRequest("All of a schedule's prices must be in one currency.", param="phases")
    _check_reach(schedule, now)


def _start_when_due(call: Call, schedule: Schedule) -> None:
    phase, now = schedule.phases[schedule.phase], timing.now(call, schedule.customer)
    begins = moment(phase["start_date"])
    if begins > now:
        timing.wake(call, schedule.customer, begins, "subscription_schedule.start", schedule.id)
        return
    subscription = subscriptions.start(
        call,
        schedule.customer,
        items=phase["items"],
        add_invoice_items=phase["add_invoice_items"],
        backdate_start_date=begins,
        billing_mode={"type": schedule.billing_mode},
        payment_behavior="later",
        schedule_id=schedule.id,
        **_settings(call, schedule, [], now),
    )
    schedule.status, schedule.subscription_id = "active", subscription.id


def _enter(
    call: Call, schedule: Schedule, subscription: Subscription, behavior: str, *, fresh: bool, turning: bool = False
) -> None:
    """Make the subscription what the current phase says."""
    phase, now = schedule.phases[schedule.phase], timing.now(call, schedule.customer)
    held = {item.price_id: item for item in subscription.items}
    items = []
    for spec in phase["items"]:
        item = held.pop(spec["price"], None)
        own = _discounts(call, spec.get("discounts"), item.discounts if item else [], now)
        items.append({"tax_rates": None, **spec, "discounts": own} | ({"id": item.id} if item else {}))
    resets = turning and (schedule.default_settings | phase).get("billing_cycle_anchor") == "phase_start"
    settings = _settings(call, schedule, subscription.discounts, now)
    if subscription.status == "trialing" and "trial_end" not in settings:
        resets = False
        if subscription.current_period_end > now:
            settings["trial_end"] = "now"
    subscriptions.change(
        call,
        subscription,
        items=[*items, *({"id": item.id, "deleted": True} for item in held.values())],
        add_invoice_items=phase["add_invoice_items"] if fresh else (),
        billing_cycle_anchor="now" if resets else "unchanged",
        proration_behavior=behavior,
        payment_behavior="later",
        **settings,
    )


def _settings(call: Call, schedule: Schedule, held: Sequence[str], now: datetime) -> dict[str, Any]:
    phase = schedule.default_settings | schedule.phases[schedule.phase]
    ends = schedule.end_behavior == "cancel" and schedule.phase + 1 == len(schedule.phases)
    settings = {name: phase[name] for name in ("collection_method", "description", "metadata") if name in phase}
    if phase.get("collection_method") == "send_invoice":
        settings["days_until_due"] = phase["invoice_settings"]["days_until_due"]
    if (method := call.get(PaymentMethod, phase.get("default_payment_method"))) and not method.spent:
        settings["default_payment_method"] = method.id
    if phase["trial_end"] and phase["trial_end"] > unix(now):
        settings["trial_end"] = moment(phase["trial_end"])
    return settings | {
        "cancel_at": moment(phase["end_date"]) if ends else None,
        "default_tax_rates": phase.get("default_tax_rates"),
        "discounts": _discounts(call, phase.get("discounts"), held, now),
    }


def _discounts(call: Call, specs: discounts.Specs, held: Sequence[str], now: datetime) -> list[Spec]:
    """A coupon that is applied already goes on, and one that has run out since it was scheduled is left out."""
    kept: list[Spec] = []
    for spec in specs or ():
        coupon, code = discounts.planned(call, spec)
        same = [
            one
            for one in discounts.rows(call, held)
            if one.id == spec.get("discount") or (coupon and one.coupon_id == coupon.id)
        ]
        if same:
            kept.append({"discount": same[0].id})
        elif coupon and coupon.valid(now) and (code is None or (code.active and code.redeemable(now))):
            kept.append(spec)
    return kept
