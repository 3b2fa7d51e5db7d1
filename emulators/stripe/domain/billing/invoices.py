"""Invoices while they are drafts."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from sqlalchemy import or_, select

from ....core import DESTRUCTIVE, PUBLISH, UNSET, WRITE, Call, Unset
from ...errors import InvalidRequest, exclusive
from ...models import ENDED, Billable, Billed, Customer, Invoice, InvoiceItem, InvoiceLine, PaymentMethod, Subscription
from .. import events, payment_methods, timing
from ..fields import amend
from ..lookup import named
from ..tax import levies, registrations
from . import customer_balance, discounts, shares, taxes, totals

MAX_LINES = 250
GRACE = timedelta(hours=1)
"""How long a draft that advances by itself can be edited."""
_MIRRORED = (
    *("amount", "currency", "description", "quantity", "unit_amount_decimal", "discountable", "discounts", "tax_rates"),
    *("price_id", "product_id", "period_start", "period_end", "proration", "subscription_id", "subscription_item_id"),
    "meta",
)

_INHERITED = ("automatic_tax", "collection_method", "days_until_due", "default_tax_rates", "payment_method_types")
_EDITABLE_WHEN_FINAL = {"metadata", "auto_advance", "default_payment_method", "default_source", "payment_settings"}


def create(
    call: Call,
    customer: Customer,
    *,
    currency: str | None = None,
    subscription: Subscription | None = None,
    pending_invoice_items_behavior: str = "exclude",
    **values: Any,
) -> Invoice:
    currency = currency or (subscription.currency if subscription else customer_balance.currency_of(call, customer))
    items: Sequence[InvoiceItem] = ()
    if subscription:
        items = [item for item in pending(call, customer, currency, subscription) if item.subscription_id]
    elif pending_invoice_items_behavior == "include":
        items = pending(call, customer, currency)
    invoice = draft(call, customer, currency, items, subscription=subscription)
    call.effect(WRITE, resource=invoice.id)
    with editing(call, invoice):
        _set(call, invoice, **values)
    events.emit(call, "invoice.created", invoice)
    return invoice


def draft(
    call: Call,
    customer: Customer,
    currency: str,
    parts: Sequence[InvoiceItem | InvoiceLine],
    *,
    subscription: Subscription | None = None,
    **columns: Any,
) -> Invoice:
    """A draft of these parts, with what it inherits. The caller announces it."""
    customer_balance.adopt(call, customer, currency)
    now, settings = timing.now(call, customer), customer.invoice_settings or {}
    usual = {
        "period_start": now,
        "period_end": now,
        "custom_fields": settings.get("custom_fields"),
        "footer": settings.get("footer"),
        "discounts": discounts.inherited(call, subscription.discounts if subscription else (), customer),
    }
    if subscription:
        usual |= {name: getattr(subscription, name) for name in (*_INHERITED, *shares.INHERITED)}
        usual |= {"subscription_id": subscription.id, "subscription_metadata": subscription.meta}
    invoice = Invoice(
        id=call.ids.text("invoice", "in_1{23}"),
        created=now,
        status="draft",
        currency=currency,
        customer=customer,
        test_clock_id=customer.test_clock_id,
        **usual | columns,
    )
    if invoice.days_until_due is not None:
        invoice.due_date = now + timedelta(days=invoice.days_until_due)
    call.add(invoice)
    call.db.flush()
    for part in parts:
        put(call, invoice, part)
    refresh(call, invoice)
    return invoice


def pending(
    call: Call, customer: Customer, currency: str, subscription: Subscription | None = None
) -> Sequence[InvoiceItem]:
    """The items that wait for an invoice, less those that wait for another subscription's."""
    query = select(InvoiceItem).filter_by(customer_id=customer.id, currency=currency, invoice_id=None, deleted=False)
    if subscription:
        query = query.where(or_(InvoiceItem.subscription_id.is_(None), InvoiceItem.subscription_id == subscription.id))
    return call.all(query.order_by(InvoiceItem.position).limit(MAX_LINES))


def subscriptions_of(call: Call, customer: Customer) -> Sequence[Subscription]:
    """Those that will make further invoices."""
    query = select(Subscription).where(Subscription.customer_id == customer.id, Subscription.status.not_in(ENDED))
    return call.all(query.order_by(Subscription.created))


def put(call: Call, invoice: Invoice, part: InvoiceItem | InvoiceLine) -> InvoiceLine:
    line = part if isinstance(part, InvoiceLine) else InvoiceLine(invoice_item=part)
    if isinstance(part, InvoiceItem):
        part.invoice = invoice
        mirror(part, line)
    line.id, line.created = call.ids.text("invoice_line", "il_1{23}"), invoice.created
    line.position = invoice.lines[-1].position + 1 if invoice.lines else 0
    invoice.lines.append(line)
    return line


def mirror(source: Billable, copy: Billable) -> None:
    for name in _MIRRORED:
        setattr(copy, name, getattr(source, name))


def refresh(call: Call, invoice: Invoice) -> None:
    lines = invoice.lines
    terms = (invoice.discounts, invoice.default_tax_rates, invoice.customer, invoice.automatic_tax)
    invoice.total = totals.work_out(call, lines, *terms)
    own = sum(part["amount"] for line in lines for part in line.discount_amounts if part["discount"] in line.discounts)
    invoice.subtotal = sum(line.amount for line in lines) - own
    invoice.amount_due = max(0, invoice.total + invoice.customer.balance)


@contextmanager
def editing(call: Call, invoice: Invoice) -> Iterator[None]:
    """Change a draft, and state what that gives the customer, and what it leaves the clock to collect."""
    if invoice.status != "draft":
        raise InvalidRequest(
            f"Invoice {invoice.id} is no longer a draft, and can't be edited.", code="invoice_not_editable"
        )
    total, off = invoice.total, sum(line.discount for line in invoice.lines)
    coming, mark = total if invoice.auto_advance else 0, len(call.effects)
    onward, told = shares.onward(invoice, coming), _wording(invoice) if invoice.auto_advance else []
    yield
    refresh(call, invoice)
    if invoice.auto_advance:
        state_telling(call, invoice, told)
    given = max(0, total - invoice.total, sum(line.discount for line in invoice.lines) - off)
    taken = max(0, invoice.total - coming) if invoice.auto_advance else 0
    for change in (-given, taken):
        customer_balance.state(call, invoice.customer_id, invoice.id, change, invoice.currency)
    shares.state(call, invoice, onward, shares.onward(invoice, invoice.total if invoice.auto_advance else 0), mark)


@contextmanager
def revising(call: Call, invoice: Invoice) -> Iterator[None]:
    """`editing`, with its event. However many lines change in the block, the draft is added up once."""
    if (key := ("revising", invoice.id)) in call.memo:
        yield
        return
    call.memo[key] = True
    try:
        with events.changing(call, "invoice.updated", invoice), editing(call, invoice):
            yield
    finally:
        del call.memo[key]


def state_telling(call: Call, invoice: Invoice, told: Sequence[str] = ()) -> None:
    """The customer will read the words on it, of which these were stated before."""
    if set(_wording(invoice)).difference(told):
        call.effect(PUBLISH, resource=invoice.label, recipient=invoice.customer.email)


def _wording(invoice: Invoice) -> list[str]:
    own = (invoice.number, invoice.description, invoice.footer, invoice.statement_descriptor)
    custom = (text for field in invoice.custom_fields or () for text in field.values())
    return list(filter(None, (*own, *custom, *(line.description for line in invoice.lines))))


def update(call: Call, invoice: Invoice, **values: Any) -> Invoice:
    call.effect(WRITE, resource=invoice.label)
    with events.changing(call, "invoice.updated", invoice):
        if invoice.status == "draft":
            with editing(call, invoice):
                _set(call, invoice, **values)
        else:
            _update_final(call, invoice, values)
    return invoice


def delete(call: Call, invoice: Invoice) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=invoice.label)
    if invoice.status != "draft":
        raise InvalidRequest("You can only delete draft invoices.", code="invoice_not_editable")
    if invoice.subscription_id and invoice.implicit:
        raise InvalidRequest("You can't delete invoices created by subscriptions.")
    customer_balance.state(call, invoice.customer_id, invoice.id, -max(0, invoice.total), invoice.currency)
    for item in (line.invoice_item for line in invoice.lines if line.invoice_item):
        events.emit(call, "invoiceitem.deleted", item)
        item.deleted = True
    events.emit(call, "invoice.deleted", invoice)
    invoice.deleted, invoice.number = True, None


def advance_by_itself(call: Call, invoice: Invoice) -> None:
    invoice.auto_advance = True
    due = invoice.automatically_finalizes_at or timing.now(call, invoice.customer) + GRACE
    invoice.automatically_finalizes_at = due
    invoice.next_payment_attempt = due if invoice.collection_method == "charge_automatically" else None
    timing.wake(call, invoice.customer, due, "invoice.advance", invoice.id)


def collect_soon(call: Call, invoice: Invoice) -> None:
    invoice.next_payment_attempt = timing.now(call, invoice.customer) + GRACE
    timing.wake(call, invoice.customer, invoice.next_payment_attempt, "invoice.advance", invoice.id)


def stop_advancing(invoice: Invoice) -> None:
    invoice.auto_advance, invoice.automatically_finalizes_at, invoice.next_payment_attempt = False, None, None


def set_collection(
    call: Call,
    row: Billed,
    customer: Customer,
    default_payment_method: str | Unset | None = UNSET,
    default_source: str | Unset | None = UNSET,
    default_tax_rates: Sequence[str] | Unset | None = UNSET,
    payment_settings: Mapping[str, Any] | None = None,
    automatic_tax: Mapping[str, bool] | None = None,
    **values: Any,
) -> None:
    """Set what invoices and subscriptions have in common, and any plain field."""
    if default_payment_method is not UNSET:
        method = saved_method(call, customer, default_payment_method, "default_payment_method")
        row.default_payment_method_id = method.id if method else None
    if default_source is not UNSET:
        row.default_source_id = default_source and payment_methods.source_of(call, customer, default_source).id
    if default_tax_rates is not UNSET:
        row.default_tax_rates = taxes.checked(call, default_tax_rates, "default_tax_rates", row.default_tax_rates)
    if automatic_tax:
        row.automatic_tax = automatic_tax["enabled"]
    if row.automatic_tax and row.default_tax_rates:
        raise InvalidRequest("Manual tax rates cannot be used when automatic_tax[enabled]=true.")
    if automatic_tax and row.automatic_tax:
        registrations.check_active(call)
        if isinstance(row, Subscription):
            levies.locate(levies.details_of(call, customer))
    settings = payment_settings or {}
    payment_methods.check_types(settings.get("payment_method_types"), "payment_settings[payment_method_types]")
    amend(row, **shares.choose(call, row, **values), **settings)
    if row.collection_method == "send_invoice":
        if row.days_until_due is None and not getattr(row, "due_date", None):
            raise InvalidRequest("If sending an invoice to the customer, you must specify `days_until_due`.")
        if not customer.email:
            raise InvalidRequest(
                "Missing email. In order to create invoices that are sent to the customer, the customer must have a"
                " valid email."
            )
    elif late := values.keys() & {"days_until_due", "due_date"}:
        message = f"You can only specify `{min(late)}` if the collection method is `send_invoice`."
        raise InvalidRequest(message, param=min(late))
    else:
        row.days_until_due = None


def saved_method(call: Call, customer: Customer, id: str | None, param: str) -> PaymentMethod | None:
    method = named(call, PaymentMethod, id, param)
    if method and method.customer is not customer:
        raise InvalidRequest(
            f"The customer does not have a payment method with the ID {method.id}. The payment method must be"
            " attached to the customer.",
            param=param,
        )
    return method


def _set(call: Call, invoice: Invoice, **values: Any) -> None:
    customer, now = invoice.customer, timing.now(call, invoice.customer)
    if "due_date" in values and "days_until_due" in values:
        raise exclusive("days_until_due", "due_date")
    for name in values.keys() & {"due_date", "automatically_finalizes_at"}:
        timing.check_future(values[name], now, name)
    if (number := values.get("number")) not in (None, invoice.number) and numbered(call, number):
        raise InvalidRequest(f"An invoice with the number {number} already exists.", param="number")
    if "discounts" in values:
        terms = (values.pop("discounts"), customer, invoice.currency)
        invoice.discounts = discounts.replace(
            call, invoice.discounts, *terms, amount=invoice.subtotal, invoice=invoice.id
        )
    set_collection(call, invoice, customer, **values)
    if "due_date" in values:
        invoice.days_until_due = None
    if invoice.days_until_due is not None:
        invoice.due_date = invoice.created + timedelta(days=invoice.days_until_due)
    elif invoice.collection_method != "send_invoice":
        invoice.due_date = None
    if values.get("auto_advance", invoice.auto_advance or "automatically_finalizes_at" in values):
        advance_by_itself(call, invoice)
    else:
        invoice.automatically_finalizes_at = invoice.next_payment_attempt = None


def numbered(call: Call, number: str) -> bool:
    return bool(call.first(select(Invoice.id).filter_by(number=number, tenant=call.tenant)))


def _update_final(call: Call, invoice: Invoice, values: dict[str, Any]) -> None:
    shown = {"description", "footer", "custom_fields"} if invoice.status == "open" else set()
    if fixed := values.keys() - _EDITABLE_WHEN_FINAL - shown:
        raise InvalidRequest("Finalized invoices can't be updated in this way", param=min(fixed))
    if values.keys() & shown:
        call.effect(PUBLISH, resource=invoice.label, recipient=invoice.customer.email)
    if values.get("auto_advance") and not invoice.auto_advance:
        if invoice.status != "open":
            raise InvalidRequest("Only a draft or an open invoice can advance automatically.", param="auto_advance")
        if invoice.collection_method == "charge_automatically":
            customer_balance.state(call, invoice.customer_id, invoice.label, invoice.amount_remaining, invoice.currency)
            collect_soon(call, invoice)
    set_collection(call, invoice, invoice.customer, **values)
    if not invoice.auto_advance:
        invoice.next_payment_attempt = None
