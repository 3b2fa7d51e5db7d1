"""The seven searches, and the fields that each knows."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, case, func, null, select

from ...core import UNSET, Bundle, Call
from ..arguments import Maybe, Positive, Text
from ..declaration import api
from ..domain.cards import CARDS
from ..domain.lookup import get
from ..domain.search import Field, compile_query
from ..errors import InvalidRequest
from ..models import Charge, Customer, Invoice, PaymentIntent, Price, Product, Subscription, Tagged
from ..paging import Listing, Page, paginate
from .payment_methods import card_facts

_CARD = "payment_method_details.card"


@dataclass
class Search(Bundle):
    query: Text
    limit: Positive = 10
    page: Maybe[Text] = UNSET


@api.get("/v1/charges/search", id="GetChargesSearch", scope="charges:read")
def search_charges(call: Call, search: Search) -> Listing:
    card = {name: func.json_extract(Charge.card, f"$.{name}") for name in ("brand", "exp_month", "exp_year", "last4")}
    fingerprints = {name: card_facts(call, name)["fingerprint"] for name in CARDS}
    fields = _payment(Charge) | {
        "billing_details.address.postal_code": Field(
            "token", func.json_extract(Charge.billing_details, "$.address.postal_code")
        ),
        "disputed": Field("boolean", Charge.dispute_id.is_not(None)),
        # Null stands for a charge that is not refunded at all, and false for one that is in part.
        "refunded": Field("boolean", case((Charge.amount_refunded > 0, Charge.refunded))),
        f"{_CARD}.fingerprint": Field("token", case(fingerprints, value=func.json_extract(Charge.card, "$.test_card"))),
        **{f"{_CARD}.{name}": Field("token", func.printf("%s", value)) for name, value in card.items()},
    }
    return _run(call, Charge, search, fields)


@api.get("/v1/customers/search", id="GetCustomersSearch", scope="customers:read")
def search_customers(call: Call, search: Search) -> Listing:
    fields = _fields(Customer, "string", "name phone") | _fields(Customer, "time", "created")
    fields["email"] = Field("word", Customer.email)
    return _run(call, Customer, search, fields, deleted=False)


@api.get("/v1/invoices/search", id="GetInvoicesSearch", scope="invoices:read")
def search_invoices(call: Call, search: Search) -> Listing:
    fields = _fields(Invoice, "token", "currency customer_id status subscription_id")
    fields |= _fields(Invoice, "string", "number") | _fields(Invoice, "number", "total")
    never_set = ("last_finalization_error_code", "last_finalization_error_type", "receipt_number")
    fields |= _fields(Invoice, "time", "created") | dict.fromkeys(never_set, Field("token", null()))
    return _run(call, Invoice, search, fields, deleted=False)


@api.get("/v1/payment_intents/search", id="GetPaymentIntentsSearch", scope="payment_intents:read")
def search_payment_intents(call: Call, search: Search) -> Listing:
    return _run(call, PaymentIntent, search, _payment(PaymentIntent))


@api.get("/v1/prices/search", id="GetPricesSearch", scope="prices:read")
def search_prices(call: Call, search: Search) -> Listing:
    fields = _fields(Price, "token", "currency product_id type") | _fields(Price, "string", "lookup_key")
    return _run(call, Price, search, fields | _fields(Price, "boolean", "active"), deleted=False, implicit=False)


@api.get("/v1/products/search", id="GetProductsSearch", scope="products:read")
def search_products(call: Call, search: Search) -> Listing:
    fields = _fields(Product, "string", "description name url") | _fields(Product, "boolean", "active shippable")
    return _run(call, Product, search, fields, implicit=False)


@api.get("/v1/subscriptions/search", id="GetSubscriptionsSearch", scope="subscriptions:read")
def search_subscriptions(call: Call, search: Search) -> Listing:
    fields = _fields(Subscription, "time", "canceled_at created") | _fields(Subscription, "token", "status")
    return _run(call, Subscription, search, fields)


def _fields(model: type[Tagged], type: Any, columns: str) -> dict[str, Field]:
    return {column.removesuffix("_id"): Field(type, getattr(model, column)) for column in columns.split()}


def _payment(model: type[Charge | PaymentIntent]) -> dict[str, Field]:
    tokens = _fields(model, "token", "currency customer_id status")
    return tokens | _fields(model, "number", "amount") | _fields(model, "time", "created")


def _run(call: Call, model: type[Tagged], search: Search, fields: dict[str, Field], **equal: bool) -> Listing:
    where = [compile_query(search.query, fields, model.meta)]
    where += [getattr(model, name) == value for name, value in equal.items()]
    found = paginate(
        call, model, Page(search.limit, _cursor(call, model, search.page) if search.page else UNSET), *where
    )
    last: Any = found.rows[-1] if found.has_more else None
    extras: dict[str, Any] = {
        "object": "search_result",
        "next_page": last and urlsafe_b64encode(last.id.encode()).decode(),
    }
    if "total_count" in (call.arguments.get("expand") or ()):
        extras["total_count"] = _count(call, model, where)
    return replace(found, extras=extras)


def _cursor(call: Call, model: type[Tagged], page: str) -> str:
    try:
        id = urlsafe_b64decode(page).decode()
    except ValueError:
        id = ""
    if get(call, model, id) is None:
        raise InvalidRequest("Invalid page: use the `next_page` of an earlier answer.", param="page")
    return id


def _count(call: Call, model: type[Tagged], where: list[ColumnElement[bool]]) -> int:
    """Stripe counts up to 10,000."""
    return call.count(select(model.id).where(*where, model.tenant == call.tenant).limit(10_000))
