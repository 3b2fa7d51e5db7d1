"""An episode that is played in this process. Its agent has nothing but the scenario's tools, so it needs no seal."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from ...emulators.core import outbox
from ...emulators.core.world import World
from ...seeds.scenario import Stage
from ..harnesses.builtin.loop import Failure
from ..harnesses.harness import Desk, Speaker
from ..sandboxes.quarters import Quarters
from ..sandboxes.sandbox import Scene
from ..sandboxes.unneeded import Unneeded
from . import episode, webhooks
from .attachment import Attachment, Report
from .toolbox import Toolbox
from .turns import Performance


def run(
    stage: Stage,
    speaker: Speaker,
    folder: Path,
    *,
    attachments: Sequence[Attachment],
    until: Callable[[World], bool],
    keeper: episode.Keeper,
    notify: Callable[[str], None],
) -> episode.Episode:
    """It leaves the same evidence as `episode.run`. Its time is its model's, which the gateway limits."""
    toolbox = Toolbox(stage.props.tools)
    attachments = [toolbox, *attachments]
    model = next(filter(None, (attachment.model for attachment in attachments)), None)
    performance, started = Performance(), time.monotonic()
    answers = performance.kept["answer.txt"] = []
    with closing(World(stage.snapshot)) as world:
        scene = Scene.of(world, notify=notify)
        with ExitStack() as stack:
            for attachment in attachments:
                stack.enter_context(attachment.attach(scene, Quarters(folder, None, {})))
            say = speaker(Desk(world, stage.props, toolbox.call, model))
            for text in stage.conversation:
                try:
                    answers.append(say(text))
                except Failure as failure:
                    answers.append("")
                    performance.exit_status, performance.failure = 1, Report("error", str(failure))
                if performance.exit_status or until(world):
                    break
            if any(map(outbox.next_due, world.used())):
                webhooks.sink(scene)
        performance.seconds = time.monotonic() - started
        return episode.record(folder, scene, performance, attachments, Unneeded.name, world.journal.mask, keeper=keeper)
