"""Planting cards, payments and refunds."""

from contextlib import suppress
from typing import Any

from ....emulators.stripe import models
from ....emulators.stripe.api.disputes import Evidence
from ....emulators.stripe.domain import (
    cards,
    charges,
    disputes,
    payment_intents,
    payment_methods,
    refunds,
    setup_intents,
)
from ....emulators.stripe.errors import DeclinedPayment
from ....scorer.errors import suggest
from ...planter import Planter
from . import entries
from .made import arguments

USUAL_CARDS = {"failed": "chargeDeclined", "requires_action": "authenticationRequired"}

_NOT_SENT = (
    *("status", "intent", "charge", "card", "amount_captured", "destination"),
    *("refunds", "disputes", "early_fraud_warning"),
)


def save_card(planter: Planter, entry: entries.Card, customer: models.Customer) -> None:
    call = planter.call
    call.ids.fix("payment_method", entry.id)
    card = payment_methods.mint(call, _test_card(planter, entry.card), **arguments(entry, "card", "default"))
    payment_methods.attach(call, card, customer)
    if entry.default or customer.default_payment_method is None:
        customer.default_payment_method = card
    if card.is_source and (entry.default or customer.default_source is None):
        customer.default_source = card
    planter.refer(entry, card, card.id)


def plant_payment(
    planter: Planter, entry: entries.Payment, customer: models.Customer | None, own: models.Account
) -> None:
    call = planter.call
    values = {"currency": own.default_currency} | arguments(entry, *_NOT_SENT)
    if entry.destination:
        values["transfer_data"] = {"destination": entry.destination}
    if entry.status == "requires_capture" and call.now + charges.HOLD <= planter.start:
        raise planter.error("an authorisation lasts 7 days, so this one would have expired. Give it a later `at`.")
    if entry.amount_captured and entry.status != "succeeded":
        raise planter.error("only a payment that succeeded has an `amount_captured`.")
    row: models.PaymentIntent | models.Charge
    if entry.intent:
        row = _pay_by_intent(planter, entry, customer, values)
        charge, status = row.latest_charge, "failed" if row.last_payment_error else row.status
    else:
        row = charge = _pay_by_charge(planter, entry, customer, values)
        status = charge.status if charge.captured or charge.decline_code else "requires_capture"
    if status != entry.status:
        raise planter.error(f'this payment would have the status "{status}". Say so, or give it another card.')
    planter.refer(entry, row, row.id, charge=charge and charge.id, payment_intent=row.id if entry.intent else None)
    if charge:
        _follow(planter, entry, charge)
    elif entry.refunds or entry.disputes or entry.early_fraud_warning:
        raise planter.error("a payment that was never made can't be refunded or disputed.")


def plant_setup_intent(planter: Planter, entry: entries.SetupIntent, customer: models.Customer) -> None:
    call = planter.call
    call.ids.fix("setup_intent", entry.id)
    intent = setup_intents.create(call, customer=customer.id, payment_method_types=["card"], **arguments(entry, "card"))
    if entry.card:
        with suppress(DeclinedPayment):
            setup_intents.confirm(call, intent, payment_method=f"pm_card_{_test_card(planter, entry.card)}")
    planter.refer(entry, intent, intent.id)


def _follow(planter: Planter, entry: entries.Payment, charge: models.Charge) -> None:
    call = planter.call
    if entry.early_fraud_warning:
        disputes.warn(call, charge)
    for refund in planter.each(entry.refunds):
        call.ids.fix("refund", refund.id)
        issued = refunds.issue(call, charge, **arguments(refund))
        planter.refer(refund, issued, issued.id)
    for dispute in planter.each(entry.disputes):
        _plant_dispute(planter, dispute, charge)


def _plant_dispute(planter: Planter, entry: entries.Dispute, charge: models.Charge) -> None:
    call, waiting = planter.call, entry.status.endswith("needs_response")
    for name in entry.evidence.keys() - Evidence.__annotations__.keys():
        raise planter.error(f'a dispute has no evidence called "{name}".{suggest(name, Evidence.__annotations__)}')
    call.ids.fix("dispute", entry.id)
    dispute = disputes.open_(
        call, charge, entry.reason, inquiry=entry.status.startswith("warning"), metadata=entry.metadata
    )
    if waiting and dispute.due_by <= planter.start:
        raise planter.error(
            "a dispute must be answered within 9 days, so this one would be lost. Give it a later `at`."
        )
    disputes.respond(call, dispute, entry.evidence, submit=entry.status in ("under_review", "won"))
    if entry.status in ("won", "lost"):
        disputes.decide(call, dispute.id, entry.status)
    planter.refer(entry, dispute, dispute.id)


def _test_card(planter: Planter, name: str) -> str:
    if found := cards.by_name("pm_card_" + name.removeprefix("pm_card_").removeprefix("tok_"), "pm_card_"):
        return found
    raise planter.error(f'no test card is called "{name}".{suggest(name, cards.CARDS)}')


def _card_for(planter: Planter, entry: entries.Payment, customer: models.Customer | None) -> models.PaymentMethod:
    name = entry.card or USUAL_CARDS.get(entry.status)
    saved = planter.call.get(models.PaymentMethod, name) if name else customer and customer.default_payment_method
    return saved or payment_methods.mint(planter.call, _test_card(planter, name or "visa"), implicit=True)


def _pay_by_intent(
    planter: Planter, entry: entries.Payment, customer: models.Customer | None, values: dict[str, Any]
) -> models.PaymentIntent:
    call, confirmed = planter.call, entry.status in ("succeeded", "failed", "requires_capture", "requires_action")
    if entry.charge and (not confirmed or entry.status == "requires_action"):
        raise planter.error(f'a payment with the status "{entry.status}" has no charge to give an id.')
    if entry.status != "requires_payment_method":
        values["payment_method"] = _card_for(planter, entry, customer).id
    if entry.status == "requires_capture" or entry.amount_captured:
        values["capture_method"] = "manual"
    call.ids.fix("payment_intent", entry.id)
    call.ids.fix("charge", entry.charge)
    intent = payment_intents.create(call, customer=customer and customer.id, payment_method_types=["card"], **values)
    if confirmed:
        with suppress(DeclinedPayment):
            payment_intents.confirm(call, intent)
    if entry.amount_captured:
        payment_intents.capture(call, intent, entry.amount_captured)
    if entry.status == "canceled":
        payment_intents.cancel(call, intent, None)
    return intent


def _pay_by_charge(
    planter: Planter, entry: entries.Payment, customer: models.Customer | None, values: dict[str, Any]
) -> models.Charge:
    if entry.status not in ("succeeded", "failed", "requires_capture"):
        raise planter.error(f'only a payment intent can have the status "{entry.status}". Leave out `intent: false`.')
    call, card = planter.call, _card_for(planter, entry, customer)
    payment_methods.check_usable(card, customer)
    call.ids.fix("charge", entry.charge or entry.id)
    at_once = entry.status != "requires_capture" and not entry.amount_captured
    charge = charges.attempt(call, card, capture=at_once, customer=customer, **values)
    return charges.capture(call, charge, entry.amount_captured) if entry.amount_captured else charge
