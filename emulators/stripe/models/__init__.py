"""Stripe's tables."""

from .accounts import Account
from .balance import BalanceTransaction, Funds
from .base import Base, Resource, Tagged
from .customers import Customer, PaymentMethod
from .events import Event, WebhookEndpoint
from .idempotency import IdempotencyKey
from .payments import Charge, Payment, PaymentIntent, Refund
from .transfers import Transfer

__all__ = [
    "Account",
    "BalanceTransaction",
    "Base",
    "Charge",
    "Customer",
    "Event",
    "Funds",
    "IdempotencyKey",
    "Payment",
    "PaymentIntent",
    "PaymentMethod",
    "Refund",
    "Resource",
    "Tagged",
    "Transfer",
    "WebhookEndpoint",
]
