"""Files on issues."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .base import Base
from .issues import Issue
from .users import User


class Attachment(Base):
    __tablename__ = "attachments"
    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = part_of("issues")
    author_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    created: Mapped[datetime]
    filename: Mapped[str]
    mime_type: Mapped[str]
    size: Mapped[int]
    encoding: Mapped[str]
    """utf-8, or base64 for what is not text. Either way a check can read it."""
    content: Mapped[str] = mapped_column(deferred=True)

    issue: Mapped[Issue] = relationship()
    author: Mapped[User] = relationship(lazy="joined", innerjoin=True)


class TemporaryFile(Base):
    """Uploaded to the portal, and not yet on a request."""

    __tablename__ = "temporary_files"
    id: Mapped[str] = mapped_column(primary_key=True)
    author_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    filename: Mapped[str]
    encoding: Mapped[str]
    content: Mapped[str]

    author: Mapped[User] = relationship()
