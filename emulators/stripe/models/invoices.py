"""Invoices, what goes on them, and what pays them."""

from datetime import datetime
from typing import Any

from sqlalchemy import Computed, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Resource, Tagged, listed_by
from .customers import Customer
from .payments import PaymentIntent


class Line(Tagged):
    """Anything with an amount that discounts lower and taxes raise."""

    __abstract__ = True

    amount: Mapped[int]
    currency: Mapped[str]
    description: Mapped[str | None]
    quantity: Mapped[int] = mapped_column(default=1)
    unit_amount_decimal: Mapped[str | None]
    discountable: Mapped[bool] = mapped_column(default=True)
    discounts: Mapped[list[str]] = mapped_column(default=list)
    tax_rates: Mapped[list[str]] = mapped_column(default=list)
    discount_amounts: Mapped[list[Any]] = mapped_column(default=list)
    taxes: Mapped[list[Any]] = mapped_column(default=list)
    """In the API's shape, like `discount_amounts`."""
    position: Mapped[int] = mapped_column(default=0)
    price_id: Mapped[str | None] = mapped_column(ForeignKey("prices.id"))
    product_id: Mapped[str | None] = mapped_column(ForeignKey("products.id"))

    @property
    def discount(self) -> int:
        return sum(part["amount"] for part in self.discount_amounts)

    @property
    def tax(self) -> int:
        return sum(part["amount"] for part in self.taxes)

    @property
    def total(self) -> int:
        """The tax that a price includes comes off for a customer who is exempt."""
        untaxed: int = self.taxes[0]["taxable_amount"] if self.taxes else self.amount - self.discount
        return untaxed + self.tax


class Billable(Line):
    """What an invoice's line takes over from an invoice item."""

    __abstract__ = True

    period_start: Mapped[datetime]
    period_end: Mapped[datetime]
    proration: Mapped[bool] = mapped_column(default=False)
    subscription_id: Mapped[str | None] = mapped_column(ForeignKey("subscriptions.id"))
    subscription_item_id: Mapped[str | None] = mapped_column(ForeignKey("subscription_items.id"))


class Billed(Tagged):
    """What an invoice takes over from its subscription."""

    __abstract__ = True

    currency: Mapped[str]
    status: Mapped[str]
    collection_method: Mapped[str] = mapped_column(default="charge_automatically")
    days_until_due: Mapped[int | None]
    description: Mapped[str | None]
    discounts: Mapped[list[str]] = mapped_column(default=list)
    default_tax_rates: Mapped[list[str]] = mapped_column(default=list)
    automatic_tax: Mapped[bool] = mapped_column(default=False)
    payment_method_types: Mapped[list[str] | None]
    application_fee_percent: Mapped[float | None]
    transfer_percent: Mapped[float | None]
    """How much of each payment goes on to `destination`, if not all."""
    destination_id: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))
    on_behalf_of_id: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))
    customer_id: Mapped[str] = mapped_column(ForeignKey("customers.id"))
    default_payment_method_id: Mapped[str | None] = mapped_column(ForeignKey("payment_methods.id"))
    default_source_id: Mapped[str | None] = mapped_column(ForeignKey("payment_methods.id"))
    test_clock_id: Mapped[str | None] = mapped_column(ForeignKey("test_clocks.id"))


class Invoice(Billed):
    __tablename__ = "invoices"
    __table_args__ = listed_by("invoices", "customer_id", "subscription_id", "status", "number")
    noun = "invoice"

    number: Mapped[str | None]
    billing_reason: Mapped[str] = mapped_column(default="manual")
    auto_advance: Mapped[bool] = mapped_column(default=False)
    automatically_finalizes_at: Mapped[datetime | None]
    custom_fields: Mapped[list[Any] | None]
    footer: Mapped[str | None]
    statement_descriptor: Mapped[str | None]
    due_date: Mapped[datetime | None]
    effective_at: Mapped[datetime | None]
    period_start: Mapped[datetime]
    period_end: Mapped[datetime]
    subtotal: Mapped[int] = mapped_column(default=0)
    total: Mapped[int] = mapped_column(default=0)
    amount_due: Mapped[int] = mapped_column(default=0)
    amount_paid: Mapped[int] = mapped_column(default=0)
    paid_out_of_band: Mapped[int] = mapped_column(default=0)
    starting_balance: Mapped[int] = mapped_column(default=0)
    ending_balance: Mapped[int | None]
    pre_payment_credit_notes_amount: Mapped[int] = mapped_column(default=0)
    post_payment_credit_notes_amount: Mapped[int] = mapped_column(default=0)
    attempt_count: Mapped[int] = mapped_column(default=0)
    next_payment_attempt: Mapped[datetime | None]
    finalized_at: Mapped[datetime | None]
    paid_at: Mapped[datetime | None]
    voided_at: Mapped[datetime | None]
    marked_uncollectible_at: Mapped[datetime | None]
    application_fee_amount: Mapped[int | None]
    transfer_amount: Mapped[int | None]
    """Each takes the place of its percentage."""
    times_sent: Mapped[int] = mapped_column(default=0)
    addressee: Mapped[dict[str, Any] | None]
    """The customer's details as they were when it was finalized."""
    subscription_metadata: Mapped[dict[str, str] | None]
    implicit: Mapped[bool] = mapped_column(default=False)
    """A subscription or a Checkout session made it."""
    deleted: Mapped[bool] = mapped_column(default=False)
    subscription_id: Mapped[str | None] = mapped_column(ForeignKey("subscriptions.id"))

    customer: Mapped[Customer] = relationship(lazy="selectin")
    lines: Mapped[list["InvoiceLine"]] = relationship(
        back_populates="invoice", order_by="InvoiceLine.position", cascade="all, delete-orphan", lazy="selectin"
    )
    payments: Mapped[list["InvoicePayment"]] = relationship(back_populates="invoice")

    @property
    def amount_remaining(self) -> int:
        return 0 if self.status == "paid" else max(0, self.amount_due - self.amount_paid)

    @property
    def label(self) -> str:
        return self.number or self.id


class InvoiceItem(Billable):
    __tablename__ = "invoice_items"
    __table_args__ = listed_by("invoice_items", "customer_id", "invoice_id", "subscription_id")
    noun = "Invoice Item"
    scope = "invoiceitems"

    pending_description: Mapped[str | None] = mapped_column(
        Computed("CASE WHEN invoice_id IS NULL AND NOT deleted THEN description END")
    )
    deleted: Mapped[bool] = mapped_column(default=False)
    customer_id: Mapped[str] = mapped_column(ForeignKey("customers.id"))
    invoice_id: Mapped[str | None] = mapped_column(ForeignKey("invoices.id"))
    test_clock_id: Mapped[str | None] = mapped_column(ForeignKey("test_clocks.id"))

    customer: Mapped[Customer] = relationship()
    invoice: Mapped[Invoice | None] = relationship()


class InvoiceLine(Billable):
    __tablename__ = "invoice_lines"
    __table_args__ = listed_by("invoice_lines", "invoice_id", "subscription_id")
    noun = "line item"
    scope = "invoices"

    invoice_id: Mapped[str] = mapped_column(ForeignKey("invoices.id"))
    invoice_item_id: Mapped[str | None] = mapped_column(ForeignKey("invoice_items.id"))

    invoice: Mapped[Invoice] = relationship(back_populates="lines")
    invoice_item: Mapped[InvoiceItem | None] = relationship()


class InvoicePayment(Resource):
    __tablename__ = "invoice_payments"
    __table_args__ = listed_by("invoice_payments", "invoice_id", "payment_intent_id")
    noun = "invoice payment"

    amount_requested: Mapped[int]
    amount_paid: Mapped[int | None]
    currency: Mapped[str]
    status: Mapped[str] = mapped_column(default="open")
    is_default: Mapped[bool]
    paid_at: Mapped[datetime | None]
    canceled_at: Mapped[datetime | None]
    invoice_id: Mapped[str] = mapped_column(ForeignKey("invoices.id"))
    payment_intent_id: Mapped[str] = mapped_column(ForeignKey("payment_intents.id"))

    invoice: Mapped[Invoice] = relationship(back_populates="payments")
    payment_intent: Mapped[PaymentIntent] = relationship()
