"""The twins from Python."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, Self, get_args

from ..emulators.core.clock import Mode, top_of_the_hour
from ..emulators.core.faults import Fault
from ..emulators.core.twin import twins
from ..scorer.errors import BadInput, suggest
from ..scorer.refs import substitute
from ..seeds import cache, layers
from ..seeds.entry import parse_duration, parse_moment
from ..seeds.validation import validate
from .host import judging
from .host.host import Host
from .host.hosted import HostedWorld

Check = Mapping[str, Any] | str


@dataclass(frozen=True)
class Change:
    kind: str
    change: Literal["added", "changed", "removed"]
    name: str
    before: Mapping[str, Any] | None
    after: Mapping[str, Any] | None


class Twins:
    """A world of its own on loopback, for the length of a `with` block.

    `seed` is a bundled name, a path, or the mapping that a seed file would hold.
    """

    def __init__(
        self,
        seed: str | PathLike[str] | Mapping[str, Any] = "acme",
        *,
        clock: datetime | str | None = None,
        clock_mode: Mode = "real",
    ) -> None:
        if clock_mode not in (modes := get_args(Mode)):
            raise BadInput(f'no clock mode is called "{clock_mode}".{suggest(str(clock_mode), modes)}')
        found = layers.of(dict(seed), Path()) if isinstance(seed, Mapping) else layers.find(fspath(seed), Path())
        self._seed = cache.build(found, clock=parse_moment(clock, top_of_the_hour()) if clock else None)
        self._clock_mode = clock_mode
        self._running: Host | None = None

    def __enter__(self) -> Self:
        if self._running:
            raise RuntimeError("These twins are running already.")
        self._running = Host(lambda: self._seed, clock=self._clock_mode)
        return self

    def __exit__(self, *_: object) -> None:
        self._host.close()
        self._running = None

    @property
    def _host(self) -> Host:
        if self._running is None:
            raise RuntimeError("The twins run only inside `with Twins() as twins:`.")
        return self._running

    @property
    def _world(self) -> HostedWorld:
        return self._host.worlds.default

    @property
    def env(self) -> dict[str, str]:
        """The URLs and credentials, under the names that `twinyard serve` gives them."""
        return self._host.environment()

    @property
    def urls(self) -> dict[str, str]:
        """Each service's base URL, as its SDK takes it."""
        variables = self._world.environment(self._host.origins)
        return {name: variables[twin.url_variable] for name, twin in twins().items()}

    def env_of(self, handle: str) -> dict[str, str]:
        """`env`, with the credentials of another of the seed's people."""
        return self.env | self._world.credentials_of(handle)

    def ref(self, name: str) -> Any:
        """What `$name` or `$name.field` stands for in the seed."""
        return substitute(f"${name.removeprefix('$')}", self._world.manifest.refs, None)

    def diff(self, since: str | None = None) -> list[Change]:
        """What has changed since the start, or since a snapshot. Mere bookkeeping is left out."""
        changes = judging.diff(self._world, since)
        return [Change(c.kind, c.change, c.name, c.before, c.after) for c in changes if not (c.undone or c.folded)]

    def check(
        self,
        *expect: Check,
        allow: Sequence[Check] = (),
        forbid: Sequence[Check] = (),
        since: str | None = None,
    ) -> None:
        """Raise `AssertionError` unless all that is expected happened, and nothing else but what is allowed."""
        __tracebackhide__ = True
        checks = {"expect": list(expect), "allow": list(allow), "forbid": list(forbid)}
        verdict = judging.check(self._world, checks, since)
        if not verdict["passed"]:
            raise AssertionError("\n".join(verdict["reasons"]))

    def journal(self) -> list[dict[str, Any]]:
        """Every call so far, as the lines of `journal.jsonl`."""
        return self._world.journal.entries()

    def snapshot(self, name: str) -> None:
        self._world.take_snapshot(name)

    def restore(self, name: str) -> None:
        self._world.restore(name)

    def reset(self) -> None:
        """Go back to the seed. URLs, credentials and snapshots stay."""
        self._world.restore(None)

    @property
    def now(self) -> datetime:
        return self._world.clock.now()

    def advance(self, by: timedelta | str | float) -> None:
        """Move the clock on, by `"2d"` or by seconds, and wait for all that falls due."""
        self._world.set_clock(by=parse_duration(by))
        self._host.worlds.courier.drain(self._world)

    def fault(self, fault: Literal["rate_limit", "error", "delay", "drop", "lose_answer"], **when: Any) -> None:
        """Make calls fail. The keywords are those of a seed's `faults`."""
        self._world.add_fault(validate(Fault, {"fault": fault, **when}))

    def clear_faults(self) -> None:
        self._world.clear_faults()

    def deliveries(self) -> list[dict[str, Any]]:
        """The log of webhooks, once all that are due have been attempted."""
        self._host.worlds.courier.drain(self._world)
        return self._world.deliveries()
