"""What stands behind the hosted pages: Checkout sessions, payment links and the billing portal."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Resource, Tagged, listed_by
from .catalog import Price
from .customers import Customer
from .invoices import Line


class Offer(Tagged):
    """What a Checkout session takes over from its payment link."""

    __abstract__ = True

    mode: Mapped[str]
    currency: Mapped[str | None]
    allow_promotion_codes: Mapped[bool | None]
    billing_address_collection: Mapped[str | None]
    phone_number_collection: Mapped[dict[str, Any] | None]
    shipping_address_collection: Mapped[dict[str, Any] | None]
    custom_text: Mapped[dict[str, Any] | None]
    customer_creation: Mapped[str | None]
    invoice_creation: Mapped[dict[str, Any] | None]
    payment_intent_data: Mapped[dict[str, Any] | None]
    subscription_data: Mapped[dict[str, Any] | None]
    payment_method_collection: Mapped[str] = mapped_column(default="always")
    payment_method_types: Mapped[list[str] | None]
    submit_type: Mapped[str | None]


class PaymentLink(Offer):
    __tablename__ = "payment_links"
    noun = "payment link"

    active: Mapped[bool] = mapped_column(default=True)
    inactive_message: Mapped[str | None]
    after_completion: Mapped[dict[str, Any] | None]
    completed_sessions: Mapped[int] = mapped_column(default=0)
    completed_sessions_limit: Mapped[int | None]

    lines: Mapped[list["OfferLine"]] = relationship(back_populates="link", order_by="OfferLine.position")


class CheckoutSession(Offer):
    __tablename__ = "checkout_sessions"
    __table_args__ = listed_by(
        "checkout_sessions", "customer_id", "payment_intent_id", "subscription_id", "payment_link_id", "email"
    )
    noun = "checkout.session"
    scope = "checkout"

    status: Mapped[str] = mapped_column(default="open")
    payment_status: Mapped[str] = mapped_column(default="unpaid")
    success_url: Mapped[str | None]
    cancel_url: Mapped[str | None]
    client_reference_id: Mapped[str | None]
    customer_email: Mapped[str | None]
    customer_update: Mapped[dict[str, Any] | None]
    setup_intent_data: Mapped[dict[str, Any] | None]
    locale: Mapped[str | None]
    expires_at: Mapped[datetime]
    discounts: Mapped[list[str]] = mapped_column(default=list)
    amount_subtotal: Mapped[int] = mapped_column(default=0)
    amount_total: Mapped[int] = mapped_column(default=0)
    email: Mapped[str | None]
    """The payer's, like `details`."""
    details: Mapped[dict[str, Any] | None]
    customer_id: Mapped[str | None] = mapped_column(ForeignKey("customers.id"))
    invoice_id: Mapped[str | None] = mapped_column(ForeignKey("invoices.id"))
    payment_intent_id: Mapped[str | None] = mapped_column(ForeignKey("payment_intents.id"))
    payment_link_id: Mapped[str | None] = mapped_column(ForeignKey("payment_links.id"))
    setup_intent_id: Mapped[str | None] = mapped_column(index=True)
    subscription_id: Mapped[str | None] = mapped_column(ForeignKey("subscriptions.id"))

    customer: Mapped[Customer | None] = relationship(viewonly=True)
    """Only for the kind."""
    lines: Mapped[list["OfferLine"]] = relationship(
        back_populates="session", order_by="OfferLine.position", cascade="all, delete", lazy="selectin"
    )


class OfferLine(Line):
    __tablename__ = "offer_lines"
    __table_args__ = listed_by("offer_lines", "session_id", "link_id")
    noun = "line item"
    scope = "checkout"

    adjustable_quantity: Mapped[dict[str, Any] | None]
    session_id: Mapped[str | None] = mapped_column(ForeignKey("checkout_sessions.id"))
    link_id: Mapped[str | None] = mapped_column(ForeignKey("payment_links.id"))

    price: Mapped[Price] = relationship()
    session: Mapped[CheckoutSession | None] = relationship(back_populates="lines")
    link: Mapped[PaymentLink | None] = relationship(back_populates="lines")


class PortalConfiguration(Tagged):
    __tablename__ = "portal_configurations"
    noun = "configuration"
    scope = "billing_portal"

    name: Mapped[str | None]
    active: Mapped[bool] = mapped_column(default=True)
    is_default: Mapped[bool] = mapped_column(default=False)
    business_profile: Mapped[dict[str, Any]] = mapped_column(default=dict)
    default_return_url: Mapped[str | None]
    features: Mapped[dict[str, Any]]
    updated: Mapped[datetime]


class PortalSession(Resource):
    __tablename__ = "portal_sessions"
    __table_args__ = listed_by("portal_sessions", "customer_id")
    noun = "billing portal session"

    return_url: Mapped[str | None]
    locale: Mapped[str | None]
    flow: Mapped[dict[str, Any] | None]
    customer_id: Mapped[str] = mapped_column(ForeignKey("customers.id"))
    configuration_id: Mapped[str] = mapped_column(ForeignKey("portal_configurations.id"))

    customer: Mapped[Customer] = relationship()
    configuration: Mapped[PortalConfiguration] = relationship()
