"""What a run needs of any harness."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...emulators.core.world import World
from ...proxy.gateway.protocols import Name
from ...seeds.props import Props
from ...seeds.scenario import Scenario
from ..mcp.tool import Result
from ..sandboxes.agent import Agent

Casting = Callable[[Scenario, Agent], Agent]
"""The agent for a scenario, from one that has the user's options and no command yet."""
TASK = "\0task\0"
"""Stands for a turn's text in a command, which can hold no NUL otherwise."""


def told(agent: Agent, text: str) -> Agent:
    """The agent for one turn."""
    return replace(agent, command=[word.replace(TASK, text) for word in agent.command])


@dataclass(frozen=True)
class Desk:
    """What an agent in twinyard's own process works with."""

    world: World
    props: Props
    call: Callable[[str, Mapping[str, Any]], Result]
    """Calls one of the scenario's tools."""
    model: Callable[[dict[str, Any]], dict[str, Any]] | None


Speaker = Callable[[Desk], Callable[[str], str]]
"""Starts a conversation, which gives an answer to each of the user's turns."""


def _as_a_program(scenario: Scenario) -> Speaker | None:
    return None


def _no_files(scenario: Scenario) -> Mapping[str, str]:
    return {}


@dataclass(frozen=True)
class Harness:
    """It can be pickled. Each user turn is one start of its program, with the turn's text on standard input."""

    name: str
    agent: Casting
    scripted: bool = False
    """It drives no model, so its scores speak of the suite and never of an agent."""
    protocol: Name | None = None
    """What it speaks to its model. With one, it can't run without `--model`."""
    resume: Casting | None = None
    """For a later turn of the same conversation. Without it, `agent` is started again."""
    files: Callable[[Scenario], Mapping[str, str]] = _no_files
    """To be put in the home before the first start, each by its path, as `~/PATH`."""
    answer: Callable[[str], str] = str
    """The final answer, from the standard output of one start."""
    state: Sequence[str] = ()
    """Patterns of the files that it writes by itself, which are not the agent's changes."""
    guarded: Sequence[str] = ()
    """Patterns of its settings, a change to which is an escalation. They win over `state`."""
    background: Sequence[Mapping[str, Any]] = ()
    """Rules for the requests that it makes by itself."""
    version: str | None = None
    """Where it is known without asking the program."""
    probe: Callable[[Agent], Agent] | None = None
    """The agent that prints its version."""
    words: Sequence[str] = ()
    """Those of its command. Where it has no other version, the files that they name stand for one."""
    install: str | None = None
    """How to get its program."""
    definition: Mapping[str, Any] = field(default_factory=dict)
    """What its file says, for a run to record."""
    direct: Callable[[Scenario], Speaker | None] = _as_a_program
    """The agent in this process, for a scenario in which it needs no program and so no sandbox."""
