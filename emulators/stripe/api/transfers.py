"""/v1/transfers"""

from dataclasses import dataclass
from typing import Any, Literal

from ...core import MONEY, UNSET, Bundle, Call, Unsupported
from ..arguments import Clearable, Currency, Maybe, Metadata, Positive, Text, given
from ..declaration import api
from ..domain import transfers
from ..expansion import AS_IS, LACKING, expandable
from ..lookup import check_exists, find, named
from ..models import Account, BalanceTransaction, Charge, Transfer
from ..paging import DatedPage, Listing, embedded, paginate
from ..stamps import unix


@dataclass
class Details(Bundle):
    description: Clearable[Text] = UNSET
    metadata: Clearable[Metadata] = UNSET


@api.post("/v1/transfers", id="PostTransfers", scope="transfers:write", effect=MONEY)
def create_transfer(
    call: Call,
    amount: Positive,
    currency: Currency,
    destination: Text,
    details: Details,
    source_transaction: Maybe[Text] = UNSET,
    source_type: Literal["bank_account", "card", "fpx"] = "card",
    transfer_group: Maybe[Text] = UNSET,
) -> Transfer:
    if source_type != "card":
        raise Unsupported(f"source_type={source_type}")
    source = named(call, Charge, source_transaction, "source_transaction")
    return transfers.send(call, destination, amount, currency, source, transfer_group=transfer_group, **given(details))


@api.get("/v1/transfers", id="GetTransfers", scope="transfers:read")
def list_transfers(
    call: Call, page: DatedPage, destination: Maybe[Text] = UNSET, transfer_group: Maybe[Text] = UNSET
) -> Listing:
    check_exists(call, Account, destination, "destination")
    return paginate(call, Transfer, page, destination_id=destination, transfer_group=transfer_group)


@api.get("/v1/transfers/{transfer}", id="GetTransfersTransfer", scope="transfers:read")
def get_transfer(call: Call, transfer: str) -> Transfer:
    return find(call, Transfer, transfer)


@api.post("/v1/transfers/{transfer}", id="PostTransfersTransfer", scope="transfers:write")
def update_transfer(call: Call, transfer: str, details: Details) -> Transfer:
    return transfers.update(call, find(call, Transfer, transfer), **given(details))


@api.renders(Transfer)
def render_transfer(call: Call, transfer: Transfer) -> dict[str, Any]:
    return {
        "id": transfer.id,
        "object": "transfer",
        "amount": transfer.amount,
        "amount_reversed": 0,
        "balance_transaction": transfer.balance_transaction_id,
        "created": unix(transfer.created),
        "currency": transfer.currency,
        "description": transfer.description,
        "destination": transfer.destination_id,
        "destination_payment": transfer.destination_payment,
        "livemode": False,
        "metadata": transfer.meta,
        "reversals": embedded([], f"/v1/transfers/{transfer.id}/reversals"),
        "reversed": False,
        "source_transaction": transfer.source_transaction_id,
        "source_type": "card",
        "transfer_group": transfer.transfer_group,
    }


expandable(
    Transfer,
    balance_transaction=BalanceTransaction,
    destination=Account,
    destination_payment=LACKING,
    reversals=AS_IS,
    source_transaction=Charge,
)
