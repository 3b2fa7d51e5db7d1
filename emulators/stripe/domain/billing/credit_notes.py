"""Credit notes, which lower what a finalized invoice asks for, or give back what it got."""

from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from typing import Any

from sqlalchemy import func, select

from ....core import DESTRUCTIVE, PUBLISH, WRITE, Call
from ...errors import InvalidRequest, exclusive, missing
from ...models import Charge, CreditNote, CreditNoteLine, Invoice, Refund
from .. import events, money, refunds, timing
from ..fields import Spec, amend
from ..lookup import named
from ..money import rounded
from . import collection, customer_balance, invoice_items, prices, taxes, totals


def issue(
    call: Call,
    invoice: Invoice,
    *,
    amount: int | None = None,
    lines: Sequence[Spec] = (),
    refund_amount: int = 0,
    credit_amount: int = 0,
    out_of_band_amount: int = 0,
    linked: Sequence[Spec] = (),
    effective_at: datetime | None = None,
    **values: Any,
) -> CreditNote:
    """What is still owed goes first. The rest must be refunded, credited, or given back outside Stripe."""
    call.effect(WRITE, resource=invoice.label)
    if values.get("memo") or any(spec.get("description") for spec in lines):
        call.effect(PUBLISH, resource=invoice.label, recipient=invoice.customer.email)
    if invoice.status in ("draft", "void"):
        raise InvalidRequest(f"You cannot create a credit note for a {invoice.status} invoice.", param="invoice")
    if amount and lines:
        raise exclusive("amount", "lines")
    if not (amount or lines):
        raise InvalidRequest("You must provide one of `amount` and `lines`.", code="parameter_missing")
    parts: list[CreditNoteLine] = []
    for n, spec in enumerate(lines or [{"type": "custom_line_item", "unit_amount": amount, "description": "Credit"}]):
        parts.append(_line(call, invoice, spec, n, parts))
    total = sum(part.total for part in parts)
    _check_total(invoice, total)
    before = min(total, invoice.amount_remaining)
    earlier = _linked(call, invoice, linked)
    given_back = refund_amount + credit_amount + out_of_band_amount + sum(one["amount_refunded"] for one in earlier)
    if given_back != total - before and not (call.previews and not given_back):
        raise InvalidRequest(
            f"The sum of refunds, credit amount, and out of band amount ({money.spell(given_back, invoice.currency)})"
            f" must equal the credit note's post-payment amount ({money.spell(total - before, invoice.currency)})."
        )
    forgone = before + credit_amount + out_of_band_amount
    customer_balance.state(call, invoice.customer_id, invoice.label, -forgone, invoice.currency)
    count = call.first(select(func.count(CreditNote.id)).filter_by(invoice_id=invoice.id)) or 0
    now = timing.now(call, invoice.customer)
    note = CreditNote(
        id=call.ids.text("credit_note", "cn_1{23}"),
        created=now,
        effective_at=effective_at or now,
        number=f"{invoice.number}-CN-{count + 1:02}",
        amount=total,
        currency=invoice.currency,
        pre_payment_amount=before,
        credit_amount=credit_amount,
        out_of_band_amount=out_of_band_amount or None,
        refunds=earlier + _refund(call, invoice, refund_amount),
        customer_id=invoice.customer_id,
        invoice=invoice,
        lines=parts,
    )
    amend(note, **values)
    call.add(note)
    call.db.flush()
    if credit_amount:
        origin = {"invoice_id": invoice.id, "credit_note_id": note.id}
        booked = customer_balance.record(call, invoice.customer, "credit_note", -credit_amount, note.currency, **origin)
        note.customer_balance_transaction = booked.id
    invoice.pre_payment_credit_notes_amount += before
    invoice.post_payment_credit_notes_amount += total - before
    invoice.amount_due -= before
    events.emit(call, "credit_note.created", note)
    if before:
        collection.ask_for_the_rest(call, invoice)
    return note


def update(call: Call, note: CreditNote, **values: Any) -> CreditNote:
    call.effect(WRITE, resource=note.number)
    if values.get("memo"):
        call.effect(PUBLISH, resource=note.number, recipient=note.invoice.customer.email)
    with events.changing(call, "credit_note.updated", note):
        amend(note, **values)
    return note


def void(call: Call, note: CreditNote) -> CreditNote:
    call.effect(WRITE | DESTRUCTIVE, resource=note.number)
    invoice = note.invoice
    customer_balance.state(call, note.customer_id, note.number, note.pre_payment_amount, note.currency)
    if note.status == "void":
        raise InvalidRequest("This credit note has already been voided.")
    if invoice.status not in collection.UNPAID:
        raise InvalidRequest("You can only void a credit note while its invoice is open.")
    note.status, note.voided_at = "void", timing.now(call, invoice.customer)
    invoice.pre_payment_credit_notes_amount -= note.amount
    invoice.amount_due += note.amount
    events.emit(call, "credit_note.voided", note)
    collection.ask_for_the_rest(call, invoice)
    return note


def _check_total(invoice: Invoice, total: int) -> None:
    left = invoice.total - invoice.pre_payment_credit_notes_amount - invoice.post_payment_credit_notes_amount
    if total < 1:
        raise InvalidRequest("The credit note's amount must be positive.", param="amount")
    if total > left:
        asked, most = (money.spell(max(0, amount), invoice.currency) for amount in (total, left))
        message = (
            f"The credit note amount ({asked}) must not exceed the invoice's remaining creditable amount ({most})."
        )
        raise InvalidRequest(message, param="amount")


def _line(call: Call, invoice: Invoice, spec: Spec, n: int, others: Sequence[CreditNoteLine]) -> CreditNoteLine:
    id = call.ids.text("credit_note_line", "cnli_1{23}")
    line = CreditNoteLine(id=id, created=call.now, currency=invoice.currency, position=n)
    amend(line, metadata=spec.get("metadata", {}), description=spec.get("description"))
    if spec["type"] == "invoice_line_item":
        _credit_line(call, invoice, line, spec, f"lines[{n}]", others)
        return line
    line.unit_amount_decimal = prices.both_ways(spec, "unit_amount")["unit_amount_decimal"]
    if line.unit_amount_decimal is None or not line.description:
        raise missing(f"lines[{n}][{'unit_amount' if line.description else 'description'}]")
    line.quantity = spec.get("quantity", 1)
    line.amount = rounded(Fraction(line.unit_amount_decimal) * line.quantity)
    line.tax_rates = taxes.checked(call, spec.get("tax_rates"), f"lines[{n}][tax_rates]")
    totals.work_out(call, [line], (), (), invoice.customer)
    return line


def _credit_line(
    call: Call, invoice: Invoice, line: CreditNoteLine, spec: Spec, place: str, others: Sequence[CreditNoteLine]
) -> None:
    """A share of an invoice's line, with the same share of its discounts and taxes."""
    if "invoice_line_item" not in spec or ("amount" in spec) == ("quantity" in spec):
        raise InvalidRequest("Name the `invoice_line_item`, and one of its `amount` and `quantity`.", param=place)
    billed = invoice_items.line(invoice, spec["invoice_line_item"], f"{place}[invoice_line_item]")
    line.by_amount = "amount" in spec
    part, whole = (spec["amount"], billed.amount) if line.by_amount else (spec["quantity"], billed.quantity)
    issued = select(CreditNoteLine).join(CreditNote).where(CreditNote.status == "issued")
    credited = [*call.all(issued.where(CreditNoteLine.invoice_line_id == billed.id)), *others]
    done = sum(other.amount for other in credited if other.invoice_line_id == billed.id)
    share = Fraction(part, whole) if whole else Fraction(0)
    line.amount = rounded(billed.amount * share)
    if not (billed.amount and share > 0 and abs(done + line.amount) <= abs(billed.amount)):
        raise InvalidRequest("You cannot credit more of an invoice line item than is left of it.", param=place)

    def scaled(amount: int) -> int:
        """Rounded so that the credits for a whole line add up to it."""
        low, high = (money.share(amount, mark, billed.amount) for mark in (done, done + line.amount))
        return high - low

    line.invoice_line_id, line.description = billed.id, line.description or billed.description
    line.quantity, line.unit_amount_decimal = spec.get("quantity", 1), billed.unit_amount_decimal
    line.discount_amounts = [one | {"amount": scaled(one["amount"])} for one in billed.discount_amounts]
    line.tax_rates = [one["tax_rate_details"]["tax_rate"] for one in billed.taxes]
    line.taxes = [one | {name: scaled(one[name]) for name in ("amount", "taxable_amount")} for one in billed.taxes]


def _charges(invoice: Invoice) -> list[Charge]:
    return [refunds.charge_of(payment.payment_intent) for payment in invoice.payments if payment.status == "paid"]


def _refund(call: Call, invoice: Invoice, amount: int) -> list[dict[str, Any]]:
    made, charges = [], _charges(invoice)
    if amount and not charges:
        raise InvalidRequest("This invoice has no charge to refund.", param="refund_amount")
    for charge in charges:
        if part := amount if charge is charges[-1] else min(amount, charge.refundable):
            made.append({"amount_refunded": part, "refund": refunds.issue(call, charge, part).id})
            amount -= part
    return made


def _linked(call: Call, invoice: Invoice, specs: Sequence[Spec]) -> list[dict[str, Any]]:
    used = [one for note in call.all(select(CreditNote).filter_by(invoice_id=invoice.id)) for one in note.refunds]
    linked: list[dict[str, Any]] = []
    for n, spec in enumerate(specs):
        refund = named(call, Refund, spec["refund"], f"refunds[{n}][refund]")
        left = refund.amount - sum(one["amount_refunded"] for one in used + linked if one["refund"] == refund.id)
        amount = spec.get("amount_refunded", left)
        if refund.charge not in _charges(invoice) or not 0 < amount <= left:
            message = f"The refund {refund.id} is not for this invoice, or is linked to a credit note already."
            raise InvalidRequest(message, param=f"refunds[{n}][refund]")
        linked.append({"amount_refunded": amount, "refund": refund.id})
    return linked
