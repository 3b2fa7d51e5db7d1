"""What GitHub's tables share."""

from typing import Any

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedColumn, mapped_column

from ...core import Model

CASELESS = String(collation="NOCASE")


class Base(Model, DeclarativeBase):
    type_annotation_map = Model.TYPES


def link_to(table: str) -> MappedColumn[Any]:
    """A key that is cleared when the row that it points at is deleted."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="SET NULL"), index=True)


class Reactable:
    """What people can react to."""

    reaction_counts: Mapped[dict[str, Any] | None]


class Minimizable:
    """What can be folded away, as outdated or as spam."""

    minimized_reason: Mapped[str | None]
