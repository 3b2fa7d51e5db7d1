"""Payment intents, from their making through confirmation to capture or cancellation."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ...core import DESTRUCTIVE, MONEY, WRITE, Call
from ..declaration import api
from ..errors import DeclinedPayment, InvalidRequest
from ..models import Charge, PaymentIntent, PaymentMethod
from . import accounts, cards, charges, events, intents, money, payment_methods, splits, timing
from .fields import amend

_CANCELABLE = ("requires_payment_method", "requires_capture", "requires_confirmation", "requires_action", "processing")
_ALWAYS_EDITABLE = {"description", "metadata", "receipt_email", "shipping", "transfer_group"}
_INHERITED = (
    *("amount", "currency", "customer", "description", "meta", "receipt_email", "shipping"),
    *("statement_descriptor", "statement_descriptor_suffix", "transfer_group", *splits.TERMS),
)


def create(call: Call, automatic_payment_methods: Mapping[str, Any] | None = None, **values: Any) -> PaymentIntent:
    id = call.ids.text("payment_intent", "pi_3{23}")
    call.effect(WRITE, resource=id)
    intent = PaymentIntent(**intents.opening(call, id, automatic_payment_methods, values))
    if "managed_by" not in values:  # Those words were stated with their invoice or session.
        charges.state_telling(call, intent, values)
    _set(call, intent, **values)
    events.emit(call, "payment_intent.created", call.add(intent))
    return intent


def update(call: Call, intent: PaymentIntent, **values: Any) -> PaymentIntent:
    call.effect(WRITE, resource=intent.id)
    charges.state_telling(call, intent, values)
    amount, currency = values.get("amount", intent.amount), values.get("currency", intent.currency)
    if change := amount - (intent.amount if currency == intent.currency else 0):
        recipient = accounts.own(call).id if change > 0 else intent.customer_id
        call.effect(MONEY, resource=intent.id, amount=abs(change), currency=currency, recipient=recipient)
    fixed = values.keys() - _ALWAYS_EDITABLE - (set() if intent.customer_id else {"customer"})
    if intent.managed_by and (owned := values.keys() & {"amount", "currency", "customer"}):
        raise InvalidRequest(
            f"Some of the parameters you provided ({', '.join(sorted(owned))}) cannot be used when modifying a"
            f" PaymentIntent that belongs to {'Checkout' if intent.managed_by == 'checkout' else 'an invoice'}."
        )
    if fixed and intent.status not in intents.OPEN:
        raise _unexpected(
            call,
            intent,
            f"This PaymentIntent's {min(fixed)} could not be updated because it has a status of {intent.status}. You"
            f" may only update the {min(fixed)} of a PaymentIntent with one of the following statuses:"
            f" {', '.join(intents.OPEN)}.",
        )
    _set(call, intent, **values)
    return intent


def confirm(
    call: Call,
    intent: PaymentIntent,
    *,
    off_session: bool = False,
    error_on_requires_action: bool = False,
    **values: Any,
) -> PaymentIntent:
    call.effect(WRITE, resource=intent.id)
    charges.state_telling(call, intent, values)
    if intent.status not in intents.OPEN:
        why = {
            "succeeded": "it has already succeeded after being previously confirmed.",
            "canceled": "it has a status of canceled. Only a PaymentIntent with one of the following statuses may be"
            f" confirmed: {', '.join(intents.OPEN)}.",
            "requires_capture": "it has already been confirmed, and has a status of requires_capture.",
        }
        raise _unexpected(call, intent, f"You cannot confirm this PaymentIntent because {why[intent.status]}")
    _set(call, intent, **values)
    method = intent.payment_method or (intent.customer.default_source if intent.customer else None)
    if method is None:
        raise InvalidRequest(
            "You cannot confirm this PaymentIntent because it's missing a payment method. You can either update the"
            " PaymentIntent with a payment method and then confirm it again, or confirm it again directly with a"
            " payment method or ConfirmationToken.",
            code="payment_intent_unexpected_state",
        )
    intents.check_confirmable(intent, method, off_session)
    if intents.challenged(intent, method, off_session) and not (off_session or error_on_requires_action):
        intent.status, intent.payment_method, intent.last_payment_error = "requires_action", method, None
        events.emit(call, "payment_intent.requires_action", intent)
        return intent
    return _charge(call, intent, method, off_session=off_session)


def authenticate(call: Call, intent: PaymentIntent, passed: bool) -> None:
    """The customer's answer to the bank's challenge."""
    call.effect(WRITE, resource=intent.id)
    assert intent.payment_method is not None
    if passed:
        intent.payment_method.authenticated |= intent.setup_future_usage is not None
        with suppress(DeclinedPayment):
            _charge(call, intent, intent.payment_method, authenticated=True)
    else:
        intent.last_payment_error = intents.failed_authentication(call, intent, "payment_intent_authentication_failure")
        intent.status, intent.payment_method = "requires_payment_method", None
        events.emit(call, "payment_intent.payment_failed", intent)


def capture(call: Call, intent: PaymentIntent, amount: int | None, **values: Any) -> PaymentIntent:
    """Take what was authorised: all of it, unless an amount is given."""
    amount = amount or intent.amount
    charges.state_taking(call, intent.latest_charge or intent, amount)
    charges.state_telling(call, intent, values)
    if intent.status != "requires_capture" or intent.latest_charge is None:
        why = (
            "it has already been captured."
            if intent.status == "succeeded"
            else f"it has a status of {intent.status}. Only a PaymentIntent with one of the following statuses may be"
            " captured: requires_capture."
        )
        raise _unexpected(call, intent, f"This PaymentIntent could not be captured because {why}")
    splits.amend_with_terms(call, intent, **values)
    amend(intent.latest_charge, **{name: getattr(intent, name) for name in splits.TERMS})
    charges.settle(call, intent.latest_charge, amount, "amount_to_capture")
    return _succeed(call, intent, intent.latest_charge)


def cancel(call: Call, intent: PaymentIntent, reason: str | None) -> PaymentIntent:
    call.effect(WRITE | DESTRUCTIVE, resource=intent.id)
    if intent.status not in _CANCELABLE:
        raise _unexpected(
            call,
            intent,
            f"You cannot cancel this PaymentIntent because it has a status of {intent.status}. Only a PaymentIntent"
            f" with one of the following statuses may be canceled: {', '.join(_CANCELABLE)}.",
        )
    if intent.managed_by == "invoice" and not intent.amount_capturable:
        raise InvalidRequest(
            "You cannot perform this action on PaymentIntents created by invoices. Try voiding the invoice instead."
        )
    if intent.amount_capturable and (charge := intent.latest_charge):
        call.effect(MONEY, resource=charge.id, amount=charge.amount, currency=charge.currency, recipient=charge.payer)
    return close(call, intent, reason)


def close(call: Call, intent: PaymentIntent, reason: str | None) -> PaymentIntent:
    """Cancel an intent as a consequence, as when its invoice is voided."""
    intent.status, intent.amount_capturable = "canceled", 0
    intent.canceled_at, intent.cancellation_reason = call.now, reason
    events.emit(call, "payment_intent.canceled", intent)
    return intent


@api.job("payment_intent.expire", effect=MONEY | DESTRUCTIVE)
def expire(call: Call, id: str) -> None:
    """Release an authorisation that nobody captured in time."""
    intent = call.get(PaymentIntent, id)
    if intent and intent.status == "requires_capture":
        cancel(call, intent, "automatic")
        events.emit(call, "charge.expired", intent.latest_charge)


def _set(call: Call, intent: PaymentIntent, **values: Any) -> None:
    if intent.transfer_group not in (None, values.get("transfer_group", intent.transfer_group)):
        raise InvalidRequest("The transfer_group of a PaymentIntent can only be set once.", param="transfer_group")
    money.check_chargeable(values.get("amount", intent.amount), values.get("currency", intent.currency))
    splits.amend_with_terms(call, intent, **intents.choose(call, intent, **values))


def _charge(
    call: Call, intent: PaymentIntent, method: PaymentMethod, off_session: bool = False, authenticated: bool = False
) -> PaymentIntent:
    declined = payment_methods.decline(method, off_session, authenticated)
    if intent.setup_future_usage and intent.customer and not declined:
        payment_methods.attach(call, method, intent.customer)
    charge = intent.latest_charge = charges.attempt(
        call,
        method,
        capture=intent.capture_method != "manual",
        payment_intent=intent,
        off_session=off_session,
        authenticated=authenticated,
        implicit=True,
        **{name: getattr(intent, name) for name in _INHERITED},
    )
    if charge.decline_code:
        raise _fail(call, intent, charge, charge.decline_code)
    intent.payment_method, intent.last_payment_error = method, None
    if charge.captured:
        return _succeed(call, intent, charge)
    intent.status, intent.amount_capturable = "requires_capture", charge.amount
    events.emit(call, "payment_intent.amount_capturable_updated", intent)
    timing.plan(call, call.now + charges.HOLD, "payment_intent.expire", intent.id)
    return intent


def _succeed(call: Call, intent: PaymentIntent, charge: Charge) -> PaymentIntent:
    intent.status, intent.amount_capturable, intent.amount_received = "succeeded", 0, charge.amount_captured
    events.emit(call, "payment_intent.succeeded", intent)
    return intent


def _fail(call: Call, intent: PaymentIntent, charge: Charge, decline_code: str) -> DeclinedPayment:
    call.db.flush()
    error = cards.error_of(decline_code)
    error |= {"charge": charge.id, "payment_method": call.render(charge.payment_method)}
    intent.status, intent.payment_method = "requires_payment_method", None
    intent.last_payment_error = DeclinedPayment(**error).error
    events.emit(call, "payment_intent.payment_failed", intent)
    return DeclinedPayment(**error, payment_intent=intent)


def _unexpected(call: Call, intent: PaymentIntent, message: str) -> InvalidRequest:
    return InvalidRequest(message, code="payment_intent_unexpected_state", payment_intent=call.render(intent))
