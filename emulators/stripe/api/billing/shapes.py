"""The shapes that many of Billing's arguments and answers share."""

import re
from datetime import datetime
from typing import Annotated, Any, Literal, NotRequired

from pydantic import AfterValidator, Field, PlainValidator
from typing_extensions import TypedDict

from ....core import Unsupported
from ...arguments import Boolean, Count, Currency, Integer, Metadata, Text
from ...stamps import moment

_LAST_SECOND = 7_258_118_399


def _timestamp(*words: str) -> PlainValidator:
    def read(value: Any) -> datetime | str:
        if value in words:
            return str(value)
        if not (isinstance(value, str) and re.fullmatch(r"[0-9]{1,10}", value) and int(value) <= _LAST_SECOND):
            raise ValueError("must be an integer Unix timestamp, in seconds" + "".join(f", or {one}" for one in words))
        return moment(int(value))

    return PlainValidator(read, json_schema_input_type=int | str if words else int)


def _off(enabled: bool) -> bool:
    if enabled:
        raise Unsupported("automatic_tax")
    return enabled


def _hundredths(percent: float) -> float:
    if round(percent, 2) != percent:
        raise ValueError("must have at most two decimal places")
    return percent


Timestamp = Annotated[datetime, _timestamp()]
TimestampOrNow = Annotated[datetime | str, _timestamp("now")]
TimestampOrPeriodEnd = Annotated[datetime | str, _timestamp("min_period_end", "max_period_end")]
Quantity = Annotated[Integer, Field(ge=0, le=10**9)]
Periods = Annotated[Integer, Field(ge=1, le=3650)]
Decimals = Annotated[str, Field(pattern=r"^-?[0-9]{1,12}(\.[0-9]{1,12})?$")]
Percent = Annotated[float, Field(ge=0, le=100), AfterValidator(_hundredths)]
Interval = Literal["day", "month", "week", "year"]
CollectionMethod = Literal["charge_automatically", "send_invoice"]
PaymentBehavior = Literal["allow_incomplete", "default_incomplete", "error_if_incomplete", "pending_if_incomplete"]
ProrationBehavior = Literal["always_invoice", "create_prorations", "none"]
TaxBehavior = Literal["exclusive", "inclusive", "unspecified"]


class Switch(TypedDict):
    enabled: Boolean


class AutomaticTax(TypedDict):
    """On a hosted page it can only be off, as it is anyway."""

    enabled: Annotated[Boolean, AfterValidator(_off)]


class BillingMode(TypedDict):
    type: Literal["classic", "flexible"]


class PercentTransfer(TypedDict):
    destination: Text
    amount_percent: NotRequired[Percent]


class DiscountSpec(TypedDict, total=False):
    coupon: Text
    discount: Text
    promotion_code: Text


Discounts = Annotated[list[DiscountSpec], Field(max_length=20)]


class Period(TypedDict):
    start: Timestamp
    end: Timestamp


class PaymentSettings(TypedDict, total=False):
    payment_method_types: list[Text] | None


class EndBehavior(TypedDict):
    missing_payment_method: Literal["cancel", "create_invoice", "pause"]


class TrialSettings(TypedDict):
    end_behavior: EndBehavior


class Recurrence(TypedDict):
    interval: Interval
    interval_count: NotRequired[Periods]


class ProductData(TypedDict):
    name: Text
    description: NotRequired[Text]
    images: NotRequired[Annotated[list[Text], Field(max_length=8)]]
    metadata: NotRequired[Metadata]
    tax_code: NotRequired[Text]
    unit_label: NotRequired[Annotated[str, Field(max_length=12)]]


class InlinePrice(TypedDict):
    currency: Currency
    product: NotRequired[Text]
    product_data: NotRequired[ProductData]
    tax_behavior: NotRequired[TaxBehavior]
    unit_amount: NotRequired[Count]
    unit_amount_decimal: NotRequired[Decimals]


class RecurringPrice(InlinePrice, total=False):
    recurring: Recurrence


class OneOffItem(TypedDict, total=False):
    discounts: Discounts | None
    metadata: Metadata | None
    price: Text
    price_data: RecurringPrice
    quantity: Quantity
    tax_rates: list[Text] | None


class ItemSpec(OneOffItem, total=False):
    plan: Text


def automatic_tax(enabled: bool) -> dict[str, Any]:
    return {"disabled_reason": None, "enabled": enabled, "liability": {"type": "self"} if enabled else None}
