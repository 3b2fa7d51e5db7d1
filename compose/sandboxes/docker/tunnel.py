"""twinyard's end of the wire to a container's relay."""

import json
import os
import selectors
import signal
import socket
import time
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import count
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import TYPE_CHECKING, Any

from ....proxy import dns
from ....scorer.errors import MachineError
from ..inside.wire import STDERR, STDIN, STDOUT, Kind, Wire, spawn, write_all
from ..layout import ADDRESS
from ..sandbox import Streams
from .engine import Attached

if TYPE_CHECKING:
    from ....proxy.network import Network

_PATIENCE = 60
_HEARTBEAT = 10
_GRACE = 5
_LINUX_SIGNALS = {"SIGSTOP": 19, "SIGCONT": 18, "SIGUSR1": 10, "SIGUSR2": 12, "SIGTSTP": 20}
"""Those that macOS numbers otherwise."""


class _Arrival(socket.socket):
    """A connection that tells, as a real one would, which address the agent asked for."""

    destination: tuple[str, int]

    def getsockname(self) -> tuple[str, int]:
        return self.destination

    def getpeername(self) -> tuple[str, int]:
        return "127.0.0.1", 0


class Lobby(socket.socket):
    """A listener for the interceptor that has no address, so that nothing else on this machine can reach it."""

    def __init__(self) -> None:
        ear, self._bell = socket.socketpair()
        super().__init__(fileno=ear.detach())
        self._waiting: deque[_Arrival] = deque()

    def dial(self, destination: tuple[str, int]) -> socket.socket:
        near, far = socket.socketpair()
        arrival = _Arrival(fileno=far.detach())
        arrival.destination = destination
        self._waiting.append(arrival)
        self._bell.send(b"!")
        return near

    def accept(self) -> tuple[socket.socket, Any]:
        self.recv(1)
        return self._waiting.popleft(), None

    def close(self) -> None:
        self._bell.close()
        super().close()


class Tunnel:
    """The agent in a container, as a `Process`."""

    def __init__(self, attached: Attached, lobby: Lobby, network: "Network") -> None:
        self._attached, self._lobby, self._network = attached, lobby, network
        self._wire = Wire(attached.read, attached.write)
        self._ended, self._gone = Event(), Event()
        self._numbers = count(STDERR + 2, 2)
        self._calls: dict[int, SimpleQueue[bool]] = {}
        self._outbox: SimpleQueue[tuple[Kind, int, bytes]] = SimpleQueue()
        """For those who must never wait to write: a signal's handler, and the one thread that reads."""
        self._outputs: list[Thread] = []
        self._unheard: set[Event] = set()
        self._status: int | None = None
        self.breach: str | None = None

    def start(self, plan: dict[str, Any], streams: Streams) -> None:
        """The command and its environment go in by the wire, since the engine shows a container's to all who ask."""
        self._wire.send(Kind.PLAN, payload=json.dumps(plan).encode())
        messages = self._wire.messages()
        if next(messages, None) is None:
            raise MachineError(f"The sandbox did not start. {self._attached.complaint}".strip())
        stdin, stdout, stderr = (number if fd is None else fd for number, fd in enumerate(streams))
        self._outputs = [
            spawn(self._wire.drain, number, partial(write_all, fd))
            for number, fd in ((STDOUT, stdout), (STDERR, stderr))
        ]
        spawn(self._wire.pour, STDIN, partial(self._read_input, stdin))
        spawn(self._speak)
        spawn(self._listen, messages)

    def wait(self) -> int:
        self._ended.wait()
        if self._status is None:
            raise MachineError(f"The sandbox's container ended before its agent. {self._attached.complaint}".strip())
        return self._status

    def signal(self, number: int) -> None:
        self._outbox.put((Kind.SIGNAL, _LINUX_SIGNALS.get(signal.Signals(number).name, number), b""))

    def connect(self, host: str, port: int) -> socket.socket | None:
        if port in self._network.ports:
            return None
        number = next(self._numbers)
        answer = self._calls[number] = SimpleQueue()
        try:
            self._wire.send(Kind.CALL, number, json.dumps([host if ":" in host else "127.0.0.1", port]).encode())
            if self._ended.is_set() or not answer.get(timeout=_PATIENCE):
                raise ConnectionRefusedError(f"the agent is not listening on port {port}")
        except Empty:
            raise TimeoutError(f"the agent did not answer on port {port}") from None
        finally:
            del self._calls[number]
        near, far = socket.socketpair()
        spawn(self._wire.join, number, far)
        near.settimeout(_PATIENCE)
        return near

    def close(self) -> None:
        """End the agent, and wait until all that it sent has been handed on."""
        self.signal(signal.SIGKILL)
        if self._ended.wait(_PATIENCE):
            for output in self._outputs:
                output.join()
            self._gone.wait(_PATIENCE)
        until = time.monotonic() + _GRACE
        for heard in list(self._unheard):
            heard.wait(until - time.monotonic())

    def _read_input(self, fd: int, size: int) -> bytes:
        """Never blocks for long, so that what is typed after the agent's end is not swallowed."""
        with selectors.PollSelector() as waiting:
            waiting.register(fd, selectors.EVENT_READ)
            while not self._ended.is_set():
                if waiting.select(0.2) and not self._ended.is_set():
                    return os.read(fd, size)
        return b""

    def _speak(self) -> None:
        while not self._gone.is_set():
            try:
                self._wire.send(*self._outbox.get(timeout=_HEARTBEAT))
            except Empty:
                self._wire.send(Kind.ALIVE)

    def _listen(self, messages: Iterator[tuple[Kind, int, bytes]]) -> None:
        try:
            for kind, number, payload in messages:
                if kind == Kind.QUESTION:
                    if reply := dns.answer(payload[4:], self._network, ADDRESS):
                        self._outbox.put((Kind.ANSWER, number, payload[:4] + reply))
                elif kind == Kind.ARRIVAL:
                    self._admit(number, *json.loads(payload))
                elif kind == Kind.PICKED_UP and (answer := self._calls.get(number)):
                    answer.put(bool(payload))
                elif kind == Kind.ENDED:
                    self._status, self.breach = number, payload.decode() or None
                    self._ended.set()
        finally:
            self._ended.set()
            self._gone.set()
            self._outbox.put((Kind.ALIVE, 0, b""))
            for answer in list(self._calls.values()):
                answer.put(False)

    def _admit(self, number: int, address: str, port: int) -> None:
        heard = Event()
        self._unheard.add(heard)

        def carry(sock: socket.socket) -> None:
            self._wire.join(number, sock, heard=heard)
            self._unheard.discard(heard)

        spawn(carry, self._lobby.dial((address, port)))
