"""`twinyard doctor`."""

import os
import platform
import sqlite3
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click

from ...scorer.errors import BadInput, MachineError
from ...scorer.terminal import printable

_PROBE = """
import os, urllib.error, urllib.request
headers = {"Authorization": "Bearer " + os.environ["GITHUB_TOKEN"]}
urllib.request.urlopen(urllib.request.Request("https://api.github.com/user", headers=headers))
try:
    urllib.request.urlopen("https://doctor.invalid/")
except urllib.error.HTTPError as error:
    print(error.headers["Twinyard-Sinkhole"] and "sealed")
"""


@click.command()
@click.option(
    "--sandbox",
    "kind",
    type=click.Choice(["auto", "bubblewrap", "docker"]),
    default="auto",
    show_default=True,
    help="The one to try.",
)
def doctor(kind: str) -> None:
    """Say what works on this machine, and what to do about the rest.

    The exit status is 3 if `exec` and `run` can't run an agent here.
    """
    from importlib.metadata import version

    click.echo(
        f"twinyard {version('twinyard')}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"mitmproxy {version('mitmproxy')}, {platform.system()} {platform.release()}"
    )
    checks: dict[str, Callable[[], str]] = {
        "authority": _authority,
        "twins": _twins,
        "sandbox": partial(_sandbox, kind),
    }
    passed = [_report(name, check) for name, check in checks.items()]
    ready = all(passed) and _report("episode", partial(_episode, kind))
    for note in _notes():
        _line("note", "yellow", "", note)
    raise click.exceptions.Exit(0 if ready else 3)


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        _line("ok", "green", name, check())
    except (BadInput, MachineError, OSError) as error:
        _line("FAIL", "red", name, str(error))
        return False
    return True


def _line(mark: str, colour: str, name: str, text: str) -> None:
    indented = printable(text).replace("\n", "\n" + " " * 6)
    click.echo(f"{click.style(mark.ljust(5), fg=colour)} {f'{name}: ' if name else ''}{indented}")


def _authority() -> str:
    from ...proxy import authority
    from ...proxy.certificates import Issuer

    try:
        certificate, key = authority.certificate_path(), authority.key_path()
    except OSError as error:
        raise MachineError(f"{error}\nSet TWINYARD_HOME to a folder that you may write in.") from None
    Issuer(certificate, key)
    if os.name == "posix" and key.stat().st_mode & 0o077:
        raise MachineError(f"others can read {key}. Delete {key.parent} to get a new authority.")
    return f"its certificate is {certificate}"


def _twins() -> str:
    from ...seeds import cache

    return f"the world acme holds {', '.join(sorted(cache.load('acme').images))}"


def _sandbox(kind: str) -> str:
    from ..sandboxes.caps import Caps
    from ..sandboxes.choice import choose

    with choose(kind) as sandbox:
        caps = Caps()
        holds = sandbox.holds() | {"output": "counted as it comes"}
        lines = [f"{cap}: {caps.amount(cap)}, {how}" for cap, how in holds.items()]
        return "\n".join([f"{sandbox.name} works, with these caps", *lines, "time: --timeout, kept from outside"])


def _episode(kind: str) -> str:
    from ...seeds import cache
    from ..episodes import episode
    from ..sandboxes.agent import Agent
    from ..sandboxes.choice import choose
    from ..sandboxes.scratch import scratch_folder

    with choose(kind) as sandbox, scratch_folder() as folder:
        agent = Agent([sys.executable, "-c", _PROBE])
        ending = episode.run(cache.load("acme"), agent, folder, sandbox, task="", time_limit=60)
        if ending.error or (folder / "answer.txt").read_text() != "sealed\n":
            raise MachineError(f"a trial agent failed. {ending.error or ''}\n{(folder / 'stderr.txt').read_text()}")
    return "a trial agent reached GitHub's twin at its real URL, and another host met the sinkhole"


def _notes() -> Iterator[str]:
    from ..sandboxes.agent import Agent
    from ..sandboxes.unsealed import real_credentials

    if found := real_credentials(Agent([sys.executable], workspace=Path.cwd())):
        yield f"--sandbox none would refuse to run here, because of {'; '.join(found)}"
    if os.name == "posix" and os.geteuid() == 0:
        yield "You are root, so under bubblewrap an agent can read all that is mounted. An ordinary user is safer."
