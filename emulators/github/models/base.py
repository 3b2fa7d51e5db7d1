"""What GitHub's tables share."""

from typing import Any

from sqlalchemy import Column, ForeignKey, String, Table
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedColumn, mapped_column

from ...core import Model

CASELESS = String(collation="NOCASE")


class Base(Model, DeclarativeBase):
    type_annotation_map = Model.TYPES


def part_of(table: str, *, index: bool = True) -> MappedColumn[Any]:
    """The key of the row that this one is deleted with. It needs no index of its own if it leads another."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), index=index)


def link_to(table: str) -> MappedColumn[Any]:
    """A key that is cleared when the row that it points at is deleted."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="SET NULL"), index=True)


def joining(name: str, **tables: str) -> Table:
    """The table of a many-to-many relationship, from its two columns and the tables that they point at."""
    columns = (
        Column[Any](column, ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=True, index=bool(n))
        for n, (column, table) in enumerate(tables.items())
    )
    return Table(name, Base.metadata, *columns)


class Reactable:
    """What people can react to."""

    reaction_counts: Mapped[dict[str, Any] | None]


class Minimizable:
    """What can be folded away, as outdated or as spam."""

    minimized_reason: Mapped[str | None]
