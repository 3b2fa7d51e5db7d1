"""What payment intents and setup intents do alike."""

from collections.abc import Collection, Mapping
from typing import Any

from ...core import UNSET, Call, Unset, assign
from ...core.ids import fill
from ..errors import InvalidRequest, exclusive, no_such
from ..models import Customer, PaymentIntent, PaymentMethod, SetupIntent
from . import payment_methods
from .fields import check_url
from .lookup import named

Intent = PaymentIntent | SetupIntent

OPEN = ("requires_payment_method", "requires_confirmation", "requires_action")


def opening(call: Call, id: str, automatic: Mapping[str, Any] | None, given: Collection[str]) -> dict[str, Any]:
    """The columns of a new intent. Its payment methods are automatic unless the call chose them."""
    by_hand = [name for name in ("payment_method_types", "confirmation_method") if name in given]
    automatic = automatic or {"enabled": not by_hand}
    if automatic["enabled"] and by_hand:
        raise exclusive("automatic_payment_methods", by_hand[0])
    return {
        "id": id,
        "created": call.now,
        "status": "requires_payment_method",
        "client_secret": f"{id}_secret_{fill('{25}', id)}",
        "allow_redirects": automatic.get("allow_redirects", "always") if automatic["enabled"] else None,
    }


def choose(
    call: Call,
    intent: Intent,
    customer: str | Unset | None = UNSET,
    payment_method: str | Unset | None = UNSET,
    payment_method_data: Mapping[str, Any] | None = None,
    payment_method_options: Mapping[str, Any] | None = None,
    payment_method_types: list[str] | None = None,
    return_url: str | None = None,
    **rest: Any,
) -> dict[str, Any]:
    """Set who pays and how, and hand back the other arguments."""
    payment_methods.check_types(payment_method_types)
    if payment_method_types:
        intent.payment_method_types, intent.allow_redirects = payment_method_types, None
    if return_url:
        check_url(return_url, "return_url", web_only=False)
        intent.return_url = return_url
    assign(intent, **(payment_method_options or {}).get("card", {}))
    if customer is not UNSET:
        intent.customer = named(call, Customer, customer, "customer")
    if payment_method and payment_method_data:
        raise exclusive("payment_method", "payment_method_data")
    if payment_method_data:
        intent.payment_method = payment_methods.create(call, **payment_method_data)
    elif payment_method is not UNSET:
        intent.payment_method = payment_methods.resolve(call, payment_method) if payment_method else None
    if intent.status in OPEN and (payment_method_data or payment_method is not UNSET or "amount" in rest):
        intent.status = "requires_confirmation" if intent.payment_method else "requires_payment_method"
    if intent.status in OPEN and intent.payment_method and (payment_method or customer is not UNSET):
        payment_methods.check_usable(intent.payment_method, intent.customer)
    return rest


def check_confirmable(intent: Intent, method: PaymentMethod, off_session: bool = False) -> None:
    name = type(intent).__name__
    if intent.customer and intent.customer.deleted:
        raise no_such("customer", intent.customer.id, "customer")
    payment_methods.check_usable(method, intent.customer)
    if method.type not in intent.payment_method_types:
        raise InvalidRequest(
            f"The PaymentMethod provided ({method.type}) is not allowed for this {name}. Please attach a"
            f" PaymentMethod of one of the following types: {', '.join(intent.payment_method_types)}. Alternatively"
            f' update the allowed payment_method_types for this {name} to include "{method.type}".',
            param="payment_method",
        )
    if intent.allow_redirects == "always" and not (intent.return_url or off_session):
        raise InvalidRequest(
            f"This {name} is configured to accept payment methods enabled in your Dashboard. Because some of"
            " these payment methods might redirect your customer off of your page, you must provide a `return_url`."
            " If you don't want to accept redirect-based payment methods, set `automatic_payment_methods[enabled]` to"
            " `true` and `automatic_payment_methods[allow_redirects]` to `never` when creating Setup Intents and"
            " Payment Intents."
        )


def challenged(intent: Intent, method: PaymentMethod, off_session: bool = False) -> bool:
    return payment_methods.challenges(method, off_session) or intent.request_three_d_secure != "automatic"


def failed_authentication(call: Call, intent: Intent, code: str) -> dict[str, Any]:
    """The error that an intent keeps when its customer fails 3D Secure."""
    message = (
        "The provided PaymentMethod has failed authentication. You can provide payment_method_data or a new"
        f" PaymentMethod to attempt to fulfill this {type(intent).__name__} again."
    )
    return InvalidRequest(message, code=code, payment_method=call.render(intent.payment_method)).error
