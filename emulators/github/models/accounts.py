"""Users and organisations, which share one space of names and ids."""

from datetime import datetime
from typing import TYPE_CHECKING

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .base import CASELESS, Base

if TYPE_CHECKING:
    from .repositories import Collaborator
    from .teams import TeamMember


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
    shared: Mapped[bool] = mapped_column(default=False)
    """An outsider is a member of this organisation, or is invited to be."""
    company: Mapped[str | None]
    blog: Mapped[str | None]
    location: Mapped[str | None]
    twitter_username: Mapped[str | None]
    hireable: Mapped[bool | None]
    billing_email: Mapped[str | None]
    members_can_create_public_repositories: Mapped[bool] = mapped_column(default=True)
    members_can_create_private_repositories: Mapped[bool] = mapped_column(default=True)
    has_organization_projects: Mapped[bool] = mapped_column(default=True)
    has_repository_projects: Mapped[bool] = mapped_column(default=True)
    installed_on_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    """For a GitHub App's bot, the organisation that installed it."""
    hooks_count: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    memberships: Mapped[list["Membership"]] = relationship(
        foreign_keys="Membership.user_id", back_populates="user", cascade="all, delete-orphan"
    )
    collaborations: Mapped[list["Collaborator"]] = relationship(
        foreign_keys="Collaborator.user_id", back_populates="user", cascade="all, delete-orphan"
    )
    team_memberships: Mapped[list["TeamMember"]] = relationship(back_populates="user", cascade="all, delete-orphan")

    @property
    def full_name(self) -> str:
        return self.login


class Membership(Base):
    __tablename__ = "memberships"
    __table_args__ = (UniqueConstraint("organization_id", "user_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    organization_id: Mapped[int] = part_of("accounts", index=False)
    user_id: Mapped[int] = part_of("accounts")
    role: Mapped[str]
    public: Mapped[bool] = mapped_column(default=False)

    organization: Mapped[Account] = relationship(foreign_keys=organization_id)
    user: Mapped[Account] = relationship(foreign_keys=user_id, back_populates="memberships")
