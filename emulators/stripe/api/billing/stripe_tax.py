"""/v1/tax: settings, registrations and calculations."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from sqlalchemy import false, func
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, UNSET, Bundle, Call, unix
from ...arguments import Address, Clearable, Count, Currency, Maybe, Metadata, Text, given
from ...declaration import api
from ...dialect.expansion import AS_IS, LACKING, expandable, includable
from ...domain.lookup import find
from ...domain.tax import calculations, levies, rates, registrations
from ...models import Customer, TaxCalculation, TaxLine, TaxRegistration, TaxSettings
from ...paging import Listing, Page, page_of, paginate
from ...stamps import stamp
from .. import formats
from ..customers import TaxIdData
from .shapes import Quantity, Timestamp, TimestampOrNow

_REGISTRATIONS, _CALCULATION = "/v1/tax/registrations", "/v1/tax/calculations/{calculation}"
_READ, _WRITE = "tax:read", "tax:write"


class Defaults(TypedDict, total=False):
    tax_behavior: Literal["exclusive", "inclusive", "inferred_by_currency"]
    tax_code: Text


class Office(TypedDict):
    address: Address


class Scheme(TypedDict):
    place_of_supply_scheme: Literal["inbound_goods", "small_seller", "standard"]


class CountryOptions(TypedDict):
    type: Annotated[str, Field(max_length=40)]
    standard: NotRequired[Scheme]
    state: NotRequired[Annotated[str, Field(pattern="^[A-Z]{2}$")]]


class CustomerDetails(TypedDict, total=False):
    address: Address
    address_source: Literal["billing", "shipping"]
    tax_ids: list[TaxIdData]
    taxability_override: Literal["customer_exempt", "none", "reverse_charge"]


class Cost(TypedDict):
    amount: Count
    tax_behavior: NotRequired[Literal["exclusive", "inclusive"]]
    tax_code: NotRequired[Text]


class Item(Cost, total=False):
    metadata: Metadata
    product: Text
    quantity: Quantity
    reference: Annotated[str, Field(max_length=500)]


@dataclass
class Settings(Bundle):
    defaults: Maybe[Defaults] = UNSET
    head_office: Maybe[Office] = UNSET


@dataclass
class Times(Bundle):
    active_from: Maybe[TimestampOrNow] = UNSET
    expires_at: Clearable[TimestampOrNow] = UNSET


@dataclass
class Sale(Bundle):
    customer: Maybe[Text] = UNSET
    customer_details: Maybe[CustomerDetails] = UNSET
    shipping_cost: Maybe[Cost] = UNSET
    tax_date: Maybe[Timestamp] = UNSET


@api.get("/v1/tax/settings", id="GetTaxSettings", scope=_READ)
def get_settings(call: Call) -> TaxSettings:
    return registrations.settings(call)


@api.post("/v1/tax/settings", id="PostTaxSettings", scope=_WRITE)
def update_settings(call: Call, settings: Settings) -> TaxSettings:
    return registrations.configure(call, **given(settings))


@api.post(_REGISTRATIONS, id="PostTaxRegistrations", scope=_WRITE)
def create_registration(
    call: Call,
    country: Annotated[str, Field(pattern="^[A-Za-z]{2}$")],
    country_options: dict[str, CountryOptions],
    active_from: TimestampOrNow,
    expires_at: Maybe[Timestamp] = UNSET,
) -> TaxRegistration:
    times = {"active_from": active_from, "expires_at": expires_at or None}
    return registrations.register(call, country.upper(), country_options, **times)


@api.get(_REGISTRATIONS, id="GetTaxRegistrations", scope=_READ)
def list_registrations(
    call: Call, page: Page, status: Literal["active", "all", "expired", "scheduled"] = "all"
) -> Listing:
    over = func.coalesce(TaxRegistration.expires_at <= call.now, false())
    begun = TaxRegistration.active_from <= call.now
    where: dict[str, list[Any]] = {"active": [~over, begun], "all": [], "expired": [over], "scheduled": [~over, ~begun]}
    return paginate(call, TaxRegistration, page, *where[status])


@api.get(_REGISTRATIONS + "/{id}", id="GetTaxRegistrationsId", scope=_READ)
def get_registration(call: Call, id: str) -> TaxRegistration:
    return find(call, TaxRegistration, id)


@api.post(_REGISTRATIONS + "/{id}", id="PostTaxRegistrationsId", scope=_WRITE, effect=DESTRUCTIVE)
def update_registration(call: Call, id: str, times: Times) -> TaxRegistration:
    return registrations.update(call, get_registration(call, id), **given(times))


@api.post("/v1/tax/calculations", id="PostTaxCalculations", scope=_WRITE)
def create_calculation(
    call: Call, currency: Currency, line_items: Annotated[list[Item], Field(max_length=100)], sale: Sale
) -> TaxCalculation:
    return calculations.calculate(call, currency, line_items, **given(sale))


@api.get(_CALCULATION, id="GetTaxCalculationsCalculation", scope=_READ)
def get_calculation(call: Call, calculation: str) -> TaxCalculation:
    return find(call, TaxCalculation, calculation)


@api.get(_CALCULATION + "/line_items", id="GetTaxCalculationsCalculationLineItems", scope=_READ)
def list_calculation_lines(call: Call, calculation: str, page: Page) -> Listing:
    return page_of(TaxLine, get_calculation(call, calculation).items, page)


@api.renders(TaxSettings)
def render_settings(call: Call, settings: TaxSettings) -> dict[str, Any]:
    office = settings.head_office
    return {
        "object": "tax.settings",
        "defaults": {"provider": "stripe", "tax_behavior": None, "tax_code": None} | settings.defaults,
        "head_office": office and {"address": formats.address(office["address"])},
        "livemode": False,
        "status": "active" if office else "pending",
        "status_details": {"active": {}} if office else {"pending": {"missing_fields": ["head_office"]}},
    }


@api.renders(TaxRegistration)
def render_registration(call: Call, registration: TaxRegistration) -> dict[str, Any]:
    return {
        "id": registration.id,
        "object": "tax.registration",
        "active_from": unix(registration.active_from),
        "country": registration.country,
        "country_options": {registration.country.lower(): registration.options},
        "created": unix(registration.created),
        "expires_at": stamp(registration.expires_at),
        "livemode": False,
        "status": registration.status(call.now),
    }


@api.renders(TaxCalculation)
def render_calculation(call: Call, calculation: TaxCalculation) -> dict[str, Any]:
    lines, details = calculation.lines, calculation.customer_details
    added = sum(line.amount_tax for line in lines if not line.inclusive)
    return {
        "id": calculation.id,
        "object": "tax.calculation",
        "amount_total": sum(line.amount for line in lines) + added,
        "currency": calculation.currency,
        "customer": calculation.customer_id,
        "customer_details": details | {"address": formats.address(details["address"]), "ip_address": None},
        "expires_at": unix(calculation.created + calculations.LIFETIME),
        "livemode": False,
        "ship_from_details": None,
        "shipping_cost": None if lines[-1].reference else _cost(lines[-1]),
        "tax_amount_exclusive": added,
        "tax_amount_inclusive": sum(line.amount_tax for line in lines) - added,
        "tax_breakdown": _breakdown(lines),
        "tax_date": unix(calculation.tax_date),
    }


@api.renders(TaxLine)
def render_line(call: Call, line: TaxLine) -> dict[str, Any]:
    return {
        "id": line.id,
        "object": "tax.calculation_line_item",
        **_cost(line),
        "livemode": False,
        "metadata": line.meta,
        "product": line.product,
        "quantity": line.quantity,
        "reference": line.reference,
    }


def _cost(line: TaxLine) -> dict[str, Any]:
    behavior = "inclusive" if line.inclusive else "exclusive"
    return {"amount": line.amount, "amount_tax": line.amount_tax, "tax_behavior": behavior, "tax_code": line.tax_code}


def _breakdown(lines: list[TaxLine]) -> list[dict[str, Any]]:
    groups: dict[tuple[levies.Levy, bool], list[TaxLine]] = {}
    for line in lines:
        groups.setdefault((levies.Levy(**line.levy), line.inclusive), []).append(line)
    return [
        {
            "amount": (tax := sum(line.amount_tax for line in alike)),
            "inclusive": inclusive,
            "tax_rate_details": {
                "country": levy.country,
                "flat_amount": None,
                "percentage_decimal": str(float(levy.percentage)),
                "rate_type": "percentage",
                "state": levy.state,
                "tax_type": rates.type_in(levy.country),
            },
            "taxability_reason": levy.reason,
            "taxable_amount": sum(line.amount for line in alike) - tax * inclusive if float(levy.percentage) else 0,
        }
        for (levy, inclusive), alike in groups.items()
    ]


def _items(call: Call, calculation: TaxCalculation) -> dict[str, Any]:
    url = f"/v1/tax/calculations/{calculation.id}/line_items"
    return {"object": "list", "data": [call.render(line) for line in calculation.items], "has_more": False, "url": url}


def _of_customer(call: Call, customer: Customer) -> dict[str, Any]:
    details, status, location = levies.details_of(call, customer), "unrecognized_location", None
    if place := levies.place(details):
        status = "supported" if registrations.collects(call, *place, call.now) else "not_collecting"
        source = "shipping_destination" if customer.shipping else "billing_address"
        location = {"country": place[0], "source": source, "state": place[1]}
    return {"automatic_tax": status, "ip_address": None, "location": location, "provider": "stripe"}


expandable(TaxCalculation, line_items__data=TaxLine, shipping_cost=AS_IS, shipping_cost__tax_breakdown=LACKING)
expandable(TaxLine, tax_breakdown=LACKING)
includable(TaxCalculation, line_items=_items)
includable(Customer, tax=_of_customer)
