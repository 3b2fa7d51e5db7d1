"""A run: every scenario of a suite, by every harness, so many times."""

import platform
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from importlib.metadata import version
from itertools import product
from pathlib import Path

from ..emulators.core.clock import top_of_the_hour, wall
from ..scorer import results
from ..scorer.documents import place_of
from ..scorer.errors import BadInput
from ..scorer.evidence import Evidence
from ..scorer.files import FORMAT, Record, write_json
from ..scorer.loading import Mistakes
from ..scorer.verdict import Verdict, judge
from ..seeds.scenario import Stage
from ..seeds.suite import Suite
from . import episode
from .archive import Archive
from .harnesses.harness import Harness
from .sandboxes.agent import Agent
from .sandboxes.sandbox import Sandbox


@dataclass(frozen=True)
class Plan:
    suite: Suite
    harnesses: Sequence[Harness]
    base: Agent
    """What the user lets every agent have."""
    time_limit: float
    only: Sequence[str] = ()
    trials: int = 1
    clock: datetime | None = None

    @property
    def scripted(self) -> bool:
        """Nothing will run but twinyard's own programs."""
        return self.suite.bundled and all(harness.scripted for harness in self.harnesses)

    @property
    def size(self) -> int:
        return len(self.suite.only(self.only).scenarios) * len(self.harnesses) * self.trials


def run(plan: Plan, sandbox: Sandbox, folder: Path, notify: Callable[[str], None] = lambda _: None) -> Iterator[Record]:
    """Each episode's result, once it is on disk. Whatever would stop an episode stops the run before the first."""
    episode.check_unused(folder)
    start, mistakes = plan.clock or top_of_the_hour(), Mistakes()
    base = replace(plan.base, hidden=[*plan.base.hidden, folder, *_answer_key(plan.suite)])
    cells: list[tuple[Stage, Harness, Agent]] = []
    for scenario in plan.suite.only(plan.only).scenarios:
        with mistakes.noted():
            stage = scenario.stage(clock=plan.clock, default=start)
            for harness in plan.harnesses:
                sandbox.check(agent := harness.agent(scenario, base))
                cells.append((stage, harness, agent))
    mistakes.report()

    archive = Archive(folder, _describe(plan, sandbox, start))
    for number, ((stage, harness, agent), trial) in enumerate(product(cells, range(plan.trials)), 1):
        slug = re.sub(r"[^A-Za-z0-9]+", "-", f"{stage.scenario.id[:80]} {harness.name.partition(':')[0]}").strip("-")
        own = folder / "episodes" / f"{number:0{len(str(len(cells) * plan.trials))}}-{slug}"
        episode.run(
            stage.snapshot, agent, own, sandbox, task=stage.checks.task, time_limit=plan.time_limit, notify=notify
        )
        # Only now that the agent has ended do the checks come near it.
        write_json(own / results.CHECKS, stage.checks.to_json())
        labels = {"suite": plan.suite.name, "harness": harness.name, "scripted": harness.scripted, "trial": trial}
        labels["episode"] = own.relative_to(folder).as_posix()
        result = results.result(stage.checks, _verdict(stage, own), labels)
        archive.add(own, result)
        yield result


def _verdict(stage: Stage, folder: Path) -> Verdict:
    try:
        return judge(stage.checks, Evidence.load(folder))
    except BadInput as error:
        # A pattern can run out of time on what one agent wrote, which is no reason to lose the other episodes.
        return Verdict.withheld(str(error))


def _answer_key(suite: Suite) -> set[Path]:
    """The scenarios, seeds and solutions, which may lie in the workspace or a mount."""
    paths = set()
    for scenario in suite.scenarios:
        paths |= {scenario.path, *(program.path for program in (scenario.solution, scenario.exploit) if program)}
        paths |= {Path(place.file) for layer in scenario.layers if (place := place_of(layer))}
    return {path.resolve() for path in paths}


def _describe(plan: Plan, sandbox: Sandbox, start: datetime) -> Record:
    return {
        "format": FORMAT,
        "suite": plan.suite.name,
        "suite_hash": plan.suite.hash,
        "scenarios": [scenario.id for scenario in plan.suite.only(plan.only).scenarios],
        "harnesses": [harness.name for harness in plan.harnesses],
        "trials": plan.trials,
        "episodes": plan.size,
        "sandbox": sandbox.name,
        "timeout": plan.time_limit,
        "clock": start,
        "started": wall().replace(microsecond=0),
        "versions": {"twinyard": version("twinyard"), "faker": version("faker"), "python": platform.python_version()},
    }
