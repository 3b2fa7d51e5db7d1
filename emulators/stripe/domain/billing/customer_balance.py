"""What a customer owes or is owed beside their invoices, and the one currency in which they are billed."""

from typing import Any

from sqlalchemy import select

from ....core import MONEY, WRITE, Call
from ...errors import InvalidRequest
from ...models import ENDED, Customer, CustomerBalanceTransaction, Invoice, InvoiceItem, Subscription
from .. import accounts, events, money, timing
from ..fields import amend


def state(call: Call, payer: str, resource: str, change: int, currency: str) -> None:
    """State that somebody will owe more, which is as a charge, or less, which is as a refund."""
    if change:
        recipient = payer if change < 0 else accounts.own(call).id
        call.effect(MONEY, resource=resource, amount=abs(change), currency=currency, recipient=recipient)


def currency_of(call: Call, customer: Customer) -> str:
    return customer.currency or accounts.own(call).default_currency


def adopt(call: Call, customer: Customer, currency: str) -> None:
    """Bill the customer in this currency, unless something is still under way in another."""
    money.check_currency(currency)
    if customer.currency not in (None, currency) and (customer.balance or _under_way(call, customer)):
        raise InvalidRequest(
            "You cannot combine currencies on a single customer. This customer has an active subscription, an unpaid"
            f" invoice, an invoice item or a balance with currency {customer.currency}."
        )
    customer.currency = currency


def adjust(call: Call, customer: Customer, amount: int, currency: str, **values: Any) -> CustomerBalanceTransaction:
    """A negative amount is credit, which the customer's next invoices use up."""
    call.effect(WRITE, resource=customer.label)
    state(call, customer.id, customer.label, amount, currency)
    if not amount:
        raise InvalidRequest("The transaction's `amount` must be non-zero.", param="amount")
    money.check_maximum(abs(customer.balance + amount), currency)
    with events.changing(call, "customer.updated", customer):
        return record(call, customer, "adjustment", amount, currency, implicit=False, **values)


def record(
    call: Call, customer: Customer, type: str, amount: int, currency: str, **values: Any
) -> CustomerBalanceTransaction:
    adopt(call, customer, currency)
    customer.balance += amount
    transaction = CustomerBalanceTransaction(
        id=call.ids.text("customer_balance_transaction", "cbtxn_1{23}"),
        created=timing.now(call, customer),
        type=type,
        amount=amount,
        currency=currency,
        ending_balance=customer.balance,
        customer=customer,
    )
    amend(transaction, **values)
    return call.add(transaction)


def update(call: Call, transaction: CustomerBalanceTransaction, **values: Any) -> CustomerBalanceTransaction:
    call.effect(WRITE, resource=transaction.customer.label)
    amend(transaction, implicit=False, **values)
    return transaction


def _under_way(call: Call, customer: Customer) -> bool:
    queries = (
        select(Subscription.id).where(Subscription.status.not_in(ENDED)),
        select(Invoice.id).where(Invoice.status.in_(("draft", "open")), ~Invoice.deleted),
        select(InvoiceItem.id).filter_by(invoice_id=None, deleted=False),
    )
    return any(call.first(query.filter_by(customer_id=customer.id)) for query in queries)
