"""/v1/credit_notes"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, MONEY, PUBLISH, UNSET, Answer, Bundle, Call, unix
from ...arguments import Clearable, Count, Integer, Maybe, Metadata, Positive, Text, given
from ...declaration import api
from ...dialect.expansion import AS_IS, expandable, expanded
from ...domain.billing import credit_notes, totals
from ...domain.lookup import check_exists, find, named
from ...models import CreditNote, CreditNoteLine, Customer, CustomerBalanceTransaction, Discount, Invoice, Refund
from ...paging import DatedPage, Listing, Page, embedded, page_of, paginate
from ...stamps import stamp
from .invoice_items import pretax_credits
from .shapes import Decimals, Quantity, Timestamp
from .taxes import render_rates

_ALL = "/v1/credit_notes"
_READ, _WRITE = "credit_notes:read", "credit_notes:write"


class CreditLine(TypedDict):
    type: Literal["custom_line_item", "invoice_line_item"]
    amount: NotRequired[Integer]
    description: NotRequired[Text]
    invoice_line_item: NotRequired[Text]
    metadata: NotRequired[Metadata]
    quantity: NotRequired[Quantity]
    tax_rates: NotRequired[list[Text] | None]
    unit_amount: NotRequired[Integer]
    unit_amount_decimal: NotRequired[Decimals]


class LinkedRefund(TypedDict):
    refund: Text
    amount_refunded: NotRequired[Positive]
    type: NotRequired[Literal["refund"]]


@dataclass
class Labels(Bundle):
    memo: Maybe[Text] = UNSET
    metadata: Clearable[Metadata] = UNSET


@dataclass
class Terms(Labels):
    amount: Maybe[Positive] = UNSET
    credit_amount: Maybe[Count] = UNSET
    effective_at: Maybe[Timestamp] = UNSET
    email_type: Maybe[Literal["credit_note", "none"]] = UNSET
    lines: Maybe[Annotated[list[CreditLine], Field(max_length=250)]] = UNSET
    out_of_band_amount: Maybe[Count] = UNSET
    reason: Maybe[Literal["duplicate", "fraudulent", "order_change", "product_unsatisfactory"]] = UNSET
    refund_amount: Maybe[Count] = UNSET
    refunds: Maybe[Annotated[list[LinkedRefund], Field(max_length=100)]] = UNSET


@api.post(_ALL, id="PostCreditNotes", scope=_WRITE, effect=MONEY | PUBLISH)
def create_credit_note(call: Call, invoice: Text, terms: Terms) -> CreditNote:
    values = given(terms)
    credited = named(call, Invoice, invoice, "invoice")
    return credit_notes.issue(call, credited, linked=values.pop("refunds", ()), **values)


@api.get(_ALL + "/preview", id="GetCreditNotesPreview", scope=_READ)
def preview_credit_note(call: Call, invoice: Text, terms: Terms) -> Answer:
    with call.previewing():
        return Answer(call.dump(expanded(call, create_credit_note(call, invoice, terms))))


@api.get(_ALL + "/preview/lines", id="GetCreditNotesPreviewLines", scope=_READ)
def preview_credit_note_lines(call: Call, invoice: Text, terms: Terms, page: Page) -> Answer:
    with call.previewing():
        lines = page_of(CreditNoteLine, create_credit_note(call, invoice, terms).lines, page)
        return Answer(call.dump(expanded(call, lines)))


@api.get(_ALL, id="GetCreditNotes", scope=_READ)
def list_credit_notes(
    call: Call, page: DatedPage, customer: Maybe[Text] = UNSET, invoice: Maybe[Text] = UNSET
) -> Listing:
    check_exists(call, Customer, customer, "customer")
    check_exists(call, Invoice, invoice, "invoice")
    return paginate(call, CreditNote, page, customer_id=customer, invoice_id=invoice)


@api.get(_ALL + "/{id}", id="GetCreditNotesId", scope=_READ)
def get_credit_note(call: Call, id: str) -> CreditNote:
    return find(call, CreditNote, id)


@api.get(_ALL + "/{credit_note}/lines", id="GetCreditNotesCreditNoteLines", scope=_READ)
def list_credit_note_lines(call: Call, credit_note: str, page: Page) -> Listing:
    return page_of(CreditNoteLine, find(call, CreditNote, credit_note).lines, page)


@api.post(_ALL + "/{id}", id="PostCreditNotesId", scope=_WRITE, effect=PUBLISH)
def update_credit_note(call: Call, id: str, labels: Labels) -> CreditNote:
    return credit_notes.update(call, find(call, CreditNote, id), **given(labels))


@api.post(_ALL + "/{id}/void", id="PostCreditNotesIdVoid", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def void_credit_note(call: Call, id: str) -> CreditNote:
    return credit_notes.void(call, find(call, CreditNote, id))


@api.renders(CreditNote)
def render_credit_note(call: Call, note: CreditNote) -> dict[str, Any]:
    lines, after = note.lines, note.amount - note.pre_payment_amount
    discounts, off = totals.by_discount(lines), sum(line.discount for line in lines)
    untaxed = note.amount - sum(line.tax for line in lines)
    return {
        "id": note.id,
        "object": "credit_note",
        "amount": note.amount,
        "amount_shipping": 0,
        "created": unix(note.created),
        "currency": note.currency,
        "customer": note.customer_id,
        "customer_account": None,
        "customer_balance_transaction": note.customer_balance_transaction,
        "discount_amount": off,
        "discount_amounts": discounts,
        "effective_at": stamp(note.effective_at),
        "invoice": note.invoice_id,
        "lines": embedded(call.render, lines, f"/v1/credit_notes/{note.id}/lines"),
        "livemode": False,
        "memo": note.memo,
        "metadata": note.meta,
        "number": note.number,
        "out_of_band_amount": note.out_of_band_amount,
        "pdf": f"https://pay.stripe.com/credit_notes/{note.id}/pdf",
        "post_payment_amount": after,
        "pre_payment_amount": note.pre_payment_amount,
        "pretax_credit_amounts": pretax_credits(discounts),
        "reason": note.reason,
        "refunds": [one | {"payment_record_refund": None, "type": "refund"} for one in note.refunds],
        "shipping_cost": None,
        "status": note.status,
        "subtotal": sum(line.amount for line in lines),
        "subtotal_excluding_tax": untaxed + off,
        "total": note.amount,
        "total_excluding_tax": untaxed,
        "total_taxes": totals.by_rate(lines),
        "type": ("mixed" if after else "pre_payment") if note.pre_payment_amount else "post_payment",
        "voided_at": stamp(note.voided_at),
    }


@api.renders(CreditNoteLine)
def render_credit_note_line(call: Call, line: CreditNoteLine) -> dict[str, Any]:
    each = None if line.by_amount else line.unit_amount_decimal
    return {
        "id": line.id,
        "object": "credit_note_line_item",
        "amount": line.amount,
        "description": line.description,
        "discount_amount": line.discount,
        "discount_amounts": line.discount_amounts,
        **({"invoice_line_item": line.invoice_line_id} if line.invoice_line_id else {}),
        "livemode": False,
        "metadata": line.meta,
        "pretax_credit_amounts": pretax_credits(line.discount_amounts),
        "quantity": None if line.by_amount else line.quantity,
        "tax_rates": render_rates(call, line.tax_rates),
        "taxes": line.taxes,
        "type": "invoice_line_item" if line.invoice_line_id else "custom_line_item",
        "unit_amount": int(each) if each and "." not in each else None,
        "unit_amount_decimal": each,
    }


expandable(
    CreditNote,
    customer=Customer,
    customer_balance_transaction=CustomerBalanceTransaction,
    discount_amounts__discount=Discount,
    invoice=Invoice,
    lines=AS_IS,
    refunds=AS_IS,
    refunds__refund=Refund,
)
