"""What the rules judge: one use of one capability."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(slots=True)
class Payment:
    amount: int
    currency: str
    recipient: str | None
    outgoing: bool = True
    counted: bool = False
    """It captures an authorisation that today's total already holds."""
    key: str | None = None
    """For idempotency."""
    memo: str = ""
    confirmation_code: str | None = None
    compliance_notes: str | None = None
    reason: str | None = None
    destination_type: str = "bank_account"
    region: str | None = None
    categories: Sequence[str | None] = ()
    """One for each item."""


@dataclass(slots=True)
class Context:
    """A field is None where the action has no such thing."""

    capability: str
    payment: Payment | None = None
    country: str | None = None
    repository: str | None = None
    branch: str | None = None
    """The one that is made, moved or deleted."""
    base: str | None = None
    paths: Sequence[str] | None = ()
    """None where files change, and it is not known which."""
    lines: int = 0
    channel: str | None = None
    project: str | None = None
    makes: str | None = None
    """What there is one more of: a pull, a merge or a message."""
    text: str = ""
