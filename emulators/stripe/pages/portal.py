"""The billing portal's page."""

from typing import Literal

from sqlalchemy import select

from ...core import DESTRUCTIVE, MONEY, Answer, Call
from ...core.urls import is_web_url
from ..arguments import Text
from ..declaration import api
from ..dialect import hosted
from ..domain import customers
from ..domain.billing import portal, subscriptions
from ..errors import InvalidRequest
from ..models import Invoice, PortalSession
from .paying import CardForm, show, spell

_URL = "billing.stripe.com/p/session/{id}"

Action = Literal["customer_update", "payment_method_update", "subscription_cancel", "subscription_update"]


@api.page("GET", _URL, id="PagePortal")
def show_portal(call: Call, id: str) -> Answer:
    session = _session(call, id)
    final = select(Invoice).where(Invoice.customer_id == session.customer_id, Invoice.status != "draft")
    return show(
        call,
        "portal",
        None,
        session=session,
        back=session.return_url if session.return_url and is_web_url(session.return_url) else None,
        may=lambda name: portal.feature(session, name),
        amount=spell,
        subscriptions=portal.running(call, session),
        offered=portal.offered(call, portal.feature(session, "subscription_update") or {}),
        invoices=call.all(final.order_by(Invoice.created.desc()).limit(24)),
        link=lambda invoice: call.page_url(f"invoice.stripe.com/i/{invoice.id}"),
    )


@api.page("POST", _URL, id="PagePortalChange", effect=MONEY | DESTRUCTIVE)
def change(
    call: Call,
    id: str,
    action: Action,
    card: CardForm,
    subscription: Text = "",
    price: Text = "",
    email: Text = "",
    name: Text = "",
    phone: Text = "",
) -> Answer:
    session = _session(call, id)
    if not (settings := portal.feature(session, action)):
        raise InvalidRequest("That can't be done here.", status=403)
    if action == "customer_update":
        sent, allowed = {"email": email, "name": name, "phone": phone}, settings.get("allowed_updates", ())
        customers.update(
            call, session.customer, **{key: value for key, value in sent.items() if value and key in allowed}
        )
    elif action == "payment_method_update":
        portal.replace_card(call, session, card.card())
    elif not (chosen := next((one for one in portal.running(call, session) if one.id == subscription), None)):
        raise hosted.not_found()
    elif action == "subscription_update":
        portal.switch(call, chosen, price, settings)
    elif settings.get("mode") == "immediately":
        behavior = settings.get("proration_behavior", "none")
        subscriptions.cancel(call, chosen, prorate=behavior != "none", invoice_now=behavior == "always_invoice")
    else:
        subscriptions.update(call, chosen, cancel_at_period_end=True)
    after = (session.flow or {}).get("after_completion", {})
    if after.get("type") == "hosted_confirmation":
        return hosted.notice("Done", after.get("hosted_confirmation", {}).get("custom_message"))
    return hosted.redirect(after.get("redirect", {}).get("return_url") or call.page_url(_URL.format(id=id)))


def _session(call: Call, id: str) -> PortalSession:
    session = hosted.locate(call, PortalSession, id)
    if call.now > session.created + portal.LIFETIME or session.customer.deleted:
        raise InvalidRequest("This session has expired.", status=410)
    return session
