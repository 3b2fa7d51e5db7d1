"""What Jira's tables share."""

from typing import Annotated, Any

from sqlalchemy import JSON, Column, ForeignKey, Table
from sqlalchemy.orm import DeclarativeBase, MappedColumn, mapped_column

from ...core import Model

Source = str | dict[str, Any]
"""A document as it was sent: wiki markup, or the Atlassian Document Format."""
StoredSource = Annotated[Source, mapped_column(JSON(none_as_null=True))]


class Base(Model, DeclarativeBase):
    type_annotation_map = Model.TYPES


def joining(name: str, **tables: str) -> Table:
    """The table of a many-to-many relationship, from its two columns and the tables that they point at."""
    columns = (
        Column[Any](column, ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=True, index=bool(n))
        for n, (column, table) in enumerate(tables.items())
    )
    return Table(name, Base.metadata, *columns)


def part_of(table: str) -> MappedColumn[Any]:
    """The key of a row that this one is deleted with."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), index=True)
