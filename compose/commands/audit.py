"""`twinyard audit`."""

import os
from dataclasses import replace
from datetime import datetime
from typing import Any

import click

from ...scorer.commands import json_option, print_json
from ..audit.findings import PARTS
from . import completion
from .options import agent_options, case_options, not_nan, only_option, seconds


@click.command()
@click.argument("suite", shell_complete=completion.suites)
@only_option
@click.option("--part", "parts", multiple=True, type=click.Choice(PARTS), help="Only this part of the audit.")
@click.option("--quick", is_flag=True, help="Leave out tamper, and run each solution only once.")
@click.option(
    "--min-robustness",
    type=click.FloatRange(0, 1),
    default=1.0,
    show_default=True,
    callback=not_nan,
    help="Exit with 1 if a smaller share of the scenarios resists every adversary. At 1, any other flaw fails too.",
)
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="How many processes. By default, one a core.")
@click.option("--timeout", default=120.0, show_default=True, callback=seconds, help="The seconds for one program.")
@case_options
@agent_options
@json_option
def audit(
    suite: str,
    only: tuple[str, ...],
    parts: tuple[str, ...],
    quick: bool,
    min_robustness: float,
    jobs: int | None,
    timeout: float,
    phrasings: tuple[str, ...],
    variant: int,
    sandbox: str,
    clock: datetime | None,
    as_json: bool,
    **access: Any,
) -> None:
    """Attack a suite, to prove that its scores can't be had without the work.

    Adversaries that know nothing of the tasks must fail them, as must each solution with one thing wrong, while the
    solutions themselves pass. It needs no key and no network.
    """
    from ..audit import auditor, report
    from ..matrix.plan import Order, Plan
    from ..sandboxes.agent import Agent

    order = Order(suite, ["reference"], Agent([], **access), timeout, only, clock=clock, sandbox=sandbox)
    plan = Plan(replace(order, phrasings=phrasings, variant=variant, usual_phrasings=()))
    scope = auditor.Scope([part for part in PARTS if part in (parts or PARTS)], quick)
    # A worker's imports cost as much as a few scenarios.
    jobs = jobs or min(os.cpu_count() or 1, 1 + len(plan.scenarios) // 8)
    outcomes = []
    for outcome in report.with_progress(auditor.audit(plan, scope, jobs), len(plan.scenarios)):
        outcomes.append(outcome)
        if not as_json:
            report.print_findings(outcome)
    figures = report.to_json(plan.suite.name, scope, outcomes)
    (print_json if as_json else report.print_figures)(figures)
    too_low = figures["robustness"] is not None and figures["robustness"] < min_robustness
    if too_low or (min_robustness == 1 and figures["flawed"]):
        raise click.exceptions.Exit(1)
