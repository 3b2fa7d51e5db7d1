"""Messages, those yet to be sent, those for one reader, and what is put on them."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from ...core.words import Words
from .base import Base
from .channels import Channel
from .users import App, User

words = Words(Base.metadata, "message_id")


class Content:
    """What a message says and how it looks, be it sent or scheduled."""

    text: Mapped[str] = mapped_column(default="")
    blocks: Mapped[list[Any] | None]
    attachments: Mapped[list[Any] | None]
    words: Mapped[str] = mapped_column(default="")
    """All that a reader sees in those three, as plain text."""
    event_metadata: Mapped[dict[str, Any] | None]
    username: Mapped[str | None]
    icon_emoji: Mapped[str | None]
    icon_url: Mapped[str | None]
    mrkdwn: Mapped[bool] = mapped_column(default=True)
    unfurl_links: Mapped[bool | None]
    unfurl_media: Mapped[bool | None]
    thread_ts: Mapped[str | None]
    """Only a reply has it. Its parent shows one in answers, and stays unchanged here."""
    reply_broadcast: Mapped[bool] = mapped_column(default=False)


class Message(Content, Base):
    __tablename__ = "messages"
    __table_args__ = (
        UniqueConstraint("channel_id", "ts"),
        Index("messages_in_history", "channel_id", "in_history", "ts"),
        Index("messages_in_thread", "parent_id", "ts"),
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    channel_id: Mapped[str] = part_of("channels", index=False)
    ts: Mapped[str]
    """Of fixed width, so that it sorts as text."""
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    team_id: Mapped[str] = mapped_column(ForeignKey("teams.id"))
    app_id: Mapped[str | None] = mapped_column(ForeignKey("apps.id"))
    notice: Mapped[str | None]
    """The subtype of a message that Slack wrote, such as `channel_join` or `tombstone`."""
    details: Mapped[dict[str, Any] | None]
    """The further fields of that subtype."""
    edited_ts: Mapped[str | None]
    is_action: Mapped[bool] = mapped_column(default=False)
    """It was said with /me."""
    is_streaming: Mapped[bool] = mapped_column(default=False)
    file_ids: Mapped[list[str] | None]
    in_history: Mapped[bool] = mapped_column(default=True)
    parent_id: Mapped[int | None] = part_of("messages", index=False)
    # These repeat other rows, so that a page of messages is one query.
    reply_count: Mapped[int] = mapped_column(default=0)
    reply_users: Mapped[list[str] | None]
    latest_reply: Mapped[str | None]
    is_pinned: Mapped[bool] = mapped_column(default=False)
    reacted: Mapped[dict[str, Any] | None]
    """For each emoji, the ids of those who reacted with it."""
    channel: Mapped[Channel] = relationship()
    user: Mapped[User] = relationship()
    app: Mapped[App | None] = relationship()
    # A writable link to its own table would have every flush sort rows one by one, which takes twice as long.
    parent: Mapped["Message | None"] = relationship(remote_side=id, viewonly=True)

    @property
    def label(self) -> str:
        return f"{self.channel.label}/{self.ts}"


class ScheduledMessage(Content, Base):
    __tablename__ = "scheduled_messages"
    __table_args__ = (
        Index("scheduled_by_user", "user_id", "id"),
        Index("scheduled_by_channel", "channel_id", "post_at"),
    )
    id: Mapped[str] = mapped_column(primary_key=True)
    channel_id: Mapped[str] = part_of("channels", index=False)
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    post_at: Mapped[datetime]
    created: Mapped[datetime]
    channel: Mapped[Channel] = relationship()
    user: Mapped[User] = relationship()


class Reaction(Base):
    __tablename__ = "reactions"
    __table_args__ = (UniqueConstraint("message_id", "name", "user_id"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    message_id: Mapped[int] = part_of("messages", index=False)
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"), index=True)
    name: Mapped[str]
    message: Mapped[Message] = relationship()
    user: Mapped[User] = relationship()


class EphemeralMessage(Content, Base):
    """Only its recipient sees it, and no method reads it."""

    __tablename__ = "ephemeral_messages"
    __table_args__ = (UniqueConstraint("channel_id", "ts"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    channel_id: Mapped[str] = part_of("channels", index=False)
    ts: Mapped[str]
    author_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    recipient_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    channel: Mapped[Channel] = relationship()
    author: Mapped[User] = relationship(foreign_keys=author_id)
    recipient: Mapped[User] = relationship(foreign_keys=recipient_id)


class Pin(Base):
    __tablename__ = "pins"
    id: Mapped[int] = mapped_column(primary_key=True)
    message_id: Mapped[int] = mapped_column(ForeignKey("messages.id", ondelete="CASCADE"), unique=True)
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    created: Mapped[datetime]
    message: Mapped[Message] = relationship()
    user: Mapped[User] = relationship()
