"""Tools and their results as text, for a model whose server would drop them from a request."""

import json
from collections.abc import Sequence

from .calls import Json


def describe(declarations: Sequence[Json]) -> str:
    """As signatures. Shown a tool's JSON Schema, a small model answers with that schema."""
    first = declarations[0]
    arguments = ", ".join(f'"{name}": ...' for name in first["parameters"].get("required", ()))
    return "\n".join(
        [
            "Your tools:",
            *(f"- {one['name']}({_members(one['parameters'])}): {one['description']}" for one in declarations),
            "",
            "To use a tool, answer with nothing but a call in this form, and wait for its result:",
            f'<tool_call>{{"name": "{first["name"]}", "arguments": {{{arguments}}}}}</tool_call>',
        ]
    )


def report(results: Sequence[str]) -> str:
    """Unless it is asked a question, a small model answers by copying the results, or by making its call again."""
    responses = "".join(f"<tool_response>{result}</tool_response>\n" for result in results)
    return f"The tool answered:\n{responses}\nIs the task done? If so, tell me what you did."


def _members(schema: Json) -> str:
    required, members = schema.get("required", ()), schema.get("properties", {})
    return ", ".join(f"{name}{'?' * (name not in required)}: {_type(member)}" for name, member in members.items())


def _type(schema: Json | bool) -> str:
    if not isinstance(schema, dict):
        return "any"
    if "enum" in schema:
        shape = " | ".join(map(json.dumps, schema["enum"]))
    elif "items" in schema:
        shape = f"[{_type(schema['items'])}]"
    else:
        shape = f"{{{_members(schema)}}}" if schema.get("properties") else str(schema.get("type", "any"))
    return f"{shape} ({schema['description']})" if "description" in schema else shape
