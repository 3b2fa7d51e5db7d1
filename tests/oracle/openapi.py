"""An OpenAPI 3.0 description: its parameter names, and its answers as strict JSON Schema."""

import re
from functools import cached_property
from pathlib import Path

import jsonschema_rs
import yaml

from . import load

METHODS = ("get", "post", "put", "patch", "delete")


def exceptions(service):
    """Where the vendor's real answers depart from its spec.

    Each has `at` (a schema's name, or `OPERATION STATUS`, then any `/property`), `evidence`, and some of: `extra`
    (fields that it also has), `optional`, `nullable`, `any` (fields of another type), and `skip` (it can't be met).
    """
    listed = yaml.safe_load(Path(__file__).with_name("exceptions.yaml").read_text())
    assert all(one["evidence"] for one in listed)
    return [one for one in listed if one["service"] == service]


class Spec:
    """An answer may hold no field that the spec doesn't list, so a made-up field fails like a missing one."""

    def __init__(self, service, file):
        self._service, self._file = service, file
        self._validators = {}

    @cached_property
    def document(self):
        return load(f"{self._service}/{self._file}")

    @cached_property
    def operations(self):
        """By id: (method, path, the operation's object)."""
        return {
            operation["operationId"]: (method.upper(), path, operation)
            for path, item in self.document["paths"].items()
            for method, operation in item.items()
            if method in METHODS and "operationId" in operation
        }

    def resolve(self, node):
        while "$ref" in node:
            _, _, group, name = node["$ref"].split("/")
            node = self.document["components"][group][name]
        return node

    def parameter_names(self, operation_id):
        """The names in the query and the body, as a tree."""
        operation, names = self.operations[operation_id][2], {}
        for parameter in map(self.resolve, operation.get("parameters", ())):
            if parameter["in"] == "query":
                self._names(parameter.get("schema", {}), names.setdefault(parameter["name"], {}), 1)
        for content in self.resolve(operation.get("requestBody", {})).get("content", {}).values():
            self._names(content.get("schema", {}), names, 0)
        return names

    def _names(self, schema, into, depth):
        schema = self.resolve(schema)
        for part in (*schema.get("allOf", ()), *schema.get("anyOf", ()), *schema.get("oneOf", ())):
            self._names(part, into, depth)
        if "items" in schema:
            self._names(schema["items"], into, depth)
        for name, below in schema.get("properties", {}).items() if depth < 4 else ():
            self._names(below, into.setdefault(name, {}), depth + 1)

    def problems(self, operation_id, status, body, *, otherwise=None):
        """What is wrong with an answer. `otherwise` is the schema for a status that the spec gives no body for."""
        if (operation_id, status) not in self._validators:
            self._validators[operation_id, status] = self._validator(operation_id, status, otherwise)
        validator = self._validators[operation_id, status]
        if validator is None:
            return [f"the spec has no answer with status {status}"]
        return [f"{'/'.join(map(str, e.instance_path))}: {e.message[-300:]}" for e in _causes(validator, body)]

    def _validator(self, operation_id, status, otherwise):
        responses = self.operations[operation_id][2]["responses"] if operation_id in self.operations else {}
        response = responses.get(str(status)) or (responses.get("default") if status >= 400 else None)
        schema = self.resolve(response or {}).get("content", {}).get("application/json", {}).get("schema", otherwise)
        at = f"{operation_id} {status}"
        if schema is None and response is None and not self._departures(at):
            return None
        definitions = {}
        root = self._strict(schema or {}, at, definitions)
        return jsonschema_rs.Draft4Validator({"allOf": [root], "definitions": definitions}, validate_formats=False)

    @cached_property
    def _exceptions(self):
        return exceptions(self._service)

    def _departures(self, at):
        return [one for one in self._exceptions if at in (one["at"] if isinstance(one["at"], list) else [one["at"]])]

    def _strict(self, schema, at, definitions):
        departures = self._departures(at)
        if any(one.get("skip") for one in departures):
            return {}
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            if name not in definitions:
                definitions[name] = {}
                definitions[name] = self._shared(name, definitions)
            return {"$ref": f"#/definitions/{name}"}
        schema = self._flat(schema)
        strict = {key: schema[key] for key in ("type", "enum", "maxLength") if key in schema}
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            strict["anyOf"] = [self._strict(choice, at, definitions) for choice in choices]
        for key in ("items", "additionalProperties"):
            if isinstance(schema.get(key), dict):
                strict[key] = self._strict(schema[key], at, definitions)
        if schema.get("properties"):
            strict |= self._strict_object(schema, at, definitions, departures)
        return {"anyOf": [{"type": "null"}, strict]} if schema.get("nullable") else strict

    def _shared(self, name, definitions):
        return self._strict(self.document["components"]["schemas"][name], name, definitions)

    def _strict_object(self, schema, at, definitions, departures):
        def named(key):
            return [name for one in departures for name in one.get(key, ())]

        fields = {name: self._strict(one, f"{at}/{name}", definitions) for name, one in schema["properties"].items()}
        fields |= {name: {"anyOf": [{"type": "null"}, fields[name]]} for name in named("nullable") if name in fields}
        strict = {"properties": fields | {name: {} for name in named("extra") + named("any")}}
        if required := sorted(set(schema.get("required", ())) - set(named("optional"))):
            strict["required"] = required
        return strict if schema.get("additionalProperties") else strict | {"additionalProperties": False}

    def _flat(self, schema):
        """`allOf` as one schema, which can then be closed."""
        flat = {key: value for key, value in schema.items() if key != "allOf"}
        for part in (self._flat(self.resolve(part)) for part in schema.get("allOf", ())):
            fields = part.get("properties", {}) | flat.get("properties", {})
            flat = (
                part | flat | {"properties": fields, "required": [*part.get("required", ()), *flat.get("required", ())]}
            )
        return flat


def _causes(validator, body):
    """The errors, with each `anyOf` replaced by its closest choice."""

    def deepest(error):
        choices = getattr(error.kind, "context", None)
        if not choices:
            return [error]
        causes = [[cause for one in choice for cause in deepest(one)] for choice in choices if choice]
        return max(
            causes,
            key=lambda found: (not re.search("is not of type", found[0].message), -sum(len(e.message) for e in found)),
        )

    return [cause for error in validator.iter_errors(body) for cause in deepest(error)]
