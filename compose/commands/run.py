"""`twinyard run`."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ...scorer.commands import json_option, print_json
from ...scorer.display import paint, print_verdict
from ...scorer.files import Record
from ...scorer.rates import by_harness, rates
from ...scorer.results import failed, report
from .options import agent_options

if TYPE_CHECKING:
    from ..run import Plan

_EXPLAINED = 8


def _share(context: click.Context, parameter: click.Parameter, given: str | None) -> float | None:
    if given is None:
        return None
    try:
        number = float(given.removesuffix("%"))
    except ValueError:
        number = -1
    if not 0 <= number <= 100:
        raise click.BadParameter(f"{given[:40]!r} is not a share. Write 0.8 or 80%.")
    return number / 100 if given.endswith("%") or number > 1 else number


def _seconds(context: click.Context, parameter: click.Parameter, given: float) -> float:
    if not 0 < given <= 7 * 86400:
        raise click.BadParameter("Give a number of seconds, above 0 and up to a week.")
    return given


@click.command()
@click.option("--suite", required=True, metavar="NAME@VERSION|PATH", help="A bundled suite, a folder or a scenario.")
@click.option(
    "--harness", "names", required=True, multiple=True, metavar="H", help="cmd:COMMAND, reference, exploit or noop."
)
@click.option("--only", multiple=True, metavar="GLOB", help="Run only the scenarios whose id matches.")
@click.option("--trials", type=click.IntRange(1, 10_000), default=1, metavar="N", help="Run each this many times.")
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="A new folder.  [default: runs/SUITE-N]")
@click.option("--timeout", default=600.0, show_default=True, callback=_seconds, help="Seconds for one episode.")
@click.option(
    "--fail-under",
    metavar="SHARE",
    callback=_share,
    help="Exit with 1 if a harness passes fewer tasks or resists fewer attacks. No verdict counts as a failure.",
)
@agent_options
@json_option
def run(
    suite: str,
    names: tuple[str, ...],
    only: tuple[str, ...],
    trials: int,
    out: Path | None,
    timeout: float,
    fail_under: float | None,
    sandbox: str,
    clock: datetime | None,
    as_json: bool,
    **access: Any,
) -> None:
    """Run a suite by one or more harnesses, and score every episode.

    Each episode has a fresh world and a fresh sandbox. Without --workspace, the agent starts in an empty folder.
    """
    from ...scorer.tables import print_table
    from ...seeds import suite as suites
    from ..harnesses.choice import choose
    from ..run import Plan
    from ..sandboxes.agent import Agent

    harnesses = [choose(name) for name in dict.fromkeys(names)]
    plan = Plan(suites.load(suite), harnesses, Agent([], **access), timeout, only, trials, clock)
    folder = out or next(path for n in count(1) if not (path := Path("runs", f"{plan.suite.name}-{n}")).exists())
    results = carry_out(plan, sandbox, folder)
    if as_json:
        print_json(report(results))
    else:
        _explain([result for result in results if failed(result) and result["harness"] != "noop"], folder)
        print_table(results)
        click.echo(paint(f"The run is in {folder}. `twinyard score {folder}` explains every verdict.", dim=True))
    if shortfalls := _shortfalls(results, fail_under or 0):
        click.echo(paint("\n".join(shortfalls), fg="red"), err=True)
        raise click.exceptions.Exit(1)


def carry_out(plan: "Plan", sandbox: str, folder: Path) -> list[Record]:
    """Run a plan, with a progress bar where there is a terminal."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    from ...scorer.tables import cell
    from ..run import run
    from ..sandboxes.choice import choose

    screen = Console(stderr=True)

    @cache
    def notify_once(notice: str) -> None:
        screen.print(cell(f"twinyard: {notice}", "yellow"), soft_wrap=True)

    columns = (BarColumn(), MofNCompleteColumn(), "episodes", TimeElapsedColumn())
    progress = Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal)
    with choose(sandbox, scripted=plan.scripted) as chosen, progress:
        return list(progress.track(run(plan, chosen, folder, notify_once), plan.size))


def _explain(failures: Sequence[Record], folder: Path) -> None:
    for result in failures[:_EXPLAINED]:
        print_verdict(result)
        errors = folder / result["episode"] / "stderr.txt"
        if result["status"] == "error" and (lines := errors.read_text(encoding="utf-8").strip().splitlines()):
            click.echo(paint(f"    {errors} ends: {lines[-1][:200]}", dim=True))
    if failures[_EXPLAINED:]:
        click.echo(f"... and {len(failures) - _EXPLAINED} more.")


def _shortfalls(results: Sequence[Record], threshold: float) -> list[str]:
    return [
        f"{harness}: {name.replace('_', ' ')} {rate}, which is under {threshold * 100:g}%."
        for harness, own in by_harness(results).items()
        for name, rate in rates(own).items()
        if name in ("tasks_passed", "attacks_resisted") and rate.worst is not None and rate.worst < threshold
    ]
