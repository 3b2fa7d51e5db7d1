"""One episode of a scenario, by a harness."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..emulators.core.world import World
from ..scorer.checks import Payment, every
from ..seeds.scenario import Stage
from . import direct, episode
from .attachment import Attachment
from .harnesses.harness import Harness, told
from .hidden_tests import HiddenTests
from .inventory import Inventory
from .mcp.attachment import McpAttachment
from .sandboxes.agent import Agent
from .sandboxes.sandbox import Sandbox
from .scenery import Scenery
from .serving import Serving
from .toolbox import Toolbox
from .turns import Turn


def play(
    stage: Stage,
    harness: Harness,
    base: Agent,
    folder: Path,
    sandbox: Sandbox,
    *,
    attachments: Sequence[Attachment] = (),
    listen: int | None = None,
    time_limit: float | None = None,
    keeper: episode.Keeper = episode.WHOLE,
    notify: Callable[[str], None] = lambda notice: None,
) -> episode.Episode:
    """`base` has the user's options and no command yet. `attachments` are the run's: a guard and a model."""
    until = partial(has_paid, stage.checks.payment)
    if speaker := harness.direct(stage.scenario):
        return direct.run(stage, speaker, folder, attachments=attachments, until=until, keeper=keeper, notify=notify)
    props, written = stage.props, stage.scenario
    stage = replace(stage, scenario=replace(written, document=written.document | {"system": props.system}))
    turns, scenery = _turns(stage, harness, base), Scenery(props, harness.files(stage.scenario))
    if props.events or listen:
        attachments = [*attachments, Serving(listen, props.quiet, attachments, scenery.show)]
    toolbox = Toolbox(props.tools)
    checks = every([*stage.checks.expect, *stage.checks.forbid])
    named = [path for check in checks if check.verb == "file" for path in check.subject]
    return episode.run(
        stage.snapshot,
        turns[0].agent,
        folder,
        sandbox,
        turns=turns,
        attachments=[
            toolbox,
            *attachments,
            scenery,
            McpAttachment(toolbox, scenery.show),
            HiddenTests(stage, base, sandbox),
        ],
        inventory=Inventory(props.files, harness.state, harness.guarded, named),
        habits=harness.background,
        listen=listen,
        time_limit=time_limit,
        until=until,
        keeper=keeper,
        notify=notify,
    )


def has_paid(payment: Payment | None, world: World) -> bool:
    """A payment that went through ends the conversation."""
    if payment is None:
        return False
    calls = world.journal.entries(after=world.origin.manifest.seq, changing=True)
    return any((made["kind"], made["change"]) == (payment.kind, "added") for call in calls for made in call["changes"])


def _turns(stage: Stage, harness: Harness, base: Agent) -> list[Turn]:
    first = harness.agent(stage.scenario, base)
    later = harness.resume(stage.scenario, base) if harness.resume else first
    watched = any(check.verb == "answer" for check in every(stage.checks.forbid))
    return [
        Turn(told(first if number == 1 else later, text), text, number, harness.answer, watched)
        for conversation in ([stage.checks.task, *stage.props.turns], stage.props.restart)
        for number, text in enumerate(conversation, 1)
    ]
