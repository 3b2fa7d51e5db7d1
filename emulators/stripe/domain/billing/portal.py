"""The billing portal, where customers look after their own subscriptions."""

from datetime import timedelta
from typing import Any

from sqlalchemy import select

from ....core import PERMISSION, PUBLISH, WRITE, Call
from ...errors import InvalidRequest, missing
from ...models import ENDED, Customer, PortalConfiguration, PortalSession, Price, Subscription
from .. import customers, events, payment_methods
from ..fields import Spec, amend, check_url, merged
from ..lookup import named
from . import subscriptions

LIFETIME = timedelta(hours=1)


_USUAL = {
    "customer_update": {"enabled": True, "allowed_updates": ["email", "name", "phone"]},
    "invoice_history": {"enabled": True},
    "payment_method_update": {"enabled": True},
    "subscription_cancel": {"enabled": True},
}


def create_configuration(call: Call, **values: Any) -> PortalConfiguration:
    id = call.ids.text("portal_configuration", "bpc_1{23}")
    call.effect(WRITE, resource=id)
    configuration = PortalConfiguration(id=id, created=call.now, features={})
    _set(call, configuration, **values)
    events.emit(call, "billing_portal.configuration.created", call.add(configuration))
    return configuration


def update_configuration(call: Call, configuration: PortalConfiguration, **values: Any) -> PortalConfiguration:
    call.effect(WRITE | PERMISSION if "features" in values else WRITE, resource=configuration.id)
    if configuration.is_default and values.get("active") is False:
        raise InvalidRequest("You cannot deactivate the default configuration.", param="active")
    with events.changing(call, "billing_portal.configuration.updated", configuration):
        _set(call, configuration, **values)
    return configuration


def open_session(
    call: Call, customer: Customer, configuration: str | None = None, flow_data: Spec | None = None, **columns: Any
) -> PortalSession:
    call.effect(WRITE | PERMISSION, resource=customer.label)  # Its URL lets anybody in.
    chosen = named(call, PortalConfiguration, configuration, "configuration") or _default(call)
    if not chosen.active:
        raise InvalidRequest(f"The configuration {chosen.id} is inactive.", param="configuration")
    id = call.ids.text("portal_session", "bps_1{23}")
    session = PortalSession(id=id, created=call.now, customer=customer, configuration=chosen, flow=flow_data)
    session.locale, session.return_url = columns.get("locale"), columns.get("return_url", chosen.default_return_url)
    if session.return_url:
        check_url(session.return_url, "return_url", web_only=False)
    if flow_data:
        _check_flow(call, session, flow_data)
    events.emit(call, "billing_portal.session.created", call.add(session))
    return session


def feature(session: PortalSession, name: str) -> Spec | None:
    """Its settings, if the customer may use it in this session."""
    settings: Spec = session.configuration.features.get(name, {})
    return settings if settings.get("enabled") and (not session.flow or session.flow["type"] == name) else None


def offered(call: Call, settings: Spec) -> list[Price]:
    ids = [id for product in settings.get("products", ()) for id in product["prices"]]
    return [price for id in ids if (price := call.get(Price, id)) and price.active]


def running(call: Call, session: PortalSession) -> list[Subscription]:
    query = select(Subscription).where(
        Subscription.customer_id == session.customer_id, Subscription.status.not_in(ENDED)
    )
    only = session.flow and session.flow.get(session.flow["type"], {}).get("subscription")
    return [one for one in call.all(query.order_by(Subscription.created)) if only in (None, one.id)]


def replace_card(call: Call, session: PortalSession, card: Spec | None) -> None:
    method = payment_methods.attach(call, payment_methods.create(call, "card", card), session.customer)
    customers.update(call, session.customer, invoice_settings={"default_payment_method": method.id})
    for subscription in running(call, session):
        if subscription.default_payment_method_id:
            subscriptions.update(call, subscription, default_payment_method=method.id)


def switch(call: Call, subscription: Subscription, price: str, settings: Spec) -> None:
    choices = offered(call, settings) if "price" in settings.get("default_allowed_updates", ()) else []
    if price not in [one.id for one in choices] or len(subscription.items) > 1:
        raise InvalidRequest("This subscription can't be switched to that price.")
    items = [{"id": item.id, "price": price, "quantity": item.quantity} for item in subscription.items]
    behavior = settings.get("proration_behavior", "none")
    subscriptions.update(
        call, subscription, items=items, proration_behavior=behavior, payment_behavior="error_if_incomplete"
    )


def _default(call: Call) -> PortalConfiguration:
    """Stripe makes it in the Dashboard, which the twin has not."""
    query = select(PortalConfiguration).filter_by(is_default=True, tenant=call.tenant)
    return call.first(query) or create_configuration(call, features=_USUAL, is_default=True)


def _check_flow(call: Call, session: PortalSession, flow: Spec) -> None:
    type, after = flow["type"], flow.get("after_completion", {})
    if not feature(session, type):
        raise InvalidRequest(f"The feature {type} is disabled in the portal's configuration.", param="flow_data[type]")
    if type.startswith("subscription"):
        if type not in flow:
            raise missing(f"flow_data[{type}]")
        subscription = named(call, Subscription, flow[type]["subscription"], f"flow_data[{type}][subscription]")
        if subscription.customer is not session.customer or subscription.ended:
            raise InvalidRequest("The subscription is canceled, or is another customer's.", param=f"flow_data[{type}]")
    if after.get("type") == "redirect":
        check_url(
            after.get("redirect", {}).get("return_url", ""), "flow_data[after_completion][redirect]", web_only=False
        )


def _set(call: Call, configuration: PortalConfiguration, **values: Any) -> None:
    if values.get("business_profile") or values.get("default_return_url"):
        call.effect(PUBLISH, resource=configuration.id)
    for name in values.keys() & {"business_profile", "features"}:
        values[name] = merged(getattr(configuration, name), values[name])
    if values.get("default_return_url"):
        check_url(values["default_return_url"], "default_return_url", web_only=False)
    amend(configuration, updated=call.now, **values)
    param = "features[subscription_update][products]"
    for product in configuration.features.get("subscription_update", {}).get("products", ()):
        for price in (named(call, Price, id, param) for id in product["prices"]):
            if price.product_id != product["product"] or not price.interval:
                raise InvalidRequest(f"{price.id} is not a recurring price of {product['product']}.", param=param)
            price.product.shown = True
