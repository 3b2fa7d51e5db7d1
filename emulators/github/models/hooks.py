"""The webhooks of repositories and organisations."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .accounts import Account
from .base import Base
from .repositories import Repository


class Hook(Base):
    __tablename__ = "hooks"

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int | None] = part_of("repositories")
    organization_id: Mapped[int | None] = part_of("accounts")
    url: Mapped[str]
    events: Mapped[list[str]]
    active: Mapped[bool]
    content_type: Mapped[str]
    secret: Mapped[str | None]
    insecure_ssl: Mapped[str]
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    repository: Mapped[Repository | None] = relationship()
    organization: Mapped[Account | None] = relationship()

    @property
    def target(self) -> Repository | Account:
        target = self.repository or self.organization
        assert target is not None
        return target
