"""/v1/tax_rates and /v1/tax_ids"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, UNSET, Bundle, Call, unix
from ...arguments import Boolean, Clearable, Country, Maybe, Metadata, Text, given
from ...declaration import api
from ...dialect.expansion import Children, expandable
from ...domain.billing import taxes
from ...domain.lookup import find, find_under, named
from ...errors import missing
from ...models import Customer, TaxId, TaxRate
from ...paging import DatedPage, Listing, Page, paginate
from ..formats import Deleted

_RATE, _OF_CUSTOMER = "/v1/tax_rates/{tax_rate}", "/v1/customers/{customer}/tax_ids"

TaxType = Literal[
    "amusement_tax",
    "communications_tax",
    "gst",
    "hst",
    "igst",
    "jct",
    "lease_tax",
    "mass_transit_parking_tax",
    "parking_tax",
    "pst",
    "qst",
    "retail_delivery_fee",
    "rst",
    "sales_tax",
    "service_tax",
    "vat",
]


class Owner(TypedDict):
    type: Literal["customer", "self"]
    customer: NotRequired[Text]


@dataclass
class Details(Bundle):
    active: Maybe[Boolean] = UNSET
    country: Maybe[Country] = UNSET
    description: Clearable[Text] = UNSET
    jurisdiction: Clearable[Annotated[str, Field(max_length=50)]] = UNSET
    metadata: Clearable[Metadata] = UNSET
    state: Maybe[Text] = UNSET
    tax_type: Maybe[TaxType] = UNSET


@dataclass
class Changes(Details):
    display_name: Maybe[Annotated[str, Field(max_length=50)]] = UNSET


@api.post("/v1/tax_rates", id="PostTaxRates", scope="tax_rates:write")
def create_tax_rate(
    call: Call,
    display_name: Annotated[str, Field(max_length=50)],
    inclusive: Boolean,
    percentage: Annotated[float, Field(ge=0, le=100)],
    details: Details,
) -> TaxRate:
    return taxes.create_rate(
        call, display_name=display_name, inclusive=inclusive, percentage=percentage, **given(details)
    )


@api.get("/v1/tax_rates", id="GetTaxRates", scope="tax_rates:read")
def list_tax_rates(
    call: Call, page: DatedPage, active: Maybe[Boolean] = UNSET, inclusive: Maybe[Boolean] = UNSET
) -> Listing:
    return paginate(call, TaxRate, page, active=active, inclusive=inclusive)


@api.get(_RATE, id="GetTaxRatesTaxRate", scope="tax_rates:read")
def get_tax_rate(call: Call, tax_rate: str) -> TaxRate:
    return find(call, TaxRate, tax_rate, "tax_rate")


@api.post(_RATE, id="PostTaxRatesTaxRate", scope="tax_rates:write", effect=DESTRUCTIVE)
def update_tax_rate(call: Call, tax_rate: str, changes: Changes) -> TaxRate:
    return taxes.update_rate(call, get_tax_rate(call, tax_rate), **given(changes))


@api.post("/v1/tax_ids", id="PostTaxIds", scope="tax_ids:write")
def create_tax_id(call: Call, type: Text, value: Text, owner: Maybe[Owner] = UNSET) -> TaxId:
    return taxes.create_id(call, _owner(call, owner or None), type, value)


@api.get("/v1/tax_ids", id="GetTaxIds", scope="tax_ids:read")
def list_tax_ids(call: Call, page: Page, owner: Maybe[Owner] = UNSET) -> Listing:
    customer = _owner(call, owner or None)
    return paginate(call, TaxId, page, customer_id=customer and customer.id)


@api.get("/v1/tax_ids/{id}", id="GetTaxIdsId", scope="tax_ids:read")
def get_tax_id(call: Call, id: str) -> TaxId:
    return find(call, TaxId, id)


@api.delete("/v1/tax_ids/{id}", id="DeleteTaxIdsId", scope="tax_ids:write", effect=DESTRUCTIVE)
def delete_tax_id(call: Call, id: str) -> Deleted[TaxId]:
    taxes.delete_id(call, tax_id := find(call, TaxId, id))
    return Deleted(tax_id, "tax_id")


@api.post(_OF_CUSTOMER, id="PostCustomersCustomerTaxIds", scope="customers:write")
def create_customer_tax_id(call: Call, customer: str, type: Text, value: Text) -> TaxId:
    return taxes.create_id(call, find(call, Customer, customer), type, value)


@api.get(_OF_CUSTOMER, id="GetCustomersCustomerTaxIds", scope="customers:read")
def list_customer_tax_ids(call: Call, customer: str, page: Page) -> Listing:
    return paginate(call, TaxId, page, customer_id=find(call, Customer, customer).id)


@api.get(_OF_CUSTOMER + "/{id}", id="GetCustomersCustomerTaxIdsId", scope="customers:read")
def get_customer_tax_id(call: Call, customer: str, id: str) -> TaxId:
    return find_under(call, TaxId, id, customer_id=find(call, Customer, customer).id)


@api.delete(_OF_CUSTOMER + "/{id}", id="DeleteCustomersCustomerTaxIdsId", scope="customers:write", effect=DESTRUCTIVE)
def delete_customer_tax_id(call: Call, customer: str, id: str) -> Deleted[TaxId]:
    return delete_tax_id(call, get_customer_tax_id(call, customer, id).id)


def _owner(call: Call, owner: Owner | None) -> Customer | None:
    if owner is None or owner["type"] == "self":
        return None
    if "customer" not in owner:
        raise missing("owner[customer]")
    return named(call, Customer, owner["customer"], "owner[customer]")


def render_rates(call: Call, ids: list[str]) -> list[dict[str, Any]]:
    return [call.render(rate) for rate in taxes.rates(call, ids)]


@api.renders(TaxRate)
def render_tax_rate(call: Call, rate: TaxRate) -> dict[str, Any]:
    return {
        "id": rate.id,
        "object": "tax_rate",
        "active": rate.active,
        "country": rate.country,
        "created": unix(rate.created),
        "description": rate.description,
        "display_name": rate.display_name,
        "effective_percentage": rate.percentage,
        "flat_amount": None,
        "inclusive": rate.inclusive,
        "jurisdiction": rate.jurisdiction,
        "jurisdiction_level": None,
        "livemode": False,
        "metadata": rate.meta,
        "percentage": rate.percentage,
        "rate_type": "percentage",
        "state": rate.state,
        "tax_type": rate.tax_type,
    }


@api.renders(TaxId)
def render_tax_id(call: Call, tax_id: TaxId) -> dict[str, Any]:
    return {
        "id": tax_id.id,
        "object": "tax_id",
        "country": tax_id.country,
        "created": unix(tax_id.created),
        "customer": tax_id.customer_id,
        "customer_account": None,
        "livemode": False,
        "owner": {"customer": tax_id.customer_id, "type": "customer"} if tax_id.customer_id else {"type": "self"},
        "type": tax_id.type,
        "value": tax_id.value,
        "verification": {"status": tax_id.verification, "verified_address": None, "verified_name": None},
    }


expandable(TaxId, customer=Customer, owner__customer=Customer)
expandable(Customer, tax_ids=Children(TaxId, "customer_id", "/v1/customers/{id}/tax_ids"))
