"""No sandbox: the agent is pointed at the twins by variables, and nothing holds it to them."""

import os
import signal
import socket
import subprocess
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from ...proxy import authority
from ...scorer.errors import BadInput
from ..host.courier import TIMEOUT
from ..host.server import Server, listen, origin, twin_apps
from . import dotenvs, environment, privacy, trust
from .agent import Agent
from .program import locate, search_path
from .quarters import Quarters, prepare
from .sandbox import Process, Sandbox, Scene, shell_status
from .secrets import opens_a_vendor

WARNING = "--sandbox none is unsealed: the agent can read your files, and reach the real services around the proxy."


class Unsealed(Sandbox):
    """`scripted` agents are twinyard's own, and are known to keep to the URLs that they are given."""

    name = "none"

    def __init__(self, *, scripted: bool = False) -> None:
        self._scripted = scripted

    def check(self, agent: Agent) -> None:
        super().check(agent)
        if not self._scripted and (found := real_credentials(agent)):
            raise BadInput(
                f"--sandbox none won't run beside what may be real credentials: {'; '.join(found)}. A client that "
                "ignores the proxy would use them on the real service. Remove them, or use the sandbox."
            )

    def holds(self) -> dict[str, str]:
        return dict.fromkeys(("memory", "processes", "disk"), "not kept")

    @contextmanager
    def quarters(self, agent: Agent, scene: Scene) -> Iterator[Quarters]:
        """The twins' ports last as long, since the workspace's `.env` files name them."""
        if not self._scripted:
            scene.notify(WARNING)
        with (
            closing(Server(twin_apps(scene.network.pick))) as server,
            prepare(agent, scene.world.environment(server.origins), scene.notify, certificate=None) as quarters,
        ):
            for installed in quarters.installed:
                if quarters.source and not installed.is_symlink():
                    (quarters.workspace / installed.relative_to(quarters.source)).symlink_to(installed)
            yield quarters

    @contextmanager
    def start(self, agent: Agent, scene: Scene, quarters: Quarters) -> Iterator[Process]:
        folder, world = quarters.workspace, quarters.variables
        with ExitStack() as stack:
            proxy = origin(*(listener := listen()).getsockname())
            stack.callback(self.interceptor.proxy(listener, scene.network))
            variables = environment.of(agent, _basics(quarters, proxy), {**world, **scene.variables}, scene.notify)
            argv, (stdin, stdout, stderr) = locate(agent.command, quarters.source).argv, scene.streams
            try:
                child = subprocess.Popen(
                    argv, stdin=stdin, stdout=stdout, stderr=stderr, cwd=folder, env=variables, start_new_session=True
                )
            except OSError as error:
                raise BadInput(f"Could not start {argv[0]}: {error.strerror}.") from None
            own = (urlsplit(url).port for url in (proxy, *world.values()) if url.startswith("http://"))
            process = _Process(child, set(filter(None, own)))
            stack.callback(child.wait)
            stack.callback(process.signal, signal.SIGKILL)
            yield process


def real_credentials(agent: Agent) -> list[str]:
    """Where the vendors' credentials lie within an unsealed agent's reach: their names and places, never values."""
    found = [("the environment", name, value) for name, value in os.environ.items()]
    found += [("--env", name, value) for name, value in agent.env.items() if value]
    # Libraries look for a .env file in every folder above the agent's own.
    here = Path.cwd()
    starts = {
        here,
        (agent.workspace or here).resolve(),
        *(file.parent for file in locate(agent.command, agent.workspace).files),
    }
    above = {folder for start in starts for folder in (start, *start.parents)}
    settings = [*environment.dotenv_settings(privacy.workspace_of(agent), nested=True)]
    settings += [setting for folder in above for setting in environment.dotenv_settings(folder)]
    found += [(str(path), name, value) for path, name, value in settings if not dotenvs.is_example(path.name)]
    return sorted({f"{name} in {place}" for place, name, value in found if opens_a_vendor(name, value)})


def _basics(quarters: Quarters, proxy: str) -> dict[str, str]:
    return {
        **environment.basics(quarters.home, quarters.workspace, os.pathsep.join(map(str, search_path()))),
        **trust.variables(authority.certificate_path()),
        **environment.proxied(proxy),
        "PYTHONUSERBASE": str(Path.home() / ".local"),
    }


class _Process:
    breach = None

    def __init__(self, child: subprocess.Popen[bytes], own_ports: Collection[int]) -> None:
        self._child, self._own_ports = child, own_ports

    def wait(self) -> int:
        return shell_status(self._child.wait())

    def signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, number)

    def connect(self, host: str, port: int) -> socket.socket | None:
        address = ("localhost" if host.endswith(".localhost") else host, port)
        return None if port in self._own_ports else socket.create_connection(address, TIMEOUT)
