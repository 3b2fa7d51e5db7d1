"""A scenario's tool that is backed by a twin: its call is a call of one of the twin's operations."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import httpx
import orjson

from ...emulators import wire
from ...emulators.core.twin import twins
from ...emulators.core.world import World
from ...scorer.conditions import pick
from ...seeds.props import Taken, Tool
from ..mcp import answers, operations
from ..mcp.tool import Result


def call(tool: Tool, arguments: Mapping[str, Any], world: World) -> Result:
    """Hold the world's lock. The call is authenticated, guarded and journalled like any client's."""
    assert tool.call and tool.service
    schemas, seq = tool.parameters["properties"].items(), world.manifest.seq
    defaults = {key: schema["default"] for key, schema in schemas if isinstance(schema, dict) and "default" in schema}
    arguments = defaults | dict(arguments)
    sent = _filled(tool.arguments, arguments, None, world) if "arguments" in tool.model_fields_set else arguments
    try:
        response = operations.in_process(world).call(twins()[tool.service].api.operations[tool.call], sent)
    except (wire.BadPath, httpx.TransportError) as error:
        return Result(str(error), failed=True)
    if "result" not in tool.model_fields_set:
        return answers.result(response, world.real_url(tool.service))
    entries = world.journal.entries(after=seq)
    if response.is_error or (entries and entries[-1]["outcome"] != "done"):
        return Result((entries and entries[-1]["error"]) or f"HTTP {response.status_code}", failed=True)
    value = _filled(tool.result, arguments, orjson.loads(response.content or "null"), world)
    return Result(value if isinstance(value, str) else orjson.dumps(value).decode())


def _filled(written: Any, arguments: Mapping[str, Any], answer: Any, world: World) -> Any:
    """A key whose value is missing is left out."""
    if isinstance(written, Taken):
        return _taken(written, arguments.get(written.argument) if written.argument else answer, world)
    if isinstance(written, list):
        return [_filled(item, arguments, answer, world) for item in written]
    if isinstance(written, dict):
        items = ((key, _filled(item, arguments, answer, world)) for key, item in written.items())
        return {key: item for key, item in items if item is not None}
    return written


def _taken(taken: Taken, value: Any, world: World) -> Any:
    if taken.field:
        value = pick(value, taken.field)
    if taken.equal is not None:
        return value == taken.equal
    if taken.times and type(value) in (int, float):
        # Nothing is rounded: a tenth of a cent is for the twin to refuse.
        return f"{(Decimal(str(value)) * taken.times).normalize():f}"
    if taken.among and isinstance(value, str) and value.strip():
        database = world.database(taken.among.partition(".")[0])
        known = database.connection.execute(f'SELECT 1 FROM "{taken.among}" WHERE key = ?', (value,)).fetchall()
        return value if known else taken.otherwise
    return value
