"""Disputes, from the bank's claim to its decision, and its early warnings of fraud."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from ...core import DESTRUCTIVE, MONEY, PUBLISH, WRITE, Call
from ..declaration import api
from ..errors import InvalidRequest
from ..models import Charge, Dispute, EarlyFraudWarning
from . import balance, events, files, money, timing
from .fields import amend, merged

MAX_EVIDENCE = 150_000
FILES = (
    *("cancellation_policy", "customer_communication", "customer_signature", "duplicate_charge_documentation"),
    *("receipt", "refund_policy", "service_documentation", "shipping_documentation", "uncategorized_file"),
)
"""The pieces of evidence that are uploads."""

_TIME_TO_RESPOND = timedelta(days=10, seconds=-1)
_TEST_VERDICTS = {"winning_evidence": "won", "losing_evidence": "lost"}


@api.job("charge.aftermath", effect=MONEY)
def follow(call: Call, id: str, aftermath: str) -> None:
    """What a test card's bank does right after each payment."""
    charge = call.get(Charge, id)
    if charge and aftermath == "warning":
        warn(call, charge)
    elif charge and charge.refundable:
        open_(call, charge, "fraudulent" if aftermath == "inquiry" else aftermath, inquiry=aftermath == "inquiry")


def warn(call: Call, charge: Charge, fraud_type: str = "made_with_stolen_card") -> EarlyFraudWarning:
    warning = EarlyFraudWarning(id=call.ids.text("early_fraud_warning", "issfr_1{23}"), created=call.now)
    warning.charge, warning.payment_intent_id, warning.fraud_type = charge, charge.payment_intent_id, fraud_type
    events.emit(call, "radar.early_fraud_warning.created", call.add(warning))
    return warning


def open_(call: Call, charge: Charge, reason: str, *, inquiry: bool = False, **values: Any) -> Dispute:
    """The bank takes back all that was not refunded, and Stripe takes a fee."""
    if not (charge.captured and charge.refundable) or charge.dispute_id:
        raise InvalidRequest(f"Charge {charge.id} has no money left to dispute.")
    dispute = Dispute(
        id=call.ids.text("dispute", "dp_1{23}"),
        created=call.now,
        amount=charge.refundable,
        currency=charge.currency,
        reason=reason,
        status="warning_needs_response" if inquiry else "needs_response",
        due_by=balance.midnight(call.now) + _TIME_TO_RESPOND,
        charge=charge,
        payment_intent_id=charge.payment_intent_id,
    )
    amend(dispute, **values)
    charge.dispute_id = call.add(dispute).id
    if not inquiry:
        _book(call, dispute, -1, "withdrawal")
    events.emit(call, "charge.dispute.created", dispute)
    if not inquiry:
        events.emit(call, "charge.dispute.funds_withdrawn", dispute)
    timing.plan(call, dispute.due_by, "dispute.lapse", dispute.id)
    return dispute


def respond(
    call: Call,
    dispute: Dispute,
    evidence: Mapping[str, str | None] | None = None,
    submit: bool | None = None,
    **values: Any,
) -> Dispute:
    """Evidence goes to the bank at once, and only once, unless `submit` is false."""
    call.effect(WRITE, resource=dispute.id)
    submit = bool(evidence if submit is None else submit)
    if submit:
        call.effect(PUBLISH, resource=dispute.id)
    if evidence or submit:
        _check_open(dispute)
    with events.changing(call, "charge.dispute.updated", dispute):
        amend(dispute, evidence=merged(dispute.evidence, evidence or {}), **values)
        if sum(map(len, dispute.evidence.values())) > MAX_EVIDENCE:
            message = f"The combined character count of all evidence fields may not exceed {MAX_EVIDENCE:,}."
            raise InvalidRequest(message, param="evidence")
        for name in dispute.evidence.keys() & FILES if evidence or submit else ():
            files.for_account(call, dispute.evidence[name], f"evidence[{name}]").shared |= submit
        if submit:
            dispute.status, dispute.submitted = dispute.status.replace("needs_response", "under_review"), True
    if submit and not call.seeding and (verdict := _TEST_VERDICTS.get(dispute.evidence.get("uncategorized_text", ""))):
        call.schedule(call.now, "dispute.decide", id=dispute.id, verdict=verdict)
    return dispute


def accept(call: Call, dispute: Dispute) -> Dispute:
    """Give the money up for good."""
    details = {"resource": dispute.id, "currency": dispute.currency, "recipient": dispute.charge.payer}
    call.effect(WRITE | MONEY | DESTRUCTIVE, amount=dispute.amount, **details)
    _check_open(dispute)
    dispute.accepted = True
    decide(call, dispute.id, "lost")
    return dispute


@api.job("dispute.lapse")
def lapse(call: Call, id: str) -> None:
    if (dispute := call.get(Dispute, id)) and dispute.status.endswith("needs_response"):
        decide(call, id, "lost")


@api.job("dispute.decide", effect=MONEY)
def decide(call: Call, id: str, verdict: str) -> None:
    dispute = call.db.get_one(Dispute, id)
    dispute.status = "warning_closed" if dispute.inquiry else verdict
    if dispute.status == "won":
        _book(call, dispute, 1, "reversal")
        events.emit(call, "charge.dispute.funds_reinstated", dispute)
    events.emit(call, "charge.dispute.closed", dispute)


def _check_open(dispute: Dispute) -> None:
    if dispute.status.endswith("under_review"):
        raise InvalidRequest("Evidence has already been submitted for this dispute, and can no longer be changed.")
    if not dispute.status.endswith("needs_response"):
        raise InvalidRequest("This dispute is already closed")


def _book(call: Call, dispute: Dispute, sign: int, what: str) -> None:
    """Stripe keeps its fee, also when the dispute is won."""
    balance.record(
        call,
        "adjustment",
        sign * dispute.amount,
        dispute.currency,
        source=dispute.id,
        description=f"Chargeback {what} for {dispute.charge.id}",
        fee=money.dispute_fee(dispute.currency) if sign < 0 else 0,
        not_before=balance.settlement_day(call),
    )
