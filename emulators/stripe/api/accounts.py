"""/v1/account and /v1/accounts"""

from dataclasses import dataclass
from typing import Any, Literal

from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, Bundle, Call, Unsupported, unix
from ..arguments import Address, Boolean, Clearable, Currency, Descriptor, Integer, Maybe, Metadata, Text, given
from ..declaration import api
from ..dialect.expansion import AS_IS, LACKING, expandable
from ..domain import accounts, connected
from ..domain.balance import DELAY_DAYS
from ..domain.lookup import reachable_account
from ..models import Account, AccountLink, Person
from ..paging import DatedPage, Listing, embedded, paginate
from . import formats
from .bank_accounts import Numbers
from .persons import Individual

_ONE, _READ, _WRITE = "/v1/accounts/{account}", "accounts:read", "accounts:write"
DUE = ["business_profile.url", "external_account", "tos_acceptance.date", "tos_acceptance.ip"]


class BusinessProfile(TypedDict, total=False):
    mcc: Text
    name: Text
    product_description: Text
    support_email: Text
    support_phone: Text
    support_url: Text | None
    url: Text


class Capability(TypedDict):
    requested: Boolean


class Company(TypedDict, total=False):
    address: Address
    directors_provided: Boolean
    executives_provided: Boolean
    name: Text
    owners_provided: Boolean
    phone: Text
    structure: Text | None
    tax_id: Text
    vat_id: Text


class Schedule(TypedDict):
    interval: Literal["daily", "manual", "monthly", "weekly"]


class PaymentSettings(TypedDict, total=False):
    statement_descriptor: Descriptor


class PayoutSettings(PaymentSettings, total=False):
    debit_negative_balances: Boolean
    schedule: Schedule


class Settings(TypedDict, total=False):
    payments: PaymentSettings
    payouts: PayoutSettings


class Fees(TypedDict, total=False):
    payer: Literal["account", "application"]


class Losses(TypedDict, total=False):
    payments: Literal["application", "stripe"]


class Dashboard(TypedDict, total=False):
    type: Literal["express", "full", "none"]


class Controller(TypedDict, total=False):
    fees: Fees
    losses: Losses
    requirement_collection: Literal["application", "stripe"]
    stripe_dashboard: Dashboard


class TosAcceptance(TypedDict, total=False):
    date: Integer
    ip: Text
    service_agreement: Literal["full", "recipient"]
    user_agent: Text


@dataclass
class Details(Bundle):
    business_profile: Maybe[BusinessProfile] = UNSET
    business_type: Maybe[Literal["company", "government_entity", "individual", "non_profit"]] = UNSET
    capabilities: Maybe[dict[str, Capability]] = UNSET
    company: Maybe[Company] = UNSET
    default_currency: Maybe[Currency] = UNSET
    email: Clearable[Text] = UNSET
    external_account: Maybe[Numbers | Text] = UNSET
    individual: Maybe[Individual] = UNSET
    metadata: Clearable[Metadata] = UNSET
    settings: Maybe[Settings] = UNSET
    tos_acceptance: Maybe[TosAcceptance] = UNSET


@dataclass
class Foundation(Bundle):
    controller: Maybe[Controller] = UNSET
    country: Maybe[Text] = UNSET
    type: Maybe[Literal["custom", "express", "standard"]] = UNSET


@api.get("/v1/account", id="GetAccount")
def get_own_account(call: Call) -> Account:
    return accounts.own(call)


@api.post("/v1/accounts", id="PostAccounts", scope=_WRITE, effect=PERMISSION | PUBLISH)
def create_account(
    call: Call, foundation: Foundation, details: Details, bank_account: Maybe[Numbers | Text] = UNSET
) -> Account:
    values: dict[str, Any] = {"external_account": bank_account or None} | _values(details)
    name = values.get("business_profile", {}).get("name")
    account = accounts.connect(call, name=name, email=details.email, **given(foundation))
    with accounts.acting_for(call, account.id):
        connected.describe(call, account, **values)
    return account


@api.get("/v1/accounts", id="GetAccounts", scope=_READ)
def list_accounts(call: Call, page: DatedPage) -> Listing:
    return paginate(call, Account, page, connected=True, deleted=False)


@api.get(_ONE, id="GetAccountsAccount", scope=_READ)
def get_account(call: Call, account: str) -> Account:
    return reachable_account(call, account)


@api.post(_ONE, id="PostAccountsAccount", scope=_WRITE, effect=PERMISSION | DESTRUCTIVE | PUBLISH)
def update_account(call: Call, account: str, details: Details) -> Account:
    with connected.inside(call, account, to_change=True) as row:
        return connected.update(call, row, **_values(details))


@api.delete(_ONE, id="DeleteAccountsAccount", scope=_WRITE, effect=DESTRUCTIVE)
def delete_account(call: Call, account: str) -> Account:
    with connected.inside(call, account, to_change=True) as row:
        return connected.delete(call, row)


@api.post(_ONE + "/reject", id="PostAccountsAccountReject", scope=_WRITE, effect=PERMISSION | DESTRUCTIVE)
def reject_account(call: Call, account: str, reason: Literal["fraud", "other", "terms_of_service"]) -> Account:
    with connected.inside(call, account, to_change=True) as row:
        return connected.reject(call, row, reason)


@api.post("/v1/account_links", id="PostAccountLinks", scope="account_links:write", effect=PERMISSION)
def create_account_link(
    call: Call,
    account: Text,
    type: Literal["account_onboarding", "account_update"],
    refresh_url: Text,
    return_url: Text,
) -> AccountLink:
    with connected.inside(call, account, to_change=True) as row:
        return connected.link(call, row, type, refresh_url=refresh_url, return_url=return_url)


@api.post(_ONE + "/login_links", id="PostAccountsAccountLoginLinks", scope=_WRITE, effect=PERMISSION)
def create_login_link(call: Call, account: str) -> AccountLink:
    with connected.inside(call, account, to_change=True) as row:
        return connected.link(call, row, "login")


def _values(details: Details) -> dict[str, Any]:
    values = given(details)
    schedule = values.get("settings", {}).get("payouts", {}).get("schedule")
    if schedule and schedule["interval"] != "manual":
        raise Unsupported("automatic payouts")
    asked = {name: capability["requested"] for name, capability in values.pop("capabilities", {}).items()}
    return values | {"capabilities": asked}


@api.renders(AccountLink)
def render_account_link(call: Call, link: AccountLink) -> dict[str, Any]:
    if link.type == "login":
        url = call.page_url(f"connect.stripe.com/express/{link.id}")
        return {"object": "login_link", "created": unix(link.created), "url": url}
    url = call.page_url(f"connect.stripe.com/setup/{link.id}")
    return {"object": "account_link", "created": unix(link.created), "expires_at": unix(link.expires_at), "url": url}


@api.renders(Account)
def render_account(call: Call, account: Account) -> dict[str, Any]:
    if account.deleted:
        return {"id": account.id, "object": "account", "deleted": True}
    banks = account.bank_accounts
    person = account.individual if account.business_type == "individual" else None
    company = _company(account, person)
    due = DUE if not account.onboarded else [] if banks else ["external_account"]
    unmet = "requirements.past_due" if due else None
    profile = dict.fromkeys(
        (
            *("annual_revenue", "estimated_worker_count", "mcc", "minority_owned_business_designation"),
            *("product_description", "support_address", "support_email", "support_phone", "support_url", "url"),
        )
    )
    return {
        "id": account.id,
        "object": "account",
        "business_profile": profile | account.business_profile | {"name": account.name},
        "business_type": account.business_type,
        "capabilities": account.capabilities,
        "charges_enabled": account.can("card_payments"),
        **({"company": company} if company else {}),
        "controller": account.controller,
        "country": account.country,
        "created": unix(account.created),
        "default_currency": account.default_currency,
        "details_submitted": account.onboarded,
        "email": account.email,
        "external_accounts": embedded(call.render, banks, f"/v1/accounts/{account.id}/external_accounts"),
        "future_requirements": requirements([]),
        **({"individual": call.render(person)} if person else {}),
        "metadata": account.meta,
        "payouts_enabled": account.onboarded and bool(banks) and not account.rejected,
        "requirements": requirements(due, f"rejected.{account.rejected}" if account.rejected else unmet),
        "settings": _settings(account),
        "tos_acceptance": dict.fromkeys(("date", "ip", "user_agent")) | account.tos_acceptance,
        "type": account.type,
    }


def _company(account: Account, person: Person | None) -> dict[str, Any] | None:
    """Any business has one. An individual's shows that person's address and phone."""
    if not (account.company or account.business_type):
        return None
    borrowed = {name: person.details[name] for name in ("address", "phone") if person and name in person.details}
    complete = dict.fromkeys(("directors_provided", "executives_provided", "owners_provided"), bool(person))
    company: dict[str, Any] = {"name": None, "tax_id_provided": False} | complete | borrowed | (account.company or {})
    return company | {"address": formats.address(company.get("address", {}))}


def requirements(due: list[str], disabled_reason: str | None = None) -> dict[str, Any]:
    return {
        "alternatives": [],
        "current_deadline": None,
        "currently_due": due,
        "disabled_reason": disabled_reason,
        "errors": [],
        "eventually_due": due,
        "past_due": due,
        "pending_verification": [],
    }


def _settings(account: Account) -> dict[str, Any]:
    return {
        "bacs_debit_payments": {"display_name": None, "service_user_number": None},
        "branding": dict.fromkeys(("icon", "logo", "primary_color", "secondary_color")),
        "card_issuing": {"tos_acceptance": {"date": None, "ip": None}},
        "card_payments": {
            "decline_on": {"avs_failure": False, "cvc_failure": False},
            **dict.fromkeys(f"statement_descriptor_prefix{script}" for script in ("", "_kana", "_kanji")),
        },
        "dashboard": {"display_name": account.name, "timezone": "Etc/UTC"},
        "invoices": {"default_account_tax_ids": None, "hosted_payment_method_save": "offer"},
        "payments": {
            "statement_descriptor": account.statement_descriptor,
            "statement_descriptor_kana": None,
            "statement_descriptor_kanji": None,
        },
        "payouts": {
            "debit_negative_balances": True,
            "statement_descriptor": None,
            **account.settings.get("payouts", {}),
            "schedule": {"delay_days": DELAY_DAYS, "interval": "manual"},
        },
        "sepa_debit_payments": {},
    }


expandable(
    Account,
    groups=LACKING,
    **dict.fromkeys(("business_profile", "capabilities", "company", "external_accounts"), AS_IS),
    **dict.fromkeys(("individual", "requirements", "settings"), AS_IS),
)
