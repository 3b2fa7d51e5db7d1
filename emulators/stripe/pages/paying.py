"""What the pages that take a card have in common."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...core import Answer, Bundle, Call
from ..arguments import Text
from ..dialect import hosted
from ..domain import accounts, money
from ..domain.intents import Intent
from ..errors import CardError


@dataclass
class CardForm(Bundle):
    cardNumber: Text = ""
    cardExpiry: Text = ""
    cardCvc: Text = ""

    def card(self) -> dict[str, Any] | None:
        if not self.cardNumber:
            return None
        if not (expiry := re.fullmatch(r"\s*([0-9]{1,2})\s*/?\s*([0-9]{2}|[0-9]{4})\s*", self.cardExpiry)):
            raise CardError("Your card's expiration date is incomplete.", code="invalid_expiry_month")
        return {"number": self.cardNumber, "exp_month": int(expiry[1]), "exp_year": int(expiry[2]), "cvc": self.cardCvc}


def spell(currency: str, amount: int) -> str:
    return f"{'-' * (amount < 0)}{money.spell(abs(amount), currency)} {currency.upper()}"


def show(call: Call, template: str, currency: str | None, **values: Any) -> Answer:
    title = accounts.own(call).name or "Stripe"
    return hosted.page(template, title=title, spell=partial(spell, currency or "usd"), **values)


def challenge(call: Call, intent: Intent | None) -> Answer | None:
    """On to 3D Secure, if the card asks for it."""
    if intent and intent.status == "requires_action":
        return hosted.redirect(call.page_url(f"hooks.stripe.com/3d_secure_2/{intent.id}"))
    return None
