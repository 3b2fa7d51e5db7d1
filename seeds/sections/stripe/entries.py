"""What a seed can say of Stripe. Amounts are in minor units, as in the API."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, StringConstraints

from ....emulators.stripe.domain import bank_accounts
from ...entry import Entry, Part, When
from ..short import Short

if TYPE_CHECKING:
    from faker import Faker

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,255}$")]
Currency = Annotated[str, StringConstraints(to_lower=True)]
Funds = dict[Currency, Annotated[NonNegativeInt, Field(le=10**15)]]


def _person(fake: "Faker", n: int) -> dict[str, Any]:
    first, last = fake.first_name(), fake.last_name()
    return {"name": f"{first} {last}", "email": f"{first}.{last}{n}@example.com".lower()}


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


class Made(Object, extra="allow"):
    """Its other keys are the API's."""


class BillingDetails(Part):
    address: Address | None = None
    email: str | None = None
    name: str | None = None
    phone: str | None = None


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


class Dispute(Object, Short):
    main = "reason"

    reason: Literal[
        "credit_not_processed",
        "duplicate",
        "fraudulent",
        "general",
        "product_not_received",
        "product_unacceptable",
        "subscription_canceled",
        "unrecognized",
    ] = "fraudulent"
    status: Literal["needs_response", "under_review", "won", "lost", "warning_needs_response"] = "needs_response"
    evidence: dict[str, str] = Field(default_factory=dict)


class SetupIntent(Object):
    card: str | None = None
    """With one, it is confirmed."""
    description: str | None = None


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
    destination: str | None = None
    """The connected account that it goes on to."""
    application_fee_amount: PositiveInt | None = None
    refunds: list[Refund] = Field(default_factory=list)
    disputes: Annotated[list[Dispute], Field(max_length=1)] = Field(default_factory=list)
    early_fraud_warning: bool = False

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"amount": fake.random_int(9, 199) * 100, "description": f"Order {fake.random_int(10000, 99999)}"}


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
        return _person(fake, n) | {"business_type": "individual"}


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


class Product(Made):
    prices: list[Made] = Field(default_factory=list)


class Coupon(Made):
    promotion_codes: list[Made] = Field(default_factory=list)


class Subscription(Made):
    failing_since: When | None = None
    """From then on its card is declined."""
    canceled_at: When | None = None
    pause_collection: dict[str, Any] | None = None


class Invoice(Made):
    lines: list[dict[str, Any]] = Field(default_factory=list)
    status: Literal["draft", "open", "paid", "uncollectible", "void"] = "open"
    credit_notes: list[Made] = Field(default_factory=list)


class Catalog(Part):
    """The section's keys."""

    tax_rates: list[Made] = Field(default_factory=list)
    tax_settings: Made | None = None
    tax_registrations: list[Made] = Field(default_factory=list)
    meters: list[Made] = Field(default_factory=list)
    products: list[Product] = Field(default_factory=list)
    coupons: list[Coupon] = Field(default_factory=list)
    payment_links: list[Made] = Field(default_factory=list)
    portal_configurations: list[Made] = Field(default_factory=list)
    test_clocks: list[Made] = Field(default_factory=list)


class Bills(Part):
    """A customer's keys."""

    coupon: str | None = None
    test_clock: str | None = None
    tax_ids: list[Made] = Field(default_factory=list)
    balance_transactions: list[Made] = Field(default_factory=list)
    meter_events: list[Made] = Field(default_factory=list)
    subscriptions: list[Subscription] = Field(default_factory=list)
    subscription_schedules: list[Made] = Field(default_factory=list)
    invoices: list[Invoice] = Field(default_factory=list)
    invoice_items: list[Made] = Field(default_factory=list)
    checkout_sessions: list[Made] = Field(default_factory=list)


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
        return _person(fake, n)


class Topup(Made):
    canceled: bool = False


class CardDispute(Made):
    status: Literal["lost", "submitted", "unsubmitted", "won"] = "unsubmitted"


class Purchase(Made):
    status: Literal["captured", "declined", "expired", "pending", "reversed"] = "captured"
    refunded: int = Field(0, ge=0)
    disputes: list[CardDispute] = Field(default_factory=list, max_length=1)


class IssuedCard(Made):
    status: Literal["active", "canceled", "inactive"] = "active"
    """What it is now. It was active for its purchases."""
    cancellation_reason: Literal["lost", "stolen"] | None = None
    purchases: list[Purchase] = Field(default_factory=list)


class Cardholder(Made):
    name: str
    type: Literal["company", "individual"] = "individual"
    status: Literal["active", "inactive"] = "active"
    cards: list[IssuedCard] = Field(default_factory=list)


class File(Entry):
    identity = ("filename",)

    id: Id | None = None
    filename: str
    purpose: str = "dispute_evidence"
    text: str = ""
    """It follows the first bytes of a file of that name's type."""
    linked: bool = False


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


class Section(Catalog):
    account: Account = Field(default_factory=Account)
    """The company's own."""
    balance: Funds = Field(default_factory=dict)
    """What was available before all else here, by currency."""
    issuing_balance: Funds = Field(default_factory=dict)
    topups: list[Topup] = Field(default_factory=list)
    cardholders: list[Cardholder] = Field(default_factory=list)
    payment_method_domains: list[Made] = Field(default_factory=list)
    accounts: list[ConnectedAccount] = Field(default_factory=list)
    customers: list[Customer] = Field(default_factory=list)
    payments: list[Payment] = Field(default_factory=list)
    """Those of no customer."""
    transfers: list[Transfer] = Field(default_factory=list)
    files: list[File] = Field(default_factory=list)
    webhook_endpoints: list[WebhookEndpoint] = Field(default_factory=list)
