"""A schedule's phases: settling their dates and prices, and what they are worth."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from ....core import Call, unix
from ...errors import InvalidRequest, exclusive
from ...models import Discount, InvoiceLine, Price, Reduction, Schedule, Subscription
from ...stamps import stamp
from .. import timing
from . import discounts, invoice_items, invoices, periods, prices, stakes, subscription_items, taxes, totals

Phase = dict[str, Any]

_DATES = ("start_date", "end_date", "trial_end")


def settle(call: Call, schedule: Schedule, specs: Sequence[Mapping[str, Any]], start: datetime) -> list[Phase]:
    now = timing.now(call, schedule.customer)
    phases: list[Phase] = []
    held = {item["price"] for phase in schedule.phases for item in phase["items"]}
    for n, spec in enumerate(specs):
        phase, place = {name: value for name, value in spec.items() if value is not None}, f"phases[{n}]"
        dates = {name: now if phase[name] == "now" else phase[name] for name in _DATES if name in phase}
        if n and dates.get("start_date", start) != start:
            raise InvalidRequest("Each phase must start when the one before it ends.", param=f"{place}[start_date]")
        phase["items"] = _items(call, phase["items"], f"{place}[items]", held, recurring=True)
        chosen = [call.db.get_one(Price, item["price"]) for item in phase["items"]]
        subscription_items.check_together(chosen, schedule.billing_mode)
        if phase.setdefault("currency", chosen[0].currency) != chosen[0].currency or (
            phases and phase["currency"] != phases[0]["currency"]
        ):
            raise InvalidRequest("All of a schedule's prices must be in one currency.", param=f"{place}[currency]")
        once = phase.get("add_invoice_items", ())
        phase["add_invoice_items"] = _items(call, once, f"{place}[add_invoice_items]", (), recurring=False)
        end = _end(phase, dates, start, chosen[0], place)
        trial_end = end if phase.pop("trial", False) else dates.get("trial_end")
        if trial_end and not start <= trial_end <= end:
            raise InvalidRequest("A phase's trial must end within the phase.", param=f"{place}[trial_end]")
        check_settings(call, schedule, phase, place)
        phase |= {"start_date": unix(start), "end_date": unix(end), "trial_end": stamp(trial_end)}
        phases.append(phase)
        start = end
    return phases


def check_settings(call: Call, schedule: Schedule, phase: Mapping[str, Any], place: str) -> None:
    """Now, since nobody is there to be refused when the phase begins."""
    invoices.saved_method(call, schedule.customer, phase.get("default_payment_method"), place)
    taxes.checked(call, phase.get("default_tax_rates"), f"{place}[default_tax_rates]")
    for owner in (phase, *phase.get("items", ()), *phase.get("add_invoice_items", ())):
        for n, spec in enumerate(owner.get("discounts") or ()):
            if not call.get(Discount, spec.get("discount")):
                discounts.resolve(call, spec, f"{place}[discounts][{n}]")
    whole = schedule.default_settings | dict(phase)
    if whole.get("collection_method") == "send_invoice" and "days_until_due" not in whole.get("invoice_settings", {}):
        raise InvalidRequest("If sending an invoice to the customer, you must specify `days_until_due`.", param=place)


def of_subscription(subscription: Subscription) -> Phase:
    """The current period, as a first phase."""
    items = [
        {"price": item.price_id, "tax_rates": item.tax_rates, "discounts": [{"discount": id} for id in item.discounts]}
        | prices.counted(item.price, item.quantity)
        for item in subscription.items
    ]
    return {
        "start_date": unix(subscription.current_period_start),
        "end_date": unix(subscription.current_period_end),
        "trial_end": unix(subscription.current_period_end) if subscription.status == "trialing" else None,
        "currency": subscription.currency,
        "items": items,
        "add_invoice_items": [],
        "discounts": [{"discount": id} for id in subscription.discounts],
        "default_tax_rates": subscription.default_tax_rates,
    }


def worth(call: Call, schedule: Schedule, subscription: Subscription | None) -> tuple[int, int]:
    """What the phases to come give away, as `stakes` counts it, and the most that one of them bills at once."""
    first = schedule.phase + 1 if subscription else 0
    rate = subscription_items.gross(subscription) / periods.length(subscription.items[0].price) if subscription else 0
    given = most = 0
    for n, phase in enumerate(schedule.phases[first:], first):
        days = periods.length(call.db.get_one(Price, phase["items"][0]["price"]))
        span = phase["end_date"] - phase["start_date"]
        outlasts = n == len(schedule.phases) - 1 and schedule.end_behavior != "cancel"
        lasts = max(timedelta(seconds=span), stakes.HORIZON if outlasts else timedelta())
        specs = [*phase["items"], *phase["add_invoice_items"]]
        bought = ((call.db.get_one(Price, item["price"]), item.get("quantity", 1)) for item in specs)
        lines = [InvoiceLine(**invoice_items.priced(price, quantity)) for price, quantity in bought]
        gross = sum(line.amount for line in lines[: len(phase["items"])])
        for covered, owner in (*(([line], spec) for line, spec in zip(lines, specs, strict=True)), (lines, phase)):
            for discount in filter(None, (_reduction(call, spec) for spec in owner.get("discounts") or ())):
                before = sum(line.discount for line in covered)
                totals.reduce(covered, discount)
                given += (sum(line.discount for line in covered) - before) * stakes.lasting(discount, days, lasts)
        if phase["trial_end"] and n:
            given += ceil(gross * (phase["trial_end"] - phase["start_date"]) / 86400 / days)
        given += max(0, ceil(rate * days) - gross)
        rate, most = gross / days, max(most, sum(line.amount for line in lines))
    return given, most


def _reduction(call: Call, spec: Mapping[str, str]) -> Reduction | None:
    return discounts.planned(call, spec)[0] or call.get(Discount, spec.get("discount"))


def _items(
    call: Call, specs: Sequence[Mapping[str, Any]], place: str, held: Any, *, recurring: bool
) -> list[dict[str, Any]]:
    items = []
    for n, spec in enumerate(specs):
        where = f"{place}[{n}][{{}}]"
        id = spec["price"] if spec.get("price") in held else prices.required(call, spec, where, recurring=recurring).id
        taxes.checked(call, spec.get("tax_rates"), where.format("tax_rates"))
        item = {name: value for name, value in spec.items() if name not in ("price_data", "plan")} | {"price": id}
        if not call.db.get_one(Price, item["price"]).meter_id:
            item.setdefault("quantity", 1)
        elif "quantity" in item:
            raise InvalidRequest("You cannot set the quantity for metered plans.", param=where.format("quantity"))
        items.append(item)
    return items


def _end(phase: Phase, dates: Mapping[str, datetime], start: datetime, first: Price, place: str) -> datetime:
    if "duration" in phase and "end_date" in dates:
        raise exclusive(f"{place}[duration]", f"{place}[end_date]")
    duration = phase.pop("duration", {"interval": first.interval, "interval_count": first.interval_count})
    end = dates.get("end_date") or periods.later(start, duration["interval"], duration.get("interval_count", 1))
    if end <= start:
        raise InvalidRequest("A phase must end after it starts.", param=f"{place}[end_date]")
    return end
