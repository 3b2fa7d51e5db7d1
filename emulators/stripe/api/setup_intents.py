"""/v1/setup_intents and /v1/setup_attempts"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from ...core import DESTRUCTIVE, UNSET, Bundle, Call, unix
from ..arguments import Boolean, Clearable, Maybe, Metadata, Text, given
from ..declaration import api
from ..dialect.expansion import AS_IS, expandable
from ..domain import setup_intents
from ..domain.lookup import check_exists, find
from ..models import Customer, PaymentMethod, SetupAttempt, SetupIntent
from ..paging import DatedPage, Listing, paginate
from .payment_intents import AutomaticPaymentMethods, PaymentMethodOptions, next_action, refuse_early
from .payment_methods import PaymentMethodData, card_checks, card_facts

_ONE = "/v1/setup_intents/{intent}"
_READ, _WRITE = "setup_intents:read", "setup_intents:write"


@dataclass
class Method(Bundle):
    payment_method: Clearable[Text] = UNSET
    payment_method_data: Maybe[PaymentMethodData] = UNSET
    payment_method_options: Maybe[PaymentMethodOptions] = UNSET


@dataclass
class Details(Method):
    customer: Clearable[Text] = UNSET
    description: Clearable[Annotated[str, Field(max_length=1000)]] = UNSET
    metadata: Clearable[Metadata] = UNSET
    payment_method_types: Maybe[list[Text]] = UNSET


@dataclass
class Setup(Details):
    automatic_payment_methods: Maybe[AutomaticPaymentMethods] = UNSET
    usage: Maybe[Literal["off_session", "on_session"]] = UNSET


@dataclass
class Confirmation(Bundle):
    return_url: Maybe[Text] = UNSET


@api.post("/v1/setup_intents", id="PostSetupIntents", scope=_WRITE)
def create_setup_intent(call: Call, setup: Setup, confirmation: Confirmation, confirm: Boolean = False) -> SetupIntent:
    if not confirm:
        refuse_early(confirmation, "SetupIntent")
    intent = setup_intents.create(call, **given(setup))
    return setup_intents.confirm(call, intent, **given(confirmation)) if confirm else intent


@api.get("/v1/setup_intents", id="GetSetupIntents", scope=_READ)
def list_setup_intents(
    call: Call, page: DatedPage, customer: Maybe[Text] = UNSET, payment_method: Maybe[Text] = UNSET
) -> Listing:
    check_exists(call, Customer, customer, "customer")
    return paginate(call, SetupIntent, page, customer_id=customer, payment_method_id=payment_method)


@api.get(_ONE, id="GetSetupIntentsIntent", scope=_READ)
def get_setup_intent(call: Call, intent: str) -> SetupIntent:
    return find(call, SetupIntent, intent, "intent")


@api.post(_ONE, id="PostSetupIntentsIntent", scope=_WRITE)
def update_setup_intent(call: Call, intent: str, details: Details) -> SetupIntent:
    return setup_intents.update(call, get_setup_intent(call, intent), **given(details))


@api.post(_ONE + "/confirm", id="PostSetupIntentsIntentConfirm", scope=_WRITE)
def confirm_setup_intent(call: Call, intent: str, method: Method, confirmation: Confirmation) -> SetupIntent:
    return setup_intents.confirm(call, get_setup_intent(call, intent), **given(method), **given(confirmation))


@api.post(_ONE + "/cancel", id="PostSetupIntentsIntentCancel", scope=_WRITE, effect=DESTRUCTIVE)
def cancel_setup_intent(
    call: Call,
    intent: str,
    cancellation_reason: Maybe[Literal["abandoned", "duplicate", "requested_by_customer"]] = UNSET,
) -> SetupIntent:
    return setup_intents.cancel(call, get_setup_intent(call, intent), cancellation_reason or None)


@api.get("/v1/setup_attempts", id="GetSetupAttempts", scope="setup_attempts:read")
def list_setup_attempts(call: Call, setup_intent: Text, page: DatedPage) -> Listing:
    check_exists(call, SetupIntent, setup_intent, "setup_intent")
    return paginate(call, SetupAttempt, page, setup_intent_id=setup_intent)


@api.renders(SetupIntent)
def render_setup_intent(call: Call, intent: SetupIntent) -> dict[str, Any]:
    automatic = intent.allow_redirects and {"allow_redirects": intent.allow_redirects, "enabled": True}
    card = {"mandate_options": None, "network": None, "request_three_d_secure": intent.request_three_d_secure}
    return {
        "id": intent.id,
        "object": "setup_intent",
        "application": None,
        "automatic_payment_methods": automatic,
        "cancellation_reason": intent.cancellation_reason,
        "client_secret": intent.client_secret,
        "created": unix(intent.created),
        "customer": intent.customer_id,
        "customer_account": None,
        "description": intent.description,
        "excluded_payment_method_types": None,
        "flow_directions": None,
        "last_setup_error": intent.last_setup_error,
        "latest_attempt": intent.latest_attempt_id,
        "livemode": False,
        "managed_payments": {"enabled": False},
        "mandate": None,
        "metadata": intent.meta,
        "next_action": next_action(call, intent),
        "on_behalf_of": None,
        "payment_method": intent.payment_method_id,
        "payment_method_configuration_details": None,
        "payment_method_options": {"card": card} if "card" in intent.payment_method_types else {},
        "payment_method_types": intent.payment_method_types,
        "single_use_mandate": None,
        "status": intent.status,
        "usage": intent.usage,
    }


@api.renders(SetupAttempt)
def render_setup_attempt(call: Call, attempt: SetupAttempt) -> dict[str, Any]:
    method = attempt.payment_method
    card = {
        "brand": method.brand,
        "checks": card_checks(method.cvc_check, method.billing_details),
        "exp_month": method.exp_month,
        "exp_year": method.exp_year,
        "last4": method.last4,
        "network": method.brand,
        "three_d_secure": None,
        **card_facts(call, method.test_card),
    }
    del card["regulated_status"]
    return {
        "id": attempt.id,
        "object": "setup_attempt",
        "application": None,
        "created": unix(attempt.created),
        "customer": attempt.setup_intent.customer_id,
        "customer_account": None,
        "flow_directions": None,
        "livemode": False,
        "on_behalf_of": None,
        "payment_method": method.id,
        "payment_method_details": {"card": card, "type": "card"},
        "setup_error": attempt.setup_error,
        "setup_intent": attempt.setup_intent_id,
        "status": attempt.status,
        "usage": attempt.setup_intent.usage,
    }


expandable(
    SetupIntent,
    customer=Customer,
    latest_attempt=SetupAttempt,
    payment_method=PaymentMethod,
    **dict.fromkeys(("application", "mandate", "on_behalf_of", "single_use_mandate"), AS_IS),
)
expandable(SetupAttempt, customer=Customer, payment_method=PaymentMethod, setup_intent=SetupIntent)
