from contextlib import closing

import pytest
from werkzeug.test import Client

from twinyard.compose.mcp import operations, sets
from twinyard.compose.mcp.server import over_http
from twinyard.compose.mcp.tool import Tool
from twinyard.emulators.core.world import World

HEADERS = {"Accept": "application/json", "Content-Type": "application/json"}


def call(tools, name, arguments):
    """`arguments` is JSON text."""
    params = f'{{"name": "{name}", "arguments": {arguments}}}'
    message = f'{{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {params}}}'
    return Client(over_http(lambda asked: tools)).post("/mcp", data=message, headers=HEADERS)


def test_a_fault_in_a_tool_is_not_passed_off_as_its_refusal():
    with pytest.raises(ZeroDivisionError):
        call([Tool("broken", "", {}, lambda arguments: 1 / 0)], "broken", "{}")


@pytest.mark.parametrize(
    "value",
    ['"\\ud800"', "[" * 150 + "]" * 150, "[" * 5000 + "]" * 5000, "9" * 5000, f'"{"x" * 100_000}"', f'"{"x" * 2**22}"'],
    ids=["surrogate", "deep", "deeper", "huge number", "long", "too long"],
)
def test_arguments_that_cannot_be_taken_are_refused(acme, value):
    with closing(World(acme)) as world:
        tools = sets.tools(["stripe-customers"], operations.in_process(world))
        answer = call(tools, "stripe_get_customer", f'{{"customer": {value}, "expand": {value}}}')
    assert answer.status_code >= 400 or "error" in answer.json or answer.json["result"]["isError"]
