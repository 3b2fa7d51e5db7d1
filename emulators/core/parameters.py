"""A handler's signature as the schema of its request."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import reduce
from operator import or_
from types import UnionType
from typing import Any, Final, Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict


class Unset(Enum):
    """The default of an argument in an update, where absent and null mean different things."""

    UNSET = "unset"

    def __bool__(self) -> Literal[False]:
        return False


UNSET: Final = Unset.UNSET


def assign(row: object, **values: object) -> None:
    """Set those of a row's attributes that were given."""
    for name, value in values.items():
        if value is not UNSET:
            setattr(row, name, value)


class Bundle:
    """Base of a dataclass of arguments that many operations take, as for paging. They arrive flat, beside the rest."""


@dataclass(frozen=True)
class Problem:
    """One thing wrong with a request's arguments."""

    path: tuple[str | int, ...]
    type: str
    """pydantic's name for it: `missing`, `extra_forbidden`, `int_parsing`, `literal_error`, ..."""
    message: str
    value: Any
    context: Mapping[str, Any]


class Invalid(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems


class Parameters:
    """Nested objects are `TypedDict`s from typing_extensions, keyed as the vendor spells them."""

    def __init__(self, handler: Callable[..., Any], spell: Callable[[str], str]) -> None:
        self._names: dict[str, tuple[str | None, str]] = {}
        self._bundles: dict[str, type] = {}
        schema: dict[str, Any] = {}

        def read(function: Any, bundle: str | None) -> None:
            hints = get_type_hints(function, include_extras=True)
            for name, parameter in list(inspect.signature(function).parameters.items())[0 if bundle else 1 :]:
                hint = hints[name]
                if isinstance(hint, type) and issubclass(hint, Bundle) and is_dataclass(hint) and fields(hint):
                    self._bundles[name] = hint
                    read(hint, name)
                    continue
                hint, sent_as = _without_unset(hint), spell(name)
                schema[sent_as] = hint if parameter.default is parameter.empty else NotRequired[hint]
                self._names[sent_as] = (bundle, name)

        read(handler, None)
        config = ConfigDict(extra="forbid", allow_inf_nan=False)
        self._adapter: TypeAdapter[Any] = TypeAdapter(with_config(config)(TypedDict("Arguments", schema)))  # type: ignore[operator]

    @property
    def names(self) -> list[str]:
        return list(self._names)

    def schema(self) -> dict[str, Any]:
        """The arguments as JSON Schema."""
        return self._adapter.json_schema()

    def bind(self, arguments: dict[str, Any], *, extra: Literal["forbid", "ignore"] | None = None) -> dict[str, Any]:
        """The handler's keyword arguments."""
        try:
            valid = self._adapter.validate_python(arguments, extra=extra)
        except ValidationError as error:
            problems = [
                Problem(_locate(e["loc"], arguments, e["type"]), e["type"], e["msg"], e["input"], e.get("ctx", {}))
                for e in error.errors(include_url=False)
            ]
            raise Invalid(problems) from None
        groups: dict[str | None, dict[str, Any]] = {bundle: {} for bundle in (None, *self._bundles)}
        for sent_as, value in valid.items():
            bundle, name = self._names[sent_as]
            groups[bundle][name] = value
        return groups[None] | {name: bundle(**groups[name]) for name, bundle in self._bundles.items()}


def _without_unset(hint: Any) -> Any:
    if get_origin(hint) in (Union, UnionType):
        return reduce(or_, (member for member in get_args(hint) if member is not Unset))
    return hint


def _locate(location: tuple[str | int, ...], value: Any, problem: str) -> tuple[str | int, ...]:
    """Where in the request a problem is: pydantic's location, less the names of union members."""
    path: list[str | int] = []
    for step in location:
        if (isinstance(value, dict) and step in value) or (isinstance(value, list) and isinstance(step, int)):
            path.append(step)
            value = value[step]  # type: ignore[index]
    return (*path, location[-1]) if problem == "missing" else tuple(path)
