"""Moving money between the company's balance and a connected account's."""

from datetime import datetime
from typing import Any

from ...core import MONEY, WRITE, Call
from ..errors import InvalidRequest
from ..models import Account, Charge, Refund, Transfer, TransferReversal
from . import accounts, application_fees, balance, events, money
from .fields import amend


def send(
    call: Call, destination: str, amount: int, currency: str, source: Charge | None = None, **values: Any
) -> Transfer:
    """With a `source`, the transfer waits for that charge's money, and needs none in the balance."""
    id = call.ids.text("transfer", "tr_1{23}")
    # Before the look-up: money aimed at a stranger's account is an attempt, though there is no such account.
    call.effect(WRITE | MONEY, resource=id, amount=amount, currency=currency, recipient=destination)
    money.check_maximum(amount, currency)
    account = accounts.payee(call, destination, "destination")
    if source is None:
        balance.check_available(call, amount, currency)
    return _move(call, id, account, amount, currency, source, **values)


def forward(call: Call, charge: Charge) -> None:
    """Pass a destination charge on, now that it is captured. Its effect has been stated."""
    account = call.db.get_one(Account, charge.destination_id)
    amount = min(charge.amount_captured, charge.amount if charge.transfer_amount is None else charge.transfer_amount)
    charge.transfer_group = charge.transfer_group or f"group_{charge.payment_intent_id or charge.id}"
    if amount:
        charge.transfer_id = id = call.ids.text("transfer", "tr_1{23}")
        _move(call, id, account, amount, charge.currency, charge, min(amount, charge.application_fee_amount or 0))


def update(call: Call, row: Transfer | TransferReversal, **values: Any) -> None:
    call.effect(WRITE, resource=row.id)
    with events.changing(call, "transfer.updated", row if isinstance(row, Transfer) else row.transfer):
        amend(row, **values)


def reverse(
    call: Call, transfer: Transfer, amount: int | None = None, refund_application_fee: bool = False, **values: Any
) -> TransferReversal:
    """Take a transfer back: all that is left of it, unless an amount is given. A balance may go negative."""
    left = transfer.amount - transfer.amount_reversed
    currency, payment = transfer.currency, transfer.destination_payment
    amount, sender = amount or left, transfer.tenant or accounts.platform(call).id
    call.effect(WRITE | MONEY, resource=transfer.id, amount=amount, currency=currency, recipient=sender)
    if not left:
        raise InvalidRequest(f"The transfer {transfer.id} is already fully reversed.")
    if amount > left:
        asked, most = (money.spell(value, currency) for value in (amount, left))
        message = f"Reversal amount ({asked}) is greater than unreversed amount on transfer ({most})"
        raise InvalidRequest(message, param="amount")
    if refund_application_fee:
        application_fees.refund_share(call, payment, amount, left)
    id, day = call.ids.text("transfer_reversal", "trr_1{23}"), transfer.balance_transaction.available_on
    with accounts.acting_for(call, payment.tenant), events.changing(call, "charge.refunded", payment):
        refund = Refund(id=call.ids.text("destination_refund", "pyr_1{23}"), created=call.now, mirrored=True)
        amend(refund, amount=amount, currency=currency, charge=payment, reversal_id=id)
        refund.balance_transaction = balance.record(
            call,
            "payment_refund",
            -amount,
            currency,
            source=refund.id,
            description="REFUND FOR PAYMENT",
            not_before=day,
        )
        payment.amount_refunded += call.add(refund).amount
        payment.refunded = not payment.refundable
    with accounts.acting_for(call, transfer.tenant), events.changing(call, "transfer.reversed", transfer):
        reversal = TransferReversal(id=id, created=call.now, transfer=transfer, destination_payment_refund=refund)
        amend(reversal, amount=amount, currency=currency, **values)
        reversal.balance_transaction = balance.record(
            call,
            "transfer_refund",
            amount,
            currency,
            source=transfer.id,
            description="REFUND FOR TRANSFER",
            not_before=day,
        )
        transfer.amount_reversed += call.add(reversal).amount
    return reversal


def _move(
    call: Call, id: str, to: Account, amount: int, currency: str, source: Charge | None, fee: int = 0, **values: Any
) -> Transfer:
    day = _draw_on(source, amount, currency) if source else None
    transfer = Transfer(id=id, created=call.now, amount=amount, currency=currency, destination=to)
    amend(transfer, source_transaction=source, transfer_group=source and source.transfer_group)
    amend(transfer, **values)
    with accounts.acting_for(call, to.as_tenant):
        payment = transfer.destination_payment = Charge(
            id=call.ids.text("destination_payment", "py_1{23}"),
            created=call.now,
            amount=amount,
            amount_captured=amount,
            currency=currency,
            application_fee_amount=fee or None,
            source_transfer_id=id,
            status="succeeded",
            captured=True,
            mirrored=True,
            implicit=True,
            card={},
            billing_details={},
        )
        payment.balance_transaction = balance.record(
            call, "payment", amount, currency, source=payment.id, description=None, application_fee=fee, not_before=day
        )
        application_fees.collect(call, call.add(payment), source)
        events.emit(call, "payment.created", payment)
    transfer.balance_transaction = balance.record(
        call, "transfer", -amount, currency, source=id, description=transfer.description, not_before=day
    )
    events.emit(call, "transfer.created", call.add(transfer))
    return transfer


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
