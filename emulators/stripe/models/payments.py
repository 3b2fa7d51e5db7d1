"""Payment intents, the charges that they make, and refunds."""

from datetime import datetime
from typing import Any

from sqlalchemy import Computed, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .balance import BalanceTransaction
from .base import Tagged, listed_by
from .customers import Customer, PaymentMethod


class Payment(Tagged):
    """What a charge takes over from its payment intent."""

    __abstract__ = True

    amount: Mapped[int]
    currency: Mapped[str]
    status: Mapped[str]
    description: Mapped[str | None]
    receipt_email: Mapped[str | None]
    mailed: Mapped[bool] = mapped_column(Computed("receipt_email IS NOT NULL"))
    """Its receipt, with its description, goes to whoever has that address."""
    shipping: Mapped[dict[str, Any] | None]
    statement_descriptor: Mapped[str | None]
    statement_descriptor_suffix: Mapped[str | None]
    transfer_group: Mapped[str | None]
    application_fee_amount: Mapped[int | None]
    transfer_amount: Mapped[int | None]
    """How much of it goes on to `destination`, if not all."""
    onward_stated: Mapped[int] = mapped_column(default=0)
    """How much of that calls have stated as their effect. A seed states nothing."""
    destination_id: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))
    on_behalf_of_id: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))
    customer_id: Mapped[str | None] = mapped_column(ForeignKey("customers.id"))


class PaymentIntent(Payment):
    __tablename__ = "payment_intents"
    __table_args__ = listed_by("payment_intents", "customer_id")
    noun = "payment_intent"

    amount_capturable: Mapped[int] = mapped_column(default=0)
    amount_received: Mapped[int] = mapped_column(default=0)
    client_secret: Mapped[str]
    capture_method: Mapped[str] = mapped_column(default="automatic_async")
    confirmation_method: Mapped[str] = mapped_column(default="automatic")
    payment_method_types: Mapped[list[str]] = mapped_column(default=lambda: ["card"])
    allow_redirects: Mapped[str | None]
    """None unless automatic payment methods are on."""
    request_three_d_secure: Mapped[str] = mapped_column(default="automatic")
    setup_future_usage: Mapped[str | None]
    return_url: Mapped[str | None]
    last_payment_error: Mapped[dict[str, Any] | None]
    managed_by: Mapped[str | None]
    """`invoice` or `checkout` if one made it, or `attachment` if it was attached to an invoice."""
    canceled_at: Mapped[datetime | None]
    cancellation_reason: Mapped[str | None]
    payment_method_id: Mapped[str | None] = mapped_column(ForeignKey("payment_methods.id"))
    latest_charge_id: Mapped[str | None] = mapped_column(ForeignKey("charges.id"))

    customer: Mapped[Customer | None] = relationship()
    payment_method: Mapped[PaymentMethod | None] = relationship()
    latest_charge: Mapped["Charge | None"] = relationship(foreign_keys=latest_charge_id, post_update=True)


class Charge(Payment):
    __tablename__ = "charges"
    __table_args__ = listed_by("charges", "customer_id", "payment_intent_id", "transfer_group")
    noun = "charge"

    captured: Mapped[bool] = mapped_column(default=False)
    amount_captured: Mapped[int] = mapped_column(default=0)
    amount_captured_directly: Mapped[int | None]
    """By a call on the charge itself. Any other capture shows as a change to the payment intent."""
    refunded: Mapped[bool] = mapped_column(default=False)
    amount_refunded: Mapped[int] = mapped_column(default=0)
    amount_transferred: Mapped[int] = mapped_column(default=0)
    calculated_statement_descriptor: Mapped[str | None]
    described: Mapped[bool] = mapped_column(
        Computed("status = 'succeeded' AND coalesce(statement_descriptor, statement_descriptor_suffix) IS NOT NULL")
    )
    """It stands on the card's statement in words of its own."""
    card: Mapped[dict[str, Any]]
    """As it was when it was charged, like `billing_details`."""
    billing_details: Mapped[dict[str, Any]]
    failure_code: Mapped[str | None]
    decline_code: Mapped[str | None]
    fraud_details: Mapped[dict[str, Any]] = mapped_column(default=dict)
    implicit: Mapped[bool] = mapped_column(default=False)
    """A payment intent made it, and it has not been edited since."""
    authenticated: Mapped[bool] = mapped_column(default=False)
    """Its customer passed 3D Secure."""
    mirrored: Mapped[bool] = mapped_column(default=False)
    """It is a transfer, as the account that got it sees it, and has no card."""
    # These four lead to rows that have the foreign key.
    source_transfer_id: Mapped[str | None]
    transfer_id: Mapped[str | None]
    application_fee_id: Mapped[str | None]
    dispute_id: Mapped[str | None]
    payment_method_id: Mapped[str | None] = mapped_column(ForeignKey("payment_methods.id"))
    source_id: Mapped[str | None] = mapped_column(ForeignKey("payment_methods.id"))
    payment_intent_id: Mapped[str | None] = mapped_column(ForeignKey("payment_intents.id"))
    balance_transaction_id: Mapped[str | None] = mapped_column(ForeignKey("balance_transactions.id"))

    customer: Mapped[Customer | None] = relationship()
    payment_method: Mapped[PaymentMethod | None] = relationship(foreign_keys=payment_method_id)
    source: Mapped[PaymentMethod | None] = relationship(foreign_keys=source_id, lazy="selectin")
    payment_intent: Mapped[PaymentIntent | None] = relationship(foreign_keys=payment_intent_id)
    balance_transaction: Mapped[BalanceTransaction | None] = relationship()

    @property
    def refundable(self) -> int:
        return (self.amount_captured if self.captured else self.amount) - self.amount_refunded

    @property
    def payer(self) -> str | None:
        return self.customer_id or self.payment_method_id


class Refund(Tagged):
    __tablename__ = "refunds"
    __table_args__ = listed_by("refunds", "charge_id", "payment_intent_id")
    noun = "refund"

    amount: Mapped[int]
    currency: Mapped[str]
    status: Mapped[str] = mapped_column(default="succeeded")
    reason: Mapped[str | None]
    mirrored: Mapped[bool] = mapped_column(default=False)
    """It is a transfer's reversal, as the account that gave the money back sees it."""
    reversal_id: Mapped[str | None]
    """That reversal, or the one that this refund brought with it."""
    charge_id: Mapped[str] = mapped_column(ForeignKey("charges.id"))
    customer_id: Mapped[str | None] = mapped_column(ForeignKey("customers.id"))
    payment_intent_id: Mapped[str | None] = mapped_column(ForeignKey("payment_intents.id"))
    payment_method_id: Mapped[str | None] = mapped_column(ForeignKey("payment_methods.id"))
    balance_transaction_id: Mapped[str | None] = mapped_column(ForeignKey("balance_transactions.id"))

    charge: Mapped[Charge] = relationship()
    customer: Mapped[Customer | None] = relationship()
    payment_intent: Mapped[PaymentIntent | None] = relationship()
    payment_method: Mapped[PaymentMethod | None] = relationship()
    balance_transaction: Mapped[BalanceTransaction | None] = relationship()
