"""/v1/checkout/sessions"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, MONEY, PUBLISH, UNSET, Call, Unsupported, unix
from ...arguments import Clearable, Currency, Integer, Maybe, Metadata, Positive, Text, given
from ...declaration import api
from ...dialect.expansion import AS_IS, LACKING, expandable
from ...domain import accounts
from ...domain.billing import checkout, discounts
from ...domain.lookup import check_exists, find
from ...models import (
    CheckoutSession,
    Coupon,
    Customer,
    Invoice,
    OfferLine,
    PaymentIntent,
    PaymentLink,
    PromotionCode,
    SetupIntent,
    Subscription,
)
from ...paging import DatedPage, Listing, Page, page_of, paginate
from .. import formats
from .offers import IntentData, LinkLine, Options, SubscriptionData, render_offer
from .shapes import AutomaticTax, BillingMode, DiscountSpec, Percent, PercentTransfer, Timestamp

_ALL = "/v1/checkout/sessions"
_ONE = _ALL + "/{session}"
_READ, _WRITE = "checkout:read", "checkout:write"

_BRANDING = {
    "background_color": "#ffffff",
    "border_style": "rounded",
    "button_color": "#0074d4",
    "font_family": "default",
    "icon": None,
    "logo": None,
}

Seconds = Annotated[Integer, Field(ge=0, le=7_000_000_000)]
Locale = Annotated[str, Field(pattern="^(auto|[a-z]{2,3}(-[A-Z0-9]{2,3})?)$")]
Saving = Literal["auto", "never"]


class SessionLine(LinkLine, total=False):
    metadata: Metadata
    tax_rates: list[Text]


class Destination(TypedDict):
    destination: Text
    amount: NotRequired[Positive]


class SessionIntentData(IntentData, total=False):
    application_fee_amount: Positive
    on_behalf_of: Text
    receipt_email: Text
    transfer_data: Destination


class SessionSubscriptionData(SubscriptionData, total=False):
    application_fee_percent: Percent
    billing_mode: BillingMode
    default_tax_rates: list[Text]
    on_behalf_of: Text
    transfer_data: PercentTransfer
    trial_end: Seconds


class SetupData(TypedDict, total=False):
    description: Text
    metadata: Metadata


class CustomerUpdate(TypedDict, total=False):
    address: Saving
    name: Saving
    shipping: Saving


class ByEmail(TypedDict):
    email: Text


@dataclass
class Setup(Options):
    cancel_url: Maybe[Text] = UNSET
    client_reference_id: Maybe[Annotated[str, Field(max_length=200)]] = UNSET
    currency: Maybe[Currency] = UNSET
    customer: Maybe[Text] = UNSET
    customer_email: Maybe[Text] = UNSET
    customer_update: Maybe[CustomerUpdate] = UNSET
    discounts: Maybe[Annotated[list[DiscountSpec], Field(max_length=1)]] = UNSET
    expires_at: Maybe[Timestamp] = UNSET
    line_items: Maybe[Annotated[list[SessionLine], Field(max_length=100)]] = UNSET
    locale: Maybe[Locale] = UNSET
    payment_intent_data: Maybe[SessionIntentData] = UNSET
    setup_intent_data: Maybe[SetupData] = UNSET
    subscription_data: Maybe[SessionSubscriptionData] = UNSET
    success_url: Maybe[Text] = UNSET


@api.post(_ALL, id="PostCheckoutSessions", scope=_WRITE, effect=MONEY | PUBLISH)
def create_session(
    call: Call,
    mode: Literal["payment", "setup", "subscription"],
    setup: Setup,
    ui_mode: Literal["elements", "embedded_page", "hosted_page"] = "hosted_page",
    automatic_tax: Maybe[AutomaticTax] = UNSET,
) -> CheckoutSession:
    if ui_mode != "hosted_page":
        raise Unsupported(f"ui_mode={ui_mode}")
    return checkout.create(call, mode, **given(setup))


@api.get(_ALL, id="GetCheckoutSessions", scope=_READ)
def list_sessions(
    call: Call,
    page: DatedPage,
    customer: Maybe[Text] = UNSET,
    customer_details: Maybe[ByEmail] = UNSET,
    payment_intent: Maybe[Text] = UNSET,
    payment_link: Maybe[Text] = UNSET,
    status: Maybe[Literal["complete", "expired", "open"]] = UNSET,
    subscription: Maybe[Text] = UNSET,
) -> Listing:
    check_exists(call, Customer, customer, "customer")
    owners = {"payment_intent_id": payment_intent, "payment_link_id": payment_link, "subscription_id": subscription}
    email = customer_details["email"] if customer_details else UNSET
    return paginate(call, CheckoutSession, page, customer_id=customer, email=email, status=status, **owners)


@api.get(_ONE, id="GetCheckoutSessionsSession", scope=_READ)
def get_session(call: Call, session: str) -> CheckoutSession:
    return find(call, CheckoutSession, session, "session")


@api.post(_ONE, id="PostCheckoutSessionsSession", scope=_WRITE)
def update_session(call: Call, session: str, metadata: Clearable[Metadata] = UNSET) -> CheckoutSession:
    return checkout.update(call, get_session(call, session), metadata=metadata)


@api.post(_ONE + "/expire", id="PostCheckoutSessionsSessionExpire", scope=_WRITE, effect=DESTRUCTIVE)
def expire_session(call: Call, session: str) -> CheckoutSession:
    return checkout.expire(call, get_session(call, session))


@api.get(_ONE + "/line_items", id="GetCheckoutSessionsSessionLineItems", scope=_READ)
def list_session_lines(call: Call, session: str, page: Page) -> Listing:
    return page_of(OfferLine, get_session(call, session).lines, page)


@api.renders(CheckoutSession)
def render_session(call: Call, session: CheckoutSession) -> dict[str, Any]:
    details, sells, shipping = session.details, session.mode != "setup", (session.details or {}).get("shipping")
    sums = {
        "amount_discount": sum(line.discount for line in session.lines),
        "amount_shipping": 0,
        "amount_tax": sum(line.tax for line in session.lines),
    }
    known = details or (session.customer_email and {"email": session.customer_email})
    payer = known and {name: known.get(name) for name in ("email", "name", "phone")}
    return {
        "id": session.id,
        "object": "checkout.session",
        **render_offer(session),
        **dict.fromkeys(
            ("after_expiration", "client_secret", "consent", "customer_account", "recovered_from", "shipping_cost")
        ),
        **dict.fromkeys(("currency_conversion", "integration_identifier", "origin_context", "permissions")),
        **dict.fromkeys(("payment_method_configuration_details", "saved_payment_method_options", "wallet_options")),
        "adaptive_pricing": {"enabled": False},
        "allow_promotion_codes": session.allow_promotion_codes,
        "amount_subtotal": session.amount_subtotal if sells else None,
        "amount_total": session.amount_total if sells else None,
        "automatic_tax": {"enabled": False, "liability": None, "provider": None, "status": None},
        "billing_address_collection": session.billing_address_collection,
        "branding_settings": _BRANDING | {"display_name": accounts.own(call).label},
        "cancel_url": session.cancel_url,
        "client_reference_id": session.client_reference_id,
        "collected_information": shipping
        and {"shipping_details": shipping | {"address": formats.address(shipping["address"])}},
        "customer": session.customer_id,
        "customer_creation": session.customer_creation
        or (None if session.customer_id else "always" if session.mode == "subscription" else "if_required"),
        "customer_details": payer | {"address": formats.address((details or {}).get("address")), "tax_ids": []}
        if payer
        else None,
        "customer_email": session.customer_email,
        "discounts": [
            {"coupon": None if one.promotion_code_id else one.coupon_id, "promotion_code": one.promotion_code_id}
            for one in discounts.rows(call, session.discounts)
        ],
        "expires_at": unix(session.expires_at),
        "invoice": session.invoice_id,
        "locale": session.locale,
        "managed_payments": {"enabled": False},
        "mode": session.mode,
        "payment_intent": session.payment_intent_id,
        "payment_link": session.payment_link_id,
        "payment_method_options": {},
        "payment_method_types": session.payment_method_types or ["card"],
        "payment_status": session.payment_status,
        "setup_intent": session.setup_intent_id,
        "status": session.status,
        "submit_type": session.submit_type,
        "subscription": session.subscription_id,
        "success_url": session.success_url,
        "total_details": sums if sells else None,
        "ui_mode": "hosted_page",
        "url": call.page_url(f"checkout.stripe.com/c/pay/{session.id}") if session.status == "open" else None,
    }


expandable(
    CheckoutSession,
    customer=Customer,
    discounts__coupon=Coupon,
    discounts__promotion_code=PromotionCode,
    invoice=Invoice,
    payment_intent=PaymentIntent,
    payment_link=PaymentLink,
    setup_intent=SetupIntent,
    subscription=Subscription,
    total_details__breakdown=LACKING,
    **dict.fromkeys(("customer_details", "discounts", "total_details"), AS_IS),
)
