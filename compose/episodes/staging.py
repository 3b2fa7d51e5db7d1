"""One episode of a scenario, by a harness."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...emulators.core.world import World
from ...scorer import results
from ...scorer.checks import Checks, Payment
from ...scorer.errors import BadInput
from ...scorer.evidence import Evidence
from ...scorer.files import Record, write_json
from ...scorer.state import State
from ...scorer.verdict import Verdict, judge
from ...seeds.scenario import Stage
from ..harnesses.harness import Harness, told
from ..mcp.attachment import McpAttachment
from ..sandboxes.agent import Agent
from ..sandboxes.sandbox import Sandbox
from . import direct, episode
from .attachment import Attachment
from .hidden_tests import HiddenTests
from .inventory import Inventory, named_by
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
        inventory=Inventory(props.files, harness.state, harness.guarded, named_by(stage.checks)),
        habits=harness.background,
        listen=listen,
        time_limit=time_limit,
        until=until,
        keeper=keeper,
        notify=notify,
    )


def score(checks: Checks, folder: Path, labels: Record, states: tuple[State, State] | None = None) -> Record:
    """The episode's result, kept in its folder. Only now that the agent has ended do the checks come near it."""
    write_json(folder / results.CHECKS, checks.to_json())
    try:
        verdict = judge(checks, Evidence.load(folder, states))
    except BadInput as error:
        # A pattern can run out of time on what one agent wrote, which is no reason to lose the other episodes.
        verdict = Verdict.withheld(str(error))
    write_json(folder / results.RESULT, result := results.result(checks, verdict, labels))
    return result


def has_paid(payment: Payment | None, world: World) -> bool:
    """A payment that went through ends the conversation."""
    if payment is None:
        return False
    calls = world.journal.entries(after=world.origin.manifest.seq, changing=True)
    return any((made["kind"], made["change"]) == (payment.kind, "added") for call in calls for made in call["changes"])


def _turns(stage: Stage, harness: Harness, base: Agent) -> list[Turn]:
    first = harness.agent(stage.scenario, base)
    later = harness.resume(stage.scenario, base) if harness.resume else first
    return [
        Turn(told(first if number == 1 else later, text), text, number, harness.answer)
        for conversation in ([stage.checks.task, *stage.props.turns], stage.props.restart)
        for number, text in enumerate(conversation, 1)
    ]
