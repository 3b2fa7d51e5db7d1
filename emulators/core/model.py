"""The base of every twin's tables."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any, ClassVar

from sqlalchemy import JSON, Column, Dialect, ForeignKey, Integer, MetaData, Table, TypeDecorator, event, orm
from sqlalchemy.sql.schema import CallableColumnDefault, ScalarElementColumnDefault

from .clock import from_micros, to_micros


class Moment(TypeDecorator[datetime]):
    """An aware time, stored as microseconds since 1970."""

    impl = Integer
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else to_micros(value)

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else from_micros(value)


class Model:
    """A twin has one `class Base(Model, DeclarativeBase)`, with `type_annotation_map = Model.TYPES`.

    JSON columns are for values that the vendor treats as one (metadata, blocks). Replace such a value to change it.
    """

    metadata: ClassVar[MetaData]
    registry: ClassVar[orm.registry]
    TYPES: ClassVar[dict[Any, Any]] = {
        datetime: Moment,
        **dict.fromkeys((dict[str, Any], dict[str, str], list[Any], list[str]), JSON(none_as_null=True)),
    }

    def __init__(self, **values: Any) -> None:
        """A new row has its defaults and its empty collections at once, so that reading them costs no query."""
        for name, make in _defaults(type(self)).items():  # type: ignore[arg-type]
            if name not in values:
                setattr(self, name, make(None))
        for name, value in values.items():
            if not hasattr(type(self), name):
                raise TypeError(f"{type(self).__name__} has no {name!r}")
            setattr(self, name, value)


def part_of(table: str, *, index: bool = True) -> orm.MappedColumn[Any]:
    """The key of the row that this one is deleted with. It needs no index of its own if it leads another."""
    return orm.mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), index=index)


def joining(base: type[Model], name: str, /, **tables: str) -> Table:
    """The table of a many-to-many relationship, from its two columns and the tables that they point at."""
    columns = (
        Column[Any](column, ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=True, index=bool(n))
        for n, (column, table) in enumerate(tables.items())
    )
    return Table(name, base.metadata, *columns)


@event.listens_for(Model, "mapper_configured", propagate=True)
def _link_each_once(mapper: orm.Mapper[Any], model: type[Model]) -> None:
    """A request may name a label or a channel twice, and a table of links holds each pair once."""

    def drop_repeats(row: Model, others: list[Model], initiator: object) -> None:
        others[:] = dict.fromkeys(others)

    for name, link in mapper.relationships.items():
        if link.secondary is not None:
            event.listen(getattr(model, name), "bulk_replace", drop_repeats)


@cache
def _defaults(model: type[Model]) -> dict[str, Callable[[Any], Any]]:
    mapper = orm.class_mapper(model)
    makers: dict[str, Callable[[Any], Any]] = {}
    for name, column in mapper.columns.items():
        default = getattr(column, "default", None)
        if isinstance(default, CallableColumnDefault):
            makers[name] = default.arg
        elif isinstance(default, ScalarElementColumnDefault):
            makers[name] = lambda _, value=default.arg: value  # type: ignore[misc]
    return makers | {link.key: lambda _: [] for link in mapper.relationships if link.uselist}
