"""Prices, and what a quantity costs."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from sqlalchemy import select

from ....core import DESTRUCTIVE, WRITE, Call
from ...errors import InvalidRequest, exclusive, missing
from ...models import Meter, Price, Product
from .. import events, money
from ..fields import amend
from ..lookup import named
from ..money import rounded
from . import products

_LONGEST = {"day": 1095, "week": 156, "month": 36, "year": 3}
_TYPES = {True: "recurring", False: "one_time"}


def create(
    call: Call,
    currency: str,
    *,
    id: str | None = None,
    product: str | None = None,
    product_data: Mapping[str, Any] | None = None,
    recurring: Mapping[str, Any] | None = None,
    implicit: bool = False,
    **values: Any,
) -> Price:
    if product and product_data:
        raise exclusive("product", "product_data")
    money.check_currency(currency)
    price = Price(id=products.own_id(call, Price, id, "price_1{23}"), created=call.now, currency=currency)
    call.effect(WRITE, resource=values.get("lookup_key") or price.id)
    if product:
        price.product = named(call, Product, product, "product")
    elif product_data:
        price.product = products.create(call, implicit=implicit, **product_data)
    else:
        raise InvalidRequest("You must specify either `product` or `product_data` when creating a price.")
    price.type, price.implicit = _TYPES[bool(recurring)], implicit
    if recurring:
        _recur(call, price, **recurring)
    _set(call, price, **_amounts(price, values))
    events.emit(call, "price.created", call.add(price))
    return price


def update(call: Call, price: Price, **values: Any) -> Price:
    archives = price.active and values.get("active") is False
    call.effect(WRITE | DESTRUCTIVE if archives else WRITE, resource=price.lookup_key or price.id)
    if archives and price.product.default_price is price:
        raise InvalidRequest("This price cannot be archived because it is the default price of its product.")
    if price.tax_behavior not in ("unspecified", values.get("tax_behavior", price.tax_behavior)):
        message = "You cannot update `tax_behavior` field once it has been specified."
        raise InvalidRequest(message, param="tax_behavior")
    with events.changing(call, "price.updated", price):
        _set(call, price, **values)
    return price


def delete(call: Call, price: Price) -> None:
    """Only as a plan. Those who subscribe to it go on."""
    call.effect(WRITE | DESTRUCTIVE, resource=price.lookup_key or price.id)
    if price.product.default_price is price:
        price.product.default_price = None
    price.deleted, price.active, price.lookup_key = True, False, None
    events.emit(call, "price.deleted", price)


def chosen(
    call: Call, spec: Mapping[str, Any], place: str, *, recurring: bool | None = None, held: str | None = None
) -> Price | None:
    """The price that an item names or describes. `place` is as in `items[0][{}]`; `held` need not be active."""
    key = "plan" if "plan" in spec else "price"
    if spec.get(key) and spec.get("price_data"):
        raise exclusive(place.format("price"), place.format("price_data"))
    if spec.get("price_data"):
        price = create(call, implicit=True, active=False, **spec["price_data"])
    elif spec.get(key):
        if spec[key] == held:
            return call.get(Price, held)
        price = named(call, Price, spec[key], place.format(key))
        if not (price.active or price.implicit):
            message = "The price specified is inactive. This field only accepts active prices."
            raise InvalidRequest(message, param=place.format(key))
        if not price.product.active:
            raise InvalidRequest(
                f"The product {price.product_id} is marked as inactive, and thus no new purchases can be made with any"
                " of its prices.",
                param=place.format(key),
            )
    else:
        return None
    if recurring is not None and price.type != _TYPES[recurring]:
        raise InvalidRequest(
            f"The price specified is set to `type={price.type}` but this field only accepts prices with"
            f" `type={_TYPES[recurring]}`.",
            param=place.format(key),
        )
    return price


def required(call: Call, spec: Mapping[str, Any], place: str, *, recurring: bool | None = None) -> Price:
    if price := chosen(call, spec, place, recurring=recurring):
        return price
    raise missing(place.format("price"))


def counted(price: Price, quantity: int) -> dict[str, int]:
    """An item's `quantity`, which one with a metered price lacks."""
    return {} if price.meter_id else {"quantity": quantity}


def cost(price: Price, quantity: int) -> int:
    if transform := price.transform_quantity:
        whole, rest = divmod(quantity, transform["divide_by"])
        quantity = whole + bool(rest and transform["round"] == "up")
    if not price.tiers:
        return rounded(Fraction(price.unit_amount_decimal or 0) * quantity)
    total, below = Fraction(0), 0
    for tier in price.tiers:
        each, flat = (Fraction(tier[name] or 0) for name in ("unit_amount_decimal", "flat_amount_decimal"))
        last = tier["up_to"] is None or quantity <= tier["up_to"]
        if price.tiers_mode == "graduated":
            total += flat + each * ((quantity if last else tier["up_to"]) - below)
        elif last:
            total = flat + each * quantity
        if last:
            break
        below = tier["up_to"]
    return rounded(total)


def both_ways(values: Mapping[str, Any], name: str) -> dict[str, Any]:
    """An amount under `name` and under `name_decimal`, from whichever was given."""
    whole, decimal = values.get(name), values.get(f"{name}_decimal")
    if whole is not None and decimal is not None:
        raise exclusive(name, f"{name}_decimal")
    if whole is None and decimal is None:
        return {name: None, f"{name}_decimal": None}
    exact = Decimal(decimal if whole is None else whole)  # type: ignore[arg-type]
    return {name: int(exact) if exact == int(exact) else None, f"{name}_decimal": f"{exact.normalize():f}"}


def _amounts(price: Price, values: dict[str, Any]) -> dict[str, Any]:
    values = values | both_ways(values, "unit_amount")
    if values.get("billing_scheme") != "tiered":
        if extra := values.keys() & {"tiers", "tiers_mode"}:
            raise InvalidRequest(f"`{min(extra)}` can only be set with `billing_scheme=tiered`.", param=min(extra))
        if values["unit_amount_decimal"] is None:
            raise InvalidRequest("Prices require an `unit_amount` or `unit_amount_decimal` parameter to be set.")
        _check_amount(values["unit_amount_decimal"], price.currency, "unit_amount")
        return values
    for name in ("tiers", "tiers_mode"):
        if name not in values:
            raise missing(name)
    if values["unit_amount_decimal"] is not None or "transform_quantity" in values or not price.interval:
        raise InvalidRequest("A tiered price must recur, and can have no `unit_amount` or `transform_quantity`.")
    return values | {"tiers": _tiers(values["tiers"], price.currency)}


def _tiers(given: Sequence[Mapping[str, Any]], currency: str) -> list[dict[str, Any]]:
    *bounds, last = (tier["up_to"] for tier in given)
    if last != "inf" or "inf" in bounds or bounds != sorted(set(bounds)):
        raise InvalidRequest("The tiers' `up_to` must ascend, and the last must be `inf`.", param="tiers")
    tiers = [
        both_ways(tier, "flat_amount") | both_ways(tier, "unit_amount") | {"up_to": bound}
        for tier, bound in zip(given, [*bounds, None], strict=True)
    ]
    for n, tier in enumerate(tiers):
        if tier["unit_amount_decimal"] is None and tier["flat_amount_decimal"] is None:
            raise missing(f"tiers[{n}][unit_amount]")
        for name in ("unit_amount", "flat_amount"):
            _check_amount(tier[f"{name}_decimal"] or "0", currency, f"tiers[{n}][{name}]")
    return tiers


def _check_amount(decimal: str, currency: str, param: str) -> None:
    if Decimal(decimal) < 0:
        raise InvalidRequest("Invalid non-negative integer", code="parameter_invalid_integer", param=param)
    money.check_maximum(int(Decimal(decimal)), currency, param)


def _recur(
    call: Call,
    price: Price,
    interval: str,
    interval_count: int = 1,
    usage_type: str = "licensed",
    meter: str | None = None,
) -> None:
    if interval_count > _LONGEST[interval]:
        message = f"Invalid interval_count: the maximum is three years ({_LONGEST[interval]} {interval}s)."
        raise InvalidRequest(message, param="recurring[interval_count]")
    if (usage_type == "metered") != bool(meter):
        message = "Metered prices must be backed by meters, and only they can have one."
        raise InvalidRequest(message, param="recurring[meter]")
    price.interval, price.interval_count = interval, interval_count
    price.meter = named(call, Meter, meter, "recurring[meter]")


def _set(call: Call, price: Price, transfer_lookup_key: bool = False, **values: Any) -> None:
    key = values.get("lookup_key")
    holder = key and call.first(select(Price).filter_by(lookup_key=key, tenant=call.tenant))
    if holder and holder is not price:
        if not transfer_lookup_key:
            raise InvalidRequest(f"A price (`{holder.id}`) already uses that lookup key.", param="lookup_key")
        update(call, holder, lookup_key=None)
    amend(price, **values)
