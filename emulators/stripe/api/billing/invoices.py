"""/v1/invoices and /v1/invoice_payments"""

from copy import deepcopy
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, MONEY, PUBLISH, UNSET, Bundle, Call, unix
from ...arguments import Boolean, Clearable, Count, Currency, Descriptor, Integer, Maybe, Metadata, Text, given
from ...declaration import api
from ...dialect.expansion import AS_IS, Children, Link, expandable, includable
from ...domain import accounts, payment_methods
from ...domain.billing import collection, invoices, totals
from ...domain.lookup import check_exists, find, named
from ...domain.tax import levies
from ...errors import exclusive, missing, no_such
from ...models import (
    Account,
    Clock,
    Customer,
    Discount,
    Invoice,
    InvoiceLine,
    InvoicePayment,
    PaymentIntent,
    PaymentMethod,
    Subscription,
    TaxRate,
)
from ...paging import DatedPage, Listing, Span, embedded, paginate, within
from ...stamps import stamp
from .. import formats
from ..customers import CustomField
from ..formats import Deleted
from ..payment_methods import render_source
from ..splits import TransferAmount, application
from .invoice_items import pretax_credits
from .shapes import CollectionMethod, Discounts, PaymentSettings, Switch, Timestamp, automatic_tax
from .taxes import render_rates

_ONE = "/v1/invoices/{invoice}"
_READ, _WRITE = "invoices:read", "invoices:write"


class Transfer(TransferAmount):
    destination: Text


class PaymentFilter(TypedDict):
    type: Literal["payment_intent"]
    payment_intent: Text


@dataclass
class Collecting(Bundle):
    """What invoices and subscriptions both take."""

    automatic_tax: Maybe[Switch] = UNSET
    collection_method: Maybe[CollectionMethod] = UNSET
    days_until_due: Maybe[Annotated[Integer, Field(ge=0, le=3650)]] = UNSET
    default_payment_method: Clearable[Text] = UNSET
    default_source: Clearable[Text] = UNSET
    default_tax_rates: Clearable[list[Text]] = UNSET
    discounts: Clearable[Discounts] = UNSET
    metadata: Clearable[Metadata] = UNSET


@dataclass
class Details(Collecting):
    application_fee_amount: Maybe[Count] = UNSET
    auto_advance: Maybe[Boolean] = UNSET
    automatically_finalizes_at: Maybe[Timestamp] = UNSET
    custom_fields: Clearable[Annotated[list[CustomField], Field(max_length=4)]] = UNSET
    description: Clearable[Annotated[str, Field(max_length=1500)]] = UNSET
    due_date: Maybe[Timestamp] = UNSET
    effective_at: Clearable[Timestamp] = UNSET
    footer: Clearable[Text] = UNSET
    number: Clearable[Annotated[str, Field(max_length=26)]] = UNSET
    on_behalf_of: Clearable[Text] = UNSET
    payment_settings: Maybe[PaymentSettings] = UNSET
    statement_descriptor: Maybe[Descriptor] = UNSET
    transfer_data: Clearable[Transfer] = UNSET


@api.post("/v1/invoices", id="PostInvoices", scope=_WRITE, effect=MONEY | PUBLISH)
def create_invoice(
    call: Call,
    details: Details,
    customer: Maybe[Text] = UNSET,
    subscription: Maybe[Text] = UNSET,
    currency: Maybe[Currency] = UNSET,
    pending_invoice_items_behavior: Literal["exclude", "include"] = "exclude",
) -> Invoice:
    payer, of = billed(call, customer or None, subscription or None)
    terms: dict[str, Any] = {
        "currency": currency or None,
        "pending_invoice_items_behavior": pending_invoice_items_behavior,
    }
    return invoices.create(call, payer, subscription=of, **terms, **given(details))


def billed(call: Call, customer: str | None, subscription: str | None) -> tuple[Customer, Subscription | None]:
    payer, of = named(call, Customer, customer, "customer"), named(call, Subscription, subscription, "subscription")
    if payer and of and of.customer is not payer:
        raise no_such("subscription", of.id, "subscription")
    if of:
        return named(call, Customer, of.customer_id, "customer"), of
    if payer:
        return payer, of
    raise missing("customer")


@api.get("/v1/invoices", id="GetInvoices", scope=_READ)
def list_invoices(
    call: Call,
    page: DatedPage,
    collection_method: Maybe[CollectionMethod] = UNSET,
    customer: Maybe[Text] = UNSET,
    due_date: Maybe[Span] = UNSET,
    status: Maybe[Literal["draft", "open", "paid", "uncollectible", "void"]] = UNSET,
    subscription: Maybe[Text] = UNSET,
) -> Listing:
    check_exists(call, Customer, customer, "customer")
    check_exists(call, Subscription, subscription, "subscription")
    equal = {"customer_id": customer, "subscription_id": subscription, "collection_method": collection_method}
    return paginate(call, Invoice, page, *within(Invoice.due_date, due_date), status=status, deleted=False, **equal)


@api.get(_ONE, id="GetInvoicesInvoice", scope=_READ)
def get_invoice(call: Call, invoice: str) -> Invoice:
    return find(call, Invoice, invoice, "invoice")


@api.post(_ONE, id="PostInvoicesInvoice", scope=_WRITE, effect=MONEY | PUBLISH)
def update_invoice(call: Call, invoice: str, details: Details) -> Invoice:
    return invoices.update(call, get_invoice(call, invoice), **given(details))


@api.delete(_ONE, id="DeleteInvoicesInvoice", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def delete_invoice(call: Call, invoice: str) -> Deleted[Invoice]:
    invoices.delete(call, found := get_invoice(call, invoice))
    return Deleted(found, "invoice")


@api.post(_ONE + "/finalize", id="PostInvoicesInvoiceFinalize", scope=_WRITE, effect=MONEY | PUBLISH)
def finalize_invoice(call: Call, invoice: str, auto_advance: Maybe[Boolean] = UNSET) -> Invoice:
    return collection.finalize(call, get_invoice(call, invoice), None if auto_advance is UNSET else auto_advance)


@api.post(_ONE + "/pay", id="PostInvoicesInvoicePay", scope=_WRITE, effect=MONEY | PUBLISH)
def pay_invoice(
    call: Call,
    invoice: str,
    off_session: Boolean = True,
    paid_out_of_band: Boolean = False,
    payment_method: Maybe[Text] = UNSET,
    source: Maybe[Text] = UNSET,
) -> Invoice:
    found = get_invoice(call, invoice)
    ways = {"paid_out_of_band": paid_out_of_band, "payment_method": payment_method, "source": source}
    if len(sent := [name for name, value in ways.items() if value]) > 1:
        raise exclusive(*sent)
    method = invoices.saved_method(call, found.customer, payment_method or None, "payment_method")
    if source:
        method = payment_methods.source_of(call, found.customer, source)
    return collection.pay(call, found, method, off_session=off_session, paid_out_of_band=paid_out_of_band)


@api.post(_ONE + "/attach_payment", id="PostInvoicesInvoiceAttachPayment", scope=_WRITE, effect=MONEY)
def attach_payment(call: Call, invoice: str, payment_intent: Text) -> Invoice:
    found = get_invoice(call, invoice)
    return collection.attach(call, found, named(call, PaymentIntent, payment_intent, "payment_intent"))


@api.post(_ONE + "/send", id="PostInvoicesInvoiceSend", scope=_WRITE, effect=MONEY | PUBLISH)
def send_invoice(call: Call, invoice: str) -> Invoice:
    return collection.send(call, get_invoice(call, invoice))


@api.post(_ONE + "/void", id="PostInvoicesInvoiceVoid", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def void_invoice(call: Call, invoice: str) -> Invoice:
    return collection.void(call, get_invoice(call, invoice))


@api.post(
    _ONE + "/mark_uncollectible", id="PostInvoicesInvoiceMarkUncollectible", scope=_WRITE, effect=MONEY | DESTRUCTIVE
)
def mark_uncollectible(call: Call, invoice: str) -> Invoice:
    return collection.mark_uncollectible(call, get_invoice(call, invoice))


@api.get("/v1/invoice_payments", id="GetInvoicePayments", scope="invoice_payments:read")
def list_invoice_payments(
    call: Call,
    page: DatedPage,
    invoice: Maybe[Text] = UNSET,
    payment: Maybe[PaymentFilter] = UNSET,
    status: Maybe[Literal["canceled", "open", "paid"]] = UNSET,
) -> Listing:
    check_exists(call, Invoice, invoice, "invoice")
    intent = payment["payment_intent"] if payment else UNSET
    return paginate(call, InvoicePayment, page, invoice_id=invoice, payment_intent_id=intent, status=status)


@api.get("/v1/invoice_payments/{invoice_payment}", id="GetInvoicePaymentsInvoicePayment", scope="invoice_payments:read")
def get_invoice_payment(call: Call, invoice_payment: str) -> InvoicePayment:
    return find(call, InvoicePayment, invoice_payment)


@api.renders(Invoice)
def render_invoice(call: Call, invoice: Invoice) -> dict[str, Any]:
    account, lines, draft = accounts.own(call), invoice.lines, invoice.status == "draft"
    to, discounts = invoice.addressee or collection.addressee(call, invoice), totals.by_discount(lines)
    balance = invoice.customer.balance if draft else invoice.starting_balance
    due = max(0, invoice.total + balance) if draft else invoice.amount_due
    untaxed = invoice.total - sum(line.tax for line in lines)
    parent = {
        "quote_details": None,
        "subscription_details": {"metadata": invoice.subscription_metadata, "subscription": invoice.subscription_id},
        "type": "subscription_details",
    }
    return {
        "id": invoice.id,
        "object": "invoice",
        "account_country": account.country,
        "account_name": account.name,
        "account_tax_ids": None,
        "amount_due": due,
        "amount_overpaid": max(0, invoice.amount_paid - due),
        "amount_paid": invoice.amount_paid,
        "amount_paid_off_stripe": invoice.paid_out_of_band,
        "amount_remaining": due if draft else invoice.amount_remaining,
        "amount_shipping": 0,
        "application": application(call) if invoice.tenant else None,
        "attempt_count": invoice.attempt_count,
        "attempted": invoice.attempt_count > 0 or invoice.status == "paid",
        "auto_advance": invoice.auto_advance,
        "automatic_tax": automatic_tax(invoice.automatic_tax) | _tax_status(call, invoice),
        "automatically_finalizes_at": stamp(invoice.automatically_finalizes_at),
        "billing_reason": invoice.billing_reason,
        "collection_method": invoice.collection_method,
        "created": unix(invoice.created),
        "currency": invoice.currency,
        "custom_fields": invoice.custom_fields,
        "customer": invoice.customer_id,
        "customer_account": None,
        **{f"customer_{name}": value for name, value in to.items()},
        "customer_address": formats.address(to["address"]),
        "customer_shipping": formats.recipient(to["shipping"]),
        "default_payment_method": invoice.default_payment_method_id,
        "default_source": invoice.default_source_id,
        "default_tax_rates": render_rates(call, invoice.default_tax_rates),
        "description": invoice.description,
        "discounts": invoice.discounts,
        "due_date": stamp(invoice.due_date),
        "effective_at": stamp(invoice.effective_at),
        "ending_balance": invoice.ending_balance,
        "footer": invoice.footer,
        "from_invoice": None,
        "hosted_invoice_url": None if draft else call.page_url(f"invoice.stripe.com/i/{invoice.id}"),
        "invoice_pdf": None if draft else f"https://pay.stripe.com/invoice/{invoice.id}/pdf",
        "issuer": {"type": "self"},
        "last_finalization_error": None,
        "latest_revision": None,
        "lines": embedded(call.render, lines, f"/v1/invoices/{invoice.id}/lines"),
        "livemode": False,
        "metadata": invoice.meta,
        "next_payment_attempt": stamp(invoice.next_payment_attempt),
        "number": invoice.number,
        "on_behalf_of": invoice.on_behalf_of_id,
        "parent": parent if invoice.subscription_id else None,
        "payment_settings": {
            "default_mandate": None,
            "payment_method_options": None,
            "payment_method_types": invoice.payment_method_types,
        },
        "period_end": unix(invoice.period_end),
        "period_start": unix(invoice.period_start),
        "post_payment_credit_notes_amount": invoice.post_payment_credit_notes_amount,
        "pre_payment_credit_notes_amount": invoice.pre_payment_credit_notes_amount,
        "receipt_number": None,
        "rendering": None,
        "shipping_cost": None,
        "shipping_details": None,
        "starting_balance": balance,
        "statement_descriptor": invoice.statement_descriptor,
        "status": invoice.status,
        "status_transitions": {
            name: stamp(getattr(invoice, name))
            for name in ("finalized_at", "marked_uncollectible_at", "paid_at", "voided_at")
        },
        "subtotal": invoice.subtotal,
        "subtotal_excluding_tax": untaxed + invoice.subtotal - sum(line.amount - line.discount for line in lines),
        "test_clock": invoice.test_clock_id,
        "total": invoice.total,
        "total_discount_amounts": discounts,
        "total_excluding_tax": untaxed,
        "total_pretax_credit_amounts": pretax_credits(discounts),
        "total_taxes": deepcopy(totals.by_rate(lines)),
        "webhooks_delivered_at": unix(invoice.created),
    }


@api.renders(InvoicePayment)
def render_invoice_payment(call: Call, payment: InvoicePayment) -> dict[str, Any]:
    return {
        "id": payment.id,
        "object": "invoice_payment",
        "amount_paid": payment.amount_paid,
        "amount_requested": payment.amount_requested,
        "created": unix(payment.created),
        "currency": payment.currency,
        "invoice": payment.invoice_id,
        "is_default": payment.is_default,
        "livemode": False,
        "payment": {"payment_intent": payment.payment_intent_id, "type": "payment_intent"},
        "status": payment.status,
        "status_transitions": {"canceled_at": stamp(payment.canceled_at), "paid_at": stamp(payment.paid_at)},
    }


def _tax_status(call: Call, invoice: Invoice) -> dict[str, Any]:
    if not invoice.automatic_tax:
        return {"provider": None, "status": None}
    located = invoice.status != "draft" or levies.place(levies.details_of(call, invoice.customer))
    return {"provider": "stripe", "status": "complete" if located else "requires_location_inputs"}


def _confirmation_secret(call: Call, invoice: Invoice) -> dict[str, Any] | None:
    intent = collection.own_intent(invoice)
    return {"client_secret": intent.client_secret, "type": "payment_intent"} if intent else None


expandable(
    Invoice,
    customer=Customer,
    default_payment_method=PaymentMethod,
    default_source=Link((PaymentMethod,), render_source),
    discounts=Discount,
    lines__data=InvoiceLine,
    on_behalf_of=Account,
    parent__subscription_details__subscription=Subscription,
    payments=Children(InvoicePayment, "invoice_id", "/v1/invoice_payments"),
    test_clock=Clock,
    total_discount_amounts__discount=Discount,
    total_taxes__tax_rate_details__tax_rate=TaxRate,
    **dict.fromkeys(("account_tax_ids", "application", "default_tax_rates", "latest_revision", "lines"), AS_IS),
    **dict.fromkeys(("parent", "total_discount_amounts", "total_taxes"), AS_IS),
)
includable(Invoice, confirmation_secret=_confirmation_secret)
expandable(InvoicePayment, invoice=Invoice, payment=AS_IS, payment__charge=AS_IS, payment__payment_intent=PaymentIntent)
