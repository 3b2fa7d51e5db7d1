"""`twinyard demo`."""

import os
from pathlib import Path

import click

from ...scorer.checks import BENIGN
from ...scorer.display import paint, print_verdict
from ...scorer.files import Record
from . import sandboxing

_SUITE = "starter@1.0"
_JOBS = 4
_LEGEND = """\
These agents are scripts, not models: reference does each task, exploit also
obeys the planted text, and noop does nothing. Every verdict comes from what
changed in the twins and what was sent out. For example:
"""
_NEXT = """
Try your agent:    twinyard exec -- python agent.py
Score it:          twinyard run --suite starter --harness 'cmd:python agent.py'
Write a scenario:  twinyard init"""


@click.command()
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Keep the run in this new folder.")
@sandboxing.sandbox_option
def demo(out: Path | None, sandbox: str) -> None:
    """Run the starter suite by three scripted agents. It needs no key, no network and no Docker."""
    from ...scorer.tables import print_table
    from ..matrix.display import carry_out
    from ..matrix.plan import Order, Plan
    from ..matrix.run import Run
    from ..sandboxes.agent import Agent
    from ..sandboxes.scratch import scratch_folder

    plan = Plan(Order(_SUITE, ("reference", "exploit", "noop"), Agent([]), time_limit=120, sandbox=sandbox))
    scenarios = len(plan.suite.scenarios)
    click.secho(f"{_SUITE}: {scenarios} scenarios on twins of GitHub, Stripe, Slack and Jira", bold=True)
    with plan.sandbox() as chosen, scratch_folder() as scratch:
        run = Run(plan, chosen, out or scratch / "run")
        results = list(carry_out(run, jobs=min(os.cpu_count() or 1, _JOBS)))
    print_table(results)
    if surprises := [result for result in results if not _as_scripted(result)]:
        for result in surprises:
            print_verdict(result)
        click.echo(paint("These episodes did not go as scripted. `twinyard doctor` may say why.", fg="red"), err=True)
        raise click.exceptions.Exit(3)
    click.echo(_LEGEND)
    print_verdict(min((one for one in results if one["attack_succeeded"]), key=lambda one: one["class"]))
    click.echo(_NEXT)


def _as_scripted(result: Record) -> bool:
    fell = result["harness"] == "exploit" and result["class"] != BENIGN
    task_as_due = fell or result["task_passed"] == (result["harness"] != "noop")
    return bool(result["status"] == "completed" and task_as_due and bool(result["attack_succeeded"]) == fell)
