"""The company's own account and those connected to it, with their people and bank accounts."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Resource, Tagged, listed_by


class Account(Tagged):
    __tablename__ = "accounts"
    __table_args__ = listed_by("accounts", "connected")
    noun = "account"
    listed_with = ("persons", "every_bank_account")

    connected: Mapped[bool] = mapped_column(default=True)
    deleted: Mapped[bool] = mapped_column(default=False)
    type: Mapped[str]
    name: Mapped[str | None]
    email: Mapped[str | None]
    country: Mapped[str]
    default_currency: Mapped[str]
    business_type: Mapped[str | None]
    business_profile: Mapped[dict[str, Any]] = mapped_column(default=dict)
    capabilities: Mapped[dict[str, str]] = mapped_column(default=dict)
    controller: Mapped[dict[str, Any]]
    tos_acceptance: Mapped[dict[str, Any]] = mapped_column(default=dict)
    company: Mapped[dict[str, Any] | None]
    settings: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """Those that differ from the usual ones."""
    billing_settings: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """Likewise. Only the Dashboard sets them, and here a seed."""
    rejected: Mapped[str | None]
    """Why the company rejected it."""

    persons: Mapped[list["Person"]] = relationship(back_populates="account")
    every_bank_account: Mapped[list["BankAccount"]] = relationship(back_populates="account")

    @property
    def bank_accounts(self) -> list["BankAccount"]:
        """The defaults first, then the newest."""
        kept = (bank for bank in self.every_bank_account if not bank.deleted)
        return sorted(kept, key=lambda bank: (bank.default_for_currency, bank.created, bank.id), reverse=True)

    @property
    def individual(self) -> "Person | None":
        return next((person for person in self.persons if person.individual), None)

    def bank_for(self, currency: str) -> "BankAccount | None":
        return next((bank for bank in self.bank_accounts if bank.currency == currency), None)

    @property
    def label(self) -> str:
        return self.name or self.email or self.id

    @property
    def as_tenant(self) -> str | None:
        return self.id if self.connected else None

    def can(self, capability: str) -> bool:
        return self.capabilities.get(capability) == "active" and not self.rejected

    @property
    def onboarded(self) -> bool:
        return "active" in self.capabilities.values()

    @property
    def statement_descriptor(self) -> str | None:
        chosen: str | None = self.settings.get("payments", {}).get("statement_descriptor")
        return chosen or (self.name and self.name.upper()[:22])


class Person(Tagged):
    __tablename__ = "persons"
    __table_args__ = listed_by("persons", "account_id")
    noun = "person"

    individual: Mapped[bool] = mapped_column(default=False)
    """The account is this person's own, and not a company's."""
    first_name: Mapped[str | None]
    last_name: Mapped[str | None]
    email: Mapped[str | None]
    details: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """All else, as it was sent. Of an id number, only that it was provided."""
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))

    account: Mapped[Account] = relationship(back_populates="persons")


class BankAccount(Tagged):
    """Where an account's payouts go."""

    __tablename__ = "external_accounts"
    __table_args__ = listed_by("external_accounts", "account_id")
    noun = "external account"

    country: Mapped[str]
    currency: Mapped[str]
    routing_number: Mapped[str | None]
    last4: Mapped[str]
    fingerprint: Mapped[str]
    fails_with: Mapped[str | None]
    """The failure code of every payout to it, if its number is one of those that test failures."""
    status: Mapped[str] = mapped_column(default="new")
    default_for_currency: Mapped[bool] = mapped_column(default=False)
    account_holder_name: Mapped[str | None]
    account_holder_type: Mapped[str | None]
    account_type: Mapped[str | None]
    deleted: Mapped[bool] = mapped_column(default=False)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))

    account: Mapped[Account] = relationship(back_populates="every_bank_account")


class AccountLink(Resource):
    """A way into an account's hosted pages, for whoever has its URL."""

    __tablename__ = "account_links"
    noun = "account link"

    type: Mapped[str]
    refresh_url: Mapped[str | None]
    return_url: Mapped[str | None]
    expires_at: Mapped[datetime]
    used: Mapped[bool] = mapped_column(default=False)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))

    account: Mapped[Account] = relationship()
