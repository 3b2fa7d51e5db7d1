"""/v1/disputes and /v1/radar/early_fraud_warnings"""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, MONEY, PUBLISH, UNSET, Bundle, Call, unix
from ..arguments import Boolean, Clearable, Maybe, Metadata, Text, given
from ..declaration import api
from ..dialect.expansion import AS_IS, expandable
from ..domain import disputes
from ..domain.lookup import check_exists, find
from ..models import Charge, Dispute, EarlyFraudWarning, File, PaymentIntent
from ..paging import DatedPage, Listing, paginate
from .balance import booked

Piece = Annotated[str, Field(max_length=20000)] | None

_ONE, _WARNINGS = "/v1/disputes/{dispute}", "/v1/radar/early_fraud_warnings"
_READ, _WRITE = "disputes:read", "disputes:write"
_REASON_CODES = {"duplicate": "12.6", "fraudulent": "10.4", "product_not_received": "13.1"}


class Evidence(TypedDict, total=False):
    access_activity_log: Piece
    billing_address: Piece
    cancellation_policy: Piece
    cancellation_policy_disclosure: Piece
    cancellation_rebuttal: Piece
    customer_communication: Piece
    customer_email_address: Piece
    customer_name: Piece
    customer_purchase_ip: Piece
    customer_signature: Piece
    duplicate_charge_documentation: Piece
    duplicate_charge_explanation: Piece
    duplicate_charge_id: Piece
    product_description: Piece
    receipt: Piece
    refund_policy: Piece
    refund_policy_disclosure: Piece
    refund_refusal_explanation: Piece
    service_date: Piece
    service_documentation: Piece
    shipping_address: Piece
    shipping_carrier: Piece
    shipping_date: Piece
    shipping_documentation: Piece
    shipping_tracking_number: Piece
    uncategorized_file: Piece
    uncategorized_text: Piece


@dataclass
class Response(Bundle):
    evidence: Maybe[Evidence] = UNSET
    metadata: Clearable[Metadata] = UNSET
    submit: Maybe[Boolean] = UNSET


@dataclass
class Payments(DatedPage):
    charge: Maybe[Text] = UNSET
    payment_intent: Maybe[Text] = UNSET


@api.get("/v1/disputes", id="GetDisputes", scope=_READ)
def list_disputes(call: Call, page: Payments) -> Listing:
    return _list(call, Dispute, page)


@api.get(_ONE, id="GetDisputesDispute", scope=_READ)
def get_dispute(call: Call, dispute: str) -> Dispute:
    return find(call, Dispute, dispute, "dispute")


@api.post(_ONE, id="PostDisputesDispute", scope=_WRITE, effect=PUBLISH)
def update_dispute(call: Call, dispute: str, response: Response) -> Dispute:
    return disputes.respond(call, get_dispute(call, dispute), **given(response))


@api.post(_ONE + "/close", id="PostDisputesDisputeClose", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def close_dispute(call: Call, dispute: str) -> Dispute:
    return disputes.accept(call, get_dispute(call, dispute))


@api.get(_WARNINGS, id="GetRadarEarlyFraudWarnings", scope="radar:read")
def list_early_fraud_warnings(call: Call, page: Payments) -> Listing:
    return _list(call, EarlyFraudWarning, page)


@api.get(_WARNINGS + "/{early_fraud_warning}", id="GetRadarEarlyFraudWarningsEarlyFraudWarning", scope="radar:read")
def get_early_fraud_warning(call: Call, early_fraud_warning: str) -> EarlyFraudWarning:
    return find(call, EarlyFraudWarning, early_fraud_warning)


def _list(call: Call, model: type[Dispute | EarlyFraudWarning], page: Payments) -> Listing:
    check_exists(call, Charge, page.charge, "charge")
    check_exists(call, PaymentIntent, page.payment_intent, "payment_intent")
    return paginate(call, model, page, charge_id=page.charge, payment_intent_id=page.payment_intent)


@api.renders(Dispute)
def render_dispute(call: Call, dispute: Dispute) -> dict[str, Any]:
    brand = dispute.charge.card["brand"]
    card = {
        "brand": brand,
        "case_type": "inquiry" if dispute.inquiry else "chargeback",
        "network": brand,
        "network_reason_code": _REASON_CODES.get(dispute.reason),
    }
    return {
        "id": dispute.id,
        "object": "dispute",
        "amount": dispute.amount,
        "balance_transactions": booked(call, dispute)[::-1],
        "charge": dispute.charge_id,
        "created": unix(dispute.created),
        "currency": dispute.currency,
        "enhanced_eligibility_types": [],
        "evidence": dict.fromkeys(Evidence.__annotations__) | dispute.evidence | {"enhanced_evidence": {}},
        "evidence_details": {
            "due_by": unix(dispute.due_by),
            "enhanced_eligibility": {},
            "has_evidence": bool(dispute.evidence),
            "past_due": False,
            "submission_count": int(dispute.submitted),
        },
        "is_charge_refundable": dispute.allows_refund and not dispute.charge.refunded,
        "livemode": False,
        "metadata": dispute.meta,
        "payment_intent": dispute.payment_intent_id,
        "payment_method_details": {"card": card, "type": "card"},
        "reason": dispute.reason,
        "status": dispute.status,
    }


@api.renders(EarlyFraudWarning)
def render_early_fraud_warning(call: Call, warning: EarlyFraudWarning) -> dict[str, Any]:
    return {
        "id": warning.id,
        "object": "radar.early_fraud_warning",
        "actionable": not (warning.charge.refunded or warning.charge.dispute_id),
        "charge": warning.charge_id,
        "created": unix(warning.created),
        "fraud_type": warning.fraud_type,
        "livemode": False,
        **({"payment_intent": warning.payment_intent_id} if warning.payment_intent_id else {}),
    }


expandable(
    Dispute,
    balance_transactions=AS_IS,
    charge=Charge,
    evidence=AS_IS,
    payment_intent=PaymentIntent,
    **{f"evidence__{name}": File for name in disputes.FILES},
)
expandable(EarlyFraudWarning, charge=Charge, payment_intent=PaymentIntent)
