"""Asking the card network for the money of a purchase back."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from ....core import PUBLISH, WRITE, Call
from ...declaration import api
from ...errors import InvalidRequest, missing
from ...models import CardDispute, CardTransaction, File
from .. import events, money, timing
from ..fields import amend, merged
from ..lookup import named
from . import purchases

DEADLINE = timedelta(days=110)
"""From the transaction."""

_NAMED: dict[str, type[File | CardTransaction]] = {
    **dict.fromkeys(("additional_documentation", "card_statement", "cash_receipt", "check_image"), File),
    "original_transaction": CardTransaction,
}


def create(call: Call, transaction: CardTransaction, **values: Any) -> CardDispute:
    id, due = call.ids.text("issuing_dispute", "idp_1{23}"), transaction.created + DEADLINE
    call.effect(WRITE, resource=transaction.id)
    if transaction.dispute_id or not transaction.refundable:
        message = "You can only dispute a capture that has been neither disputed nor fully refunded."
        raise InvalidRequest(message, param="transaction")
    if call.now >= due:
        raise InvalidRequest("A transaction can only be disputed within 110 days.", param="transaction")
    dispute = CardDispute(id=id, created=call.now, transaction=transaction, currency=transaction.currency)
    values.setdefault("amount", transaction.refundable)
    _set(call, dispute, **values)
    transaction.dispute_id = id
    events.emit(call, "issuing_dispute.created", call.add(dispute))
    timing.plan(call, due, "issuing_dispute.expire", id)
    return dispute


def update(call: Call, dispute: CardDispute, **values: Any) -> CardDispute:
    call.effect(WRITE, resource=dispute.id)
    if values.keys() - {"metadata"}:
        _check_open(dispute)
    with events.changing(call, "issuing_dispute.updated", dispute):
        _set(call, dispute, **values)
    return dispute


def submit(call: Call, dispute: CardDispute, **values: Any) -> CardDispute:
    call.effect(WRITE | PUBLISH, resource=dispute.id)
    _check_open(dispute)
    if not (reason := dispute.evidence.get("reason")):
        raise missing("evidence[reason]")
    if "explanation" not in dispute.evidence.get(reason, {}):
        raise missing(f"evidence[{reason}][explanation]")
    for row in _attached(call, dispute.evidence):
        if isinstance(row, File):
            row.shared = True
    amend(dispute, status="submitted", submitted=True, **values)
    events.emit(call, "issuing_dispute.submitted", dispute)
    return dispute


def decide(call: Call, dispute: CardDispute, status: str) -> None:
    """What the network does. Only a seed can have it happen."""
    dispute.status = status
    if status == "won":
        dispute.transaction.amount_refunded += dispute.amount
        purchases.book(call, "issuing_dispute", dispute.amount, dispute.currency, dispute.id)
        events.emit(call, "issuing_dispute.funds_reinstated", dispute)
    events.emit(call, "issuing_dispute.closed", dispute)


@api.job("issuing_dispute.expire")
def time_out(call: Call, id: str) -> None:
    if (dispute := call.get(CardDispute, id)) and dispute.status == "unsubmitted":
        decide(call, dispute, "expired")


def _check_open(dispute: CardDispute) -> None:
    if dispute.status != "unsubmitted":
        raise InvalidRequest(f"This dispute has a status of {dispute.status}, and can no longer be changed.")


def _set(call: Call, dispute: CardDispute, evidence: Mapping[str, Any] | None = None, **values: Any) -> None:
    if values.get("amount", 0) > (most := dispute.transaction.refundable):
        raise InvalidRequest(f"You can dispute at most {money.spell(most, dispute.currency)}.", param="amount")
    _attached(call, evidence or {})
    amend(dispute, evidence=merged(dispute.evidence, evidence or {}), **values)


def _attached(call: Call, evidence: Mapping[str, Any]) -> list[object]:
    """The objects that evidence names, each of which must exist."""
    return [
        named(call, _NAMED[name], facts[name], f"evidence[{reason}][{name}]")
        for reason, facts in evidence.items()
        if isinstance(facts, dict)
        for name in _NAMED.keys() & facts.keys()
    ]
