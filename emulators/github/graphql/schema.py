"""The schema, put together from its definitions."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any

import graphql
from graphql import GraphQLField, GraphQLResolveInfo, GraphQLSchema
from sqlalchemy import Select

from ...core import in_utc
from ..times import stamp
from . import mutations, nodes, sight, types
from .connections import PAGING, Connection, Listing, model_of
from .definitions import CONNECTIONS, NOTATION, OBJECTS, Resolver, define, snake

__all__ = ["mutations", "schema", "types"]

_SCALARS = ("Base64String", "BigInt", "Date", "DateTime", "GitObjectID", "GitSSHRemote", "GitTimestamp", "HTML", "URI")
_PAGED = re.compile(r"(\w+)(?:\((.*)\))?: ((\w+Connection)!?)")
_SEARCH = "SearchResultItemConnection"


@cache
def schema() -> GraphQLSchema:
    _define_connections()
    fields = {name: _inherited(name) for name in OBJECTS}
    text = [*NOTATION, *(f"scalar {name}" for name in _SCALARS)]
    for name, definition in OBJECTS.items():
        implements = f"implements {' & '.join(definition.interfaces)}" if definition.interfaces else ""
        body = " ".join(_with_paging(notation) for notation, _ in fields[name].values())
        text.append(f"{definition.keyword} {name} {implements} {{{body}}}")
    # A test validates it.
    built = graphql.build_schema("\n".join(text), assume_valid=True, no_location=True)
    for name, type in built.type_map.items():
        if isinstance(type, graphql.GraphQLInterfaceType | graphql.GraphQLUnionType):
            type.resolve_type = lambda row, *_: nodes.type_of(row)
        elif isinstance(type, graphql.GraphQLInputObjectType):
            for key, member in type.fields.items():
                member.out_name = snake(key)
        elif isinstance(type, graphql.GraphQLObjectType) and name in OBJECTS:
            for key, field in type.fields.items():
                _bind(field, fields[name][key][1])
        elif name in _SCALARS:
            timed = name in ("DateTime", "GitTimestamp")
            vars(type).update(serialize=stamp if timed else str, parse_value=_time if timed else _text)
    return built


def _inherited(name: str) -> dict[str, tuple[str, Resolver]]:
    sources = (*OBJECTS[name].interfaces, name)
    return dict(sorted({key: one for source in sources for key, one in OBJECTS[source].fields.items()}.items()))


def _define_connections() -> None:
    notations = [notation for definition in OBJECTS.values() for notation, _ in definition.fields.values()]
    for name in sorted({found[4] for notation in notations if (found := _PAGED.fullmatch(notation))}):
        stem = name.removesuffix("Connection")
        node, edge = CONNECTIONS.get(name, (stem, f"{stem}Edge"))
        total = "" if name == _SEARCH else "totalCount: Int!"
        define(f"type {name}", f"nodes: [{node}] edges: [{edge}] pageInfo: PageInfo! {total}")
        if edge not in OBJECTS or "node" not in OBJECTS[edge].fields:
            define(f"type {edge}", f"node: {node}")
        define(f"type {edge}", "cursor: String!")


def _with_paging(notation: str) -> str:
    found = _PAGED.fullmatch(notation)
    return (
        f"{found[1]}({found[2] or ''} first: Int last: Int after: String before: String): {found[3]}"
        if found
        else notation
    )


def _bind(field: GraphQLField, resolver: Resolver) -> None:
    give, type = _reader(resolver) if isinstance(resolver, str) else resolver, graphql.get_named_type(field.type)
    for key, argument in field.args.items():
        argument.out_name = snake(key)

    def page(parent: Any, info: GraphQLResolveInfo, **arguments: Any) -> Connection | None:
        paging = {name: arguments.pop(name, None) for name in PAGING}
        if (items := give(info.context, parent, **_given(arguments))) is None:
            return None
        listing = items if isinstance(items, Listing) else Listing(items)
        if isinstance(listing.items, Select):
            sight.allow_list(info.context, model_of(listing.items), parent)
        return Connection(info.context, info.field_name, listing, **paging)

    def value(parent: Any, info: GraphQLResolveInfo, **arguments: Any) -> Any:
        found = give(info.context, parent, **_given(arguments))
        if isinstance(found, list):
            return [sight.shown(info.context, one) for one in found]
        if isinstance(found, str) and isinstance(type, graphql.GraphQLEnumType):
            return found.upper()
        return sight.shown(info.context, found)

    field.resolve = page if type.name.endswith("Connection") else value


def _given(arguments: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


def _reader(path: str) -> Callable[..., Any]:
    steps = path.split(".")

    def read(call: object, value: Any) -> Any:
        for step in steps:
            value = value[step] if isinstance(value, dict) else None if value is None else getattr(value, step)
        return value

    return read


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError("It must be a string.")
    return value


def _time(value: Any) -> datetime:
    return in_utc(datetime.fromisoformat(_text(value)))
