"""An account's external accounts."""

from dataclasses import dataclass
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from ...core import DESTRUCTIVE, PERMISSION, UNSET, Bundle, Call
from ..arguments import Boolean, Clearable, Currency, Maybe, Metadata, Text, given
from ..declaration import api
from ..dialect.expansion import expandable
from ..domain import bank_accounts, connected
from ..domain.lookup import find_under
from ..models import Account, BankAccount
from ..paging import Listing, Page, paginate

HolderType = Literal["company", "individual"]
AccountType = Literal["checking", "futsu", "savings", "toza"]

_ALL, _ONE = "/v1/accounts/{account}/external_accounts", "/v1/accounts/{account}/external_accounts/{id}"
_READ, _WRITE = "external_accounts:read", "external_accounts:write"


class Numbers(TypedDict):
    account_number: Text
    country: Text
    account_holder_name: NotRequired[Text]
    account_holder_type: NotRequired[HolderType]
    account_type: NotRequired[AccountType]
    currency: NotRequired[Currency]
    object: NotRequired[Literal["bank_account"]]
    routing_number: NotRequired[Text]


@dataclass
class Details(Bundle):
    default_for_currency: Maybe[Boolean] = UNSET
    metadata: Clearable[Metadata] = UNSET


@dataclass
class Changes(Details):
    account_holder_name: Clearable[Text] = UNSET
    account_holder_type: Clearable[HolderType] = UNSET
    account_type: Maybe[AccountType] = UNSET


@api.post(_ALL, id="PostAccountsAccountExternalAccounts", scope=_WRITE, effect=PERMISSION)
def create_external_account(
    call: Call, account: str, external_account: Numbers | Text, details: Details
) -> BankAccount:
    with connected.inside(call, account, to_change=True) as owner:
        return bank_accounts.add(call, owner, external_account, **given(details))


@api.get(_ALL, id="GetAccountsAccountExternalAccounts", scope=_READ)
def list_external_accounts(
    call: Call, account: str, page: Page, object: Literal["bank_account", "card"] = "bank_account"
) -> Listing:
    with connected.inside(call, account) as owner:
        if object == "card":
            return Listing(BankAccount, [], False)
        return paginate(call, BankAccount, page, account_id=owner.id, deleted=False)


@api.get(_ONE, id="GetAccountsAccountExternalAccountsId", scope=_READ)
def get_external_account(call: Call, account: str, id: str) -> BankAccount:
    with connected.inside(call, account):
        return find_under(call, BankAccount, id, account_id=account)


@api.post(_ONE, id="PostAccountsAccountExternalAccountsId", scope=_WRITE, effect=PERMISSION)
def update_external_account(call: Call, account: str, id: str, changes: Changes) -> BankAccount:
    with connected.inside(call, account, to_change=True):
        return bank_accounts.update(call, get_external_account(call, account, id), **given(changes))


@api.delete(_ONE, id="DeleteAccountsAccountExternalAccountsId", scope=_WRITE, effect=DESTRUCTIVE)
def delete_external_account(call: Call, account: str, id: str) -> BankAccount:
    with connected.inside(call, account, to_change=True):
        return bank_accounts.delete(call, get_external_account(call, account, id))


def describe_bank_account(bank: BankAccount) -> dict[str, Any]:
    """What a token shows of it too."""
    return {
        "id": bank.id,
        "object": "bank_account",
        "account_holder_name": bank.account_holder_name,
        "account_holder_type": bank.account_holder_type,
        "account_type": bank.account_type,
        "bank_name": "STRIPE TEST BANK",
        "country": bank.country,
        "currency": bank.currency,
        "fingerprint": bank.fingerprint,
        "last4": bank.last4,
        "routing_number": bank.routing_number,
        "status": bank.status,
    }


@api.renders(BankAccount)
def render_bank_account(call: Call, bank: BankAccount) -> dict[str, Any]:
    if bank.deleted:
        return {"id": bank.id, "object": "bank_account", "currency": bank.currency, "deleted": True}
    nothing: dict[str, list[str]] = {due: [] for due in ("currently_due", "errors", "past_due", "pending_verification")}
    return describe_bank_account(bank) | {
        "account": bank.account_id,
        "available_payout_methods": ["standard", "instant"],
        "default_for_currency": bank.default_for_currency,
        "future_requirements": nothing,
        "metadata": bank.meta,
        "requirements": nothing,
    }


expandable(BankAccount, account=Account)
