"""/v1/subscription_schedules"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, MONEY, UNSET, Bundle, Call, unix
from ...arguments import Boolean, Clearable, Currency, Integer, Maybe, Metadata, Text, given
from ...declaration import api
from ...dialect.expansion import AS_IS, expandable
from ...domain.billing import schedules
from ...domain.lookup import check_exists, find, named
from ...errors import InvalidRequest, missing
from ...models import Clock, Coupon, Customer, PaymentMethod, Price, Schedule, Subscription
from ...paging import DatedPage, Listing, Span, paginate, within
from ...stamps import stamp
from .shapes import (
    BillingMode,
    CollectionMethod,
    Discounts,
    ItemSpec,
    OneOffItem,
    ProrationBehavior,
    Recurrence,
    TimestampOrNow,
    automatic_tax,
)
from .subscriptions import Ending, billing_mode
from .taxes import render_rates

_ALL = "/v1/subscription_schedules"
_ONE, _ID = _ALL + "/{schedule}", "SubscriptionSchedulesSchedule"
_READ, _WRITE = "subscription_schedules:read", "subscription_schedules:write"


class InvoiceSettings(TypedDict):
    days_until_due: Annotated[Integer, Field(ge=0, le=3650)]


class Defaults(TypedDict, total=False):
    billing_cycle_anchor: Literal["automatic", "phase_start"]
    collection_method: CollectionMethod
    default_payment_method: Text
    description: Annotated[str, Field(max_length=500)] | None
    invoice_settings: InvoiceSettings


class PhaseOptions(Defaults, total=False):
    add_invoice_items: Annotated[list[OneOffItem], Field(max_length=20)]
    currency: Currency
    default_tax_rates: list[Text] | None
    discounts: Discounts | None
    duration: Recurrence
    end_date: TimestampOrNow
    metadata: Metadata
    proration_behavior: ProrationBehavior
    trial: Boolean
    trial_end: TimestampOrNow


class Phase(PhaseOptions):
    items: Annotated[list[ItemSpec], Field(max_length=20)]


class DatedPhase(Phase, total=False):
    start_date: TimestampOrNow


@dataclass
class Details(Bundle):
    default_settings: Maybe[Defaults] = UNSET
    end_behavior: Maybe[Literal["cancel", "release"]] = UNSET
    metadata: Clearable[Metadata] = UNSET


@dataclass
class Setup(Details):
    billing_mode: Maybe[BillingMode] = UNSET
    phases: Maybe[Annotated[list[Phase], Field(max_length=10)]] = UNSET
    start_date: Maybe[TimestampOrNow] = UNSET


@dataclass
class Changes(Details):
    phases: Maybe[Annotated[list[DatedPhase], Field(max_length=20)]] = UNSET
    proration_behavior: Maybe[ProrationBehavior] = UNSET


@api.post(_ALL, id="PostSubscriptionSchedules", scope=_WRITE, effect=MONEY)
def create_schedule(
    call: Call, setup: Setup, customer: Maybe[Text] = UNSET, from_subscription: Maybe[Text] = UNSET
) -> Schedule:
    if subscription := named(call, Subscription, from_subscription, "from_subscription"):
        if other := "customer" if customer else next(iter(given(setup)), None):
            raise InvalidRequest(f"You cannot set `{other}` if `from_subscription` is set.", param=other)
        return schedules.adopt(call, subscription)
    if payer := named(call, Customer, customer, "customer"):
        return schedules.create(call, payer, **given(setup))
    raise missing("customer")


@api.get(_ALL, id="GetSubscriptionSchedules", scope=_READ)
def list_schedules(
    call: Call,
    page: DatedPage,
    canceled_at: Maybe[Span] = UNSET,
    completed_at: Maybe[Span] = UNSET,
    released_at: Maybe[Span] = UNSET,
    customer: Maybe[Text] = UNSET,
    scheduled: Boolean = False,
) -> Listing:
    check_exists(call, Customer, customer, "customer")
    spans = {Schedule.canceled_at: canceled_at, Schedule.completed_at: completed_at, Schedule.released_at: released_at}
    where = [bound for column, span in spans.items() for bound in within(column, span)]
    return paginate(call, Schedule, page, *where, customer_id=customer, status="not_started" if scheduled else UNSET)


@api.get(_ONE, id=f"Get{_ID}", scope=_READ)
def get_schedule(call: Call, schedule: str) -> Schedule:
    return find(call, Schedule, schedule)


@api.post(_ONE, id=f"Post{_ID}", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def update_schedule(call: Call, schedule: str, changes: Changes) -> Schedule:
    return schedules.update(call, get_schedule(call, schedule), **given(changes))


@api.post(_ONE + "/cancel", id=f"Post{_ID}Cancel", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def cancel_schedule(call: Call, schedule: str, ending: Ending) -> Schedule:
    return schedules.cancel(call, get_schedule(call, schedule), **given(ending))


@api.post(_ONE + "/release", id=f"Post{_ID}Release", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def release_schedule(call: Call, schedule: str, preserve_cancel_date: Boolean = False) -> Schedule:
    return schedules.release(call, get_schedule(call, schedule), preserve_cancel_date=preserve_cancel_date)


@api.renders(Schedule)
def render_schedule(call: Call, schedule: Schedule) -> dict[str, Any]:
    current, released = schedule.phases[schedule.phase], schedule.status == "released"
    usual = {"billing_cycle_anchor": "automatic", "collection_method": "charge_automatically", "invoice_settings": {}}
    return {
        "id": schedule.id,
        "object": "subscription_schedule",
        "application": None,
        "billing_mode": billing_mode(schedule.billing_mode),
        "canceled_at": stamp(schedule.canceled_at),
        "completed_at": stamp(schedule.completed_at),
        "created": unix(schedule.created),
        "current_phase": {name: current[name] for name in ("end_date", "start_date")}
        if schedule.status == "active"
        else None,
        "customer": schedule.customer_id,
        "customer_account": None,
        "default_settings": _settings(usual | schedule.default_settings),
        "end_behavior": schedule.end_behavior,
        "livemode": False,
        "metadata": schedule.meta,
        "phases": [_phase(call, phase) for phase in schedule.phases],
        "released_at": stamp(schedule.released_at),
        "released_subscription": schedule.subscription_id if released else None,
        "status": schedule.status,
        "subscription": None if released else schedule.subscription_id,
        "test_clock": schedule.test_clock_id,
    }


def _settings(stored: dict[str, Any]) -> dict[str, Any]:
    invoices = stored.get("invoice_settings")
    blank = {"account_tax_ids": None, "days_until_due": None, "issuer": {"type": "self"}}
    return {
        **{name: stored.get(name) for name in ("application_fee_percent", "on_behalf_of", "transfer_data")},
        **{
            name: stored.get(name)
            for name in ("billing_cycle_anchor", "collection_method", "default_payment_method", "description")
        },
        "automatic_tax": automatic_tax(stored.get("automatic_tax", False)),
        "billing_thresholds": None,
        "invoice_settings": None if invoices is None else blank | invoices,
    }


def _phase(call: Call, phase: dict[str, Any]) -> dict[str, Any]:
    period = {"end": {"type": "min_item_period_end"}, "start": {"type": "max_item_period_start"}}
    return _settings(phase) | {
        "add_invoice_items": [_item(call, item) | {"period": period} for item in phase["add_invoice_items"]],
        "default_tax_rates": render_rates(call, phase.get("default_tax_rates") or []),
        "discounts": _discounts(phase),
        "items": [_item(call, item) | {"billing_thresholds": None} for item in phase["items"]],
        "metadata": _metadata(phase),
        "proration_behavior": phase.get("proration_behavior", "create_prorations"),
        **{name: phase[name] for name in ("currency", "end_date", "start_date", "trial_end")},
    }


def _item(call: Call, item: dict[str, Any]) -> dict[str, Any]:
    return {name: item[name] for name in ("price", "quantity") if name in item} | {
        "discounts": _discounts(item),
        "metadata": _metadata(item),
        "tax_rates": render_rates(call, item.get("tax_rates") or []),
    }


def _discounts(owner: dict[str, Any]) -> list[dict[str, Any]]:
    return [dict.fromkeys(("coupon", "discount", "promotion_code")) | spec for spec in owner.get("discounts") or ()]


def _metadata(owner: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in (owner.get("metadata") or {}).items() if value is not None}


expandable(
    Schedule,
    customer=Customer,
    default_settings__default_payment_method=PaymentMethod,
    phases=AS_IS,
    phases__add_invoice_items__price=Price,
    phases__default_payment_method=PaymentMethod,
    phases__discounts__coupon=Coupon,
    phases__items__price=Price,
    subscription=Subscription,
    test_clock=Clock,
)
