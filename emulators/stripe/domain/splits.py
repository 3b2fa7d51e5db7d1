"""A payment's terms for Connect: where it goes on to, and what the company keeps."""

from collections.abc import Mapping
from typing import Any

from ...core import MONEY, Call
from ..errors import InvalidRequest, exclusive, missing, no_such
from ..models import Account, Payment
from . import accounts
from .fields import amend

TERMS = ("application_fee_amount", "destination_id", "on_behalf_of_id", "onward_stated", "transfer_amount")


def amend_with_terms(
    call: Call,
    payment: Payment,
    transfer_data: Mapping[str, Any] | None = None,
    on_behalf_of: str | None = None,
    **values: Any,
) -> None:
    """`amend`, which states how much more of the payment will go to another account."""
    before, currency = _passed_on(payment, payment.amount), payment.currency
    if transfer_data:
        payment.destination_id = transfer_data.get("destination", payment.destination_id)
        payment.transfer_amount = transfer_data.get("amount", payment.transfer_amount)
    amend(payment, **values)
    if currency != payment.currency:
        before = payment.onward_stated = 0
    _state(call, payment, _passed_on(payment, payment.amount) - before)
    if transfer_data:
        if payment.destination_id is None:
            raise missing("transfer_data[destination]")
        with call.db.no_autoflush:
            accounts.payee(call, payment.destination_id, "transfer_data[destination]")
    if on_behalf_of:
        payment.on_behalf_of_id = merchant(call, on_behalf_of).id
    _check(call, payment)


def state_passing(call: Call, payment: Payment, taken: int) -> None:
    """Terms that a seed set were never stated, so the call that takes the money does that."""
    _state(call, payment, _passed_on(payment, taken) - (payment.onward_stated or 0))


def _state(call: Call, payment: Payment, more: int) -> None:
    if more > 0 and not call.seeding:
        to = payment.destination_id
        call.effect(MONEY, resource=payment.id, amount=more, currency=payment.currency, recipient=to)
        payment.onward_stated = (payment.onward_stated or 0) + more


def _passed_on(payment: Payment, taken: int) -> int:
    if payment.destination_id is None:
        return 0
    amount = taken if payment.transfer_amount is None else min(taken, payment.transfer_amount)
    return max(0, amount - (payment.application_fee_amount or 0))


def merchant(call: Call, id: str) -> Account:
    account = call.get(Account, id)
    if account is None or account.deleted or call.tenant or not account.connected:
        raise no_such("on_behalf_of", id, "on_behalf_of")
    if not account.can("card_payments"):
        raise InvalidRequest(
            "You cannot create a charge with the `on_behalf_of` parameter set to a connected account without the"
            " `card_payments` capability enabled.",
            param="on_behalf_of",
        )
    return account


def _check(call: Call, payment: Payment) -> None:
    fee = payment.application_fee_amount
    if payment.destination_id and call.tenant:
        raise InvalidRequest("Cannot use transfer_data on a connected account's payment.", param="transfer_data")
    if fee is not None and not (payment.destination_id or call.tenant):
        raise InvalidRequest(
            "Can only apply an application_fee_amount when the PaymentIntent is attempting a direct payment (using an"
            " OAuth key or Stripe-Account header) or destination payment (using `transfer_data[destination]`).",
            param="application_fee_amount",
        )
    if fee is not None and payment.transfer_amount is not None:
        raise exclusive("application_fee_amount", "transfer_data[amount]")
    if payment.transfer_amount and payment.transfer_amount > payment.amount:
        message = "The transfer_data[amount] must be less than or equal to the amount of the payment."
        raise InvalidRequest(message, param="transfer_data[amount]")
