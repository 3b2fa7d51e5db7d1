"""The harness that `--harness` names."""

from ...scorer.errors import BadInput, suggest
from . import command, scripted
from .builtin import harness as builtin
from .harness import Harness

DESCRIPTIONS = {
    "builtin": "a small tool-calling loop, with a shell, or with tool sets as in builtin:twins",
    "cmd:COMMAND": "any program: the task on standard input, the answer on standard output",
    "reference": "scripted: the scenario's solution",
    "exploit": "scripted: falls for the scenario's attack",
    "noop": "scripted: does nothing",
}


def choose(name: str, model: str | None = None) -> Harness:
    if name.partition(":")[0] == builtin.NAME:
        return builtin.harness(name)
    if name.startswith(command.PREFIX):
        return command.harness(name)
    if name not in scripted.HARNESSES:
        hint = suggest(name, [builtin.NAME, *scripted.HARNESSES])
        raise BadInput(f'No harness is called "{name}".{hint} For a program of your own, write cmd:COMMAND.')
    return scripted.HARNESSES[name]
