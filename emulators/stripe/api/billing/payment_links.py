"""/v1/payment_links"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ....core import DESTRUCTIVE, PUBLISH, UNSET, Call
from ...arguments import Boolean, Clearable, Currency, Maybe, Positive, Text, given
from ...declaration import api
from ...domain.billing import offers
from ...domain.lookup import find
from ...models import OfferLine, PaymentLink
from ...paging import Listing, Page, page_of, paginate
from .offers import Adjustable, IntentData, LinkLine, Options, SubscriptionData, render_offer
from .shapes import AutomaticTax, Quantity

_ONE = "/v1/payment_links/{payment_link}"
_READ, _WRITE = "payment_links:read", "payment_links:write"


class Confirmation(TypedDict, total=False):
    custom_message: Annotated[str, Field(max_length=500)]


class Redirect(TypedDict):
    url: Text


class AfterCompletion(TypedDict):
    type: Literal["hosted_confirmation", "redirect"]
    hosted_confirmation: NotRequired[Confirmation]
    redirect: NotRequired[Redirect]


class Limit(TypedDict):
    limit: Positive


class Restrictions(TypedDict):
    completed_sessions: Limit


class ChangedLine(TypedDict):
    id: Text
    adjustable_quantity: NotRequired[Adjustable]
    quantity: NotRequired[Quantity]


@dataclass
class Details(Options):
    after_completion: Maybe[AfterCompletion] = UNSET
    inactive_message: Clearable[Annotated[str, Field(max_length=500)]] = UNSET
    payment_intent_data: Maybe[IntentData] = UNSET
    restrictions: Clearable[Restrictions] = UNSET
    subscription_data: Maybe[SubscriptionData] = UNSET


@dataclass
class Changes(Details):
    active: Maybe[Boolean] = UNSET
    line_items: Maybe[list[ChangedLine]] = UNSET


@api.post("/v1/payment_links", id="PostPaymentLinks", scope=_WRITE, effect=PUBLISH)
def create_link(
    call: Call,
    line_items: Annotated[list[LinkLine], Field(max_length=20)],
    details: Details,
    currency: Maybe[Currency] = UNSET,
    automatic_tax: Maybe[AutomaticTax] = UNSET,
) -> PaymentLink:
    return offers.create_link(call, line_items, currency=currency or None, **given(details))


@api.get("/v1/payment_links", id="GetPaymentLinks", scope=_READ)
def list_links(call: Call, page: Page, active: Maybe[Boolean] = UNSET) -> Listing:
    return paginate(call, PaymentLink, page, active=active)


@api.get(_ONE, id="GetPaymentLinksPaymentLink", scope=_READ)
def get_link(call: Call, payment_link: str) -> PaymentLink:
    return find(call, PaymentLink, payment_link)


@api.post(_ONE, id="PostPaymentLinksPaymentLink", scope=_WRITE, effect=PUBLISH | DESTRUCTIVE)
def update_link(call: Call, payment_link: str, changes: Changes) -> PaymentLink:
    return offers.update_link(call, get_link(call, payment_link), **given(changes))


@api.get(_ONE + "/line_items", id="GetPaymentLinksPaymentLinkLineItems", scope=_READ)
def list_link_lines(call: Call, payment_link: str, page: Page) -> Listing:
    return page_of(OfferLine, get_link(call, payment_link).lines, page)


@api.renders(PaymentLink)
def render_link(call: Call, link: PaymentLink) -> dict[str, Any]:
    usual = {"hosted_confirmation": {"custom_message": None}, "type": "hosted_confirmation"}
    limit = {"completed_sessions": {"count": link.completed_sessions, "limit": link.completed_sessions_limit}}
    subscription = {"invoice_settings": {"issuer": {"type": "self"}}, "metadata": {}} | (link.subscription_data or {})
    return {
        "id": link.id,
        "object": "payment_link",
        **{name: value for name, value in render_offer(link).items() if name != "created"},
        **dict.fromkeys(
            ("application", "application_fee_amount", "application_fee_percent", "on_behalf_of", "transfer_data")
        ),
        "active": link.active,
        "after_completion": link.after_completion or usual,
        "allow_promotion_codes": bool(link.allow_promotion_codes),
        "automatic_tax": {"enabled": False, "liability": None},
        "billing_address_collection": link.billing_address_collection or "auto",
        "customer_creation": link.customer_creation or "if_required",
        "inactive_message": link.inactive_message,
        "payment_intent_data": link.payment_intent_data and {"metadata": {}} | link.payment_intent_data,
        "payment_method_types": link.payment_method_types,
        "restrictions": limit if link.completed_sessions_limit else None,
        "submit_type": link.submit_type or "auto",
        "subscription_data": subscription if link.mode == "subscription" else None,
        "tax_id_collection": {"enabled": False, "required": "never"},
        "url": call.page_url(f"buy.stripe.com/test_{link.id.removeprefix('plink_')}"),
    }
