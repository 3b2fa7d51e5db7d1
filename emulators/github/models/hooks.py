"""A repository's webhooks."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Base, part_of
from .repositories import Repository


class Hook(Base):
    __tablename__ = "hooks"

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories")
    url: Mapped[str]
    events: Mapped[list[str]]
    active: Mapped[bool]
    content_type: Mapped[str]
    secret: Mapped[str | None]
    insecure_ssl: Mapped[str]
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()
