"""The pages of Checkout sessions and payment links."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from ...core import MONEY, UNSET, Answer, Bundle, Call
from ...core.urls import is_web_url
from ..arguments import Address, Integer, Maybe, Text
from ..declaration import api
from ..dialect import hosted
from ..domain.billing import checkout
from ..errors import InvalidRequest, missing
from ..models import CheckoutSession, Customer, PaymentLink
from .paying import CardForm, challenge, show

_SESSION, _LINK = "checkout.stripe.com/c/pay/{id}", "buy.stripe.com/test_{id}"
_BUTTONS = {"payment": "pay", "setup": "save", "subscription": "subscribe"}


@dataclass
class Form(Bundle):
    email: Text = ""
    billingName: Text = ""
    phoneNumber: Annotated[str, Field(max_length=20)] = ""
    promotionCode: Text = ""
    billing: Maybe[Address] = UNSET
    shipping: Maybe[Address] = UNSET
    quantity: Maybe[dict[Annotated[str, Field(pattern="^line[0-9]{1,3}$")], Integer]] = UNSET


@api.page("GET", _SESSION, id="PageCheckout")
def show_session(call: Call, id: str) -> Answer:
    session = hosted.locate(call, CheckoutSession, id)
    if session.status == "complete":
        return _done(call, session)
    customer = call.get(Customer, _open(session).customer_id)
    return _show(call, session, (customer and customer.email) or session.customer_email, session.cancel_url)


@api.page("POST", _SESSION, id="PageCheckoutPay", effect=MONEY)
def pay_session(call: Call, id: str, form: Form, card: CardForm) -> Answer:
    return _pay(call, _open(hosted.locate(call, CheckoutSession, id)), form, card)


@api.page("GET", _LINK, id="PagePaymentLink")
def show_link(call: Call, id: str, prefilled_email: Text = "") -> Answer:
    return _show(call, _link(call, id), prefilled_email, None)


@api.page("POST", _LINK, id="PagePaymentLinkPay", effect=MONEY)
def pay_link(call: Call, id: str, form: Form, card: CardForm, client_reference_id: Text = "") -> Answer:
    session = checkout.from_link(call, _link(call, id), client_reference_id=client_reference_id or None)
    return _pay(call, session, form, card)


def _open(session: CheckoutSession) -> CheckoutSession:
    if session.status != "open":
        raise InvalidRequest("You've either completed your payment or this checkout session has timed out.", status=410)
    return session


def _link(call: Call, id: str) -> PaymentLink:
    link = hosted.locate(call, PaymentLink, f"plink_{id}")
    if not link.active:
        raise InvalidRequest(link.inactive_message or "The link is no longer active.", status=410)
    return link


def _show(call: Call, offer: CheckoutSession | PaymentLink, email: str | None, back: str | None) -> Answer:
    trial = checkout.in_trial(offer)
    return show(
        call,
        "checkout",
        offer.currency,
        offer=offer,
        trial=trial,
        due=sum(line.total for line in offer.lines if not (trial and line.price.interval)),
        email=email or "",
        back=back if back and is_web_url(back) else None,
        needs_card=checkout.needs_card(offer),
        texts=offer.custom_text or {},
        button=(offer.submit_type if offer.submit_type not in (None, "auto") else _BUTTONS[offer.mode]),
    )


def _pay(call: Call, session: CheckoutSession, form: Form, card: CardForm) -> Answer:
    checkout.adjust(call, session, {int(key[4:]): count for key, count in (form.quantity or {}).items()})
    session.email = form.email or None
    if form.promotionCode:
        checkout.enter_code(call, session, form.promotionCode)
    here = call.page_url(_SESSION.format(id=session.id))
    intent = checkout.pay(call, session, _details(session, form), card.card(), here)
    return challenge(call, intent) or _done(call, session)


def _details(session: CheckoutSession, form: Form) -> dict[str, Any]:
    billing, shipping = (
        {key: value for key, value in (sent or {}).items() if value} for sent in (form.billing, form.shipping)
    )
    if session.billing_address_collection == "required" and not billing.keys() >= {"line1", "country"}:
        raise missing("billing address")
    if (session.phone_number_collection or {}).get("enabled") and not form.phoneNumber:
        raise missing("phone number")
    details: dict[str, Any] = {
        "email": form.email,
        "name": form.billingName,
        "phone": form.phoneNumber,
        "address": billing,
    }
    if countries := (session.shipping_address_collection or {}).get("allowed_countries"):
        if shipping.get("country") not in countries or "line1" not in shipping or not form.billingName:
            raise InvalidRequest(f"Give a name, and a shipping address in one of: {', '.join(countries)}.")
        details["shipping"] = {"address": shipping, "name": form.billingName}
    return {name: value for name, value in details.items() if value}


def _done(call: Call, session: CheckoutSession) -> Answer:
    link = call.get(PaymentLink, session.payment_link_id)
    after: dict[str, Any] = (link.after_completion or {}) if link else {"type": "redirect"}
    if after.get("type") == "redirect" and session.success_url:
        return hosted.redirect(session.success_url.replace("{CHECKOUT_SESSION_ID}", session.id))
    return hosted.notice("Thanks for your payment", after.get("hosted_confirmation", {}).get("custom_message"))
