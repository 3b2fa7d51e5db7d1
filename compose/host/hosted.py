"""A world on a host, with all that the control API and the Python interface can do to it."""

import re
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

import orjson

from ...emulators.core import outbox, timers
from ...emulators.core.clock import Clock, Mode, from_micros
from ...emulators.core.faults import MAX_FAULTS, Fault
from ...emulators.core.snapshot import Snapshot, Token
from ...emulators.core.twin import credentials, twins
from ...emulators.core.world import World
from ...scorer.errors import BadInput, suggest
from ...seeds.entry import LAST_YEAR

MAX_SNAPSHOTS = 100


class NotFound(BadInput):
    """No world, snapshot, person or kind has that name."""


class PastLimit(BadInput):
    """There are as many worlds, snapshots or faults as there may be."""


class HostedWorld(World):
    answer_budget = 8 * 2**20

    def __init__(self, id: str, seed: Snapshot, *, clock: Mode, fixed: bool, keep: bool, salt: str | None = None):
        self.id, self.seed, self.first_clock, self.keep = id, seed, clock, keep
        self.snapshots: dict[str, Snapshot] = {}
        self.lent: dict[str, Token] = {}
        """The credentials made for acting as other people, by variable."""
        self.on_secret: Callable[[str, HostedWorld], None] | None = None
        self.last_used = time.monotonic()
        super().__init__(seed, clock=clock, salt=salt, fixed=fixed)

    def _changed(self) -> None:
        self.save()
        if self.on_work:
            self.on_work(self)

    def discard(self) -> None:
        self.close()

    # Snapshots

    def take_snapshot(self, name: str) -> None:
        if not re.fullmatch(r"\w[\w.-]{0,63}", name):
            raise BadInput("a snapshot's name is up to 64 letters, digits, dots, dashes and underscores.")
        with self.lock:
            if len(self.snapshots.keys() - {name}) >= MAX_SNAPSHOTS:
                raise PastLimit(f"a world keeps {MAX_SNAPSHOTS} snapshots at most. Delete one.")
            self.snapshots[name] = self.snapshot()
            self.save()

    def named(self, name: str | None) -> Snapshot:
        """A snapshot; with no name, the state in which the world was made."""
        if name is not None and name not in self.snapshots:
            raise NotFound(f'no snapshot is called "{name}".{suggest(name, self.snapshots)}')
        return self.seed if name is None else self.snapshots[name]

    def descends_from(self, snapshot: Snapshot) -> bool:
        """Whether the journal runs through the snapshot's last call."""
        seq = snapshot.manifest.seq
        if snapshot is self.origin or snapshot is self.seed or not seq:
            return True
        with self.lock, closing(World(snapshot)) as earlier:
            ours, theirs = (world.journal.entries(after=seq - 1, limit=1) for world in (self, earlier))
        return [call | {"answer": None} for call in ours] == theirs

    def delete_snapshot(self, name: str) -> None:
        with self.lock:
            self.named(name)
            del self.snapshots[name]
            self.save()

    def restore(self, name: str | None) -> None:
        with self.lock:
            self.start_from(self.named(name), self.first_clock)
            self._changed()

    # The clock

    def set_clock(self, *, by: timedelta | None = None, to: datetime | None = None, mode: Mode | None = None) -> None:
        with self.lock:
            now = self.clock.now()
            if (by or timedelta()) < timedelta() or (to or now) < now:
                raise BadInput(f"the clock is at {now.isoformat()}, and can't go back. Restore a snapshot instead.")
            if by and by.days > 365 * (LAST_YEAR - now.year):
                raise BadInput(f"the clock can't go past the year {LAST_YEAR}.")
            if mode:
                self.clock, self.manifest.clock, self.manifest.pinned = Clock(now, mode), mode, True
            timers.advance(self, to or now + (by or timedelta()))
            self._changed()

    # Faults

    def add_fault(self, fault: Fault) -> None:
        if mistake := fault.mistake():
            raise BadInput(mistake[0] + suggest(*mistake[1:]))
        with self.lock:
            if len(self.manifest.faults) >= MAX_FAULTS:
                raise PastLimit(f"a world has {MAX_FAULTS} faults at most. Clear them first.")
            self.manifest.faults.append(fault)
            self.save()

    def clear_faults(self) -> None:
        with self.lock:
            self.manifest.faults.clear()
            self.save()

    # People

    def credentials_of(self, handle: str) -> dict[str, str]:
        """The variables with which a program acts as this person, in each twin where they have an account."""
        people = self.manifest.people
        if handle not in people:
            raise NotFound(f'nobody has the handle "{handle}".{suggest(handle, people)}')
        variables: dict[str, str] = {}
        with self.lock:
            for like, (twin, credential) in credentials().items():
                if credential.personal and not credential.signs and twin.name in people[handle].ids:
                    token = Token(variable=f"{like}:{handle}", like=like, person=handle)
                    self.lend(token)
                    variables |= self.variables(token)
            self.save()
        return variables

    def lend(self, token: Token) -> None:
        self.lent[token.variable] = token
        # Replaced and not changed, as readers of the journal go through it without the lock.
        self.tokens = self.tokens | {self.secret(token): token}
        if self.on_secret:
            self.on_secret(self.secret(token), self)

    # Looking in

    def kinds(self) -> dict[str, dict[str, Any]]:
        """The catalogue's entry for each kind of object."""
        sql = "SELECT value FROM twinyard_meta WHERE name = 'catalogue'"
        with self.lock:
            catalogues = [orjson.loads(self.database(name).connection.execute(sql).fetchone()[0]) for name in twins()]
        return {name: kind for catalogue in catalogues for name, kind in catalogue["kinds"].items()}

    def objects(self, kind: str, offset: int = 0, limit: int | None = None) -> list[dict[str, Any]]:
        """The objects of a kind, as a diff shows them."""
        if kind not in (kinds := self.kinds()):
            raise NotFound(f'no kind of object is called "{kind}".{suggest(kind, kinds)}')
        sql = f'SELECT name, fields FROM "{kind}" ORDER BY key LIMIT ? OFFSET ?'
        with self.lock:
            rows = self.database(kind.partition(".")[0]).connection.execute(sql, (limit or -1, offset)).fetchall()
        return [{"kind": kind, "name": name, "fields": orjson.loads(fields)} for name, fields in rows]

    def deliveries(self) -> list[dict[str, Any]]:
        """Every webhook, with its state and attempts."""
        with self.lock:
            found = [delivery for database in self.used() for delivery in outbox.deliveries(database)]
        return [
            {key: value for key, value in asdict(delivery).items() if key != "secret"}
            | {"body": delivery.body.decode(errors="replace"), "due": delivery.due and _iso(delivery.due)}
            for delivery in sorted(found, key=lambda delivery: delivery.call)
        ]


def _iso(micros: int) -> str:
    return from_micros(micros).isoformat()
