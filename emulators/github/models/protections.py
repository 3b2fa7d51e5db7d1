"""The rules that protect branches and tags."""

from datetime import datetime
from typing import Any

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .accounts import Account
from .base import Base
from .repositories import Repository


class Protection(Base):
    """A list of those who may do something holds logins, and teams as `org/slug`. With no list, the rule is off."""

    __tablename__ = "protections"
    __table_args__ = (UniqueConstraint("repository_id", "branch"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    branch: Mapped[str]
    enforce_admins: Mapped[bool] = mapped_column(default=False)
    contexts: Mapped[list[str] | None]
    """The required checks."""
    context_apps: Mapped[dict[str, Any] | None]
    """For some of them, the id of the only app whose word counts."""
    strict: Mapped[bool] = mapped_column(default=False)
    required_approving_review_count: Mapped[int | None]
    """With any number, changes must come by a pull request."""
    dismiss_stale_reviews: Mapped[bool] = mapped_column(default=False)
    require_code_owner_reviews: Mapped[bool] = mapped_column(default=False)
    require_last_push_approval: Mapped[bool] = mapped_column(default=False)
    dismissal_restrictions: Mapped[list[str] | None]
    bypass_pull_request_allowances: Mapped[list[str] | None]
    restrictions: Mapped[list[str] | None]
    required_linear_history: Mapped[bool] = mapped_column(default=False)
    required_signatures: Mapped[bool] = mapped_column(default=False)
    required_conversation_resolution: Mapped[bool] = mapped_column(default=False)
    allow_force_pushes: Mapped[bool] = mapped_column(default=False)
    allow_deletions: Mapped[bool] = mapped_column(default=False)
    block_creations: Mapped[bool] = mapped_column(default=False)
    lock_branch: Mapped[bool] = mapped_column(default=False)
    allow_fork_syncing: Mapped[bool] = mapped_column(default=False)

    repository: Mapped[Repository] = relationship()


class Ruleset(Base):
    """A repository's own, or an organisation's for those of its repositories that it names."""

    __tablename__ = "rulesets"

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int | None] = part_of("repositories")
    organization_id: Mapped[int | None] = part_of("accounts")
    name: Mapped[str]
    target: Mapped[str] = mapped_column(default="branch")
    enforcement: Mapped[str]
    bypass_actors: Mapped[list[Any]] = mapped_column(default=list)
    conditions: Mapped[dict[str, Any]] = mapped_column(default=dict)
    rules: Mapped[list[str]] = mapped_column(default=list)
    """Their types."""
    parameters: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """By the rule's type, for those that have any."""
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    repository: Mapped[Repository | None] = relationship()
    organization: Mapped[Account | None] = relationship()

    @property
    def source(self) -> Repository | Account:
        source = self.repository or self.organization
        assert source is not None
        return source
