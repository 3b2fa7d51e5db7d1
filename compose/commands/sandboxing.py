"""The options that say what an agent is sealed in, and how much of the machine it may take."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from ..sandboxes.caps import Caps, parse_size, size_text


class _Size(click.ParamType[int]):
    name = "size"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return parse_size(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)


def _cap(name: str, what: str) -> Callable[[Any], Any]:
    """The four options reach the command as one argument, `caps`."""

    def keep(context: click.Context, parameter: click.Parameter, amount: int) -> None:
        context.params["caps"] = replace(context.params.get("caps", Caps()), **{name: amount})

    counted, default = name == "processes", getattr(Caps, name)
    return click.option(
        f"--max-{name}",
        type=click.IntRange(1, 10**6) if counted else _Size(),
        metavar="N" if counted else "SIZE",
        default=default if counted else size_text(default),
        show_default=True,
        expose_value=False,
        callback=keep,
        help=f"Cap the agent's {what}.",
    )


sandbox_option = click.option(
    "--sandbox",
    type=click.Choice(["auto", "bubblewrap", "docker", "none"]),
    default="auto",
    show_default=True,
    help="What seals the agent in. With none, nothing does.",
)
OPTIONS = (
    sandbox_option,
    click.option("--image", metavar="IMAGE", help="The Docker image to run the agent in. It must have python3."),
    click.option("--setup", metavar="COMMAND", help="Prepare the Docker image with this, once and with the network."),
    _cap("memory", "memory"),
    _cap("processes", "processes and threads"),
    _cap("disk", "files, the workspace's copy among them"),
    _cap("output", "output, where it is kept"),
)
