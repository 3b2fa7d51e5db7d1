"""/v1/balance and /v1/balance_transactions"""

from typing import Any

from ...core import UNSET, Call, unix
from ..arguments import Currency, Maybe, Text
from ..declaration import api
from ..dialect.expansion import AS_IS, LACKING, Link, expandable
from ..domain import balance
from ..domain.balance import Balance
from ..domain.lookup import find, named
from ..errors import InvalidRequest
from ..models import (
    ApplicationFee,
    Authorization,
    BalanceTransaction,
    CardDispute,
    CardTransaction,
    Charge,
    Dispute,
    Payout,
    Refund,
    Resource,
    Topup,
    Transfer,
)
from ..paging import DatedPage, Listing, children, paginate
from .splits import application

_READ = "balance_transactions:read"
_SOURCES = (
    *(Charge, Refund, Transfer, Payout, Dispute, ApplicationFee, Topup),
    *(Authorization, CardTransaction, CardDispute),
)
_FEES = dict.fromkeys(("payout", "payout_cancel", "payout_failure"), "Instant Payout fee")
_CATEGORIES = {
    "application_fee": "platform_earning",
    "application_fee_refund": "platform_earning_refund",
    "payment": "charge",
    "payment_refund": "refund",
    "payout_cancel": "payout_reversal",
    "payout_failure": "payout_reversal",
    "transfer_refund": "transfer_reversal",
}


@api.get("/v1/balance", id="GetBalance", scope="balance:read")
def get_balance(call: Call) -> Balance:
    return balance.current(call)


@api.get("/v1/balance/history", id="GetBalanceHistory", scope=_READ)
@api.get("/v1/balance_transactions", id="GetBalanceTransactions", scope=_READ)
def list_balance_transactions(
    call: Call,
    page: DatedPage,
    currency: Maybe[Currency] = UNSET,
    source: Maybe[Text] = UNSET,
    type: Maybe[Text] = UNSET,
    payout: Maybe[Text] = UNSET,
) -> Listing:
    if named(call, Payout, payout, "payout"):
        raise InvalidRequest("Balance transaction history can only be filtered on automatic transfers, not manual.")
    return paginate(call, BalanceTransaction, page, currency=currency, source_id=source, type=type)


@api.get("/v1/balance/history/{id}", id="GetBalanceHistoryId", scope=_READ)
@api.get("/v1/balance_transactions/{id}", id="GetBalanceTransactionsId", scope=_READ)
def get_balance_transaction(call: Call, id: str) -> BalanceTransaction:
    return find(call, BalanceTransaction, id)


def booked(call: Call, source: Resource) -> list[dict[str, Any]]:
    return [call.render(row) for row in children(call, BalanceTransaction, source_id=source.id)]


@api.renders(Balance)
def render_balance(call: Call, funds: Balance) -> dict[str, Any]:
    def amounts(sums: dict[str, int]) -> list[dict[str, Any]]:
        return [{"amount": n, "currency": currency, "source_types": {"card": n}} for currency, n in sums.items()]

    issuing = [{"amount": n, "currency": currency} for currency, n in funds.issuing.items()]
    return {
        "object": "balance",
        "available": amounts(funds.available),
        **({"issuing": {"available": issuing}} if issuing else {}),
        "livemode": False,
        "pending": amounts(funds.pending),
    }


@api.renders(BalanceTransaction)
def render_balance_transaction(call: Call, transaction: BalanceTransaction) -> dict[str, Any]:
    disputed = transaction.type == "adjustment" and (transaction.source_id or "").startswith("dp_")
    stripe_fee = "Dispute fee" if disputed else _FEES.get(transaction.type, "Stripe processing fees")
    fees = (
        (transaction.application_fee, application(call), "Application fee", "application_fee"),
        (transaction.fee - transaction.application_fee, None, stripe_fee, "stripe_fee"),
    )
    fee_details = [
        {"amount": amount, "application": by, "currency": transaction.currency, "description": what, "type": type}
        for amount, by, what, type in fees
        if amount
    ]
    category = _CATEGORIES.get(transaction.type, transaction.type)
    if transaction.type == "adjustment":
        category = ("dispute" if transaction.amount < 0 else "dispute_reversal") if disputed else "other_adjustment"
    return {
        "id": transaction.id,
        "object": "balance_transaction",
        "amount": transaction.amount,
        "available_on": unix(transaction.available_on),
        "balance_type": transaction.balance_type,
        "created": unix(transaction.created),
        "currency": transaction.currency,
        "description": transaction.description,
        "exchange_rate": None,
        "fee": transaction.fee,
        "fee_details": fee_details,
        "net": transaction.net,
        "reporting_category": category,
        "source": transaction.source_id,
        "status": "available" if transaction.available_on <= call.now else "pending",
        "type": transaction.type,
    }


expandable(Balance, instant_available=LACKING)
expandable(BalanceTransaction, fee_details=AS_IS, source=Link(_SOURCES))
