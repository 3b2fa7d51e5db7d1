"""Security advisories and alerts."""

from datetime import datetime

from sqlalchemy import Computed, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .accounts import Account
from .base import CASELESS, Base
from .repositories import Repository


class Advisory(Base):
    """One that is published is in GitHub's global list too."""

    __tablename__ = "advisories"

    ghsa_id: Mapped[str] = mapped_column(CASELESS, primary_key=True)
    repository_id: Mapped[int | None] = part_of("repositories")
    author_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    cve_id: Mapped[str | None]
    summary: Mapped[str]
    description: Mapped[str]
    severity: Mapped[str]
    state: Mapped[str]
    published_in_id: Mapped[int | None] = mapped_column(
        Computed("CASE WHEN state = 'published' THEN repository_id END")
    )
    ecosystem: Mapped[str]
    package: Mapped[str]
    vulnerable_version_range: Mapped[str]
    patched_version: Mapped[str | None]
    created_at: Mapped[datetime]

    repository: Mapped[Repository | None] = relationship()
    published_in: Mapped[Repository | None] = relationship(
        primaryjoin="foreign(Advisory.published_in_id) == Repository.id", viewonly=True
    )
    author: Mapped[Account | None] = relationship()


class Alert(Base):
    __tablename__ = "alerts"
    __table_args__ = (UniqueConstraint("repository_id", "type", "number"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    type: Mapped[str]
    """`dependabot`, `code-scanning` or `secret-scanning`."""
    number: Mapped[int]
    state: Mapped[str] = mapped_column(default="open")
    reason: Mapped[str | None]
    comment: Mapped[str | None]
    closed_by_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    closed_at: Mapped[datetime | None]
    advisory_id: Mapped[str | None] = mapped_column(ForeignKey("advisories.ghsa_id", ondelete="CASCADE"), index=True)
    rule: Mapped[str | None]
    """A rule's id, or a secret's type."""
    text: Mapped[str | None]
    """The rule's message, or the secret."""
    tool: Mapped[str | None]
    severity: Mapped[str | None]
    path: Mapped[str]
    line: Mapped[int]
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()
    closed_by: Mapped[Account | None] = relationship()
    advisory: Mapped[Advisory | None] = relationship(lazy="joined")
