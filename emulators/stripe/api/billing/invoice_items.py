"""/v1/invoiceitems, and an invoice's lines."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, MONEY, PUBLISH, UNSET, Bundle, Call, unix
from ...arguments import Boolean, Clearable, Currency, Integer, Maybe, Metadata, Text, given
from ...declaration import api
from ...dialect.expansion import AS_IS, expandable
from ...domain.billing import invoice_items, invoices
from ...domain.lookup import check_exists, find, named
from ...models import (
    Billable,
    Clock,
    Customer,
    Discount,
    Invoice,
    InvoiceItem,
    InvoiceLine,
    Price,
    Subscription,
    TaxRate,
)
from ...paging import DatedPage, Listing, Page, page_of, paginate
from ..formats import Deleted
from .shapes import Decimals, Discounts, InlinePrice, Period, Quantity
from .taxes import render_rates

_ONE, _INVOICE = "/v1/invoiceitems/{invoiceitem}", "/v1/invoices/{invoice}"
_READ, _WRITE = "invoiceitems:read", "invoiceitems:write"


class Pricing(TypedDict):
    price: Text


class LineSpec(TypedDict, total=False):
    amount: Integer
    description: Text
    discountable: Boolean
    discounts: Discounts | None
    metadata: Metadata | None
    period: Period
    price_data: InlinePrice
    pricing: Pricing
    quantity: Quantity
    tax_rates: list[Text] | None


class NewLine(LineSpec, total=False):
    invoice_item: Text


class ChangedLine(LineSpec):
    id: Text


class RemovedLine(TypedDict):
    behavior: Literal["delete", "unassign"]
    id: Text


@dataclass
class LineDetails(Bundle):
    amount: Maybe[Integer] = UNSET
    description: Clearable[Text] = UNSET
    discountable: Maybe[Boolean] = UNSET
    discounts: Clearable[Discounts] = UNSET
    metadata: Clearable[Metadata] = UNSET
    period: Maybe[Period] = UNSET
    price_data: Maybe[InlinePrice] = UNSET
    pricing: Maybe[Pricing] = UNSET
    quantity: Maybe[Quantity] = UNSET
    tax_rates: Clearable[list[Text]] = UNSET


@dataclass
class Details(LineDetails):
    unit_amount_decimal: Maybe[Decimals] = UNSET


@dataclass
class OfInvoice(Bundle):
    invoice: str
    invoice_metadata: Clearable[Metadata] = UNSET

    def draft(self, call: Call) -> Invoice:
        invoice = find(call, Invoice, self.invoice, "invoice")
        return invoices.update(call, invoice, metadata=self.invoice_metadata)


@api.post("/v1/invoiceitems", id="PostInvoiceitems", scope=_WRITE, effect=MONEY | PUBLISH)
def create_invoice_item(
    call: Call,
    customer: Text,
    details: Details,
    currency: Maybe[Currency] = UNSET,
    invoice: Maybe[Text] = UNSET,
    subscription: Maybe[Text] = UNSET,
) -> InvoiceItem:
    return invoice_items.create(
        call,
        named(call, Customer, customer, "customer"),
        invoice=named(call, Invoice, invoice, "invoice"),
        subscription=named(call, Subscription, subscription, "subscription"),
        currency=currency or None,
        **given(details),
    )


@api.get("/v1/invoiceitems", id="GetInvoiceitems", scope=_READ)
def list_invoice_items(
    call: Call,
    page: DatedPage,
    customer: Maybe[Text] = UNSET,
    invoice: Maybe[Text] = UNSET,
    pending: Maybe[Boolean] = UNSET,
) -> Listing:
    check_exists(call, Customer, customer, "customer")
    waiting = InvoiceItem.invoice_id.is_(None)
    where = [] if pending is UNSET else [waiting if pending else ~waiting]
    return paginate(call, InvoiceItem, page, *where, customer_id=customer, invoice_id=invoice, deleted=False)


@api.get(_ONE, id="GetInvoiceitemsInvoiceitem", scope=_READ)
def get_invoice_item(call: Call, invoiceitem: str) -> InvoiceItem:
    return find(call, InvoiceItem, invoiceitem)


@api.post(_ONE, id="PostInvoiceitemsInvoiceitem", scope=_WRITE, effect=MONEY | PUBLISH)
def update_invoice_item(call: Call, invoiceitem: str, details: Details) -> InvoiceItem:
    return invoice_items.update(call, find(call, InvoiceItem, invoiceitem), **given(details))


@api.delete(_ONE, id="DeleteInvoiceitemsInvoiceitem", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def delete_invoice_item(call: Call, invoiceitem: str) -> Deleted[InvoiceItem]:
    invoice_items.delete(call, item := find(call, InvoiceItem, invoiceitem))
    return Deleted(item, "invoiceitem")


@api.get(_INVOICE + "/lines", id="GetInvoicesInvoiceLines", scope="invoices:read")
def list_lines(call: Call, invoice: str, page: Page) -> Listing:
    return page_of(InvoiceLine, find(call, Invoice, invoice, "invoice").lines, page)


@api.post(
    _INVOICE + "/lines/{line_item_id}",
    id="PostInvoicesInvoiceLinesLineItemId",
    scope="invoices:write",
    effect=MONEY | PUBLISH,
)
def update_line(call: Call, invoice: str, line_item_id: str, details: LineDetails) -> InvoiceLine:
    line = invoice_items.line(find(call, Invoice, invoice, "invoice"), line_item_id, "line_item_id", status=404)
    return invoice_items.update_line(call, line, **given(details))


@api.post(_INVOICE + "/add_lines", id="PostInvoicesInvoiceAddLines", scope="invoices:write", effect=MONEY | PUBLISH)
def add_lines(
    call: Call, of: OfInvoice, lines: Annotated[list[NewLine], Field(max_length=invoices.MAX_LINES)]
) -> Invoice:
    with invoices.revising(call, invoice := of.draft(call)):
        for n, line in enumerate(lines):
            values: dict[str, Any] = dict(line)
            if item := named(call, InvoiceItem, values.pop("invoice_item", None), f"lines[{n}][invoice_item]"):
                invoice_items.assign(call, invoice, item, **values)
            else:
                invoice_items.create(call, invoice.customer, invoice=invoice, **values)
    return invoice


@api.post(
    _INVOICE + "/update_lines", id="PostInvoicesInvoiceUpdateLines", scope="invoices:write", effect=MONEY | PUBLISH
)
def update_lines(
    call: Call, of: OfInvoice, lines: Annotated[list[ChangedLine], Field(max_length=invoices.MAX_LINES)]
) -> Invoice:
    with invoices.revising(call, invoice := of.draft(call)):
        for n, line in enumerate(lines):
            values: dict[str, Any] = dict(line)
            invoice_items.update_line(call, invoice_items.line(invoice, values.pop("id"), f"lines[{n}][id]"), **values)
    return invoice


@api.post(
    _INVOICE + "/remove_lines", id="PostInvoicesInvoiceRemoveLines", scope="invoices:write", effect=MONEY | DESTRUCTIVE
)
def remove_lines(call: Call, of: OfInvoice, lines: list[RemovedLine]) -> Invoice:
    with invoices.revising(call, invoice := of.draft(call)):
        for n, line in enumerate(lines):
            invoice_items.remove_line(
                call, invoice_items.line(invoice, line["id"], f"lines[{n}][id]"), line["behavior"]
            )
    return invoice


def pretax_credits(discount_amounts: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [part | {"type": "discount"} for part in discount_amounts]


def _common(row: Billable) -> dict[str, Any]:
    details = {"price_details": {"price": row.price_id, "product": row.product_id}} if row.price_id else {}
    return {
        "amount": row.amount,
        "currency": row.currency,
        "description": row.description,
        "discountable": row.discountable,
        "discounts": row.discounts,
        "livemode": False,
        "metadata": row.meta,
        "period": {"end": unix(row.period_end), "start": unix(row.period_start)},
        "pricing": details | {"type": "price_details", "unit_amount_decimal": row.unit_amount_decimal},
        "quantity": row.quantity,
        "quantity_decimal": str(row.quantity),
    }


@api.renders(InvoiceItem)
def render_invoice_item(call: Call, item: InvoiceItem) -> dict[str, Any]:
    of_item = {"subscription_item": item.subscription_item_id} if item.subscription_item_id else {}
    parent = {"subscription_details": {"subscription": item.subscription_id} | of_item, "type": "subscription_details"}
    return {
        "id": item.id,
        "object": "invoiceitem",
        **_common(item),
        "customer": item.customer_id,
        "customer_account": None,
        "date": unix(item.created),
        "invoice": item.invoice_id,
        "parent": parent if item.subscription_id else None,
        "proration": item.proration,
        "tax_rates": render_rates(call, item.tax_rates),
        "test_clock": item.test_clock_id,
    }


@api.renders(InvoiceLine)
def render_line(call: Call, line: InvoiceLine) -> dict[str, Any]:
    origin = {
        "invoice_item": line.invoice_item_id,
        "proration": line.proration,
        "proration_details": {"credited_items": None},
        "subscription": line.subscription_id,
    }
    type = "subscription_item_details" if line.subscription_item_id else "invoice_item_details"
    origin |= {"subscription_item": line.subscription_item_id} if line.subscription_item_id else {}
    return {
        "id": line.id,
        "object": "line_item",
        **_common(line),
        "discount_amounts": [dict(part) for part in line.discount_amounts],
        "invoice": line.invoice_id,
        "parent": {"invoice_item_details": None, "subscription_item_details": None, type: origin, "type": type},
        "pretax_credit_amounts": pretax_credits(line.discount_amounts),
        "subtotal": line.amount,
        "taxes": deepcopy(line.taxes),
    }


expandable(
    InvoiceItem,
    customer=Customer,
    discounts=Discount,
    invoice=Invoice,
    pricing__price_details__price=Price,
    tax_rates=AS_IS,
    test_clock=Clock,
)
expandable(
    InvoiceLine,
    discount_amounts__discount=Discount,
    discounts=Discount,
    pricing__price_details__price=Price,
    taxes__tax_rate_details__tax_rate=TaxRate,
)
