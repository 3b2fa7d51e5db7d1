"""Comments on issues."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Base, StoredSource
from .issues import Issue
from .users import User


class Comment(Base):
    __tablename__ = "comments"
    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id", ondelete="CASCADE"), index=True)
    body: Mapped[StoredSource]
    text: Mapped[str]
    internal: Mapped[bool]
    """It is a note for the team, hidden from outsiders."""
    public: Mapped[bool]
    """An outsider can read it."""
    author_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    update_author_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    created: Mapped[datetime]
    updated: Mapped[datetime]

    issue: Mapped[Issue] = relationship()
    author: Mapped[User] = relationship(foreign_keys=author_id)
    update_author: Mapped[User] = relationship(foreign_keys=update_author_id)
