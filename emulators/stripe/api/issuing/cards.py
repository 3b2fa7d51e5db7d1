"""/v1/issuing/cardholders and /v1/issuing/cards"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired

from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, PERMISSION, UNSET, Bundle, Call, Unsupported, unix
from ...arguments import Clearable, Country, Currency, Integer, Maybe, Metadata, Positive, Text, given
from ...declaration import api
from ...dialect.expansion import AS_IS, expandable, includable
from ...domain import accounts
from ...domain.issuing import cards, merchants
from ...domain.lookup import check_exists, find, named
from ...errors import InvalidRequest
from ...models import Cardholder, IssuedCard, Spender
from ...paging import DatedPage, Listing, paginate
from .. import formats
from ..persons import Birthday

READ, WRITE = "issuing:read", "issuing:write"
_HOLDERS, _CARDS = "/v1/issuing/cardholders", "/v1/issuing/cards"
_HOLDER, _CARD = _HOLDERS + "/{cardholder}", _CARDS + "/{card}"
_LISTS = ("allowed_categories", "allowed_merchant_countries", "blocked_categories", "blocked_merchant_countries")

Category = Annotated[str, AfterValidator(merchants.check_category)]
HolderType = Literal["company", "individual"]
CardType = Literal["physical", "virtual"]
CardStatus = Literal["active", "canceled", "inactive"]


class Limit(TypedDict):
    amount: Positive
    interval: Literal["all_time", "daily", "monthly", "per_authorization", "weekly", "yearly"]
    categories: NotRequired[list[Category] | None]


class Controls(TypedDict, total=False):
    allowed_categories: list[Category] | None
    allowed_merchant_countries: list[Country] | None
    blocked_categories: list[Category] | None
    blocked_merchant_countries: list[Country] | None
    spending_limits: Annotated[list[Limit], Field(max_length=50)] | None


class HolderControls(Controls, total=False):
    spending_limits_currency: Currency


class Address(TypedDict):
    city: Text
    country: Country
    line1: Text
    postal_code: Text
    line2: NotRequired[Text]
    state: NotRequired[Text]


class Billing(TypedDict):
    address: Address


class Company(TypedDict, total=False):
    tax_id: Text


class Acceptance(TypedDict, total=False):
    date: Integer
    ip: Text
    user_agent: Text | None


class Terms(TypedDict, total=False):
    user_terms_acceptance: Acceptance


class Individual(TypedDict, total=False):
    card_issuing: Terms
    dob: Birthday
    first_name: Text
    last_name: Text


class Payments(TypedDict):
    payment_count: Positive


class Lifecycle(TypedDict):
    cancel_after: Payments


@dataclass
class HolderDetails(Bundle):
    company: Maybe[Company] = UNSET
    email: Clearable[Text] = UNSET
    individual: Maybe[Individual] = UNSET
    metadata: Clearable[Metadata] = UNSET
    phone_number: Clearable[Text] = UNSET
    preferred_locales: Maybe[list[Literal["de", "en", "es", "fr", "it"]]] = UNSET
    spending_controls: Maybe[HolderControls] = UNSET
    status: Maybe[Literal["active", "inactive"]] = UNSET


@dataclass
class HolderChanges(HolderDetails):
    billing: Maybe[Billing] = UNSET


@dataclass
class Details(Bundle):
    metadata: Clearable[Metadata] = UNSET
    spending_controls: Maybe[Controls] = UNSET


@dataclass
class Setup(Details):
    exp_month: Maybe[Annotated[Integer, Field(ge=1, le=12)]] = UNSET
    exp_year: Maybe[Annotated[Integer, Field(ge=2000, le=2200)]] = UNSET
    lifecycle_controls: Maybe[Lifecycle] = UNSET
    replacement_reason: Maybe[Literal["damaged", "expired", "lost", "stolen"]] = UNSET
    status: Maybe[Literal["active", "inactive"]] = UNSET


@dataclass
class Changes(Details):
    cancellation_reason: Maybe[Literal["lost", "stolen"]] = UNSET
    status: Maybe[CardStatus] = UNSET


@api.post(_HOLDERS, id="PostIssuingCardholders", scope=WRITE)
def create_cardholder(
    call: Call, name: Text, billing: Billing, details: HolderDetails, type: HolderType = "individual"
) -> Cardholder:
    return cards.add_holder(call, name, billing=billing, type=type, **given(details))


@api.get(_HOLDERS, id="GetIssuingCardholders", scope=READ)
def list_cardholders(
    call: Call,
    page: DatedPage,
    email: Maybe[Text] = UNSET,
    phone_number: Maybe[Text] = UNSET,
    status: Maybe[Literal["active", "blocked", "inactive"]] = UNSET,
    type: Maybe[HolderType] = UNSET,
) -> Listing:
    return paginate(call, Cardholder, page, email=email, phone_number=phone_number, status=status, type=type)


@api.get(_HOLDER, id="GetIssuingCardholdersCardholder", scope=READ)
def get_cardholder(call: Call, cardholder: str) -> Cardholder:
    return find(call, Cardholder, cardholder)


@api.post(_HOLDER, id="PostIssuingCardholdersCardholder", scope=WRITE, effect=PERMISSION)
def update_cardholder(call: Call, cardholder: str, changes: HolderChanges) -> Cardholder:
    return cards.update_holder(call, get_cardholder(call, cardholder), **given(changes))


@api.post(_CARDS, id="PostIssuingCards", scope=WRITE, effect=PERMISSION | DESTRUCTIVE)
def create_card(
    call: Call, cardholder: Text, currency: Currency, type: CardType, setup: Setup, replacement_for: Maybe[Text] = UNSET
) -> IssuedCard:
    if type == "physical":
        raise Unsupported("physical cards")
    holder = named(call, Cardholder, cardholder, "cardholder")
    replaced = named(call, IssuedCard, replacement_for, "replacement_for")
    return cards.issue(call, holder, currency, replaced, type=type, **given(setup))


@api.get(_CARDS, id="GetIssuingCards", scope=READ)
def list_cards(
    call: Call,
    page: DatedPage,
    cardholder: Maybe[Text] = UNSET,
    exp_month: Maybe[Integer] = UNSET,
    exp_year: Maybe[Integer] = UNSET,
    last4: Maybe[Text] = UNSET,
    status: Maybe[CardStatus] = UNSET,
    type: Maybe[CardType] = UNSET,
) -> Listing:
    check_exists(call, Cardholder, cardholder, "cardholder")
    printed = {"exp_month": exp_month, "exp_year": exp_year, "last4": last4}
    return paginate(call, IssuedCard, page, cardholder_id=cardholder, status=status, type=type, **printed)


@api.get(_CARD, id="GetIssuingCardsCard", scope=READ)
def get_card(call: Call, card: str) -> IssuedCard:
    return find(call, IssuedCard, card)


@api.post(_CARD, id="PostIssuingCardsCard", scope=WRITE, effect=PERMISSION | DESTRUCTIVE)
def update_card(call: Call, card: str, changes: Changes) -> IssuedCard:
    return cards.update(call, get_card(call, card), **given(changes))


@api.renders(Cardholder)
def render_cardholder(call: Call, holder: Cardholder) -> dict[str, Any]:
    person = dict.fromkeys(("card_issuing", "dob", "first_name", "last_name", "verification"))
    return {
        "id": holder.id,
        "object": "issuing.cardholder",
        "billing": {"address": formats.address(holder.billing["address"])},
        "company": holder.company,
        "created": unix(holder.created),
        "email": holder.email,
        "individual": None if holder.individual is None else person | holder.individual,
        "livemode": False,
        "metadata": holder.meta,
        "name": holder.name,
        "phone_number": holder.phone_number,
        "preferred_locales": holder.preferred_locales or [],
        "requirements": {
            "disabled_reason": "requirements.past_due" if holder.past_due else None,
            "past_due": holder.past_due,
        },
        "spending_controls": _controls(call, holder),
        "status": holder.status,
        "type": holder.type,
    }


@api.renders(IssuedCard)
def render_card(call: Call, card: IssuedCard) -> dict[str, Any]:
    reachable = bool(card.cardholder.email or card.cardholder.phone_number)
    wallet = {"eligible": reachable, "ineligible_reason": None if reachable else "missing_cardholder_contact"}
    return {
        "id": card.id,
        "object": "issuing.card",
        "brand": "Visa",
        "cancellation_reason": card.cancellation_reason,
        "cardholder": call.render(card.cardholder),
        "created": unix(card.created),
        "currency": card.currency,
        "exp_month": card.exp_month,
        "exp_year": card.exp_year,
        "last4": card.last4,
        "lifecycle_controls": card.cancel_after and {"cancel_after": {"payment_count": card.cancel_after}},
        "livemode": False,
        "metadata": card.meta,
        "replaced_by": card.replaced_by_id,
        "replacement_for": card.replacement_for_id,
        "replacement_reason": card.replacement_reason,
        "spending_controls": _controls(call, card),
        "status": card.status,
        "type": card.type,
        "wallets": {"apple_pay": wallet, "google_pay": wallet, "primary_account_identifier": None},
        **dict.fromkeys(("latest_fraud_warning", "personalization_design", "second_line", "shipping")),
    }


def _controls(call: Call, spender: Spender) -> dict[str, Any]:
    stored = spender.spending_controls
    limits = [limit | {"categories": limit.get("categories") or []} for limit in stored.get("spending_limits", ())]
    currency = accounts.own(call).default_currency if limits else None
    return dict.fromkeys(_LISTS) | stored | {"spending_limits": limits, "spending_limits_currency": currency}


def _secret(call: Call, value: str) -> str:
    if call.operation.id != "GetIssuingCardsCard":
        raise InvalidRequest("A card's number and CVC can only be expanded when you retrieve that card.")
    return value


expandable(
    IssuedCard, cardholder=Cardholder, personalization_design=AS_IS, replaced_by=IssuedCard, replacement_for=IssuedCard
)
includable(
    IssuedCard, cvc=lambda call, _: _secret(call, "123"), number=lambda call, card: _secret(call, cards.number(card))
)
