"""An invoice's or a subscription's terms for Connect, which each of its payments takes over."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ....core import MONEY, UNSET, Call, Unset
from ...errors import InvalidRequest, exclusive
from ...models import Billed, Invoice
from .. import accounts, splits
from ..money import rounded

INHERITED = ("application_fee_percent", "destination_id", "on_behalf_of_id", "transfer_percent")

Onward = tuple[str | None, int]
"""An account, and how much it gets."""


def choose(
    call: Call,
    row: Billed,
    transfer_data: Mapping[str, Any] | Unset | None = UNSET,
    on_behalf_of: str | Unset | None = UNSET,
    **rest: Any,
) -> dict[str, Any]:
    """Set the terms, and hand back the other arguments."""
    fees = rest.keys() & {"application_fee_amount", "application_fee_percent"}
    if not fees and transfer_data is UNSET and on_behalf_of is UNSET:
        return rest
    data = transfer_data or {}
    if to := data.get("destination"):
        if to != row.destination_id:
            # Before the look-up: to aim money at a stranger's account is an attempt. How much follows from the rest.
            call.effect(MONEY, resource=row.id, amount=0, currency=row.currency, recipient=to)
        accounts.payee(call, to, "transfer_data[destination]")
    if transfer_data is not UNSET:
        row.destination_id, row.transfer_percent = to, data.get("amount_percent")
        if isinstance(row, Invoice):
            row.transfer_amount = data.get("amount")
    if on_behalf_of is not UNSET:
        row.on_behalf_of_id = on_behalf_of and splits.merchant(call, on_behalf_of).id
    for name in fees:
        setattr(row, name, rest.pop(name))
    check(call, row)
    return rest


def check(call: Call, row: Billed) -> None:
    """Also when an invoice is finalized, since an account may have lost its capabilities by then."""
    terms, of_invoice = of_payment(row, 0), isinstance(row, Invoice)
    fee, part = ("amount", "amount") if of_invoice else ("percent", "amount_percent")
    if row.destination_id and call.tenant:
        raise InvalidRequest("Cannot use transfer_data on a connected account's payment.", param="transfer_data")
    if terms["application_fee_amount"] is not None:
        if not (row.destination_id or call.tenant):
            raise InvalidRequest(
                f"Can only apply an application_fee_{fee} when the request is made on behalf of another account (using"
                " an OAuth key, the Stripe-Account header, or the `transfer_data[destination]` parameter).",
                param=f"application_fee_{fee}",
            )
        if terms["transfer_amount"] is not None:
            raise exclusive(f"application_fee_{fee}", f"transfer_data[{part}]")
    if row.destination_id:
        accounts.payee(call, row.destination_id, "transfer_data[destination]")


def of_payment(row: Billed, amount: int) -> dict[str, Any]:
    """The columns of a payment of this much."""

    def part(name: str, percent: float | None) -> int | None:
        if (fixed := getattr(row, name, None)) is not None:
            return min(amount, int(fixed))
        return None if percent is None else rounded(amount * Fraction(str(percent)) / 100)

    return {
        "application_fee_amount": part("application_fee_amount", row.application_fee_percent),
        "transfer_amount": part("transfer_amount", row.transfer_percent),
        "destination_id": row.destination_id,
        "on_behalf_of_id": row.on_behalf_of_id,
    }


def onward(row: Billed, amount: int) -> Onward:
    terms = of_payment(row, amount)
    sent = amount if terms["transfer_amount"] is None else terms["transfer_amount"]
    return row.destination_id, sent - (terms["application_fee_amount"] or 0)


def stated(call: Call, recipient: str | None, mark: int) -> int:
    """The money that the call has stated for a recipient since it had `mark` effects."""
    money = (one for one in call.effects[mark:] if one["effect"] == "MONEY")
    return sum(one["amount"] for one in money if one["recipient"] == recipient)


def state(call: Call, row: Billed, before: Onward, after: Onward, mark: int) -> None:
    """State how much more the clock will pass on, beyond what the call has stated since `mark`."""
    to, amount = after
    if to and (more := amount - (before[1] if before[0] == to else 0) - stated(call, to, mark)) > 0:
        call.effect(MONEY, resource=row.id, amount=more, currency=row.currency, recipient=to)


def state_more(call: Call, row: Billed, amount: int, mark: int) -> None:
    """State what the clock will pass on of a further amount that it collects."""
    state(call, row, (None, 0), onward(row, max(0, amount)), mark)
