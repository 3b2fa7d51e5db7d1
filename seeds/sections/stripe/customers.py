"""Customers."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field, PositiveInt

from ....emulators.stripe import models
from ....emulators.stripe.domain import customers
from ....emulators.stripe.domain.lookup import named
from ...entry import Part
from ...planter import Planter
from .billing import Bills, plant_bills
from .objects import Address, Object, Shipping, arguments, person
from .payments import USUAL_CARDS, Card, Payment, SetupIntent, plant_payment, plant_setup_intent, save_card

if TYPE_CHECKING:
    from faker import Faker


class CustomField(Part):
    name: str
    value: str


class InvoiceSettings(Part):
    custom_fields: list[CustomField] | None = None
    footer: str | None = None


class Customer(Object, Bills):
    identity = ("email",)

    email: str | None = None
    name: str | None = None
    business_name: str | None = None
    individual_name: str | None = None
    description: str | None = None
    phone: str | None = None
    address: Address | None = None
    shipping: Shipping | None = None
    balance: int | None = None
    invoice_prefix: str | None = None
    invoice_settings: InvoiceSettings | None = None
    next_invoice_sequence: PositiveInt | None = None
    preferred_locales: list[str] | None = None
    tax_exempt: Literal["exempt", "none", "reverse"] | None = None
    deleted: bool = False
    cards: list[Card] = Field(default_factory=list)
    payments: list[Payment] = Field(default_factory=list)
    setup_intents: list[SetupIntent] = Field(default_factory=list)

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return person(fake, n)


def plant_customer(planter: Planter, entry: Customer, own: models.Account) -> None:
    call = planter.call
    call.ids.fix("customer", entry.id)
    values = arguments(entry, "deleted", "cards", "payments", "setup_intents", *Bills.model_fields)
    customer = customers.create(call, None, named(call, models.Clock, entry.test_clock, "test_clock"), **values)
    for card in planter.each(entry.cards):
        save_card(planter, card, customer)
    charged = [one for one in entry.subscriptions if "trial_settings" not in (one.model_extra or {})]
    billed = charged or entry.subscription_schedules or any(one.status == "paid" for one in entry.invoices)
    if not entry.cards and (billed or any(not (one.card or one.status in USUAL_CARDS) for one in entry.payments)):
        save_card(planter, Card(), customer)
    planter.refer(entry, customer, customer.id)
    for payment in planter.each(entry.payments):
        plant_payment(planter, payment, customer, own)
    for setup in planter.each(entry.setup_intents):
        plant_setup_intent(planter, setup, customer)
    plant_bills(planter, entry, customer)
    if entry.deleted:
        customers.delete(call, customer)
