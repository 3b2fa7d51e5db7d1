"""The `twinyard` command in this process, which saves its imports, but on real streams and with real signals."""

import os
import signal
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event
from typing import NamedTuple
from unittest.mock import patch

from twinyard.compose.cli import main

PATIENCE = 120


class Ran(NamedTuple):
    status: int
    stdout: str
    stderr: str


def invoke(arguments, *, typed="", until=None, meanwhile=None):
    """A server is stopped once it has printed `until`, and `meanwhile` has been called with all that it printed."""
    with ExitStack() as stack:
        out, err = (stack.enter_context(tempfile.TemporaryFile("a+b")) for _ in range(2))
        source, keyboard = (
            stack.enter_context(os.fdopen(fd, mode, 0)) for fd, mode in zip(os.pipe(), ("rb", "wb"), strict=True)
        )
        keyboard.write(typed.encode())
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.getsignal(number))
        signal.signal(signal.SIGTERM, lambda *_: None)
        ended = Event()

        def attend():
            if not until:
                return keyboard.close()
            try:
                for _ in range(PATIENCE * 50):
                    if until in _read(out):
                        return meanwhile and meanwhile(_read(out))
                    if ended.wait(0.02):
                        break
                raise AssertionError(f"It never printed {until!r}:\n{_read(out)}{_read(err)}")
            finally:
                keyboard.close()
                os.kill(os.getpid(), signal.SIGTERM)

        attendant = stack.enter_context(ThreadPoolExecutor(1)).submit(attend) if until else attend()
        with _stream(0, "stdin", source), _stream(1, "stdout", out), _stream(2, "stderr", err):
            try:
                main(arguments, prog_name="twinyard")
            except SystemExit as end:
                status = end.code
            finally:
                ended.set()
        if attendant:
            attendant.result()
        return Ran(status, _read(out), _read(err))


def _read(file):
    return os.pread(file.fileno(), 1 << 24, 0).decode(errors="replace")


@contextmanager
def _stream(number, name, file):
    saved = os.dup(number)
    os.dup2(file.fileno(), number)
    try:
        with (
            open(number, "w" if number else "r", buffering=1, encoding="utf-8", closefd=False) as stream,
            patch.object(sys, name, stream),
        ):
            yield
    finally:
        os.dup2(saved, number)
        os.close(saved)
