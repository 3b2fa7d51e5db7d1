"""Subscriptions, their items, and the schedules that change them."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Tagged, listed_by
from .catalog import Price
from .customers import Customer
from .invoices import Billed

ENDED = ("canceled", "incomplete_expired")


class Subscription(Billed):
    __tablename__ = "subscriptions"
    __table_args__ = listed_by("subscriptions", "customer_id", "status", "test_clock_id")
    noun = "subscription"

    billing_mode: Mapped[str] = mapped_column(default="flexible")
    billing_cycle_anchor: Mapped[datetime]
    start_date: Mapped[datetime]
    current_period_start: Mapped[datetime]
    current_period_end: Mapped[datetime]
    billed_until: Mapped[datetime]
    """Before the period's end, if it is to be canceled sooner."""
    metered_from: Mapped[datetime]
    """Usage before this has been billed, or was free."""
    trial_start: Mapped[datetime | None]
    trial_end: Mapped[datetime | None]
    trial_warned: Mapped[bool] = mapped_column(default=False)
    missing_payment_method: Mapped[str] = mapped_column(default="create_invoice")
    save_default_payment_method: Mapped[str] = mapped_column(default="off")
    cancel_at: Mapped[datetime | None]
    cancel_at_period_end: Mapped[bool] = mapped_column(default=False)
    canceled_at: Mapped[datetime | None]
    ended_at: Mapped[datetime | None]
    cancellation_details: Mapped[dict[str, Any] | None]
    cancellation_reason: Mapped[str | None]
    pause_collection: Mapped[str | None]
    resumes_at: Mapped[datetime | None]
    pending_update: Mapped[dict[str, Any] | None]
    pending_setup_intent_id: Mapped[str | None] = mapped_column(ForeignKey("setup_intents.id"), index=True)
    wakes_at: Mapped[datetime | None]
    """When the clock has something to do for it next."""
    upcoming_at: Mapped[datetime | None]
    """When `invoice.upcoming` tells of its next renewal."""
    latest_invoice_id: Mapped[str | None] = mapped_column(ForeignKey("invoices.id", use_alter=True))
    schedule_id: Mapped[str | None] = mapped_column(ForeignKey("subscription_schedules.id", use_alter=True))

    customer: Mapped[Customer] = relationship()
    all_items: Mapped[list["SubscriptionItem"]] = relationship(
        back_populates="subscription", order_by="SubscriptionItem.position", lazy="selectin"
    )

    @property
    def items(self) -> list["SubscriptionItem"]:
        return [item for item in self.all_items if not item.deleted]

    @property
    def ended(self) -> bool:
        return self.status in ENDED


class SubscriptionItem(Tagged):
    __tablename__ = "subscription_items"
    __table_args__ = listed_by("subscription_items", "subscription_id", "price_id")
    noun = "subscription item"

    quantity: Mapped[int] = mapped_column(default=1)
    discounts: Mapped[list[str]] = mapped_column(default=list)
    tax_rates: Mapped[list[str]] = mapped_column(default=list)
    billed: Mapped[dict[str, Any] | None]
    """The price and quantity that this period was last billed for, and their `rate` for a whole period."""
    position: Mapped[int]
    deleted: Mapped[bool] = mapped_column(default=False)
    price_id: Mapped[str] = mapped_column(ForeignKey("prices.id"))
    subscription_id: Mapped[str] = mapped_column(ForeignKey("subscriptions.id"))

    price: Mapped[Price] = relationship(lazy="joined")
    subscription: Mapped[Subscription] = relationship(back_populates="all_items")


class Schedule(Tagged):
    __tablename__ = "subscription_schedules"
    __table_args__ = listed_by("subscription_schedules", "customer_id")
    noun = "subscription schedule"

    status: Mapped[str] = mapped_column(default="not_started")
    end_behavior: Mapped[str] = mapped_column(default="release")
    billing_mode: Mapped[str] = mapped_column(default="flexible")
    default_settings: Mapped[dict[str, Any]] = mapped_column(default=dict)
    phases: Mapped[list[Any]]
    """As the API takes them, with every date and price settled."""
    phase: Mapped[int] = mapped_column(default=0)
    """The index of the current one."""
    canceled_at: Mapped[datetime | None]
    completed_at: Mapped[datetime | None]
    released_at: Mapped[datetime | None]
    customer_id: Mapped[str] = mapped_column(ForeignKey("customers.id"))
    subscription_id: Mapped[str | None] = mapped_column(ForeignKey("subscriptions.id"))
    test_clock_id: Mapped[str | None] = mapped_column(ForeignKey("test_clocks.id"))

    customer: Mapped[Customer] = relationship()
