"""/v1/transfers"""

from dataclasses import dataclass
from typing import Any, Literal

from ...core import MONEY, UNSET, Bundle, Call, Unsupported, unix
from ..arguments import Boolean, Clearable, Currency, Maybe, Metadata, Positive, Text, given
from ..declaration import api
from ..dialect.expansion import Children, expandable
from ..domain import transfers
from ..domain.lookup import find, find_under, named
from ..errors import no_such
from ..models import Account, BalanceTransaction, Charge, Refund, Transfer, TransferReversal
from ..paging import DatedPage, Listing, Page, children, embedded, paginate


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
    if destination and call.get(Account, destination) is None:
        raise no_such("account", destination, "destination")
    return paginate(call, Transfer, page, destination_id=destination, transfer_group=transfer_group)


@api.get("/v1/transfers/{transfer}", id="GetTransfersTransfer", scope="transfers:read")
def get_transfer(call: Call, transfer: str) -> Transfer:
    return find(call, Transfer, transfer)


@api.post("/v1/transfers/{transfer}", id="PostTransfersTransfer", scope="transfers:write")
def update_transfer(call: Call, transfer: str, details: Details) -> Transfer:
    transfers.update(call, row := find(call, Transfer, transfer), **given(details))
    return row


@api.post("/v1/transfers/{id}/reversals", id="PostTransfersIdReversals", scope="transfers:write", effect=MONEY)
def reverse_transfer(
    call: Call, id: str, details: Details, amount: Maybe[Positive] = UNSET, refund_application_fee: Boolean = False
) -> TransferReversal:
    return transfers.reverse(call, find(call, Transfer, id), amount or None, refund_application_fee, **given(details))


@api.get("/v1/transfers/{id}/reversals", id="GetTransfersIdReversals", scope="transfers:read")
def list_reversals(call: Call, id: str, page: Page) -> Listing:
    return paginate(call, TransferReversal, page, transfer_id=find(call, Transfer, id).id)


@api.get("/v1/transfers/{transfer}/reversals/{id}", id="GetTransfersTransferReversalsId", scope="transfers:read")
def get_reversal(call: Call, transfer: str, id: str) -> TransferReversal:
    return find_under(call, TransferReversal, id, transfer_id=find(call, Transfer, transfer).id)


@api.post("/v1/transfers/{transfer}/reversals/{id}", id="PostTransfersTransferReversalsId", scope="transfers:write")
def update_reversal(call: Call, transfer: str, id: str, metadata: Clearable[Metadata] = UNSET) -> TransferReversal:
    transfers.update(call, row := get_reversal(call, transfer, id), metadata=metadata)
    return row


@api.renders(TransferReversal)
def render_reversal(call: Call, reversal: TransferReversal) -> dict[str, Any]:
    return {
        "id": reversal.id,
        "object": "transfer_reversal",
        "amount": reversal.amount,
        "balance_transaction": reversal.balance_transaction_id,
        "created": unix(reversal.created),
        "currency": reversal.currency,
        "destination_payment_refund": reversal.destination_payment_refund_id,
        "metadata": reversal.meta,
        "source_refund": reversal.source_refund_id,
        "transfer": reversal.transfer_id,
    }


@api.renders(Transfer)
def render_transfer(call: Call, transfer: Transfer) -> dict[str, Any]:
    reversals = children(call, TransferReversal, transfer_id=transfer.id) if transfer.amount_reversed else []
    return {
        "id": transfer.id,
        "object": "transfer",
        "amount": transfer.amount,
        "amount_reversed": transfer.amount_reversed,
        "balance_transaction": transfer.balance_transaction_id,
        "created": unix(transfer.created),
        "currency": transfer.currency,
        "description": transfer.description,
        "destination": transfer.destination_id,
        "destination_payment": transfer.destination_payment_id,
        "livemode": False,
        "metadata": transfer.meta,
        "reversals": embedded(call.render, reversals, f"/v1/transfers/{transfer.id}/reversals"),
        "reversed": transfer.amount_reversed == transfer.amount,
        "source_transaction": transfer.source_transaction_id,
        "source_type": "card",
        "transfer_group": transfer.transfer_group,
    }


expandable(
    Transfer,
    balance_transaction=BalanceTransaction,
    destination=Account,
    destination_payment=Charge,
    reversals=Children(TransferReversal, "transfer_id", "/v1/transfers/{id}/reversals"),
    source_transaction=Charge,
)
expandable(
    TransferReversal,
    balance_transaction=BalanceTransaction,
    destination_payment_refund=Refund,
    source_refund=Refund,
    transfer=Transfer,
)
