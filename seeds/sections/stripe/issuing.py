"""Planting top-ups, and the cards that the company issues."""

from collections.abc import Sequence

from ....emulators.stripe import models
from ....emulators.stripe.domain import topups
from ....emulators.stripe.domain.issuing import cards, disputes, purchases
from ...planter import Planter
from . import entries
from .made import make

_ADDRESS = {"line1": "1 Main Street", "city": "Portland", "state": "ME", "postal_code": "04101", "country": "US"}


def plant_topups(planter: Planter, listed: Sequence[entries.Topup], currency: str) -> None:
    for entry in planter.each(listed):
        topup = make(planter, entry, "PostTopups", "topup", currency=currency)
        if entry.canceled:
            topups.cancel(planter.call, topup)
        elif topup.arrival_date <= planter.start:
            planter.call.now = topup.arrival_date
            topups.arrive(planter.call, topup.id)


def plant_cardholders(planter: Planter, listed: Sequence[entries.Cardholder], currency: str) -> None:
    for entry in planter.each(listed):
        first, _, last = entry.name.rpartition(" ")
        person = {"first_name": first or last, "last_name": last} if entry.type == "individual" else None
        usual = {"name": entry.name, "type": entry.type, "billing": {"address": _ADDRESS}, "individual": person}
        holder = make(planter, entry, "PostIssuingCardholders", "issuing_cardholder", **usual)
        for card in planter.each(entry.cards):
            _issue(planter, card, holder, currency)
        cards.update_holder(planter.call, holder, status=entry.status)


def _issue(planter: Planter, entry: entries.IssuedCard, holder: models.Cardholder, currency: str) -> None:
    status = "active" if entry.purchases or entry.status == "active" else "inactive"
    usual = {"cardholder": holder.id, "currency": currency, "type": "virtual", "status": status}
    card = make(planter, entry, "PostIssuingCards", "issuing_card", **usual)
    for purchase in planter.each(entry.purchases):
        _buy(planter, purchase, card)
    if entry.status not in ("active", card.status) or entry.cancellation_reason:
        why = {"cancellation_reason": entry.cancellation_reason} if entry.cancellation_reason else {}
        cards.update(planter.call, card, status=entry.status, **why)


def _buy(planter: Planter, entry: entries.Purchase, card: models.IssuedCard) -> None:
    call, plain = planter.call, entry.model_copy(update={"metadata": {}})
    authorization = make(planter, plain, "PostTestHelpersIssuingAuthorizations", "issuing_authorization", card=card.id)
    purchases.update(call, authorization, metadata=entry.metadata)
    if authorization.approved == (entry.status == "declined"):
        outcome = "approved" if authorization.approved else f"declined ({authorization.requests[0]['reason']})"
        raise planter.error(f"this purchase would be {outcome}. Change its `status`, the card or `issuing_balance`.")
    if entry.status != "captured" and (entry.refunded or entry.disputes):
        raise planter.error("only a purchase that was captured can be refunded or disputed.")
    if entry.status == "pending" and call.now + purchases.HOLD <= planter.start:
        raise planter.error("an authorisation lasts 7 days, so this one would have expired. Give it a later `at`.")
    if entry.status == "reversed":
        purchases.reverse(call, authorization, None)
    elif entry.status == "expired":
        purchases.expire(call, authorization)
    elif entry.status == "captured":
        transaction = purchases.capture(call, authorization, None)
        planter.refer(entry, authorization, authorization.id, transaction=transaction.id)
        if entry.refunded:
            purchases.refund(call, transaction, entry.refunded)
        for dispute in planter.each(entry.disputes):
            _dispute(planter, dispute, transaction)


def _dispute(planter: Planter, entry: entries.CardDispute, transaction: models.CardTransaction) -> None:
    dispute = make(planter, entry, "PostIssuingDisputes", "issuing_dispute", transaction=transaction.id)
    if entry.status != "unsubmitted":
        disputes.submit(planter.call, dispute)
    elif transaction.created + disputes.DEADLINE <= planter.start:
        disputes.time_out(planter.call, dispute.id)
    if entry.status in ("lost", "won"):
        disputes.decide(planter.call, dispute, entry.status)
