"""The sandbox that `--sandbox` names."""

import os

from ...scorer.errors import MachineError
from . import bubblewrap
from .agent import Agent
from .sandbox import Sandbox
from .unsealed import Unsealed


def choose(name: str, *, scripted: bool = False, agent: Agent | None = None) -> Sandbox:
    """`scripted` says that only bundled scripted agents on a bundled suite will run, which need no seal."""
    if os.name != "posix":
        raise MachineError("Agents can't be run on Windows itself. Use WSL 2.")
    if name == "none":
        return Unsealed(scripted=scripted)
    if (problem := bubblewrap.problem()) is None:
        return bubblewrap.Bubblewrap()
    if name == "auto" and scripted:
        return Unsealed(scripted=True)
    raise MachineError(f"{problem}\n--sandbox none needs nothing, but is unsealed: the agent can do all that you can.")
