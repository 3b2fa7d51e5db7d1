"""One long-lived mitmproxy, on a thread of its own, behind any number of sockets. The socket says which network."""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from threading import Thread

from mitmproxy.http import Response

from . import authority, dns
from .certificates import Issuer
from .connection import Connection
from .network import Network

MAX_CONNECTIONS = 256
"""For each socket. Further ones wait in its backlog."""
GRACE = 5
"""The seconds that calls in flight are given when their socket stops."""

Stop = Callable[[], None]
"""Takes in what has already been sent, then closes the socket. Calling it again does nothing."""


class Interceptor:
    def __init__(self) -> None:
        self._issuer = Issuer(authority.certificate_path(), authority.key_path())
        self._doors: set[_Door] = set()
        self._loop = asyncio.SelectorEventLoop()
        self._thread = Thread(target=self._loop.run_forever, name="interceptor", daemon=True)
        self._thread.start()

    def proxy(self, listener: socket.socket, network: Network) -> Stop:
        """Be an ordinary HTTP proxy, with CONNECT, on a socket that is listening."""
        return self._open(_StreamDoor(listener, network, self._issuer, tunnels=True))

    def direct(self, listener: socket.socket, network: Network) -> Stop:
        """Serve clients that believe they have reached the real host, with or without TLS."""
        return self._open(_StreamDoor(listener, network, self._issuer, tunnels=False))

    def dns(self, sock: socket.socket, network: Network, address: str) -> Stop:
        """Answer every name with an IPv4 address, on a bound UDP socket."""
        return self._open(_NameDoor(sock, network, address))

    def close(self) -> None:
        if self._loop.is_closed():
            return
        for door in list(self._doors):
            self._stop(door)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _open(self, door: "_Door") -> Stop:
        door.socket.setblocking(False)
        self._doors.add(door)
        self._loop.call_soon_threadsafe(door.watch)
        return partial(self._stop, door)

    def _stop(self, door: "_Door") -> None:
        if door in self._doors:
            self._doors.discard(door)
            asyncio.run_coroutine_threadsafe(door.close(), self._loop).result()


class _Door:
    """A socket that the interceptor serves. Its methods run on the interceptor's thread."""

    def __init__(self, sock: socket.socket, network: Network) -> None:
        self.socket, self.network = sock, network

    def watch(self) -> None:
        asyncio.get_running_loop().add_reader(self.socket, self.take)

    def take(self) -> bool:
        """Take in one arrival, and say whether there was one."""
        raise NotImplementedError

    async def close(self) -> None:
        # An agent's last words count too. The bound is for a client that is still talking.
        for _ in range(socket.SOMAXCONN):
            if not self.take():
                break
        asyncio.get_running_loop().remove_reader(self.socket)
        self.socket.close()


class _NameDoor(_Door):
    def __init__(self, sock: socket.socket, network: Network, address: str) -> None:
        super().__init__(sock, network)
        self._address = address

    def take(self) -> bool:
        try:
            packet, sender = self.socket.recvfrom(4096)
        except OSError:
            return False
        if reply := dns.answer(packet, self.network, self._address):
            with suppress(OSError):
                self.socket.sendto(reply, sender)
        return True


class _StreamDoor(_Door):
    def __init__(self, listener: socket.socket, network: Network, issuer: Issuer, *, tunnels: bool) -> None:
        super().__init__(listener, network)
        self._connection = partial(Connection, network=network, issuer=issuer, spawn=_in_thread, tunnels=tunnels)
        self._clients: dict[asyncio.Task[None], socket.socket] = {}
        self._closing = False

    def take(self) -> bool:
        if len(self._clients) >= MAX_CONNECTIONS and not self._closing:
            asyncio.get_running_loop().remove_reader(self.socket)
            return False
        try:
            client, _ = self.socket.accept()
        except OSError:
            return False
        task = asyncio.create_task(self._serve(client))
        self._clients[task] = client
        task.add_done_callback(self._part)
        return True

    async def close(self) -> None:
        self._closing = True
        await super().close()
        for client in self._clients.values():
            with suppress(OSError):
                client.shutdown(socket.SHUT_RD)
        if self._clients:
            _, late = await asyncio.wait(self._clients, timeout=GRACE)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def _serve(self, client: socket.socket) -> None:
        with suppress(OSError):
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await self._connection(await asyncio.open_connection(sock=client)).serve()

    def _part(self, task: asyncio.Task[None]) -> None:
        del self._clients[task]
        if len(self._clients) == MAX_CONNECTIONS - 1 and not self._closing:
            self.watch()


def _in_thread(work: Callable[[], Response | None]) -> asyncio.Future[Response | None]:
    """A thread for each call, so that one that a fault delays holds up neither other calls nor the process's exit."""
    future: Future[Response | None] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    Thread(target=run, name="call", daemon=True).start()
    return asyncio.wrap_future(future)
