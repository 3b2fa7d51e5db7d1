"""What a subscription is for."""

from collections.abc import Sequence
from typing import Any

from ....core import Call, Unsupported
from ...errors import InvalidRequest, no_such
from ...models import Price, Subscription, SubscriptionItem
from .. import events, money, timing
from ..fields import Spec, amend
from . import discounts, invoice_items, prices, taxes, totals

MAX_ITEMS = 20


def apply(call: Call, subscription: Subscription, specs: Sequence[Spec], place: str = "items[{n}][{{}}]") -> None:
    """One with an `id` changes or deletes an item. One without adds another, which surprises many."""
    for n, spec in enumerate(specs):
        where = place.format(n=n)
        if "id" not in spec:
            if spec.get("deleted"):
                raise InvalidRequest("You must pass the `id` of the item to delete.", param=where.format("id"))
            add(call, subscription, prices.required(call, spec, where, recurring=True), spec, where)
            continue
        item = next((item for item in subscription.items if item.id == spec["id"]), None)
        if item is None:
            raise no_such(SubscriptionItem.noun, spec["id"], where.format("id"))
        price = prices.chosen(call, spec, where, recurring=True, held=item.price.id)
        if price and price is not item.price:
            item.price, item.quantity = price, 1
        item.deleted = spec.get("deleted", False)
        _set(call, subscription, item, spec, where)
    check(subscription)


def add(call: Call, subscription: Subscription, price: Price, spec: Spec, place: str) -> None:
    item = SubscriptionItem(
        id=call.ids.text("subscription_item", "si_{14}"),
        created=timing.now(call, subscription.customer),
        position=len(subscription.all_items),
        price=price,
    )
    subscription.all_items.append(item)
    call.db.flush()
    _set(call, subscription, item, spec, place)


def add_one_off(call: Call, subscription: Subscription, specs: Sequence[Spec]) -> None:
    """Items for the subscription's next invoice alone."""
    for n, spec in enumerate(specs):
        place = f"add_invoice_items[{n}][{{}}]"
        price = prices.required(call, spec, place, recurring=False)
        _check_currency(subscription, price)
        columns = invoice_items.priced(price, spec.get("quantity", 1)) | {"subscription_id": subscription.id}
        item = invoice_items.blank(call, subscription.customer, description=price.product.name, **columns)
        money.check_maximum(item.amount, item.currency)
        item.tax_rates = taxes.checked(call, spec.get("tax_rates"), place.format("tax_rates"))
        terms = (spec.get("discounts"), subscription.customer, price.currency)
        item.discounts = discounts.replace(call, (), *terms, amount=item.amount, invoice_item=item.id)
        amend(item, metadata=spec.get("metadata", {}))
        totals.work_out(call, [item], (), (), subscription.customer)
        events.emit(call, "invoiceitem.created", call.add(item))


def gross(subscription: Subscription) -> int:
    """A period's price before discounts, taxes and usage."""
    return sum(prices.cost(item.price, item.quantity) for item in subscription.items if not item.price.meter_id)


def check(subscription: Subscription) -> None:
    check_together([item.price for item in subscription.items], subscription.billing_mode)
    _check_currency(subscription, subscription.items[0].price)
    money.check_maximum(gross(subscription), subscription.currency)


def check_together(chosen: Sequence[Price], billing_mode: str) -> None:
    if not chosen:
        raise InvalidRequest(
            "A subscription must have at least one active plan. To cancel a subscription, please use the cancel API"
            " endpoint on /v1/subscriptions."
        )
    if len(chosen) > MAX_ITEMS:
        raise InvalidRequest(f"A subscription can have at most {MAX_ITEMS} items.", param="items")
    if twice := next((price for price in chosen if chosen.count(price) > 1), None):
        raise InvalidRequest(f"Cannot add multiple subscription items with the same plan: {twice.id}", param="items")
    if len({(price.currency, price.interval, price.interval_count) for price in chosen}) > 1:
        if billing_mode == "flexible" and len({price.currency for price in chosen}) == 1:
            raise Unsupported("subscriptions whose items have different intervals")
        raise InvalidRequest("Currency and interval fields must match across all plans on this subscription.")


def _check_currency(subscription: Subscription, price: Price) -> None:
    if price.currency != subscription.currency:
        raise InvalidRequest(
            f"The price specified only supports `{price.currency}`. This doesn't match the expected currency:"
            f" `{subscription.currency}`."
        )


def _set(call: Call, subscription: Subscription, item: SubscriptionItem, spec: Spec, place: str) -> None:
    if "quantity" in spec and item.price.meter_id:
        raise InvalidRequest("You cannot set the quantity for metered plans.", param=place.format("quantity"))
    amend(item, **{name: spec[name] for name in ("quantity", "metadata") if name in spec})
    if "tax_rates" in spec:
        item.tax_rates = taxes.checked(call, spec["tax_rates"], place.format("tax_rates"), item.tax_rates)
    if "discounts" in spec or item.deleted:
        owner: dict[str, Any] = {"subscription": subscription.id, "subscription_item": item.id}
        terms = (None if item.deleted else spec["discounts"], subscription.customer, subscription.currency)
        amount = prices.cost(item.price, item.quantity)
        item.discounts = discounts.replace(call, item.discounts, *terms, amount=amount, **owner)
