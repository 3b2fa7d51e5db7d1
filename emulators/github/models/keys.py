"""SSH keys."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .accounts import Account
from .base import Base
from .repositories import Repository


class Key(Base):
    """A repository's deploy key, or else the key of the user who added it."""

    __tablename__ = "keys"

    id: Mapped[int] = mapped_column(primary_key=True)
    type: Mapped[str]
    """`deploy` or `user`."""
    user_id: Mapped[int] = part_of("accounts")
    repository_id: Mapped[int | None] = part_of("repositories")
    title: Mapped[str]
    key: Mapped[str] = mapped_column(unique=True)
    read_only: Mapped[bool]
    created_at: Mapped[datetime]

    user: Mapped[Account] = relationship()
    repository: Mapped[Repository | None] = relationship()
