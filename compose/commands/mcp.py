"""`twinyard mcp`."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, closing
from datetime import datetime
from typing import TYPE_CHECKING

import click

from ...scorer.errors import BadInput
from .options import clock_option, seed_option

if TYPE_CHECKING:
    from ..mcp.operations import Caller
    from ..mcp.tool import Tool


@click.command()
@seed_option
@clock_option
@click.option(
    "--world",
    metavar="ID",
    help="Act on this world of a running host, such as `default`. TWINYARD_URL and TWINYARD_TOKEN say which host.",
)
@click.option("--tools", multiple=True, metavar="SET[,SET]", help="The tool sets to serve.  [default: twins]")
@click.option("--read-only", is_flag=True, help="Leave out every tool that writes.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Serve HTTP on this port of loopback, in place of stdio; 0 takes a free one.",
)
@click.option("--list", "listing", is_flag=True, help="Print the tool sets, or those of --tools, and stop.")
def mcp(
    seed: str | None,
    clock: datetime | None,
    world: str | None,
    tools: tuple[str, ...],
    read_only: bool,
    port: int | None,
    listing: bool,
) -> None:
    """Serve the twins' operations as MCP tools."""
    from ..mcp import sets

    chosen = [name.strip() for given in tools for name in given.split(",")]
    if listing:
        for name in chosen or [name for name in sets.names() if name not in (sets.EVERYDAY, sets.ALL)]:
            listed = [entry.name for entry in sets.entries([name]) if not (read_only and entry.operation.writes)]
            click.echo(f"{name} ({len(listed)}): {', '.join(listed)}")
        return
    if world and (seed or clock):
        raise BadInput("--seed and --clock start a world of their own, so they don't go with --world.")
    entries = [one for one in sets.entries(chosen or [sets.EVERYDAY]) if not (read_only and one.operation.writes)]
    with ExitStack() as stack:
        caller = _hosted(stack, world) if world else _own(stack, seed or "acme", clock)
        served = [entry.tool(caller) for entry in entries]
        if port is None:
            from ..mcp.server import over_stdio

            over_stdio(served)
        else:
            _over_http(served, port)


def _own(stack: ExitStack, seed: str, clock: datetime | None) -> "Caller":
    from ...emulators.core.world import World
    from ...seeds import cache
    from ..mcp.operations import in_process

    snapshot = cache.load(seed, clock=clock)
    return in_process(stack.enter_context(closing(World(snapshot, clock="real"))))


def _hosted(stack: ExitStack, world: str) -> "Caller":
    import httpx

    from ..mcp import hosted

    url, token = os.environ.get("TWINYARD_URL"), os.environ.get("TWINYARD_TOKEN")
    if not (url and token):
        raise BadInput("--world needs TWINYARD_URL and TWINYARD_TOKEN, as `twinyard serve` prints them.")
    return hosted.caller(stack.enter_context(httpx.Client(trust_env=False)), url, token, world)


def _over_http(tools: Sequence["Tool"], port: int) -> None:
    from ..mcp.address import PATH
    from ..mcp.server import over_http
    from .listening import until_stopped

    def offer(asked: list[str]) -> Sequence["Tool"]:
        if asked:
            raise BadInput("This server's tool sets are those of its --tools. Leave ?sets= out.")
        return tools

    with until_stopped(lambda taken: over_http(offer, [f"127.0.0.1:{taken}", f"localhost:{taken}"]), port) as origin:
        click.echo(f"{len(tools)} tools at {origin}{PATH}")
