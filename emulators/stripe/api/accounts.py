"""/v1/account and /v1/accounts"""

from dataclasses import dataclass
from typing import Any, Literal

from typing_extensions import TypedDict

from ...core import PERMISSION, UNSET, Bundle, Call
from .. import scopes
from ..arguments import Boolean, Clearable, Currency, Integer, Maybe, Metadata, Text, given
from ..declaration import api
from ..domain import accounts
from ..domain.balance import DELAY_DAYS
from ..errors import InvalidRequest
from ..expansion import AS_IS, LACKING, expandable
from ..models import Account
from ..paging import DatedPage, Listing, embedded, paginate
from ..stamps import unix

_DUE = ["business_profile.url", "external_account", "tos_acceptance.date", "tos_acceptance.ip"]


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


class Capabilities(TypedDict, total=False):
    card_payments: Capability
    transfers: Capability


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
    capabilities: Maybe[Capabilities] = UNSET
    controller: Maybe[Controller] = UNSET
    country: Maybe[Text] = UNSET
    default_currency: Maybe[Currency] = UNSET
    email: Clearable[Text] = UNSET
    metadata: Clearable[Metadata] = UNSET
    tos_acceptance: Maybe[TosAcceptance] = UNSET
    type: Maybe[Literal["custom", "express", "standard"]] = UNSET


@api.get("/v1/account", id="GetAccount")
def get_own_account(call: Call) -> Account:
    return accounts.own(call)


@api.post("/v1/accounts", id="PostAccounts", scope="accounts:write", effect=PERMISSION)
def create_account(call: Call, details: Details) -> Account:
    """The twin has no onboarding, so a capability is active as soon as it is requested."""
    values = given(details)
    profile, asked = values.get("business_profile", {}), values.pop("capabilities", {})
    capabilities = {name: "active" for name, capability in asked.items() if capability["requested"]}
    return accounts.connect(call, name=profile.pop("name", None), capabilities=capabilities, **values)


@api.get("/v1/accounts", id="GetAccounts", scope="accounts:read")
def list_accounts(call: Call, page: DatedPage) -> Listing:
    return paginate(call, Account, page, connected=True)


@api.get("/v1/accounts/{account}", id="GetAccountsAccount", scope="accounts:read")
def get_account(call: Call, account: str) -> Account:
    if found := call.get(Account, account):
        return found
    raise InvalidRequest(
        f"The provided key '{scopes.redacted(call.secret or '')}' does not have access to account '{account}' (or that"
        " account does not exist). Application access may have been revoked.",
        status=403,
        code="account_invalid",
    )


@api.renders(Account)
def render_account(call: Call, account: Account) -> dict[str, Any]:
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
        "charges_enabled": account.capabilities.get("card_payments") == "active",
        "controller": account.controller,
        "country": account.country,
        "created": unix(account.created),
        "default_currency": account.default_currency,
        "details_submitted": account.onboarded,
        "email": account.email,
        "external_accounts": embedded([], f"/v1/accounts/{account.id}/external_accounts"),
        "future_requirements": _requirements([]),
        "metadata": account.meta,
        "payouts_enabled": account.onboarded,
        "requirements": _requirements([] if account.onboarded else _DUE),
        "settings": _settings(account),
        "tos_acceptance": dict.fromkeys(("date", "ip", "user_agent")) | account.tos_acceptance,
        "type": account.type,
    }


def _requirements(due: list[str]) -> dict[str, Any]:
    return {
        "alternatives": [],
        "current_deadline": None,
        "currently_due": due,
        "disabled_reason": "requirements.past_due" if due else None,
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
            "schedule": {"delay_days": DELAY_DAYS, "interval": "manual"},
            "statement_descriptor": None,
        },
        "sepa_debit_payments": {},
    }


expandable(
    Account,
    groups=LACKING,
    **dict.fromkeys(("business_profile", "capabilities", "external_accounts", "requirements", "settings"), AS_IS),
)
