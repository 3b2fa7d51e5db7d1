"""Charges: one attempt each to take money from a card."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from sqlalchemy import update as update_rows

from ...core import MONEY, PUBLISH, WRITE, Call
from ..errors import CardError, DeclinedPayment, InvalidRequest
from ..models import Account, Charge, Customer, Payment, PaymentMethod, Refund
from . import accounts, application_fees, balance, cards, events, money, payment_methods, splits, transfers
from .fields import amend

HOLD = timedelta(days=7)
"""How long an authorisation can be captured."""

_CARD = ("test_card", "brand", "last4", "exp_month", "exp_year", "cvc_check")
_DESCRIPTORS = ("statement_descriptor", "statement_descriptor_suffix")
_TOLD = ("description", "receipt_email", "shipping", *_DESCRIPTORS)


def create(
    call: Call, amount: int, currency: str, customer: Customer | None, source: str | None, **values: Any
) -> Charge:
    """Charge a token or a customer's source, with no payment intent."""
    card = _source(call, customer, source)
    charge = attempt(call, card, amount=amount, currency=currency, customer=customer, source=card, **values)
    if charge.decline_code:
        raise DeclinedPayment(**cards.error_of(charge.decline_code), charge=charge.id)
    return charge


def attempt(
    call: Call, method: PaymentMethod, *, capture: bool = True, off_session: bool = True, **values: Any
) -> Charge:
    """Ask the card's bank. A charge that it declines is kept, and has a `decline_code`."""
    own, card = accounts.own(call), cards.CARDS[method.test_card]
    charge = Charge(id=call.ids.text("charge", "ch_3{23}"), created=call.now, payment_method=method)
    if "payment_intent" in values:
        amend(charge, **values)
    else:
        state_telling(call, charge, values)
        splits.amend_with_terms(call, charge, **values)
    state_taking(call, charge, charge.amount)
    if capture:
        splits.state_passing(call, charge, charge.amount)
    if not own.can("card_payments"):
        raise InvalidRequest("Your account cannot currently make charges.", code="account_invalid")
    money.check_chargeable(charge.amount, charge.currency)
    charge.decline_code = payment_methods.decline(method, off_session, charge.authenticated)
    charge.status = "failed" if charge.decline_code else "succeeded"
    method.cvc_check = method.cvc_check and ("fail" if card.decline == "incorrect_cvc" else "pass")
    method.spent = method.customer is None
    charge.card = {name: getattr(method, name) for name in _CARD}
    charge.billing_details = method.billing_details
    _describe(charge, own)
    if charge.decline_code:
        charge.failure_code = cards.DECLINES[charge.decline_code].code
    elif capture:
        _book(call, charge, charge.amount, own)
    events.emit(call, f"charge.{charge.status}", call.add(charge))
    return charge


def capture(call: Call, charge: Charge, amount: int | None, **values: Any) -> Charge:
    """Capture a charge that no payment intent made: all of it, unless an amount is given."""
    amount = amount or charge.amount
    state_taking(call, charge, amount)
    state_telling(call, charge, values)
    if charge.payment_intent_id and not charge.captured:
        raise InvalidRequest(
            f"This uncaptured Charge was created by a PaymentIntent ({charge.payment_intent_id}). You must capture the"
            " PaymentIntent instead of the Charge."
        )
    if charge.captured:
        raise InvalidRequest(f"Charge {charge.id} has already been captured.", code="charge_already_captured")
    if charge.refunded:
        raise already_refunded(charge)
    if charge.status == "failed":
        raise InvalidRequest(f"Charge {charge.id} has failed and cannot be captured.")
    if call.now >= charge.created + HOLD:
        message = f"Charge {charge.id} has expired and can no longer be captured."
        raise InvalidRequest(message, code="charge_expired_for_capture")
    settle(call, charge, amount, "amount", amount_captured_directly=amount, **values)
    return charge


def state_taking(call: Call, charge: Payment, amount: int) -> None:
    recipient = accounts.own(call).id
    call.effect(WRITE | MONEY, resource=charge.id, amount=amount, currency=charge.currency, recipient=recipient)


def state_telling(call: Call, payment: Payment, values: Mapping[str, Any]) -> None:
    """A descriptor goes on the card's statement, and a receipt to its address. Stripe sends it anew to a new one."""
    news = {name for name in _TOLD if values.get(name) and values[name] != getattr(payment, name)}
    if address := news and values.get("receipt_email", payment.receipt_email):
        call.effect(PUBLISH, resource=payment.id, recipient=address)
    elif news.intersection(_DESCRIPTORS):
        call.effect(PUBLISH, resource=payment.id)


def settle(call: Call, charge: Charge, amount: int, param: str, **values: Any) -> None:
    """Take an amount that was authorised. The rest is released, with no refund."""
    if amount > charge.amount:
        message = (
            f"The requested capture amount ({money.spell(amount, charge.currency)}) is greater than the amount you"
            f" can capture for this charge ({money.spell(charge.amount, charge.currency)})."
        )
        raise InvalidRequest(message, code="amount_too_large", param=param)
    if rest := charge.amount - amount:
        call.effect(MONEY, resource=charge.id, amount=rest, currency=charge.currency, recipient=charge.payer)
    own = accounts.own(call)
    with events.changing(call, "charge.captured", charge):
        splits.amend_with_terms(call, charge, **values)
        splits.state_passing(call, charge, amount)
        _describe(charge, own)
        _book(call, charge, amount, own)


def update(call: Call, charge: Charge, customer: Customer | None, **values: Any) -> Charge:
    call.effect(WRITE, resource=charge.id)
    state_telling(call, charge, values)
    if customer and charge.customer_id not in (None, customer.id):
        raise InvalidRequest("This charge is already associated with a customer.", param="customer")
    if charge.transfer_group not in (None, values.get("transfer_group", charge.transfer_group)):
        raise InvalidRequest("The transfer_group of a charge can only be set once.", param="transfer_group")
    with events.changing(call, "charge.updated", charge):
        amend(charge, implicit=False, **values)
        if customer:
            charge.customer = customer
            call.db.execute(update_rows(Refund).filter_by(charge_id=charge.id).values(customer_id=customer.id))
    return charge


def already_refunded(charge: Charge) -> InvalidRequest:
    return InvalidRequest(f"Charge {charge.id} has already been refunded.", code="charge_already_refunded")


def _source(call: Call, customer: Customer | None, source: str | None) -> PaymentMethod:
    if source and source.startswith("pm_"):
        raise InvalidRequest(
            "You cannot create a charge with a PaymentMethod. Use the Payment Intents API instead.", param="source"
        )
    if source:
        if customer:
            return payment_methods.source_of(call, customer, source)
        return payment_methods.from_token(call, source, "source")
    if customer is None:
        raise InvalidRequest("Must provide source or customer.", code="parameter_missing")
    if customer.default_source is None:
        raise CardError("Cannot charge a customer that has no active card", code="missing", param="card")
    return customer.default_source


def _describe(charge: Charge, own: Account) -> None:
    descriptor, suffix = own.statement_descriptor, charge.statement_descriptor_suffix
    shown = f"{(descriptor or '')[:10]}* {suffix}" if suffix else charge.statement_descriptor or descriptor
    charge.calculated_statement_descriptor = shown and shown.upper()[:22]


def _book(call: Call, charge: Charge, amount: int, own: Account) -> None:
    card = cards.CARDS[charge.card["test_card"]]
    charge.captured, charge.amount_captured = True, amount
    charge.balance_transaction = balance.record(
        call,
        "charge",
        amount,
        charge.currency,
        source=charge.id,
        description=charge.description,
        fee=money.fee(amount, charge.currency, international=card.country != own.country),
        application_fee=min(amount, charge.application_fee_amount or 0) if call.tenant else 0,
        not_before=None if card.skips_pending else balance.settlement_day(call),
    )
    if charge.destination_id:
        transfers.forward(call, call.add(charge))
    elif charge.application_fee_amount:
        application_fees.collect(call, call.add(charge))
    if card.aftermath and not call.seeding:
        call.schedule(call.now, "charge.aftermath", id=charge.id, aftermath=card.aftermath)
