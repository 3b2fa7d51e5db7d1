"""An administrator's webhooks."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Base
from .users import User


class Webhook(Base):
    __tablename__ = "webhooks"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    description: Mapped[str]
    url: Mapped[str]
    events: Mapped[list[str]]
    jql: Mapped[str]
    exclude_body: Mapped[bool]
    enabled: Mapped[bool]
    secret: Mapped[str | None]
    author_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    updated: Mapped[datetime]

    author: Mapped[User] = relationship()
