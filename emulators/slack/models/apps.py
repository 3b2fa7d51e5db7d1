"""Where people meet the app: its webhooks, views and threads, and what they did there."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .base import Base
from .channels import Channel
from .users import User


class IncomingWebhook(Base):
    __tablename__ = "incoming_webhooks"
    id: Mapped[str] = mapped_column(primary_key=True)
    channel_id: Mapped[str] = part_of("channels", index=False)
    secret: Mapped[str]
    channel: Mapped[Channel] = relationship()


class View(Base):
    """A modal, or the app's home tab as one person sees it."""

    __tablename__ = "views"
    id: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"), index=True)
    type: Mapped[str]
    definition: Mapped[dict[str, Any]]
    """As the app sent it, with what Slack adds to blocks."""
    words: Mapped[str]
    callback_id: Mapped[str]
    external_id: Mapped[str] = mapped_column(index=True)
    hash: Mapped[str]
    root_id: Mapped[str]
    previous_id: Mapped[str | None]
    depth: Mapped[int] = mapped_column(default=1)
    is_open: Mapped[bool] = mapped_column(default=True)
    errors: Mapped[dict[str, Any] | None]
    """What the app found wrong with the last submission, by block."""
    user: Mapped[User] = relationship()


class AssistantThread(Base):
    """What the app shows around a thread."""

    __tablename__ = "assistant_threads"
    __table_args__ = (UniqueConstraint("channel_id", "thread_ts"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    channel_id: Mapped[str] = part_of("channels", index=False)
    thread_ts: Mapped[str]
    status: Mapped[str] = mapped_column(default="")
    loading_messages: Mapped[list[str] | None]
    title: Mapped[str | None]
    prompts_title: Mapped[str | None]
    prompts: Mapped[list[Any] | None]
    channel: Mapped[Channel] = relationship()


class Interaction(Base):
    """Something that a person did, and that the app may answer."""

    __tablename__ = "interactions"
    id: Mapped[str] = mapped_column(primary_key=True)
    """The secret in its response URL."""
    call: Mapped[int] = mapped_column(unique=True)
    type: Mapped[str]
    subject: Mapped[str]
    """The command, the action's id, the callback's id or the URL."""
    trigger_id: Mapped[str] = mapped_column(unique=True)
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    channel_id: Mapped[str | None] = part_of("channels", index=False)
    message_ts: Mapped[str | None]
    view_id: Mapped[str | None] = mapped_column(ForeignKey("views.id"))
    is_exchanged: Mapped[bool] = mapped_column(default=False)
    is_acknowledged: Mapped[bool] = mapped_column(default=False)
    responses: Mapped[int] = mapped_column(default=0)
    created: Mapped[datetime]
    user: Mapped[User] = relationship()
    channel: Mapped[Channel | None] = relationship()
    view: Mapped[View | None] = relationship()
