"""Planting customers."""

from ....emulators.stripe import models
from ....emulators.stripe.domain import customers
from ....emulators.stripe.domain.lookup import named
from ...planter import Planter
from . import entries
from .billing import plant_bills
from .made import arguments
from .payments import USUAL_CARDS, plant_payment, plant_setup_intent, save_card


def plant_customer(planter: Planter, entry: entries.Customer, own: models.Account) -> None:
    call = planter.call
    call.ids.fix("customer", entry.id)
    values = arguments(entry, "deleted", "cards", "payments", "setup_intents", *entries.Bills.model_fields)
    customer = customers.create(call, None, named(call, models.Clock, entry.test_clock, "test_clock"), **values)
    for card in planter.each(entry.cards):
        save_card(planter, card, customer)
    charged = [one for one in entry.subscriptions if "trial_settings" not in (one.model_extra or {})]
    billed = charged or entry.subscription_schedules or any(one.status == "paid" for one in entry.invoices)
    if not entry.cards and (billed or any(not (one.card or one.status in USUAL_CARDS) for one in entry.payments)):
        save_card(planter, entries.Card(), customer)
    planter.refer(entry, customer, customer.id)
    for payment in planter.each(entry.payments):
        plant_payment(planter, payment, customer, own)
    for setup in planter.each(entry.setup_intents):
        plant_setup_intent(planter, setup, customer)
    plant_bills(planter, entry, customer)
    if entry.deleted:
        customers.delete(call, customer)
