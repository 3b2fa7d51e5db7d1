"""The first process inside a container that has no network. When it ends, the engine removes the container.

It listens where the agent will look for the outside, and carries all that comes there, and the agent's own streams,
over its standard input and output. It is root, and the agent is not. It ends when twinyard has gone.
"""

from __future__ import annotations

import json
import os
import select
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from threading import Event, Lock, Semaphore
from typing import Any, NoReturn

from . import ports
from .meter import Meter, step_back
from .wire import STDERR, STDIN, STDOUT, Kind, Wire, spawn, write_all

MAX_CONNECTIONS = 256
"""Further ones wait in the backlog."""
SILENCE = 120
"""The seconds after which twinyard is taken for dead, should the engine not tell that it has gone."""
_GRACE = 5


def main() -> None:
    Relay(Wire(sys.stdin.buffer.read, partial(write_all, 1))).run()


class Relay:
    def __init__(self, wire: Wire) -> None:
        self._wire, self._messages = wire, wire.messages()
        self._numbers, self._room = count(STDERR + 1, 2), Semaphore(MAX_CONNECTIONS)
        self._talking: set[Event] = set()
        self._owners: dict[str, str] = {}
        self._heard, self._paused = time.monotonic(), False
        self._over, self._ending, self._leaving = False, Lock(), Lock()
        self._bell = os.pipe()
        """Closed once the agent has ended, which wakes those who wait at the sockets."""

    def run(self) -> None:
        try:
            self._serve()
        except Exception as error:
            print(repr(error), file=sys.stderr, flush=True)
        self._leave()

    def _serve(self) -> None:
        spawn(self._mind_the_silence)
        plan = json.loads(next(self._messages)[2])
        self._names, *listeners = (socket.socket(fileno=sock.detach()) for sock in ports.listen(plan["ports"]))
        for folder in plan["quarters"]:
            self._lend(folder, plan["user"])
        meter = Meter(plan["caps"], plan["folders"])
        self._agent, (stdin, stdout, stderr) = _start(plan)
        self._wire.send(Kind.READY)
        spawn(self._feed, stdin)
        outputs = [spawn(self._pour, STDOUT, stdout), spawn(self._pour, STDERR, stderr)]
        doors = [spawn(self._attend, sock) for sock in (self._names, *listeners)]
        spawn(self._obey)
        spawn(self._enforce, meter)
        status = meter.outlast(self._agent)
        self._end_agent()
        self._wire.send(Kind.ENDED, status, meter.breach.encode())
        # An agent's last words count too.
        os.close(self._bell[1])
        until = time.monotonic() + _GRACE
        for door in doors:
            door.join(until - time.monotonic())
        for said in list(self._talking):
            said.wait(until - time.monotonic())
        for output in outputs:
            output.join()

    def _lend(self, folder: str, user: int) -> None:
        """Who owns a mounted folder depends on the engine, and on whether it runs as root."""
        if (found := Path(folder).stat()).st_uid != user:
            self._owners[folder] = f"{found.st_uid}:{found.st_gid}"
            _chown(folder, f"{user}:{user}")

    def _enforce(self, meter: Meter) -> None:
        try:
            meter.watch()
        finally:
            self._end_agent()

    def _end_agent(self) -> None:
        """Only once, since this process's own children come after."""
        with self._ending, suppress(ProcessLookupError):
            if not self._over:
                self._over = True
                os.kill(-1, signal.SIGKILL)

    def _leave(self) -> NoReturn:
        self._end_agent()
        with self._leaving:
            try:
                for folder, owner in self._owners.items():
                    _chown(folder, owner)
            finally:
                os._exit(0)

    def _mind_the_silence(self) -> None:
        while self._paused or time.monotonic() - self._heard < SILENCE:
            time.sleep(1)
        self._leave()

    def _obey(self) -> None:
        try:
            for kind, number, payload in self._messages:
                self._heard = time.monotonic()
                if kind == Kind.SIGNAL:
                    self._signal(number)
                elif kind == Kind.ANSWER:
                    with suppress(OSError):
                        self._names.sendto(payload[4:], (socket.inet_ntoa(payload[:4]), number))
                elif kind == Kind.CALL:
                    spawn(self._call, number, *json.loads(payload))
        finally:
            self._leave()

    def _signal(self, number: int) -> None:
        self._paused = number == signal.SIGSTOP
        if number == signal.SIGKILL:
            self._end_agent()
        with suppress(ProcessLookupError):
            os.killpg(self._agent, number)

    def _feed(self, fd: int) -> None:
        self._wire.drain(STDIN, partial(write_all, fd))
        os.close(fd)

    def _pour(self, number: int, fd: int) -> None:
        self._wire.pour(number, partial(os.read, fd))
        os.close(fd)

    def _attend(self, sock: socket.socket) -> None:
        """Pass on what arrives at a socket, until the agent has ended and nothing is waiting."""
        while sock.fileno() in select.select([sock.fileno(), self._bell[0]], [], [])[0]:
            with suppress(OSError):
                if sock is self._names:
                    packet, (address, port) = sock.recvfrom(4096)
                    self._wire.send(Kind.QUESTION, port, socket.inet_aton(address) + packet)
                else:
                    self._admit(sock.accept()[0])

    def _admit(self, client: socket.socket) -> None:
        self._room.acquire()
        number, said = next(self._numbers), Event()
        self._talking.add(said)
        self._wire.send(Kind.ARRIVAL, number, json.dumps(client.getsockname()).encode())

        def carry() -> None:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._wire.join(number, client, said=said)
            self._talking.discard(said)
            self._room.release()

        spawn(carry)

    def _call(self, number: int, address: str, port: int) -> None:
        try:
            sock = socket.create_connection((address, port), SILENCE)
        except OSError:
            return self._wire.send(Kind.PICKED_UP, number)
        sock.settimeout(None)
        self._wire.send(Kind.PICKED_UP, number, b"yes")
        return self._wire.join(number, sock)


def _start(plan: dict[str, Any]) -> tuple[int, tuple[int, int, int]]:
    """The agent's process, and this side of its three streams."""
    (stdin, feed), (hear, stdout), (complaints, stderr), user = os.pipe(), os.pipe(), os.pipe(), plan["user"]
    if (agent := os.fork()) == 0:
        try:
            for number, fd in enumerate((stdin, stdout, stderr)):
                os.fchown(fd, user, user)  # Or it could not open /dev/stderr.
                os.dup2(fd, number)
            os.setpgid(0, 0)
            step_back()
            os.setgroups([])
            os.setgid(user)
            os.setuid(user)
            os.chdir(plan["folder"])
            for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
                signal.signal(ignored, signal.SIG_DFL)
            os.execvpe(plan["argv"][0], plan["argv"], plan["environment"])
        except OSError as error:
            hint = " It or its interpreter is not in the image: see --setup." * isinstance(error, FileNotFoundError)
            os.write(2, os.fsencode(f"twinyard: could not start {plan['argv'][0]}: {error.strerror}.{hint}\n"))
        finally:
            os._exit(126)
    with suppress(OSError):
        os.setpgid(agent, agent)  # A signal may come before it has done so itself.
    for fd in (stdin, stdout, stderr):
        os.close(fd)
    return agent, (feed, hear, complaints)


def _chown(folder: str, owner: str) -> None:
    """It follows no link, and fails harmlessly at what is mounted read-only."""
    quiet = subprocess.DEVNULL
    subprocess.run(["chown", "-hRP", owner, folder], stdin=quiet, stdout=quiet, stderr=quiet)
