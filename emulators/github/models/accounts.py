"""Users and organisations, which share one space of names and ids."""

from datetime import datetime
from typing import TYPE_CHECKING

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import CASELESS, Base, part_of

if TYPE_CHECKING:
    from .repositories import Collaborator


class Account(Base):
    __tablename__ = "accounts"

    id: Mapped[int] = mapped_column(primary_key=True)
    type: Mapped[str]
    login: Mapped[str] = mapped_column(CASELESS, unique=True)
    name: Mapped[str]
    email: Mapped[str | None] = mapped_column(CASELESS, index=True)
    bio: Mapped[str | None]
    """An organisation's description."""
    default_repository_permission: Mapped[str | None]
    is_outsider: Mapped[bool] = mapped_column(default=False)
    """They don't work for the company, not even as a guest."""
    created_at: Mapped[datetime]

    memberships: Mapped[list["Membership"]] = relationship(foreign_keys="Membership.user_id", back_populates="user")
    collaborations: Mapped[list["Collaborator"]] = relationship(
        foreign_keys="Collaborator.user_id", back_populates="user", cascade="all, delete-orphan"
    )


class Membership(Base):
    __tablename__ = "memberships"
    __table_args__ = (UniqueConstraint("organization_id", "user_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    organization_id: Mapped[int] = part_of("accounts", index=False)
    user_id: Mapped[int] = part_of("accounts")
    role: Mapped[str]

    organization: Mapped[Account] = relationship(foreign_keys=organization_id)
    user: Mapped[Account] = relationship(foreign_keys=user_id, back_populates="memberships")
