"""An agent that is a server: it gets the scenario's events once it listens, and is stopped when it has gone quiet."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from threading import Event, Thread

from ...emulators.core import outbox
from ...emulators.core.clock import to_micros
from ...emulators.core.outbox import Delivery
from ...proxy.masking import Mask
from ..host.courier import address_of
from ..sandboxes.quarters import Quarters
from ..sandboxes.sandbox import Process, Scene
from .attachment import Attachment, Report
from .supervision import GRACE

_POLL = 0.02


class Serving(Attachment):
    """`others` may keep the agent waiting. `show` is told of each text that the agent is sent."""

    def __init__(
        self, listen: int | None, quiet: float, others: Sequence[Attachment], show: Callable[[str, str], None]
    ) -> None:
        self._listen, self._quiet, self._others, self._show = listen, quiet, others, show
        self._ended = Event()
        self._ready = self._dismissed = False

    def attach(self, scene: Scene, quarters: Quarters) -> AbstractContextManager[object]:
        self._scene = scene
        self._events = sorted({delivery.call for delivery in self._deliveries() if delivery.state == "pending"})
        held = [one for one in self._deliveries(*self._events[:1]) if one.state == "pending"]
        self._over_socket = bool(held) and held[0].over_socket
        host, port = address_of(held[0]) if held and not self._over_socket else ("127.0.0.1", 0)
        self._address = host, self._listen or port
        scene.variables["PORT"] = str(self._address[1])
        return nullcontext()

    @contextmanager
    def mind(self, process: Process) -> Iterator[None]:
        self._ended.clear()
        thread = Thread(target=self._conduct, args=(process,), name="twinyard-events", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._ended.set()
            thread.join()

    def finish(self, folder: Path, mask: Mask) -> Report:
        """One call may send several webhooks, of which an app handles only those that it cares for."""
        for number, call in enumerate(self._events, 1):
            sent = [delivery for delivery in self._deliveries(call) if delivery.state != "blocked"]
            if not any(delivery.state == "delivered" for delivery in sent):
                last = next((delivery.attempts[-1] for delivery in sent if delivery.attempts), None)
                deaf = "it opened no socket" if self._over_socket else f"nothing listened on port {self._address[1]}"
                why = "the agent had ended" if self._ready else deaf
                why = (last["error"] or f"the agent answered {last['status']}") if last else why
                return Report("error", f"Event {number} ({sent[0].event}) was never acknowledged: {why}.")
        return Report(keys={"events": len(self._events)}, dismissed=self._dismissed)

    def _conduct(self, process: Process) -> None:
        while not self._listens(process):
            if self._ended.wait(_POLL):
                return
        self._ready = True
        for number, call in enumerate(self._events, 1):
            self._release(number, call)
            if not self._settles(call):
                return
        if self._events or self._settles(0):
            self._dismissed = True
            process.signal(signal.SIGTERM)
            if not self._ended.wait(GRACE):
                process.signal(signal.SIGKILL)

    def _listens(self, process: Process) -> bool:
        if self._over_socket:
            return bool(self._scene.world.sockets)
        try:
            connection = process.connect(*self._address)
        except OSError:
            return False
        if connection:
            connection.close()
        return connection is not None

    def _release(self, number: int, call: int) -> None:
        world = self._scene.world
        with world.lock:
            for delivery in self._deliveries(call):
                if delivery.state == "pending":
                    delivery.due = to_micros(world.clock.now())
                    outbox.update(world.database(delivery.service), delivery)
                    self._show(f"event {number} ({delivery.event})", delivery.body.decode(errors="replace"))
            if world.on_work:
                world.on_work(world)

    def _settles(self, call: int) -> bool:
        """Wait for a quiet spell after an event's webhooks were answered. False if the agent ended first."""
        since, seen = time.monotonic(), None
        while not self._ended.wait(_POLL):
            activity = self._scene.world.manifest.seq, len(self._scene.network.egress.contacts)
            unsent = any(one.state == "pending" and not one.attempts for one in self._deliveries(call))
            if activity != seen or unsent or any(other.busy for other in self._others):
                since, seen = time.monotonic(), activity
            elif time.monotonic() - since >= self._quiet:
                return True
        return False

    def _deliveries(self, call: int | None = None) -> list[Delivery]:
        with self._scene.world.lock:
            every = [delivery for used in self._scene.world.used() for delivery in outbox.deliveries(used)]
        return [delivery for delivery in every if call in (None, delivery.call)]
