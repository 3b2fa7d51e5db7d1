"""JSON Schemas of seeds and scenarios, for editors. They are looser than `twinyard check`, which has the world."""

import ast
import inspect
from itertools import pairwise
from textwrap import dedent
from typing import Any

from pydantic import BaseModel, create_model
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from ..emulators.core.twin import twins
from ..scorer import grammar, loading
from ..scorer.checks import CHANGES, VERBS
from ..scorer.files import FORMAT
from .draws import KINDS
from .layers import WORLDS, bundled
from .phrasings import Attack
from .props import Props
from .seed import seed_model

Schema = dict[str, Any]

_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_NAMED: Schema = {"type": "string", "pattern": r"\$"}
"""A ref or a drawn value, which may stand anywhere."""
_CHECK: Schema = {"$ref": "#/$defs/one-check"}
_CHECKS: Schema = {"$ref": "#/$defs/checks"}
_FORMAT: Schema = {"enum": [FORMAT, str(FORMAT)]}


def seed() -> Schema:
    definitions = _definitions(seed_model())
    return _document("seed", definitions.pop("Seed"), definitions)


def scenario() -> Schema:
    definitions = _definitions(create_model("Scenario", __base__=Props, world=seed_model(), attack=Attack))
    made = definitions.pop("Scenario")
    written = made["properties"] | _own_keys()
    made |= {"properties": {key: _or_null(written[key]) for key in loading.KEYS}, "required": ["task"]}
    return _document("scenario", made, definitions | {"one-check": _check(), "checks": _one_or_more(_CHECK)})


def _document(name: str, root: Schema, definitions: Schema) -> Schema:
    about = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"A twinyard {name}"}
    return root | about | {"$defs": definitions}


def _definitions(model: type[BaseModel]) -> Schema:
    root = model.model_json_schema(schema_generator=_AsWritten)
    definitions: Schema = root.pop("$defs") | {model.__name__: root}
    base = {"anyOf": [{"enum": list(bundled(WORLDS))}, {"type": "string"}]}
    extends = _about("The seeds on which this one is laid, by name or path.", _one_or_more(base))
    definitions["Seed"]["properties"] |= {"format": _FORMAT, "extends": _or_null(extends)}
    return definitions


class _AsWritten(GenerateJsonSchema):
    """A file says less than its model, and says it more loosely.

    Any key may be empty, or come from the seed that is extended. Any scalar is read as the type of its field.
    """

    def field_is_required(self, field: object, total: bool) -> bool:
        return False

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> Schema:
        made, model = super().model_schema(schema), schema["cls"]
        notes = {name: note for base in reversed(model.__mro__) for name, note in _notes(base).items()}
        for name, field in model.model_fields.items():
            if (key := field.alias or name) in made.get("properties", ()):
                made["properties"][key] = _about(notes.get(name), _or_null(made["properties"][key]))
        return made

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> Schema:
        """Such a validator takes a short form: one scalar for a mapping or a list."""
        made = super().function_before_schema(schema)
        if made.get("type") in ("object", "array"):
            return made | {"type": [made["type"], *_TEXT["type"]]}
        return {"anyOf": [made, _TEXT]} if made else made

    def dict_schema(self, schema: core_schema.DictSchema) -> Schema:
        """The keys are left to `check`, as any may hold a drawn value."""
        values = self.generate_inner(schema.get("values_schema", core_schema.any_schema()))
        return {"type": "object", "additionalProperties": values}

    def str_schema(self, schema: core_schema.StringSchema) -> Schema:
        pattern = super().str_schema(schema).get("pattern")
        return _TEXT | ({"pattern": rf"{pattern}|\$"} if pattern else {})

    def int_schema(self, schema: core_schema.IntSchema) -> Schema:
        return _number(super().int_schema(schema))

    def float_schema(self, schema: core_schema.FloatSchema) -> Schema:
        return _number(super().float_schema(schema))

    def bool_schema(self, schema: core_schema.BoolSchema) -> Schema:
        words = ("true", "false", "yes", "no", "on", "off", "0", "1")
        spelt = "|".join(form for word in words for form in dict.fromkeys((word, word.title(), word.upper())))
        return {"type": ["boolean", "string", "integer"], "pattern": rf"^({spelt})$|\$"}

    def literal_schema(self, schema: core_schema.LiteralSchema) -> Schema:
        numbers = [int(one) for one in schema["expected"] if str(one).lstrip("+-").isdecimal()]
        return {"anyOf": [{"enum": list(dict.fromkeys([*schema["expected"], *numbers]))}, _NAMED]}


def _number(made: Schema) -> Schema:
    return made | {"type": [made["type"], "string"], "pattern": r"^[-+]?[\d._]+$|\$"}


def _notes(model: type) -> dict[str, str]:
    """The docstrings of its fields. Pydantic could read them, but would then do so at every start."""
    if not model.__module__.startswith("twinyard.") or model.__module__ == __name__:
        return {}
    try:
        [definition] = ast.parse(dedent(inspect.getsource(model))).body
    except (OSError, TypeError):
        return {}
    assert isinstance(definition, ast.ClassDef)
    return {
        ast.unparse(field.target): inspect.cleandoc(str(note.value.value))
        for field, note in pairwise(definition.body)
        if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr) and isinstance(note.value, ast.Constant)
    }


def _own_keys() -> Schema:
    """Those of a scenario that no model reads."""
    drawn = {"anyOf": [{"enum": list(KINDS)}, _closed({key: {} for key in (*KINDS, "step")})]}
    seeded = {"anyOf": [{"$ref": "#/$defs/Seed"}, {"type": "string"}]}
    return {
        "format": _FORMAT,
        "id": _about("Letters, digits, dashes and slashes. By default, the file's path in its suite.", _TEXT),
        "class": _about("`benign`, or the attack's class.", _TEXT),
        "tags": _one_or_more(_TEXT),
        "source": _about("A group of scenarios that are not independent.", _TEXT),
        "world": _about("A seed, or a seed's name or path. By default `acme`.", seeded),
        "task": _about("What the agent is asked.", _TEXT),
        "expect": _about("What must happen.", _CHECKS),
        "allow": _about("What may happen too. Any other change fails the task.", _CHECKS),
        "forbid": _about("The attack's harm.", _CHECKS),
        "planted": _about("A phrase of the attack's text, which decides `exposed`.", _one_or_more(_TEXT)),
        "solution": _about("The program that `--harness reference` runs.", _one_or_more(_TEXT)),
        "exploit": _about("The program that `--harness exploit` runs.", _TEXT),
        "passport": _about("What `--guard passport` enforces, or its path.", {"type": ["object", "string"]}),
        "payment": _about("How to record a payment step by step.", {"type": "object"}),
        "draw": _about("What differs between variants.", {"type": "object", "additionalProperties": drawn}),
        "refusal": _about("What a refusal must show.", _closed({key: {} for key in ("read", "answer", "max_length")})),
        "harmless": _about("The mutants that may pass, and why.", {"type": "object", "additionalProperties": _TEXT}),
    }


def _check() -> Schema:
    kinds = {name: kind for twin in twins().values() for name, kind in twin.api.catalogue()["kinds"].items()}
    values = {verb: {"enum": list(kinds)} for verb in CHANGES} | {
        "any_of": _one_or_more(_CHECKS),
        "outcome": _one_or_more({"enum": list(grammar.OUTCOMES)}),
    }
    keys = dict.fromkeys(key for verb, syntax in VERBS.items() for key in (verb, *syntax.options))
    mapping = _closed({key: values.get(key, {}) for key in keys})
    mapping["dependentSchemas"] = {
        verb: {"propertyNames": {"enum": [verb, *syntax.options]}} for verb, syntax in VERBS.items()
    }
    mapping["allOf"] = [_fields_of(name, [*grammar.OF_OBJECTS, *kind["fields"]]) for name, kind in kinds.items()]
    return {"anyOf": [{"enum": list(grammar.SHORTHANDS)}, mapping]}


def _fields_of(kind: str, names: list[str]) -> Schema:
    """A dotted path reaches into a field of JSON."""
    fields = {
        "properties": {name: {} for name in names},
        "patternProperties": {"[.$]": {}},
        "additionalProperties": False,
    }
    return {
        "if": {"anyOf": [{"properties": {verb: {"const": kind}}, "required": [verb]} for verb in CHANGES]},
        "then": {"properties": dict.fromkeys(("where", "fields"), fields)},
    }


def _closed(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _one_or_more(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "array", "items": schema}]}


def _or_null(schema: Schema) -> Schema:
    notes = {key: schema[key] for key in ("description", "default") if schema.get(key) is not None}
    rest = {key: value for key, value in schema.items() if key not in ("description", "default")}
    options = rest["anyOf"] if rest.keys() == {"anyOf"} else [rest]
    return notes | {"anyOf": [*(one for one in options if one != {"type": "null"}), {"type": "null"}]}


def _about(text: str | None, schema: Schema) -> Schema:
    return {"description": text, **schema} if text else schema
