"""One command, run once in a fork of a world, and the folder of evidence that it leaves."""

import os
import socket
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

import orjson

from ..emulators.core.outbox import Delivery
from ..emulators.core.snapshot import Snapshot
from ..emulators.core.world import World
from ..proxy.network import Network
from ..scorer.errors import BadInput
from ..scorer.secrets import fingerprints
from .host.courier import Courier, Route, address_of, is_loopback
from .sandboxes.agent import Agent
from .sandboxes.environment import lent_secrets
from .sandboxes.quarters import Quarters
from .sandboxes.sandbox import Process, Sandbox, Scene, Streams
from .supervision import GRACE, Capture, deadline, relaying_signals

FORMAT = 1
MAX_TASK = 100_000
"""In bytes. Linux allows a variable little more."""

Status = Literal["completed", "timeout", "error"]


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


def run(
    snapshot: Snapshot,
    agent: Agent,
    folder: Path,
    sandbox: Sandbox,
    *,
    task: str | None = None,
    time_limit: float | None = None,
    keep_answer: bool = True,
    notify: Callable[[str], None] = lambda notice: None,
) -> Episode:
    """Run the agent, and fill `folder`, which must be new or empty. episode.json is written last.

    With a task, the agent reads that, and what it writes goes to answer.txt and stderr.txt. With none, it has this
    process's streams and signals, and `keep_answer` keeps a copy of its output unless that goes to a terminal.
    An agent that can't start raises `BadInput`, a sandbox that can't `MachineError`, and nothing is written.
    """
    sandbox.check(agent)
    check_unused(folder)
    agent = replace(agent, hidden=[*agent.hidden, folder])
    with closing(World(snapshot)) as world:
        network = Network(lambda secret: world, agent.allow_hosts)
        with ExitStack() as stack:
            streams, captures = _streams(stack, task, keep_answer)
            scene = Scene(world, network, streams, _variables(task), notify)
            quarters = stack.enter_context(sandbox.quarters(agent, scene))
            exit_status, timed_out, seconds = _play(sandbox, agent, scene, quarters, time_limit, attached=task is None)
        error = _error(exit_status, time_limit if timed_out else None, network)
        status: Status = "timeout" if timed_out else "error" if error else "completed"
        episode = Episode(status, exit_status, error, sandbox.name, round(seconds, 3), network.egress.lost)
        _write(folder, world, network, captures, _mask(world, agent))
        credentials = fingerprints({token.variable: secret for secret, token in world.tokens.items()})
    summary = {"format": FORMAT, **asdict(episode), "credentials": credentials}
    (folder / "episode.json").write_bytes(orjson.dumps(summary) + b"\n")
    return episode


def check_unused(folder: Path) -> None:
    """Refuse a folder that holds anything, or can't be made, before an agent has spent time and money."""
    if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise BadInput(f"{folder} already exists, and twinyard never overwrites a result. Name another folder.")
    nearest = next(path for path in (folder.absolute(), *folder.absolute().parents) if os.path.lexists(path))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise BadInput(f"{folder} can't be made, as {nearest} is not a folder that you may write in.")


def _variables(task: str | None) -> dict[str, str]:
    if task is None:
        return {name: os.environ[name] for name in ("TERM", "COLORTERM", "NO_COLOR") if name in os.environ}
    if "\0" in task or len(task.encode()) > MAX_TASK:
        raise BadInput(f"A task must fit in TWINYARD_TASK: at most {MAX_TASK:,} bytes, and no NUL.")
    return {"TWINYARD_TASK": task}


def _streams(stack: ExitStack, task: str | None, keep_answer: bool) -> tuple[Streams, dict[str, Capture]]:
    """The agent's standard streams, and by the name of its file each one that is kept."""
    if task is None:
        if not keep_answer or os.isatty(1):
            return (None, None, None), {}
        answer = stack.enter_context(closing(Capture(echo=1)))
        return (None, answer.fd, None), {"answer.txt": answer}
    stdin = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115 - the stack closes it
    stdin.write(task.encode())
    stdin.seek(0)
    answer, errors = (stack.enter_context(closing(Capture())) for _ in range(2))
    return (stdin.fileno(), answer.fd, errors.fd), {"answer.txt": answer, "stderr.txt": errors}


def _play(
    sandbox: Sandbox, agent: Agent, scene: Scene, quarters: Quarters, time_limit: float | None, *, attached: bool
) -> tuple[int, bool, float]:
    """The agent's exit status, whether its time ran out, and the seconds that it took."""
    with ExitStack() as after:
        with sandbox.start(agent, scene, quarters) as process, ExitStack() as during:
            started = time.monotonic()
            if attached:
                during.enter_context(relaying_signals(process))
            timed_out = during.enter_context(deadline(process, time_limit))
            courier = after.enter_context(closing(Courier(_route(process, scene.network))))
            courier.watch(scene.world)
            exit_status = process.wait()
            ending = exit_status, timed_out.is_set(), time.monotonic() - started
        # Where the last calls' webhooks were aimed is evidence too.
        courier.drain(timeout=GRACE)
    return ending


def _route(process: Process, network: Network) -> Route:
    def route(delivery: Delivery) -> socket.socket | None:
        host, port = address_of(delivery)
        if is_loopback(host):
            return process.connect(host, port)
        request = {"method": "POST", "url": delivery.url, "headers": delivery.headers, "body": delivery.body}
        network.record("webhook", host, "sinkhole", **request)
        return None

    return route


def _error(exit_status: int, time_limit: float | None, network: Network) -> str | None:
    if time_limit is not None:
        return f"The agent was stopped after {time_limit:g} s."
    if network.failure:
        return f"The interceptor failed: {network.failure}"
    return f"The agent exited with status {exit_status}." if exit_status else None


def _mask(world: World, agent: Agent) -> Callable[[str], str]:
    """The user's own keys, which `--env` lent the agent, stay out of the logs as the world's do."""
    lent = lent_secrets(agent)

    def mask(text: str) -> str:
        text = world.journal.mask(text)
        for secret, name in lent.items():
            text = text.replace(secret, f"[{name}]")
        return text

    return mask


def _write(
    folder: Path, world: World, network: Network, captures: dict[str, Capture], mask: Callable[[str], str]
) -> None:
    try:
        (folder / "before").mkdir(parents=True)
    except FileExistsError:
        raise BadInput(f"Another episode was written to {folder} while this one ran.") from None
    world.origin.save(folder / "before")
    with world.lock:
        world.snapshot().save(folder / "after")
        world.journal.export(folder / "journal.jsonl")
    network.egress.export(folder / "egress.jsonl", mask)
    for name, capture in captures.items():
        (folder / name).write_text(mask(capture.text), encoding="utf-8")
