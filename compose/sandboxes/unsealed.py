"""No sandbox: the agent is pointed at the twins by variables, and nothing holds it to them."""

import os
import signal
import socket
import subprocess
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ...proxy import authority
from ...scorer.errors import BadInput
from ..host.courier import TIMEOUT
from ..host.server import Server, listen, origin, twin_apps
from . import dotenvs, environment, privacy, trust
from .agent import Agent
from .program import locate, search_path
from .sandbox import Process, Sandbox, Scene, scratch_folder, shell_status
from .secrets import opens_a_vendor
from .workspace import Copy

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

    @contextmanager
    def start(self, agent: Agent, scene: Scene) -> Iterator[Process]:
        if not self._scripted:
            scene.notify(WARNING)
        source = privacy.workspace_of(agent)
        with scratch_folder() as scratch, ExitStack() as stack:
            server = stack.enter_context(closing(Server(twin_apps(scene.network.pick), threads=8)))
            proxy = origin(*(listener := listen()).getsockname())
            stack.callback(self.interceptor.proxy(listener, scene.network))
            folder, world = scratch / "workspace", scene.world.environment(server.origins)
            if source:
                copy = Copy(source, folder, privacy.hidden(agent) | {scratch}, world, agent.env, scene.notify)
                copy.make()
                for installed in (path for path in copy.installed if not path.is_symlink()):
                    copy.place(installed).symlink_to(installed)
            variables = _basics(scratch, proxy) | world | scene.variables
            argv, (stdin, stdout, stderr) = locate(agent.command, source).argv, scene.streams
            variables |= environment.named(agent, world, scene.notify)
            try:
                child = subprocess.Popen(
                    argv, stdin=stdin, stdout=stdout, stderr=stderr, cwd=folder, env=variables, start_new_session=True
                )
            except OSError as error:
                raise BadInput(f"Could not start {argv[0]}: {error.strerror}.") from None
            process = _Process(child, [int(url.rpartition(":")[2]) for url in (proxy, *server.origins.values())])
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


def _basics(scratch: Path, proxy: str) -> dict[str, str]:
    proxies = {"HTTP_PROXY": proxy, "HTTPS_PROXY": proxy, "NO_PROXY": "127.0.0.1,localhost"}
    return {
        **environment.basics(scratch / "home", scratch / "workspace", os.pathsep.join(map(str, search_path()))),
        **trust.variables(authority.certificate_path()),
        **proxies,
        **{name.lower(): value for name, value in proxies.items()},
        "NODE_USE_ENV_PROXY": "1",
        "PYTHONUSERBASE": str(Path.home() / ".local"),
    }


class _Process:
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
