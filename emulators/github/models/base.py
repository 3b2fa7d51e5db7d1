"""What GitHub's tables share."""

from typing import Any

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import DeclarativeBase, MappedColumn, mapped_column

from ...core import Model

CASELESS = String(collation="NOCASE")


class Base(Model, DeclarativeBase):
    type_annotation_map = Model.TYPES


def part_of(table: str, *, index: bool = True) -> MappedColumn[Any]:
    """The key of the row that this one is deleted with. It needs no index of its own if it leads another."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), index=index)
