"""/v1/invoices/create_preview"""

from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ....core import READ, UNSET, Answer, Call, Unsupported
from ...arguments import Boolean, Clearable, Currency, Integer, Maybe, Metadata, Text
from ...declaration import api
from ...dialect.expansion import expanded
from ...domain.billing import previews
from .invoices import billed
from .shapes import (
    BillingMode,
    Decimals,
    Discounts,
    InlinePrice,
    Period,
    ProrationBehavior,
    Quantity,
    Switch,
    Timestamp,
    TimestampOrNow,
    TimestampOrPeriodEnd,
)
from .subscriptions import ItemChange


class ExtraItem(TypedDict, total=False):
    amount: Integer
    currency: Currency
    description: Text
    discountable: Boolean
    discounts: Discounts | None
    invoiceitem: Text
    metadata: Metadata | None
    period: Period
    price: Text
    price_data: InlinePrice
    quantity: Quantity
    tax_rates: list[Text] | None
    unit_amount: Integer
    unit_amount_decimal: Decimals


class SubscriptionDetails(TypedDict, total=False):
    billing_cycle_anchor: Literal["now", "unchanged"] | Timestamp
    billing_mode: BillingMode
    cancel_at: TimestampOrPeriodEnd | None
    cancel_at_period_end: Boolean
    cancel_now: Boolean
    default_tax_rates: list[Text] | None
    items: Annotated[list[ItemChange], Field(max_length=40)]
    proration_behavior: ProrationBehavior
    proration_date: Timestamp
    trial_end: TimestampOrNow


@api.post("/v1/invoices/create_preview", id="PostInvoicesCreatePreview", scope="invoices:read", effect=READ)
def preview_invoice(
    call: Call,
    customer: Maybe[Text] = UNSET,
    subscription: Maybe[Text] = UNSET,
    subscription_details: Maybe[SubscriptionDetails] = UNSET,
    invoice_items: Maybe[Annotated[list[ExtraItem], Field(max_length=250)]] = UNSET,
    discounts: Clearable[Discounts] = UNSET,
    currency: Maybe[Currency] = UNSET,
    automatic_tax: Maybe[Switch] = UNSET,
) -> Answer:
    if (subscription_details or invoice_items) and not (customer or subscription):
        raise Unsupported("a preview for no customer")
    payer, of = billed(call, customer or None, subscription or None)
    with call.previewing():
        sent = {"automatic_tax": automatic_tax, "discounts": discounts}
        shared = {name: value for name, value in sent.items() if value is not UNSET}
        terms: Any = (subscription_details or {}, invoice_items or (), shared, currency or None)
        invoice = previews.next_invoice(call, payer, of, *terms)
        call.db.flush()
        return Answer(previews.dump(call, invoice, expanded(call, invoice)))
