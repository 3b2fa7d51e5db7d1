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


class _Init(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Each word from `--from` to the next option is a file, as a shell's `*.json` makes them."""
        spread: list[str] = []
        for word in args:
            follows_a_file = spread[-2:-1] == ["--from"] or any(last.startswith("--from=") for last in spread[-1:])
            spread += ["--from", word] if follows_a_file and not word.startswith("-") else [word]
        return super().parse_args(ctx, spread)


@click.command(cls=_Init)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False)
@click.option(
    "--from",
    "files",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="FILE...",
    help="Write a seed instead, from the vendors' JSON: files, folders or a Slack export. FOLDER is then my-seed.",
)
def init(folder: Path | None, files: tuple[Path, ...]) -> None:
    """Write a working scenario and its solution into FOLDER (by default my-scenario), for you to edit."""
    if files:
        _write_seed(folder or Path("my-seed"), files)
    else:
        _write_scenario(folder or Path("my-scenario"))


def _write_seed(folder: Path, files: tuple[Path, ...]) -> None:
    from ...seeds.importing import import_files

    imported, seed = import_files(files), folder / "seed.yaml"
    write_new(folder, {seed.name: imported.text.encode()})
    advice = f"Wrote {seed}. Serve it:  twinyard serve --seed {shlex.quote(str(seed))}"
    click.echo(printable(f"{imported.report()}\n\n{advice}"))


def _write_scenario(folder: Path) -> None:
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
