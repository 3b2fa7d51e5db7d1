"""3D Secure, where a customer passes or fails the bank's challenge."""

from typing import Literal
from urllib.parse import urlencode

from ...core import MONEY, Answer, Call
from ..declaration import api
from ..dialect import hosted
from ..domain import payment_intents, setup_intents
from ..domain.intents import Intent
from ..errors import InvalidRequest
from ..models import PaymentIntent, SetupIntent

_URL = "hooks.stripe.com/3d_secure_2/{id}"


@api.page("GET", _URL, id="PageAuthentication")
def show(call: Call, id: str) -> Answer:
    _waiting(call, id)
    return hosted.page("authentication", title="3D Secure 2 test page")


@api.page("POST", _URL, id="PageAuthenticationAnswer", effect=MONEY)
def answer(call: Call, id: str, outcome: Literal["complete", "fail"] = "complete") -> Answer:
    intent = _waiting(call, id)
    if isinstance(intent, PaymentIntent):
        payment_intents.authenticate(call, intent, outcome == "complete")
    else:
        setup_intents.authenticate(call, intent, outcome == "complete")
    passed = intent.status != "requires_payment_method"
    if not intent.return_url:
        return hosted.notice("Authentication complete" if passed else "Authentication failed")
    name = "payment_intent" if isinstance(intent, PaymentIntent) else "setup_intent"
    status = "succeeded" if passed else "failed"
    query = urlencode({name: id, f"{name}_client_secret": intent.client_secret, "redirect_status": status})
    url, mark, fragment = intent.return_url.partition("#")
    return hosted.redirect(f"{url}{'&' if '?' in url else '?'}{query}{mark}{fragment}")


def _waiting(call: Call, id: str) -> Intent:
    intent = (
        hosted.locate(call, SetupIntent, id) if call.get(SetupIntent, id) else hosted.locate(call, PaymentIntent, id)
    )
    if intent.status != "requires_action":
        raise InvalidRequest("There is nothing left to authenticate.")
    return intent
