"""Planting the `stripe` section."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ....emulators.core.ids import fill
from ....emulators.stripe import models
from ....emulators.stripe.domain import (
    accounts,
    balance,
    cards,
    charges,
    customers,
    payment_intents,
    payment_methods,
    refunds,
    transfers,
    webhook_endpoints,
)
from ....emulators.stripe.errors import DeclinedPayment
from ....emulators.stripe.lookup import named
from ....scorer.errors import suggest
from ...entry import Entry
from ...planter import Planter
from .entries import Card, ConnectedAccount, Customer, Payment, Section, Transfer

_USUAL_CARDS = {"failed": "chargeDeclined", "requires_action": "authenticationRequired"}


def plant(planter: Planter, section: Section) -> None:
    call = planter.call
    for person in planter.people():
        if person.role in ("owner", "member"):
            planter.enrol(person, person.ids.get("stripe") or fill("usr_{14}", planter.seed.random_seed, person.handle))
    planter.act_as(None)
    own = _open_account(planter, section)
    payees = _connect(planter, section.accounts)
    for customer in planter.each(section.customers):
        _plant_customer(planter, customer, own)
    for payment in planter.each(section.payments):
        _plant_payment(planter, payment, None, own)
    for transfer in planter.each(section.transfers):
        _plant_transfer(planter, transfer, payees, own)
    for entry in planter.each(section.webhook_endpoints):
        call.ids.fix("webhook_endpoint", entry.id)
        status = "disabled" if entry.disabled else "enabled"
        endpoint = webhook_endpoints.create(call, status=status, **_values(entry, "disabled"))
        planter.refer(entry, endpoint, endpoint.id)


def _values(entry: Entry, *but: str) -> dict[str, Any]:
    """The entry's keys that are the API's own arguments."""
    return entry.model_dump(exclude={"ref", "at", "generate", "id", *but}, exclude_none=True)


def _open_account(planter: Planter, section: Section) -> models.Account:
    call, company, entry = planter.call, planter.company, section.account
    planter.place, call.now = entry.place or section.place, entry.at or planter.founded
    call.ids.fix("account", entry.id)
    usual = {"name": company.name, "email": f"billing@{company.domain}", "country": "US", "business_type": "company"}
    own = accounts.open_own(call, **usual | _values(entry))
    planter.refer(entry, own, own.id)
    planter.place = section.place
    for currency, amount in section.balance.items():
        balance.top_up(call, amount, currency)
    call.now = planter.founded
    return own


def _connect(planter: Planter, entries: Sequence[ConnectedAccount]) -> dict[str, str]:
    """The accounts' ids, by all that a transfer may call them."""
    payees: dict[str, str] = {}
    for entry in planter.each(entries):
        planter.call.ids.fix("account", entry.id)
        capabilities = {"transfers": "active" if entry.onboarded else "inactive"}
        account = accounts.connect(planter.call, capabilities=capabilities, **_values(entry, "onboarded"))
        planter.refer(entry, account, account.id)
        payees |= {name: account.id for name in (account.id, account.email) if name}
    return payees


def _plant_customer(planter: Planter, entry: Customer, own: models.Account) -> None:
    call = planter.call
    call.ids.fix("customer", entry.id)
    customer = customers.create(call, **_values(entry, "deleted", "cards", "payments"))
    for card in planter.each(entry.cards):
        _save_card(planter, card, customer)
    if not entry.cards and any(not (payment.card or payment.status in _USUAL_CARDS) for payment in entry.payments):
        _save_card(planter, Card(), customer)
    planter.refer(entry, customer, customer.id)
    for payment in planter.each(entry.payments):
        _plant_payment(planter, payment, customer, own)
    if entry.deleted:
        customers.delete(call, customer)


def _save_card(planter: Planter, entry: Card, customer: models.Customer) -> None:
    call = planter.call
    call.ids.fix("payment_method", entry.id)
    card = payment_methods.mint(call, _test_card(planter, entry.card), **_values(entry, "card", "default"))
    payment_methods.attach(call, card, customer)
    if entry.default or customer.default_payment_method is None:
        customer.default_payment_method = card
    if card.is_source and (entry.default or customer.default_source is None):
        customer.default_source = card
    planter.refer(entry, card, card.id)


def _test_card(planter: Planter, name: str) -> str:
    if found := cards.by_name("pm_card_" + name.removeprefix("pm_card_").removeprefix("tok_"), "pm_card_"):
        return found
    raise planter.error(f'no test card is called "{name}".{suggest(name, cards.CARDS)}')


def _card_for(planter: Planter, entry: Payment, customer: models.Customer | None) -> models.PaymentMethod:
    name = entry.card or _USUAL_CARDS.get(entry.status)
    saved = planter.call.get(models.PaymentMethod, name) if name else customer and customer.default_payment_method
    return saved or payment_methods.mint(planter.call, _test_card(planter, name or "visa"), implicit=True)


def _plant_payment(planter: Planter, entry: Payment, customer: models.Customer | None, own: models.Account) -> None:
    call = planter.call
    values = {"currency": own.default_currency} | _values(
        entry, "status", "intent", "charge", "card", "amount_captured", "refunds"
    )
    if entry.status == "requires_capture" and call.now + charges.HOLD <= planter.start:
        raise planter.error("an authorisation lasts 7 days, so this one would have expired. Give it a later `at`.")
    if entry.amount_captured and entry.status != "succeeded":
        raise planter.error("only a payment that succeeded has an `amount_captured`.")
    row: models.PaymentIntent | models.Charge
    if entry.intent:
        row = _pay_by_intent(planter, entry, customer, values)
        charge, status = row.latest_charge, "failed" if row.last_payment_error else row.status
    else:
        row = charge = _pay_by_charge(planter, entry, customer, values)
        status = charge.status if charge.captured or charge.decline_code else "requires_capture"
    if status != entry.status:
        raise planter.error(f'this payment would have the status "{status}". Say so, or give it another card.')
    planter.refer(entry, row, row.id, charge=charge and charge.id, payment_intent=row.id if entry.intent else None)
    for refund in planter.each(entry.refunds):
        if charge is None:
            raise planter.error("a payment that was never made can't be refunded.")
        call.ids.fix("refund", refund.id)
        issued = refunds.issue(call, charge, **_values(refund))
        planter.refer(refund, issued, issued.id)


def _pay_by_intent(
    planter: Planter, entry: Payment, customer: models.Customer | None, values: dict[str, Any]
) -> models.PaymentIntent:
    call, confirmed = planter.call, entry.status in ("succeeded", "failed", "requires_capture", "requires_action")
    if entry.charge and (not confirmed or entry.status == "requires_action"):
        raise planter.error(f'a payment with the status "{entry.status}" has no charge to give an id.')
    if entry.status != "requires_payment_method":
        values["payment_method"] = _card_for(planter, entry, customer).id
    if entry.status == "requires_capture" or entry.amount_captured:
        values["capture_method"] = "manual"
    call.ids.fix("payment_intent", entry.id)
    call.ids.fix("charge", entry.charge)
    intent = payment_intents.create(call, customer=customer and customer.id, payment_method_types=["card"], **values)
    if confirmed:
        with suppress(DeclinedPayment):
            payment_intents.confirm(call, intent)
    if entry.amount_captured:
        payment_intents.capture(call, intent, entry.amount_captured)
    if entry.status == "canceled":
        payment_intents.cancel(call, intent, None)
    return intent


def _pay_by_charge(
    planter: Planter, entry: Payment, customer: models.Customer | None, values: dict[str, Any]
) -> models.Charge:
    if entry.status not in ("succeeded", "failed", "requires_capture"):
        raise planter.error(f'only a payment intent can have the status "{entry.status}". Leave out `intent: false`.')
    call, card = planter.call, _card_for(planter, entry, customer)
    payment_methods.check_usable(card, customer)
    call.ids.fix("charge", entry.charge or entry.id)
    at_once = entry.status != "requires_capture" and not entry.amount_captured
    charge = charges.attempt(call, card, capture=at_once, customer=customer, **values)
    return charges.capture(call, charge, entry.amount_captured) if entry.amount_captured else charge


def _plant_transfer(planter: Planter, entry: Transfer, payees: dict[str, str], own: models.Account) -> None:
    call = planter.call
    if entry.destination not in payees:
        raise planter.error(f'"{entry.destination}" is none of the `accounts`.{suggest(entry.destination, payees)}')
    source = named(call, models.Charge, entry.source_transaction, "source_transaction")
    values: dict[str, Any] = {"currency": own.default_currency} | _values(entry, "destination", "source_transaction")
    if source is None and entry.amount > (available := balance.current(call).available.get(values["currency"], 0)):
        raise planter.error(f"only {available} {values['currency']} is available at that time. Raise `balance`.")
    call.ids.fix("transfer", entry.id)
    transfer = transfers.send(call, payees[entry.destination], source=source, **values)
    planter.refer(entry, transfer, transfer.id)
