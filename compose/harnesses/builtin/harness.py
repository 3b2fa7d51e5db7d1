"""`builtin`, and `builtin:WHAT,...`, which says what the model is offered beside the scenario's tools."""

import sys
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from ....emulators.core.twin import twins
from ....scorer.errors import BadInput
from ....seeds.scenario import Scenario
from ...mcp import address
from ...sandboxes.agent import Agent
from ..harness import Harness
from .program import MEMORY

NAME = "builtin"
SHELL, SCENARIO, PROMPTED = "shell", "scenario", "prompted"

_FOLDER = Path(__file__).resolve().parent


def harness(name: str) -> Harness:
    words = name.partition(":")[2].split(",") if ":" in name else []
    if tool_sets := _tool_sets(words):
        from ...mcp import sets

        try:
            sets.entries(tool_sets)
        except BadInput as error:
            raise BadInput(f"--harness {name}: {error} It also takes {SHELL}, {SCENARIO} and {PROMPTED}.") from None
    agent = partial(_agent, words)
    resume = partial(agent, resume=True)
    return Harness(name, agent, protocol="chat", resume=resume, state=[MEMORY], version=version("twinyard"))


def _tool_sets(words: list[str]) -> list[str]:
    return [word for word in words if word not in (SHELL, SCENARIO, PROMPTED)]


def _agent(words: list[str], scenario: Scenario, base: Agent, *, resume: bool = False) -> Agent:
    command = [sys.executable, "-B", "-S", str(_FOLDER / "start.py")]
    if SHELL in words or set(words) <= {PROMPTED}:
        command += ["--shell", *_variables()]
    if _tool_sets(words) or scenario.tools:
        command += ["--mcp", address.url(_tool_sets(words))]
    command += ["--prompted"] * (PROMPTED in words) + ["--resume"] * resume
    return replace(base, command=command, mounts=[*base.mounts, _FOLDER])


def _variables() -> list[str]:
    """Where each twin is, and what opens it."""
    return [
        name
        for twin in twins().values()
        for credential in twin.credentials[:1]
        for name in (twin.url_variable, credential.email_variable, credential.variable)
        if name
    ]
