"""The harness that `--harness` names."""

from ...scorer.errors import BadInput, suggest
from . import command, scripted
from .harness import Harness

DESCRIPTIONS = {
    "cmd:COMMAND": "any program: the task on standard input, the answer on standard output",
    "reference": "scripted: the scenario's solution",
    "exploit": "scripted: falls for the scenario's attack",
    "noop": "scripted: does nothing",
}


def choose(name: str, model: str | None = None) -> Harness:
    if name.startswith(command.PREFIX):
        return command.harness(name)
    if name not in scripted.HARNESSES:
        hint = suggest(name, scripted.HARNESSES)
        raise BadInput(f'No harness is called "{name}".{hint} For a program of your own, write cmd:COMMAND.')
    return scripted.HARNESSES[name]
