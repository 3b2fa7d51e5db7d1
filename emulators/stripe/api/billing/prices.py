"""/v1/prices, and /v1/plans, which is the older view of those that recur."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, UNSET, Bundle, Call, unix
from ...arguments import (
    Boolean,
    Clearable,
    Count,
    Currency,
    Descriptor,
    Integer,
    Maybe,
    Metadata,
    Positive,
    Text,
    given,
)
from ...declaration import api
from ...dialect.expansion import AS_IS, LACKING, expandable, includable
from ...domain import events
from ...domain.billing import prices
from ...domain.lookup import check_exists, find, get
from ...errors import no_such
from ...models import Price, Product
from ...paging import DatedPage, Listing, paginate
from ..formats import Deleted
from .shapes import Decimals, Interval, Periods, Recurrence, TaxBehavior

_READ, _WRITE = "prices:read", "prices:write"
_PLAN = "/v1/plans/{plan}"

UsageType = Literal["licensed", "metered"]


class Recurring(Recurrence, total=False):
    meter: Text
    usage_type: UsageType


class RecurringFilter(TypedDict, total=False):
    interval: Interval
    meter: Text
    usage_type: UsageType


class Tier(TypedDict):
    up_to: Positive | Literal["inf"]
    flat_amount: NotRequired[Count]
    flat_amount_decimal: NotRequired[Decimals]
    unit_amount: NotRequired[Count]
    unit_amount_decimal: NotRequired[Decimals]


class Transform(TypedDict):
    divide_by: Positive
    round: Literal["down", "up"]


class NewProduct(TypedDict):
    name: Text
    active: NotRequired[Boolean]
    id: NotRequired[Text]
    metadata: NotRequired[Metadata]
    statement_descriptor: NotRequired[Descriptor]
    tax_code: NotRequired[Text]
    unit_label: NotRequired[Annotated[str, Field(max_length=12)]]


@dataclass
class Labels(Bundle):
    active: Maybe[Boolean] = UNSET
    metadata: Clearable[Metadata] = UNSET
    nickname: Clearable[Text] = UNSET


@dataclass
class Details(Labels):
    lookup_key: Clearable[Annotated[str, Field(max_length=200)]] = UNSET
    tax_behavior: Maybe[TaxBehavior] = UNSET
    transfer_lookup_key: Maybe[Boolean] = UNSET


@dataclass
class Tiering(Bundle):
    billing_scheme: Maybe[Literal["per_unit", "tiered"]] = UNSET
    tiers: Maybe[Annotated[list[Tier], Field(max_length=100)]] = UNSET
    tiers_mode: Maybe[Literal["graduated", "volume"]] = UNSET


@dataclass
class Terms(Tiering):
    product: Maybe[Text] = UNSET
    product_data: Maybe[NewProduct] = UNSET
    recurring: Maybe[Recurring] = UNSET
    transform_quantity: Maybe[Transform] = UNSET
    unit_amount: Maybe[Count] = UNSET
    unit_amount_decimal: Maybe[Decimals] = UNSET


@dataclass
class PlanDetails(Labels):
    trial_period_days: Maybe[Annotated[Integer, Field(ge=0, le=730)]] = UNSET


@dataclass
class PlanTerms(Tiering):
    amount: Maybe[Count] = UNSET
    amount_decimal: Maybe[Decimals] = UNSET
    id: Maybe[Text] = UNSET
    transform_usage: Maybe[Transform] = UNSET


@dataclass
class Cadence(Bundle):
    interval: Interval
    interval_count: Maybe[Periods] = UNSET
    meter: Maybe[Text] = UNSET
    usage_type: Maybe[UsageType] = UNSET


@dataclass
class Plan:
    price: Price


@api.post("/v1/prices", id="PostPrices", scope=_WRITE)
def create_price(call: Call, currency: Currency, terms: Terms, details: Details) -> Price:
    return prices.create(call, currency, **given(terms), **given(details))


@api.get("/v1/prices", id="GetPrices", scope=_READ)
def list_prices(
    call: Call,
    page: DatedPage,
    active: Maybe[Boolean] = UNSET,
    currency: Maybe[Currency] = UNSET,
    lookup_keys: Maybe[Annotated[list[Text], Field(max_length=10)]] = UNSET,
    product: Maybe[Text] = UNSET,
    recurring: Maybe[RecurringFilter] = UNSET,
    type: Maybe[Literal["one_time", "recurring"]] = UNSET,
) -> Listing:
    check_exists(call, Product, product, "product")
    wanted: RecurringFilter = recurring or {}
    where = [~Price.implicit, ~Price.deleted, *([Price.lookup_key.in_(lookup_keys)] if lookup_keys else [])]
    if usage := wanted.get("usage_type"):
        where += [
            Price.type == "recurring",
            Price.meter_id.is_not(None) if usage == "metered" else Price.meter_id.is_(None),
        ]
    equal = {"interval": wanted.get("interval", UNSET), "meter_id": wanted.get("meter", UNSET), "type": type}
    return paginate(call, Price, page, *where, active=active, currency=currency, product_id=product, **equal)


@api.get("/v1/prices/{price}", id="GetPricesPrice", scope=_READ)
def get_price(call: Call, price: str) -> Price:
    return find(call, Price, price, "price")


@api.post("/v1/prices/{price}", id="PostPricesPrice", scope=_WRITE, effect=DESTRUCTIVE)
def update_price(call: Call, price: str, details: Details) -> Price:
    return prices.update(call, find(call, Price, price, "price"), **given(details))


@api.post("/v1/plans", id="PostPlans", scope="plans:write")
def create_plan(
    call: Call, currency: Currency, product: Text | NewProduct, cadence: Cadence, terms: PlanTerms, details: PlanDetails
) -> Plan:
    renamed = {
        "amount": "unit_amount",
        "amount_decimal": "unit_amount_decimal",
        "transform_usage": "transform_quantity",
    }
    values = {renamed.get(name, name): value for name, value in given(terms).items()}
    values["product" if isinstance(product, str) else "product_data"] = product
    plan = Plan(prices.create(call, currency, recurring=given(cadence), **values, **given(details)))
    events.emit(call, "plan.created", plan)
    return plan


@api.get("/v1/plans", id="GetPlans", scope="plans:read")
def list_plans(call: Call, page: DatedPage, active: Maybe[Boolean] = UNSET, product: Maybe[Text] = UNSET) -> Listing:
    listed = paginate(
        call, Price, page, ~Price.implicit, ~Price.deleted, type="recurring", active=active, product_id=product
    )
    return Listing(Plan, [Plan(row) for row in listed.rows if isinstance(row, Price)], listed.has_more)


@api.get(_PLAN, id="GetPlansPlan", scope="plans:read")
def get_plan(call: Call, plan: str) -> Plan:
    price = get(call, Price, plan)
    if price is None or price.deleted or not price.interval:
        raise no_such("plan", plan, "plan", status=404)
    return Plan(price)


@api.post(_PLAN, id="PostPlansPlan", scope="plans:write", effect=DESTRUCTIVE)
def update_plan(call: Call, plan: str, details: PlanDetails) -> Plan:
    with events.changing(call, "plan.updated", found := get_plan(call, plan)):
        prices.update(call, found.price, **given(details))
    return found


@api.delete(_PLAN, id="DeletePlansPlan", scope="plans:write", effect=DESTRUCTIVE)
def delete_plan(call: Call, plan: str) -> Deleted[Price]:
    prices.delete(call, (found := get_plan(call, plan)).price)
    events.emit(call, "plan.deleted", found)
    return Deleted(found.price, "plan")


def _common(price: Price) -> dict[str, Any]:
    return {
        "active": price.active,
        "billing_scheme": price.billing_scheme,
        "created": unix(price.created),
        "currency": price.currency,
        "livemode": False,
        "metadata": price.meta,
        "nickname": price.nickname,
        "product": price.product_id,
        "tiers_mode": price.tiers_mode,
    }


def _recurring(price: Price) -> dict[str, Any]:
    return {
        "interval": price.interval,
        "interval_count": price.interval_count,
        "meter": price.meter_id,
        "usage_type": price.usage_type,
    }


@api.renders(Price)
def render_price(call: Call, price: Price) -> dict[str, Any]:
    return {
        "id": price.id,
        "object": "price",
        **_common(price),
        "custom_unit_amount": None,
        "lookup_key": price.lookup_key,
        "recurring": _recurring(price) if price.interval else None,
        "tax_behavior": price.tax_behavior,
        "transform_quantity": price.transform_quantity,
        "type": price.type,
        "unit_amount": price.unit_amount,
        "unit_amount_decimal": price.unit_amount_decimal,
    }


@api.renders(Plan)
def render_plan(call: Call, plan: Plan) -> dict[str, Any]:
    price = plan.price
    return {
        "id": price.id,
        "object": "plan",
        **_common(price),
        **_recurring(price),
        **({"tiers": price.tiers} if price.tiers else {}),
        "amount": price.unit_amount,
        "amount_decimal": price.unit_amount_decimal,
        "transform_usage": price.transform_quantity,
        "trial_period_days": price.trial_period_days,
    }


expandable(Price, product=Product, currency_options=LACKING)
includable(Price, tiers=lambda call, price: price.tiers or [])
expandable(Plan, product=Product, tiers=AS_IS)
