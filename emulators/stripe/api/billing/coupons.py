"""/v1/coupons and /v1/promotion_codes, and how a discount reads."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, UNSET, Bundle, Call, unix
from ...arguments import Boolean, Clearable, Currency, Maybe, Metadata, Positive, Text, given
from ...declaration import api
from ...dialect.expansion import LACKING, expandable, includable
from ...domain.billing import coupons
from ...domain.lookup import find
from ...models import Coupon, Customer, Discount, PromotionCode
from ...paging import DatedPage, Listing, paginate
from ...stamps import stamp
from ..formats import Deleted
from .shapes import Periods, Timestamp

_ONE, _CODE = "/v1/coupons/{coupon}", "/v1/promotion_codes/{promotion_code}"


class AppliesTo(TypedDict):
    products: Annotated[list[Text], Field(max_length=100)]


class Promotion(TypedDict):
    type: Literal["coupon"]
    coupon: Text


class Restrictions(TypedDict, total=False):
    first_time_transaction: Boolean
    minimum_amount: Positive
    minimum_amount_currency: Currency


@dataclass
class Labels(Bundle):
    metadata: Clearable[Metadata] = UNSET
    name: Clearable[Annotated[str, Field(max_length=40)]] = UNSET


@dataclass
class Terms(Labels):
    amount_off: Maybe[Positive] = UNSET
    applies_to: Maybe[AppliesTo] = UNSET
    currency: Maybe[Currency] = UNSET
    duration: Maybe[Literal["forever", "once", "repeating"]] = UNSET
    duration_in_months: Maybe[Periods] = UNSET
    id: Maybe[Text] = UNSET
    max_redemptions: Maybe[Positive] = UNSET
    percent_off: Maybe[Annotated[float, Field(gt=0, le=100)]] = UNSET
    redeem_by: Maybe[Timestamp] = UNSET


@dataclass
class CodeChanges(Bundle):
    active: Maybe[Boolean] = UNSET
    metadata: Clearable[Metadata] = UNSET


@dataclass
class CodeTerms(CodeChanges):
    code: Maybe[Text] = UNSET
    customer: Maybe[Text] = UNSET
    expires_at: Maybe[Timestamp] = UNSET
    max_redemptions: Maybe[Positive] = UNSET
    restrictions: Maybe[Restrictions] = UNSET


@api.post("/v1/coupons", id="PostCoupons", scope="coupons:write")
def create_coupon(call: Call, terms: Terms) -> Coupon:
    return coupons.create(call, **given(terms))


@api.get("/v1/coupons", id="GetCoupons", scope="coupons:read")
def list_coupons(call: Call, page: DatedPage) -> Listing:
    return paginate(call, Coupon, page, deleted=False)


@api.get(_ONE, id="GetCouponsCoupon", scope="coupons:read")
def get_coupon(call: Call, coupon: str) -> Coupon:
    return find(call, Coupon, coupon, "coupon")


@api.post(_ONE, id="PostCouponsCoupon", scope="coupons:write")
def update_coupon(call: Call, coupon: str, labels: Labels) -> Coupon:
    return coupons.update(call, get_coupon(call, coupon), **given(labels))


@api.delete(_ONE, id="DeleteCouponsCoupon", scope="coupons:write", effect=DESTRUCTIVE)
def delete_coupon(call: Call, coupon: str) -> Deleted[Coupon]:
    coupons.delete(call, found := get_coupon(call, coupon))
    return Deleted(found, "coupon")


@api.post("/v1/promotion_codes", id="PostPromotionCodes", scope="promotion_codes:write")
def create_promotion_code(call: Call, promotion: Promotion, terms: CodeTerms) -> PromotionCode:
    return coupons.create_code(call, promotion["coupon"], **given(terms))


@api.get("/v1/promotion_codes", id="GetPromotionCodes", scope="promotion_codes:read")
def list_promotion_codes(
    call: Call,
    page: DatedPage,
    active: Maybe[Boolean] = UNSET,
    code: Maybe[Text] = UNSET,
    coupon: Maybe[Text] = UNSET,
    customer: Maybe[Text] = UNSET,
) -> Listing:
    live = PromotionCode.active & (PromotionCode.expires_at.is_(None) | (PromotionCode.expires_at >= call.now))
    live &= ~PromotionCode.coupon.has(Coupon.times_redeemed >= Coupon.max_redemptions)
    where = [] if active is UNSET else [live if active else ~live]
    return paginate(
        call, PromotionCode, page, *where, folded=code and code.lower(), coupon_id=coupon, customer_id=customer
    )


@api.get(_CODE, id="GetPromotionCodesPromotionCode", scope="promotion_codes:read")
def get_promotion_code(call: Call, promotion_code: str) -> PromotionCode:
    return find(call, PromotionCode, promotion_code, "promotion_code")


@api.post(_CODE, id="PostPromotionCodesPromotionCode", scope="promotion_codes:write", effect=DESTRUCTIVE)
def update_promotion_code(call: Call, promotion_code: str, changes: CodeChanges) -> PromotionCode:
    return coupons.update_code(call, get_promotion_code(call, promotion_code), **given(changes))


@api.renders(Coupon)
def render_coupon(call: Call, coupon: Coupon) -> dict[str, Any]:
    return {
        "id": coupon.id,
        "object": "coupon",
        "amount_off": coupon.amount_off,
        "created": unix(coupon.created),
        "currency": coupon.currency,
        "duration": coupon.duration,
        "duration_in_months": coupon.duration_in_months,
        "livemode": False,
        "max_redemptions": coupon.max_redemptions,
        "metadata": coupon.meta,
        "name": coupon.name,
        "percent_off": coupon.percent_off,
        "redeem_by": stamp(coupon.redeem_by),
        "times_redeemed": coupon.times_redeemed,
        "valid": coupon.valid(call.now),
    }


@api.renders(PromotionCode)
def render_promotion_code(call: Call, code: PromotionCode) -> dict[str, Any]:
    return {
        "id": code.id,
        "object": "promotion_code",
        "active": code.active and code.redeemable(call.now),
        "code": code.code,
        "created": unix(code.created),
        "customer": code.customer_id,
        "customer_account": None,
        "expires_at": stamp(code.expires_at),
        "livemode": False,
        "max_redemptions": code.max_redemptions,
        "metadata": code.meta,
        "promotion": {"coupon": code.coupon_id, "type": "coupon"},
        "restrictions": {
            "first_time_transaction": code.first_time_transaction,
            "minimum_amount": code.minimum_amount,
            "minimum_amount_currency": code.minimum_amount_currency,
        },
        "times_redeemed": code.times_redeemed,
    }


@api.renders(Discount)
def render_discount(call: Call, discount: Discount) -> dict[str, Any]:
    return {
        "id": discount.id,
        "object": "discount",
        "checkout_session": discount.checkout_session,
        "customer": discount.customer_id,
        "customer_account": None,
        "end": stamp(discount.end),
        "invoice": discount.invoice,
        "invoice_item": discount.invoice_item,
        "promotion_code": discount.promotion_code_id,
        "source": {"coupon": discount.coupon_id, "type": "coupon"},
        "start": unix(discount.created),
        "subscription": discount.subscription,
        "subscription_item": discount.subscription_item,
    }


expandable(Coupon, currency_options=LACKING)
includable(Coupon, applies_to=lambda call, coupon: {"products": coupon.products or []})
expandable(PromotionCode, customer=Customer, promotion__coupon=Coupon)
expandable(Discount, customer=Customer, promotion_code=PromotionCode, source__coupon=Coupon)
