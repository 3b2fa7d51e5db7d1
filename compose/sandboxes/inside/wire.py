"""Many streams and messages over the one stream that a container's engine provides. Both ends run this.

A stream has only a few pieces under way at a time, so a slow reader holds up no other stream and fills no memory.
"""

from __future__ import annotations

import os
import select
import socket
import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import IntEnum
from queue import SimpleQueue
from threading import Event, Lock, Thread

STDIN, STDOUT, STDERR = range(3)
"""The first streams' numbers. Of those above, the relay gives out the odd ones and twinyard the even."""
PIECE = 2**16
_WINDOW = 8
_HEAD = struct.Struct("!BII")


class Kind(IntEnum):
    DATA = 0
    """An empty one ends its stream."""
    TAKEN = 1
    UNWANTED = 2
    PLAN = 3
    READY = 4
    QUESTION = 5
    ANSWER = 6
    ARRIVAL = 7
    """The agent has connected to the outside."""
    CALL = 8
    """twinyard wants to connect to the agent."""
    PICKED_UP = 9
    SIGNAL = 10
    ALIVE = 11
    ENDED = 12


class Wire:
    """`read` gives as many bytes as are asked for, unless the other end has gone. `write` takes all that it gets."""

    def __init__(self, read: Callable[[int], bytes], write: Callable[[bytes], object]) -> None:
        self._read, self._write, self._writing = read, write, Lock()
        self._pieces: dict[int, SimpleQueue[bytes]] = {}
        self._leave: dict[int, SimpleQueue[bool]] = {}
        """For each stream that is being sent, whether one more piece may be."""

    def send(self, kind: Kind, number: int = 0, payload: bytes = b"") -> None:
        """If the other end has gone, `messages` is the one to tell."""
        with self._writing, suppress(OSError):
            self._write(_HEAD.pack(kind, number, len(payload)) + payload)

    def messages(self) -> Iterator[tuple[Kind, int, bytes]]:
        """Keeps the streams flowing, and gives all else, until the other end has gone."""
        try:
            while len(head := self._read(_HEAD.size)) == _HEAD.size:
                kind, number, length = _HEAD.unpack(head)
                if len(payload := self._read(length)) < length:
                    break
                if kind == Kind.DATA:
                    self._pieces.setdefault(number, SimpleQueue()).put(payload)
                elif kind not in (Kind.TAKEN, Kind.UNWANTED):
                    yield Kind(kind), number, payload
                elif leave := self._leave.get(number):
                    leave.put(kind == Kind.TAKEN)
        finally:
            for pieces in list(self._pieces.values()):
                pieces.put(b"")
            for leave in list(self._leave.values()):
                leave.put(False)

    def pour(self, number: int, read: Callable[[int], bytes]) -> None:
        """Send a stream, until it ends or is no longer wanted."""
        leave = self._leave[number] = SimpleQueue()
        for _ in range(_WINDOW):
            leave.put(True)
        with suppress(OSError):
            while leave.get() and (piece := read(PIECE)):
                self.send(Kind.DATA, number, piece)
        del self._leave[number]
        self.send(Kind.DATA, number)

    def drain(self, number: int, write: Callable[[bytes], object]) -> None:
        """Take a stream in, to its end."""
        pieces = self._pieces.setdefault(number, SimpleQueue())
        while piece := pieces.get():
            try:
                write(piece)
                self.send(Kind.TAKEN, number)
            except OSError:
                self.send(Kind.UNWANTED, number)
        del self._pieces[number]

    def join(self, number: int, sock: socket.socket, said: Event | None = None, heard: Event | None = None) -> None:
        """Carry a connection both ways, then close it. The events tell when each way is done."""

        def hear() -> None:
            self.drain(number, sock.sendall)
            with suppress(OSError):
                sock.shutdown(socket.SHUT_WR)
            if heard:
                heard.set()

        with sock:
            hearing = spawn(hear)
            self.pour(number, sock.recv)
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RD)
            if said:
                said.set()
            hearing.join()


def spawn(work: Callable[..., object], *arguments: object) -> Thread:
    thread = Thread(target=work, args=arguments, name="wire", daemon=True)
    thread.start()
    return thread


def write_all(fd: int, data: bytes) -> None:
    """The program that started twinyard may have left its pipe non-blocking, as Node does."""
    while data:
        try:
            data = data[os.write(fd, data) :]
        except BlockingIOError:
            select.select([], [fd], [])
