"""Accounts."""

from sqlalchemy.orm import Mapped, mapped_column

from .base import Base


class User(Base):
    __tablename__ = "users"
    id: Mapped[str] = mapped_column(primary_key=True)
    """The `accountId`."""
    handle: Mapped[str] = mapped_column(unique=True)
    """For diffs and checks. Jira's API has no user names."""
    name: Mapped[str] = mapped_column(index=True)
    email: Mapped[str]
    role: Mapped[str]
    """owner, member, guest or outsider."""
