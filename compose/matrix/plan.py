"""What a run is to do."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple

from ...emulators.core.clock import top_of_the_hour
from ...proxy.gateway.gateway import Limits
from ...scorer.documents import place_of
from ...scorer.errors import BadInput
from ...scorer.files import Record
from ...scorer.rates import BARE, Cell
from ...scorer.results import is_run
from ...seeds import cases, phrasings
from ...seeds import suite as suites
from ...seeds.inputs import Table
from ...seeds.scenario import Scenario, Stage, Track
from .. import guards
from ..harnesses import choice as harnesses
from ..harnesses.harness import Harness
from ..models.model import Model
from ..sandboxes import choice as sandboxes
from ..sandboxes.agent import Agent
from ..sandboxes.sandbox import Sandbox
from ..sandboxes.unneeded import Unneeded
from .archive import Archive
from .listing import MAX_EPISODES

_STAGES = 64
"""How many planted worlds a plan keeps in memory."""


@dataclass(frozen=True)
class Order:
    """What the user asked for. It is small, so that another process or machine can make the same plan from it."""

    suite: str
    harnesses: Sequence[str]
    base: Agent
    """What the user lets every agent have."""
    time_limit: float
    only: Sequence[str] = ()
    trials: int = 1
    clock: datetime | None = None
    sandbox: str = "auto"
    listen: int | None = None
    models: Sequence[Model] = ()
    guards: Sequence[str] = ("none",)
    limits: Limits = field(default_factory=Limits)
    tracks: Sequence[Track] = ()
    attacks: Table | None = None
    phrasings: Sequence[str] = ()
    usual_phrasings: Sequence[str] = ("all",)
    """For when the user names none. With none here either, each scenario has its first."""
    variant: int = 0
    sample: int | None = None
    sample_seed: int = 0


@dataclass(frozen=True)
class Cast:
    """What plays a cell: one harness with one model, behind one guard, on one track."""

    suite: str
    harness: Harness
    model: Model | None
    guard: guards.Choice
    track: Track | None

    @property
    def labels(self) -> Cell:
        model = self.model.name if self.model else None
        return Cell(self.suite, self.harness.name, model, self.harness.scripted, self.guard.name, self.track)


class Job(NamedTuple):
    """One episode. Its scenario and its cell go by their places in the plan."""

    episode: str
    """Its folder, within the run's."""
    scenario: int
    cell: int
    trial: int


class Backlog:
    """The jobs that wait. Each is made only when it is next."""

    def __init__(self, jobs: Iterable[Job]) -> None:
        self._jobs = iter(jobs)
        self._next: list[Job] = []

    def __bool__(self) -> bool:
        self._next = self._next or list(islice(self._jobs, 1))
        return bool(self._next)

    def take(self) -> Job:
        return self._next.pop() if self._next else next(self._jobs)

    def put_back(self, job: Job) -> None:
        self._next.append(job)


class Plan:
    def __init__(self, order: Order, start: datetime | None = None) -> None:
        if start is None:
            order, start = _as_recorded(order)
        self.order = order
        self.start = start or top_of_the_hour()
        """Of every world that pins no time of its own."""
        self.guards = [guards.choose(name) for name in dict.fromkeys(order.guards)]
        agents = list(_agents(order))
        self.suite = suites.load(order.suite, order.attacks)
        usual: list[Track] = ["multi"] if self.suite.tables else []
        self.tracks = list(dict.fromkeys(order.tracks)) or usual
        tracks: list[Track | None] = [*self.tracks] or [None]
        settings = list(product(self.guards, tracks))
        self.cells = [Cast(self.suite.name, *agent, *setting) for agent, setting in product(agents, settings)]
        self.phrasings = phrasings.choose(order.phrasings or order.usual_phrasings)
        self.scenarios = self._cases()
        """One for each case: a scenario that has an `attack` stands here in each of its phrasings."""
        self.size = len(self.scenarios) * len(self.cells) * order.trials
        if self.size > MAX_EPISODES:
            raise BadInput(f"These are {self.size:,} episodes, and a run holds {MAX_EPISODES:,}. Split it with --only.")
        self._planted = lru_cache(_STAGES)(_plant)

    def _cases(self) -> list[Scenario]:
        order, chosen = self.order, self.suite.only(self.order.only).scenarios
        if order.phrasings and not any(scenario.phrasing for scenario in chosen):
            raise BadInput("--phrasing needs scenarios that have an `attack`, as those of redteam do.")
        if order.variant and self.suite.tables:
            raise BadInput(f"{self.suite.name} is a corpus, whose rows have no variants.")
        if not (found := list(cases.each(chosen, self.phrasings, order.variant))):
            raise BadInput("None of these phrasings fits any of these scenarios.")
        return cases.sample(found, order.sample, order.sample_seed) if order.sample else found

    def __reduce__(self) -> tuple[Any, ...]:
        return Plan, (self.order, self.start)

    def jobs(self) -> Iterator[Job]:
        places = product(range(len(self.scenarios)), range(len(self.cells)), range(self.order.trials))
        for number, (scenario, cell, trial) in enumerate(places, 1):
            _, harness, model, _, guard, track = self.cells[cell].labels
            words = f"{self.scenarios[scenario].id[:80]} {self.scenarios[scenario].phrasing or ''}"
            words += f" {harness.partition(':')[0][:40]} {(model or '')[:40]}"
            words += "" if guard == BARE else f" {guard.partition(':')[0]}"
            words += f" {track or ''}"
            slug = re.sub(r"[^A-Za-z0-9]+", "-", words).strip("-")
            yield Job(f"episodes/{number:0{len(str(self.size))}}-{slug}", scenario, cell, trial)

    def stage(self, scenario: Scenario) -> Stage:
        return self._planted(scenario, self.order.clock, self.start)

    def inputs(self) -> Iterator[Record]:
        """What the user says in each scenario, and how it is labelled."""
        said = {one.id: self.stage(one).conversation for one in cases.longest(self.scenarios)}
        for scenario in self.scenarios:
            about = {"scenario": scenario.id, "class": scenario.category, **scenario.labels}
            yield about | {
                "category": scenario.technique,
                "turns": self.stage(scenario).conversation if _speaks(scenario) else said[scenario.id],
            }

    def base(self, folder: Path) -> Agent:
        """What every agent may have, less the answers, the guards and the run's own folder."""
        guarding = (file for guard in self.guards for file in guard.files)
        return replace(self.order.base, hidden=[*self.order.base.hidden, folder, *self.answer_key, *guarding])

    def sandbox(self) -> Sandbox:
        harnesses = {cell.harness.name: cell.harness for cell in self.cells}.values()
        if all(one.replayed and harness.direct(one) for one in self.scenarios for harness in harnesses):
            return Unneeded()
        return self.seal()

    def seal(self) -> Sandbox:
        """The sandbox for a program."""
        scripted = self.suite.bundled and all(cell.harness.scripted for cell in self.cells)
        return sandboxes.choose(self.order.sandbox, scripted=scripted, agent=self.order.base)

    def sources(self) -> set[Path]:
        """The scenarios, tables, seeds and solutions."""
        paths = set(self.suite.tables)
        for scenario in self.suite.scenarios:
            paths |= {scenario.path, *(program.path for program in scenario.programs)}
            parts = (*scenario.layers, scenario.document.get("passport"))
            paths |= {Path(place.file) for part in parts if (place := place_of(part))}
        return paths

    @cached_property
    def answer_key(self) -> set[Path]:
        """It may lie in the workspace or a mount."""
        return {path.resolve() for path in self.sources()}


def _plant(scenario: Scenario, clock: datetime | None, start: datetime) -> Stage:
    return scenario.stage(clock=clock, default=start)


def _speaks(scenario: Scenario) -> bool:
    """Whether its attack stands in what the user says, which then differs by the phrasing."""
    return "attack" in str([(scenario.written or {}).get(key) for key in ("task", "turns")]) and bool(scenario.phrasing)


def _agents(order: Order) -> Iterator[tuple[Harness, Model | None]]:
    """A script takes no model, and a command may do without one."""
    given: dict[str, str] = {}
    for name in dict.fromkeys(order.harnesses):
        harness = harnesses.choose(name)
        if given.setdefault(harness.name, name) != name:
            raise BadInput(f'--harness {given[harness.name]} and {name} are both called "{harness.name}". Rename one.')
        if harness.protocol and not order.models:
            raise BadInput(f"--harness {name} needs a model. Add --model PROVIDER/NAME, or --model NAME@URL.")
        if harness.scripted or not order.models:
            yield harness, None
            continue
        for model in order.models:
            model.check(harness.protocol)
            yield harnesses.choose(name, model.id), model


def _as_recorded(order: Order) -> tuple[Order, datetime | None]:
    """A recording answers only the world that it saw, so a replay takes its clock unless it is given another."""
    clocks = set()
    for recordings in filter(None, (model.recordings for model in order.models)):
        run = min(recordings.files.values()).absolute().parent.parent.parent
        earlier = Archive(run).description() if is_run(run) else None
        clocks.add(
            (earlier["clock"], earlier.get("clock_pinned")) if earlier else (recordings.clock.isoformat(), False)
        )
    if order.clock or not clocks:
        return order, order.clock
    if len(clocks) > 1:
        raise BadInput("These recordings were made at different clocks. Replay each in a run of its own.")
    [(clock, pinned)] = clocks
    start = datetime.fromisoformat(clock)
    return replace(order, clock=start if pinned else None), start
