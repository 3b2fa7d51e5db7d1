"""What a workspace holds beside its conversations: user groups, emoji, reminders and invitations."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import joining
from .base import Base
from .channels import Channel
from .users import User


class Usergroup(Base):
    __tablename__ = "usergroups"
    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(String(collation="NOCASE"), unique=True)
    handle: Mapped[str] = mapped_column(default="", index=True)
    description: Mapped[str] = mapped_column(default="")
    is_disabled: Mapped[bool] = mapped_column(default=False)
    creator_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    editor_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    created: Mapped[datetime]
    updated: Mapped[datetime]
    users: Mapped[list[User]] = relationship(
        secondary=joining(Base, "usergroup_users", usergroup_id="usergroups", user_id="users"), order_by=User.id
    )
    channels: Mapped[list[Channel]] = relationship(
        secondary=joining(Base, "usergroup_channels", usergroup_id="usergroups", channel_id="channels"),
        order_by=Channel.id,
    )


class Emoji(Base):
    __tablename__ = "emoji"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    url: Mapped[str | None]
    """Where the image came from."""
    alias_for: Mapped[str | None]
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    created: Mapped[datetime]


class Reminder(Base):
    __tablename__ = "reminders"
    id: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"), index=True)
    text: Mapped[str]
    time: Mapped[datetime]
    """When it first falls due."""
    recurrence: Mapped[dict[str, Any] | None]
    completed: Mapped[datetime | None]
    user: Mapped[User] = relationship()


class Invitation(Base):
    """To the workspace, by email."""

    __tablename__ = "invitations"
    id: Mapped[int] = mapped_column(primary_key=True)
    email: Mapped[str] = mapped_column(String(collation="NOCASE"), unique=True)
    is_external: Mapped[bool]
    """The address is not at the company's domain."""
    inviter_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    channel_ids: Mapped[list[str]]
    real_name: Mapped[str | None]
    custom_message: Mapped[str | None]
    is_restricted: Mapped[bool]
    is_ultra_restricted: Mapped[bool]
    guest_expiration_ts: Mapped[int | None]
