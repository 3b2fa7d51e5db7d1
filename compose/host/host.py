"""A running host: its worlds, and a port for each twin, the proxy and the control API."""

import errno
import secrets
import selectors
import socket
from collections.abc import Callable, Collection
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Self

from ...emulators.core.clock import Mode
from ...emulators.core.guard import Guard
from ...emulators.core.snapshot import Snapshot
from ...emulators.core.twin import twins
from ...proxy.authority import certificate_path
from ...proxy.network import Network
from ...scorer.errors import MachineError
from . import control
from .courier import Courier, route_to
from .server import Server, listen, origin, shut, twin_apps
from .state import StateFolder
from .worlds import IDLE_SECONDS, MAX_WORLDS, Worlds

if TYPE_CHECKING:
    from ...proxy.interceptor import Interceptor

PROXY, CONTROL = "proxy", "control"


class Host:
    """Serves from the moment it is made until it is closed.

    `port` is the first of consecutive ones, or 0. `direct_ports` serve clients whose DNS sends the vendors' hosts here.
    """

    def __init__(
        self,
        seed: Callable[[], Snapshot],
        *,
        address: str = "127.0.0.1",
        port: int = 0,
        state: Path | None = None,
        token: str | None = None,
        clock: Mode = "real",
        webhook_hosts: Collection[str] = (),
        direct_ports: Collection[int] = (),
        allow_hosts: Collection[str] = (),
        agent_dir: Path | None = None,
        max_worlds: int = MAX_WORLDS,
        idle: float = IDLE_SECONDS,
        guard: Guard | None = None,
    ) -> None:
        with ExitStack() as self._open:
            folder = self._open.enter_context(closing(StateFolder(state))) if state else None
            self.token = token or (folder.token if folder else secrets.token_urlsafe(24))
            # Twins from other packages come last, so that installing one moves no port.
            names = [*list(twins())[:4], PROXY, CONTROL, *list(twins())[4:]]
            listeners = {name: self._listen(address, port and port + n) for n, name in enumerate(names)}
            ports = {name: listener.getsockname()[1] for name, listener in listeners.items()}
            self.origins = {name: origin(address, port) for name, port in ports.items()}
            direct = [self._listen(address, port, "--direct-port") for port in direct_ports]
            self.direct_ports = [listener.getsockname()[1] for listener in direct]
            courier = self._open.enter_context(closing(Courier(route_to(webhook_hosts, own_ports=ports.values()))))
            self.worlds = Worlds(seed, courier, clock=clock, state=folder, limit=max_worlds, idle=idle, guard=guard)
            self._open.callback(self.worlds.close)
            if agent_dir:  # Before /health answers, which is when the agent's container starts.
                from .handover import hand_over

                hand_over(agent_dir, self.worlds.default.environment())
            app = control.create_app(self.worlds, {name: ports[name] for name in twins()}, self.token)
            self._open.enter_context(closing(Server(twin_apps(self.worlds.pick), listeners)))
            # A server of its own, so that it answers while delays hold up the twins'.
            self._open.enter_context(closing(Server({CONTROL: app}, listeners)))
            self._open.enter_context(
                closing(LateProxy(listeners[PROXY], direct, Network(self.worlds.pick, allow_hosts)))
            )
            self._open = self._open.pop_all()

    def _listen(self, address: str, port: int, option: str = "--port") -> socket.socket:
        try:
            return self._open.enter_context(listen(address, port))
        except OSError as error:
            ours = error.errno in (errno.EADDRINUSE, errno.EACCES)
            way_out = f"Give another {option}, or 0 for free ones." if ours else "Check --host."
            cause = (error.strerror or str(error)).partition(" (")[0].lower()
            raise MachineError(f"can't listen on {address}, port {port}: {cause}. {way_out}") from None

    def environment(self) -> dict[str, str]:
        """The default world's variables, and the host's own."""
        return self.worlds.default.environment(self.origins) | {
            "TWINYARD_PROXY": self.origins[PROXY],
            "TWINYARD_CA": str(certificate_path()),
            "TWINYARD_URL": self.origins[CONTROL],
            "TWINYARD_TOKEN": self.token,
        }

    def close(self) -> None:
        self._open.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class LateProxy:
    """Starts the interceptor at the first connection, as mitmproxy takes a second and 50 MB that most never need."""

    def __init__(self, proxy: socket.socket, direct: Collection[socket.socket], network: Network) -> None:
        self._interceptor: Interceptor | None = None
        self._closing, self._close = socket.socketpair()
        self._thread = Thread(target=self._wait, args=(proxy, direct, network), name="twinyard-proxy", daemon=True)
        self._thread.start()

    def _wait(self, proxy: socket.socket, direct: Collection[socket.socket], network: Network) -> None:
        with selectors.DefaultSelector() as selector:
            for waited_for in (proxy, *direct, self._closing):
                selector.register(waited_for, selectors.EVENT_READ)
            if self._closing in [key.fileobj for key, _ in selector.select()]:
                return
        from ...proxy.interceptor import Interceptor

        self._interceptor = Interceptor()
        self._interceptor.proxy(proxy, network)
        for listener in direct:
            self._interceptor.direct(listener, network)

    def close(self) -> None:
        shut([self._close], socket.SHUT_WR)
        self._thread.join()
        self._close.close()
        self._closing.close()
        if self._interceptor:
            self._interceptor.close()
