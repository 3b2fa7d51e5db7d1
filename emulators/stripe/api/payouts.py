"""/v1/payouts"""

from dataclasses import dataclass
from typing import Any, Literal

from ...core import DESTRUCTIVE, MONEY, UNSET, Bundle, Call, Unsupported, unix
from ...core.ids import fill
from ..arguments import Clearable, Currency, Descriptor, Maybe, Metadata, Positive, Text, given
from ..declaration import api
from ..dialect.expansion import AS_IS, expandable
from ..domain import payouts
from ..domain.lookup import find
from ..models import BalanceTransaction, BankAccount, Payout
from ..paging import DatedPage, Listing, Span, paginate, within

_ONE = "/v1/payouts/{payout}"
_READ, _WRITE = "payouts:read", "payouts:write"


@dataclass
class Details(Bundle):
    description: Maybe[Text] = UNSET
    destination: Maybe[Text] = UNSET
    metadata: Maybe[Metadata] = UNSET
    method: Maybe[Literal["instant", "standard"]] = UNSET
    statement_descriptor: Maybe[Descriptor] = UNSET


@api.post("/v1/payouts", id="PostPayouts", scope=_WRITE, effect=MONEY)
def create_payout(
    call: Call,
    amount: Positive,
    currency: Currency,
    details: Details,
    source_type: Literal["bank_account", "card", "fpx"] = "card",
) -> Payout:
    if source_type != "card":
        raise Unsupported(f"source_type={source_type}")
    return payouts.send(call, amount, currency, **given(details))


@api.get("/v1/payouts", id="GetPayouts", scope=_READ)
def list_payouts(
    call: Call,
    page: DatedPage,
    arrival_date: Maybe[Span] = UNSET,
    destination: Maybe[Text] = UNSET,
    status: Maybe[Literal["canceled", "failed", "paid", "pending"]] = UNSET,
) -> Listing:
    arriving = within(Payout.arrival_date, arrival_date)
    return paginate(call, Payout, page, *arriving, destination_id=destination, status=status)


@api.get(_ONE, id="GetPayoutsPayout", scope=_READ)
def get_payout(call: Call, payout: str) -> Payout:
    return find(call, Payout, payout)


@api.post(_ONE, id="PostPayoutsPayout", scope=_WRITE)
def update_payout(call: Call, payout: str, metadata: Clearable[Metadata] = UNSET) -> Payout:
    return payouts.update(call, find(call, Payout, payout), metadata=metadata)


@api.post(_ONE + "/cancel", id="PostPayoutsPayoutCancel", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def cancel_payout(call: Call, payout: str) -> Payout:
    return payouts.cancel(call, find(call, Payout, payout))


@api.post(_ONE + "/reverse", id="PostPayoutsPayoutReverse", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def reverse_payout(call: Call, payout: str, metadata: Maybe[Metadata] = UNSET) -> Payout:
    return payouts.reverse(call, find(call, Payout, payout), metadata=metadata)


@api.renders(Payout)
def render_payout(call: Call, payout: Payout) -> dict[str, Any]:
    trace = {"pending": "pending", "paid": "supported"}.get(payout.status, "unsupported")
    return {
        "id": payout.id,
        "object": "payout",
        "amount": payout.amount,
        "application_fee": None,
        "application_fee_amount": None,
        "arrival_date": unix(payout.arrival_date),
        "automatic": False,
        "balance_transaction": payout.balance_transaction_id,
        "created": unix(payout.created),
        "currency": payout.currency,
        "description": payout.description,
        "destination": payout.destination_id,
        "failure_balance_transaction": payout.failure_balance_transaction_id,
        "failure_code": payout.failure_code,
        "failure_message": payout.failure_code and payouts.FAILURE_MESSAGES[payout.failure_code],
        "livemode": False,
        "metadata": payout.meta,
        "method": payout.method,
        "original_payout": payout.original_payout_id,
        "payout_method": None,
        "reconciliation_status": "not_applicable",
        "reversed_by": payout.reversed_by_id,
        "source_type": "card",
        "statement_descriptor": payout.statement_descriptor,
        "status": payout.status,
        "trace_id": {"status": trace, "value": fill("{15d}", payout.id) if trace == "supported" else None},
        "type": "bank_account",
    }


expandable(
    Payout,
    application_fee=AS_IS,
    balance_transaction=BalanceTransaction,
    destination=BankAccount,
    failure_balance_transaction=BalanceTransaction,
    original_payout=Payout,
    reversed_by=Payout,
)
