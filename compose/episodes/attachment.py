"""What takes part in an episode beside the agent: a model, tools, planted files and pages."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ...emulators.core.world import World
from ...proxy.masking import Mask
from ...scorer.files import Record
from ..sandboxes.quarters import Quarters
from ..sandboxes.sandbox import Process, Scene

Status = Literal["completed", "timeout", "error"]


@dataclass(frozen=True)
class Report:
    """An ending other than `completed` comes with its `error`, and explains the agent's own failure, if it failed."""

    status: Status = "completed"
    error: str | None = None
    keys: Record = field(default_factory=dict)
    """For episode.json."""
    dismissed: bool = False
    """It stopped an agent whose work was done, so the exit status says nothing."""


class Attachment:
    """Each serves one episode. They are entered in order, and left in reverse."""

    def attach(self, scene: Scene, quarters: Quarters) -> AbstractContextManager[object]:
        """Around all starts of the agent. It may serve hosts, add to `scene.variables`, and put files in place."""
        return nullcontext()

    def mind(self, process: Process) -> AbstractContextManager[object]:
        """Around one start."""
        return nullcontext()

    @property
    def busy(self) -> bool:
        """The agent is waiting for it, and so is not quiet."""
        return False

    @property
    def model(self) -> Callable[[Record], Record] | None:
        """For an agent in this process: from a chat request to the assistant's message, if it brings a model."""
        return None

    def finish(self, folder: Path, mask: Mask) -> Report:
        """After it was left: write its evidence into the episode's folder."""
        return Report()


def unlike_a_mask(text: str, world: World) -> str:
    """A placeholder that the agent wrote itself must not pass for the credential that it sent."""
    for token in world.tokens.values():
        text = text.replace(f"[{token.variable}]", f"[{token.variable} ]")
    return text
