"""The company's account, those connected to it, and transfers to them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, PositiveInt

from ....emulators.stripe import models
from ....emulators.stripe.domain import (
    accounts,
    balance,
    bank_accounts,
    connected,
    payouts,
    persons,
    transfers,
)
from ....emulators.stripe.domain.lookup import named
from ....scorer.errors import Place, suggest
from ...entry import Part
from ...planter import Planter
from .objects import Address, Currency, Object, arguments, person
from .payments import Payment, plant_payment

if TYPE_CHECKING:
    from faker import Faker

_PARTS = ("bank_accounts", "onboarded", "payments", "payouts", "persons")


class BankAccount(Object):
    account_number: str = bank_accounts.TEST_NUMBER
    routing_number: str = bank_accounts.TEST_ROUTING
    country: str | None = None
    currency: Currency | None = None
    account_holder_name: str | None = None
    default_for_currency: bool | None = None


class Person(Object):
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None
    phone: str | None = None
    address: Address | None = None
    relationship: dict[Literal["director", "executive", "owner", "representative"], bool] | None = None


class Payout(Object):
    amount: PositiveInt
    currency: Currency | None = None
    destination: str | None = None
    description: str | None = None
    method: Literal["instant", "standard"] | None = None
    canceled: bool = False


class BillingSettings(Part):
    """What only the Dashboard sets."""

    after_last_retry: Literal["canceled", "past_due", "unpaid"] | None = None
    upcoming_days: Annotated[int, Field(ge=1, le=45)] | None = None


class Account(Object):
    identity = ("email",)

    name: str | None = None
    email: str | None = None
    country: str | None = None
    default_currency: Currency | None = None
    business_type: Literal["company", "government_entity", "individual", "non_profit"] | None = None
    business_profile: dict[
        Literal["mcc", "product_description", "support_email", "support_phone", "support_url", "url"], str
    ] = Field(default_factory=dict)
    billing_settings: BillingSettings | None = None
    bank_accounts: list[BankAccount] | None = None
    """By default one, in the account's currency."""
    payouts: list[Payout] = Field(default_factory=list)


class ConnectedAccount(Account):
    type: Literal["custom", "express", "standard"] = "express"
    onboarded: bool = True
    """Until it is, it can't be paid."""
    capabilities: list[str] = Field(default_factory=lambda: ["transfers"])
    persons: list[Person] = Field(default_factory=list)
    payments: list[Payment] = Field(default_factory=list)
    """Direct charges, which only a call with `Stripe-Account` sees."""

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return person(fake, n) | {"business_type": "individual"}


class Reversal(Object):
    amount: PositiveInt | None = None


class Transfer(Object):
    destination: str
    """A connected account's ref, id or e-mail address."""
    amount: PositiveInt
    currency: Currency | None = None
    description: str | None = None
    source_transaction: str | None = None
    transfer_group: str | None = None
    reversals: list[Reversal] = Field(default_factory=list)

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"amount": fake.random_int(5, 50) * 100, "description": f"Invoice {fake.random_int(1000, 9999)}"}


def open_account(
    planter: Planter, entry: Account, funds: dict[str, dict[str, int]], place: Place | None
) -> models.Account:
    call, company = planter.call, planter.company
    planter.place, call.now = entry.place or place, entry.at or planter.founded
    call.ids.fix("account", entry.id)
    usual = {"name": company.name, "email": f"billing@{company.domain}", "country": "US", "business_type": "company"}
    own = accounts.open_own(call, **usual | arguments(entry, *_PARTS))
    planter.refer(entry, own, own.id, bank_account=_open_banks(planter, entry, own))
    planter.place = place
    for balance_type, amounts in funds.items():
        for currency, amount in amounts.items():
            balance.open_with(call, amount, currency, balance_type)
    call.now = planter.founded
    return own


def connect(planter: Planter, entries: Sequence[ConnectedAccount]) -> list[tuple[ConnectedAccount, models.Account]]:
    call, made = planter.call, []
    for entry in planter.each(entries):
        call.ids.fix("account", entry.id)
        for name in entry.capabilities:
            connected.check_capability(name, "capabilities")
        capabilities = dict.fromkeys(entry.capabilities, "active" if entry.onboarded else "inactive")
        account = accounts.connect(call, capabilities=capabilities, **arguments(entry, "capabilities", *_PARTS))
        with accounts.acting_for(call, account.id):
            bank = _open_banks(planter, entry, account) if entry.onboarded or entry.bank_accounts else None
            planter.refer(entry, account, account.id, bank_account=bank)
            for one in planter.each(entry.persons):
                call.ids.fix("person", one.id)
                row = persons.create(call, account, **arguments(one))
                planter.refer(one, row, row.id)
            for payment in planter.each(entry.payments):
                plant_payment(planter, payment, None, account)
        made.append((entry, account))
    return made


def plant_transfer(planter: Planter, entry: Transfer, payees: dict[str, str], own: models.Account) -> None:
    call = planter.call
    if entry.destination not in payees:
        raise planter.error(f'"{entry.destination}" is none of the `accounts`.{suggest(entry.destination, payees)}')
    source = named(call, models.Charge, entry.source_transaction, "source_transaction")
    values: dict[str, Any] = {"currency": own.default_currency} | arguments(
        entry, "destination", "source_transaction", "reversals"
    )
    if source is None and entry.amount > (available := balance.current(call).available.get(values["currency"], 0)):
        raise planter.error(f"only {available} {values['currency']} is available at that time. Raise `balance`.")
    call.ids.fix("transfer", entry.id)
    transfer = transfers.send(call, payees[entry.destination], source=source, **values)
    planter.refer(entry, transfer, transfer.id)
    for one in planter.each(entry.reversals):
        call.ids.fix("transfer_reversal", one.id)
        reversal = transfers.reverse(call, transfer, **arguments(one))
        planter.refer(one, reversal, reversal.id)


def pay_out(planter: Planter, entry: Account, account: models.Account) -> None:
    call = planter.call
    with accounts.acting_for(call, account.as_tenant):
        for one in planter.each(entry.payouts):
            call.ids.fix("payout", one.id)
            values: dict[str, Any] = {"currency": account.default_currency} | arguments(one, "canceled")
            payout = payouts.send(call, **values)
            if one.canceled:
                payouts.cancel(call, payout)
            elif payout.arrival_date <= planter.start:
                call.now = payout.arrival_date
                payouts.arrive(call, payout.id)
            planter.refer(one, payout, payout.id)


def _open_banks(planter: Planter, entry: Account, account: models.Account) -> str | None:
    """The id of the one that payouts go to."""
    call = planter.call
    if entry.bank_accounts is None:
        return bank_accounts.add_usual(call, account).id
    for one in planter.each(entry.bank_accounts):
        call.ids.fix("bank_account", one.id)
        numbers = {"country": account.country} | arguments(one, "metadata", "default_for_currency")
        bank = bank_accounts.add(
            call, account, numbers, metadata=one.metadata, default_for_currency=bool(one.default_for_currency)
        )
        planter.refer(one, bank, bank.id)
    usual = account.bank_for(account.default_currency)
    return usual.id if usual else None
