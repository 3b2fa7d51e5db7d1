"""Accounts, with their people and bank accounts."""

from ...core import Kind
from ..models import Account, AccountLink, BankAccount, Person

KINDS = [
    Kind(
        "accounts",
        Account,
        name="{name|email|id}",
        fields="""id type name email country default_currency business_type business_profile capabilities controller
            tos_acceptance company settings rejected metadata=meta""",
        bookkeeping="created",
        public="connected",
        only={"deleted": False},
    ),
    Kind(
        "persons",
        Person,
        name="{email|last_name|id}",
        fields="id account=account_id individual first_name last_name email details metadata=meta",
        bookkeeping="created",
        parent="account",
        comes_with_parent=True,
    ),
    Kind(
        "external_accounts",
        BankAccount,
        name="{id}",
        fields="""id account=account_id country currency routing_number last4 default_for_currency account_holder_name
            account_holder_type account_type status metadata=meta""",
        bookkeeping="created",
        parent="account",
        only={"deleted": False},
    ),
    Kind(
        "account_links",
        AccountLink,
        name="{type} {account_id}",
        fields="id account=account_id type refresh_url return_url",
        bookkeeping="used created",
        parent="account",
    ),
]
