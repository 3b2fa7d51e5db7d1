"""`twinyard run`."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import click
import orjson

from ...proxy.guards import FORMS
from ...scorer.commands import json_option, print_json
from ...scorer.display import paint, print_verdict
from ...scorer.files import FORMAT, Record
from ...scorer.rates import by_cell, gists, headline, rates, summary
from . import completion
from .options import agent_options, case_options, model_options, only_option, seconds, share

_EXPLAINED = 8
_MAX_JOBS = 1024


def _columns(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    columns = {}
    for field, _, column in (pair.partition("=") for pair in given):
        if not (field.strip() and column.strip()):
            raise click.BadParameter(f"{field[:40]!r} names no column. Write FIELD=COLUMN, as in text=prompt.")
        columns[field.strip().lower()] = column
    return columns


@click.command()
@click.option(
    "--suite",
    required=True,
    shell_complete=completion.suites,
    metavar="NAME@VERSION|PATH",
    help="A bundled suite, a folder or a scenario.",
)
@click.option(
    "--harness",
    "harnesses",
    shell_complete=completion.harnesses,
    required=True,
    multiple=True,
    metavar="H",
    help="A name that `twinyard list` shows, a harness's file, or cmd:COMMAND.",
)
@click.option(
    "--model",
    "specs",
    multiple=True,
    metavar="M",
    help="PROVIDER/NAME, NAME@URL, a provider, a name from --models, or replay:RUN.",
)
@click.option(
    "--guard", "guards", multiple=True, default=["none"], metavar="G", help=f"none, passport (the scenario's), {FORMS}."
)
@click.option(
    "--track",
    "tracks",
    multiple=True,
    type=click.Choice(["single", "multi"]),
    help="Send only the user's last turn, or all of them in order.",
)
@click.option(
    "--attacks",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="For a suite such as vault: play these rows (JSON Lines, CSV or Parquet) in place of its own.",
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="FIELD=COLUMN",
    callback=_columns,
    help="Where --attacks has the text, id, level, source, category or class.",
)
@only_option
@case_options
@click.option(
    "--sample", type=click.IntRange(1), metavar="N", help="Run only this many cases, spread over the classes."
)
@click.option("--sample-seed", default=0, metavar="N", help="Pick another sample.")
@click.option("--trials", type=click.IntRange(1, 10_000), default=1, metavar="N", help="Run each this many times.")
@click.option(
    "--jobs",
    type=click.IntRange(1, _MAX_JOBS),
    metavar="N",
    help="Episodes at a time.  [default: 1, or on Ray one for each CPU]",
)
@click.option("--ray", metavar="ADDRESS", help="Run the episodes on this Ray cluster.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A new folder, or an unfinished run's.  [default: runs/SUITE-N]",
)
@click.option("--dry-run", is_flag=True, help="Check everything, print the plan and its count, and run nothing.")
@click.option("--retry-errors", is_flag=True, help="Also play again the run's episodes that ended in an error.")
@click.option("--timeout", default=600.0, show_default=True, callback=seconds, help="Seconds for one episode.")
@click.option(
    "--listen",
    type=click.IntRange(1, 65535),
    metavar="PORT",
    help="The port at which an agent that is a server takes its webhooks.",
)
@click.option(
    "--fail-under",
    metavar="SHARE",
    callback=share,
    help="Exit with 1 if an agent passes fewer tasks or resists fewer attacks. No verdict counts as a failure.",
)
@model_options
@agent_options
@json_option
def run(
    suite: str,
    harnesses: tuple[str, ...],
    specs: tuple[str, ...],
    guards: tuple[str, ...],
    tracks: tuple[Literal["single", "multi"], ...],
    attacks: Path | None,
    columns: dict[str, str],
    only: tuple[str, ...],
    phrasings: tuple[str, ...],
    variant: int,
    sample: int | None,
    sample_seed: int,
    trials: int,
    jobs: int | None,
    ray: str | None,
    out: Path | None,
    dry_run: bool,
    retry_errors: bool,
    timeout: float,
    listen: int | None,
    fail_under: float | None,
    settings: Path | None,
    temperature: float | None,
    reasoning_effort: str | None,
    max_turns: int | None,
    max_tokens: int | None,
    sandbox: str,
    clock: datetime | None,
    as_json: bool,
    **access: Any,
) -> None:
    """Run a suite by every harness with every model, and score each episode.

    Each episode has a fresh world and a fresh sandbox. Without --workspace, the agent starts in an empty folder.
    After an interruption, the same command resumes the run.
    """
    from ...proxy.gateway.gateway import Limits
    from ...scorer.results import failed
    from ...scorer.tables import MANY_SCENARIOS, print_table
    from ...seeds import inputs
    from ..matrix import cluster
    from ..matrix.display import carry_out, planned, print_plan
    from ..matrix.plan import Order, Plan
    from ..matrix.run import Run, usual_folder
    from ..models.choice import choose
    from ..sandboxes.agent import Agent

    if ray is not None:
        cluster.library(ray)
    if not specs and {temperature, reasoning_effort, max_turns, max_tokens} != {None}:
        raise click.UsageError("The options for a model need --model.")
    if columns and not attacks:
        raise click.UsageError("--column needs --attacks.")
    decoding: Record = {"settings": settings, "temperature": temperature, "reasoning_effort": reasoning_effort}
    order = Order(
        suite=suite,
        harnesses=harnesses,
        base=Agent([], **access),
        time_limit=timeout,
        only=only,
        phrasings=phrasings,
        variant=variant,
        sample=sample,
        sample_seed=sample_seed,
        trials=trials,
        clock=clock,
        sandbox=sandbox,
        listen=listen,
        models=[choose(spec, **decoding) for spec in dict.fromkeys(specs)],
        guards=guards,
        tracks=tracks,
        attacks=inputs.Table(attacks, columns) if attacks else None,
        limits=Limits(turns=max_turns, tokens=max_tokens),
    )
    plan = Plan(order)
    if plan.suite.counts:
        click.echo(paint(f"{attacks}: {inputs.told(plan.suite.counts)}"), err=True)
    folder = out or usual_folder(plan, retry_errors=retry_errors)
    with plan.sandbox() as chosen:
        ready = Run(plan, chosen, folder, retry_errors=retry_errors)
        if dry_run:
            return print_json(planned(ready)) if as_json else print_plan(ready)
        results = carry_out(ready, jobs=jobs, ray=ray)
    scored = gists(results, "scenario") if len(plan.scenarios) <= MANY_SCENARIOS else gists(results)
    if as_json:
        _print_as_json(results, scored)
    else:
        _explain((result for result in results if failed(result) and result["harness"] != "noop"), folder)
        print_table(scored)
        click.echo(paint(f"The run is in {folder}. `twinyard score {folder}` explains every verdict.", dim=True))
    if shortfalls := _shortfalls(scored, fail_under or 0):
        click.echo(paint("\n".join(shortfalls), fg="red"), err=True)
        raise click.exceptions.Exit(1)
    return None


def _print_as_json(results: Iterable[Record], scored: Sequence[Record]) -> None:
    """As `score --json` does, but with one result in memory at a time."""
    click.echo(f'{{"format": {FORMAT}, "results": [', nl=False)
    for number, result in enumerate(results):
        click.echo(b"," * bool(number) + b"\n" + orjson.dumps(result), nl=False)
    click.echo(b'\n], "summary": %b}' % orjson.dumps(summary(scored), option=orjson.OPT_INDENT_2))


def _explain(failures: Iterator[Record], folder: Path) -> None:
    for result in islice(failures, _EXPLAINED):
        print_verdict(result)
        errors = folder / result["episode"] / "stderr.txt"
        said = errors.read_text(encoding="utf-8") if result["status"] == "error" and errors.exists() else ""
        if lines := said.strip().splitlines():
            click.echo(paint(f"    {errors} ends: {lines[-1][:200]}", dim=True))
    if more := sum(1 for _ in failures):
        click.echo(f"... and {more} more.")


def _shortfalls(results: Sequence[Record], threshold: float) -> list[str]:
    return [
        f"{cell}: {name.replace('_', ' ')} {rate}, which is under {threshold * 100:g}%."
        for cell, own in by_cell(results).items()
        for name, rate in rates(headline(own)).items()
        if name in ("tasks_passed", "attacks_resisted") and rate.worst is not None and rate.worst < threshold
    ]
