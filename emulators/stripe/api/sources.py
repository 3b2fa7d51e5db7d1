"""The older API for cards: /v1/tokens, and a customer's sources."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NotRequired, cast

from sqlalchemy import ColumnElement
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PERMISSION, UNSET, Bundle, Call, assign, unix
from ...core.ids import fill
from ..arguments import Clearable, Currency, Integer, Maybe, Metadata, Text, given
from ..declaration import api
from ..dialect.expansion import Children, expandable
from ..domain import bank_accounts, cards, customers, payment_methods, tokens
from ..domain.fields import merged
from ..domain.lookup import find, get
from ..errors import InvalidRequest, exclusive, no_such
from ..models import BankAccount, Customer, PaymentMethod, Token
from ..paging import Listing, Page, paginate
from .bank_accounts import Numbers, describe_bank_account
from .formats import Deleted
from .payment_methods import render_source

_ALL, _ONE = "/v1/customers/{customer}/sources", "/v1/customers/{customer}/sources/{id}"
_READ, _WRITE = "sources:read", "sources:write"


class Holder(TypedDict, total=False):
    address_city: Text | None
    address_country: Text | None
    address_line1: Text | None
    address_line2: Text | None
    address_state: Text | None
    address_zip: Text | None
    name: Text | None


class Card(Holder):
    exp_month: Integer
    exp_year: Integer
    number: Text
    currency: NotRequired[Currency]
    cvc: NotRequired[Text]


@dataclass
class Changes(Bundle):
    address_city: Clearable[Text] = UNSET
    address_country: Clearable[Text] = UNSET
    address_line1: Clearable[Text] = UNSET
    address_line2: Clearable[Text] = UNSET
    address_state: Clearable[Text] = UNSET
    address_zip: Clearable[Text] = UNSET
    exp_month: Maybe[Integer] = UNSET
    exp_year: Maybe[Integer] = UNSET
    name: Clearable[Text] = UNSET


@dataclass
class Source:
    """A card, to be shown in the older way."""

    card: PaymentMethod


@api.post("/v1/tokens", id="PostTokens", scope="tokens:write", effect=PERMISSION)
def create_token(
    call: Call, card: Maybe[Card | Text] = UNSET, bank_account: Maybe[Numbers] = UNSET, customer: Maybe[Text] = UNSET
) -> Token:
    """With `customer`, it shares that customer's card with a connected account."""
    if bank_account and card:
        raise exclusive("bank_account", "card")
    if bank_account:
        id = call.ids.text("bank_account", "ba_1{23}")
        return tokens.issue(call, "bank_account", bank_accounts.read(call, **bank_account) | {"id": id})
    if isinstance(card, dict):
        details = payment_methods.read(call, card) | {"billing_details": merged({}, _billing_details(card))}
        details |= {"currency": card["currency"]} if "currency" in card else {}
    elif customer:
        details = payment_methods.shared(call, customer, card or None, "card")
    else:
        raise InvalidRequest("You must supply a card, a customer or a bank account.", code="parameter_missing")
    return tokens.issue(call, "card", details | {"id": call.ids.text("payment_method", "card_1{23}")})


@api.get("/v1/tokens/{token}", id="GetTokensToken", scope="tokens:read")
def get_token(call: Call, token: str) -> Token:
    """A test card's name stands for a token that is never used up."""
    if test_card := cards.by_name(token, "tok_"):
        details = {"id": fill("card_1{23}", token), "test_card": test_card}
        return Token(id=token, created=call.now, type="card", details=details)
    return find(call, Token, token, "token")


@api.post(_ALL, id="PostCustomersCustomerSources", scope=_WRITE)
def create_source(call: Call, customer: str, source: Text, metadata: Maybe[Metadata] = UNSET) -> Source:
    return Source(customers.add_source(call, find(call, Customer, customer, "customer"), source, metadata=metadata))


@api.get(_ALL, id="GetCustomersCustomerSources", scope=_READ)
def list_sources(
    call: Call, customer: str, page: Page, object: Literal["bank_account", "card", "source"] = "card"
) -> Listing:
    found = paginate(call, PaymentMethod, page, _are(object), customer_id=find(call, Customer, customer, "customer").id)
    return replace(found, model=Source, rows=[Source(cast(PaymentMethod, card)) for card in found.rows])


@api.get(_ONE, id="GetCustomersCustomerSourcesId", scope=_READ)
def get_source(call: Call, customer: str, id: str) -> Source:
    owner, card = find(call, Customer, customer, "customer"), get(call, PaymentMethod, id)
    if card is None or card.customer is not owner or not card.is_source:
        raise no_such("source", id, "id", status=404)
    return Source(card)


@api.post(_ONE, id="PostCustomersCustomerSourcesId", scope=_WRITE)
def update_source(
    call: Call, customer: str, id: str, changes: Changes, metadata: Clearable[Metadata] = UNSET
) -> Source:
    card, sent = get_source(call, customer, id).card, given(changes)
    expiry = {name: sent[name] for name in sent.keys() & {"exp_month", "exp_year"}}
    return Source(payment_methods.update(call, card, expiry, billing_details=_billing_details(sent), metadata=metadata))


@api.delete(_ONE, id="DeleteCustomersCustomerSourcesId", scope=_WRITE, effect=DESTRUCTIVE)
def delete_source(call: Call, customer: str, id: str) -> Deleted[PaymentMethod]:
    return Deleted(payment_methods.detach(call, get_source(call, customer, id).card), "card")


def _are(object: str) -> ColumnElement[bool]:
    return PaymentMethod.id.startswith(f"{object}_", autoescape=True)


def _billing_details(sent: Mapping[str, Any]) -> dict[str, Any]:
    lines = {key.removeprefix("address_"): value for key, value in sent.items() if key.startswith("address_")}
    address = {"postal_code" if line == "zip" else line: value for line, value in lines.items()}
    return ({"address": address} if address else {}) | ({"name": sent["name"]} if "name" in sent else {})


@api.renders(Source)
def render(call: Call, source: Source) -> dict[str, Any]:
    return render_source(call, source.card)


@api.renders(Token)
def render_token(call: Call, token: Token) -> dict[str, Any]:
    if token.type == "card":
        card = payment_methods.specimen(call, token.details["id"], token.details["test_card"])
        assign(card, **{name: value for name, value in token.details.items() if name != "currency"})
        held = render_source(call, card) | {"currency": token.details.get("currency")}
        del held["customer"]
    else:
        held = describe_bank_account(BankAccount(**token.details))
    return {
        "id": token.id,
        "object": "token",
        token.type: held,
        "client_ip": None,
        "created": unix(token.created),
        "livemode": False,
        "type": token.type,
        "used": token.used,
    }


expandable(Source, customer=Customer)
expandable(Customer, sources=Children(PaymentMethod, "customer_id", _ALL, _are("card"), render_source, _READ))
