"""`expand`, which puts objects in the place of their ids. A step of a path costs one query, however long the list."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement

from ...core import Call, Unsupported
from .. import scopes
from ..errors import InvalidRequest
from ..models import Resource
from ..paging import Listing, children, embedded

MAX_LEVELS = 4


@dataclass
class Link:
    """A field with the id of a row of one of `models`, or a list of ids. A path also leads through what is whole."""

    models: tuple[type[Resource], ...]
    render: Callable[[Call, Any], dict[str, Any]] = Call.render


@dataclass
class Children:
    """A list that is left out unless it is asked for: the rows of `model` that have the object's id in `column`."""

    model: type[Resource]
    column: str
    url: str
    """In it `{id}` or `{customer}` stands for that id."""
    where: ColumnElement[bool] | None = None
    render: Callable[[Call, Any], dict[str, Any]] = Call.render
    scope: str | None = None
    """That of `url`, if it is not the model's."""


AS_IS = Link(())
"""Expanding it changes nothing: it is whole already, or leads to a sort of object that the twin never makes."""
LACKING = None
"""Stripe has something to show here, and the twin doesn't."""

_fields: dict[type, dict[str, Link | Children | None]] = defaultdict(dict)
_extras: dict[type, dict[str, Callable[[Call, Any], Any]]] = defaultdict(dict)


def expandable(model: type, **fields: type[Resource] | Link | Children | None) -> None:
    """Declare what can be expanded in a model's JSON. `a__b` is the field `b` of the plain object `a`."""
    for name, field in fields.items():
        _fields[model][name.replace("__", ".")] = Link((field,)) if isinstance(field, type) else field


def includable(model: type, **fields: Callable[[Call, Any], Any]) -> None:
    """Declare fields that are left out unless they are asked for, each as a function of `(call, row)`."""
    _extras[model] |= fields
    for name in fields:
        _fields[model].setdefault(name, AS_IS)


def expanded(call: Call, result: Any) -> Any:
    """A handler's result as JSON, with the paths in the call's `expand` expanded."""
    paths = _paths(call)
    if isinstance(result, Listing):
        assert call.request is not None
        data = [call.render(row) for row in result.rows]
        for path in (path for path in paths if not (path == "total_count" and path in result.extras)):
            if not path.startswith("data.") and path != "data":
                known = _field((result.model,), path)
                raise _refusal(path, f" You may want to try expanding 'data.{path}' instead." if known else "")
            _expand(call, (result.model,), data, path[len("data.") :])
        return {"object": "list", "data": data, "has_more": result.has_more, "url": call.request.path, **result.extras}
    body = result if isinstance(result, dict) else call.render(result)
    for path in paths:
        _expand(call, (type(result),), [body], path)
    return body


def _paths(call: Call) -> list[str]:
    paths = call.arguments.get("expand") or []
    if not (isinstance(paths, list) and all(isinstance(path, str) for path in paths)):
        raise InvalidRequest("Invalid array", param="expand")
    for path in paths:
        if path.count(".") >= MAX_LEVELS:
            raise InvalidRequest(
                f"You cannot expand more than {MAX_LEVELS} levels of a property. Property: {path[:200]}",
                code="property_expansion_max_depth",
            )
    return list(dict.fromkeys(paths))


def _field(models: tuple[type, ...], path: str) -> tuple[str, Link | Children | None] | None:
    """The longest declared field that a path begins with."""
    fields = (field for model in models for field in _fields[model].items() if f"{path}.".startswith(f"{field[0]}."))
    return max(fields, key=lambda field: len(field[0]), default=None)


def _expand(call: Call, models: tuple[type, ...], objects: list[dict[str, Any]], path: str) -> None:
    if not (path and models):
        return
    if not (found := _field(models, path)):
        raise _refusal(path)
    name, field = found
    rest = path[len(name) + 1 :]
    if field is None:
        raise Unsupported(f"expand={name}")
    objects = [one for one in objects if not one.get("deleted")]
    head = path.partition(".")[0]
    for model in (model for model in models if head in _extras[model]):
        for one in (one for one in objects if head not in one):
            one[head] = _extras[model][head](call, call.get(model, one["id"]))
    if isinstance(field, Link):
        _expand(call, field.models, _follow(call, field, objects, name), rest)
    elif rest and rest.partition(".")[0] != "data":
        raise _refusal(path)
    else:
        _expand(call, (field.model,), _include(call, field, objects, name), rest.partition(".")[2])


def _follow(call: Call, link: Link, objects: list[dict[str, Any]], dotted: str) -> list[dict[str, Any]]:
    *outer, name = dotted.split(".")
    for step in outer:
        objects = _under(objects, step, dict)
    ids = set(_under(objects, name, str))
    rows = {row.id: row for model in link.models for row in _readable(call, model, model.id.in_(ids))} if ids else {}

    def whole(value: Any) -> Any:
        if isinstance(value, list):
            return [whole(item) for item in value]
        return link.render(call, rows[value]) if isinstance(value, str) and value in rows else value

    for one in objects:
        if name in one:
            one[name] = whole(one[name])
    return _under(objects, name, dict)


def _under(objects: list[dict[str, Any]], name: str, sort: type) -> list[Any]:
    """The values of one sort that a field holds, alone or in a list."""
    lists = (value if isinstance(value := one.get(name), list) else [value] for one in objects)
    return [value for values in lists for value in values if isinstance(value, sort)]


def _include(call: Call, listed: Children, objects: list[dict[str, Any]], name: str) -> list[dict[str, Any]]:
    rows, waiting = defaultdict(list), [one for one in objects if name not in one]
    theirs = getattr(listed.model, listed.column).in_({one["id"] for one in waiting})
    where = theirs if listed.where is None else theirs & listed.where
    for row in _readable(call, listed.model, where, listed.scope) if waiting else ():
        rows[getattr(row, listed.column)].append(row)
    for one in waiting:
        url = listed.url.format(id=one["id"], customer=one["id"])
        one[name] = embedded(partial(listed.render, call), rows[one["id"]], url)
    return [child for one in objects for child in one[name]["data"]]


def _readable(call: Call, model: type[Resource], where: ColumnElement[bool], scope: str | None = None) -> Sequence[Any]:
    """Expanding shows a restricted key nothing that it could not have asked for."""
    if rows := children(call, model, where):
        scopes.require(call, scope or f"{model.scope or model.__tablename__}:read")
    return rows


def _refusal(path: str, hint: str = "") -> InvalidRequest:
    return InvalidRequest(f"This property cannot be expanded ({path[:200]}).{hint}")
