"""A run's plan and its progress, for people."""

from collections import Counter
from functools import cache

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

from ...scorer.errors import MachineError
from ...scorer.files import Record
from ...scorer.tables import MANY_SCENARIOS, cell, console, model_of, new_table, setting_of
from ...scorer.words import count, listing
from .listing import Listing
from .run import Run


def planned(run: Run) -> Record:
    """What run.json would say, and how much of it is left to do."""
    left, each = Counter(job.cell for job in run.jobs_left()), run.plan.size // len(run.plan.cells)
    cells = [one.labels._asdict() | {"episodes": each, "remaining": left[n]} for n, one in enumerate(run.plan.cells)]
    return run.description | {"folder": str(run.folder), "cells": cells, "remaining": left.total()}


def print_plan(run: Run) -> None:
    plan, screen, about = run.plan, console(), planned(run)
    if len(plan.scenarios) > MANY_SCENARIOS:
        scenarios = new_table("class", "scenarios", "cases")
        for category, number in Counter(scenario.category for scenario in plan.scenarios).items():
            ids = {scenario.id for scenario in plan.scenarios if scenario.category == category}
            scenarios.add_row(cell(category), cell(len(ids)), cell(number))
    else:
        scenarios = new_table("scenario", "class")
        for scenario in plan.scenarios:
            scenarios.add_row(cell(scenario.label), cell(scenario.category, "dim"))
    cells = new_table("harness", "version", "model", "episodes", "to run")
    for one, counts in zip(plan.cells, about["cells"], strict=True):
        version = about["harness_details"][one.harness.name]["version"] or "–"
        agent = (one.harness.name + setting_of(one.labels), version, model_of(one.labels))
        cells.add_row(*map(cell, (*agent, counts["episodes"], counts["remaining"])))
    factors = map(count, (len(plan.scenarios), len(plan.cells), plan.order.trials), ("scenario", "agent", "trial"))
    screen.print(scenarios, cells)
    screen.print(cell(f"{plan.suite.name}: {' × '.join(factors)} = {count(plan.size, 'episode')}", "bold"))
    where = f"{about['remaining']} to run, in {run.folder}, with the sandbox {about['sandbox']}."
    screen.print(cell(f"{where} Nothing was run."), soft_wrap=True)


def carry_out(run: Run, *, jobs: int | None = None, ray: str | None = None) -> Listing:
    """Finish a run, with a progress bar where there is a terminal. Gives all its results, earlier ones too."""
    screen, size = Console(stderr=True), run.plan.size

    @cache
    def notify(notice: str) -> None:
        screen.print(cell(f"twinyard: {notice}", "yellow"), soft_wrap=True)

    counts = (MofNCompleteColumn(), "episodes", TextColumn("{task.description}", style="red"))
    columns = (BarColumn(), *counts, TimeElapsedColumn(), TimeRemainingColumn())
    progress = Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal)
    try:
        # The workers are forked before the bar has a thread.
        with run.started(notify, jobs=jobs, ray=ray) as results, progress:
            if (done := len(run.results)) == size:
                notify(f"The run in {run.folder} is finished. For another, name a new folder with --out.")
            elif done:
                notify(f"Resuming {run.folder}: {done} of {count(size, 'episode')} are done.")
            bar = progress.add_task("", total=size, completed=done)
            errors = sum(result["status"] == "error" for result in run.results)
            for result in results:
                errors += result["status"] == "error"
                progress.update(bar, advance=1, description=count(errors, "error") if errors else "")
    except (KeyboardInterrupt, MachineError, OSError):
        notify(f"{len(run.results)} of {count(size, 'episode')} are in {run.folder}. The same command resumes the run.")
        raise
    for model, served in run.description["served_models"].items():
        if served[1:]:
            notify(f"{model} was served as {listing(served)}. Each result names its own.")
    return run.results
