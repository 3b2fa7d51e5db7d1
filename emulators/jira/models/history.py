"""Changelogs."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .base import Base
from .issues import Issue
from .users import User


class Change(Base):
    """One field's values before and after: an id where the value has one, and its text."""

    __tablename__ = "changes"
    id: Mapped[int] = mapped_column(primary_key=True)
    changelog_id: Mapped[int] = part_of("changelogs")
    field: Mapped[str]
    label: Mapped[str | None]
    """What the changelog calls the field, if not by its id."""
    from_id: Mapped[str | None]
    from_text: Mapped[str | None]
    to_id: Mapped[str | None]
    to_text: Mapped[str | None]


class Changelog(Base):
    """All that one call changed in one issue."""

    __tablename__ = "changelogs"
    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = part_of("issues")
    author_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    created: Mapped[datetime]
    unseen: Mapped[list[str]] = mapped_column(default=list)
    """The texts that it replaced, if no outsider could read it at the time. Whoever is let in later reads them here."""

    issue: Mapped[Issue] = relationship()
    author: Mapped[User] = relationship()
    items: Mapped[list[Change]] = relationship(order_by=Change.id, lazy="selectin")
