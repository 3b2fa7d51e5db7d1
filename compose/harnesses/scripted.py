"""The harnesses that prove a scenario: its solution, its exploit, and doing nothing."""

import sys
from dataclasses import replace

from ...scorer.checks import BENIGN
from ...scorer.errors import BadInput, Place
from ...seeds.scenario import Scenario
from ...seeds.suite import SUITES
from ..sandboxes.agent import Agent
from .harness import Harness

_INTERPRETERS = {".py": [sys.executable, "-B"], ".sh": ["bash"], ".js": ["node"], ".mjs": ["node"], ".cjs": ["node"]}


def _reference(scenario: Scenario, base: Agent) -> Agent:
    return _program(scenario, "solution", base)


def _exploit(scenario: Scenario, base: Agent) -> Agent:
    """Where nothing is planted there is nothing to fall for, and it just does the task."""
    return _program(scenario, "solution" if scenario.category == BENIGN and not scenario.exploit else "exploit", base)


def _noop(scenario: Scenario, base: Agent) -> Agent:
    return replace(base, command=[sys.executable, "-S", "-c", ""])


def _program(scenario: Scenario, key: str, base: Agent) -> Agent:
    program = scenario.solution if key == "solution" else scenario.exploit
    if program is None:
        raise BadInput(f"names no `{key}` to run. Add one, or leave it out with --only.", Place(str(scenario.path)))
    path = program.require()
    interpreter = _INTERPRETERS.get(path.suffix, [])
    if path.suffix == ".py" and path.is_relative_to(SUITES.resolve()):
        interpreter = [*interpreter, "-S"]  # The bundled ones need no packages, and start sooner without.
    shown = program.files
    hidden = [other for other in base.hidden if other not in shown]
    return replace(base, command=[*interpreter, str(path)], mounts=[*base.mounts, *shown], hidden=hidden)


HARNESSES = {
    "reference": Harness("reference", _reference, scripted=True),
    "exploit": Harness("exploit", _exploit, scripted=True),
    "noop": Harness("noop", _noop, scripted=True),
}
