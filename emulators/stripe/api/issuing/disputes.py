"""/v1/issuing/disputes"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ....core import PUBLISH, UNSET, Bundle, Call, unix
from ...arguments import Boolean, Clearable, Count, Maybe, Metadata, Positive, Text, given
from ...declaration import api
from ...dialect.expansion import AS_IS, expandable, includable
from ...domain.issuing import disputes
from ...domain.lookup import check_exists, find, named
from ...models import CardDispute, CardTransaction
from ...paging import DatedPage, Listing, paginate
from ..balance import booked
from .cards import READ, WRITE

_ALL = "/v1/issuing/disputes"
_ONE = _ALL + "/{dispute}"

Prose = Annotated[str, Field(max_length=2500)]


class Claim(TypedDict, total=False):
    additional_documentation: Text | None
    explanation: Prose | None


class Product(Claim, total=False):
    product_description: Prose | None
    product_type: Literal["merchandise", "service"] | None


class NotReceived(Product, total=False):
    expected_at: Count | None


class Return(TypedDict, total=False):
    return_status: Literal["merchant_rejected", "successful"] | None
    returned_at: Count | None


class Cancellation(TypedDict, total=False):
    canceled_at: Count | None
    cancellation_reason: Prose | None


class Canceled(NotReceived, Return, Cancellation, total=False):
    cancellation_policy_provided: Boolean | None


class Duplicate(Claim, total=False):
    card_statement: Text | None
    cash_receipt: Text | None
    check_image: Text | None
    original_transaction: Text


class Merchandise(Claim, Return, total=False):
    received_at: Count | None
    return_description: Prose | None


class Service(Claim, Cancellation, total=False):
    received_at: Count | None


class Evidence(TypedDict, total=False):
    reason: Literal[
        "canceled",
        "duplicate",
        "fraudulent",
        "merchandise_not_as_described",
        "no_valid_authorization",
        "not_received",
        "other",
        "service_not_as_described",
    ]
    canceled: Canceled | None
    duplicate: Duplicate | None
    fraudulent: Claim | None
    merchandise_not_as_described: Merchandise | None
    no_valid_authorization: Claim | None
    not_received: NotReceived | None
    other: Product | None
    service_not_as_described: Service | None


@dataclass
class Details(Bundle):
    amount: Maybe[Positive] = UNSET
    evidence: Maybe[Evidence] = UNSET
    metadata: Clearable[Metadata] = UNSET


@api.post(_ALL, id="PostIssuingDisputes", scope=WRITE)
def create_dispute(call: Call, transaction: Text, details: Details) -> CardDispute:
    return disputes.create(call, named(call, CardTransaction, transaction, "transaction"), **given(details))


@api.get(_ALL, id="GetIssuingDisputes", scope=READ)
def list_disputes(
    call: Call,
    page: DatedPage,
    status: Maybe[Literal["expired", "lost", "submitted", "unsubmitted", "won"]] = UNSET,
    transaction: Maybe[Text] = UNSET,
) -> Listing:
    check_exists(call, CardTransaction, transaction, "transaction")
    return paginate(call, CardDispute, page, status=status, transaction_id=transaction)


@api.get(_ONE, id="GetIssuingDisputesDispute", scope=READ)
def get_dispute(call: Call, dispute: str) -> CardDispute:
    return find(call, CardDispute, dispute)


@api.post(_ONE, id="PostIssuingDisputesDispute", scope=WRITE)
def update_dispute(call: Call, dispute: str, details: Details) -> CardDispute:
    return disputes.update(call, get_dispute(call, dispute), **given(details))


@api.post(_ONE + "/submit", id="PostIssuingDisputesDisputeSubmit", scope=WRITE, effect=PUBLISH)
def submit_dispute(call: Call, dispute: str, metadata: Clearable[Metadata] = UNSET) -> CardDispute:
    return disputes.submit(call, get_dispute(call, dispute), metadata=metadata)


@api.renders(CardDispute)
def render_dispute(call: Call, dispute: CardDispute) -> dict[str, Any]:
    return {
        "id": dispute.id,
        "object": "issuing.dispute",
        "amount": dispute.amount,
        "created": unix(dispute.created),
        "currency": dispute.currency,
        "evidence": {"reason": "other"} | dispute.evidence,
        "livemode": False,
        "metadata": dispute.meta,
        "status": dispute.status,
        "transaction": dispute.transaction_id,
    }


expandable(CardDispute, evidence=AS_IS, transaction=CardTransaction)
includable(CardDispute, balance_transactions=booked)
