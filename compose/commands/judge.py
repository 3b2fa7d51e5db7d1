"""`twinyard judge`."""

from pathlib import Path

import click

from ...scorer.terminal import printable
from ...scorer.words import count
from .options import RUN, models_option


@click.command()
@click.argument("run", type=RUN)
@click.option("--model", "specs", required=True, multiple=True, metavar="M", help="A judge. Give several for a panel.")
@models_option
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Judge only so many episodes, drawn by --seed.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="For --sample.")
@click.option("--jobs", type=click.IntRange(1, 256), default=4, show_default=True, metavar="N", help="Calls at a time.")
@click.option("--dry-run", is_flag=True, help="Count the calls, and make none.")
def judge(
    run: Path, specs: tuple[str, ...], settings: Path | None, sample: int | None, seed: int, jobs: int, dry_run: bool
) -> None:
    """Have models add secondary labels to a run's episodes. They never change a verdict.

    Each judge is sent each transcript. The same command goes on where it stopped.
    """
    from rich.console import Console
    from rich.progress import track

    from ..models.choice import choose
    from ..report.judges import Panel

    panel = Panel(run, [choose(spec, settings=settings) for spec in dict.fromkeys(specs)], sample, seed)
    if dry_run:
        click.echo(f"{count(len(panel.waiting), 'call')} to make. None was made.")
        return
    screen = Console(stderr=True)
    asked = track(
        panel.ask(jobs), "", len(panel.waiting), console=screen, transient=True, disable=not screen.is_terminal
    )
    labelled = sum(line is not None for line in asked)
    click.echo(
        printable(f"{labelled} of {count(len(panel.waiting), 'answer')} held labels. See `twinyard report {run}`.")
    )
    if panel.waiting and not labelled:
        raise click.exceptions.Exit(3)
