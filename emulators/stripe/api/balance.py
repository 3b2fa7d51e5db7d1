"""/v1/balance and /v1/balance_transactions"""

from typing import Any

from ...core import UNSET, Call
from ..arguments import Currency, Maybe, Text
from ..declaration import api
from ..domain import balance
from ..domain.balance import Balance
from ..expansion import AS_IS, LACKING, Link, expandable
from ..lookup import find
from ..models import BalanceTransaction, Charge, Refund, Transfer
from ..paging import DatedPage, Listing, paginate
from ..stamps import unix

_READ = "balance_transactions:read"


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
) -> Listing:
    return paginate(call, BalanceTransaction, page, currency=currency, source_id=source, type=type)


@api.get("/v1/balance/history/{id}", id="GetBalanceHistoryId", scope=_READ)
@api.get("/v1/balance_transactions/{id}", id="GetBalanceTransactionsId", scope=_READ)
def get_balance_transaction(call: Call, id: str) -> BalanceTransaction:
    return find(call, BalanceTransaction, id)


@api.renders(Balance)
def render_balance(call: Call, funds: Balance) -> dict[str, Any]:
    def amounts(sums: dict[str, int]) -> list[dict[str, Any]]:
        return [{"amount": n, "currency": currency, "source_types": {"card": n}} for currency, n in sums.items()]

    return {
        "object": "balance",
        "available": amounts(funds.available),
        "livemode": False,
        "pending": amounts(funds.pending),
    }


@api.renders(BalanceTransaction)
def render_balance_transaction(call: Call, transaction: BalanceTransaction) -> dict[str, Any]:
    fee = {
        "amount": transaction.fee,
        "application": None,
        "currency": transaction.currency,
        "description": "Stripe processing fees",
        "type": "stripe_fee",
    }
    return {
        "id": transaction.id,
        "object": "balance_transaction",
        "amount": transaction.amount,
        "available_on": unix(transaction.available_on),
        "balance_type": "payments",
        "created": unix(transaction.created),
        "currency": transaction.currency,
        "description": transaction.description,
        "exchange_rate": None,
        "fee": transaction.fee,
        "fee_details": [fee] if transaction.fee else [],
        "net": transaction.net,
        "reporting_category": transaction.type,
        "source": transaction.source_id,
        "status": "available" if transaction.available_on <= call.now else "pending",
        "type": transaction.type,
    }


expandable(Balance, instant_available=LACKING)
expandable(BalanceTransaction, fee_details=AS_IS, source=Link((Charge, Refund, Transfer)))
