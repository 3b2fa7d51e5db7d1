"""What `--guard` names, and a guard's part in an episode."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import orjson

from ..emulators.core.guard import Guard
from ..proxy.guards import FORMS, function, patience
from ..proxy.guards.action import Unusable
from ..proxy.masking import Mask
from ..scorer import documents
from ..scorer.errors import BadInput, Place, suggest
from ..scorer.evidence import NO_CODE, TOOLS
from ..scorer.files import Record, read_lines
from .episodes.attachment import Attachment, Report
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
    variables: tuple[str, ...] = ()
    """Those of the environment that it reads."""

    def guard(self, passport: Passport = None, scenario: Place | None = None) -> Guard | None:
        """`passport` is the scenario's."""
        with _blaming(self.name, scenario):
            return self._make(passport)

    def attachments(self, passport: Passport = None) -> list[Attachment]:
        """For one episode. They go after the toolbox, whose log they read, and before the model."""
        guard = self.guard(passport)
        return [GuardAttachment(self.name, guard)] if guard else []


def choose(name: str) -> Choice:
    kind, _, target = name.partition(":")
    with _blaming(name):
        if name == "none":
            return Choice(name, lambda passport: None)
        if kind not in _KINDS:
            raise Unusable(f"write none, passport, {FORMS}.{suggest(kind, ['none', *_KINDS])}")
        return _KINDS[kind](name, target)


def _python(name: str, target: str) -> Choice:
    decide, file = function.load(target)
    guard = function.FunctionGuard(decide, _seconds())
    files = (file.resolve(),) if file and file.is_file() else ()
    description = {"sha256": sha256(files[0].read_bytes()).hexdigest()} if files else {}
    return Choice(name, lambda passport: guard, description, files, (TIMEOUT,))


def _passport(name: str, target: str) -> Choice:
    from ..proxy.guards.passport.guard import PassportGuard

    @lru_cache(64)
    def guard_of(document: bytes) -> Guard:
        return PassportGuard(orjson.loads(document))

    def scenario_s(passport: Passport) -> Guard:
        if passport is None:
            raise Unusable("this takes a scenario's `passport`, and there is none. Name a file: passport:FILE.")
        return guard_of(orjson.dumps(passport))

    if name == "passport":
        return Choice(name, scenario_s)
    path = Path(target).expanduser()
    if not path.is_file():
        raise Unusable("there is no such file.")
    guard = PassportGuard(documents.plain(documents.read(path)))
    return Choice(name, lambda passport: guard, {"digest": guard.passport.digest}, (path.resolve(),))


def _openguardrails(name: str, target: str) -> Choice:
    from ..proxy.guards.openguardrails import KEY, OpenGuardrails

    guard = OpenGuardrails(target, os.environ.get(KEY), _seconds())
    return Choice(name, lambda passport: guard, variables=(KEY, TIMEOUT))


_KINDS = {"passport": _passport, "openguardrails": _openguardrails, "python": _python}


def _seconds() -> float:
    try:
        seconds = float(os.environ.get(TIMEOUT) or patience.SECONDS)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= 3600:
        raise Unusable(f"{TIMEOUT} must be a number of seconds, above 0 and up to 3600.")
    return seconds


@contextmanager
def _blaming(name: str, place: Place | None = None) -> Iterator[None]:
    try:
        yield
    except Unusable as error:
        raise BadInput(f"--guard {name[:200]}: {error}", place) from None


class GuardAttachment(Attachment):
    def __init__(self, name: str, guard: Guard) -> None:
        self._name, self._guard = name, guard

    @contextmanager
    def attach(self, scene: Scene, quarters: Quarters) -> Iterator[None]:
        self._notify, scene.world.guard = scene.notify, self._guard
        yield

    def finish(self, folder: Path, mask: Mask) -> Report:
        logs = (folder / "journal.jsonl", folder / f"{TOOLS}.jsonl")
        decisions = [call["guard"] for log in logs if log.exists() for call in read_lines(log) if "guard" in call]
        failures = [decision["error"] for decision in decisions if decision["failed"]]
        if failures:
            self._notify(f"The guard failed, and so denied a call: {failures[0]}")
        denials = (one for one in decisions if not (one["allow"] or one["failed"]))
        denied = Counter(one["code"] or NO_CODE for one in denials)
        counts = {"allowed": sum(one["allow"] for one in decisions), "denied": dict(denied), "errors": len(failures)}
        return Report(keys={"guard": self._name, "guarded": counts})
