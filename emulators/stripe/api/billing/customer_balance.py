"""/v1/customers/{customer}/balance_transactions"""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from ....core import MONEY, UNSET, Bundle, Call, unix
from ...arguments import Clearable, Currency, Integer, Maybe, Metadata, Text, given
from ...declaration import api
from ...dialect.expansion import AS_IS, expandable, includable
from ...domain.billing import customer_balance
from ...domain.lookup import find, find_under
from ...models import CreditNote, Customer, CustomerBalanceTransaction, Invoice
from ...paging import DatedPage, Listing, paginate

_ALL = "/v1/customers/{customer}/balance_transactions"
_ID = "CustomersCustomerBalanceTransactions"


@dataclass
class Labels(Bundle):
    description: Clearable[Annotated[str, Field(max_length=350)]] = UNSET
    metadata: Clearable[Metadata] = UNSET


@api.post(_ALL, id=f"Post{_ID}", scope="customers:write", effect=MONEY)
def adjust_balance(
    call: Call, customer: str, amount: Integer, currency: Currency, labels: Labels
) -> CustomerBalanceTransaction:
    return customer_balance.adjust(call, find(call, Customer, customer), amount, currency, **given(labels))


@api.get(_ALL, id=f"Get{_ID}", scope="customers:read")
def list_transactions(call: Call, customer: str, page: DatedPage, invoice: Maybe[Text] = UNSET) -> Listing:
    return paginate(
        call, CustomerBalanceTransaction, page, customer_id=find(call, Customer, customer).id, invoice_id=invoice
    )


@api.get(_ALL + "/{transaction}", id=f"Get{_ID}Transaction", scope="customers:read")
def get_transaction(call: Call, customer: str, transaction: str) -> CustomerBalanceTransaction:
    return find_under(call, CustomerBalanceTransaction, transaction, customer_id=find(call, Customer, customer).id)


@api.post(_ALL + "/{transaction}", id=f"Post{_ID}Transaction", scope="customers:write")
def update_transaction(call: Call, customer: str, transaction: str, labels: Labels) -> CustomerBalanceTransaction:
    return customer_balance.update(call, get_transaction(call, customer, transaction), **given(labels))


@api.renders(CustomerBalanceTransaction)
def render_transaction(call: Call, transaction: CustomerBalanceTransaction) -> dict[str, Any]:
    return {
        "id": transaction.id,
        "object": "customer_balance_transaction",
        "amount": transaction.amount,
        "checkout_session": None,
        "created": unix(transaction.created),
        "credit_note": transaction.credit_note_id,
        "currency": transaction.currency,
        "customer": transaction.customer_id,
        "customer_account": None,
        "description": transaction.description,
        "ending_balance": transaction.ending_balance,
        "invoice": transaction.invoice_id,
        "livemode": False,
        "metadata": transaction.meta,
        "type": transaction.type,
    }


expandable(
    CustomerBalanceTransaction, credit_note=CreditNote, customer=Customer, invoice=Invoice, checkout_session=AS_IS
)
includable(Customer, invoice_credit_balance=lambda call, one: {one.currency: -one.balance} if one.currency else {})
