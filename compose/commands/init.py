"""`twinyard init`."""

import os
import shlex
from collections.abc import Mapping
from pathlib import Path

import click

from ... import seeds
from ...scorer.errors import BadInput
from ...scorer.terminal import printable

TEMPLATE = Path(seeds.__file__).with_name("template")


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="my-scenario")
def init(folder: Path) -> None:
    """Write a working scenario and its solution into FOLDER (by default my-scenario), for you to edit."""
    write_new(folder, {name: (TEMPLATE / name).read_bytes() for name in ("scenario.yaml", "solution.py")})
    suite = shlex.quote(str(folder))
    advice = f"""\
Wrote {folder / "scenario.yaml"} and {folder / "solution.py"}.

Find mistakes in it:  twinyard check {suite}
Prove it:             twinyard run --suite {suite} --harness reference --harness noop
Score your agent:     twinyard run --suite {suite} --harness 'cmd:python my_agent.py'"""
    click.echo(printable(advice))


def write_new(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write all of the files, or none if one is there already."""
    if taken := [folder / name for name in files if os.path.lexists(folder / name)]:
        raise BadInput(f"{taken[0]} already exists, and init never overwrites. Name another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            with (folder / name).open("xb") as file:
                file.write(content)
    except OSError as error:
        raise BadInput(f"{error.filename} can't be written: {error.strerror}. Name another folder.") from None
