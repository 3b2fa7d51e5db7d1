"""Payment links, and what Checkout sessions share with them."""

from collections.abc import Sequence
from typing import Any

from ....core import DESTRUCTIVE, PUBLISH, WRITE, Call
from ...errors import InvalidRequest, missing, no_such
from ...models import CheckoutSession, Offer, OfferLine, PaymentLink
from .. import events, money, payment_methods
from ..fields import Spec, amend, check_url, merged
from . import invoice_items, prices, subscription_items, taxes

_ONLY_IN = {"invoice_creation": "payment", "payment_intent_data": "payment", "subscription_data": "subscription"}


def create_link(call: Call, line_items: Sequence[Spec], **values: Any) -> PaymentLink:
    link = PaymentLink(id=call.ids.text("payment_link", "plink_1{23}"), created=call.now)
    call.effect(WRITE | PUBLISH, resource=link.id)
    stock(call, link, line_items, values.pop("currency", None))
    link.mode = "subscription" if any(line.price.interval for line in link.lines) else "payment"
    _set(link, **values)
    events.emit(call, "payment_link.created", call.add(link))
    return link


def update_link(call: Call, link: PaymentLink, line_items: Sequence[Spec] = (), **values: Any) -> PaymentLink:
    shown = line_items or values.keys() - {"metadata", "active"} or values.get("active")
    call.effect(WRITE | PUBLISH if shown else WRITE, resource=link.id)
    if link.active and values.get("active") is False:
        call.effect(DESTRUCTIVE, resource=link.id)
    with events.changing(call, "payment_link.updated", link):
        for n, spec in enumerate(line_items):
            line = next((line for line in link.lines if line.id == spec["id"]), None)
            if line is None:
                raise no_such(OfferLine.noun, spec["id"], f"line_items[{n}][id]")
            line.adjustable_quantity = spec.get("adjustable_quantity", line.adjustable_quantity)
            set_quantity(line, spec.get("quantity", line.quantity))
        _set(link, **values)
    return link


def stock(call: Call, offer: PaymentLink | CheckoutSession, specs: Sequence[Spec], currency: str | None) -> None:
    for n, spec in enumerate(specs):
        place = f"line_items[{n}][{{}}]"
        price = prices.required(call, spec, place)
        if price.meter and "quantity" in spec:
            message = "Quantity should not be specified where usage_type is `metered`."
            raise InvalidRequest(message, param=place.format("quantity"))
        if not (price.meter or "quantity" in spec):
            raise missing(place.format("quantity"))
        if price.currency != (currency := currency or price.currency):
            raise InvalidRequest(f"All line items must be in {currency}.", param=place.format("price"))
        line = OfferLine(
            id=call.ids.text("offer_line", "li_1{23}"),
            created=call.now,
            position=n,
            price=price,
            description=price.product.name,
            adjustable_quantity=spec.get("adjustable_quantity"),
            tax_rates=taxes.checked(call, spec.get("tax_rates"), place.format("tax_rates")),
        )
        amend(line, metadata=spec.get("metadata", {}))
        set_quantity(line, spec.get("quantity", 0))
        price.product.shown = True
        offer.lines.append(line)
    offer.currency = currency
    if recurring := [line.price for line in offer.lines if line.price.interval]:
        subscription_items.check_together(recurring, "classic")


def set_quantity(line: OfferLine, quantity: int) -> None:
    bounds = line.adjustable_quantity or {}
    low, high = bounds.get("minimum", 0), bounds.get("maximum", 99)
    if bounds.get("enabled") and not low <= quantity <= high:
        raise InvalidRequest(f"The quantity must be between {low} and {high}.", param="quantity")
    amend(line, **invoice_items.priced(line.price, quantity))
    money.check_maximum(line.amount, line.currency)


def configure(offer: Offer, **values: Any) -> None:
    for name, mode in _ONLY_IN.items():
        if values.get(name) and offer.mode != mode:
            raise InvalidRequest(f"You can not pass `{name}` in `{offer.mode}` mode.", param=name)
        if values.get(name):
            values[name] = merged(getattr(offer, name), values[name])
    if values.get("customer_creation") and offer.mode == "subscription":
        raise InvalidRequest("`customer_creation` can not be used in `subscription` mode.", param="customer_creation")
    payment_methods.check_types(values.get("payment_method_types"))
    amend(offer, **values)


def _set(link: PaymentLink, **values: Any) -> None:
    if "restrictions" in values:
        limits = values.pop("restrictions")
        link.completed_sessions_limit = limits and limits["completed_sessions"]["limit"]
    if (after := values.get("after_completion")) and after["type"] == "redirect":
        if "redirect" not in after:
            raise missing("after_completion[redirect]")
        check_url(after["redirect"]["url"], "after_completion[redirect][url]", web_only=False)
    configure(link, **values)
    if link.completed_sessions_limit and link.completed_sessions >= link.completed_sessions_limit:
        link.active = False
