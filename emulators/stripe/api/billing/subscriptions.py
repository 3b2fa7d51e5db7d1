"""/v1/subscriptions, also under a customer."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, MONEY, UNSET, Bundle, Call, unix
from ...arguments import Boolean, Clearable, Currency, Integer, Maybe, Text, given
from ...declaration import api
from ...dialect.expansion import AS_IS, Children, Link, expandable
from ...domain.billing import subscriptions
from ...domain.billing.subscription_items import MAX_ITEMS
from ...domain.lookup import check_exists, find, find_under, named
from ...errors import no_such
from ...models import (
    ENDED,
    Account,
    Clock,
    Customer,
    Discount,
    Invoice,
    PaymentMethod,
    Price,
    Schedule,
    SetupIntent,
    Subscription,
    SubscriptionItem,
)
from ...paging import DatedPage, Listing, Page, Span, embedded, paginate, within
from ...stamps import stamp
from ..payment_intents import OffSession
from ..payment_methods import render_source
from ..splits import application
from .invoices import Collecting
from .shapes import (
    BillingMode,
    CollectionMethod,
    ItemSpec,
    OneOffItem,
    PaymentBehavior,
    PaymentSettings,
    Percent,
    PercentTransfer,
    ProrationBehavior,
    Timestamp,
    TimestampOrNow,
    TimestampOrPeriodEnd,
    TrialSettings,
    automatic_tax,
)
from .subscription_items import priced
from .taxes import render_rates

_ONE, _OF_CUSTOMER = "/v1/subscriptions/{subscription_exposed_id}", "/v1/customers/{customer}/subscriptions"
_NESTED, _NESTED_ID = _OF_CUSTOMER + "/{subscription_exposed_id}", "CustomersCustomerSubscriptionsSubscriptionExposedId"
_READ, _WRITE = "subscriptions:read", "subscriptions:write"
_RUNNING = Subscription.status.not_in(ENDED)

Status = Literal[
    "active", "all", "canceled", "ended", "incomplete", "incomplete_expired", "past_due", "paused", "trialing", "unpaid"
]
Feedback = Literal[
    "customer_service",
    "low_quality",
    "missing_features",
    "other",
    "switched_service",
    "too_complex",
    "too_expensive",
    "unused",
]


class ItemChange(ItemSpec, total=False):
    deleted: Boolean
    id: Text


class CancellationDetails(TypedDict, total=False):
    comment: Text | None
    feedback: Feedback | None


class Pause(TypedDict):
    behavior: Literal["keep_as_draft", "mark_uncollectible", "void"]
    resumes_at: NotRequired[Timestamp]


class Settings(PaymentSettings, total=False):
    save_default_payment_method: Literal["off", "on_subscription"]


class Flexible(TypedDict):
    type: Literal["flexible"]


@dataclass
class Details(Collecting):
    add_invoice_items: Maybe[Annotated[list[OneOffItem], Field(max_length=20)]] = UNSET
    application_fee_percent: Clearable[Percent] = UNSET
    cancel_at: Clearable[TimestampOrPeriodEnd] = UNSET
    cancel_at_period_end: Maybe[Boolean] = UNSET
    off_session: Maybe[OffSession] = UNSET
    payment_behavior: Maybe[PaymentBehavior] = UNSET
    payment_settings: Maybe[Settings] = UNSET
    proration_behavior: Maybe[ProrationBehavior] = UNSET
    transfer_data: Clearable[PercentTransfer] = UNSET
    trial_end: Maybe[TimestampOrNow] = UNSET
    trial_from_plan: Maybe[Boolean] = UNSET
    trial_settings: Maybe[TrialSettings] = UNSET


@dataclass
class Setup(Details):
    backdate_start_date: Maybe[Timestamp] = UNSET
    billing_cycle_anchor: Maybe[Timestamp] = UNSET
    currency: Maybe[Currency] = UNSET
    items: Maybe[Annotated[list[ItemSpec], Field(max_length=20)]] = UNSET
    trial_period_days: Maybe[Annotated[Integer, Field(ge=0, le=3650)]] = UNSET


@dataclass
class Changes(Details):
    billing_cycle_anchor: Maybe[Literal["now", "unchanged"]] = UNSET
    cancellation_details: Maybe[CancellationDetails] = UNSET
    items: Maybe[Annotated[list[ItemChange], Field(max_length=40)]] = UNSET
    pause_collection: Clearable[Pause] = UNSET
    proration_date: Maybe[Timestamp] = UNSET


@dataclass
class Extras(Bundle):
    """What the older paths under a customer don't take."""

    description: Clearable[Annotated[str, Field(max_length=500)]] = UNSET
    on_behalf_of: Clearable[Text] = UNSET


@dataclass
class Ending(Bundle):
    invoice_now: Maybe[Boolean] = UNSET
    prorate: Maybe[Boolean] = UNSET


@dataclass
class Resuming(Bundle):
    billing_cycle_anchor: Maybe[Literal["now", "unchanged"]] = UNSET
    proration_behavior: Maybe[ProrationBehavior] = UNSET
    proration_date: Maybe[Timestamp] = UNSET


@api.post("/v1/subscriptions", id="PostSubscriptions", scope=_WRITE, effect=MONEY)
def create_subscription(
    call: Call, customer: Text, setup: Setup, extras: Extras, billing_mode: Maybe[BillingMode] = UNSET
) -> Subscription:
    payer = named(call, Customer, customer, "customer")
    return subscriptions.create(call, payer, billing_mode=billing_mode or None, **given(setup), **given(extras))


@api.get("/v1/subscriptions", id="GetSubscriptions", scope=_READ)
def list_subscriptions(
    call: Call,
    page: DatedPage,
    collection_method: Maybe[CollectionMethod] = UNSET,
    current_period_end: Maybe[Span] = UNSET,
    current_period_start: Maybe[Span] = UNSET,
    customer: Maybe[Text] = UNSET,
    price: Maybe[Text] = UNSET,
    status: Maybe[Status] = UNSET,
    test_clock: Maybe[Text] = UNSET,
) -> Listing:
    check_exists(call, Customer, customer, "customer")
    check_exists(call, Price, price, "price")
    where = [
        *within(Subscription.current_period_end, current_period_end),
        *within(Subscription.current_period_start, current_period_start),
    ]
    if not status or status == "ended":
        where.append(~_RUNNING if status else _RUNNING)
    elif status != "all":
        where.append(Subscription.status == status)
    if price:
        where.append(Subscription.all_items.any((SubscriptionItem.price_id == price) & ~SubscriptionItem.deleted))
    clock = test_clock or (UNSET if customer else None)
    return paginate(
        call, Subscription, page, *where, customer_id=customer, collection_method=collection_method, test_clock_id=clock
    )


@api.get(_ONE, id="GetSubscriptionsSubscriptionExposedId", scope=_READ)
def get_subscription(call: Call, subscription_exposed_id: str) -> Subscription:
    return find(call, Subscription, subscription_exposed_id)


@api.post(_ONE, id="PostSubscriptionsSubscriptionExposedId", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def update_subscription(call: Call, subscription_exposed_id: str, changes: Changes, extras: Extras) -> Subscription:
    return subscriptions.update(
        call, get_subscription(call, subscription_exposed_id), **given(changes), **given(extras)
    )


@api.delete(_ONE, id="DeleteSubscriptionsSubscriptionExposedId", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def cancel_subscription(
    call: Call, subscription_exposed_id: str, ending: Ending, cancellation_details: Maybe[CancellationDetails] = UNSET
) -> Subscription:
    subscription = get_subscription(call, subscription_exposed_id)
    if subscription.ended:  # Though it can still be read.
        raise no_such("subscription", subscription.id, "id", status=404)
    return subscriptions.cancel(call, subscription, cancellation_details=cancellation_details or None, **given(ending))


@api.post(
    "/v1/subscriptions/{subscription}/resume", id="PostSubscriptionsSubscriptionResume", scope=_WRITE, effect=MONEY
)
def resume_subscription(call: Call, subscription: str, resuming: Resuming) -> Subscription:
    return subscriptions.resume(call, get_subscription(call, subscription), **given(resuming))


@api.post("/v1/subscriptions/{subscription}/migrate", id="PostSubscriptionsSubscriptionMigrate", scope=_WRITE)
def migrate_subscription(call: Call, subscription: str, billing_mode: Flexible) -> Subscription:
    return subscriptions.migrate(call, get_subscription(call, subscription))


@api.post(_OF_CUSTOMER, id="PostCustomersCustomerSubscriptions", scope=_WRITE, effect=MONEY)
def create_customer_subscription(call: Call, customer: str, setup: Setup) -> Subscription:
    return subscriptions.create(call, find(call, Customer, customer), **given(setup))


@api.get(_OF_CUSTOMER, id="GetCustomersCustomerSubscriptions", scope=_READ)
def list_customer_subscriptions(call: Call, customer: str, page: Page) -> Listing:
    return paginate(call, Subscription, page, _RUNNING, customer_id=find(call, Customer, customer).id)


@api.get(_NESTED, id=f"Get{_NESTED_ID}", scope=_READ)
def get_customer_subscription(call: Call, customer: str, subscription_exposed_id: str) -> Subscription:
    return find_under(call, Subscription, subscription_exposed_id, customer_id=find(call, Customer, customer).id)


@api.post(_NESTED, id=f"Post{_NESTED_ID}", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def update_customer_subscription(
    call: Call, customer: str, subscription_exposed_id: str, changes: Changes
) -> Subscription:
    return update_subscription(
        call, get_customer_subscription(call, customer, subscription_exposed_id).id, changes, Extras()
    )


@api.delete(_NESTED, id=f"Delete{_NESTED_ID}", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def cancel_customer_subscription(
    call: Call, customer: str, subscription_exposed_id: str, ending: Ending
) -> Subscription:
    return cancel_subscription(call, get_customer_subscription(call, customer, subscription_exposed_id).id, ending)


@api.renders(Subscription)
def render_subscription(call: Call, subscription: Subscription) -> dict[str, Any]:
    url = f"/v1/subscription_items?subscription={subscription.id}"
    items = embedded(call.render, subscription.items, url, MAX_ITEMS)
    only = items["data"][0] if items["total_count"] == 1 else {}
    why = {"comment": None, "feedback": None, "reason": subscription.cancellation_reason}
    transfer = {"amount_percent": subscription.transfer_percent, "destination": subscription.destination_id}
    pause = {"behavior": subscription.pause_collection, "resumes_at": stamp(subscription.resumes_at)}
    return {
        "id": subscription.id,
        "object": "subscription",
        "application": application(call) if subscription.tenant else None,
        "application_fee_percent": subscription.application_fee_percent,
        "automatic_tax": automatic_tax(subscription.automatic_tax),
        "billing_cycle_anchor": unix(subscription.billing_cycle_anchor),
        "billing_cycle_anchor_config": None,
        "billing_mode": billing_mode(subscription.billing_mode),
        "billing_schedules": [],
        "billing_thresholds": None,
        "cancel_at": stamp(subscription.cancel_at),
        "cancel_at_period_end": subscription.cancel_at_period_end,
        "canceled_at": stamp(subscription.canceled_at),
        "cancellation_details": why | (subscription.cancellation_details or {}),
        "collection_method": subscription.collection_method,
        "created": unix(subscription.created),
        "currency": subscription.currency,
        "customer": subscription.customer_id,
        "customer_account": None,
        "days_until_due": subscription.days_until_due,
        "default_payment_method": subscription.default_payment_method_id,
        "default_source": subscription.default_source_id,
        "default_tax_rates": render_rates(call, subscription.default_tax_rates),
        "description": subscription.description,
        "discounts": subscription.discounts,
        "ended_at": stamp(subscription.ended_at),
        "invoice_settings": {"account_tax_ids": None, "issuer": {"type": "self"}},
        "items": items,
        "latest_invoice": subscription.latest_invoice_id,
        "livemode": False,
        "managed_payments": {"enabled": False},
        "metadata": subscription.meta,
        "next_pending_invoice_item_invoice": None,
        "on_behalf_of": subscription.on_behalf_of_id,
        "pause_collection": pause if subscription.pause_collection else None,
        "payment_settings": {
            "payment_method_options": None,
            "payment_method_types": subscription.payment_method_types,
            "save_default_payment_method": subscription.save_default_payment_method,
        },
        "pending_invoice_item_interval": None,
        "pending_setup_intent": subscription.pending_setup_intent_id,
        "pending_update": _pending_update(call, subscription),
        **{name: only.get(name) for name in ("plan", "quantity")},
        "schedule": subscription.schedule_id,
        "start_date": unix(subscription.start_date),
        "status": subscription.status,
        "test_clock": subscription.test_clock_id,
        "transfer_data": transfer if subscription.destination_id else None,
        "trial_end": stamp(subscription.trial_end),
        "trial_settings": {"end_behavior": {"missing_payment_method": subscription.missing_payment_method}},
        "trial_start": stamp(subscription.trial_start),
    }


def billing_mode(type: str) -> dict[str, Any]:
    return {"flexible": {"proration_discounts": "included"} if type == "flexible" else None, "type": type}


def _pending_update(call: Call, subscription: Subscription) -> dict[str, Any] | None:
    if not (wanted := subscription.pending_update):
        return None
    items = [
        call.render(item) | priced(call, price) | {"quantity": then["quantity"]}
        for item in subscription.all_items
        if (then := wanted["items"].get(item.id)) and (price := call.get(Price, then["price"]))
    ]
    moved = {
        name: wanted[name] if wanted[name] != stamp(getattr(subscription, name)) else None
        for name in ("billing_cycle_anchor", "trial_end")
    }
    return moved | {"expires_at": wanted["expires_at"], "subscription_items": items, "trial_from_plan": None}


expandable(
    Subscription,
    customer=Customer,
    default_payment_method=PaymentMethod,
    default_source=Link((PaymentMethod,), render_source),
    discounts=Discount,
    items__data=SubscriptionItem,
    latest_invoice=Invoice,
    pending_setup_intent=SetupIntent,
    plan=Price,
    schedule=Schedule,
    on_behalf_of=Account,
    test_clock=Clock,
    transfer_data__destination=Account,
    **dict.fromkeys(("application", "default_tax_rates", "items", "pending_update", "transfer_data"), AS_IS),
)
expandable(Customer, subscriptions=Children(Subscription, "customer_id", _OF_CUSTOMER, _RUNNING))
