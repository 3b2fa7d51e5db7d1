"""One episode of a run, from its fork to its result. It is the same in the runner, a worker and a Ray node."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...scorer import results
from ...scorer.checks import Checks
from ...scorer.errors import BadInput
from ...scorer.evidence import Evidence
from ...scorer.files import Record, write_json
from ...scorer.verdict import Verdict, judge
from .. import episode
from ..sandboxes.sandbox import Sandbox
from .archive import compact, new_draft
from .plan import Job, Plan


class Played(NamedTuple):
    draft: Path
    result: Record


Crew = Callable[[Iterable[Job]], Iterator[Played]]
"""Plays episodes, and gives each as it ends."""


class Player:
    def __init__(self, plan: Plan, sandbox: Sandbox, folder: Path, notify: Callable[[str], None]) -> None:
        self._plan, self._sandbox, self._folder, self._notify = plan, sandbox, folder, notify
        self._base = plan.base(folder)

    def play(self, job: Job) -> Played:
        plan, draft = self._plan, new_draft(self._folder)
        stage, cell = plan.stage(plan.scenarios[job.scenario]), plan.cells[job.cell]
        episode.run(
            stage.snapshot,
            cell.harness.agent(stage.scenario, self._base),
            draft,
            self._sandbox,
            task=stage.checks.task,
            time_limit=plan.order.time_limit,
            notify=self._notify,
        )
        # Only now that the agent has ended do the checks come near it.
        write_json(draft / results.CHECKS, stage.checks.to_json())
        labels = {"suite": plan.suite.name, **cell.pair._asdict(), "trial": job.trial, "episode": job.episode}
        result = results.result(stage.checks, _verdict(stage.checks, draft), labels)
        write_json(draft / results.RESULT, result)
        compact(draft)
        return Played(draft, result)


def _verdict(checks: Checks, folder: Path) -> Verdict:
    try:
        return judge(checks, Evidence.load(folder))
    except BadInput as error:
        # A pattern can run out of time on what one agent wrote, which is no reason to lose the other episodes.
        return Verdict.withheld(str(error))
