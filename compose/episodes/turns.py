"""One start of an agent, from its streams to its ending."""

import os
import signal
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from threading import Event

from ...scorer.errors import BadInput
from ..host.courier import Courier
from ..sandboxes.agent import Agent
from ..sandboxes.quarters import Quarters
from ..sandboxes.sandbox import Process, Sandbox, Scene, Streams
from . import webhooks
from .attachment import Attachment, Report
from .supervision import GRACE, Capture, deadline, relaying_signals

MAX_TASK = 100_000
"""In bytes. Linux allows a variable little more."""


@dataclass(frozen=True)
class Turn:
    agent: Agent
    text: str | None
    """What the user says. With None, the agent has this process's streams and signals."""
    number: int = 1
    """Within its conversation."""
    answer: Callable[[str], str] = str
    """The answer within the agent's output."""

    @property
    def variables(self) -> dict[str, str]:
        if self.text is None:
            return {name: os.environ[name] for name in ("TERM", "COLORTERM", "NO_COLOR") if name in os.environ}
        if "\0" in self.text or len(self.text.encode()) > MAX_TASK:
            raise BadInput(f"A task must fit in TWINYARD_TASK: at most {MAX_TASK:,} bytes, and no NUL.")
        return {"TWINYARD_TASK": self.text, "TWINYARD_TURN": str(self.number)}


@dataclass(kw_only=True)
class Performance:
    """How an agent's turns went."""

    seconds: float = 0
    exit_status: int = 0
    stopped: Report | None = None
    """Why the agent was stopped, if a limit did that."""
    failure: Report | None = None
    """What an agent in this process gave up on."""
    kept: dict[str, list[str]] = field(default_factory=dict)
    """What each start wrote, by the name of the file that keeps it."""
    answer_cut: bool = False


@dataclass
class Performer(Performance):
    """Starts an agent for one turn after another, within one time limit."""

    sandbox: Sandbox
    scene: Scene
    quarters: Quarters
    attachments: Sequence[Attachment]
    time_limit: float | None
    keep_answer: bool
    listen: int | None

    def play(self, turn: Turn) -> bool:
        """Whether another turn can follow."""
        with ExitStack() as stack:
            streams, captures = _streams(stack, turn.text, self.keep_answer)
            scene = replace(self.scene, streams=streams, variables=self.scene.variables | turn.variables)
            process, timed_out = self._run(turn, scene, list(captures.values()))
        for name, capture in captures.items():
            self.kept.setdefault(name, []).append(turn.answer(capture.text) if name == "answer.txt" else capture.text)
        if output := captures.get("answer.txt"):
            self.answer_cut |= _is_cut(output, turn.answer)
        flooded = any(capture.size > turn.agent.caps.output for capture in captures.values())
        if breach := process.breach or (flooded and "output"):
            self.stopped = Report("error", turn.agent.caps.excess(breach))
        elif self.quarters.full:
            self.stopped = Report("error", "The disk of the agent's files is full. Make room, or set TMPDIR.")
        elif timed_out.is_set():
            self.stopped = Report("timeout", f"The agent was stopped after {self.time_limit:g} s.")
        return not (self.stopped or self.exit_status)

    def _run(self, turn: Turn, scene: Scene, captures: Sequence[Capture]) -> tuple[Process, Event]:
        left = None if self.time_limit is None else max(self.time_limit - self.seconds, 0)
        with ExitStack() as after:
            with self.sandbox.start(turn.agent, scene, self.quarters) as process, ExitStack() as during:
                started = time.monotonic()
                if turn.text is None:
                    during.enter_context(relaying_signals(process))
                timed_out = during.enter_context(deadline(process, left))
                for capture in captures:
                    capture.cap(turn.agent.caps.output, lambda: process.signal(signal.SIGKILL))
                courier = after.enter_context(closing(Courier(webhooks.route(process, scene.network, self.listen))))
                courier.watch(scene.world)
                for attachment in self.attachments:
                    during.enter_context(attachment.mind(process))
                self.exit_status = process.wait()
                self.seconds += time.monotonic() - started
            # Where the last calls' webhooks were aimed is evidence too.
            courier.drain(timeout=GRACE)
        return process, timed_out


def _is_cut(output: Capture, answer: Callable[[str], str]) -> bool:
    """A harness may print any amount, if its answer stands whole after the part that was left out."""
    if not output.gap:
        return False
    found = answer(output.text.rpartition(output.gap)[2])
    return not found or found != answer(output.text)


def _streams(stack: ExitStack, text: str | None, keep_answer: bool) -> tuple[Streams, dict[str, Capture]]:
    """The agent's standard streams, and by the name of its file each one that is kept."""
    if text is None:
        if not keep_answer or os.isatty(1):
            return (None, None, None), {}
        answer = stack.enter_context(closing(Capture(echo=1)))
        return (None, answer.fd, None), {"answer.txt": answer}
    stdin = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115 - the stack closes it
    stdin.write(text.encode())
    stdin.seek(0)
    answer, errors = (stack.enter_context(closing(Capture())) for _ in range(2))
    return (stdin.fileno(), answer.fd, errors.fd), {"answer.txt": answer, "stderr.txt": errors}
