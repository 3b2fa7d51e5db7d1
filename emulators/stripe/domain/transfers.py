"""Sending money from the balance to a connected account."""

from datetime import datetime
from typing import Any

from ...core import MONEY, WRITE, Call
from ..errors import InvalidRequest, no_such
from ..models import Account, Charge, Transfer
from . import balance, events, money
from .fields import amend


def send(
    call: Call, destination: str, amount: int, currency: str, source: Charge | None = None, **values: Any
) -> Transfer:
    """With a `source`, the transfer waits for that charge's money, and needs none in the balance."""
    id = call.ids.text("transfer", "tr_1{23}")
    # Before the look-up: money aimed at a stranger's account is an attempt, though there is no such account.
    call.effect(WRITE | MONEY, resource=id, amount=amount, currency=currency, recipient=destination)
    money.check_maximum(amount, currency)
    account = _destination(call, destination)
    if source is None and amount > balance.current(call).available.get(currency, 0):
        raise InvalidRequest(
            "You have insufficient funds in your Stripe account for this transfer. Your card balance is too low.  You"
            " can use the /v1/balance endpoint to view your Stripe balance (for more details, see"
            " stripe.com/docs/api#balance).",
            code="balance_insufficient",
        )
    not_before = _draw_on(source, amount, currency) if source else None
    transfer = Transfer(
        id=id,
        created=call.now,
        amount=amount,
        currency=currency,
        destination=account,
        destination_payment=call.ids.text("destination_payment", "py_1{23}"),
        source_transaction=source,
        transfer_group=source and source.transfer_group,
    )
    amend(transfer, **values)
    transfer.balance_transaction = balance.record(
        call, "transfer", -amount, currency, source=id, description=transfer.description, not_before=not_before
    )
    events.emit(call, "transfer.created", call.add(transfer))
    return transfer


def update(call: Call, transfer: Transfer, **values: Any) -> Transfer:
    call.effect(WRITE, resource=transfer.id)
    with events.changing(call, "transfer.updated", transfer):
        amend(transfer, **values)
    return transfer


def _destination(call: Call, id: str) -> Account:
    account = call.get(Account, id)
    if account is None:
        raise no_such("destination", id, "destination")
    if not account.connected:
        raise InvalidRequest("The 'destination' param cannot be set to your own account.", param="destination")
    if account.capabilities.get("transfers") != "active":
        raise InvalidRequest(
            "Your destination account needs to have at least one of the following capabilities enabled: transfers,"
            " crypto_transfers, legacy_payments",
            code="insufficient_capabilities_for_transfer",
        )
    return account


def _draw_on(source: Charge, amount: int, currency: str) -> datetime:
    """Set aside part of a charge, and say when its money is there."""
    if source.balance_transaction is None:
        message = f"The source_transaction {source.id} has not been captured, so it cannot fund a transfer."
        raise InvalidRequest(message, param="source_transaction")
    if currency != source.currency:
        raise InvalidRequest(
            f"The currency of source_transaction's balance transaction ({source.currency}) must be the same as the"
            f" transfer currency ({currency}).",
            param="source_transaction",
        )
    if source.amount_transferred + amount > source.refundable:
        limit = money.spell(source.refundable, currency)
        raise InvalidRequest(
            f"Transfers using this transaction as a source must not exceed the source amount of {limit}."
        )
    source.amount_transferred += amount
    return source.balance_transaction.available_on
