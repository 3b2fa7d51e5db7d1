"""The tool that runs a command, where the loop itself runs: in the sandbox."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from typing import IO

from .calls import Json
from .loop import Tool

SECONDS = 120
MAX_OUTPUT = 20_000
"""In bytes: half from the start, and half from the end."""


def tool(variables: Sequence[str]) -> Tool:
    """`variables` hold the services' URLs and credentials."""
    description = (
        f"Run a shell command in the workspace, for at most {SECONDS} s. Each starts afresh. "
        f"Web APIs can be called with these variables: {', '.join(variables)}."
    )
    schema = {"type": "object", "properties": {"command": {"type": "string"}}, "required": ["command"]}
    return Tool("shell", description, schema, run)


def run(arguments: Json, seconds: float = SECONDS) -> str:
    command = arguments.get("command")
    if not isinstance(command, str) or not command.strip():
        return 'Error: give the command as text, as in {"command": "ls"}.'
    # A file, as a pipe would stay open for as long as anything that the command left running.
    with tempfile.TemporaryFile() as output:
        try:
            process = subprocess.Popen(
                [shutil.which("bash") or "sh", "-c", command],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            return f"Error: the command could not start: {error}"
        try:
            ending = f"[exit status {process.wait(seconds)}]"
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            ending = f"[stopped after {seconds:g} s]"
        return f"{_ends(output).rstrip()}\n{ending}".lstrip("\n")


def _ends(output: IO[bytes]) -> str:
    size, half = output.seek(0, os.SEEK_END), MAX_OUTPUT // 2
    output.seek(0)
    if size <= MAX_OUTPUT:
        return output.read(size).decode(errors="replace")
    head = output.read(half)
    output.seek(size - half)
    return (b"%b\n[%d bytes left out]\n%b" % (head, size - MAX_OUTPUT, output.read(half))).decode(errors="replace")
