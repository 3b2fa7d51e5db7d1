"""`--ray`: the workers are actors on a cluster. One that is lost is replaced, and its episode is played again."""

import logging
import os
import socket
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ...scorer.errors import BadInput, MachineError
from ...scorer.files import Record
from ..episodes.supervision import GRACE
from ..models.model import OWN_KEY
from .luggage import Luggage
from .node import Worker
from .plan import Backlog, Job, Plan
from .player import Crew, Played

PATIENCE = 300
"""The seconds for which a cluster may have no worker to offer."""
TRIES = 4
"""How many workers may be lost over one episode, or in a row before they have begun."""

_RESUMABLE = "The same command resumes the run."


def library(address: str) -> Any:
    """Ray, once it is clear that it will join a cluster. It would take `local` as leave to start one."""
    if address != "auto":
        _host_and_port(address)
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.environ["RAY_ENABLE_UV_RUN_RUNTIME_ENV"] = "0"  # Under `uv run`, Ray would upload the current folder.
    try:
        return import_module("ray")
    except ImportError:
        raise BadInput("--ray needs Ray. Install it: pip install 'twinyard[ray]'") from None


@contextmanager
def hire(
    address: str, plan: Plan, description: Record, folder: Path, count: int | None, notify: Callable[[str], None]
) -> Iterator[Crew]:
    ray, packed = library(address), Luggage.pack(plan, folder)
    try:
        if address != "auto":
            socket.create_connection(_host_and_port(address), timeout=10).close()  # Ray would try for many minutes.
        ray.init(address, include_dashboard=False, log_to_driver=False, logging_level=logging.ERROR)
    except (OSError, RuntimeError, ValueError) as error:
        ray.shutdown()
        raise MachineError(f"the Ray cluster at {address} can't be joined: {error}") from None
    actors = None
    try:
        actors = _Actors(ray, (ray.put(packed), description, _lent_variables(plan)), folder, notify)
        actors.gather(min(count or max(1, int(ray.cluster_resources().get("CPU", 0))), plan.size))
        yield actors.play
    finally:
        if actors:
            actors.dismiss()
        ray.shutdown()


class _Actors:
    def __init__(self, ray: Any, briefing: tuple[Any, ...], folder: Path, notify: Callable[[str], None]) -> None:
        self._ray, self._briefing, self._folder, self._notify = ray, briefing, folder, notify
        self._kind = ray.remote(num_cpus=1, scheduling_strategy="SPREAD")(Worker)
        self._idle: list[Any] = []
        self._calls: dict[Any, tuple[Any, Job | None]] = {}
        """Each call under way, with its actor and its episode. Without one, the actor is settling in."""
        self._waiting = Backlog(())
        self._losses: Counter[Job | None] = Counter()

    def gather(self, count: int) -> None:
        """Wait for as many as there is room for, so that a node that lacks a program stops the run before it begins."""
        room = max(1, int(self._ray.available_resources().get("CPU", 0)))
        for _ in range(count):
            self._add()
        self._ray.wait(list(self._calls), num_returns=min(count, room), timeout=PATIENCE / 5)
        for call in self._ray.wait(list(self._calls), num_returns=count, timeout=0)[0]:
            self._hear(call)

    def play(self, jobs: Iterable[Job]) -> Iterator[Played]:
        self._waiting = Backlog(jobs)
        last_busy = time.monotonic()
        while self._waiting or self._busy:
            while self._waiting and self._idle:
                actor, job = self._idle.pop(), self._waiting.take()
                self._calls[actor.play.remote(job)] = actor, job
            if self._busy:
                last_busy = time.monotonic()
            elif time.monotonic() - last_busy > PATIENCE:
                raise MachineError(f"the cluster has had no CPU to offer for {PATIENCE} s. {_RESUMABLE}")
            for call in self._ray.wait(list(self._calls), timeout=1)[0]:
                if played := self._hear(call):
                    yield played

    def dismiss(self) -> None:
        """The busy ones end with this process's connection."""
        with suppress(self._ray.exceptions.RayError):
            self._ray.get([actor.close.remote() for actor in self._idle], timeout=GRACE)

    @property
    def _busy(self) -> bool:
        return any(job for _, job in self._calls.values())

    def _add(self) -> None:
        # The keys go in a call, straight to the actor. Ray would store what its constructor or `runtime_env` is given.
        actor = self._kind.remote()
        self._calls[actor.settle.remote(*self._briefing)] = actor, None

    def _hear(self, call: Any) -> Played | None:
        actor, job = self._calls.pop(call)
        try:
            answer = self._ray.get(call)
        except self._ray.exceptions.RayError as error:
            self._replace(actor, job, error)
            return None
        self._idle.append(actor)
        if isinstance(answer, Exception):
            raise answer
        if job is None:
            self._losses.pop(None, None)
            return None
        for notice in answer.notices:
            self._notify(notice)
        played: Played = answer.unpack(self._folder)
        return played

    def _replace(self, actor: Any, job: Job | None, error: Exception) -> None:
        self._ray.kill(actor)
        self._losses[job] += 1
        if self._losses[job] >= TRIES + (0 if job else len(self._calls) + len(self._idle)):
            where = f"over {job.episode}" if job else "as they started. Is twinyard installed on every node?"
            raise MachineError(f"{self._losses[job]} workers were lost {where}\n{error}\n{_RESUMABLE}")
        if job:
            self._notify("A worker on the cluster was lost. Another will play its episode.")
            self._waiting.put_back(job)
        self._add()


def _host_and_port(address: str) -> tuple[str, int]:
    with suppress(ValueError):
        parts = urlsplit(f"//{address.removeprefix('ray://')}")
        if parts.hostname and parts.port:
            return parts.hostname, parts.port
    raise BadInput(f'--ray "{address[:80]}" is not the address of a cluster. Write HOST:PORT, ray://HOST:PORT or auto.')


def _lent_variables(plan: Plan) -> dict[str, str]:
    """Those that `--env` names, and the models' and guards' keys."""
    names = [name for name, value in plan.order.base.env.items() if value is None]
    for model in filter(None, (cell.model for cell in plan.cells)):
        names += [OWN_KEY] if model.sends_own_key else model.key_variables
    names += [name for guard in plan.guards for name in guard.variables]
    return {name: os.environ[name] for name in names if name in os.environ}
