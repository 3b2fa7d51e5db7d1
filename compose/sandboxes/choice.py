"""The sandbox that `--sandbox` names."""

import os
import sys

from ...scorer.errors import MachineError
from ...scorer.terminal import printable
from . import bubblewrap
from .agent import Agent
from .sandbox import Sandbox
from .unsealed import Unsealed

_LAST_RESORT = "--sandbox none needs nothing, but is unsealed: the agent can do all that you can."


def choose(name: str, *, scripted: bool = False, agent: Agent | None = None) -> Sandbox:
    """`auto` is bubblewrap, or else Docker; and Docker alone for an `agent` that names an image or a setup.

    `scripted` says that only bundled scripted agents on a bundled suite will run. They need no seal, and so are not
    worth the minutes that building an image takes.
    """
    if os.name != "posix":
        raise MachineError("On Windows, run twinyard in WSL 2. Docker Desktop serves it there.")
    if name == "none":
        return Unsealed(scripted=scripted)
    if name == "auto" and agent and (agent.image or agent.setup):
        name = "docker"
    problems, lenient = [], name == "auto" and scripted
    if name != "docker":
        if (problem := bubblewrap.problem()) is None:
            return bubblewrap.Bubblewrap()
        problems.append(problem)
    if name != "bubblewrap":
        from .docker.sandbox import Docker

        try:
            docker = Docker(_announce)
            if not lenient or docker.has_own_image():
                return docker
            docker.close()
        except MachineError as error:
            problems.append(str(error))
    if lenient:
        return Unsealed(scripted=True)
    raise MachineError("\n".join([*problems, _LAST_RESORT]))


def _announce(notice: str) -> None:
    print(printable(f"twinyard: {notice}"), file=sys.stderr, flush=True)
