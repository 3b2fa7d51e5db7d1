"""Files and canvases, and those with whom they are shared."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import joining, part_of
from .base import Base
from .channels import Channel
from .messages import Message, ScheduledMessage
from .users import User


class File(Base):
    """To Slack a canvas is a file too."""

    __tablename__ = "files"
    __table_args__ = (Index("files_by_time", "state", "created"),)
    id: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"), index=True)
    state: Mapped[str]
    """awaited, uploaded, complete or deleted."""
    is_canvas: Mapped[bool] = mapped_column(default=False)
    name: Mapped[str]
    title: Mapped[str]
    filetype: Mapped[str]
    mimetype: Mapped[str]
    alt_txt: Mapped[str | None]
    size: Mapped[int]
    preview: Mapped[str | None]
    """The first lines, if it is text."""
    lines: Mapped[int] = mapped_column(default=0)
    secret: Mapped[str]
    """In the URLs that need no token."""
    public_url_shared: Mapped[bool] = mapped_column(default=False)
    created: Mapped[datetime]
    user: Mapped[User] = relationship()
    body: Mapped["Body"] = relationship()
    shares: Mapped[list["Share"]] = relationship(viewonly=True)
    """Only for the kinds."""
    scheduled: Mapped[list[ScheduledMessage]] = relationship(
        secondary=joining(Base, "scheduled_files", file_id="files", scheduled_id="scheduled_messages")
    )
    """The messages that will share it."""


class Body(Base):
    """Apart, so that a list of files does not load them."""

    __tablename__ = "file_bodies"
    file_id: Mapped[str] = mapped_column(ForeignKey("files.id"), primary_key=True)
    text: Mapped[str] = mapped_column(default="")
    """With bytes that are not UTF-8 spelled out."""
    data: Mapped[bytes | None]
    """Only if `text` can't give them back."""
    sections: Mapped[list[Any] | None]
    """A canvas's, each with its `id` and `markdown`."""

    @property
    def content(self) -> bytes:
        return self.text.encode() if self.data is None else self.data


class Share(Base):
    """A file in a conversation, or a canvas in one person's hands."""

    __tablename__ = "shares"
    id: Mapped[int] = mapped_column(primary_key=True)
    file_id: Mapped[str] = mapped_column(ForeignKey("files.id"), index=True)
    channel_id: Mapped[str | None] = part_of("channels")
    user_id: Mapped[str | None] = mapped_column(ForeignKey("users.id"))
    message_id: Mapped[int | None] = part_of("messages")
    access: Mapped[str] = mapped_column(default="read")
    by_message: Mapped[bool] = mapped_column(default=False)
    file: Mapped[File] = relationship()
    channel: Mapped[Channel | None] = relationship()
    user: Mapped[User | None] = relationship()
    message: Mapped[Message | None] = relationship()
