"""Issues, their labels, milestones and types, and their comments."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import joining, part_of
from ...core.words import Words
from .accounts import Account
from .base import CASELESS, Base, Minimizable, Reactable, link_to
from .repositories import Repository

words = Words(Base.metadata, "issue_id")


class Label(Base):
    __tablename__ = "labels"
    __table_args__ = (UniqueConstraint("repository_id", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    name: Mapped[str] = mapped_column(CASELESS)
    color: Mapped[str]
    description: Mapped[str | None]
    default: Mapped[bool]

    repository: Mapped[Repository] = relationship()


class Milestone(Base):
    __tablename__ = "milestones"
    __table_args__ = (UniqueConstraint("repository_id", "number"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    number: Mapped[int]
    title: Mapped[str] = mapped_column(CASELESS)
    description: Mapped[str | None]
    state: Mapped[str] = mapped_column(default="open")
    due_on: Mapped[datetime | None]
    creator_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    open_issues: Mapped[int] = mapped_column(default=0)
    closed_issues: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]
    closed_at: Mapped[datetime | None]

    repository: Mapped[Repository] = relationship()
    creator: Mapped[Account] = relationship()


class IssueType(Base):
    __tablename__ = "issue_types"
    __table_args__ = (UniqueConstraint("organization_id", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    organization_id: Mapped[int] = part_of("accounts", index=False)
    name: Mapped[str] = mapped_column(CASELESS)
    description: Mapped[str | None]
    color: Mapped[str | None]
    is_enabled: Mapped[bool]
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    organization: Mapped[Account] = relationship()


class Issue(Reactable, Base):
    """A pull request is an issue too, in the same table."""

    __tablename__ = "issues"
    __table_args__ = (
        UniqueConstraint("repository_id", "number"),
        Index("issues_by_age", "repository_id", "created_at"),
        Index("issues_by_state", "repository_id", "state", "created_at"),
    )
    __mapper_args__ = {"polymorphic_on": "type", "polymorphic_identity": "issue"}  # noqa: RUF012

    id: Mapped[int] = mapped_column(primary_key=True)
    type: Mapped[str]
    repository_id: Mapped[int] = part_of("repositories", index=False)
    number: Mapped[int]
    title: Mapped[str]
    body: Mapped[str | None]
    state: Mapped[str] = mapped_column(default="open")
    state_reason: Mapped[str | None]
    user_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    author_association: Mapped[str]
    closed_by_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    comments_count: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]
    closed_at: Mapped[datetime | None]
    locked: Mapped[bool] = mapped_column(default=False)
    pinned: Mapped[bool] = mapped_column(default=False)
    active_lock_reason: Mapped[str | None]
    milestone_id: Mapped[int | None] = link_to("milestones")
    issue_type_id: Mapped[int | None] = link_to("issue_types")
    duplicate_of_id: Mapped[int | None] = link_to("issues")
    relations: Mapped[dict[str, Any] | None]
    """Its parent's id, and how many sub-issues and dependencies it has, so that a list needs no query for them."""
    active_by: Mapped[int]
    """The id of who last did something that others are notified of."""
    active_at: Mapped[datetime]
    others_active_at: Mapped[datetime | None]
    """When anyone else last did."""

    milestone: Mapped[Milestone | None] = relationship()
    issue_type: Mapped[IssueType | None] = relationship()
    duplicate_of: Mapped["Issue | None"] = relationship(remote_side=id, foreign_keys=duplicate_of_id, post_update=True)
    repository: Mapped[Repository] = relationship()
    user: Mapped[Account] = relationship(foreign_keys=user_id)
    closed_by: Mapped[Account | None] = relationship(foreign_keys=closed_by_id)
    labels: Mapped[list[Label]] = relationship(
        secondary=joining(Base, "issue_labels", issue_id="issues", label_id="labels")
    )
    assignees: Mapped[list[Account]] = relationship(
        secondary=joining(Base, "assignees", issue_id="issues", account_id="accounts")
    )

    @property
    def full_name(self) -> str:
        return f"{self.repository.full_name}#{self.number}"


class Comment(Minimizable, Reactable, Base):
    __tablename__ = "comments"

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories")
    issue_id: Mapped[int] = part_of("issues")
    user_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    author_association: Mapped[str]
    body: Mapped[str]
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()
    issue: Mapped[Issue] = relationship()
    user: Mapped[Account] = relationship(lazy="joined", innerjoin=True)
