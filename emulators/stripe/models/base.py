"""What Stripe's objects have in common."""

from datetime import datetime
from typing import ClassVar

from sqlalchemy import Index
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from ...core import Model


class Base(Model, DeclarativeBase):
    type_annotation_map = Model.TYPES


class Resource(Base):
    """An object of the API."""

    __abstract__ = True
    noun: ClassVar[str]
    """As in "No such customer"."""
    scope: ClassVar[str | None] = None
    """What a restricted key needs to read it, if that is not named as its table is."""
    listed_with: ClassVar[tuple[str, ...]] = ()
    """The relationships that a list loads for its whole page, and that other calls load only if they need them."""

    id: Mapped[str] = mapped_column(primary_key=True, sort_order=-1)
    created: Mapped[datetime] = mapped_column(index=True)
    tenant: Mapped[str | None]
    """The connected account that it belongs to, and that alone can see it; null for the company's own."""


class Tagged(Resource):
    __abstract__ = True

    # SQLAlchemy keeps the name `metadata` for itself.
    meta: Mapped[dict[str, str]] = mapped_column("metadata", default=dict)


def listed_by(table: str, *columns: str) -> tuple[Index, ...]:
    """An index for each column that a list is filtered by, in the list's order."""
    return tuple(Index(f"{table}_by_{column}", column, "created") for column in columns)
