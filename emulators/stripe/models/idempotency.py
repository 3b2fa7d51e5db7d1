"""The first answer to each idempotency key."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from .base import Base


class IdempotencyKey(Base):
    __tablename__ = "idempotency_keys"

    key: Mapped[str] = mapped_column(primary_key=True)
    path: Mapped[str]
    digest: Mapped[str]
    """Of the arguments."""
    status: Mapped[int]
    body: Mapped[bytes]
    request: Mapped[str]
    created: Mapped[datetime]
