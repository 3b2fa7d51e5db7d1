"""Invoices from their finalization: paying, retrying, sending, and giving up."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from sqlalchemy import select

from ....core import DESTRUCTIVE, MONEY, PUBLISH, WRITE, Call, assign
from ...declaration import api
from ...errors import DeclinedPayment, InvalidRequest
from ...models import Invoice, InvoicePayment, PaymentIntent, PaymentMethod, Subscription
from .. import events, money, payment_intents, timing
from ..tax import levies
from . import customer_balance, discounts, invoices, shares, taxes, totals

RETRIES = (timedelta(days=3), timedelta(days=5), timedelta(days=7))
"""From each failed attempt to the next."""
UNPAID = ("open", "uncollectible")

_PURPOSES = {"subscription_create": "Subscription creation", "manual": "Payment for Invoice"}


def finalize(call: Call, invoice: Invoice, auto_advance: bool | None = None) -> Invoice:
    call.effect(WRITE, resource=invoice.label)
    if invoice.status != "draft":
        raise InvalidRequest("This invoice is already finalized, you can't re-finalize a non-draft invoice.")
    if not (stated := invoice.auto_advance):
        invoices.state_telling(call, invoice)
    invoice.auto_advance = stated if auto_advance is None else auto_advance
    issue(call, invoice)
    sent = invoice.collection_method == "send_invoice"
    if (invoice.auto_advance or sent) and not stated:
        customer_balance.state(call, invoice.customer_id, invoice.label, invoice.amount_remaining, invoice.currency)
    if invoice.status == "open" and invoice.auto_advance:
        if sent:
            send(call, invoice)
        else:
            invoices.collect_soon(call, invoice)
    return invoice


def issue(call: Call, invoice: Invoice, *, paid_by: PaymentIntent | None = None) -> None:
    """Fix a draft's amounts, number it, and take the customer's balance into it, unless it is paid already."""
    customer, now = invoice.customer, timing.now(call, invoice.customer)
    invoices.refresh(call, invoice)
    money.check_maximum(abs(invoice.total), invoice.currency)
    shares.check(call, invoice)
    if invoice.automatic_tax:
        levies.locate(levies.details_of(call, customer))
    while invoice.number is None:
        number = f"{customer.invoice_prefix}-{customer.next_invoice_sequence + customer.invoices_numbered:04}"
        customer.invoices_numbered += 1
        invoice.number = None if invoices.numbered(call, number) else number
    invoice.addressee = addressee(call, invoice)
    invoice.status, invoice.finalized_at, invoice.effective_at = "open", now, invoice.effective_at or now
    invoice.automatically_finalizes_at = invoice.next_payment_attempt = None
    if paid_by:
        invoice.amount_due, invoice.ending_balance = invoice.total, 0
    else:
        _apply_balance(call, invoice)
    used = [part["discount"] for part in totals.by_discount(invoice.lines) if part["amount"]]
    for discount in discounts.rows(call, used):
        if discount.duration == "once" and not (discount.invoice or discount.invoice_item or discount.checkout_session):
            discounts.end(call, discount)
    if invoice.amount_due:
        _expect(call, invoice, paid_by or _intent(call, invoice), is_default=True)
    if invoice.due_date:
        timing.wake(call, customer, invoice.due_date, "invoice.overdue", invoice.id)
    events.emit(call, "invoice.finalized", invoice)
    if not invoice.amount_due:
        settle(call, invoice)
    elif paid_by:
        _paid(call, paid_by)


def addressee(call: Call, invoice: Invoice) -> dict[str, Any]:
    customer = invoice.customer
    details = {
        name: getattr(customer, name) for name in ("address", "email", "name", "phone", "shipping", "tax_exempt")
    }
    return details | {"tax_ids": [{"type": one.type, "value": one.value} for one in taxes.ids_of(call, customer)]}


def pay(
    call: Call,
    invoice: Invoice,
    method: PaymentMethod | None = None,
    *,
    off_session: bool = True,
    paid_out_of_band: bool = False,
) -> Invoice:
    call.effect(WRITE, resource=invoice.label)
    if invoice.status == "draft":
        if not invoice.auto_advance:
            invoices.state_telling(call, invoice)
        issue(call, invoice)
    elif invoice.status not in UNPAID:
        raise InvalidRequest("Invoice is already paid" if invoice.status == "paid" else "This invoice is void.")
    if invoice.status == "paid":
        return invoice
    if paid_out_of_band:
        _write_off(call, invoice)
        invoice.paid_out_of_band = invoice.amount_remaining
        invoice.amount_paid = invoice.amount_due
        settle(call, invoice, out_of_band=True)
    elif not (method := method or default_method(call, invoice)):
        raise InvalidRequest(
            "There is no `default_payment_method` set on this Customer or Invoice. Set a default on one of those"
            " objects, or specify the Payment Method you wish to use in the `payment_method` parameter.",
            status=402,
        )
    elif charge(call, invoice, method, off_session=off_session).status == "requires_action":
        raise DeclinedPayment(
            "This payment requires additional user action before it can be completed successfully. Payment can be"
            " completed using the PaymentIntent associated with the invoice.",
            code="invoice_payment_intent_requires_action",
        )
    return invoice


def charge(call: Call, invoice: Invoice, method: PaymentMethod, **options: Any) -> PaymentIntent:
    """Confirm the invoice's own payment intent. What becomes of that becomes of the invoice."""
    intent = own_intent(invoice)
    if intent is None:
        intent = _expect(call, invoice, _intent(call, invoice), is_default=True).payment_intent
    return payment_intents.confirm(call, intent, payment_method=method.id, **options)


def own_intent(invoice: Invoice) -> PaymentIntent | None:
    return next((one.payment_intent for one in invoice.payments if one.is_default and one.status != "canceled"), None)


def default_method(call: Call, row: Invoice | Subscription) -> PaymentMethod | None:
    subscription = call.get(Subscription, row.subscription_id) if isinstance(row, Invoice) else None
    for owner in filter(None, (row, subscription, row.customer)):
        for id in (owner.default_payment_method_id, owner.default_source_id):
            if (method := call.get(PaymentMethod, id)) and not method.spent:
                return method
    return None


def collect(call: Call, invoice: Invoice) -> None:
    """One of Stripe's own attempts at an open invoice, with the next planned in case it fails."""
    if invoice.collection_method == "send_invoice":
        _mail(call, invoice)
        return
    waits = RETRIES[invoice.attempt_count :]
    invoice.attempt_count += 1
    invoice.next_payment_attempt = timing.now(call, invoice.customer) + waits[0] if waits else None
    invoice.auto_advance = bool(waits)
    intent = own_intent(invoice)
    if (method := default_method(call, invoice)) and not (intent and intent.status == "requires_capture"):
        try:
            # Not off session, so that a card which wants authentication waits for the customer.
            charge(call, invoice, method)
        except DeclinedPayment:
            pass
        except InvalidRequest:
            _fail(call, invoice)
    else:
        _fail(call, invoice)
    if invoice.next_payment_attempt:
        timing.wake(call, invoice.customer, invoice.next_payment_attempt, "invoice.advance", invoice.id)


def attach(call: Call, invoice: Invoice, intent: PaymentIntent) -> Invoice:
    """Count a payment that was made by itself towards an invoice."""
    call.effect(WRITE, resource=invoice.label)
    if invoice.status != "open":
        raise InvalidRequest("You can only attach a payment to an open invoice.")
    if intent.managed_by or intent.status == "canceled":
        raise InvalidRequest(f"The PaymentIntent {intent.id} is canceled, or already pays for something else.")
    if (intent.customer_id, intent.currency) != (invoice.customer_id, invoice.currency):
        raise InvalidRequest("The payment's customer and currency must be those of the invoice.")
    if intent.latest_charge and intent.latest_charge.amount_refunded:
        raise InvalidRequest("A payment that has been refunded cannot be attached to an invoice.")
    if intent.amount > invoice.amount_remaining:
        raise InvalidRequest("The payment's amount is greater than the amount remaining on the invoice.")
    if intent.status == "succeeded":  # No more money comes, and the customer owes so much less.
        customer_balance.state(call, invoice.customer_id, invoice.label, -intent.amount_received, invoice.currency)
    intent.managed_by = "attachment"
    _expect(call, invoice, intent, is_default=False)
    if intent.status == "succeeded":
        _paid(call, intent)
    return invoice


def send(call: Call, invoice: Invoice) -> Invoice:
    call.effect(WRITE | PUBLISH, resource=invoice.label, recipient=invoice.customer.email)
    if invoice.collection_method != "send_invoice":
        raise InvalidRequest("You can only manually send an invoice if its collection method is 'send_invoice'.")
    if invoice.status == "void":
        raise InvalidRequest("This invoice is void, and cannot be sent.")
    if invoice.status == "draft":
        finalize(call, invoice, False)
    _mail(call, invoice)
    return invoice


def void(call: Call, invoice: Invoice) -> Invoice:
    call.effect(WRITE | DESTRUCTIVE, resource=invoice.label)
    _write_off(call, invoice)
    if invoice.status not in UNPAID:
        raise InvalidRequest("You can only pass in open invoices. This invoice isn't open.")
    if invoice.amount_paid or invoice.pre_payment_credit_notes_amount:
        raise InvalidRequest("You cannot void an invoice that has payments or credit notes applied to it.")
    return close(call, invoice, "void")


def mark_uncollectible(call: Call, invoice: Invoice) -> Invoice:
    call.effect(WRITE | DESTRUCTIVE, resource=invoice.label)
    _write_off(call, invoice)
    if invoice.status != "open":
        raise InvalidRequest("You can only pass in open invoices. This invoice isn't open.")
    return close(call, invoice, "uncollectible")


def close(call: Call, invoice: Invoice, status: str) -> Invoice:
    """Stop collecting. An uncollectible invoice can still be paid; a void one gives back the balance that it took."""
    now = timing.now(call, invoice.customer)
    invoice.status, invoice.auto_advance, invoice.next_payment_attempt = status, False, None
    if status == "uncollectible":
        invoice.marked_uncollectible_at = now
        events.emit(call, "invoice.marked_uncollectible", invoice)
        return invoice
    invoice.voided_at = now
    if taken := invoice.starting_balance - (invoice.ending_balance or 0):
        _book(call, invoice, "unapplied_from_invoice", taken)
    _cancel_payments(call, invoice, "void_invoice")
    events.emit(call, "invoice.voided", invoice)
    return invoice


def settle(call: Call, invoice: Invoice, *, out_of_band: bool = False) -> None:
    invoice.status, invoice.paid_at = "paid", timing.now(call, invoice.customer)
    invoice.auto_advance, invoice.next_payment_attempt, invoice.customer.delinquent = False, None, False
    _cancel_payments(call, invoice, "duplicate")
    events.emit(call, "invoice.paid", invoice)
    if not out_of_band:
        events.emit(call, "invoice.payment_succeeded", invoice)


def ask_for_the_rest(call: Call, invoice: Invoice) -> None:
    """After a part was paid or credited. A rest that is too small to charge waits for the next invoice."""
    rest = invoice.amount_remaining
    if 0 < rest < money.minimum(invoice.currency):
        _book(call, invoice, "invoice_too_small", rest)
        invoice.amount_due -= rest
    if not invoice.amount_remaining:
        settle(call, invoice)
        return
    for payment in invoice.payments:
        if payment.is_default and payment.status == "open":
            payment.amount_requested = payment.payment_intent.amount = rest
            assign(payment.payment_intent, **shares.of_payment(invoice, rest))
        elif payment.is_default:
            payment.is_default = False
    events.emit(call, "invoice.updated", invoice)


@api.job("invoice.advance", effect=MONEY)
def advance(call: Call, id: str) -> None:
    """Finalize a draft whose hour is up, or try again to collect."""
    invoice = call.get(Invoice, id)
    if invoice is None or invoice.deleted or invoice.customer.deleted or not invoice.auto_advance:
        return
    due = invoice.automatically_finalizes_at or invoice.next_payment_attempt
    if due is None or due > timing.now(call, invoice.customer):
        return
    if invoice.status == "draft":
        with suppress(InvalidRequest):
            issue(call, invoice)
    if invoice.status == "draft":
        invoices.stop_advancing(invoice)
        events.emit(call, "invoice.finalization_failed", invoice)
    elif invoice.status == "open":
        collect(call, invoice)


@api.job("invoice.overdue")
def fall_due(call: Call, id: str) -> None:
    if (invoice := call.get(Invoice, id)) and invoice.status == "open" and not invoice.deleted:
        invoice.customer.delinquent = True
        events.emit(call, "invoice.overdue", invoice)


@events.after("payment_intent.succeeded")
def _paid(call: Call, intent: PaymentIntent) -> None:
    if not (payment := _payment(call, intent)):
        return
    invoice = payment.invoice
    payment.status, payment.amount_paid = "paid", intent.amount_received
    payment.paid_at = timing.now(call, invoice.customer)
    invoice.amount_paid += intent.amount_received
    invoice.attempt_count = invoice.attempt_count or 1
    events.emit(call, "invoice_payment.paid", payment)
    ask_for_the_rest(call, invoice)


@events.after("payment_intent.payment_failed", "payment_intent.requires_action")
def _not_paid(call: Call, intent: PaymentIntent) -> None:
    if payment := _payment(call, intent):
        _fail(call, payment.invoice)
        if intent.status == "requires_action":
            events.emit(call, "invoice.payment_action_required", payment.invoice)


@events.after("payment_intent.canceled")
def _withdrawn(call: Call, intent: PaymentIntent) -> None:
    if payment := _payment(call, intent):
        payment.status, payment.canceled_at = "canceled", timing.now(call, payment.invoice.customer)


def _payment(call: Call, intent: PaymentIntent) -> InvoicePayment | None:
    if not intent.managed_by:
        return None
    return call.first(select(InvoicePayment).filter_by(payment_intent_id=intent.id, status="open"))


def _fail(call: Call, invoice: Invoice) -> None:
    invoice.attempt_count, invoice.customer.delinquent = invoice.attempt_count or 1, True
    events.emit(call, "invoice.payment_failed", invoice)


def _mail(call: Call, invoice: Invoice) -> None:
    invoice.times_sent += 1
    events.emit(call, "invoice.sent", invoice)


def _write_off(call: Call, invoice: Invoice) -> None:
    customer_balance.state(call, invoice.customer_id, invoice.label, -invoice.amount_remaining, invoice.currency)


def _apply_balance(call: Call, invoice: Invoice) -> None:
    invoice.starting_balance = invoice.customer.balance
    owed = invoice.total + invoice.starting_balance
    money.check_maximum(owed, invoice.currency)
    small = 0 < owed < money.minimum(invoice.currency)
    invoice.amount_due = 0 if small else max(0, owed)
    invoice.ending_balance = owed - invoice.amount_due
    if change := invoice.ending_balance - invoice.starting_balance:
        _book(call, invoice, "invoice_too_small" if small else "applied_to_invoice", change)


def _book(call: Call, invoice: Invoice, type: str, amount: int) -> None:
    with events.changing(call, "customer.updated", invoice.customer):
        customer_balance.record(call, invoice.customer, type, amount, invoice.currency, invoice_id=invoice.id)


def _intent(call: Call, invoice: Invoice) -> PaymentIntent:
    return payment_intents.create(
        call,
        amount=invoice.amount_remaining,
        currency=invoice.currency,
        customer=invoice.customer_id,
        description=_PURPOSES.get(invoice.billing_reason, "Subscription update"),
        statement_descriptor=invoice.statement_descriptor,
        payment_method_types=invoice.payment_method_types or ["card"],
        capture_method="automatic",
        setup_future_usage="off_session" if invoice.billing_reason == "subscription_create" else None,
        managed_by="invoice",
        **shares.of_payment(invoice, invoice.amount_remaining),
    )


def _expect(call: Call, invoice: Invoice, intent: PaymentIntent, *, is_default: bool) -> InvoicePayment:
    payment = InvoicePayment(
        id=call.ids.text("invoice_payment", "inpay_1{23}"),
        created=timing.now(call, invoice.customer),
        amount_requested=intent.amount,
        currency=invoice.currency,
        is_default=is_default,
        payment_intent=intent,
    )
    invoice.payments.append(payment)
    call.db.flush()
    return payment


def _cancel_payments(call: Call, invoice: Invoice, reason: str) -> None:
    for payment in invoice.payments:
        if payment.status == "open":
            payment_intents.close(call, payment.payment_intent, reason)
