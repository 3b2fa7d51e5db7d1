"""/v1/subscription_items"""

from dataclasses import dataclass
from typing import Any

from ....core import DESTRUCTIVE, MONEY, UNSET, Bundle, Call, unix
from ...arguments import Clearable, Maybe, Metadata, Text, given
from ...declaration import api
from ...dialect.expansion import AS_IS, expandable
from ...domain.billing import prices, subscriptions
from ...domain.lookup import find, named
from ...models import Discount, Price, Subscription, SubscriptionItem
from ...paging import Listing, Page, page_of
from ..formats import Deleted
from ..payment_intents import OffSession
from .prices import Plan
from .shapes import Discounts, PaymentBehavior, ProrationBehavior, Quantity, RecurringPrice, Timestamp
from .taxes import render_rates

_ONE = "/v1/subscription_items/{item}"
_READ, _WRITE = "subscription_items:read", "subscription_items:write"


@dataclass
class Details(Bundle):
    discounts: Clearable[Discounts] = UNSET
    metadata: Clearable[Metadata] = UNSET
    price: Maybe[Text] = UNSET
    price_data: Maybe[RecurringPrice] = UNSET
    quantity: Maybe[Quantity] = UNSET
    tax_rates: Clearable[list[Text]] = UNSET


@dataclass
class Prorating(Bundle):
    payment_behavior: Maybe[PaymentBehavior] = UNSET
    proration_behavior: Maybe[ProrationBehavior] = UNSET
    proration_date: Maybe[Timestamp] = UNSET


@api.post("/v1/subscription_items", id="PostSubscriptionItems", scope=_WRITE, effect=MONEY)
def create_item(call: Call, subscription: Text, details: Details, prorating: Prorating) -> SubscriptionItem:
    owner = named(call, Subscription, subscription, "subscription")
    return _change(call, owner, given(details), **given(prorating)).all_items[-1]


@api.get("/v1/subscription_items", id="GetSubscriptionItems", scope=_READ)
def list_items(call: Call, subscription: Text, page: Page) -> Listing:
    return page_of(SubscriptionItem, named(call, Subscription, subscription, "subscription").items, page)


@api.get(_ONE, id="GetSubscriptionItemsItem", scope=_READ)
def get_item(call: Call, item: str) -> SubscriptionItem:
    return find(call, SubscriptionItem, item)


@api.post(_ONE, id="PostSubscriptionItemsItem", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def update_item(
    call: Call, item: str, details: Details, prorating: Prorating, off_session: OffSession = False
) -> SubscriptionItem:
    found = get_item(call, item)
    _change(call, found.subscription, given(details) | {"id": item}, off_session=off_session, **given(prorating))
    return found


@api.delete(_ONE, id="DeleteSubscriptionItemsItem", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def delete_item(call: Call, item: str, prorating: Prorating) -> Deleted[SubscriptionItem]:
    found = get_item(call, item)
    _change(call, found.subscription, {"id": item, "deleted": True}, **given(prorating))
    return Deleted(found, "subscription_item")


def _change(call: Call, subscription: Subscription, spec: dict[str, Any], **options: Any) -> Subscription:
    return subscriptions.update(call, subscription, items=[spec], place="{{}}", **options)


@api.renders(SubscriptionItem)
def render_item(call: Call, item: SubscriptionItem) -> dict[str, Any]:
    return {
        "id": item.id,
        "object": "subscription_item",
        "billing_thresholds": None,
        "created": unix(item.created),
        "current_period_end": unix(item.subscription.current_period_end),
        "current_period_start": unix(item.subscription.current_period_start),
        "discounts": item.discounts,
        "metadata": item.meta,
        **priced(call, item.price),
        **prices.counted(item.price, item.quantity),
        "subscription": item.subscription_id,
        "tax_rates": render_rates(call, item.tax_rates),
    }


def priced(call: Call, price: Price) -> dict[str, Any]:
    """The spec has dropped `plan`, and Stripe still sends it."""
    return {"plan": call.render(Plan(price)), "price": call.render(price)}


expandable(SubscriptionItem, discounts=Discount, plan=Price, price=Price, tax_rates=AS_IS)
