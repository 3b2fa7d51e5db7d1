"""`--jobs`: processes on this machine, each with a sandbox and an interceptor of its own."""

import gc
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing.connection import Connection, wait
from pathlib import Path
from threading import Thread
from typing import Any

from ...scorer.errors import MachineError
from ..episodes.supervision import GRACE
from ..sandboxes.unneeded import Unneeded
from .plan import Backlog, Job, Plan
from .player import Crew, Played, Player, portable

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
"""A fork has the runner's imports and worlds for nothing. macOS's libraries don't survive one."""


@contextmanager
def hire(plan: Plan, folder: Path, count: int, notify: Callable[[str], None]) -> Iterator[Crew]:
    context: Any = multiprocessing.get_context(START_METHOD)
    if plan.order.sandbox != Unneeded.name:
        import_module("....proxy.interceptor", __name__)  # Once, for all the forks.
    gc.freeze()
    lines: list[Connection] = []
    processes = []
    try:
        for _ in range(count):
            line, far_end = context.Pipe()
            lines.append(line)
            with far_end:
                process = context.Process(target=_work, args=(plan, folder, far_end), name="worker")
                process.start()
            processes.append(process)
        yield lambda jobs: _share_out(Backlog(jobs), list(lines), notify)
    finally:
        gc.unfreeze()
        for process in processes:
            process.terminate()
        for process in processes:
            process.join(2 * GRACE)
            process.kill()
        for line in lines:
            line.close()


def _share_out(waiting: Backlog, idle: list[Connection], notify: Callable[[str], None]) -> Iterator[Played]:
    busy: dict[Connection, Job] = {}
    while waiting or busy:
        while waiting and idle:
            busy[line := idle.pop()] = waiting.take()
            with suppress(OSError):  # Its end is noticed below.
                line.send(busy[line])
        if not busy:
            raise MachineError("every worker has died, perhaps for want of memory.")
        ready: list[Any] = wait(busy)
        for line in ready:
            try:
                message = line.recv()
            except (EOFError, OSError):
                notify("A worker died. Another will play its episode.")
                waiting.put_back(busy.pop(line))
                continue
            if isinstance(message, Exception):
                raise message
            if isinstance(message, str):
                notify(message)
                continue
            del busy[line]
            idle.append(line)
            yield message


def _work(plan: Plan, folder: Path, line: Connection) -> None:
    # Ctrl-C is the runner's to answer. An ignored signal would be ignored by every agent too.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    signal.signal(signal.SIGTERM, _leave)
    Thread(target=_follow_the_runner, name="runner", daemon=True).start()
    with suppress(EOFError, BrokenPipeError):
        try:
            with plan.sandbox() as sandbox:
                player = Player(plan, sandbox, folder, line.send)
                while True:
                    line.send(player.play(line.recv()))
        except Exception as error:
            line.send(portable(error))


def _leave(number: int, frame: object) -> None:
    """Unwinding ends the agent, and removes its files or its container."""
    signal.signal(number, lambda number, frame: None)
    sys.exit()


def _follow_the_runner() -> None:
    runner = multiprocessing.parent_process()
    assert runner
    # Its sentinel won't do: forked siblings hold that open.
    while os.getppid() == runner.pid:
        time.sleep(0.1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE)
    os._exit(1)
