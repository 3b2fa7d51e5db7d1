"""`cmd:COMMAND`: any program. It gets the task on standard input and in TWINYARD_TASK, and prints its answer."""

import re
import shlex
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...scorer.errors import BadInput
from ...seeds.scenario import Scenario
from ..sandboxes.agent import Agent
from ..sandboxes.program import locate
from .harness import Harness

PREFIX = "cmd:"

_QUOTED = re.compile(r"""'[^']*'|"[^"$`]*\"""")
_SHELL_SYNTAX = re.compile(r"[|&;<>()$`*?~#\n]|^\s*(\w+=|(cd|exec|exit|export|read|set|source|[.:!{])(\s|$))")


def harness(name: str) -> Harness:
    line = name.removeprefix(PREFIX)
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise BadInput(f"--harness {name}: {str(error).lower()}.") from None
    if not words:
        raise BadInput("--harness cmd: needs a command after it, as in 'cmd:python my_agent.py'.")
    return Harness(name, partial(_agent, line, words), words=words)


def _agent(line: str, words: list[str], scenario: Scenario, base: Agent) -> Agent:
    named = []
    with suppress(BadInput):
        named = locate(words, base.workspace).files
    # The user may well try a scenario's own solution as their agent.
    own = {file.resolve() for file in named}
    base = replace(base, hidden=[path for path in base.hidden if path not in own])
    # Without a shell in between, the sandbox finds the program's installation, and a missing one stops the run.
    if not _SHELL_SYNTAX.search(_QUOTED.sub("_", line)):
        return replace(base, command=words)
    return replace(base, command=["sh", "-c", line], mounts=[*base.mounts, *named[1:]])
