"""What the company does to its connected accounts. Call these for the account in question."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, WRITE, Call
from ..errors import InvalidRequest, no_such
from ..models import Account, AccountLink
from . import accounts, balance, bank_accounts, events, money, persons
from .fields import amend, check_url, merged, provided
from .lookup import reachable_account
from .payment_methods import TYPES

LINK_LIFETIME = timedelta(minutes=5)

_CAPABILITIES = (
    *("bank_transfer_payments", "card_issuing", "cartes_bancaires_payments", "jcb_payments"),
    *("legacy_payments", "tax_reporting_us_1099_k", "tax_reporting_us_1099_misc", "transfers"),
    "us_bank_account_ach_payments",
)
"""Besides one for each type of payment method."""


@contextmanager
def inside(call: Call, id: str, *, to_change: bool = False) -> Iterator[Account]:
    """Act for the account that a path names. The company's own can be changed only in the Dashboard."""
    account = reachable_account(call, id)
    if to_change and not account.connected:
        raise InvalidRequest(
            "You cannot use this method on your own account: you may only use it on connected accounts.", status=403
        )
    with accounts.acting_for(call, account.as_tenant):
        yield account


def update(call: Call, account: Account, **values: Any) -> Account:
    call.effect(WRITE, resource=account.label)
    if values.get("email", account.email) != account.email:  # Whoever holds the address can take the account.
        call.effect(PERMISSION, resource=account.label, recipient=values["email"])
    with events.changing(call, "account.updated", account):
        describe(call, account, **values)
    return account


def describe(
    call: Call,
    account: Account,
    capabilities: Mapping[str, bool] | None = None,
    individual: dict[str, Any] | None = None,
    external_account: str | Mapping[str, Any] | None = None,
    **values: Any,
) -> None:
    """The twin verifies nobody, so a capability is active as soon as it is requested."""
    if values:
        call.effect(PUBLISH, resource=account.label, recipient=account.id)
    if "name" in values.get("business_profile", ()):
        values["name"] = values["business_profile"].pop("name")
    if "company" in values:
        values["company"] = provided(values["company"], "tax_id", "vat_id")
    for name in values.keys() & {"business_profile", "company", "settings", "tos_acceptance"}:
        values[name] = merged(getattr(account, name), values[name])
    money.check_currency(values.get("default_currency", account.default_currency), "default_currency")
    amend(account, **values)
    for name in capabilities or ():
        check_capability(name, f"capabilities[{name}]")
    if capabilities:
        call.effect(PERMISSION, resource=account.label)
        asked = {name: account.capabilities.get(name, "active") if on else None for name, on in capabilities.items()}
        account.capabilities = merged(account.capabilities, asked)
    if individual:
        persons.describe_individual(call, account, individual)
    if external_account:
        bank_accounts.replace(call, account, external_account)


def check_capability(name: str, param: str, status: int = 400) -> None:
    if not (name in _CAPABILITIES or (name.endswith("_payments") and name.removesuffix("_payments") in TYPES)):
        raise no_such("capability", name, param, status=status)


def onboard(call: Call, account: Account) -> None:
    """What the account's owner does on Stripe's own pages."""
    call.effect(WRITE | PERMISSION, resource=account.label)
    with events.changing(call, "account.updated", account):
        account.capabilities = dict.fromkeys(account.capabilities or ("card_payments", "transfers"), "active")
        if not account.bank_accounts:
            bank_accounts.add_usual(call, account)


def reject(call: Call, account: Account, reason: str) -> Account:
    call.effect(WRITE | PERMISSION | DESTRUCTIVE, resource=account.label)
    if account.controller["losses"]["payments"] != "application":
        raise InvalidRequest("You can only reject accounts for whose losses your platform is liable.")
    with events.changing(call, "account.updated", account):
        account.rejected = reason
    return account


def delete(call: Call, account: Account) -> Account:
    call.effect(WRITE | DESTRUCTIVE, resource=account.label)
    funds = balance.current(call)
    if any(any(sums.values()) for sums in (funds.available, funds.pending, funds.issuing)):
        raise InvalidRequest("You cannot delete an account that has a non-zero balance.")
    account.deleted = True
    return account


def link(call: Call, account: Account, type: str, **urls: str) -> AccountLink:
    call.effect(WRITE | PERMISSION, resource=account.label)
    for param, url in urls.items():
        check_url(url, param, web_only=True)
    if type == "login" and account.controller["stripe_dashboard"]["type"] != "express":
        raise InvalidRequest("Cannot create a login link for an account that does not have the Express Dashboard.")
    if type == "login" and not account.onboarded:
        raise InvalidRequest("Cannot create a login link for an account that has not completed onboarding.")
    if type == "account_update" and account.controller["requirement_collection"] != "application":
        raise InvalidRequest(
            "You cannot create `account_update` type Account Links for this account. Valid types for this account are"
            ' ["account_onboarding"].'
        )
    id, expiry = call.ids.text("account_link", "{24}"), call.now + LINK_LIFETIME
    return call.add(AccountLink(id=id, created=call.now, account=account, type=type, expires_at=expiry, **urls))
