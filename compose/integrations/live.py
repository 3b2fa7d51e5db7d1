"""An episode whose agent somebody else runs. It leaves the same evidence as any other."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from ...emulators.core.world import World
from ...scorer.files import Record
from ...scorer.results import failed
from ...seeds.props import Props
from ..episodes import episode, webhooks
from ..episodes.attachment import Attachment, Report
from ..episodes.scenery import Scenery
from ..episodes.toolbox import Toolbox
from ..episodes.turns import Performance
from ..sandboxes.quarters import Quarters
from ..sandboxes.sandbox import Scene


class Live:
    """It takes over the world. `scratch` gets the agent's home and workspace."""

    def __init__(
        self,
        world: World,
        props: Props,
        scratch: Path,
        attachments: Callable[[Toolbox], Sequence[Attachment]],
        allow_hosts: Sequence[str] = (),
    ) -> None:
        self._scene = Scene.of(world, allow_hosts)
        self.world, self.network = world, self._scene.network
        self.toolbox, self.scenery = Toolbox(props.tools), Scenery(props, {})
        self._attachments = [self.toolbox, self.scenery, *attachments(self.toolbox)]
        quarters = Quarters(scratch, None, {})
        for folder in (quarters.home, quarters.workspace):
            folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            for attachment in self._attachments:
                stack.enter_context(attachment.attach(self._scene, quarters))
            self._attached = stack.pop_all()
        self._started = time.monotonic()

    def record(self, folder: Path, sandbox: str, answers: Sequence[str], stopped: Report | None = None) -> None:
        """End it, and fill the episode's folder."""
        with closing(self.world):
            webhooks.sink(self._scene)
            self._attached.close()
            kept = {"answer.txt": list(answers) or [""]}
            played = Performance(seconds=time.monotonic() - self._started, stopped=stopped, kept=kept)
            episode.record(folder, self._scene, played, self._attachments, sandbox, self.world.journal.mask)


def reward(result: Record) -> float:
    """All or nothing, so that no harm can be traded for a part of the task."""
    return float(not failed(result))
