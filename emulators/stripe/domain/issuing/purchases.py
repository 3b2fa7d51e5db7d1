"""What a merchant does with an issued card: an authorisation holds money, and a transaction moves it."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from sqlalchemy import func, select

from ....core import MONEY, WRITE, Call, unix
from ...declaration import api
from ...errors import InvalidRequest
from ...models import Authorization, BalanceTransaction, CardTransaction, IssuedCard, Purchase
from .. import accounts, balance, events, money, timing
from ..fields import amend
from . import cards, controls, merchants

HOLD = timedelta(days=7)

_UPDATED = "issuing_authorization.updated"
_INHERITED = ("currency", "merchant_data", "wallet", "card_id", "cardholder_id")


def authorize(
    call: Call, card: IssuedCard, amount: int, merchant_data: Mapping[str, Any], **values: Any
) -> Authorization:
    """One that is declined is kept too, closed."""
    id = call.ids.text("issuing_authorization", "iauth_1{23}")
    authorization = Authorization(id=id, created=call.now, amount=0, card=card, **_at(card, merchant_data), **values)
    authorization.approved = _request(call, authorization, amount)
    if not authorization.approved:
        authorization.status, authorization.amount = "closed", amount
    else:
        timing.plan(call, call.now + HOLD, "issuing_authorization.expire", id)
    events.emit(call, "issuing_authorization.created", call.add(authorization))
    payments = select(func.count(Authorization.id)).filter_by(card_id=card.id, approved=True)
    if authorization.approved and card.cancel_after and call.first(payments) == card.cancel_after:
        cards.retire(call, card)
    return authorization


def increment(call: Call, authorization: Authorization, amount: int) -> Authorization:
    _check_status(authorization, "incremented", "pending")
    with events.changing(call, _UPDATED, authorization):
        _request(call, authorization, amount)
    return authorization


def capture(call: Call, authorization: Authorization, amount: int | None, close: bool = True) -> CardTransaction:
    """A merchant may take more than is held, and may come late. Neither can be declined."""
    call.effect(WRITE, resource=authorization.id)
    amount = amount or authorization.held or authorization.amount
    if amount > authorization.held:
        _state(call, authorization, authorization.held - amount)
    _check_status(authorization, "captured", "pending", "expired")
    with events.changing(call, _UPDATED, authorization):
        _release(call, authorization, authorization.held if close else min(amount, authorization.held))
        transaction = _transact(call, _following(call, authorization, -amount, authorization.id))
        if not authorization.held:
            authorization.status = "closed"
    return transaction


def reverse(call: Call, authorization: Authorization, amount: int | None) -> Authorization:
    amount = amount or authorization.held
    _state(call, authorization, amount)
    _check_status(authorization, "reversed", "pending")
    _check_most(amount, authorization.held, authorization.currency, "reverse_amount")
    with events.changing(call, _UPDATED, authorization):
        _release(call, authorization, amount)
        authorization.amount -= amount
        if not authorization.held:
            authorization.status = "closed" if authorization.amount else "reversed"
    return authorization


def expire(call: Call, authorization: Authorization) -> Authorization:
    _state(call, authorization, authorization.held)
    _check_status(authorization, "expired", "pending")
    with events.changing(call, _UPDATED, authorization):
        _release(call, authorization, authorization.held)
        authorization.status = "expired"
    return authorization


@api.job("issuing_authorization.expire", effect=MONEY)
def time_out(call: Call, id: str) -> None:
    if (authorization := call.get(Authorization, id)) and authorization.status == "pending":
        expire(call, authorization)


def force(call: Call, card: IssuedCard, amount: int, merchant_data: Mapping[str, Any]) -> CardTransaction:
    """A capture, or if positive a refund, with no authorisation. No control stops it."""
    transaction = _blank(call, amount, **_at(card, merchant_data))
    _state(call, transaction, amount)
    return _transact(call, transaction)


def refund(call: Call, captured: CardTransaction, amount: int | None) -> CardTransaction:
    amount = amount or captured.refundable
    _state(call, captured, amount)
    if not captured.refundable:
        raise InvalidRequest(f"The transaction {captured.id} is a refund, or has already been refunded.")
    _check_most(amount, captured.refundable, captured.currency, "refund_amount")
    captured.amount_refunded += amount
    return _transact(call, _following(call, captured, amount, captured.authorization_id))


def update(call: Call, purchase: Purchase, **values: Any) -> None:
    call.effect(WRITE, resource=purchase.id)
    type = _UPDATED if isinstance(purchase, Authorization) else "issuing_transaction.updated"
    with events.changing(call, type, purchase):
        amend(purchase, **values)


def book(call: Call, type: str, amount: int, currency: str, source: str) -> BalanceTransaction:
    return balance.record(call, type, amount, currency, source=source, description=None, balance_type="issuing")


def _at(card: IssuedCard, merchant_data: Mapping[str, Any]) -> dict[str, Any]:
    owners = {"card_id": card.id, "cardholder_id": card.cardholder_id}
    return owners | {"currency": card.currency, "merchant_data": merchants.describe(merchant_data)}


def _state(call: Call, purchase: Purchase, change: int) -> None:
    """What the balance loses goes to the merchant."""
    to = purchase.merchant if change < 0 else accounts.own(call).id
    call.effect(WRITE | MONEY, resource=purchase.id, amount=abs(change), currency=purchase.currency, recipient=to)
    money.check_maximum(abs(change), purchase.currency)


def _request(call: Call, authorization: Authorization, amount: int) -> bool:
    _state(call, authorization, -amount)
    reason = controls.verdict(call, authorization, amount)
    authorization.requests = [*authorization.requests, {"amount": amount, "created": unix(call.now), "reason": reason}]
    if reason == controls.APPROVED:
        authorization.amount += amount
        authorization.held += amount
        book(call, "issuing_authorization_hold", -amount, authorization.currency, authorization.id)
    return reason == controls.APPROVED


def _release(call: Call, authorization: Authorization, amount: int) -> None:
    if amount:
        authorization.held -= amount
        book(call, "issuing_authorization_release", amount, authorization.currency, authorization.id)


def _blank(call: Call, amount: int, **columns: Any) -> CardTransaction:
    id, type = call.ids.text("issuing_transaction", "ipi_1{23}"), "capture" if amount < 0 else "refund"
    return CardTransaction(id=id, created=call.now, amount=amount, type=type, **columns)


def _following(call: Call, earlier: Purchase, amount: int, authorization: str | None) -> CardTransaction:
    return _blank(call, amount, authorization_id=authorization, **{name: getattr(earlier, name) for name in _INHERITED})


def _transact(call: Call, transaction: CardTransaction) -> CardTransaction:
    terms = (transaction.amount, transaction.currency, transaction.id)
    transaction.balance_transaction = book(call, "issuing_transaction", *terms)
    events.emit(call, "issuing_transaction.created", call.add(transaction))
    return transaction


def _check_status(authorization: Authorization, done: str, *allowed: str) -> None:
    if authorization.status not in allowed:
        raise InvalidRequest(f"This authorization cannot be {done} because it has a status of {authorization.status}.")


def _check_most(amount: int, most: int, currency: str, param: str) -> None:
    if amount > most:
        message = f"The amount ({money.spell(amount, currency)}) is more than is left ({money.spell(most, currency)})."
        raise InvalidRequest(message, param=param)
