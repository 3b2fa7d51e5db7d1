"""Customers and their cards."""

from typing import TYPE_CHECKING, Any

from sqlalchemy import ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Tagged, listed_by

if TYPE_CHECKING:
    from .invoices import InvoiceItem
    from .taxes import TaxId


class Customer(Tagged):
    __tablename__ = "customers"
    __table_args__ = (*listed_by("customers", "email"), Index("customers_searched", text("lower(email)"), "created"))
    noun = "customer"

    email: Mapped[str | None]
    name: Mapped[str | None]
    business_name: Mapped[str | None]
    individual_name: Mapped[str | None]
    description: Mapped[str | None]
    phone: Mapped[str | None]
    address: Mapped[dict[str, Any] | None]
    shipping: Mapped[dict[str, Any] | None]
    balance: Mapped[int] = mapped_column(default=0)
    currency: Mapped[str | None]
    invoice_prefix: Mapped[str]
    invoice_settings: Mapped[dict[str, Any] | None]
    """All but the default payment method."""
    next_invoice_sequence: Mapped[int] = mapped_column(default=1)
    invoices_numbered: Mapped[int] = mapped_column(default=0)
    """Since `next_invoice_sequence` was set. It is apart so that numbering an invoice does not edit the customer."""
    delinquent: Mapped[bool] = mapped_column(default=False)
    discount_id: Mapped[str | None] = mapped_column(ForeignKey("discounts.id", use_alter=True))
    test_clock_id: Mapped[str | None] = mapped_column(ForeignKey("test_clocks.id"))
    preferred_locales: Mapped[list[str] | None]
    tax_exempt: Mapped[str] = mapped_column(default="none")
    deleted: Mapped[bool] = mapped_column(default=False)
    default_payment_method_id: Mapped[str | None] = mapped_column(ForeignKey("payment_methods.id"))
    default_source_id: Mapped[str | None] = mapped_column(ForeignKey("payment_methods.id"))

    default_payment_method: Mapped["PaymentMethod | None"] = relationship(
        foreign_keys=default_payment_method_id, post_update=True
    )
    default_source: Mapped["PaymentMethod | None"] = relationship(foreign_keys=default_source_id, post_update=True)
    # Only for the kinds.
    invoice_items: Mapped[list["InvoiceItem"]] = relationship(viewonly=True)
    tax_ids: Mapped[list["TaxId"]] = relationship(viewonly=True)

    @property
    def label(self) -> str:
        return self.email or self.name or self.id


class PaymentMethod(Tagged):
    """One whose id begins with `card_` came from a token, and is a source of the older API as well."""

    __tablename__ = "payment_methods"
    __table_args__ = listed_by("payment_methods", "customer_id")
    noun = "PaymentMethod"

    type: Mapped[str] = mapped_column(default="card")
    test_card: Mapped[str]
    """The name of the test card that it behaves as."""
    brand: Mapped[str]
    last4: Mapped[str]
    exp_month: Mapped[int]
    exp_year: Mapped[int]
    cvc_check: Mapped[str | None]
    billing_details: Mapped[dict[str, Any]] = mapped_column(default=dict)
    allow_redisplay: Mapped[str] = mapped_column(default="unspecified")
    spent: Mapped[bool] = mapped_column(default=False)
    """It paid once without a customer, was detached, or its customer was deleted."""
    authenticated: Mapped[bool] = mapped_column(default=False)
    """Its holder passed 3D Secure when it was saved."""
    implicit: Mapped[bool] = mapped_column(default=False)
    """It was made from a test card's name for one payment, and has been neither saved nor edited."""
    customer_id: Mapped[str | None] = mapped_column(ForeignKey("customers.id"))

    customer: Mapped[Customer | None] = relationship(foreign_keys=customer_id)

    @property
    def is_source(self) -> bool:
        return self.id.startswith("card_")
