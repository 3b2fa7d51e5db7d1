"""/v1/customers"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, MONEY, UNSET, Bundle, Call, unix
from ..arguments import Address, Clearable, Integer, Maybe, Metadata, Positive, Recipient, Text, given
from ..declaration import api
from ..dialect.expansion import AS_IS, LACKING, Link, expandable
from ..domain import customers
from ..domain.billing import taxes
from ..domain.lookup import find, get, named
from ..models import Clock, Customer, Discount, PaymentMethod
from ..paging import DatedPage, Listing, paginate
from . import formats
from .payment_methods import render_source


class CustomField(TypedDict):
    name: Annotated[str, Field(max_length=40)]
    value: Annotated[str, Field(max_length=140)]


class TaxIdData(TypedDict):
    type: Text
    value: Text


class InvoiceSettings(TypedDict, total=False):
    custom_fields: Annotated[list[CustomField], Field(max_length=4)] | None
    default_payment_method: Text | None
    footer: Text | None


@dataclass
class Details(Bundle):
    address: Clearable[Address] = UNSET
    balance: Maybe[Integer] = UNSET
    business_name: Clearable[Annotated[str, Field(max_length=150)]] = UNSET
    description: Clearable[Text] = UNSET
    email: Clearable[Annotated[str, Field(max_length=512)]] = UNSET
    individual_name: Clearable[Annotated[str, Field(max_length=150)]] = UNSET
    invoice_prefix: Maybe[Text] = UNSET
    invoice_settings: Maybe[InvoiceSettings] = UNSET
    metadata: Clearable[Metadata] = UNSET
    name: Clearable[Annotated[str, Field(max_length=256)]] = UNSET
    next_invoice_sequence: Maybe[Positive] = UNSET
    phone: Clearable[Annotated[str, Field(max_length=20)]] = UNSET
    preferred_locales: Clearable[list[Text]] = UNSET
    shipping: Clearable[Recipient] = UNSET
    source: Maybe[Text] = UNSET
    tax_exempt: Clearable[Literal["exempt", "none", "reverse"]] = UNSET


@dataclass
class Changes(Details):
    default_source: Maybe[Text] = UNSET


@api.post("/v1/customers", id="PostCustomers", scope="customers:write", effect=MONEY)
def create_customer(
    call: Call,
    details: Details,
    payment_method: Maybe[Text] = UNSET,
    tax_id_data: Maybe[Annotated[list[TaxIdData], Field(max_length=20)]] = UNSET,
    test_clock: Maybe[Text] = UNSET,
) -> Customer:
    clock = named(call, Clock, test_clock, "test_clock")
    customer = customers.create(call, payment_method or None, clock, **given(details))
    for tax_id in tax_id_data or ():
        taxes.create_id(call, customer, **tax_id)
    return customer


@api.get("/v1/customers", id="GetCustomers", scope="customers:read")
def list_customers(call: Call, page: DatedPage, email: Maybe[Text] = UNSET, test_clock: Maybe[Text] = UNSET) -> Listing:
    return paginate(call, Customer, page, email=email, test_clock_id=test_clock or None, deleted=False)


@api.get("/v1/customers/{customer}", id="GetCustomersCustomer", scope="customers:read")
def get_customer(call: Call, customer: str) -> Customer:
    """Only here can a deleted customer still be found."""
    return get(call, Customer, customer) or find(call, Customer, customer)


@api.post("/v1/customers/{customer}", id="PostCustomersCustomer", scope="customers:write", effect=MONEY | DESTRUCTIVE)
def update_customer(call: Call, customer: str, changes: Changes) -> Customer:
    return customers.update(call, find(call, Customer, customer), **given(changes))


@api.delete("/v1/customers/{customer}", id="DeleteCustomersCustomer", scope="customers:write", effect=DESTRUCTIVE)
def delete_customer(call: Call, customer: str) -> Customer:
    return customers.delete(call, find(call, Customer, customer))


@api.renders(Customer)
def render_customer(call: Call, customer: Customer) -> dict[str, Any]:
    if customer.deleted:
        return {"id": customer.id, "object": "customer", "deleted": True}
    settings = customer.invoice_settings or {}
    body = {
        "id": customer.id,
        "object": "customer",
        "address": formats.address(customer.address),
        "balance": customer.balance,
        "created": unix(customer.created),
        "currency": customer.currency,
        "customer_account": None,
        "default_source": customer.default_source_id,
        "delinquent": customer.delinquent,
        "description": customer.description,
        "discount": customer.discount_id and call.render(call.get(Discount, customer.discount_id)),
        "email": customer.email,
        "invoice_prefix": customer.invoice_prefix,
        "invoice_settings": {
            "custom_fields": settings.get("custom_fields"),
            "default_payment_method": customer.default_payment_method_id,
            "footer": settings.get("footer"),
            "rendering_options": None,
        },
        "livemode": False,
        "metadata": customer.meta,
        "name": customer.name,
        "next_invoice_sequence": customer.next_invoice_sequence + customer.invoices_numbered,
        "phone": customer.phone,
        "preferred_locales": customer.preferred_locales or [],
        "shipping": formats.recipient(customer.shipping),
        "tax_exempt": customer.tax_exempt,
        "test_clock": customer.test_clock_id,
    }
    if customer.business_name:
        body["business_name"] = customer.business_name
    if customer.individual_name:
        body["individual_name"] = customer.individual_name
    return body


expandable(
    Customer,
    default_source=Link((PaymentMethod,), render_source),
    invoice_settings__default_payment_method=PaymentMethod,
    discount=Discount,
    test_clock=Clock,
    **dict.fromkeys(("address", "invoice_settings", "shipping"), AS_IS),
    cash_balance=LACKING,
)
