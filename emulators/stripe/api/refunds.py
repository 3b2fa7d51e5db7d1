"""/v1/refunds"""

from dataclasses import dataclass
from typing import Any, Literal

from ...core import MONEY, UNSET, Bundle, Call, unix
from ..arguments import Boolean, Clearable, Maybe, Metadata, Positive, Text, given
from ..declaration import api
from ..dialect.expansion import AS_IS, expandable
from ..domain import refunds
from ..domain.lookup import check_exists, find, find_under, named
from ..errors import InvalidRequest, exclusive
from ..models import BalanceTransaction, Charge, Customer, PaymentIntent, PaymentMethod, Refund, TransferReversal
from ..paging import DatedPage, Listing, Page, paginate

_OF_CHARGE = "/v1/charges/{charge}/refunds/{refund}"


@dataclass
class Details(Bundle):
    amount: Maybe[Positive] = UNSET
    metadata: Clearable[Metadata] = UNSET
    reason: Maybe[Literal["duplicate", "fraudulent", "requested_by_customer"]] = UNSET
    refund_application_fee: Maybe[Boolean] = UNSET
    reverse_transfer: Maybe[Boolean] = UNSET


@api.post("/v1/refunds", id="PostRefunds", scope="refunds:write", effect=MONEY)
def create_refund(
    call: Call, details: Details, charge: Maybe[Text] = UNSET, payment_intent: Maybe[Text] = UNSET
) -> Refund:
    if charge and payment_intent:
        raise exclusive("charge", "payment_intent")
    if intent := named(call, PaymentIntent, payment_intent, "payment_intent"):
        return refunds.issue(call, refunds.charge_of(intent), **given(details))
    if not charge:
        raise InvalidRequest(
            "One of the following params should be provided for this request: payment_intent or charge."
        )
    return refunds.issue(call, find(call, Charge, charge), **given(details))


@api.post("/v1/charges/{charge}/refunds", id="PostChargesChargeRefunds", scope="refunds:write", effect=MONEY)
def refund_charge(call: Call, charge: str, details: Details) -> Refund:
    return refunds.issue(call, find(call, Charge, charge), **given(details))


@api.get("/v1/refunds", id="GetRefunds", scope="refunds:read")
def list_refunds(
    call: Call, page: DatedPage, charge: Maybe[Text] = UNSET, payment_intent: Maybe[Text] = UNSET
) -> Listing:
    check_exists(call, Charge, charge, "charge")
    check_exists(call, PaymentIntent, payment_intent, "payment_intent")
    return paginate(call, Refund, page, charge_id=charge, payment_intent_id=payment_intent)


@api.get("/v1/charges/{charge}/refunds", id="GetChargesChargeRefunds", scope="refunds:read")
def list_charge_refunds(call: Call, charge: str, page: Page) -> Listing:
    return paginate(call, Refund, page, charge_id=find(call, Charge, charge).id)


@api.get("/v1/refunds/{refund}", id="GetRefundsRefund", scope="refunds:read")
def get_refund(call: Call, refund: str) -> Refund:
    return find(call, Refund, refund)


@api.post("/v1/refunds/{refund}", id="PostRefundsRefund", scope="refunds:write")
def update_refund(call: Call, refund: str, metadata: Clearable[Metadata] = UNSET) -> Refund:
    return refunds.update(call, find(call, Refund, refund), metadata=metadata)


@api.get(_OF_CHARGE, id="GetChargesChargeRefundsRefund", scope="refunds:read")
def get_charge_refund(call: Call, charge: str, refund: str) -> Refund:
    return find_under(call, Refund, refund, charge_id=find(call, Charge, charge).id)


@api.post(_OF_CHARGE, id="PostChargesChargeRefundsRefund", scope="refunds:write")
def update_charge_refund(call: Call, charge: str, refund: str, metadata: Clearable[Metadata] = UNSET) -> Refund:
    return refunds.update(call, get_charge_refund(call, charge, refund), metadata=metadata)


@api.renders(Refund)
def render_refund(call: Call, refund: Refund) -> dict[str, Any]:
    card = {"reference_status": "pending", "reference_type": "acquirer_reference_number", "type": "refund"}
    destination = {"card": card if refund.balance_transaction_id else {"type": "reversal"}, "type": "card"}
    return {
        "id": refund.id,
        "object": "refund",
        "amount": refund.amount,
        "balance_transaction": refund.balance_transaction_id,
        "charge": refund.charge_id,
        "created": unix(refund.created),
        "currency": refund.currency,
        "customer": refund.customer_id,
        "customer_account": None,
        **({} if refund.mirrored else {"destination_details": destination}),
        "metadata": refund.meta,
        "payment_intent": refund.payment_intent_id,
        "payment_method": refund.payment_method_id,
        "reason": refund.reason,
        "receipt_number": None,
        "source_transfer_reversal": refund.reversal_id if refund.mirrored else None,
        "status": refund.status,
        "transfer_reversal": None if refund.mirrored else refund.reversal_id,
    }


expandable(
    Refund,
    balance_transaction=BalanceTransaction,
    charge=Charge,
    customer=Customer,
    payment_intent=PaymentIntent,
    payment_method=PaymentMethod,
    failure_balance_transaction=AS_IS,
    source_transfer_reversal=TransferReversal,
    transfer_reversal=TransferReversal,
)
