"""Saved searches."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import joining, part_of
from .base import Base
from .projects import Project
from .users import Group, User


class Filter(Base):
    __tablename__ = "filters"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    description: Mapped[str] = mapped_column(default="")
    jql: Mapped[str] = mapped_column(default="")
    owner_id: Mapped[str] = mapped_column(ForeignKey("users.id"))

    owner: Mapped[User] = relationship(lazy="joined", innerjoin=True)
    shares: Mapped[list["Share"]] = relationship(
        back_populates="filter", cascade="all, delete-orphan", order_by="Share.id", lazy="selectin"
    )
    fans: Mapped[list[User]] = relationship(
        secondary=joining(Base, "filter_fans", filter_id="filters", user_id="users"), lazy="selectin"
    )
    """Those who have it among their favourites."""


class Share(Base):
    __tablename__ = "shares"
    id: Mapped[int] = mapped_column(primary_key=True)
    filter_id: Mapped[int] = part_of("filters")
    type: Mapped[str]
    """loggedin, project, group or user."""
    project_id: Mapped[int | None] = part_of("projects")
    group_id: Mapped[str | None] = part_of("groups")
    user_id: Mapped[str | None] = part_of("users")

    filter: Mapped[Filter] = relationship(back_populates="shares")
    project: Mapped[Project | None] = relationship()
    group: Mapped[Group | None] = relationship()
    user: Mapped[User | None] = relationship()
