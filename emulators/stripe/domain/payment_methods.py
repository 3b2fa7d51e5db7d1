"""Cards: making them, saving them to customers, and what a payment may use."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, PERMISSION, WRITE, Call, Unsupported
from ..errors import CardError, InvalidRequest, missing, no_such
from ..models import Account, Customer, PaymentMethod
from . import accounts, cards, events, tokens
from .fields import amend, check_email, merged
from .lookup import named

_OTHER_TYPES = """
    acss_debit affirm afterpay_clearpay alipay alma amazon_pay au_becs_debit bacs_debit bancontact billie bizum blik
    boleto card_present cashapp crypto custom customer_balance eps fpx giropay grabpay ideal interac_present kakao_pay
    klarna konbini kr_card link mb_way mobilepay multibanco naver_pay nz_bank_account oxxo p24 pay_by_bank payco paynow
    paypal payto pix promptpay revolut_pay samsung_pay satispay scalapay sepa_debit sofort sunbit swish twint upi
    us_bank_account wechat_pay zip
"""
TYPES = ("card", *_OTHER_TYPES.split())


def check_type(type: str, param: str) -> None:
    if type not in TYPES:
        raise InvalidRequest(f"Invalid {param}: must be one of {', '.join(TYPES)}", param=param)


def check_types(types: Sequence[str] | None, param: str = "payment_method_types") -> None:
    for n, type in enumerate(types or ()):
        check_type(type, f"{param}[{n}]")


def specimen(call: Call, id: str, test_card: str) -> PaymentMethod:
    """A test card as a payment method that is not stored."""
    card, today = cards.CARDS[test_card], call.world.clock.now()
    return PaymentMethod(
        id=id,
        created=call.now,
        test_card=test_card,
        brand=card.brand,
        last4=card.number[-4:],
        exp_month=today.month,
        exp_year=today.year + 1,
        cvc_check="unchecked",
    )


def mint(call: Call, test_card: str, *, prefix: str = "pm", **values: Any) -> PaymentMethod:
    method = specimen(call, call.ids.text("payment_method", prefix + "_1{23}"), test_card)
    call.effect(WRITE, resource=method.id)
    _set(method, **values)
    return call.add(method)


def create(call: Call, type: str, card: Mapping[str, Any] | None = None, **values: Any) -> PaymentMethod:
    """From a card's number, or from a token."""
    check_type(type, "type")
    if type != "card":
        raise Unsupported(f"payment methods of the type {type}")
    if not card:
        raise missing("card")
    if "token" in card:
        if len(card) > 1:
            raise InvalidRequest("You may only specify a token or card details, not both.", param="card")
        details = _tokenised(call, card["token"], "card[token]")
        details.pop("id", None)
        return mint(call, **details | values)
    return mint(call, **read(call, card), **values)


def read(call: Call, card: Mapping[str, Any]) -> dict[str, Any]:
    """Check a card's number, expiry and code, and give what is kept of them."""
    for name in ("number", "exp_month", "exp_year"):
        if name not in card:
            raise missing(f"card[{name}]")
    test_card = cards.by_number(card["number"])
    if not re.fullmatch(r"[0-9]{3,4}", card.get("cvc", "000")):
        raise CardError("Your card's security code is invalid.", code="invalid_cvc", param="cvc")
    expiry = _expiry(call, card["exp_month"], card["exp_year"])
    return {"test_card": test_card, "cvc_check": "unchecked" if "cvc" in card else None, **expiry}


def shared(call: Call, customer: str | None, id: str | None, param: str) -> dict[str, Any]:
    """What a connected account needs for a copy of one of the company's cards: by default, a customer's source."""
    if call.tenant is None:
        raise InvalidRequest("You must pass a connected account in the Stripe-Account header to share a card with it.")
    call.effect(WRITE | PERMISSION, resource=id or customer, recipient=call.tenant)
    with accounts.acting_for(call, None):
        owner = named(call, Customer, customer, "customer")
        method = resolve(call, id) if id else owner and owner.default_source
    if not method:
        raise CardError("Cannot charge a customer that has no active card", code="missing", param=param)
    check_usable(method, owner)
    method.spent = owner is None
    return {name: getattr(method, name) for name in ("test_card", "exp_month", "exp_year", "billing_details")}


def resolve(call: Call, id: str, *, status: int = 400) -> PaymentMethod:
    """The payment method with this id, or a new one if it is a test card's name."""
    if test_card := cards.by_name(id, "pm_card_"):
        return mint(call, test_card, implicit=True)
    return lookup(call, id, status=status)


def lookup(call: Call, id: str, *, status: int = 404) -> PaymentMethod:
    """Where Connect may be the reason that it is not found, Stripe says so."""
    method, hint = call.get(PaymentMethod, id), ""
    if method and method.tenant == call.tenant:
        return method
    if call.tenant and method and method.tenant is None:
        hint = (
            "; OAuth key or Stripe-Account header was used but API request was provided with a platform-owned payment"
            " method ID. Please ensure that the provided payment method matches the specified account."
        )
    elif not call.tenant and call.first(select(Account.id).filter_by(connected=True, deleted=False)) is not None:
        hint = (
            "; It's possible this PaymentMethod exists on one of your connected accounts, in which case you should"
            " retry this request on that connected account. Learn more at"
            " https://stripe.com/docs/connect/authentication"
        )
    raise no_such(PaymentMethod.noun, id, "payment_method", status=status, hint=hint)


def from_token(call: Call, token: str, param: str) -> PaymentMethod:
    """A card of the older API, which takes it as a `source`."""
    details = _tokenised(call, token, param)
    call.ids.fix("payment_method", details.pop("id", None))
    return mint(call, prefix="card", implicit=True, **details)


def source_of(call: Call, customer: Customer, id: str) -> PaymentMethod:
    card = call.get(PaymentMethod, id)
    if card is None or card.customer is not customer or not card.is_source:
        message = f"Customer {customer.id} does not have a linked source with ID {id}."
        raise InvalidRequest(message, code="missing", param="source")
    return card


def challenges(method: PaymentMethod, off_session: bool) -> bool:
    """Whether the card's bank wants its holder to authenticate."""
    card = cards.CARDS[method.test_card]
    return card.authenticates and not (off_session and card.remembers and method.authenticated)


def decline(method: PaymentMethod, off_session: bool, authenticated: bool) -> str | None:
    """The decline code that the card's bank will give a charge."""
    unproven = challenges(method, off_session) and not authenticated
    return cards.CARDS[method.test_card].decline or ("authentication_required" if unproven else None)


def update(call: Call, method: PaymentMethod, card: Mapping[str, Any] | None = None, **values: Any) -> PaymentMethod:
    call.effect(WRITE, resource=method.id)
    if method.customer is None or method.spent:
        raise InvalidRequest("You must save this PaymentMethod to a customer before you can update it.")
    if card:
        values |= _expiry(call, card.get("exp_month", method.exp_month), card.get("exp_year", method.exp_year))
    with events.changing(call, "payment_method.updated", method):
        _set(method, **values)
    return method


def attach(call: Call, method: PaymentMethod, customer: Customer) -> PaymentMethod:
    call.effect(WRITE, resource=method.id)
    if method.spent:
        raise InvalidRequest(
            "This PaymentMethod was previously used without being attached to a Customer or was detached from a"
            " Customer, and may not be used again."
        )
    if method.customer is customer:
        return method
    if method.customer:
        raise InvalidRequest("The payment method you provided has already been attached to a customer.")
    card = cards.CARDS[method.test_card]
    if card.decline and not card.attaches:
        error = cards.error_of(card.decline)
        error["param"] = error["param"] or ""
        raise CardError(**error)
    method.customer, method.implicit, method.cvc_check = customer, False, method.cvc_check and "pass"
    events.emit(call, "payment_method.attached", method)
    return method


def detach(call: Call, method: PaymentMethod) -> PaymentMethod:
    call.effect(WRITE | DESTRUCTIVE, resource=method.id)
    if (customer := method.customer) is None or method.spent:
        raise InvalidRequest(
            "The payment method you provided is not attached to a customer so detachment is impossible."
        )
    if customer.default_payment_method is method:
        customer.default_payment_method = None
    if customer.default_source is method:
        customer.default_source = None
    with events.changing(call, "payment_method.detached", method):
        method.customer, method.spent = None, True
    return method


def check_usable(method: PaymentMethod, customer: Customer | None) -> None:
    """Refuse a payment method that a payment intent of this customer can't use."""
    if method.spent:
        raise InvalidRequest(
            "The provided PaymentMethod was previously used with a PaymentIntent without Customer attachment, shared"
            " with a connected account without Customer attachment, or was detached from a Customer. It may not be"
            " used again. To use a PaymentMethod multiple times, you must attach it to a Customer first."
        )
    if method.customer and customer is None:
        raise InvalidRequest(
            f"The `payment_method` parameter supplied {method.id} belongs to the Customer {method.customer.id}."
            " Please include the Customer in the `customer` parameter on the PaymentIntent.",
            code="parameter_missing",
            param="customer",
        )
    if method.customer and customer and method.customer is not customer:
        raise InvalidRequest(
            f"The PaymentMethod {method.id} does not belong to the Customer you supplied {customer.id}. Please use"
            " this PaymentMethod with the Customer that it belongs to instead.",
            param="payment_method",
        )


def _set(method: PaymentMethod, billing_details: Mapping[str, Any] | None = None, **values: Any) -> None:
    if billing_details:
        check_email(billing_details.get("email"), "billing_details[email]")
        method.billing_details = merged(method.billing_details, billing_details)
    amend(method, **values)


def _tokenised(call: Call, token: str, param: str) -> dict[str, Any]:
    if test_card := cards.by_name(token, "tok_"):
        return {"test_card": test_card}
    details = tokens.redeem(call, token, "card", param)
    details.pop("currency", None)  # Only a card that is paid out to has one.
    return details


def _expiry(call: Call, month: int, year: int) -> dict[str, Any]:
    year += 2000 if 0 <= year < 100 else 0
    if not call.now.year <= year <= call.now.year + 50:
        raise CardError("Your card's expiration year is invalid.", code="invalid_expiry_year", param="exp_year")
    if not (call.now.month if year == call.now.year else 1) <= month <= 12:
        raise CardError("Your card's expiration month is invalid.", code="invalid_expiry_month", param="exp_month")
    return {"exp_month": month, "exp_year": year}
