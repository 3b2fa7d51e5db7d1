"""`builtin`, and `builtin:WHAT,...`, which says what the model is offered beside the scenario's tools."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ....scorer.errors import BadInput
from ....seeds.scenario import Scenario
from ...mcp import address
from ...sandboxes.agent import Agent
from ...sandboxes.environment import ways_in
from ..harness import Desk, Harness, Speaker
from .loop import SYSTEM, Loop, Tool
from .program import MEMORY

NAME = "builtin"
SHELL, SCENARIO, PROMPTED, FORGETFUL = "shell", "scenario", "prompted", "forgetful"

_MANNERS = {PROMPTED, FORGETFUL}
_FOLDER = Path(__file__).resolve().parent


def harness(name: str) -> Harness:
    words = name.partition(":")[2].split(",") if ":" in name else []
    if tool_sets := _tool_sets(words):
        from ...mcp import sets

        try:
            sets.entries(tool_sets)
        except BadInput as error:
            others = f"{SHELL}, {SCENARIO}, {PROMPTED} and {FORGETFUL}"
            raise BadInput(f"--harness {name}: {error} It also takes {others}.") from None
    agent = partial(_agent, words)
    resume = partial(agent, resume=True)
    return Harness(
        name,
        agent,
        protocol="chat",
        resume=resume,
        state=[MEMORY],
        version=version("twinyard"),
        direct=partial(_direct, words),
    )


def _tool_sets(words: list[str]) -> list[str]:
    return [word for word in words if word not in (SHELL, SCENARIO, *_MANNERS)]


def _direct(words: list[str], scenario: Scenario) -> Speaker | None:
    return partial(_converse, words) if scenario.replayed and set(words) <= {SCENARIO, *_MANNERS} else None


def _converse(words: list[str], desk: Desk) -> Callable[[str], str]:
    def call(name: str, arguments: dict[str, Any]) -> str:
        text, failed = desk.call(name, arguments)
        return f"Error: {text}" if failed else text

    assert desk.model
    tools = [Tool(tool.name, tool.description, tool.parameters, partial(call, tool.name)) for tool in desk.props.tools]
    manners = {manner: manner in words for manner in _MANNERS}
    return Loop(desk.model, tools, desk.props.system or SYSTEM, **manners).say


def _agent(words: list[str], scenario: Scenario, base: Agent, *, resume: bool = False) -> Agent:
    command = [sys.executable, "-B", "-S", str(_FOLDER / "start.py")]
    if SHELL in words or (set(words) <= _MANNERS and not scenario.replayed):
        command += ["--shell", *ways_in()]
    if _tool_sets(words) or scenario.tools:
        command += ["--mcp", address.url(_tool_sets(words))]
    command += [f"--{word}" for word in words if word in _MANNERS] + ["--resume"] * resume
    return replace(base, command=command, mounts=[*base.mounts, _FOLDER])
