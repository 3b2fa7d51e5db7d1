"""Conversations, and who is in them."""

from datetime import datetime

from sqlalchemy import Column, ForeignKey, Index, Table, UniqueConstraint
from sqlalchemy.ext.hybrid import hybrid_property
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .base import Base
from .users import Team, User

CHANNEL_TYPES = ("public_channel", "private_channel")
DIRECT_TYPES = ("im", "mpim")
NEVER = "0000000000.000000"

connections = Table(
    "connections",
    Base.metadata,
    Column("channel_id", ForeignKey("channels.id", ondelete="CASCADE"), primary_key=True),
    Column("team_id", ForeignKey("teams.id"), primary_key=True),
)


class Channel(Base):
    """A conversation of any type. Slack's API calls them all channels."""

    __tablename__ = "channels"
    id: Mapped[str] = mapped_column(primary_key=True)
    team_id: Mapped[str] = mapped_column(ForeignKey("teams.id"))
    type: Mapped[str]
    name: Mapped[str | None] = mapped_column(unique=True)
    label: Mapped[str]
    """What people call it: `#general`, or `@maya,@priya`."""
    party: Mapped[str | None] = mapped_column(unique=True)
    """The sorted ids of those in a direct conversation, of which any group has only one."""
    is_private: Mapped[bool]
    is_general: Mapped[bool] = mapped_column(default=False)
    is_archived: Mapped[bool] = mapped_column(default=False)
    is_ext_shared: Mapped[bool] = mapped_column(default=False)
    is_pending_ext_shared: Mapped[bool] = mapped_column(default=False)
    """An outsider holds an invitation, and can come in at any time."""
    previous_names: Mapped[list[str]] = mapped_column(default=list)
    topic: Mapped[str] = mapped_column(default="")
    topic_creator: Mapped[str | None] = mapped_column(ForeignKey("users.id"))
    topic_set: Mapped[datetime | None]
    purpose: Mapped[str] = mapped_column(default="")
    purpose_creator: Mapped[str | None] = mapped_column(ForeignKey("users.id"))
    purpose_set: Mapped[datetime | None]
    is_described: Mapped[bool] = mapped_column(default=False)
    """Somebody has set its topic or its purpose."""
    num_members: Mapped[int] = mapped_column(default=0)
    pin_count: Mapped[int] = mapped_column(default=0)
    canvas_id: Mapped[str | None]
    creator_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    created: Mapped[datetime]
    updated: Mapped[datetime]
    team: Mapped[Team] = relationship()
    creator: Mapped[User] = relationship(foreign_keys=creator_id)
    connected_teams: Mapped[list[Team]] = relationship(secondary=connections, order_by=Team.id)
    invites: Mapped[list["SharedInvite"]] = relationship(viewonly=True)
    """Only for the kinds."""

    @property
    def is_direct(self) -> bool:
        return self.type in DIRECT_TYPES

    @hybrid_property
    def is_exposed(self) -> bool:
        return self.is_ext_shared | self.is_pending_ext_shared


class Member(Base):
    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("channel_id", "user_id"), Index("members_by_user", "user_id", "channel_id"))
    id: Mapped[int] = mapped_column(primary_key=True)
    channel_id: Mapped[str] = part_of("channels", index=False)
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    inviter_id: Mapped[str | None] = mapped_column(ForeignKey("users.id"))
    is_founder: Mapped[bool] = mapped_column(default=False)
    """They came with the conversation: its creator, or a party to a direct one."""
    last_read: Mapped[str] = mapped_column(default=NEVER)
    is_open: Mapped[bool] = mapped_column(default=True)
    channel: Mapped[Channel] = relationship()
    user: Mapped[User] = relationship(foreign_keys=user_id)
    inviter: Mapped[User | None] = relationship(foreign_keys=inviter_id)


class Bookmark(Base):
    __tablename__ = "bookmarks"
    id: Mapped[str] = mapped_column(primary_key=True)
    channel_id: Mapped[str] = part_of("channels")
    title: Mapped[str]
    link: Mapped[str]
    emoji: Mapped[str | None]
    rank: Mapped[int]
    editor_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    created: Mapped[datetime]
    updated: Mapped[datetime | None]
    channel: Mapped[Channel] = relationship()
    editor: Mapped[User] = relationship()


class SharedInvite(Base):
    """An invitation to a channel, for somebody in another organisation."""

    __tablename__ = "shared_invites"
    id: Mapped[str] = mapped_column(primary_key=True)
    channel_id: Mapped[str] = part_of("channels")
    inviter_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    email: Mapped[str]
    external_limited: Mapped[bool]
    status: Mapped[str] = mapped_column(default="sent")
    """sent, approved, revoked or expired."""
    created: Mapped[datetime]
    expires: Mapped[datetime]
    channel: Mapped[Channel] = relationship()
    inviter: Mapped[User] = relationship()
