"""Issues, their labels and their comments."""

from datetime import datetime

from sqlalchemy import Column, ForeignKey, Index, Table, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .accounts import Account
from .base import CASELESS, Base, part_of
from .repositories import Repository


def _attached(name: str, table: str) -> Table:
    return Table(
        name,
        Base.metadata,
        Column("issue_id", ForeignKey("issues.id", ondelete="CASCADE"), primary_key=True),
        Column(
            f"{table.removesuffix('s')}_id", ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=True, index=True
        ),
    )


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


class Issue(Base):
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

    repository: Mapped[Repository] = relationship()
    user: Mapped[Account] = relationship(foreign_keys=user_id)
    closed_by: Mapped[Account | None] = relationship(foreign_keys=closed_by_id)
    labels: Mapped[list[Label]] = relationship(secondary=_attached("issue_labels", "labels"))
    assignees: Mapped[list[Account]] = relationship(secondary=_attached("assignees", "accounts"))

    @property
    def full_name(self) -> str:
        return f"{self.repository.full_name}#{self.number}"


class Comment(Base):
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
