"""Sending money from the balance to a bank."""

from datetime import timedelta
from typing import Any

from ...core import DESTRUCTIVE, MONEY, WRITE, Call
from ..declaration import api
from ..errors import InvalidRequest
from ..models import BankAccount, Payout
from . import accounts, balance, events, money, timing
from .fields import amend
from .lookup import named

MAX_INSTANT = 999_900
FAILURE_MESSAGES = {
    "account_closed": "The bank account has been closed.",
    "debit_not_authorized": "Debit transactions are not approved on the bank account.",
    "insufficient_funds": "Your Stripe account has insufficient funds to cover the payout.",
    "invalid_currency": "The bank was unable to process this payout because of its currency.",
    "no_account": "The bank account details on file are probably incorrect. No bank account could be located.",
}


def send(
    call: Call, amount: int, currency: str, destination: str | None = None, method: str = "standard", **values: Any
) -> Payout:
    """A standard payout arrives at the next midnight. An instant one costs 1.5%."""
    id, own = call.ids.text("payout", "po_1{23}"), accounts.own(call)
    usual = own.bank_for(currency)
    recipient = destination or (usual.id if usual else None)
    call.effect(WRITE | MONEY, resource=id, amount=amount, currency=currency, recipient=recipient)
    money.check_maximum(amount, currency)
    if own.rejected or not own.onboarded:
        raise InvalidRequest("Payouts are not enabled for this account.", code="payouts_not_allowed")
    bank = named(call, BankAccount, destination, "destination") or usual
    if bank is None or bank.currency != currency:
        raise InvalidRequest(f"Sorry, you don't have any external accounts in that currency ({currency}).")
    if bank.status == "errored":
        message = "A payout to this bank account has failed. Update its details before you try again."
        raise InvalidRequest(message, code="bank_account_unusable", param="destination")
    if method == "instant" and amount > MAX_INSTANT:
        raise InvalidRequest(
            "Instant Payouts to bank accounts are only supported for amounts less than or equal to $9999"
        )
    fee = max(50, money.share(amount, 15, 1000)) if method == "instant" else 0
    balance.check_available(call, amount + fee, currency)
    return _start(call, Payout(id=id, amount=amount, destination=bank, method=method), fee, **values)


def update(call: Call, payout: Payout, **values: Any) -> Payout:
    call.effect(WRITE, resource=payout.id)
    with events.changing(call, "payout.updated", payout):
        amend(payout, **values)
    return payout


def cancel(call: Call, payout: Payout) -> Payout:
    _state_return(call, payout)
    if payout.status != "pending" or payout.amount < 0:
        raise InvalidRequest("Payouts can only be canceled while they are pending.")
    payout.canceled = True
    _give_back(call, payout, "canceled", "payout_cancel")
    return payout


def reverse(call: Call, payout: Payout, **values: Any) -> Payout:
    """Debit the bank account for what it was paid."""
    _state_return(call, payout)
    if call.tenant is None:
        raise InvalidRequest("Only payouts of connected accounts can be reversed.")
    if payout.status != "paid" or payout.amount < 0:
        raise InvalidRequest("Only a paid payout can be reversed. A pending one can be canceled.")
    if payout.reversed_by_id:
        raise InvalidRequest(f"The payout {payout.id} has already been reversed.")
    payout.reversed_by_id = id = call.ids.text("payout", "po_1{23}")
    debit = Payout(id=id, amount=-payout.amount, destination=payout.destination, method="standard")
    return _start(call, debit, 0, original_payout_id=payout.id, **values)


@api.job("payout.arrive")
def arrive(call: Call, id: str) -> None:
    payout = call.get(Payout, id)
    if payout is None or payout.status != "pending":
        return
    if code := payout.destination.fails_with:
        with events.changing(call, "account.external_account.updated", payout.destination):
            payout.failure_code, payout.destination.status = code, "errored"
        _give_back(call, payout, "failed", "payout_failure")
    else:
        payout.status = "paid"
        events.emit(call, "payout.paid", payout)


def _state_return(call: Call, payout: Payout) -> None:
    amount, own = abs(payout.amount), accounts.own(call).id
    call.effect(WRITE | MONEY | DESTRUCTIVE, resource=payout.id, amount=amount, currency=payout.currency, recipient=own)


def _start(call: Call, payout: Payout, fee: int, **values: Any) -> Payout:
    payout.created, payout.currency = call.now, payout.destination.currency
    payout.arrival_date = call.now if payout.method == "instant" else balance.midnight(call.now) + timedelta(days=1)
    amend(payout, **values)
    payout.balance_transaction = balance.record(
        call, "payout", -payout.amount, payout.currency, source=payout.id, description=payout.description, fee=fee
    )
    events.emit(call, "payout.created", call.add(payout))
    timing.plan(call, payout.arrival_date, "payout.arrive", payout.id)
    return payout


def _give_back(call: Call, payout: Payout, status: str, type: str) -> None:
    payout.status, fee = status, payout.balance_transaction.fee
    payout.failure_balance_transaction = balance.record(
        call, type, payout.amount, payout.currency, source=payout.id, description="REFUND FOR PAYOUT", fee=-fee
    )
    events.emit(call, f"payout.{status}", payout)
