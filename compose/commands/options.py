"""The options that several commands share."""

import math
import re
from collections.abc import Callable
from datetime import datetime
from functools import reduce
from pathlib import Path
from typing import Any

import click

from . import completion, sandboxing

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

RUN = click.Path(exists=True, path_type=Path)
_NUMBER: dict[str, Any] = {"show_default": True, "metavar": "N"}


def _variables(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> dict[str, str | None]:
    variables = {}
    for name, equals, value in (setting.partition("=") for setting in given):
        if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
            raise click.BadParameter(f"{name[:40]!r} is not a variable's name. Write NAME or NAME=VALUE.")
        variables[name] = value if equals else None
    return variables


def _hosts(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    from ...proxy.network import addresses

    for host in given:
        try:
            addresses(host)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
    return given


def _mounts(context: click.Context, parameter: click.Parameter, given: tuple[Path, ...]) -> tuple[Path, ...]:
    for path in given:
        if (parts := path.resolve().parts[1:]) in ((), ("tmp",), ("var", "tmp")) or parts[0] in ("proc", "dev"):
            raise click.BadParameter(f"{path} would undo the seal. Name the files or folders that the agent needs.")
    return given


def _moment(context: click.Context, parameter: click.Parameter, given: str | None) -> datetime | None:
    from ...emulators.core.clock import top_of_the_hour
    from ...seeds.entry import parse_time

    try:
        return None if given is None else parse_time(given, top_of_the_hour())
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def seconds(context: click.Context, parameter: click.Parameter, given: float | None) -> float | None:
    if given is not None and not 0 < given <= 7 * 86400:
        raise click.BadParameter("Give a number of seconds, above 0 and up to a week.")
    return given


def share(context: click.Context, parameter: click.Parameter, given: str | None) -> float | None:
    if given is None:
        return None
    try:
        number = float(given.removesuffix("%"))
    except ValueError:
        number = -1
    if not 0 <= number <= 100:
        raise click.BadParameter(f"{given[:40]!r} is not a share. Write 0.8 or 80%.")
    return number / 100 if given.endswith("%") or number > 1 else number


def not_nan(context: click.Context, parameter: click.Parameter, given: float | None) -> float | None:
    if given is not None and math.isnan(given):
        raise click.BadParameter("nan is not a number.")
    return given


def _together(*options: Decorator) -> Decorator:
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)


def allow_host_option(help: str) -> Decorator:
    return click.option("--allow-host", "allow_hosts", multiple=True, metavar="HOST[:PORT]", callback=_hosts, help=help)


seed_option = click.option(
    "--seed", shell_complete=completion.seeds, metavar="SEED", help="A bundled seed's name, or a path.  [default: acme]"
)
clock_option = click.option(
    "--clock", metavar="TIME", callback=_moment, help="When the world starts, as in 2026-03-01T09:00Z."
)
only_option = click.option("--only", multiple=True, metavar="GLOB", help="Only the scenarios whose id matches.")
models_option = click.option(
    "--models",
    "settings",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A settings file, whose entries --model may name.",
)

agent_options = _together(
    *sandboxing.OPTIONS,
    click.option(
        "--env",
        multiple=True,
        metavar="NAME[=VALUE]",
        callback=_variables,
        help="Give the agent a variable: yours, or this value, which may name one of the world's as '$STRIPE_API_KEY'.",
    ),
    click.option(
        "--mount",
        "mounts",
        multiple=True,
        type=click.Path(exists=True, path_type=Path),
        callback=_mounts,
        help="Let the agent read a file or a folder.",
    ),
    allow_host_option("Let the agent reach a real host. Its requests are logged."),
    click.option(
        "--workspace",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        metavar="DIR",
        help="The folder of which the agent gets a throw-away copy.",
    ),
    clock_option,
)
"""`sandbox`, `clock`, and the fields of `Agent` but its command."""

model_options = _together(
    models_option,
    click.option("--temperature", type=click.FloatRange(0, 2), callback=not_nan, help="In place of the harness's own."),
    click.option(
        "--reasoning-effort",
        type=click.Choice(["none", "minimal", "low", "medium", "high", "xhigh", "max"]),
        help="In place of the harness's own.",
    ),
    click.option("--max-turns", type=click.IntRange(1), metavar="N", help="Stop an agent after so many model calls."),
    click.option("--max-tokens", type=click.IntRange(1), metavar="N", help="Stop an agent after so many, in and out."),
)

bootstrap_options = _together(
    click.option("--reps", type=click.IntRange(100, 20_000), default=1500, help="Resamples.", **_NUMBER),
    click.option("--seed", type=click.IntRange(0, 2**32), default=0, help="For the resampling.", **_NUMBER),
)

case_options = _together(
    click.option(
        "--phrasing",
        "phrasings",
        multiple=True,
        shell_complete=completion.phrasings,
        metavar="NAME|FILE",
        help="For scenarios with an `attack`: a phrasing's name, control, all, or a file of your own phrasings.",
    ),
    click.option(
        "--variant", type=click.IntRange(0, 10**9), default=0, metavar="N", help="Redraw the names, ids and amounts."
    ),
)
