"""Minding an agent while it runs: its output, the user's signals, and its time."""

import math
import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread, Timer

from ..sandboxes.inside.wire import write_all
from ..sandboxes.sandbox import Process

MAX_OUTPUT = 2**20
GRACE = 5
"""The seconds that an agent has to end after SIGTERM or SIGHUP."""
_IMPATIENCE = 2
"""A second Ctrl-C within this many seconds kills the agent."""


class Capture:
    """A pipe that keeps the start and the end of what is written to `fd`, and may copy it all to `echo`."""

    def __init__(self, echo: int | None = None) -> None:
        reader, self.fd = os.pipe()
        self._kept, self._skipped = bytearray(), 0
        self._cap: tuple[float, Callable[[], None]] = (math.inf, lambda: None)
        # An unsealed agent may leave a process behind that holds the pipe open, but a pager may take its time.
        self._patience = GRACE if echo is None else None
        self._thread = Thread(target=self._read, args=(reader, echo), name="capture", daemon=True)
        self._thread.start()

    def close(self) -> None:
        os.close(self.fd)
        self._thread.join(self._patience)

    def cap(self, most: int, stop: Callable[[], None]) -> None:
        """Call `stop` whenever more comes, past this many bytes."""
        self._cap = (most, stop)

    @property
    def size(self) -> int:
        return len(self._kept) + self._skipped

    @property
    def gap(self) -> str:
        """What stands in the text for its middle, if that was not kept."""
        return f"\n[{self._skipped:,} bytes are left out]\n" if self._skipped else ""

    @property
    def text(self) -> str:
        half = MAX_OUTPUT // 2
        return (self._kept[:half] + self.gap.encode() + self._kept[half:]).decode(errors="replace")

    def _read(self, reader: int, echo: int | None) -> None:
        # If whoever reads the echo leaves, the pipe closes, and the agent hears of it as it would have without one.
        with suppress(BrokenPipeError), open(reader, "rb", buffering=0) as pipe:
            while data := pipe.read(2**16):
                self._kept += data
                if (excess := len(self._kept) - MAX_OUTPUT) > 0:
                    del self._kept[MAX_OUTPUT // 2 : MAX_OUTPUT // 2 + excess]
                    self._skipped += excess
                if self.size > self._cap[0]:
                    self._cap[1]()
                if echo is not None:
                    write_all(echo, data)


@contextmanager
def deadline(process: Process, seconds: float | None) -> Iterator[Event]:
    """Kill the agent after a time. The event says that this happened."""
    passed = Event()

    def expire() -> None:
        passed.set()
        process.signal(signal.SIGKILL)

    timer = Timer(seconds or 0, expire)
    timer.daemon = True
    if seconds is not None:
        timer.start()
    try:
        yield passed
    finally:
        timer.cancel()


@contextmanager
def relaying_signals(process: Process) -> Iterator[None]:
    """The agent has a session of its own, so the terminal's signals reach it only through here."""
    last_interrupt = -float("inf")
    killer = Timer(GRACE, process.signal, [signal.SIGKILL])
    killer.daemon = True

    def relay(number: int, frame: object) -> None:
        nonlocal last_interrupt
        if number == signal.SIGTSTP:
            process.signal(signal.SIGSTOP)
            os.kill(os.getpid(), signal.SIGSTOP)
            number = signal.SIGCONT
        elif number == signal.SIGINT:
            since, last_interrupt = time.monotonic() - last_interrupt, time.monotonic()
            number = signal.SIGKILL if since < _IMPATIENCE else number
        elif number in (signal.SIGTERM, signal.SIGHUP) and killer.ident is None:
            killer.start()
        process.signal(number)

    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP, signal.SIGWINCH)
    before = {n: signal.signal(n, relay) for n in numbers if signal.getsignal(n) != signal.SIG_IGN}
    try:
        yield
    finally:
        killer.cancel()
        for number, handler in before.items():
            signal.signal(number, handler)
