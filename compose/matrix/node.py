"""A worker on a cluster's node. It makes the runner's plan again from the luggage, and sends back whole episodes."""

import os
import platform
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ...scorer.errors import BadInput, MachineError
from ...scorer.files import Record
from ..sandboxes.sandbox import Sandbox
from . import luggage, worlds
from .archive import WORLDS, new_draft
from .description import describe, differences
from .luggage import Files, Luggage
from .plan import Job, Plan
from .player import Played, Player, portable

_ALIKE = ("suite_hash", "harness_details", "guard_details", "sandbox", "versions")


class Parcel(NamedTuple):
    result: Record
    files: Files
    """Of the episode's folder. `before` is among them the first time that a worker plays in its world."""
    world: str
    notices: list[str]

    def unpack(self, run: Path) -> Played:
        draft = new_draft(run)
        luggage.write({draft / path: entry for path, entry in self.files.items()})
        worlds.share(draft, self.world)
        return Played(draft, self.result)


class Worker:
    """A failure is returned and not raised, so that Ray's own errors mean one thing: the worker is lost."""

    def __init__(self) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="twinyard-"))
        self._sandbox: Sandbox | None = None
        self._notices: list[str] = []
        self._sent: set[str] = set()

    def settle(self, packed: Luggage, description: Record, variables: Mapping[str, str]) -> Exception | None:
        try:
            os.environ.update(variables)
            order = replace(packed.unpack(self._scratch / "files"), sandbox=description["sandbox"])
            plan = Plan(order, datetime.fromisoformat(description["clock"]))
            _name_as(description, plan)
            self._sandbox = plan.sandbox()
            here = describe(plan, self._sandbox)
            if changes := list(differences(description, description | {key: here[key] for key in _ALIKE})):
                raise BadInput(f"it differs from the runner's machine in {'; '.join(changes)}")
            (self._scratch / "run" / WORLDS).mkdir(parents=True)
            self._player = Player(plan, self._sandbox, self._scratch / "run", self._notices.append)
            self._player.rehearse()
        except Exception as error:
            return _located(error)
        return None

    def play(self, job: Job) -> Parcel | Exception:
        self._notices.clear()
        try:
            draft, result = self._player.play(job)
            world = (draft / "before").resolve()
            (draft / "before").unlink()
            files = {path.relative_to(draft): luggage.read(path) for path in draft.rglob("*")}
            if world.name not in self._sent:
                files |= {Path("before", path.name): luggage.read(path) for path in world.iterdir()}
            self._sent.add(world.name)
            shutil.rmtree(draft)
        except Exception as error:
            return _located(error)
        return Parcel(result, files, world.name, self._notices)

    def close(self) -> None:
        if self._sandbox:
            self._sandbox.close()
        shutil.rmtree(self._scratch, ignore_errors=True)


def _name_as(description: Record, plan: Plan) -> None:
    """A harness or a guard that names a path would be called otherwise here."""
    plan.guards = [replace(guard, name=name) for guard, name in zip(plan.guards, description["guards"], strict=True)]
    for n, (cell, labels) in enumerate(zip(plan.cells, description["cells"], strict=True)):
        harness, guard = replace(cell.harness, name=labels["harness"]), replace(cell.guard, name=labels["guard"])
        plan.cells[n] = replace(cell, harness=harness, guard=guard)


def _located(error: Exception) -> Exception:
    error = portable(error)
    return (MachineError if isinstance(error, OSError) else type(error))(f"On the node {platform.node()}: {error}")
