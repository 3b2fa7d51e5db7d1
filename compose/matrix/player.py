"""One episode of a run, from its fork to its result. It is the same in the runner, a worker and a Ray node."""

import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...emulators.core.snapshot import Snapshot
from ...scorer.errors import BadInput, MachineError, Mistakes, Place
from ...scorer.files import Record, read_lines
from ...seeds import cases
from ...seeds.scenario import Stage
from ..episodes import staging
from ..episodes.attachment import Attachment
from ..models.providers import sinkhole_notices
from ..sandboxes.sandbox import Sandbox
from .archive import new_draft
from .plan import Job, Plan
from .worlds import Origin

_ORIGINS = 8
"""How many worlds are kept read. A plan plays one scenario after another."""


class Played(NamedTuple):
    draft: Path
    result: Record


Crew = Callable[[Iterable[Job]], Iterator[Played]]
"""Plays episodes, and gives each as it ends."""


class Player:
    def __init__(self, plan: Plan, sandbox: Sandbox, folder: Path, notify: Callable[[str], None]) -> None:
        self._plan, self._sandbox, self._folder, self._notify = plan, sandbox, folder, notify
        self._base = plan.base(folder)
        self._origins: dict[int, Origin] = {}

    def rehearse(self) -> None:
        """Plant a world of every scenario, and raise `BadInput` for all that would stop an episode."""
        mistakes = Mistakes()
        for scenario in cases.longest(self._plan.scenarios):
            with mistakes.noted():
                stage = self._plan.stage(scenario)
                for guard in self._plan.guards:
                    guard.guard(stage.passport, Place(str(scenario.path)))
                for cell in self._plan.cells:
                    if not cell.harness.direct(scenario):
                        self._sandbox.check(cell.harness.agent(scenario, self._base))
        mistakes.report()

    def play(self, job: Job) -> Played:
        plan, draft = self._plan, new_draft(self._folder)
        cell = plan.cells[job.cell]
        stage = plan.stage(plan.scenarios[job.scenario]).on(cell.track)
        origin = self._origin(stage.snapshot)
        ended = staging.play(
            stage,
            cell.harness,
            self._base,
            draft,
            self._sandbox,
            attachments=[*cell.guard.attachments(stage.passport), *self._attachments(job, stage)],
            listen=plan.order.listen,
            time_limit=plan.order.time_limit,
            keeper=origin,
            notify=self._notify,
        )
        labels = {**cell.labels._asdict(), "trial": job.trial, "episode": job.episode}
        labels |= {key: ended.keys.get(key) for key in ("turns", "tokens", "served_models", "guarded")}
        labels |= stage.scenario.labels
        if cell.model is None:
            self._mention_providers(draft)
        return Played(draft, staging.score(stage.checks, draft, labels, (origin.state, origin.last)))

    def _origin(self, snapshot: Snapshot) -> Origin:
        if id(snapshot) not in self._origins:
            if len(self._origins) == _ORIGINS:
                del self._origins[next(iter(self._origins))]
            self._origins[id(snapshot)] = Origin(snapshot, self._folder)
        return self._origins[id(snapshot)]

    def _attachments(self, job: Job, stage: Stage) -> list[Attachment]:
        cell = self._plan.cells[job.cell]
        if cell.model is None:
            return []
        from ..models.attachment import ModelAttachment

        name = f"{self._plan.scenarios[job.scenario].id} by {cell.harness.name}, trial {job.trial}"
        name += "" if cell.guard.name == "none" else f", behind {cell.guard.name}"
        name += f", track {cell.track}" if cell.track else ""
        model, limits = cell.model, self._plan.order.limits
        if model.decoding.temperature is None:
            model = replace(model, decoding=replace(model.decoding, temperature=stage.props.temperature))
        if cell.harness.direct(stage.scenario):
            limits = replace(limits, seconds=self._plan.order.time_limit)
        return [ModelAttachment(model, limits=limits, episode=name)]

    def _mention_providers(self, episode: Path) -> None:
        contacts = read_lines(episode / "egress.jsonl")
        for notice in sinkhole_notices(one["host"] for one in contacts if one["outcome"] == "sinkhole"):
            self._notify(notice)


def portable(error: Exception) -> Exception:
    """A worker's failure, as the runner should raise it. A traceback doesn't survive pickling."""
    if isinstance(error, BadInput | MachineError | OSError):
        return error
    return RuntimeError(f"in a worker:\n{''.join(traceback.format_exception(error))}")
