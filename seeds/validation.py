"""Checking a document against a pydantic model, with errors for people."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ValidationError
from pydantic_core import ErrorDetails

from ..scorer.documents import place_of, plain
from ..scorer.errors import BadInput, Place, suggest

M = TypeVar("M", bound=BaseModel)

Untyped = Annotated[Any, BeforeValidator(plain)]
"""A field that takes any JSON."""

MAX_REPORTED = 10

_WANTED = {
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "int_from_float": "a whole number",
    "float_parsing": "a number",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "string_type": "text",
    "list_type": "a list, as in [a, b]",
    "tuple_type": "a list, as in [a, b]",
    "dict_type": "a mapping, as in {key: value}",
    "model_type": "a mapping, as in {key: value}",
}


def validate(model: type[M], document: Any, *, place: Place | None = None, context: Any = None) -> M:
    """`place` stands in where the document knows no better one."""
    try:
        return model.model_validate(document, context=context)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing, and is the better thing to be told.
        problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        lines = list(dict.fromkeys(_explain(model, document, problem, place) for problem in problems[:1000]))
        more = [f"... and {len(lines) - MAX_REPORTED} more."] if lines[MAX_REPORTED:] else []
        raise BadInput("\n".join(lines[:MAX_REPORTED] + more)) from None


def model_below(model: type[BaseModel] | None, key: str) -> type[BaseModel] | None:
    """The model of what stands under a key. The keys of a plain mapping lead on to the model of its values."""
    types = keys_of(model) if model else {}
    return next(_models_in(types[key]), None) if key in types else model


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def keys_of(model: type[BaseModel]) -> dict[str, Any]:
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def _explain(model: type[BaseModel], value: Any, problem: ErrorDetails, place: Place | None) -> str:
    kind, steps = problem["type"], problem["loc"]
    about_a_key = kind in ("extra_forbidden", "missing")
    place, path = place_of(value) or place, ""
    for step in steps[:-1] if about_a_key else steps:
        if isinstance(value, Mapping) and step in value:
            key = next(key for key in value if key == step)
            model = model_below(model, key) or model
            value, path = value[key], f"{path}.{key}"
            place = place_of(value) or place_of(key) or place
        elif isinstance(value, list) and isinstance(step, int):
            value, path = value[step], f"{path}[{step}]"
            place = place_of(value) or place
    if kind == "extra_forbidden":
        place = next((place_of(key) for key in value if key == steps[-1]), None) or place
        cause = f'unknown key "{steps[-1]}".{suggest(str(steps[-1]), keys_of(model))}'
    elif kind == "missing":
        cause = f'"{steps[-1]}" is missing. Add it.'
    else:
        cause = _cause(problem)
    return ": ".join(part for part in (str(place or ""), path.lstrip("."), cause) if part)


def _cause(problem: ErrorDetails) -> str:
    kind, given = problem["type"], problem["input"]
    shown = {dict: "a mapping", list: "a list", type(None): "nothing"}.get(type(plain(given)), f'"{str(given)[:60]}"')
    if kind in _WANTED:
        return f"expected {_WANTED[kind]}, found {shown}."
    if kind == "literal_error":
        choices = problem["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return f"{shown} is not one of the choices.{suggest(str(given), choices)}"
    if kind == "value_error":
        return str(problem["ctx"]["error"])
    return f"{problem['msg'].replace('Input should', 'should').replace('String should', 'should')}, found {shown}."
