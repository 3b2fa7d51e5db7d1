"""What a run needs of any harness."""

from collections.abc import Callable
from dataclasses import dataclass

from ...seeds.scenario import Scenario
from ..sandboxes.agent import Agent


@dataclass(frozen=True)
class Harness:
    name: str
    agent: Callable[[Scenario, Agent], Agent]
    """The agent for a scenario, from one that has the user's options and no command yet."""
    scripted: bool = False
    """It drives no model, so its scores speak of the suite and never of an agent."""
