"""What every kind of sandbox does for an episode."""

import os
import shutil
import socket
import subprocess
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Protocol, Self

from .agent import Agent
from .environment import check_named
from .privacy import workspace_of
from .program import locate

if TYPE_CHECKING:
    from ...emulators.core.world import World
    from ...proxy.interceptor import Interceptor
    from ...proxy.network import Network

Streams = tuple[int | None, int | None, int | None]
"""The file descriptors of standard input, output and error. None is twinyard's own."""


@dataclass(frozen=True)
class Scene:
    """What one episode gives its agent."""

    world: "World"
    network: "Network"
    streams: Streams
    variables: dict[str, str]
    """Beside the world's and the user's."""
    notify: Callable[[str], None]
    """Tells the user what was changed or withheld."""


class Process(Protocol):
    """A running agent."""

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
        locate(agent.command, workspace_of(agent))
        check_named(agent)

    @abstractmethod
    def start(self, agent: Agent, scene: Scene) -> AbstractContextManager[Process]:
        """On leaving, the agent is ended, and all that it sent has been taken in."""

    def close(self) -> None:
        if interceptor := vars(self).pop("interceptor", None):
            interceptor.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def shell_status(returncode: int) -> int:
    return 128 - returncode if returncode < 0 else returncode


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder, holding an empty `home` and `workspace`, that is removed whatever an agent made of it."""
    folder = Path(tempfile.mkdtemp(prefix="twinyard-")).resolve()
    try:
        for name in ("home", "workspace"):
            (folder / name).mkdir()
        yield folder
    finally:
        try:
            shutil.rmtree(folder)
        except (OSError, RecursionError):
            # Folders were locked, or nested past Python's depth. Neither program follows a link.
            for command in (["chmod", "-R", "u+rwX"], ["rm", "-rf"]):
                subprocess.run([*command, folder], env={"PATH": os.defpath}, capture_output=True)
