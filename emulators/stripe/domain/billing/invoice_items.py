"""Invoice items, and editing a draft's lines."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from ....core import DESTRUCTIVE, PUBLISH, WRITE, Call
from ...errors import InvalidRequest, exclusive, no_such
from ...models import Billable, Customer, Invoice, InvoiceItem, InvoiceLine, Line, Price, Subscription
from .. import events, money, timing
from ..fields import amend
from ..money import rounded
from . import customer_balance, discounts, invoices, prices, shares, taxes, totals

_AMOUNTS = ("amount", "unit_amount_decimal", "pricing", "price_data")


def create(
    call: Call,
    customer: Customer,
    *,
    invoice: Invoice | None = None,
    subscription: Subscription | None = None,
    currency: str | None = None,
    **values: Any,
) -> InvoiceItem:
    call.effect(WRITE, resource=customer.label)
    for owner in filter(None, (invoice, subscription)):
        if owner.customer_id != customer.id:
            raise InvalidRequest(f"The {owner.noun} {owner.id} belongs to another customer.", param=owner.noun)
    if subscription and subscription.ended:
        raise InvalidRequest("You cannot add an invoice item to a canceled subscription.", param="subscription")
    if not values.keys() & _AMOUNTS:
        raise InvalidRequest(f"You must specify one of: {', '.join(_AMOUNTS)}.", code="parameter_missing")
    usual = invoice.currency if invoice else customer_balance.currency_of(call, customer)
    item = blank(call, customer, currency=currency or usual, subscription_id=subscription and subscription.id)
    with _editing(call, item, invoice):
        _set(call, item, customer, free_currency=not (currency or invoice), **values)
        item.discountable = values.get("discountable", item.amount >= 0)
        if invoice and item.currency != invoice.currency:
            message = f"The invoice is in {invoice.currency}, and cannot have an item in {item.currency}."
            raise InvalidRequest(message, param="currency")
        customer_balance.adopt(call, customer, item.currency)
        call.add(item)
        if invoice:
            _put(call, invoice, item)
    events.emit(call, "invoiceitem.created", item)
    return item


def blank(call: Call, customer: Customer, **columns: Any) -> InvoiceItem:
    now = timing.now(call, customer)
    return InvoiceItem(
        id=call.ids.text("invoiceitem", "ii_1{23}"),
        created=now,
        position=call.ids.count("invoiceitem position"),
        customer=customer,
        test_clock_id=customer.test_clock_id,
        **{"amount": 0, "period_start": now, "period_end": now} | columns,
    )


def update(call: Call, item: InvoiceItem, **values: Any) -> InvoiceItem:
    call.effect(WRITE, resource=item.customer.label)
    if values.keys() <= {"metadata"} and item.invoice and item.invoice.status != "draft":
        amend(item, **values)
        return item
    with _editing(call, item, item.invoice):
        _set(call, item, item.customer, **values)
        if item.invoice:
            invoices.mirror(item, _line_of(item.invoice, item))
    return item


def delete(call: Call, item: InvoiceItem) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=item.customer.label)
    with _editing(call, item, item.invoice):
        if item.invoice:
            item.invoice.lines.remove(_line_of(item.invoice, item))
        events.emit(call, "invoiceitem.deleted", item)
        item.deleted = True


def assign(call: Call, invoice: Invoice, item: InvoiceItem, **values: Any) -> None:
    """Put a pending item on a draft."""
    call.effect(WRITE, resource=invoice.label)
    if item.invoice or (item.customer_id, item.currency) != (invoice.customer_id, invoice.currency):
        raise InvalidRequest(f"The invoice item {item.id} is not pending for this invoice's customer and currency.")
    with _editing(call, item, invoice):
        _put(call, invoice, item)
    if values:
        update(call, item, **values)


def line(invoice: Invoice, id: str, param: str, *, status: int = 400) -> InvoiceLine:
    for one in invoice.lines:
        if one.id == id:
            return one
    raise no_such(InvoiceLine.noun, id, param, status=status)


def update_line(call: Call, line: InvoiceLine, **values: Any) -> InvoiceLine:
    call.effect(WRITE, resource=line.invoice.label)
    with invoices.revising(call, line.invoice):
        _set(call, line.invoice_item or line, line.invoice.customer, **values)
        if line.invoice_item:
            invoices.mirror(line.invoice_item, line)
    return line


def remove_line(call: Call, line: InvoiceLine, behavior: str) -> None:
    invoice, item = line.invoice, line.invoice_item
    if item and behavior == "delete":
        delete(call, item)
        return
    call.effect(WRITE | DESTRUCTIVE if item is None else WRITE, resource=invoice.label)
    if item is None and behavior == "unassign":
        raise InvalidRequest("Only a line that comes from an invoice item can be unassigned.")
    with invoices.revising(call, invoice):
        invoice.lines.remove(line)
        if item:
            item.invoice = None


def priced(price: Price, quantity: int) -> dict[str, Any]:
    """The columns of a line for a quantity at a price."""
    return {
        "amount": prices.cost(price, quantity),
        "currency": price.currency,
        "quantity": quantity,
        "unit_amount_decimal": price.unit_amount_decimal,
        "price_id": price.id,
        "product_id": price.product_id,
    }


@contextmanager
def _editing(call: Call, item: InvoiceItem, invoice: Invoice | None) -> Iterator[None]:
    """A pending item is as good as charged if a subscription's next invoice will take it."""
    if invoice:
        with invoices.revising(call, invoice):
            yield
        return
    before, off, told = _worth(call, item), item.discount, item.description
    yield
    change = _worth(call, item) - before
    given = max(0, -change, item.discount - off)
    takers = invoices.subscriptions_of(call, item.customer)
    for amount in (-given, change if change > 0 and takers else 0):
        customer_balance.state(call, item.customer.id, item.id, amount, item.currency)
    mark = len(call.effects)
    for taker in takers:
        if item.subscription_id in (None, taker.id):
            shares.state_more(call, taker, change, mark)
    if takers and item.description not in (None, told):
        call.effect(PUBLISH, resource=item.id, recipient=item.customer.email)


def _worth(call: Call, item: InvoiceItem) -> int:
    return 0 if item.deleted else totals.work_out(call, [item], (), (), item.customer)


def _put(call: Call, invoice: Invoice, item: InvoiceItem) -> None:
    if len(invoice.lines) >= invoices.MAX_LINES:
        raise InvalidRequest(f"An invoice can have at most {invoices.MAX_LINES} items.", param="invoice")
    invoices.put(call, invoice, item)


def _line_of(invoice: Invoice, item: InvoiceItem) -> InvoiceLine:
    return next(line for line in invoice.lines if line.invoice_item is item)


def _set(
    call: Call,
    row: Billable,
    customer: Customer,
    *,
    free_currency: bool = False,
    period: Mapping[str, Any] | None = None,
    **values: Any,
) -> None:
    if row.proration and (fixed := values.keys() & {*_AMOUNTS, "quantity", "discounts", "discountable"}):
        raise InvalidRequest(f"You cannot change the `{min(fixed)}` of a proration.", param=min(fixed))
    pricing = {name: values.pop(name) for name in (*_AMOUNTS, "quantity") if name in values}
    if pricing:
        _price(call, row, pricing, free_currency)
    if period:
        if period["end"] < period["start"]:
            raise InvalidRequest("The period's end must not be before its start.", param="period[end]")
        row.period_start, row.period_end = period["start"], period["end"]
    if "tax_rates" in values:
        row.tax_rates = taxes.checked(call, values.pop("tax_rates"), "tax_rates", row.tax_rates)
    if "discounts" in values:
        terms = (values.pop("discounts"), customer, row.currency)
        row.discounts = discounts.replace(call, row.discounts, *terms, amount=row.amount, invoice_item=row.id)
    amend(row, **values)


def _price(call: Call, row: Line, given: dict[str, Any], free_currency: bool) -> None:
    ways = [name for name in _AMOUNTS if name in given]
    if len(ways) > 1 or ("amount" in given and "quantity" in given):
        raise exclusive(*given)
    quantity = 1 if "amount" in given else given.get("quantity", row.quantity)
    spec = {"price": given.get("pricing", {}).get("price"), "price_data": given.get("price_data")}
    price = prices.chosen(call, spec, "pricing[{}]", recurring=False) if ways else call.get(Price, row.price_id)
    if price:
        if price.currency != row.currency and not free_currency:
            raise InvalidRequest(f"The price is in {price.currency}, and not in {row.currency}.", param="currency")
        amend(row, description=row.description or price.product.name, **priced(price, quantity))
    else:
        each = str(given.get("amount", given.get("unit_amount_decimal", row.unit_amount_decimal or 0)))
        row.amount, row.quantity, row.unit_amount_decimal = rounded(Fraction(each) * quantity), quantity, each
        row.price_id = row.product_id = None
    money.check_maximum(abs(row.amount), row.currency)
