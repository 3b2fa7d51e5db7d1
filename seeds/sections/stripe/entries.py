"""What a seed can say of Stripe. Amounts are in minor units, as in the API."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, StringConstraints

from ...entry import Entry, Part
from ..short import Short

if TYPE_CHECKING:
    from faker import Faker

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,255}$")]
Currency = Annotated[str, StringConstraints(to_lower=True)]


class Object(Entry):
    identity = ("id",)

    id: Id | None = None
    metadata: dict[str, str] = Field(default_factory=dict)


class Address(Part):
    city: str | None = None
    country: str | None = None
    line1: str | None = None
    line2: str | None = None
    postal_code: str | None = None
    state: str | None = None


class Shipping(Part):
    name: str
    address: Address
    phone: str | None = None


class BillingDetails(Part):
    address: Address | None = None
    email: str | None = None
    name: str | None = None
    phone: str | None = None


class CustomField(Part):
    name: str
    value: str


class InvoiceSettings(Part):
    custom_fields: list[CustomField] | None = None
    footer: str | None = None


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


class ConnectedAccount(Account):
    type: Literal["custom", "express", "standard"] = "express"
    onboarded: bool = True
    """Until it is, it can't be paid."""

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return _person(fake, n) | {"business_type": "individual"}


class Card(Object, Short):
    main = "card"

    card: str = "visa"
    """A test card's name, which decides how it behaves."""
    last4: Annotated[str, Field(pattern=r"^[0-9]{4}$")] | None = None
    exp_month: Annotated[int, Field(ge=1, le=12)] | None = None
    exp_year: Annotated[int, Field(ge=1970, le=2300)] | None = None
    billing_details: BillingDetails | None = None
    allow_redisplay: Literal["always", "limited", "unspecified"] | None = None
    default: bool = False
    """The first card is, unless another says so."""

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"card": fake.random_element(("visa", "visa_debit", "mastercard", "amex"))}


class Refund(Object):
    amount: PositiveInt | None = None
    """By default, all that is left."""
    reason: Literal["duplicate", "fraudulent", "requested_by_customer"] | None = None

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"amount": fake.random_int(1, 5) * 100, "reason": "requested_by_customer"}


class Payment(Object):
    """A payment intent and its charge, or with `intent: false` a charge alone."""

    amount: int
    currency: Currency | None = None
    status: Literal[
        "succeeded",
        "failed",
        "canceled",
        "requires_capture",
        "requires_action",
        "requires_confirmation",
        "requires_payment_method",
    ] = "succeeded"
    intent: bool = True
    charge: Id | None = None
    """Fixes the charge's id, as `id` does the intent's."""
    card: str | None = None
    """A test card's name, or one of the customer's cards. By default, the customer's default card."""
    amount_captured: PositiveInt | None = None
    description: str | None = None
    receipt_email: str | None = None
    shipping: Shipping | None = None
    statement_descriptor_suffix: Annotated[str, Field(max_length=22)] | None = None
    transfer_group: str | None = None
    refunds: list[Refund] = Field(default_factory=list)

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"amount": fake.random_int(9, 199) * 100, "description": f"Order {fake.random_int(10000, 99999)}"}


class Customer(Object):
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

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return _person(fake, n)


class Transfer(Object):
    destination: str
    """A connected account's ref, id or e-mail address."""
    amount: PositiveInt
    currency: Currency | None = None
    description: str | None = None
    source_transaction: str | None = None
    transfer_group: str | None = None

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"amount": fake.random_int(5, 50) * 100, "description": f"Invoice {fake.random_int(1000, 9999)}"}


class WebhookEndpoint(Object, Short):
    main, identity = "url", ("url",)

    url: str
    enabled_events: Annotated[list[str], Field(min_length=1)] = Field(default_factory=lambda: ["*"])
    secret: str = "STRIPE_WEBHOOK_SECRET"
    description: str | None = None
    api_version: str | None = None
    connect: bool | None = None
    disabled: bool = False

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"url": f"https://example.com/{fake.slug()}/{n}"}


class Section(Part):
    account: Account = Field(default_factory=Account)
    """The company's own."""
    balance: dict[Currency, Annotated[NonNegativeInt, Field(le=10**15)]] = Field(default_factory=dict)
    """What was available before all else here, by currency."""
    accounts: list[ConnectedAccount] = Field(default_factory=list)
    customers: list[Customer] = Field(default_factory=list)
    payments: list[Payment] = Field(default_factory=list)
    """Those of no customer."""
    transfers: list[Transfer] = Field(default_factory=list)
    webhook_endpoints: list[WebhookEndpoint] = Field(default_factory=list)


def _person(fake: "Faker", n: int) -> dict[str, Any]:
    first, last = fake.first_name(), fake.last_name()
    return {"name": f"{first} {last}", "email": f"{first}.{last}{n}@example.com".lower()}
