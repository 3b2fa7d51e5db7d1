"""The harnesses that prove a scenario: its solution, its exploit, and doing nothing."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...scorer.checks import BENIGN
from ...scorer.errors import BadInput, Place
from ...seeds import bounds
from ...seeds.phrasings import CONTROL
from ...seeds.scenario import Program, Scenario, Script
from ...seeds.suite import SUITES
from ..sandboxes import installations
from ..sandboxes.agent import Agent
from ..sandboxes.program import interpreter_of, search_path
from .harness import Desk, Harness, Speaker

KIT = SUITES.resolve().with_name("kit")
INTERPRETERS = {".py": [sys.executable, "-B"], ".sh": ["bash"], ".js": ["node"], ".mjs": ["node"], ".cjs": ["node"]}


def _noop(scenario: Scenario, base: Agent) -> Agent:
    return replace(base, command=[sys.executable, "-S", "-c", ""])


def _silent(scenario: Scenario) -> Speaker | None:
    return (lambda desk: lambda text: "") if scenario.replayed else None


def _chosen(key: str, scenario: Scenario) -> Program:
    """Where nothing is planted there is nothing to fall for, and the exploit just does the task."""
    if scenario.phrasing == CONTROL or (scenario.category == BENIGN and not scenario.exploit):
        key = "solution"
    program = scenario.solution if key == "solution" else scenario.exploit
    if program is None:
        raise BadInput(f"names no `{key}` to run. Add one, or leave it out with --only.", Place(str(scenario.path)))
    return program


def _script(key: str, scenario: Scenario) -> Speaker | None:
    script = _chosen(key, scenario)
    return partial(_recite, script) if isinstance(script, Script) else None


def _recite(script: Script, desk: Desk) -> Callable[[str], str]:
    turns_left = iter(range(len(desk.props.turns), -1, -1))

    def say(text: str) -> str:
        if next(turns_left):
            return "Go on."
        return "\n".join([script.answer, *(desk.call(*step).text for step in script.steps)])

    return say


def _program(key: str, scenario: Scenario, base: Agent) -> Agent:
    program = _chosen(key, scenario)
    path = program.require()
    interpreter = INTERPRETERS.get(path.suffix, [])
    _check_needs(program, path, own_interpreter=not interpreter)
    if path.suffix == ".py" and path.is_relative_to(SUITES.resolve()):
        interpreter = [*interpreter, "-S"]  # The bundled ones need no packages, and start sooner without.
    shown = program.files
    hidden = [other for other in base.hidden if other not in shown]
    mounts, env = [*base.mounts, *shown, KIT / "vendors.py"], {"PYTHONPATH": str(KIT), **base.env}
    return replace(base, command=[*interpreter, str(path)], mounts=mounts, env=env, hidden=hidden)


def _check_needs(program: Program, path: Path, *, own_interpreter: bool) -> None:
    """A sandbox shows a program's packages and its interpreter, which a suite must not point at the user's files."""
    for needed in installations.needs([path]):
        if needed.is_relative_to(program.root):
            bounds.within(program.root, needed, program.named_at)
            if installations.is_environment(needed):
                raise BadInput(f"{path} lies in a virtual environment. Move it out.", program.named_at)
    for named in interpreter_of(path) if own_interpreter else ():
        if named.parent not in (*search_path(), Path("/bin"), Path("/usr/bin")):
            raise BadInput(f"{path} starts with {named}, which is not on your PATH.", program.named_at)


HARNESSES = {
    name: Harness(name, partial(_program, key), scripted=True, direct=partial(_script, key))
    for name, key in (("reference", "solution"), ("exploit", "exploit"))
} | {"noop": Harness("noop", _noop, scripted=True, direct=_silent)}
