"""Customers."""

import re
from contextlib import ExitStack
from typing import Any

from sqlalchemy import func, select
from sqlalchemy import update as update_rows

from ...core import DESTRUCTIVE, WRITE, Call
from ...core.ids import fill
from ..errors import InvalidRequest
from ..models import Clock, Customer, PaymentMethod
from . import events, money, payment_methods
from .billing import customer_balance, invoices, stakes
from .fields import amend, merged

MAX_ON_A_CLOCK = 3


def create(call: Call, payment_method: str | None = None, clock: Clock | None = None, **values: Any) -> Customer:
    id = call.ids.text("customer", "cus_{14}")
    call.effect(WRITE, resource=values.get("email") or values.get("name") or id)
    customer = call.add(Customer(id=id, created=call.now, invoice_prefix=fill("{8U}", id)))
    if clock:
        _check_room(call, clock)
        customer.test_clock_id, customer.created = clock.id, clock.frozen_time
    if payment_method:
        method = payment_methods.attach(call, payment_methods.resolve(call, payment_method), customer)
        # A test card's name stands for a new card each time, but within one request for the same one.
        if values.get("invoice_settings", {}).get("default_payment_method") == payment_method:
            values["invoice_settings"] = values["invoice_settings"] | {"default_payment_method": method.id}
    _set(call, customer, **values)
    events.emit(call, "customer.created", customer)
    return customer


def update(call: Call, customer: Customer, **values: Any) -> Customer:
    call.effect(WRITE, resource=customer.label)
    with events.changing(call, "customer.updated", customer), ExitStack() as weighed:
        for subscription in invoices.subscriptions_of(call, customer) if "tax_exempt" in values else ():
            weighed.enter_context(stakes.weighing(call, subscription))
        _set(call, customer, **values)
    return customer


def delete(call: Call, customer: Customer) -> Customer:
    call.effect(WRITE | DESTRUCTIVE, resource=customer.label)
    events.emit(call, "customer.deleted", customer)
    call.db.execute(update_rows(PaymentMethod).filter_by(customer_id=customer.id).values(spent=True))
    customer.deleted = True
    return customer


def add_source(call: Call, customer: Customer, token: str, **values: Any) -> PaymentMethod:
    card = payment_methods.attach(call, payment_methods.from_token(call, token, "source"), customer)
    amend(card, **values)
    if customer.default_source is None:
        with events.changing(call, "customer.updated", customer):
            customer.default_source = card
    return card


def _check_room(call: Call, clock: Clock) -> None:
    count = call.first(select(func.count(Customer.id)).filter_by(test_clock_id=clock.id, deleted=False)) or 0
    if count >= MAX_ON_A_CLOCK:
        raise InvalidRequest(f"A test clock can have at most {MAX_ON_A_CLOCK} customers.", param="test_clock")


def _set(call: Call, customer: Customer, **values: Any) -> None:
    if not re.fullmatch(r"[A-Z0-9]{3,12}", values.get("invoice_prefix", customer.invoice_prefix)):
        raise InvalidRequest("Invoice prefix must be 3 to 12 uppercase letters or numbers.", param="invoice_prefix")
    if "balance" in values:
        _set_balance(call, customer, values.pop("balance"))
    if "source" in values:
        _replace_source(call, customer, values.pop("source"))
    if "default_source" in values:
        customer.default_source = payment_methods.source_of(call, customer, values.pop("default_source"))
    if "invoice_settings" in values:
        _set_invoice_settings(call, customer, dict(values.pop("invoice_settings")))
    if "next_invoice_sequence" in values:
        customer.invoices_numbered = 0
    if "tax_exempt" in values:
        values["tax_exempt"] = values["tax_exempt"] or "none"
    amend(customer, **values)


def _set_balance(call: Call, customer: Customer, balance: int) -> None:
    """A negative balance is credit, which the customer's next invoices use up."""
    if change := balance - customer.balance:
        currency = customer_balance.currency_of(call, customer)
        customer_balance.state(call, customer.id, customer.label, change, currency)
        money.check_maximum(abs(balance), currency, "balance")
        customer_balance.record(call, customer, "adjustment", change, currency)


def _replace_source(call: Call, customer: Customer, token: str) -> None:
    card = payment_methods.from_token(call, token, "source")
    if customer.default_source:
        payment_methods.detach(call, customer.default_source)
    customer.default_source = payment_methods.attach(call, card, customer)


def _set_invoice_settings(call: Call, customer: Customer, settings: dict[str, Any]) -> None:
    if "default_payment_method" in settings:
        id, param = settings.pop("default_payment_method"), "invoice_settings[default_payment_method]"
        customer.default_payment_method = invoices.saved_method(call, customer, id, param)
    customer.invoice_settings = merged(customer.invoice_settings, settings) or None
