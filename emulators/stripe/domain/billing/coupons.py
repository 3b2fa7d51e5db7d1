"""Coupons and promotion codes. Neither lowers a bill until it becomes a discount."""

import re
from collections.abc import Mapping
from typing import Any

from sqlalchemy import select

from ....core import DESTRUCTIVE, WRITE, Call, assign
from ....core.ids import fill
from ...errors import InvalidRequest, exclusive, missing
from ...models import Coupon, Customer, Product, PromotionCode
from .. import events, money, timing
from ..fields import amend
from ..lookup import get, named
from . import products

_BLANK = ("amount_off", "currency", "percent_off", "duration_in_months", "name", "max_redemptions", "redeem_by")


def create(call: Call, id: str | None = None, applies_to: Mapping[str, Any] | None = None, **values: Any) -> Coupon:
    call.effect(WRITE, resource=values.get("name") or id or "coupon")
    _check(call, values)
    only = (applies_to or {}).get("products")
    for n, product in enumerate(only or ()):
        named(call, Product, product, f"applies_to[products][{n}]")
    coupon = get(call, Coupon, id)
    # A coupon's terms can't be edited, so people delete it and make it again under the same id.
    if not (coupon and coupon.deleted):
        coupon = Coupon(id=products.own_id(call, Coupon, id, "{8}"))
    assign(coupon, **dict.fromkeys(_BLANK), duration="once", meta={}, times_redeemed=0, deleted=False)
    assign(coupon, created=call.now, products=only)
    amend(coupon, **values)
    events.emit(call, "coupon.created", call.add(coupon))
    return coupon


def update(call: Call, coupon: Coupon, **values: Any) -> Coupon:
    call.effect(WRITE, resource=coupon.name or coupon.id)
    with events.changing(call, "coupon.updated", coupon):
        amend(coupon, **values)
    return coupon


def delete(call: Call, coupon: Coupon) -> None:
    """Those who have redeemed it keep their discount."""
    call.effect(WRITE | DESTRUCTIVE, resource=coupon.name or coupon.id)
    for code in call.all(select(PromotionCode).filter_by(coupon_id=coupon.id, active=True)):
        update_code(call, code, active=False)
    coupon.deleted = True
    events.emit(call, "coupon.deleted", coupon)


def create_code(
    call: Call,
    coupon: str,
    code: str | None = None,
    customer: str | None = None,
    restrictions: Mapping[str, Any] | None = None,
    **values: Any,
) -> PromotionCode:
    id = call.ids.text("promotion_code", "promo_1{23}")
    code = code or fill("{8U}", id)
    call.effect(WRITE, resource=code)
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,500}", code):
        raise InvalidRequest("A promotion code can only hold letters, digits, dashes and underscores.", param="code")
    owner = named(call, Customer, customer, "customer")
    row = PromotionCode(id=id, created=call.now, code=code, folded=code.lower(), customer_id=owner and owner.id)
    row.coupon = named(call, Coupon, coupon, "promotion[coupon]")
    amend(row, **values, **(restrictions or {}))
    if (row.minimum_amount is None) != (row.minimum_amount_currency is None):
        raise missing(f"restrictions[minimum_amount{'_currency' * bool(row.minimum_amount)}]")
    if row.minimum_amount_currency:
        money.check_currency(row.minimum_amount_currency, "restrictions[minimum_amount_currency]")
    if row.expires_at:
        timing.check_future(row.expires_at, call.now, "expires_at")
    for name, limit in (("expires_at", "redeem_by"), ("max_redemptions", "max_redemptions")):
        if (own := getattr(row, name)) and (most := getattr(row.coupon, limit)) and own > most:
            raise InvalidRequest(f"The promotion code's `{name}` cannot exceed the coupon's `{limit}`.", param=name)
    row.expires_at = row.expires_at or row.coupon.redeem_by
    _check_active(call, row)
    events.emit(call, "promotion_code.created", call.add(row))
    return row


def update_code(call: Call, code: PromotionCode, **values: Any) -> PromotionCode:
    call.effect(WRITE | DESTRUCTIVE if code.active and values.get("active") is False else WRITE, resource=code.code)
    with events.changing(call, "promotion_code.updated", code):
        amend(code, **values)
        if values.get("active"):
            _check_active(call, code)
    return code


def active_codes(call: Call, typed: str) -> list[PromotionCode]:
    query = select(PromotionCode).filter_by(folded=typed.strip().lower(), active=True, tenant=call.tenant)
    return [code for code in call.all(query) if code.redeemable(call.now)]


def _check_active(call: Call, code: PromotionCode) -> None:
    if not code.active:
        return
    if not code.redeemable(call.now):
        raise InvalidRequest("A promotion code can only be active while it and its coupon are valid.", param="active")
    for other in active_codes(call, code.code):
        if other is not code and not (code.customer_id and other.customer_id not in (None, code.customer_id)):
            raise InvalidRequest(f"An active promotion code with `code: {code.code}` already exists.", param="code")


def _check(call: Call, values: Mapping[str, Any]) -> None:
    if "amount_off" in values and "percent_off" in values:
        raise exclusive("amount_off", "percent_off")
    if "amount_off" in values:
        if "currency" not in values:
            raise InvalidRequest("You must pass currency when passing amount_off", param="currency")
        money.check_maximum(values["amount_off"], values["currency"], "amount_off")
    elif "percent_off" not in values:
        raise InvalidRequest("Must provide percent_off or amount_off.", code="parameter_missing")
    if (values.get("duration") == "repeating") != ("duration_in_months" in values):
        message = "The duration_in_months param must be set when, and only when, a coupon has a repeating duration."
        raise InvalidRequest(message, param="duration_in_months")
    if "redeem_by" in values:
        timing.check_future(values["redeem_by"], call.now, "redeem_by")
