"""What happens around an issue: its relations, its history, reactions, and who has read it."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .accounts import Account
from .base import Base
from .issues import Issue
from .repositories import Repository


class SubIssue(Base):
    __tablename__ = "sub_issues"
    __table_args__ = (UniqueConstraint("child_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = part_of("issues")
    child_id: Mapped[int] = part_of("issues", index=False)
    position: Mapped[float]
    """One that is moved goes between its neighbours, so that they don't change."""

    issue: Mapped[Issue] = relationship(foreign_keys=issue_id)
    child: Mapped[Issue] = relationship(foreign_keys=child_id)


class Dependency(Base):
    __tablename__ = "dependencies"
    __table_args__ = (UniqueConstraint("issue_id", "blocker_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = part_of("issues", index=False)
    blocker_id: Mapped[int] = part_of("issues")

    issue: Mapped[Issue] = relationship(foreign_keys=issue_id)
    blocker: Mapped[Issue] = relationship(foreign_keys=blocker_id)


class IssueEvent(Base):
    __tablename__ = "issue_events"
    __table_args__ = (Index("issue_events_by_subject", "subject_id", "event"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories")
    issue_id: Mapped[int] = part_of("issues")
    event: Mapped[str]
    actor_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    subject_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    """Who was assigned, mentioned or asked for a review."""
    other_id: Mapped[int | None] = part_of("issues")
    """The issue that refers to this one, or became related to it."""
    commit_id: Mapped[str | None]
    details: Mapped[dict[str, Any] | None]
    """What GitHub keeps as it was at the time, such as a label's name."""
    unseen: Mapped[bool] = mapped_column(default=False)
    """It keeps a title that was replaced while no outsider could read it. Whoever is let in later reads it here."""
    created_at: Mapped[datetime]

    issue: Mapped[Issue] = relationship(foreign_keys=issue_id)
    other: Mapped[Issue | None] = relationship(foreign_keys=other_id)
    actor: Mapped[Account] = relationship(foreign_keys=actor_id)
    subject: Mapped[Account | None] = relationship(foreign_keys=subject_id)


class Reaction(Base):
    """It is to the comment or the release that it names, and otherwise to the issue."""

    __tablename__ = "reactions"

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories")
    issue_id: Mapped[int | None] = part_of("issues")
    comment_id: Mapped[int | None] = part_of("comments")
    review_comment_id: Mapped[int | None] = part_of("review_comments")
    commit_comment_id: Mapped[int | None] = part_of("commit_comments")
    release_id: Mapped[int | None] = part_of("releases")
    subject: Mapped[str]
    """Its name within the repository: `#7`, `#7 comment 123`."""
    user_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    content: Mapped[str]
    created_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()
    issue: Mapped[Issue | None] = relationship()
    user: Mapped[Account] = relationship(lazy="joined", innerjoin=True)


class Thread(Base):
    """What someone did about an issue's notifications. Whom an issue notifies follows from the issue itself."""

    __tablename__ = "threads"
    __table_args__ = (UniqueConstraint("user_id", "issue_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = part_of("accounts", index=False)
    issue_id: Mapped[int] = part_of("issues")
    last_read_at: Mapped[datetime | None]
    done_at: Mapped[datetime | None]
    subscription: Mapped[str | None]
    """`subscribed`, `unsubscribed` or `ignored`."""
    subscription_at: Mapped[datetime | None]

    user: Mapped[Account] = relationship()
    issue: Mapped[Issue] = relationship()
