"""Stripe's operations, and how its objects read."""

from ..declaration import api
from . import (
    accounts,
    balance,
    charges,
    customers,
    events,
    payment_intents,
    payment_methods,
    refunds,
    transfers,
    webhook_endpoints,
)

__all__ = [
    "accounts",
    "api",
    "balance",
    "charges",
    "customers",
    "events",
    "payment_intents",
    "payment_methods",
    "refunds",
    "transfers",
    "webhook_endpoints",
]
