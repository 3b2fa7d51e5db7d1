"""/v1/payment_methods"""

from dataclasses import dataclass
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PERMISSION, UNSET, Bundle, Call, unix
from ...core.ids import fill
from ..arguments import Address, Clearable, Integer, Maybe, Metadata, Text, given
from ..declaration import api
from ..dialect.expansion import AS_IS, expandable
from ..domain import cards, payment_methods
from ..domain.lookup import find, named
from ..errors import InvalidRequest, missing
from ..models import Customer, PaymentMethod
from ..paging import Listing, Page, paginate
from . import formats

Redisplay = Literal["always", "limited", "unspecified"]

_ONE = "/v1/payment_methods/{payment_method}"
_OF_CUSTOMER = "/v1/customers/{customer}/payment_methods"
_READ, _WRITE = "payment_methods:read", "payment_methods:write"
_BRANDS = {
    "amex": "American Express",
    "diners": "Diners Club",
    "jcb": "JCB",
    "mastercard": "MasterCard",
    "discover": "Discover",
    "unionpay": "UnionPay",
    "visa": "Visa",
}
_DISPLAY_BRANDS = {"amex": "american_express", "diners": "diners_club", "unionpay": "union_pay"}


class BillingDetails(TypedDict, total=False):
    address: Address | None
    email: Text | None
    name: Text | None
    phone: Text | None
    tax_id: Text | None


class Expiry(TypedDict, total=False):
    exp_month: Integer
    exp_year: Integer


class Card(Expiry, total=False):
    cvc: Text
    number: Text
    token: Text


class PaymentMethodData(TypedDict):
    """A payment method that is made along with its payment."""

    type: Text
    allow_redisplay: NotRequired[Redisplay]
    billing_details: NotRequired[BillingDetails]
    card: NotRequired[Card]
    metadata: NotRequired[Metadata]


@dataclass
class Details(Bundle):
    allow_redisplay: Maybe[Redisplay] = UNSET
    billing_details: Maybe[BillingDetails] = UNSET
    metadata: Clearable[Metadata] = UNSET


@dataclass
class Filters(Bundle):
    allow_redisplay: Maybe[Redisplay] = UNSET
    type: Maybe[Text] = UNSET


@api.post("/v1/payment_methods", id="PostPaymentMethods", scope=_WRITE, effect=PERMISSION)
def create_payment_method(
    call: Call,
    details: Details,
    type: Maybe[Text] = UNSET,
    card: Maybe[Card] = UNSET,
    customer: Maybe[Text] = UNSET,
    payment_method: Maybe[Text] = UNSET,
) -> PaymentMethod:
    """With `payment_method`, it copies one of the company's cards to a connected account."""
    if payment_method or customer:
        original = payment_methods.shared(call, customer or None, payment_method or None, "payment_method")
        return payment_methods.mint(call, **original | given(details))
    if not type:
        raise missing("type")
    return payment_methods.create(call, type, card or None, **given(details))


@api.get("/v1/payment_methods", id="GetPaymentMethods", scope=_READ)
def list_payment_methods(call: Call, page: Page, filters: Filters, customer: Maybe[Text] = UNSET) -> Listing:
    return _list(call, named(call, Customer, customer, "customer"), page, filters)


@api.get(_OF_CUSTOMER, id="GetCustomersCustomerPaymentMethods", scope=_READ)
def list_customer_payment_methods(call: Call, customer: str, page: Page, filters: Filters) -> Listing:
    return _list(call, find(call, Customer, customer, "customer"), page, filters)


@api.get(_OF_CUSTOMER + "/{payment_method}", id="GetCustomersCustomerPaymentMethodsPaymentMethod", scope=_READ)
def get_customer_payment_method(call: Call, customer: str, payment_method: str) -> PaymentMethod:
    owner = find(call, Customer, customer, "customer")
    method = find(call, PaymentMethod, payment_method, "payment_method")
    if method.customer is not owner:
        raise InvalidRequest(f"The customer does not have a payment method with the ID {method.id}.", status=404)
    return method


@api.get(_ONE, id="GetPaymentMethodsPaymentMethod", scope=_READ)
def get_payment_method(call: Call, payment_method: str) -> PaymentMethod:
    """Stripe makes a new card for a test card's name. A read must not write, so here it keeps the name as its id."""
    if test_card := cards.by_name(payment_method, "pm_card_"):
        return payment_methods.specimen(call, payment_method, test_card)
    return find(call, PaymentMethod, payment_method, "payment_method")


@api.post(_ONE, id="PostPaymentMethodsPaymentMethod", scope=_WRITE)
def update_payment_method(
    call: Call, payment_method: str, details: Details, card: Maybe[Expiry] = UNSET
) -> PaymentMethod:
    method = payment_methods.resolve(call, payment_method, status=404)
    return payment_methods.update(call, method, card or None, **given(details))


@api.post(_ONE + "/attach", id="PostPaymentMethodsPaymentMethodAttach", scope=_WRITE)
def attach_payment_method(call: Call, payment_method: str, customer: Text) -> PaymentMethod:
    method = payment_methods.resolve(call, payment_method, status=404)
    return payment_methods.attach(call, method, named(call, Customer, customer, "customer"))


@api.post(_ONE + "/detach", id="PostPaymentMethodsPaymentMethodDetach", scope=_WRITE, effect=DESTRUCTIVE)
def detach_payment_method(call: Call, payment_method: str) -> PaymentMethod:
    return payment_methods.detach(call, payment_methods.resolve(call, payment_method, status=404))


def _list(call: Call, customer: Customer | None, page: Page, filters: Filters) -> Listing:
    """With no customer, Stripe lists those that belong to none."""
    if filters.type:
        payment_methods.check_type(filters.type, "type")
    return paginate(call, PaymentMethod, page, customer_id=customer and customer.id, spent=False, **given(filters))


def card_facts(call: Call, test_card: str) -> dict[str, Any]:
    """What every view of a card has, and no request can change."""
    card = cards.CARDS[test_card]
    return {
        "country": card.country,
        "fingerprint": fill("{16}", call.world.manifest.random_seed, card.number),
        "funding": card.funding,
        "regulated_status": "unregulated",
        "wallet": None,
    }


def card_checks(cvc_check: str | None, billing_details: dict[str, Any]) -> dict[str, str | None]:
    address, result = billing_details.get("address", {}), "unchecked" if cvc_check == "unchecked" else "pass"
    return {
        "address_line1_check": result if "line1" in address else None,
        "address_postal_code_check": result if "postal_code" in address else None,
        "cvc_check": cvc_check,
    }


@api.renders(PaymentMethod)
def render_payment_method(call: Call, method: PaymentMethod) -> dict[str, Any]:
    return {
        "id": method.id,
        "object": "payment_method",
        "allow_redisplay": method.allow_redisplay,
        "billing_details": formats.billing_details(method.billing_details),
        "card": {
            "brand": method.brand,
            "checks": card_checks(method.cvc_check, method.billing_details),
            "display_brand": _DISPLAY_BRANDS.get(method.brand, method.brand),
            "exp_month": method.exp_month,
            "exp_year": method.exp_year,
            "generated_from": None,
            "last4": method.last4,
            "networks": {"available": [method.brand], "preferred": None},
            "three_d_secure_usage": {"supported": True},
            **card_facts(call, method.test_card),
        },
        "created": unix(method.created),
        "customer": None if method.spent else method.customer_id,
        "customer_account": None,
        "livemode": False,
        "metadata": method.meta,
        "type": method.type,
    }


def render_source(call: Call, card: PaymentMethod) -> dict[str, Any]:
    """The same card, as the older API shows it."""
    address, checks = card.billing_details.get("address", {}), card_checks(card.cvc_check, card.billing_details)
    facts = card_facts(call, card.test_card)
    del facts["wallet"]
    return {
        "id": card.id,
        "object": "card",
        **{f"address_{key}": address.get(key) for key in ("city", "country", "line1", "line2", "state")},
        "address_line1_check": checks["address_line1_check"],
        "address_zip": address.get("postal_code"),
        "address_zip_check": checks["address_postal_code_check"],
        "brand": _BRANDS[card.brand],
        "customer": None if card.spent else card.customer_id,
        "cvc_check": card.cvc_check,
        "dynamic_last4": None,
        "exp_month": card.exp_month,
        "exp_year": card.exp_year,
        "last4": card.last4,
        "metadata": card.meta,
        "name": card.billing_details.get("name"),
        "tokenization_method": None,
        **facts,
    }


expandable(PaymentMethod, billing_details=AS_IS, card=AS_IS, customer=Customer)
