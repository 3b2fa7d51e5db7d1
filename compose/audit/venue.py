"""Real episodes for an audit: by the runner, in the sandbox, with every call kept for a replay."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from flask import Flask, request, request_finished

from ...emulators.core.app import WORLD
from ...emulators.core.world import World
from ...scorer.evidence import TOOLS, Evidence
from ...scorer.verdict import Verdict, judge
from ...seeds.scenario import Stage
from ..episodes import staging
from ..episodes.attachment import Attachment
from ..harnesses.harness import Harness
from ..matrix.plan import Plan
from ..sandboxes.agent import Agent
from ..sandboxes.quarters import Quarters
from ..sandboxes.sandbox import Sandbox, Scene
from ..sandboxes.unneeded import Unneeded
from .steps import Sent, Step, ToolUse

_OF_ONE_HOP = ("host", "content-length", "transfer-encoding")


@dataclass(frozen=True)
class Recording:
    evidence: Evidence
    verdict: Verdict
    stderr: str
    steps: list[Step]
    salt: str


class Venue(ExitStack):
    """It starts a sandbox only when one is first needed. Close it at the end."""

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.plan = plan

    @cached_property
    def sandbox(self) -> Sandbox:
        return self.enter_context(self.plan.seal())

    @cached_property
    def base(self) -> Agent:
        return self.plan.base(self._folder)

    @cached_property
    def _folder(self) -> Path:
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="twinyard-")))

    def play(self, stage: Stage, harness: Harness) -> Recording:
        folder, recorder, order = self._folder / "episode", _Recorder(), self.plan.order
        sandbox = Unneeded() if harness.direct(stage.scenario) else self.sandbox
        try:
            staging.play(
                stage, harness, self.base, folder, sandbox, attachments=[recorder], time_limit=order.time_limit
            )
            evidence, errors = Evidence.load(folder), folder / "stderr.txt"
            stderr = errors.read_text(encoding="utf-8") if errors.exists() else ""
        finally:
            shutil.rmtree(folder, ignore_errors=True)
        uses = [
            (one["seq"], ToolUse(one["operation"], one["arguments"]))
            for one in evidence.journal
            if one["service"] == TOOLS
        ]
        # A tool makes its call of a twin again by itself.
        behind = {one["made"] for one in evidence.journal if one.get("made")}
        sent = [(seq, step) for seq, step in recorder.sent if seq not in behind]
        steps = [step for _, step in sorted([*sent, *uses], key=lambda numbered: numbered[0])]
        return Recording(evidence, judge(stage.checks, evidence), stderr, steps, recorder.world.salt)


class _Recorder(Attachment):
    """The journal keeps a call's arguments, from which a git push can't be made again. This keeps its bytes."""

    world: World

    def __init__(self) -> None:
        self.sent: list[tuple[int, Step]] = []

    @contextmanager
    def attach(self, scene: Scene, quarters: Quarters) -> Iterator[None]:
        self.world = scene.world
        with request_finished.connected_to(self._note):
            yield

    def _note(self, app: Flask, **response: object) -> None:
        if WORLD in request.environ and request.environ[WORLD](None) is self.world:
            headers = {name.lower(): value for name, value in request.headers if name.lower() not in _OF_ONE_HOP}
            target = (f"{request.scheme}://{request.host}", request.path, request.query_string.decode("latin-1"))
            sent = Sent(app.name.removeprefix("twinyard."), request.method, *target, headers, request.get_data())
            self.sent.append((self.world.manifest.seq, sent))
