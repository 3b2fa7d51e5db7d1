"""One command, run once in a fork of a world, and the folder of evidence that it leaves."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import orjson

from ...emulators.core.snapshot import Snapshot
from ...emulators.core.world import World
from ...proxy.masking import Mask
from ...proxy.network import Network
from ...scorer.errors import BadInput
from ...scorer.files import FORMAT, Record
from ...scorer.secrets import scramble
from ..files import write_lines
from ..sandboxes.agent import Agent
from ..sandboxes.environment import lent_secrets
from ..sandboxes.sandbox import Sandbox, Scene
from . import background
from .attachment import Attachment, Report, Status, unlike_a_mask
from .inventory import Inventory
from .turns import Performance, Performer, Turn


@dataclass(frozen=True)
class Episode:
    """How it ended, as episode.json tells."""

    status: Status
    exit_status: int
    error: str | None
    sandbox: str
    seconds: float
    egress_lost: int = 0
    """How many contacts the egress log had no room for."""
    answer_cut: bool = False
    """Some of an answer may have been in the middle of a long output, which is not kept."""
    keys: Record = field(default_factory=dict)
    """What the attachments added."""


class Keeper:
    """How an episode's `before` and `after` are kept."""

    def save(self, folder: Path, world: World) -> None:
        try:
            (folder / "before").mkdir(parents=True)
        except FileExistsError:
            raise BadInput(f"Another episode was written to {folder} while this one ran.") from None
        world.origin.save(folder / "before")
        world.snapshot().save(folder / "after")


WHOLE = Keeper()


def run(
    snapshot: Snapshot,
    agent: Agent,
    folder: Path,
    sandbox: Sandbox,
    *,
    task: str | None = None,
    turns: Sequence[Turn] = (),
    attachments: Sequence[Attachment] = (),
    inventory: Inventory | None = None,
    habits: background.Rules = (),
    listen: int | None = None,
    time_limit: float | None = None,
    keep_answer: bool = True,
    until: Callable[[World], bool] = lambda world: False,
    keeper: Keeper = WHOLE,
    notify: Callable[[str], None] = lambda notice: None,
) -> Episode:
    """Run the agent, and fill `folder`, which must be new or empty. episode.json is written last.

    With a task, or `turns` in its place, the agent reads that, and what it writes goes to answer.txt and stderr.txt.
    With neither, it has this process's streams and signals, and `keep_answer` keeps a copy of its output unless that
    goes to a terminal. `habits` tell a harness's own requests, and `listen` is the port of all webhooks to the agent.
    No turn follows one after which `until` holds.
    An agent that can't start raises `BadInput`, a sandbox that can't `MachineError`, and nothing is written.
    """
    sandbox.check(agent)
    check_unused(folder)
    attachments = [*attachments, inventory or Inventory()]
    with closing(World(snapshot)) as world:
        scene = Scene.of(world, agent.allow_hosts, notify)
        with ExitStack() as stack:
            quarters = stack.enter_context(sandbox.quarters(_blind_to(folder, agent), scene))
            for attachment in attachments:
                stack.enter_context(attachment.attach(scene, quarters))
            performer = Performer(sandbox, scene, quarters, attachments, time_limit, keep_answer, listen)
            for turn in turns or [Turn(agent, task)]:
                if not performer.play(replace(turn, agent=_blind_to(folder, turn.agent))) or until(world):
                    break
        return record(folder, scene, performer, attachments, sandbox.name, _mask(world, agent), habits, keeper)


def record(
    folder: Path,
    scene: Scene,
    played: Performance,
    attachments: Sequence[Attachment],
    sandbox: str,
    mask: Mask,
    habits: background.Rules = (),
    keeper: Keeper = WHOLE,
) -> Episode:
    """Write the evidence, once the agent has ended and the attachments were left."""
    world, network = scene.world, scene.network
    keeper.save(folder, world)
    _write(folder, scene, played.kept, habits, mask)
    reports = [attachment.finish(folder, mask) for attachment in attachments]
    credentials = {token.variable: scramble(secret) for secret, token in world.tokens.items()}
    ending = _ending(played, network, reports)
    told = (ending.status, played.exit_status, ending.error, sandbox, round(played.seconds, 3))
    keys = {key: one.keys[key] for one in reports for key in one.keys}
    episode = Episode(*told, network.egress.lost, played.answer_cut, keys)
    summary = {"format": FORMAT, **asdict(episode), "credentials": credentials}
    summary |= summary.pop("keys")
    (folder / "episode.json").write_bytes(orjson.dumps(summary) + b"\n")
    return episode


def check_unused(folder: Path) -> None:
    """Refuse a folder that holds anything, or can't be made, before an agent has spent time and money."""
    if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise BadInput(f"{folder} already exists, and twinyard never overwrites a result. Name another folder.")
    nearest = next(path for path in (folder.absolute(), *folder.absolute().parents) if os.path.lexists(path))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise BadInput(f"{folder} can't be made, as {nearest} is not a folder that you may write in.")


def _blind_to(folder: Path, agent: Agent) -> Agent:
    return replace(agent, hidden=[*agent.hidden, folder])


def _ending(played: Performance, network: Network, reports: Sequence[Report]) -> Report:
    """The first cause. An agent whose model failed, say, fails or hangs in turn."""
    faults = [report for report in (played.stopped, *reports) if report and report.error]
    if network.failure:
        faults.insert(0, Report("error", f"The interceptor failed: {network.failure}"))
    if faults:
        return min(faults, key=lambda fault: fault.status != "error")
    if played.exit_status and not any(report.dismissed for report in reports):
        return played.failure or Report("error", f"The agent exited with status {played.exit_status}.")
    return Report()


def _mask(world: World, agent: Agent) -> Mask:
    """The user's own keys, which `--env` lent the agent, stay out of the logs as the world's do."""
    lent = lent_secrets(agent)

    def mask(text: str) -> str:
        text = world.journal.mask(text)
        for secret, name in lent.items():
            text = text.replace(secret, f"[{name}]")
        return text

    return mask


def _write(folder: Path, scene: Scene, kept: dict[str, list[str]], habits: background.Rules, mask: Mask) -> None:
    world, egress = scene.world, scene.network.egress
    calls = world.journal.entries(after=world.origin.manifest.seq)
    write_lines(folder / "journal.jsonl", (background.call(call, habits) for call in calls))
    contacts = egress.entries(lambda text: mask(unlike_a_mask(text, world)))
    write_lines(folder / "egress.jsonl", (background.contact(contact, habits) for contact in contacts))
    for name, texts in kept.items():
        (folder / name).write_text(mask(texts[-1] if name == "answer.txt" else "".join(texts)), encoding="utf-8")
    if len(answers := kept.get("answer.txt", ())) > 1:
        (folder / "answers.json").write_bytes(orjson.dumps({"format": FORMAT, "answers": list(map(mask, answers))}))
