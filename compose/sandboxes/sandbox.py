"""What every kind of sandbox does for an episode."""

import socket
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Protocol, Self

from ...proxy import authority
from ...proxy.network import Network
from ...scorer.errors import BadInput
from . import scratch
from .agent import Agent
from .environment import check_named
from .privacy import workspace_of
from .program import locate
from .quarters import Quarters, prepare

if TYPE_CHECKING:
    from ...emulators.core.world import World
    from ...proxy.interceptor import Interceptor

Streams = tuple[int | None, int | None, int | None]
"""The file descriptors of standard input, output and error. None is twinyard's own."""


@dataclass(frozen=True)
class Scene:
    """What one episode gives its agent."""

    world: "World"
    network: Network
    notify: Callable[[str], None]
    """Tells the user what was changed or withheld."""
    streams: Streams = (None, None, None)
    variables: dict[str, str] = field(default_factory=dict)
    """Beside the world's and the user's."""

    @classmethod
    def of(
        cls, world: "World", allow_hosts: Sequence[str] = (), notify: Callable[[str], None] = lambda notice: None
    ) -> Self:
        network = Network(lambda secret: world, allow_hosts)
        world.on_fetch = network.fetch
        return cls(world, network, notify)


class Process(Protocol):
    """A running agent."""

    @property
    def breach(self) -> str | None:
        """Once it has ended, the cap that it passed, if any: "memory", "processes" or "disk"."""

    def wait(self) -> int:
        """Its exit status, as a shell gives it: 128 and the number, after a signal."""

    def signal(self, number: int) -> None:
        """Signal it and its process group. SIGKILL ends all that it started."""

    def connect(self, host: str, port: int) -> socket.socket | None:
        """Reach a loopback port where the agent may be listening, or give None for one that can't be the agent's."""


class Sandbox(ABC):
    """Runs any number of agents, each afresh, behind one interceptor. Close it at the end."""

    name: ClassVar[str]

    @cached_property
    def interceptor(self) -> "Interceptor":
        from ...proxy.interceptor import Interceptor

        return Interceptor()

    def check(self, agent: Agent) -> None:
        """Raise `BadInput` for an agent that can't or mustn't start."""
        if agent.image or agent.setup:
            raise BadInput(f"--image and --setup are for --sandbox docker, not {self.name}.")
        locate(agent.command, workspace_of(agent))
        check_named(agent)

    def fingerprint(self, agent: Agent) -> str | None:
        """What tells one system that the agent is given from another, if it is not this machine's own."""
        return None

    @abstractmethod
    def holds(self) -> dict[str, str]:
        """How the caps on memory, processes and disk are kept on this machine."""

    def quarters(self, agent: Agent, scene: Scene) -> AbstractContextManager[Quarters]:
        """A new home, and the workspace's copy. Both are removed on leaving."""
        return prepare(agent, scene.world.environment(), scene.notify, authority.certificate_path())

    @abstractmethod
    def start(self, agent: Agent, scene: Scene, quarters: Quarters) -> AbstractContextManager[Process]:
        """On leaving, the agent is ended, and all that it sent has been taken in."""

    def close(self) -> None:
        if interceptor := vars(self).pop("interceptor", None):
            interceptor.close()
        scratch.sweep()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def shell_status(returncode: int) -> int:
    return 128 - returncode if returncode < 0 else returncode
