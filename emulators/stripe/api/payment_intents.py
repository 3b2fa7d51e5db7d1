"""/v1/payment_intents"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired

from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, MONEY, PUBLISH, UNSET, Bundle, Call, Unsupported, unix
from ..arguments import (
    Boolean,
    Clearable,
    Currency,
    Descriptor,
    Integer,
    Maybe,
    Metadata,
    Positive,
    Shipping,
    Text,
    given,
)
from ..declaration import api
from ..dialect.expansion import AS_IS, LACKING, expandable
from ..domain import payment_intents
from ..domain.intents import Intent
from ..domain.lookup import check_exists, find
from ..errors import InvalidRequest
from ..models import Account, Charge, Customer, PaymentIntent, PaymentMethod
from ..paging import DatedPage, Listing, paginate
from ..stamps import stamp
from . import formats
from .payment_methods import PaymentMethodData
from .splits import Shares, Split, terms

OffSession = Annotated[Boolean, BeforeValidator(lambda sent: "true" if sent in ("one_off", "recurring") else sent)]

_ONE = "/v1/payment_intents/{intent}"
_READ, _WRITE = "payment_intents:read", "payment_intents:write"


class AutomaticPaymentMethods(TypedDict):
    enabled: Boolean
    allow_redirects: NotRequired[Literal["always", "never"]]


class CardOptions(TypedDict):
    request_three_d_secure: NotRequired[Literal["any", "automatic", "challenge"]]


class PaymentMethodOptions(TypedDict):
    card: NotRequired[CardOptions]


@dataclass
class Terms(Bundle):
    """What making, updating and confirming an intent can all set."""

    capture_method: Maybe[Literal["automatic", "automatic_async", "manual"]] = UNSET
    payment_method: Clearable[Text] = UNSET
    payment_method_data: Maybe[PaymentMethodData] = UNSET
    payment_method_options: Maybe[PaymentMethodOptions] = UNSET
    payment_method_types: Maybe[list[Text]] = UNSET
    receipt_email: Clearable[Text] = UNSET
    setup_future_usage: Clearable[Literal["off_session", "on_session"]] = UNSET
    shipping: Clearable[Shipping] = UNSET


@dataclass
class Labels(Bundle):
    metadata: Clearable[Metadata] = UNSET
    statement_descriptor: Clearable[Descriptor] = UNSET
    statement_descriptor_suffix: Clearable[Descriptor] = UNSET


@dataclass
class Details(Terms, Labels):
    customer: Clearable[Text] = UNSET
    description: Clearable[Annotated[str, Field(max_length=1000)]] = UNSET
    transfer_group: Maybe[Text] = UNSET


@dataclass
class Changes(Details, Shares):
    amount: Maybe[Integer] = UNSET
    currency: Maybe[Currency] = UNSET


@dataclass
class Setup(Details, Split):
    automatic_payment_methods: Maybe[AutomaticPaymentMethods] = UNSET
    confirmation_method: Maybe[Literal["automatic", "manual"]] = UNSET


@dataclass
class Confirmation(Bundle):
    error_on_requires_action: Maybe[Boolean] = UNSET
    off_session: Maybe[OffSession] = UNSET
    return_url: Maybe[Text] = UNSET


@api.post("/v1/payment_intents", id="PostPaymentIntents", scope=_WRITE, effect=MONEY | PUBLISH)
def create_payment_intent(
    call: Call, amount: Integer, currency: Currency, setup: Setup, confirmation: Confirmation, confirm: Boolean = False
) -> PaymentIntent:
    if not confirm:
        refuse_early(confirmation, "PaymentIntent")
    intent = payment_intents.create(call, amount=amount, currency=currency, **given(setup))
    return payment_intents.confirm(call, intent, **given(confirmation)) if confirm else intent


@api.get("/v1/payment_intents", id="GetPaymentIntents", scope=_READ)
def list_payment_intents(call: Call, page: DatedPage, customer: Maybe[Text] = UNSET) -> Listing:
    check_exists(call, Customer, customer, "customer")
    return paginate(call, PaymentIntent, page, customer_id=customer)


@api.get(_ONE, id="GetPaymentIntentsIntent", scope=_READ)
def get_payment_intent(call: Call, intent: str) -> PaymentIntent:
    return _find(call, intent)


@api.post(_ONE, id="PostPaymentIntentsIntent", scope=_WRITE, effect=MONEY | PUBLISH)
def update_payment_intent(call: Call, intent: str, changes: Changes) -> PaymentIntent:
    return payment_intents.update(call, _find(call, intent), **given(changes))


@api.post(_ONE + "/confirm", id="PostPaymentIntentsIntentConfirm", scope=_WRITE, effect=MONEY | PUBLISH)
def confirm_payment_intent(call: Call, intent: str, terms: Terms, confirmation: Confirmation) -> PaymentIntent:
    return payment_intents.confirm(call, _find(call, intent), **given(terms), **given(confirmation))


@api.post(_ONE + "/capture", id="PostPaymentIntentsIntentCapture", scope=_WRITE, effect=MONEY | PUBLISH)
def capture_payment_intent(
    call: Call,
    intent: str,
    labels: Labels,
    shares: Shares,
    amount_to_capture: Maybe[Positive] = UNSET,
    final_capture: Boolean = True,
) -> PaymentIntent:
    if not final_capture:
        raise Unsupported("final_capture=false")
    return payment_intents.capture(
        call, _find(call, intent), amount_to_capture or None, **given(labels), **given(shares)
    )


@api.post(_ONE + "/cancel", id="PostPaymentIntentsIntentCancel", scope=_WRITE, effect=MONEY | DESTRUCTIVE)
def cancel_payment_intent(
    call: Call,
    intent: str,
    cancellation_reason: Maybe[Literal["abandoned", "duplicate", "fraudulent", "requested_by_customer"]] = UNSET,
) -> PaymentIntent:
    return payment_intents.cancel(call, _find(call, intent), cancellation_reason or None)


def refuse_early(confirmation: Bundle, kind: str) -> None:
    if early := next((name for name, value in vars(confirmation).items() if value), None):
        message = f"The parameter `{early}` cannot be passed when creating a {kind} unless `confirm` is set to true."
        raise InvalidRequest(message, param=early)


def _find(call: Call, id: str) -> PaymentIntent:
    return find(call, PaymentIntent, id, "intent")


@api.renders(PaymentIntent)
def render_payment_intent(call: Call, intent: PaymentIntent) -> dict[str, Any]:
    automatic = intent.allow_redirects and {"allow_redirects": intent.allow_redirects, "enabled": True}
    card = {
        "installments": None,
        "mandate_options": None,
        "network": None,
        "request_three_d_secure": intent.request_three_d_secure,
    }
    return {
        "id": intent.id,
        "object": "payment_intent",
        "allowed_payment_method_types": None,
        "amount": intent.amount,
        "amount_capturable": intent.amount_capturable,
        "amount_details": {"tip": {}},
        "amount_received": intent.amount_received,
        "automatic_payment_methods": automatic,
        "canceled_at": stamp(intent.canceled_at),
        "cancellation_reason": intent.cancellation_reason,
        "capture_method": intent.capture_method,
        "client_secret": intent.client_secret,
        "confirmation_method": intent.confirmation_method,
        "created": unix(intent.created),
        "currency": intent.currency,
        "customer": intent.customer_id,
        "customer_account": None,
        "description": intent.description,
        "excluded_payment_method_types": None,
        "last_payment_error": intent.last_payment_error,
        "latest_charge": intent.latest_charge_id,
        "livemode": False,
        "managed_payments": {"enabled": False},
        "metadata": intent.meta,
        "next_action": next_action(call, intent),
        "payment_method": intent.payment_method_id,
        "payment_method_configuration_details": None,
        "payment_method_options": {"card": card} if "card" in intent.payment_method_types else {},
        "payment_method_types": intent.payment_method_types,
        "processing": None,
        "receipt_email": intent.receipt_email,
        "review": None,
        "setup_future_usage": intent.setup_future_usage,
        "shipping": formats.shipping(intent.shipping),
        "source": None,
        "statement_descriptor": intent.statement_descriptor,
        "statement_descriptor_suffix": intent.statement_descriptor_suffix,
        "status": intent.status,
        "transfer_group": intent.transfer_group,
        **terms(call, intent),
    }


def next_action(call: Call, intent: Intent) -> dict[str, Any] | None:
    if intent.status != "requires_action":
        return None
    url = call.page_url(f"hooks.stripe.com/3d_secure_2/{intent.id}")
    if intent.return_url:
        return {"redirect_to_url": {"return_url": intent.return_url, "url": url}, "type": "redirect_to_url"}
    return {"type": "use_stripe_sdk", "use_stripe_sdk": {"stripe_js": url, "type": "three_d_secure_redirect"}}


expandable(
    PaymentIntent,
    customer=Customer,
    latest_charge=Charge,
    payment_method=PaymentMethod,
    on_behalf_of=Account,
    transfer_data__destination=Account,
    amount_details__line_items=LACKING,
    **dict.fromkeys(("application", "review", "source", "transfer_data"), AS_IS),
    **dict.fromkeys(("last_payment_error", "next_action", "payment_method_options", "shipping"), AS_IS),
)
