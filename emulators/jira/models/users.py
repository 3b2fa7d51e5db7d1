"""Accounts and groups."""

from sqlalchemy import Computed
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import joining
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
    is_outsider: Mapped[bool] = mapped_column(Computed("role = 'outsider'"))
    """`outsider`, for the kinds."""

    @property
    def outsider(self) -> bool:
        return self.role == "outsider"


class Group(Base):
    __tablename__ = "groups"
    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)

    members: Mapped[list[User]] = relationship(
        secondary=joining(Base, "group_members", group_id="groups", user_id="users"), order_by=User.name
    )
