"""The bank accounts that payouts go to. Call these for the account that has them."""

import re
from collections.abc import Mapping
from typing import Any

from ...core import DESTRUCTIVE, PERMISSION, WRITE, Call, Unsupported
from ...core.ids import fill
from ..errors import InvalidRequest
from ..models import Account, BankAccount, Token
from . import accounts, events, money, tokens
from .fields import amend

TEST_ROUTING, TEST_NUMBER = "110000000", "000123456789"
FAILURES = {
    "000111111116": "no_account",
    "000111111113": "account_closed",
    "000222222227": "insufficient_funds",
    "000333333335": "debit_not_authorized",
    "000444444440": "invalid_currency",
}
"""By the test account number to which every payout fails."""


def read(
    call: Call,
    country: str,
    account_number: str,
    routing_number: str | None = None,
    currency: str | None = None,
    object: str = "bank_account",
    **holder: Any,
) -> dict[str, Any]:
    """Check a bank account's numbers, and give what is kept of them."""
    country, number = country.upper(), re.sub(r"[ -]", "", account_number).upper()
    currency = currency or accounts.currency_of(country, f"{object}[country]")
    money.check_currency(currency, f"{object}[currency]")
    if not re.fullmatch(r"[A-Z0-9]{4,34}", number):
        raise InvalidRequest("Invalid account number", code="account_number_invalid", param=f"{object}[account_number]")
    if country == "US" and not re.fullmatch(r"[0-9]{9}", routing_number or ""):
        message = "Routing number must have 9 digits"
        raise InvalidRequest(message, code="routing_number_invalid", param=f"{object}[routing_number]")
    return holder | {
        "country": country,
        "currency": currency,
        "routing_number": routing_number,
        "last4": number[-4:],
        "fingerprint": fill("{16}", call.world.manifest.random_seed, routing_number or "", number),
        "fails_with": FAILURES.get(number),
    }


def add(call: Call, account: Account, given: str | Mapping[str, Any], **values: Any) -> BankAccount:
    """From a token, or from its numbers. The first in a currency is the default for it."""
    details = _tokenised(call, given) if isinstance(given, str) else read(call, **given)
    id = details.pop("id", None) or call.ids.text("bank_account", "ba_1{23}")
    call.effect(WRITE | PERMISSION, resource=account.label, recipient=id)
    if account.bank_for(details["currency"]) is None:
        values["default_for_currency"] = True
    bank = BankAccount(id=id, created=call.now, account=account, **details)
    _set(bank, **values)
    events.emit(call, "account.external_account.created", call.add(bank))
    return bank


def add_usual(call: Call, account: Account) -> BankAccount:
    routing = TEST_ROUTING if account.country == "US" else None
    numbers = {"account_number": TEST_NUMBER, "routing_number": routing}
    return add(call, account, {"country": account.country, "currency": account.default_currency, **numbers})


def replace(call: Call, account: Account, given: str | Mapping[str, Any]) -> BankAccount:
    """Make a new one the default, and delete the one that was."""
    before = {bank.currency: bank for bank in account.bank_accounts if bank.default_for_currency}
    bank = add(call, account, given, default_for_currency=True)
    if bank.currency in before:
        delete(call, before[bank.currency])
    return bank


def update(call: Call, bank: BankAccount, **values: Any) -> BankAccount:
    """Any update, even of nothing, lets payouts go to it again after one has failed."""
    call.effect(WRITE, resource=bank.id)
    if values.get("default_for_currency") and not bank.default_for_currency:
        call.effect(PERMISSION, resource=bank.account.label, recipient=bank.id)
    if values.get("default_for_currency") is False and bank.default_for_currency:
        message = "You cannot set default_for_currency to false. Make another external account the default instead."
        raise InvalidRequest(message, param="default_for_currency")
    with events.changing(call, "account.external_account.updated", bank):
        _set(bank, **values)
        if bank.status == "errored":
            bank.status = "new"
    return bank


def delete(call: Call, bank: BankAccount) -> BankAccount:
    call.effect(WRITE | DESTRUCTIVE, resource=bank.id)
    if bank.default_for_currency and bank.currency == bank.account.default_currency:
        raise InvalidRequest(
            "You cannot delete the default external account for your default currency. Please make another external"
            " account the default using the `default_for_currency` param, and then delete this one."
        )
    events.emit(call, "account.external_account.deleted", bank)
    bank.deleted = True
    return bank


def _set(bank: BankAccount, **values: Any) -> None:
    if values.get("default_for_currency"):
        for other in bank.account.bank_accounts:
            other.default_for_currency &= other.currency != bank.currency
    amend(bank, **values)


def _tokenised(call: Call, token: str) -> dict[str, Any]:
    if token in ("btok_us", "btok_us_verified"):
        return read(call, "US", TEST_NUMBER, TEST_ROUTING)
    if token.startswith("tok_"):
        raise Unsupported("a card as an external account")
    # The company may have made it, with its own key.
    with accounts.acting_for(call, None if (made := call.get(Token, token)) and not made.tenant else call.tenant):
        return tokens.redeem(call, token, "bank_account", "external_account")
