"""The JSON Schema of a tool's arguments. It may be a stranger's, so it fetches nothing, and its patterns are timed."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from jsonschema import Draft202012Validator, SchemaError, ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from ..scorer import patterns
from ..scorer.errors import BadInput

Schema = dict[str, Any]
Errors = Iterator[ValidationError]

_OUTSIDE_REF = re.compile(r'"\$(dynamicR|r)ef": "(?!#)')


def checked(given: Schema) -> Schema:
    """The schema as a tool keeps it. Raises ValueError."""
    schema: Schema = {"type": "object", "properties": {}} | _in_one_dialect(given)
    try:
        Draft202012Validator.check_schema(schema)
    except SchemaError as error:
        raise ValueError(f"`parameters` is not a JSON Schema: {error.message}.") from None
    written = json.dumps(schema)
    if schema["type"] != "object" or _OUTSIDE_REF.search(written):
        raise ValueError("`parameters` must be the schema of an object, with no $ref to another document.")
    if '"patternProperties":' in written and '"unevaluatedProperties":' in written:
        # jsonschema would match the patterns itself, with no limit.
        raise ValueError("beside `patternProperties`, write `additionalProperties` for `unevaluatedProperties`.")
    return schema


def mistake(schema: Schema, arguments: Mapping[str, Any]) -> str | None:
    """Why the arguments can't be taken."""
    try:
        # Without a registry of its own, jsonschema fetches whatever a `$ref` and an `$id` lead to.
        error = next(_Timed(schema, registry=Registry()).iter_errors(arguments), None)
    except (Unresolvable, RecursionError):
        return "A $ref in the tool's parameters leads nowhere, or in a circle."
    except BadInput as runaway:
        return str(runaway)
    return f"{error.json_path.replace('$', 'arguments', 1)}: {error.message[:300]}" if error else None


def _in_one_dialect(schema: Any) -> Any:
    """At a `$schema`, jsonschema would change to a validator of its own."""
    if isinstance(schema, dict):
        return {key: _in_one_dialect(one) for key, one in schema.items() if key != "$schema" or isinstance(one, dict)}
    return list(map(_in_one_dialect, schema)) if isinstance(schema, list) else schema


def _pattern(validator: Any, pattern: str, value: Any, schema: Schema) -> Errors:
    if isinstance(value, str) and not patterns.pattern(pattern).is_in(value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _pattern_properties(validator: Any, below: Schema, value: Any, schema: Schema) -> Errors:
    for key in value if isinstance(value, dict) else ():
        for pattern in below:
            if patterns.pattern(pattern).is_in(key):
                yield from validator.descend(value[key], below[pattern], path=key, schema_path=pattern)


def _additional_properties(validator: Any, below: Any, value: Any, schema: Schema) -> Errors:
    if isinstance(value, dict):
        named = list(map(patterns.pattern, schema.get("patternProperties", ())))
        rest = {key: one for key, one in value.items() if not any(pattern.is_in(key) for pattern in named)}
        usual = Draft202012Validator.VALIDATORS["additionalProperties"]
        yield from usual(validator, below, rest, {"properties": schema.get("properties", {})})


_Timed = validators.extend(
    Draft202012Validator,
    {"pattern": _pattern, "patternProperties": _pattern_properties, "additionalProperties": _additional_properties},
)
