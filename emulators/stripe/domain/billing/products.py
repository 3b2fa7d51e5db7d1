"""Products."""

from typing import Any

from sqlalchemy import select

from ....core import DESTRUCTIVE, PUBLISH, UNSET, WRITE, Call, Unset
from ...errors import InvalidRequest
from ...models import ENDED, Price, Product, Resource, Subscription, SubscriptionItem
from .. import events
from ..fields import amend, check_url
from ..lookup import named


def own_id(call: Call, model: type[Resource], id: str | None, pattern: str) -> str:
    """The id that the caller chose for a product, a plan or a coupon, or else a new one."""
    if id and "/" in id:
        raise InvalidRequest(f"Invalid string: {id}; must not contain a slash", param="id")
    if id and call.get(model, id):
        noun = "Plan" if model is Price else model.noun.capitalize()
        raise InvalidRequest(f"{noun} already exists.", code="resource_already_exists")
    return id or call.ids.text(model.noun, pattern)


def create(call: Call, name: str, id: str | None = None, **values: Any) -> Product:
    call.effect(WRITE, resource=name)
    product = Product(id=own_id(call, Product, id, "prod_{14}"), created=call.now, updated=call.now)
    _set(product, name=name, **values)
    events.emit(call, "product.created", call.add(product))
    return product


def update(call: Call, product: Product, default_price: str | Unset | None = UNSET, **values: Any) -> Product:
    archives = product.active and values.get("active") is False
    call.effect(WRITE | DESTRUCTIVE if archives else WRITE, resource=product.name)
    billed = values.keys() & {"name", "statement_descriptor"} and _subscribed(call, product)
    if billed or (product.shown and values.keys() - {"active", "metadata"}):
        call.effect(PUBLISH, resource=product.name)
    with events.changing(call, "product.updated", product):
        if default_price is not UNSET:
            price = named(call, Price, default_price, "default_price")
            if price and not (price.product is product and price.active):
                message = "The default price must be an active price of this product."
                raise InvalidRequest(message, param="default_price")
            product.default_price = price
        _set(product, updated=call.now, **values)
    return product


def delete(call: Call, product: Product) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=product.name)
    if call.first(select(Price.id).where(Price.product_id == product.id)):
        raise InvalidRequest("This product cannot be deleted because it has one or more user-created prices.")
    events.emit(call, "product.deleted", product)
    call.delete(product)


def _subscribed(call: Call, product: Product) -> bool:
    items = select(SubscriptionItem.id).join(Price).join(Subscription).where(Price.product_id == product.id)
    return call.first(items.where(Subscription.status.not_in(ENDED))) is not None


def _set(product: Product, **values: Any) -> None:
    if values.get("url"):
        check_url(values["url"], "url", web_only=True)
    for n, url in enumerate(values.get("images") or ()):
        check_url(url, f"images[{n}]", web_only=True)
    amend(product, **values)
