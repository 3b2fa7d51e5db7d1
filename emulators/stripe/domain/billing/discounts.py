"""Discounts: coupons as they are applied to something."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from sqlalchemy import select

from ....core import DESTRUCTIVE, WRITE, Call
from ...errors import InvalidRequest
from ...models import Charge, Coupon, Customer, Discount, PromotionCode, Subscription, SubscriptionItem
from .. import events, timing
from ..lookup import named
from . import periods

Specs = Sequence[Mapping[str, str]] | None
"""Each names a `coupon`, a `promotion_code` or a `discount`."""

_TERMS = ("amount_off", "currency", "percent_off", "duration", "duration_in_months", "products")


def rows(call: Call, ids: Sequence[str]) -> list[Discount]:
    return [discount for id in ids if (discount := call.get(Discount, id))]


def running(call: Call, ids: Sequence[str], now: datetime) -> list[str]:
    return [one.id for one in rows(call, ids) if not (one.deleted or (one.end and one.end <= now))]


def inherited(call: Call, own: Sequence[str], customer: Customer) -> list[str]:
    """The customer's discount applies where there is no other."""
    now = timing.now(call, customer)
    return running(call, own, now) or running(call, [customer.discount_id] if customer.discount_id else [], now)


def replace(
    call: Call,
    held: Sequence[str],
    specs: Specs,
    customer: Customer | None,
    currency: str,
    *,
    amount: int | None = None,
    **owner: str,
) -> list[str]:
    """An owner's new list of discounts. `amount` is what a promotion code's minimum is held against."""
    kept: list[Discount] = []
    for n, spec in enumerate(specs or ()):
        if spec.get("discount") in held and len(spec) == 1:
            [discount] = rows(call, [spec["discount"]])
        else:
            coupon, code = resolve(call, spec, f"discounts[{n}]")
            _check(call, coupon, code, customer, currency, amount)
            discount = _apply(call, coupon, code, customer, owner)
        if any(other.coupon_id == discount.coupon_id for other in kept):
            raise InvalidRequest(f"The coupon {discount.coupon_id} can only be applied once.", param="discounts")
        kept.append(discount)
    # An owner's list is bookkeeping, so each discount must show what was done to it.
    before = rows(call, held)
    if [one for one in kept if one in before] != [one for one in before if one in kept]:
        for n, discount in enumerate(kept):
            discount.position = n
    for discount in (one for one in before if one not in kept):
        if all(getattr(discount, name) == id for name, id in owner.items()):
            end(call, discount)
        else:
            discount.taken_off = [*discount.taken_off, *owner.values()]
    return [discount.id for discount in kept]


def resolve(call: Call, spec: Mapping[str, str], place: str) -> tuple[Coupon, PromotionCode | None]:
    if len(spec) != 1:
        raise InvalidRequest("You must pass exactly one of `coupon`, `discount` and `promotion_code`.", param=place)
    [(key, id)] = spec.items()
    if key == "promotion_code":
        code = named(call, PromotionCode, id, f"{place}[{key}]")
        return code.coupon, code
    if key == "discount":
        id = named(call, Discount, id, f"{place}[{key}]").coupon_id
    return named(call, Coupon, id, f"{place}[{key}]"), None


def planned(call: Call, spec: Mapping[str, str]) -> tuple[Coupon | None, PromotionCode | None]:
    """`resolve`, for a spec that was checked when it was scheduled."""
    code = call.get(PromotionCode, spec.get("promotion_code"))
    return code.coupon if code else call.get(Coupon, spec.get("coupon")), code


def give(call: Call, customer: Customer, coupon: str, currency: str) -> None:
    """A discount on all of a customer's invoices, as the Dashboard and older versions of the API give."""
    [customer.discount_id] = replace(call, [], [{"coupon": coupon}], customer, currency)


def take_back(call: Call, customer: Customer, discount: Discount) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=customer.label)
    with events.changing(call, "customer.updated", customer):
        end(call, discount)


def redeem(call: Call, discount: Discount) -> None:
    coupon, code = call.get(Coupon, discount.coupon_id), call.get(PromotionCode, discount.promotion_code_id)
    if coupon:
        coupon.times_redeemed += 1
    if code:
        code.times_redeemed += 1
        code.active &= code.redeemable(call.now)
    events.emit(call, "customer.discount.created", discount)


def end(call: Call, discount: Discount) -> None:
    """It applies to no further invoice. Those that have it keep it."""
    if discount.deleted:
        return
    owner = call.get(SubscriptionItem, discount.subscription_item) or call.get(Subscription, discount.subscription)
    if owner:
        owner.discounts = [id for id in owner.discounts if id != discount.id]
    if (customer := call.get(Customer, discount.customer_id)) and customer.discount_id == discount.id:
        customer.discount_id = None
    if not discount.checkout_session:
        events.emit(call, "customer.discount.deleted", discount)
    discount.deleted = True


def _apply(
    call: Call, coupon: Coupon, code: PromotionCode | None, customer: Customer | None, owner: Mapping[str, str]
) -> Discount:
    now = timing.now(call, customer)
    discount = Discount(
        id=call.ids.text("discount", "di_1{23}"),
        created=now,
        end=periods.later(now, "month", coupon.duration_in_months) if coupon.duration_in_months else None,
        coupon_id=coupon.id,
        promotion_code_id=code and code.id,
        customer_id=customer and customer.id,
        **{name: getattr(coupon, name) for name in _TERMS},
        **owner,
    )
    call.add(discount)
    call.db.flush()
    if not discount.checkout_session:  # That is redeemed when it is paid.
        redeem(call, discount)
    return discount


def _check(
    call: Call, coupon: Coupon, code: PromotionCode | None, customer: Customer | None, currency: str, amount: int | None
) -> None:
    now = timing.now(call, customer)
    if code and not (code.active and code.redeemable(now)):
        raise InvalidRequest("This promotion code is inactive, has expired or has been used up.", param="discounts")
    if not coupon.valid(now):
        raise InvalidRequest(f"Coupon expired: {coupon.id}", code="coupon_expired", param="discounts")
    if coupon.amount_off and coupon.currency != currency:
        message = f"The coupon {coupon.id} is in {coupon.currency}, and cannot be applied to an amount in {currency}."
        raise InvalidRequest(message, param="discounts")
    if code and (why := _restriction(call, code, customer, currency, amount)):
        raise InvalidRequest(f"This promotion code cannot be redeemed because {why}.", param="discounts")


def _restriction(
    call: Call, code: PromotionCode, customer: Customer | None, currency: str, amount: int | None
) -> str | None:
    if code.customer_id not in (None, customer and customer.id):
        return "it is for another customer"
    if code.minimum_amount and (code.minimum_amount_currency != currency or (amount or 0) < code.minimum_amount):
        return "the associated purchase does not meet the minimum amount requirement"
    paid = select(Charge.id).filter_by(customer_id=customer and customer.id, status="succeeded")
    if code.first_time_transaction and customer and call.first(paid):
        return "the associated customer has prior transactions"
    return None
