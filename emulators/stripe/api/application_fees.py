"""/v1/application_fees"""

from typing import Any

from ...core import MONEY, UNSET, Call, unix
from ..arguments import Clearable, Maybe, Metadata, Positive, Text
from ..declaration import api
from ..dialect.expansion import AS_IS, Children, expandable
from ..domain import application_fees
from ..domain.lookup import find, find_under
from ..models import Account, ApplicationFee, BalanceTransaction, Charge, FeeRefund
from ..paging import DatedPage, Listing, Page, children, embedded, paginate
from .splits import application

_REFUNDS, _REFUND = "/v1/application_fees/{id}/refunds", "/v1/application_fees/{fee}/refunds/{id}"
_READ, _WRITE = "application_fees:read", "application_fees:write"


@api.get("/v1/application_fees", id="GetApplicationFees", scope=_READ)
def list_application_fees(call: Call, page: DatedPage, charge: Maybe[Text] = UNSET) -> Listing:
    return paginate(call, ApplicationFee, page, charge_id=charge)


@api.get("/v1/application_fees/{id}", id="GetApplicationFeesId", scope=_READ)
def get_application_fee(call: Call, id: str) -> ApplicationFee:
    return find(call, ApplicationFee, id)


@api.post(_REFUNDS, id="PostApplicationFeesIdRefunds", scope=_WRITE, effect=MONEY)
def refund_application_fee(
    call: Call, id: str, amount: Maybe[Positive] = UNSET, metadata: Maybe[Metadata] = UNSET
) -> FeeRefund:
    return application_fees.refund(call, find(call, ApplicationFee, id), amount or None, metadata=metadata)


@api.get(_REFUNDS, id="GetApplicationFeesIdRefunds", scope=_READ)
def list_fee_refunds(call: Call, id: str, page: Page) -> Listing:
    return paginate(call, FeeRefund, page, fee_id=find(call, ApplicationFee, id).id)


@api.get(_REFUND, id="GetApplicationFeesFeeRefundsId", scope=_READ)
def get_fee_refund(call: Call, fee: str, id: str) -> FeeRefund:
    return find_under(call, FeeRefund, id, fee_id=find(call, ApplicationFee, fee).id)


@api.post(_REFUND, id="PostApplicationFeesFeeRefundsId", scope=_WRITE)
def update_fee_refund(call: Call, fee: str, id: str, metadata: Clearable[Metadata] = UNSET) -> FeeRefund:
    return application_fees.update_refund(call, get_fee_refund(call, fee, id), metadata=metadata)


@api.renders(ApplicationFee)
def render_application_fee(call: Call, fee: ApplicationFee) -> dict[str, Any]:
    refunds = children(call, FeeRefund, fee_id=fee.id) if fee.amount_refunded else []
    return {
        "id": fee.id,
        "object": "application_fee",
        "account": fee.account_id,
        "amount": fee.amount,
        "amount_refunded": fee.amount_refunded,
        "application": application(call),
        "balance_transaction": fee.balance_transaction_id,
        "charge": fee.charge_id,
        "created": unix(fee.created),
        "currency": fee.currency,
        "fee_source": {"charge": fee.charge_id, "type": "charge"},
        "livemode": False,
        "originating_transaction": fee.originating_transaction_id,
        "refunded": fee.amount_refunded == fee.amount,
        "refunds": embedded(call.render, refunds, _REFUNDS.format(id=fee.id)),
    }


@api.renders(FeeRefund)
def render_fee_refund(call: Call, refund: FeeRefund) -> dict[str, Any]:
    return {
        "id": refund.id,
        "object": "fee_refund",
        "amount": refund.amount,
        "balance_transaction": refund.balance_transaction_id,
        "created": unix(refund.created),
        "currency": refund.currency,
        "fee": refund.fee_id,
        "metadata": refund.meta,
    }


expandable(
    ApplicationFee,
    account=Account,
    application=AS_IS,
    balance_transaction=BalanceTransaction,
    charge=Charge,
    originating_transaction=Charge,
    refunds=Children(FeeRefund, "fee_id", _REFUNDS),
)
expandable(FeeRefund, balance_transaction=BalanceTransaction, fee=ApplicationFee)
