"""Planting the company's account, those connected to it, and transfers to them."""

from collections.abc import Sequence
from typing import Any

from ....emulators.stripe import models
from ....emulators.stripe.domain import accounts, balance, bank_accounts, connected, payouts, persons, transfers
from ....emulators.stripe.domain.lookup import named
from ....scorer.errors import Place, suggest
from ...planter import Planter
from . import entries
from .made import arguments
from .payments import plant_payment

_PARTS = ("bank_accounts", "onboarded", "payments", "payouts", "persons")


def open_account(
    planter: Planter, entry: entries.Account, funds: dict[str, dict[str, int]], place: Place | None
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


def connect(
    planter: Planter, listed: Sequence[entries.ConnectedAccount]
) -> list[tuple[entries.ConnectedAccount, models.Account]]:
    call, made = planter.call, []
    for entry in planter.each(listed):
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


def plant_transfer(planter: Planter, entry: entries.Transfer, payees: dict[str, str], own: models.Account) -> None:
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


def pay_out(planter: Planter, entry: entries.Account, account: models.Account) -> None:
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


def _open_banks(planter: Planter, entry: entries.Account, account: models.Account) -> str | None:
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
