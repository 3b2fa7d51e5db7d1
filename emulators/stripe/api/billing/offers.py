"""What Checkout sessions and payment links take and show alike."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ....core import UNSET, Bundle, Call, unix
from ...arguments import Boolean, Clearable, Country, Descriptor, Integer, Maybe, Metadata, Text
from ...declaration import api
from ...dialect.expansion import LACKING, expandable, includable
from ...models import CheckoutSession, Offer, OfferLine, PaymentLink, Price
from ...paging import embedded
from ..customers import CustomField
from .shapes import Quantity, RecurringPrice, Switch, TrialSettings


class Adjustable(TypedDict):
    enabled: Boolean
    maximum: NotRequired[Quantity]
    minimum: NotRequired[Quantity]


class LinkLine(TypedDict, total=False):
    adjustable_quantity: Adjustable
    price: Text
    price_data: RecurringPrice
    quantity: Annotated[Quantity, Field(ge=1)]


class Countries(TypedDict):
    allowed_countries: list[Country]


class Message(TypedDict):
    message: Annotated[str, Field(max_length=1200)]


class CustomText(TypedDict, total=False):
    after_submit: Message | None
    shipping_address: Message | None
    submit: Message | None


class InvoiceData(TypedDict, total=False):
    custom_fields: Annotated[list[CustomField], Field(max_length=4)] | None
    description: Text
    footer: Text
    metadata: Metadata


class InvoiceCreation(Switch, total=False):
    invoice_data: InvoiceData


class IntentData(TypedDict, total=False):
    capture_method: Literal["automatic", "automatic_async", "manual"]
    description: Annotated[str, Field(max_length=1000)]
    metadata: Metadata
    setup_future_usage: Literal["off_session", "on_session"]
    statement_descriptor: Descriptor
    statement_descriptor_suffix: Descriptor
    transfer_group: Text


class SubscriptionData(TypedDict, total=False):
    description: Annotated[str, Field(max_length=500)]
    metadata: Metadata
    trial_period_days: Annotated[Integer, Field(ge=1, le=730)]
    trial_settings: TrialSettings


@dataclass
class Options(Bundle):
    allow_promotion_codes: Maybe[Boolean] = UNSET
    billing_address_collection: Maybe[Literal["auto", "required"]] = UNSET
    custom_text: Maybe[CustomText] = UNSET
    customer_creation: Maybe[Literal["always", "if_required"]] = UNSET
    invoice_creation: Maybe[InvoiceCreation] = UNSET
    metadata: Clearable[Metadata] = UNSET
    payment_method_collection: Maybe[Literal["always", "if_required"]] = UNSET
    payment_method_types: Clearable[list[Text]] = UNSET
    phone_number_collection: Maybe[Switch] = UNSET
    shipping_address_collection: Clearable[Countries] = UNSET
    submit_type: Maybe[Literal["auto", "book", "donate", "pay", "subscribe"]] = UNSET


def render_offer(offer: Offer) -> dict[str, Any]:
    creation = {"enabled": False, "invoice_data": {}} | (offer.invoice_creation or {})
    texts = dict.fromkeys(("after_submit", "shipping_address", "submit", "terms_of_service_acceptance"))
    return {
        "consent_collection": None,
        "created": unix(offer.created),
        "currency": offer.currency,
        "custom_fields": [],
        "custom_text": texts | (offer.custom_text or {}),
        "invoice_creation": creation if offer.mode == "payment" else None,
        "livemode": False,
        "metadata": offer.meta,
        "payment_method_collection": offer.payment_method_collection,
        "phone_number_collection": offer.phone_number_collection or {"enabled": False},
        "shipping_address_collection": offer.shipping_address_collection,
        "shipping_options": [],
    }


@api.renders(OfferLine)
def render_line(call: Call, line: OfferLine) -> dict[str, Any]:
    return {
        "id": line.id,
        "object": "item",
        "adjustable_quantity": line.adjustable_quantity,
        "amount_discount": line.discount,
        "amount_subtotal": line.amount,
        "amount_tax": line.tax,
        "amount_total": line.total,
        "currency": line.currency,
        "description": line.description,
        "metadata": line.meta,
        "price": call.render(line.price),
        "quantity": None if line.price.meter_id else line.quantity,
    }


def _lines(url: str, call: Call, offer: CheckoutSession | PaymentLink) -> dict[str, Any]:
    return embedded(call.render, offer.lines, f"/v1/{url}/{offer.id}/line_items")


expandable(OfferLine, price=Price, discounts=LACKING, taxes=LACKING)
expandable(CheckoutSession, line_items__data=OfferLine)
expandable(PaymentLink, line_items__data=OfferLine)
includable(CheckoutSession, line_items=partial(_lines, "checkout/sessions"))
includable(PaymentLink, line_items=partial(_lines, "payment_links"))
