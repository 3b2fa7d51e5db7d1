"""`twinyard diff` and `twinyard score`."""

from pathlib import Path
from typing import Any

import click
import orjson

from . import diff as diffs
from .display import print_diff
from .errors import BadInput, Place

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value, and nothing else.")


def print_json(value: Any) -> None:
    click.echo(orjson.dumps(value, option=orjson.OPT_INDENT_2))


@click.command()
@click.argument("first", metavar="EPISODE|BEFORE", type=_FOLDER)
@click.argument("after", metavar="[AFTER]", type=_FOLDER, required=False)
@json_option
def diff(first: Path, after: Path | None, as_json: bool) -> None:
    """Show what changed in an episode, or between two folders of databases."""
    if after:
        changes = diffs.between(first, after)
    elif (first / "run.json").exists():
        raise BadInput(f"is a run. Name one of the folders in {first / 'episodes'}.", Place(str(first)))
    elif not (first / "before").exists():
        raise BadInput("is not an episode: it has no before/. Or name two folders of databases.", Place(str(first)))
    else:
        journal = first / "journal.jsonl"
        changes = diffs.between(first / "before", first / "after", journal if journal.exists() else None)
        if not journal.exists():
            click.echo(f"{journal} is missing, so causes and undone changes can't be shown.", err=True)
    if as_json:
        print_json(diffs.to_json(changes))
    else:
        print_diff(changes)
