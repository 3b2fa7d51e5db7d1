"""Checkout sessions: making them, and what happens when a customer pays."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import select

from ....core import DESTRUCTIVE, PUBLISH, WRITE, Call
from ...declaration import api
from ...errors import CardError, DeclinedPayment, InvalidRequest, exclusive, missing
from ...models import (
    CheckoutSession,
    Customer,
    Invoice,
    InvoiceLine,
    PaymentIntent,
    PaymentLink,
    PaymentMethod,
    SetupIntent,
    Subscription,
)
from ...stamps import moment
from .. import customers, events, money, payment_intents, payment_methods, setup_intents, splits, timing
from ..fields import Spec, amend, check_email, check_url
from ..intents import Intent
from ..lookup import named
from . import (
    collection,
    coupons,
    customer_balance,
    discounts,
    invoice_items,
    invoices,
    offers,
    periods,
    prices,
    shares,
    stakes,
    subscriptions,
    totals,
)

_SHORTEST, _LONGEST = timedelta(minutes=30), timedelta(hours=24)
_FROM_LINK = (
    *("allow_promotion_codes", "billing_address_collection", "phone_number_collection", "shipping_address_collection"),
    *("custom_text", "customer_creation", "invoice_creation", "payment_intent_data", "subscription_data"),
    *("payment_method_collection", "payment_method_types", "submit_type", "meta"),
)


def create(
    call: Call,
    mode: str,
    *,
    line_items: Sequence[Spec] = (),
    currency: str | None = None,
    customer: str | None = None,
    expires_at: datetime | None = None,
    **values: Any,
) -> CheckoutSession:
    session = CheckoutSession(id=call.ids.text("checkout_session", "cs_test_a1{56}"), created=call.now, mode=mode)
    call.effect(WRITE if "payment_link_id" in values else WRITE | PUBLISH, resource=session.id)
    _check(customer, values)
    payer, specs = named(call, Customer, customer, "customer"), values.pop("discounts", None)
    session.customer_id, session.expires_at = payer.id if payer else None, expires_at or call.now + _LONGEST
    if not _SHORTEST - timedelta(minutes=1) <= session.expires_at - call.now <= _LONGEST:
        message = "The `expires_at` timestamp must be between 30 minutes and 24 hours from the Session's creation."
        raise InvalidRequest(message, param="expires_at")
    offers.stock(call, session, line_items, currency)
    _check_mode(session, values)
    offers.configure(session, **values)
    call.add(session)
    _add_up(call, session)
    if specs and session.lines:
        _discount(call, session, specs)
    if mode == "payment" and session.currency and 0 < session.amount_total < money.minimum(session.currency):
        least = f"{money.spell(money.minimum(session.currency), session.currency)} {session.currency.upper()}"
        message = f"The Checkout Session's total amount due must add up to at least {least}"
        raise InvalidRequest(message, code="amount_too_small")
    _check_shares(call, session)
    if mode == "setup":
        session.payment_status = "no_payment_required"
        terms: dict[str, Any] = {
            "customer": session.customer_id,
            "payment_method_types": session.payment_method_types or ["card"],
        }
        session.setup_intent_id = setup_intents.create(call, **terms | (session.setup_intent_data or {})).id
    timing.plan(call, session.expires_at, "checkout.session.expire", session.id)
    return session


def from_link(call: Call, link: PaymentLink, **values: Any) -> CheckoutSession:
    specs = [
        {"price": line.price_id, "adjustable_quantity": line.adjustable_quantity}
        | prices.counted(line.price, line.quantity)
        for line in link.lines
    ]
    values |= {name: getattr(link, name) for name in _FROM_LINK} | {"payment_link_id": link.id}
    url = (link.after_completion or {}).get("redirect", {}).get("url", "https://stripe.com")
    return create(call, link.mode, line_items=specs, success_url=url, **values)


def enter_code(call: Call, session: CheckoutSession, typed: str) -> None:
    codes = coupons.active_codes(call, typed) if session.allow_promotion_codes and session.lines else []
    code = next((code for code in codes if code.customer_id in (None, session.customer_id)), None)
    if code is None:
        raise InvalidRequest("This code is invalid.")
    _discount(call, session, [{"promotion_code": code.id}])


def update(call: Call, session: CheckoutSession, **values: Any) -> CheckoutSession:
    call.effect(WRITE, resource=session.id)
    amend(session, **values)
    return session


def expire(call: Call, session: CheckoutSession) -> CheckoutSession:
    call.effect(WRITE | DESTRUCTIVE, resource=session.id)
    if session.status != "open":
        raise InvalidRequest(
            'Only Checkout Sessions with a status in ["open"] can be expired. This Checkout Session has a status of'
            f" `{session.status}`."
        )
    session.status = "expired"
    if (intent := call.get(PaymentIntent, session.payment_intent_id)) and intent.status != "canceled":
        payment_intents.close(call, intent, "automatic")
    if (subscription := call.get(Subscription, session.subscription_id)) and subscription.status == "incomplete":
        subscriptions.end(call, subscription, None)
    events.emit(call, "checkout.session.expired", session)
    return session


@api.job("checkout.session.expire", effect=DESTRUCTIVE)
def time_out(call: Call, id: str) -> None:
    if (session := call.get(CheckoutSession, id)) and session.status == "open":
        expire(call, session)


def needs_card(offer: CheckoutSession | PaymentLink) -> bool:
    if offer.mode == "setup" or (offer.mode == "subscription" and offer.payment_method_collection == "always"):
        return True
    return not in_trial(offer) and any(line.total for line in offer.lines)


def in_trial(offer: CheckoutSession | PaymentLink) -> bool:
    return bool((offer.subscription_data or {}).keys() & {"trial_end", "trial_period_days"})


def adjust(call: Call, session: CheckoutSession, quantities: Mapping[int, int]) -> None:
    for line in session.lines:
        if (line.adjustable_quantity or {}).get("enabled") and line.position in quantities:
            offers.set_quantity(line, quantities[line.position])
    _add_up(call, session)


def pay(
    call: Call, session: CheckoutSession, details: dict[str, Any], card: Spec | None, return_url: str
) -> Intent | None:
    """As the customer does on the page. What this returns may still wait for them to authenticate."""
    call.effect(WRITE, resource=session.id)
    customer = _payer(call, session, details)
    _add_up(call, session)
    method = None
    if needs_card(session) or (session.amount_total and session.mode != "setup"):
        billing = {name: details[name] for name in ("address", "email", "name", "phone") if details.get(name)}
        method = payment_methods.create(call, "card", card, billing_details=billing)
    intent: Intent | None = None
    if session.mode == "subscription" and customer:
        intent = _subscribe(call, session, customer, method, return_url)
    elif method and (setup := call.get(SetupIntent, session.setup_intent_id)):
        intent = setup_intents.confirm(
            call, setup, customer=session.customer_id, payment_method=method.id, return_url=return_url
        )
    elif method:
        intent = payment_intents.confirm(call, _intent(call, session), payment_method=method.id, return_url=return_url)
    if intent is None:
        _complete(call, session)
    return intent


@events.after("payment_intent.succeeded", "payment_intent.amount_capturable_updated")
def _payment_made(call: Call, intent: PaymentIntent) -> None:
    query = select(CheckoutSession).filter_by(payment_intent_id=intent.id)
    if intent.managed_by == "checkout" and (session := call.first(query)):
        session.payment_status = "paid" if intent.status == "succeeded" else "unpaid"
        _complete(call, session)
        _receipt(call, session)  # A session whose payment is captured later was complete already.


@events.after("setup_intent.succeeded")
def _card_saved(call: Call, intent: SetupIntent) -> None:
    if session := call.first(select(CheckoutSession).filter_by(setup_intent_id=intent.id)):
        _complete(call, session)


@events.after("invoice.paid")
def _first_invoice_paid(call: Call, invoice: Invoice) -> None:
    query = select(CheckoutSession).filter_by(subscription_id=invoice.subscription_id, invoice_id=invoice.id)
    if invoice.billing_reason == "subscription_create" and (session := call.first(query)):
        _complete(call, session)


def _complete(call: Call, session: CheckoutSession) -> None:
    if session.status != "open":
        return
    session.status = "complete"
    if session.mode == "subscription":
        session.payment_status = "paid"
    elif not session.payment_intent_id:
        session.payment_status = "no_payment_required"
    for applied in discounts.rows(call, session.discounts) if session.mode == "payment" else ():
        discounts.redeem(call, applied)
    if link := call.get(PaymentLink, session.payment_link_id):
        link.completed_sessions += 1
        link.active &= link.completed_sessions != link.completed_sessions_limit
    _receipt(call, session)
    events.emit(call, "checkout.session.completed", session)


def _discount(call: Call, session: CheckoutSession, specs: discounts.Specs) -> None:
    assert session.currency is not None
    payer = call.get(Customer, session.customer_id)
    plans = [line.price for line in session.lines if line.price.interval]
    full = [InvoiceLine(**invoice_items.priced(line.price, line.quantity)) for line in session.lines]
    amount = sum(line.amount for line in full)
    session.discounts = discounts.replace(
        call, session.discounts, specs, payer, session.currency, amount=amount, checkout_session=session.id
    )
    _add_up(call, session)
    for applied in discounts.rows(call, session.discounts):
        totals.reduce(full, applied)
        times = stakes.lasting(applied, periods.length(plans[0])) if plans else 1
        given = sum(line.discount for line in full) * times
        to = session.customer_id or session.email or session.customer_email or session.id
        customer_balance.state(call, to, session.id, -given, session.currency)


def _add_up(call: Call, session: CheckoutSession) -> None:
    for line in session.lines:
        if line.price.interval and in_trial(session):
            line.amount = 0
    rates = (session.subscription_data or {}).get("default_tax_rates", ())
    session.amount_subtotal = sum(line.amount for line in session.lines)
    session.amount_total = totals.work_out(
        call, session.lines, session.discounts, rates, call.get(Customer, session.customer_id)
    )


def _payer(call: Call, session: CheckoutSession, details: dict[str, Any]) -> Customer | None:
    customer = named(call, Customer, session.customer_id, "customer")
    details["email"] = (customer and customer.email) or session.customer_email or details.get("email")
    if not details["email"]:
        raise missing("email")
    check_email(details["email"], "email")
    session.email, session.details = details["email"], details
    known = {name: details[name] for name in ("address", "email", "name", "phone", "shipping") if details.get(name)}
    kept = _wants_invoice(session) or "setup_future_usage" in (session.payment_intent_data or {})
    if customer:
        saved = {name for name, how in (session.customer_update or {}).items() if how == "auto"} | {"email"}
        customers.update(call, customer, **{name: known[name] for name in saved & known.keys()})
    elif session.mode == "subscription" or session.customer_creation == "always" or kept:
        customer = customers.create(call, **known)
        session.customer_id = customer.id
    return customer


def _intent(call: Call, session: CheckoutSession) -> PaymentIntent:
    intent = call.get(PaymentIntent, session.payment_intent_id)
    if intent is None or intent.status == "canceled":
        shipping = (session.details or {}).get("shipping")
        intent = payment_intents.create(
            call,
            amount=session.amount_total,
            currency=session.currency,
            customer=session.customer_id,
            payment_method_types=session.payment_method_types or ["card"],
            managed_by="checkout",
            **{"shipping": shipping} | (session.payment_intent_data or {}),
        )
    intent.amount, session.payment_intent_id = session.amount_total, intent.id
    return intent


def _subscribe(
    call: Call, session: CheckoutSession, customer: Customer, method: PaymentMethod | None, return_url: str
) -> PaymentIntent | None:
    if method:
        payment_methods.attach(call, method, customer)
    subscription = call.get(Subscription, session.subscription_id)
    if subscription is None or subscription.ended:
        subscription = subscriptions.start(
            call, customer, **_order(call, session), default_payment_method=method and method.id
        )
    subscription.default_payment_method_id = method.id if method else None
    session.subscription_id, session.invoice_id = subscription.id, subscription.latest_invoice_id
    invoice = call.get(Invoice, session.invoice_id)
    if invoice is None or invoice.status == "paid":
        return None
    if method is None:
        raise missing("card")
    try:
        return collection.charge(call, invoice, method, return_url=return_url)
    except DeclinedPayment as decline:
        # Nothing is kept, so that the next card starts afresh.
        raise CardError(decline.message, code=decline.error["code"]) from None


def _order(call: Call, session: CheckoutSession) -> dict[str, Any]:
    def items(recurring: bool) -> list[Spec]:
        return [
            {"price": line.price_id, "tax_rates": line.tax_rates} | prices.counted(line.price, line.quantity)
            for line in session.lines
            if bool(line.price.interval) == recurring
        ]

    terms = dict(session.subscription_data or {})
    terms |= {name: moment(terms[name]) for name in ("trial_end", "billing_cycle_anchor") if name in terms}
    specs = [
        {"promotion_code": one.promotion_code_id} if one.promotion_code_id else {"coupon": one.coupon_id}
        for one in discounts.rows(call, session.discounts)
    ]
    return terms | {
        "items": items(True),
        "add_invoice_items": items(False),
        "discounts": specs,
        "payment_behavior": "default_incomplete",
    }


def _wants_invoice(session: CheckoutSession) -> bool:
    return bool((session.invoice_creation or {}).get("enabled"))


def _receipt(call: Call, session: CheckoutSession) -> None:
    """An invoice for what has been paid."""
    customer, intent = call.get(Customer, session.customer_id), call.get(PaymentIntent, session.payment_intent_id)
    if session.invoice_id or not (_wants_invoice(session) and session.payment_status == "paid" and customer and intent):
        return
    lines = []
    for line in session.lines:
        columns = invoice_items.priced(line.price, line.quantity) | {"tax_rates": line.tax_rates}
        lines.append(call.add(invoice_items.blank(call, customer, description=line.description, **columns)))
    invoice = invoices.draft(call, customer, intent.currency, lines, discounts=session.discounts, implicit=True)
    amend(invoice, **(session.invoice_creation or {}).get("invoice_data", {}))
    session.invoice_id = invoice.id
    events.emit(call, "invoice.created", invoice)
    collection.issue(call, invoice, paid_by=intent)


def _check(customer: str | None, values: Spec) -> None:
    for other in ("customer_email", "customer_creation"):
        if customer and other in values:
            raise exclusive("customer", other)
    if values.keys() >= {"allow_promotion_codes", "discounts"}:
        raise exclusive("allow_promotion_codes", "discounts")
    if "customer_update" in values and not customer:
        raise InvalidRequest("`customer_update` can only be used with `customer`.", param="customer_update")
    if "success_url" not in values:
        raise missing("success_url")
    for name in values.keys() & {"success_url", "cancel_url"}:
        check_url(values[name], name, web_only=False)
    check_email(values.get("customer_email"), "customer_email")


def _check_shares(call: Call, session: CheckoutSession) -> None:
    """Now, or it would be the customer who is refused."""
    plan, payment = session.subscription_data or {}, session.payment_intent_data or {}
    known = {"id": session.id, "currency": session.currency}
    if plan:
        shares.choose(call, draft := Subscription(**known), **plan)
        amount = sum(invoice_items.priced(line.price, line.quantity)["amount"] for line in session.lines)
        shares.state_more(call, draft, amount, len(call.effects))
    elif payment:
        splits.amend_with_terms(call, PaymentIntent(amount=session.amount_total, **known), **payment)


def _check_mode(session: CheckoutSession, values: Spec) -> None:
    recurs = any(line.price.interval for line in session.lines)
    if session.mode == "setup":
        if session.lines:
            raise InvalidRequest("You cannot pass `line_items` in `setup` mode.", param="line_items")
        if not (session.currency or values.get("payment_method_types")):
            raise missing("currency")
    elif not session.lines:
        raise InvalidRequest(f"The `line_items` parameter is required in `{session.mode}` mode.", param="line_items")
    elif recurs and session.mode == "payment":
        raise InvalidRequest(
            "You specified `payment` mode but passed a recurring price. Either switch to `subscription` mode or use"
            " only one-time prices."
        )
    elif session.mode == "subscription" and not recurs:
        raise InvalidRequest("You must provide at least one recurring price in `subscription` mode when using prices.")
