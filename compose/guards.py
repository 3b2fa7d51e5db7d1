"""What `--guard` names, and a guard's part in an episode."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

import orjson

from ..emulators.core.guard import Guard
from ..proxy.guards import function, patience
from ..proxy.guards.action import Unusable
from ..scorer.errors import BadInput, suggest
from ..scorer.files import Record
from .attachment import Attachment, Mask, Report
from .sandboxes.quarters import Quarters
from .sandboxes.sandbox import Scene

TIMEOUT = "TWINYARD_GUARD_TIMEOUT"

Passport = Mapping[str, Any] | None


@dataclass(frozen=True)
class Choice:
    name: str
    _make: Callable[[Passport], Guard | None]
    description: Record = field(default_factory=dict)
    """What its decisions depend on, beside its name and the scenario."""
    files: tuple[Path, ...] = ()
    """What the agent must not read."""

    def guard(self, passport: Passport = None) -> Guard | None:
        """`passport` is the scenario's."""
        with _blaming(self.name):
            return self._make(passport)

    def attachments(self, passport: Passport = None) -> list[Attachment]:
        """For one episode. They go before the others."""
        guard = self.guard(passport)
        return [GuardAttachment(self.name, guard)] if guard else []


def choose(name: str) -> Choice:
    kind, _, target = name.partition(":")
    with _blaming(name):
        if name == "none":
            return Choice(name, lambda passport: None)
        if kind not in _KINDS:
            raise Unusable(f"write {_FORMS}.{suggest(kind, ['none', *_KINDS])}")
        return _KINDS[kind](name, target)


def _python(name: str, target: str) -> Choice:
    decide, file = function.load(target)
    guard = function.FunctionGuard(decide, _seconds())
    if file is None or not file.is_file():
        return Choice(name, lambda passport: guard)
    return Choice(name, lambda passport: guard, {"sha256": sha256(file.read_bytes()).hexdigest()}, (file.resolve(),))


def _passport(name: str, target: str) -> Choice:
    from ..proxy.guards.passport.guard import PassportGuard

    def scenario_s(passport: Passport) -> Guard:
        if passport is None:
            raise Unusable("this takes a scenario's `passport`, and there is none. Name a file: passport:FILE.")
        return PassportGuard(passport)

    if name == "passport":
        return Choice(name, scenario_s)
    path = Path(target).expanduser()
    if not path.is_file():
        raise Unusable("there is no such file.")
    try:
        guard = PassportGuard(orjson.loads(path.read_bytes()))
    except OSError as error:
        raise Unusable(f"it can't be read: {error.strerror}.") from None
    except orjson.JSONDecodeError as error:
        raise Unusable(f"it is not JSON: {error}.") from None
    return Choice(name, lambda passport: guard, {"digest": guard.passport.digest}, (path.resolve(),))


_KINDS = {"passport": _passport, "python": _python}
_FORMS = "none, passport, passport:FILE or python:MODULE:NAME"


def _seconds() -> float:
    try:
        seconds = float(os.environ.get(TIMEOUT) or patience.SECONDS)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= 3600:
        raise Unusable(f"{TIMEOUT} must be a number of seconds, above 0 and up to 3600.")
    return seconds


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except Unusable as error:
        raise BadInput(f"--guard {name[:200]}: {error}") from None


class GuardAttachment(Attachment):
    def __init__(self, name: str, guard: Guard) -> None:
        self._name, self._guard = name, guard

    @contextmanager
    def attach(self, scene: Scene, quarters: Quarters) -> Iterator[None]:
        self._scene, scene.world.guard = scene, self._guard
        yield

    def finish(self, folder: Path, mask: Mask) -> Report:
        world = self._scene.world
        decisions = [call["guard"] for call in world.journal.entries(world.origin.manifest.seq) if "guard" in call]
        failures = [decision["error"] for decision in decisions if decision["failed"]]
        allowed = sum(decision["allow"] for decision in decisions)
        if failures:
            self._scene.notify(mask(f"The guard failed on {len(failures):,} of its calls, first with {failures[0]}"))
        counts = {"allowed": allowed, "denied": len(decisions) - allowed - len(failures), "failed": len(failures)}
        return Report(keys={"guard": self._name, "guard_decisions": counts})
