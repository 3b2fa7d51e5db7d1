"""/v1/topups"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from ...core import DESTRUCTIVE, MONEY, UNSET, Bundle, Call, unix
from ..arguments import Clearable, Currency, Maybe, Metadata, Positive, Text, given
from ..declaration import api
from ..dialect.expansion import AS_IS, expandable
from ..domain import topups
from ..domain.lookup import find
from ..domain.payouts import FAILURE_MESSAGES
from ..models import BalanceTransaction, Topup
from ..paging import DatedPage, Listing, Span, paginate, within

_ONE, _READ, _WRITE = "/v1/topups/{topup}", "topups:read", "topups:write"
_FAILURES = FAILURE_MESSAGES | {
    "insufficient_funds": "The bank account has insufficient funds to cover the top-up.",
    "invalid_currency": "The bank was unable to process this top-up because of its currency.",
}


@dataclass
class Labels(Bundle):
    description: Clearable[Text] = UNSET
    metadata: Clearable[Metadata] = UNSET


@dataclass
class Setup(Labels):
    destination_balance: Maybe[Literal["issuing", "payments"]] = UNSET
    source: Maybe[Text] = UNSET
    statement_descriptor: Maybe[Annotated[str, Field(max_length=15)]] = UNSET
    transfer_group: Maybe[Text] = UNSET


@api.post("/v1/topups", id="PostTopups", scope=_WRITE, effect=MONEY)
def create_topup(call: Call, amount: Positive, currency: Currency, setup: Setup) -> Topup:
    return topups.create(call, amount, currency, **given(setup))


@api.get("/v1/topups", id="GetTopups", scope=_READ)
def list_topups(
    call: Call,
    page: DatedPage,
    amount: Maybe[Span] = UNSET,
    status: Maybe[Literal["canceled", "failed", "pending", "succeeded"]] = UNSET,
) -> Listing:
    return paginate(call, Topup, page, *within(Topup.amount, amount, int), status=status)


@api.get(_ONE, id="GetTopupsTopup", scope=_READ)
def get_topup(call: Call, topup: str) -> Topup:
    return find(call, Topup, topup)


@api.post(_ONE, id="PostTopupsTopup", scope=_WRITE)
def update_topup(call: Call, topup: str, labels: Labels) -> Topup:
    return topups.update(call, get_topup(call, topup), **given(labels))


@api.post(_ONE + "/cancel", id="PostTopupsTopupCancel", scope=_WRITE, effect=DESTRUCTIVE)
def cancel_topup(call: Call, topup: str) -> Topup:
    return topups.cancel(call, get_topup(call, topup))


@api.renders(Topup)
def render_topup(call: Call, topup: Topup) -> dict[str, Any]:
    failure = topup.fails_with if topup.status == "failed" else None
    return {
        "id": topup.id,
        "object": "topup",
        "amount": topup.amount,
        "balance_transaction": topup.balance_transaction_id,
        "created": unix(topup.created),
        "currency": topup.currency,
        "description": topup.description,
        "expected_availability_date": unix(topup.arrival_date) if topup.status in ("pending", "succeeded") else None,
        "failure_code": failure,
        "failure_message": failure and _FAILURES[failure],
        "initiated_by": "user",
        "livemode": False,
        "metadata": topup.meta,
        "source": None,
        "statement_descriptor": topup.statement_descriptor,
        "status": topup.status,
        "transfer_group": topup.transfer_group,
    }


expandable(Topup, balance_transaction=BalanceTransaction, source=AS_IS)
