"""A container with no network, in which a relay stands for every name and address."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from docker.types import Mount

from ....proxy import authority
from ....scorer.errors import MachineError
from .. import environment, installations, layout, privacy, trust
from ..agent import Agent
from ..caps import WATCHED, Caps
from ..inside.meter import with_slack
from ..inside.relay import MAX_CONNECTIONS
from ..installations import is_environment
from ..program import Program
from ..quarters import HOME, Quarters
from ..sandbox import Process, Sandbox, Scene
from . import command, engine, images
from .mounts import Mounts
from .tunnel import Lobby, Tunnel

_POWERS = ["NET_BIND_SERVICE", "NET_ADMIN", "SETUID", "SETGID", "KILL", "CHOWN", "DAC_OVERRIDE", "SYS_PTRACE"]
"""The relay's: for its ports and route, and to start, end, measure and lend folders to an agent of another user."""
_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
_RELAY_MEMORY = 2**27
_RELAY_THREADS = 2 * MAX_CONNECTIONS + 64


class Docker(Sandbox):
    """Raises `MachineError` if no engine answers. `notify` is told before an image is pulled or built."""

    name = "docker"

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._api = engine.connect()
        self._images = images.Images(self._api, notify)
        with engine.asking("describe itself"):
            self._engine = self._api.info()
        if self._engine.get("OSType") != "linux":
            raise MachineError("The Docker engine does not run Linux containers. Switch it to them.")

    def has_own_image(self) -> bool:
        with engine.asking("look for an image"):
            return self._images.find(images.own_name()) is not None

    def check(self, agent: Agent) -> None:
        environment.check_named(agent)
        command.locate(agent.command, privacy.workspace_of(agent), self._images.of(agent))

    def fingerprint(self, agent: Agent) -> str:
        return self._images.of(agent).id

    def holds(self) -> dict[str, str]:
        kernel = f"{WATCHED}, and the kernel stops it a little above"
        limits = {"memory": "MemoryLimit", "processes": "PidsLimit"}
        held = {cap: kernel if self._engine.get(limit) else WATCHED for cap, limit in limits.items()}
        return held | {"disk": WATCHED}

    @contextmanager
    def start(self, agent: Agent, scene: Scene, quarters: Quarters) -> Iterator[Process]:
        image, network, folder = self._images.of(agent), scene.network, quarters.workspace_inside
        program = command.locate(agent.command, quarters.source, image)
        path = layout.search_path(image.variables.get("PATH", _PATH), node="node" in image.programs)
        basics = environment.basics(HOME, folder, path)
        own = image.variables | basics | trust.variables(Path(trust.SYSTEM_BUNDLES[0]))
        variables = environment.of(agent, own, {**quarters.variables, **scene.variables}, scene.notify)
        plan = layout.plan(program.argv, variables, network.ports, agent.caps, [str(HOME), str(folder), *image.volumes])
        plan |= {"folder": str(folder), "user": _user(), "quarters": [str(HOME), str(folder)]}
        with ExitStack() as stack:
            copies = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=quarters.scratch)))
            shown = _shown(agent, program, image, quarters, copies)
            stack.enter_context(quarters.mount_points(shown))
            mounts = [Mount(str(place), str(source), "bind", read_only=True) for place, source in shown.items()]
            mounts += [
                Mount(str(HOME), str(quarters.home), "bind"),
                Mount(str(folder), str(quarters.workspace), "bind"),
            ]
            stack.callback(self.interceptor.direct(lobby := Lobby(), network))
            host = {"mounts": mounts, "cap_add": _POWERS, **self._limits(agent.caps)}
            attached = stack.enter_context(
                engine.running(self._api, image.id, layout.first(image.python, "relay"), **host)
            )
            tunnel = Tunnel(attached, lobby, network)
            tunnel.start(plan, scene.streams)
            stack.callback(tunnel.close)
            yield tunnel

    def close(self) -> None:
        super().close()
        self._api.close()

    def _limits(self, caps: Caps) -> dict[str, Any]:
        """An engine refuses a limit that its machine can't keep."""
        memory, files = with_slack(caps.memory, _RELAY_MEMORY), with_slack(min(caps.disk, caps.memory), 2**20)
        options = f"rw,exec,nosuid,nodev,mode=1777,size={files}"
        limits: dict[str, Any] = {"tmpfs": dict.fromkeys(("/tmp", "/var/tmp"), options), "shm_size": files}
        if self._engine.get("MemoryLimit"):
            limits["mem_limit"] = memory
        if self._engine.get("MemoryLimit") and self._engine.get("SwapLimit"):
            limits["memswap_limit"] = memory
        if self._engine.get("PidsLimit"):
            limits["pids_limit"] = with_slack(caps.processes, _RELAY_THREADS)
        return limits


def _user() -> int:
    """The user's own id, so that the agent can read what they mount; but never root's, or one too high to be mapped."""
    return os.getuid() if 0 < os.getuid() < 60_000 else layout.USER_ID


def _shown(agent: Agent, program: Program, image: images.Image, quarters: Quarters, copies: Path) -> dict[Path, Path]:
    """A venv is of no use in another system. node_modules mostly is, unless `--setup` may have made the image's own."""
    hidden, source = privacy.hidden(agent) | {quarters.scratch}, quarters.source
    lacking = [*quarters.installed, *(path for path in hidden if source in path.parents)]

    def copied(path: Path) -> bool:
        return bool(source and path.is_relative_to(source) and not any(map(path.is_relative_to, lacking)))

    scripts = [path for path in program.files if not copied(path)]
    around = (path for path in installations.needs(scripts) if path.name in ("node_modules", "package.json"))
    packages = [
        path for path in (*quarters.installed, *around) if not (agent.setup or copied(path) or is_environment(path))
    ]
    mounts = Mounts(copies, authority.certificate_path(), _user())
    mounts.cover(image.found)
    mounts.show([*scripts, *packages, *agent.mounts], hidden)
    return mounts.finish(quarters.workspace_inside)
