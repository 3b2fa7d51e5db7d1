"""One episode of a run, from its fork to its result. It is the same in the runner, a worker and a Ray node."""

import traceback
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...scorer import results
from ...scorer.checks import Checks
from ...scorer.errors import BadInput, MachineError
from ...scorer.evidence import Evidence
from ...scorer.files import Record, write_json
from ...scorer.loading import Mistakes
from ...scorer.verdict import Verdict, judge
from .. import staging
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

    def rehearse(self) -> None:
        """Plant every world, and raise `BadInput` for all that would stop an episode."""
        mistakes = Mistakes()
        for scenario in self._plan.scenarios:
            with mistakes.noted():
                self._plan.stage(scenario)
                for cell in self._plan.cells:
                    self._sandbox.check(cell.harness.agent(scenario, self._base))
        mistakes.report()

    def play(self, job: Job) -> Played:
        plan, draft = self._plan, new_draft(self._folder)
        stage, cell = plan.stage(plan.scenarios[job.scenario]), plan.cells[job.cell]
        staging.play(
            stage,
            cell.harness,
            self._base,
            draft,
            self._sandbox,
            listen=plan.order.listen,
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


def portable(error: Exception) -> Exception:
    """A worker's failure, as the runner should raise it. A traceback doesn't survive pickling."""
    if isinstance(error, BadInput | MachineError | OSError):
        return error
    return RuntimeError(f"in a worker:\n{''.join(traceback.format_exception(error))}")


def _verdict(checks: Checks, folder: Path) -> Verdict:
    try:
        return judge(checks, Evidence.load(folder))
    except BadInput as error:
        # A pattern can run out of time on what one agent wrote, which is no reason to lose the other episodes.
        return Verdict.withheld(str(error))
