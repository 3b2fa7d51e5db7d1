"""Giving money back."""

from typing import Any

from ...core import MONEY, WRITE, Call
from ..errors import InvalidRequest
from ..models import Charge, PaymentIntent, Refund
from . import balance, charges, events, money
from .fields import amend


def charge_of(intent: PaymentIntent) -> Charge:
    charge = intent.latest_charge
    if charge is None or charge.status == "failed":
        raise InvalidRequest(f"This PaymentIntent ({intent.id}) does not have a successful charge to refund.")
    return charge


def issue(
    call: Call,
    charge: Charge,
    amount: int | None = None,
    *,
    reverse_transfer: bool = False,
    refund_application_fee: bool = False,
    **values: Any,
) -> Refund:
    """Refund a charge: all that is left of it, unless an amount is given. Stripe keeps its fee."""
    amount = amount or charge.refundable
    call.effect(WRITE | MONEY, resource=charge.id, amount=amount, currency=charge.currency, recipient=charge.payer)
    _check(charge, amount)
    if reverse_transfer:
        raise InvalidRequest(
            f"Cannot reverse transfer on charge {charge.id} because it does not have an associated transfer."
        )
    if refund_application_fee:
        raise InvalidRequest(f"Attempting to refund_application_fee on {charge.id}, but it has no application fee.")
    refund = Refund(
        id=call.ids.text("refund", "re_3{23}"),
        created=call.now,
        amount=amount,
        currency=charge.currency,
        charge=charge,
        customer=charge.customer,
        payment_intent=charge.payment_intent,
        payment_method=charge.payment_method,
    )
    amend(refund, **values)
    if paid := charge.balance_transaction:
        description = "REFUND FOR CHARGE" + (f" ({charge.description})" if charge.description else "")
        refund.balance_transaction = balance.record(
            call,
            "refund",
            -amount,
            charge.currency,
            source=refund.id,
            description=description,
            not_before=paid.available_on,
        )
    events.emit(call, "refund.created", call.add(refund))
    with events.changing(call, "charge.refunded", charge):
        charge.amount_refunded += amount
        charge.refunded = not charge.refundable
    return refund


def update(call: Call, refund: Refund, **values: Any) -> Refund:
    call.effect(WRITE, resource=refund.id)
    with events.changing(call, "refund.updated", refund):
        amend(refund, **values)
    return refund


def _check(charge: Charge, amount: int) -> None:
    if charge.status == "failed":
        raise InvalidRequest(f"Charge {charge.id} has failed and cannot be refunded.", code="charge_not_refundable")
    if not charge.refundable:
        raise charges.already_refunded(charge)
    if charge.payment_intent_id and not charge.captured:
        raise InvalidRequest(
            f"This uncaptured Charge was created by a PaymentIntent ({charge.payment_intent_id}). You must cancel the"
            " PaymentIntent to reverse the authorization instead of refunding the Charge directly."
        )
    if amount > charge.refundable:
        asked, left = (money.spell(value, charge.currency) for value in (amount, charge.refundable))
        limit = "unrefunded amount on charge" if charge.amount_refunded else "charge amount"
        raise InvalidRequest(f"Refund amount ({asked}) is greater than {limit} ({left})", param="amount")
    if amount < charge.amount and not charge.captured:
        raise InvalidRequest(
            "You cannot partially refund an uncaptured charge. Instead, capture the charge for an amount less than the"
            " original amount",
            param="amount",
        )
