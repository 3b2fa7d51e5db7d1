"""A handler's signature as a schema that is short, and that every provider of models accepts."""

from typing import Any

Schema = dict[str, Any]

_KEPT = ("type", "enum", "format", "required", "minimum", "maximum", "minItems", "maxItems")


def plain(schema: Schema) -> Schema:
    """pydantic's JSON Schema without references, unions, titles and the limits that nobody meets."""
    return _plain(schema, schema.get("$defs", {}))


def _plain(schema: Schema, definitions: dict[str, Schema]) -> Schema:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        # Inside itself, a definition is any object.
        return _plain(definitions[name], definitions | {name: {"type": "object"}})
    if "anyOf" in schema:
        return _plain(next(one for one in schema["anyOf"] if one.get("type") != "null"), definitions)
    result = {key: schema[key] for key in _KEPT if key in schema}
    if "const" in schema:
        result["enum"] = [schema["const"]]
    if "properties" in schema:
        result["properties"] = {name: _plain(one, definitions) for name, one in schema["properties"].items()}
    if "items" in schema:
        result["items"] = _plain(schema["items"], definitions)
    return result
