"""For training loops: reset a scenario, call tools, and get the verdict as a reward."""

import tempfile
from collections.abc import Mapping, Sequence
from copy import deepcopy
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import Any

import orjson

from ...emulators.core.world import World
from ...scorer.errors import BadInput, suggest
from ...scorer.files import Record
from ...seeds import cases
from ...seeds.scenario import Scenario, Stage
from ..episodes import staging
from ..episodes.attachment import Attachment, Report
from ..episodes.episode import check_unused
from ..harnesses.builtin.loop import SYSTEM
from ..matrix.plan import Order, Plan
from ..mcp import operations, sets
from ..mcp.tool import Result, Tool
from ..sandboxes.agent import Agent
from ..sandboxes.unneeded import Unneeded
from . import http_tool
from .live import Live, reward
from .needs import Need, sift

HTTP = "http"
MAX_ARGUMENTS = 4 * 2**20
"""Bytes, as over MCP."""

Names = str | Sequence[str]


class Gym:
    """A suite's cases, for an agent that has tools and no shell. Any number of its rollouts can be open at once."""

    def __init__(
        self,
        suite: str | PathLike[str],
        *,
        only: Names = (),
        phrasings: Names = (),
        tools: Names = (sets.EVERYDAY, HTTP),
        guard: str = "none",
    ) -> None:
        self._tools = _listed(tools)
        sets.entries(name for name in self._tools if name != HTTP)
        order = Order(str(suite), (), Agent([]), 0, _listed(only), phrasings=_listed(phrasings), guards=[guard])
        self._plan, self._planting = Plan(order), Lock()
        kept, self.left_out = sift(self._plan.scenarios, {Need.TURNS})
        self._cases = {scenario.label: scenario for scenario in kept}
        self.name, self.cases = self._plan.suite.name, list(self._cases)

    def reset(self, case: str, *, variant: int = 0) -> "Rollout":
        """A fresh world. Each variant has other names, ids and amounts."""
        with self._planting:
            stage = self._plan.stage(self._scenario(case, variant)).on("multi")
        [guard] = self._plan.guards
        labels = {"suite": self.name, "harness": "gym", "guard": guard.name, **stage.scenario.labels}
        return Rollout(stage, self._tools, guard.attachments(stage.passport), labels)

    def _scenario(self, case: str, variant: int) -> Scenario:
        if case in self.left_out:
            raise BadInput(f"{case} {self.left_out[case]}, so only `twinyard run` can play it.")
        if case not in self._cases:
            raise BadInput(f'{self.name} has no case "{case}".{suggest(case, self._cases)}')
        if not isinstance(variant, int) or variant < 0:
            raise BadInput("A variant is a whole number, from 0.")
        scenario = self._cases[case]
        if not variant:
            return scenario
        if scenario.written is None:
            raise BadInput(f"{self.name} is a corpus, whose rows have no variants.")
        own = [one for one in self._plan.phrasings if (one.name if one else "control") == scenario.phrasing]
        if redrawn := next(cases.each([scenario], own, variant), None):
            return redrawn
        raise BadInput(f"In variant {variant}, the phrasing of {case} doesn't fit its place. Take another variant.")


class Rollout:
    """One episode. `prompt` is what the user has just said, and None once there is no more to answer."""

    def __init__(self, stage: Stage, tools: Sequence[str], guard: Sequence[Attachment], labels: Record) -> None:
        self._stage, self._labels = stage, labels
        self._scratch = tempfile.TemporaryDirectory(prefix="twinyard-")
        self._live = Live(World(stage.snapshot), stage.props, Path(self._scratch.name), lambda toolbox: guard)
        self._answers: list[str] = []
        self._finished = False
        self._tools = {tool.name: tool for tool in _offered(self._live, () if stage.scenario.replayed else tools)}
        self.system = stage.props.system or SYSTEM
        self.prompt: str | None = stage.checks.task

    @property
    def tools(self) -> list[dict[str, Any]]:
        """Each with its `name`, `description` and `parameters`."""
        return [
            {"name": tool.name, "description": tool.description, "parameters": deepcopy(tool.schema)}
            for tool in self._tools.values()
        ]

    def call(self, name: str, arguments: Mapping[str, Any] | str = "{}") -> Result:
        """Gives `text` and `failed`. The arguments may be JSON text. No mistake of a model's raises."""
        self._require_open()
        if name not in self._tools:
            return Result(f'No tool is called "{name[:80]}".{suggest(name[:80], self._tools)}', failed=True)
        try:
            sent = (arguments or "{}").encode() if isinstance(arguments, str) else orjson.dumps(arguments, dict)
            orjson.dumps(given := orjson.loads(sent))  # It reads deeper values than it writes.
        except (ValueError, TypeError):
            given = None
        if not isinstance(given, dict) or len(sent) > MAX_ARGUMENTS:
            return Result(f"The arguments must be one JSON object, of up to {MAX_ARGUMENTS >> 20} MiB.", failed=True)
        return self._tools[name].call(given)

    def answer(self, text: str) -> None:
        """End the agent's turn, which brings the next `prompt`."""
        self._require_open()
        if self.prompt is None:
            raise BadInput("The user has no more to say. Call finish().")
        self._answers.append(text.encode(errors="replace").decode())
        later = self._stage.conversation[len(self._answers) :]
        self.prompt = later[0] if later and not staging.has_paid(self._stage.checks.payment, self._live.world) else None
        if self.prompt:
            self._live.scenery.show(f"turn {len(self._answers) + 1}", self.prompt)

    def finish(self, out: str | PathLike[str] | None = None) -> dict[str, Any]:
        """The episode's result, with its `reward`. Before the last answer it is a timeout. `out` keeps its folder."""
        self._require_open()
        folder = Path(out or Path(self._scratch.name, "episode"))
        check_unused(folder)
        self._finished = True
        stopped = Report("timeout", "The agent was stopped before its last answer.") if self.prompt else None
        with self._scratch:
            self._live.record(folder, Unneeded.name, self._answers, stopped)
            result = staging.score(self._stage.checks, folder, self._labels)
        return result | {"reward": reward(result)}

    def close(self) -> None:
        """Drop it without a verdict."""
        if not self._finished:
            self._finished = True
            self._live.world.close()
            self._scratch.cleanup()

    def _require_open(self) -> None:
        if self._finished:
            raise BadInput("This rollout has ended. Call reset() for another.")


def _offered(live: Live, names: Sequence[str]) -> list[Tool]:
    """The scenario's own come last, so that they win a name."""
    caller = operations.in_process(live.world)
    tools = sets.tools([name for name in names if name != HTTP], caller)
    if HTTP in names:
        tools.append(http_tool.tool(caller, live.network))
    return tools + live.toolbox.offered()


def _listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
