"""Adding money to the balance from a bank."""

from datetime import timedelta
from typing import Any

from ...core import DESTRUCTIVE, MONEY, WRITE, Call
from ..declaration import api
from ..errors import InvalidRequest, no_such
from ..models import Topup
from . import accounts, balance, events, money, timing
from .fields import amend

_TEST_SOURCES = {
    "tok_bypassPending": None,
    "btok_us_verified": None,
    "btok_us_verified_accountClosed": "account_closed",
    "btok_us_verified_debitNotAuthorized": "debit_not_authorized",
    "btok_us_verified_insufficientFunds": "insufficient_funds",
    "btok_us_verified_invalidCurrency": "invalid_currency",
    "btok_us_verified_noAccount": "no_account",
}


def create(call: Call, amount: int, currency: str, source: str | None = None, **values: Any) -> Topup:
    """From the account's own bank it arrives at the next midnight, and from a test token at once."""
    topup, own = Topup(id=call.ids.text("topup", "tu_1{23}"), created=call.now), accounts.own(call)
    call.effect(WRITE | MONEY, resource=topup.id, amount=amount, currency=currency, recipient=own.id)
    money.check_maximum(amount, currency)
    amend(topup, amount=amount, currency=currency, **values)
    if topup.destination_balance == "issuing":
        accounts.check_issuing(call, currency)
    if source in _TEST_SOURCES:
        topup.fails_with, topup.arrival_date = _TEST_SOURCES[source], call.now
    elif source:
        raise no_such("source", source, "source")
    elif bank := own.bank_for(currency):
        topup.fails_with, topup.arrival_date = bank.fails_with, balance.midnight(call.now) + timedelta(days=1)
    else:
        raise InvalidRequest(f"You have no bank account to top up from in that currency ({currency}).", param="source")
    events.emit(call, "topup.created", call.add(topup))
    if source:
        arrive(call, topup.id)
    else:
        timing.plan(call, topup.arrival_date, "topup.arrive", topup.id)
    return topup


def update(call: Call, topup: Topup, **values: Any) -> Topup:
    call.effect(WRITE, resource=topup.id)
    amend(topup, **values)
    return topup


def cancel(call: Call, topup: Topup) -> Topup:
    call.effect(WRITE | DESTRUCTIVE, resource=topup.id)
    if topup.status != "pending":
        raise InvalidRequest("Top-ups can only be canceled while they are pending.")
    topup.status, topup.canceled = "canceled", True
    events.emit(call, "topup.canceled", topup)
    return topup


@api.job("topup.arrive")
def arrive(call: Call, id: str) -> None:
    topup = call.get(Topup, id)
    if topup is None or topup.status != "pending":
        return
    topup.status = "failed" if topup.fails_with else "succeeded"
    if not topup.fails_with:
        booking: dict[str, Any] = {"description": topup.description, "balance_type": topup.destination_balance}
        topup.balance_transaction = balance.record(call, "topup", topup.amount, topup.currency, source=id, **booking)
    events.emit(call, f"topup.{topup.status}", topup)
