"""Coupons, the codes that customers redeem them with, and their uses."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Tagged, listed_by


class Reduction(Tagged):
    """What a discount takes over from its coupon, which may be deleted and made anew."""

    __abstract__ = True

    amount_off: Mapped[int | None]
    currency: Mapped[str | None]
    percent_off: Mapped[float | None]
    duration: Mapped[str] = mapped_column(default="once")
    duration_in_months: Mapped[int | None]
    products: Mapped[list[str] | None]
    """Those that it applies to, if not all."""
    deleted: Mapped[bool] = mapped_column(default=False)


class Coupon(Reduction):
    __tablename__ = "coupons"
    noun = "coupon"

    name: Mapped[str | None]
    max_redemptions: Mapped[int | None]
    redeem_by: Mapped[datetime | None]
    times_redeemed: Mapped[int] = mapped_column(default=0)

    def valid(self, now: datetime) -> bool:
        spent = self.max_redemptions is not None and self.times_redeemed >= self.max_redemptions
        return not (self.deleted or spent or (self.redeem_by and now > self.redeem_by))


class PromotionCode(Tagged):
    __tablename__ = "promotion_codes"
    __table_args__ = listed_by("promotion_codes", "folded", "coupon_id")
    noun = "promotion code"

    code: Mapped[str]
    folded: Mapped[str]
    """The code in lower case."""
    active: Mapped[bool] = mapped_column(default=True)
    expires_at: Mapped[datetime | None]
    max_redemptions: Mapped[int | None]
    times_redeemed: Mapped[int] = mapped_column(default=0)
    first_time_transaction: Mapped[bool] = mapped_column(default=False)
    minimum_amount: Mapped[int | None]
    minimum_amount_currency: Mapped[str | None]
    coupon_id: Mapped[str] = mapped_column(ForeignKey("coupons.id"))
    customer_id: Mapped[str | None] = mapped_column(ForeignKey("customers.id"))

    coupon: Mapped[Coupon] = relationship(lazy="selectin")

    def redeemable(self, now: datetime) -> bool:
        spent = self.max_redemptions is not None and self.times_redeemed >= self.max_redemptions
        return self.coupon.valid(now) and not (spent or (self.expires_at and now > self.expires_at))


class Discount(Reduction):
    """Its owner lists it, in the order of application. The ids of owners here only say where it came from."""

    __tablename__ = "discounts"
    __table_args__ = listed_by("discounts", "coupon_id")
    noun = "discount"
    scope = "coupons"

    end: Mapped[datetime | None]
    position: Mapped[int | None]
    """Its place in its owner's list, once that was put in another order."""
    taken_off: Mapped[list[str]] = mapped_column(default=list)
    """The invoices and lines that inherited it, and from which it was removed."""
    coupon_id: Mapped[str] = mapped_column(ForeignKey("coupons.id"))
    promotion_code_id: Mapped[str | None] = mapped_column(ForeignKey("promotion_codes.id"))
    customer_id: Mapped[str | None] = mapped_column(ForeignKey("customers.id"))
    checkout_session: Mapped[str | None]
    invoice: Mapped[str | None]
    invoice_item: Mapped[str | None]
    subscription: Mapped[str | None]
    subscription_item: Mapped[str | None]

    coupon: Mapped[Coupon] = relationship(viewonly=True)
    """Only for the kind."""
