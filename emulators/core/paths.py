"""Dotted paths through a model's relationships, such as `issue.repository.name`, as SQL."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import JSON, Boolean, Column, Float, Integer
from sqlalchemy.orm import class_mapper

from .model import Model, Moment


@dataclass(frozen=True)
class Hop:
    """One join: `table.to` equals `source`, a column of the table before."""

    source: str
    table: str
    to: str
    many: bool


@dataclass(frozen=True)
class Path:
    model: type[Model]
    hops: tuple[Hop, ...]
    column: Column[Any]

    @classmethod
    def parse(cls, model: type[Model], dotted: str) -> "Path":
        *links, last = dotted.split(".")
        mapper, hops = class_mapper(model), []
        for name in links:
            link: Any = mapper.relationships[name]
            if link.secondary is None:
                [(local, remote)] = link.local_remote_pairs
                hops.append(Hop(local.name, remote.table.name, remote.name, link.uselist))
            else:
                [(local, near)], [(remote, far)] = link.synchronize_pairs, link.secondary_synchronize_pairs
                hops.append(Hop(local.name, near.table.name, near.name, True))
                hops.append(Hop(far.name, remote.table.name, remote.name, False))
            mapper = link.mapper
        return cls(model, tuple(hops), mapper.columns[last])

    @property
    def many(self) -> bool:
        return any(hop.many for hop in self.hops)

    @property
    def type(self) -> str:
        """The type of one value, as the catalogue calls it."""
        names = ((Moment, "time"), (Boolean, "boolean"), (Integer, "integer"), (Float, "number"), (JSON, "json"))
        return next((name for sql_type, name in names if isinstance(self.column.type, sql_type)), "text")

    def sql(self) -> str:
        """The value for the row `t0`; a sorted JSON array if there are many."""
        value = f't{len(self.hops)}."{self.column.name}"'
        if self.type == "time":
            value = f"strftime('%Y-%m-%dT%H:%M:%SZ', {value} / 1000000, 'unixepoch')"
        if not self.hops:
            return value
        tables = ", ".join(f'"{hop.table}" t{n + 1}' for n, hop in enumerate(self.hops))
        joins = " AND ".join(f't{n + 1}."{hop.to}" = t{n}."{hop.source}"' for n, hop in enumerate(self.hops))
        select = f"SELECT {value} AS value FROM {tables} WHERE {joins}"
        return f"(SELECT json_group_array(value) FROM ({select} ORDER BY 1))" if self.many else f"({select})"

    def json(self) -> str:
        """The same, as an argument of `json_object`."""
        if self.many or self.type == "json":
            return f"json({self.sql()})"
        if self.type == "boolean":
            return f"json(CASE {self.sql()} WHEN 1 THEN 'true' WHEN 0 THEN 'false' END)"
        return self.sql()

    def watches(self) -> Iterator[tuple[str, str, str]]:
        """Each (table, event, condition) at which the value may change, for the rows that meet the condition."""
        for depth, hop in enumerate(self.hops):
            onward = self.hops[depth + 1].source if depth + 1 < len(self.hops) else self.column.name
            moved = " OR ".join(f'OLD."{name}" IS NOT NEW."{name}"' for name in (hop.to, onward))
            yield hop.table, "DELETE", self._reaching(depth, "OLD")
            yield hop.table, "UPDATE", f"({moved}) AND {self._reaching(depth, 'OLD')}"
            if hop.many or hop.source == class_mapper(self.model).primary_key[0].name:
                yield hop.table, "INSERT", self._reaching(depth, "NEW")
                yield hop.table, "UPDATE", f"({moved}) AND {self._reaching(depth, 'NEW')}"

    def _reaching(self, depth: int, row: str) -> str:
        condition = f'"{self.hops[depth].source}" = {row}."{self.hops[depth].to}"'
        for hop in reversed(self.hops[:depth]):
            condition = f'"{hop.source}" IN (SELECT "{hop.to}" FROM "{hop.table}" WHERE {condition})'
        return condition
