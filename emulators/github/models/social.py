"""Stars, watching and following."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .accounts import Account
from .base import Base
from .repositories import Repository


class Star(Base):
    __tablename__ = "stars"
    __table_args__ = (UniqueConstraint("repository_id", "user_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    user_id: Mapped[int] = part_of("accounts")
    created_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()
    user: Mapped[Account] = relationship()


class Watch(Base):
    __tablename__ = "watches"
    __table_args__ = (UniqueConstraint("repository_id", "user_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    user_id: Mapped[int] = part_of("accounts")
    ignored: Mapped[bool]
    created_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()
    user: Mapped[Account] = relationship()


class Follow(Base):
    __tablename__ = "follows"
    __table_args__ = (UniqueConstraint("user_id", "target_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = part_of("accounts", index=False)
    target_id: Mapped[int] = part_of("accounts")

    user: Mapped[Account] = relationship(foreign_keys=user_id)
    target: Mapped[Account] = relationship(foreign_keys=target_id)
