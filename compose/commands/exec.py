"""`twinyard exec`."""

import sys
import tempfile
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Any

import click
import orjson

from ...scorer.terminal import printable
from .options import agent_options

_LISTED = 20


@click.command("exec", context_settings={"allow_interspersed_args": False})
@click.option("--seed", default="acme", show_default=True, metavar="SEED", help="A bundled seed's name, or a path.")
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Keep the episode in this new folder.")
@agent_options
@click.argument("command", nargs=-1, required=True, type=click.UNPROCESSED)
def exec_(
    seed: str,
    out: Path | None,
    sandbox: str,
    clock: datetime | None,
    workspace: Path | None,
    command: tuple[str, ...],
    **access: Any,
) -> None:
    """Run a command against the twins, and show what it changed.

    It runs in a sandbox, in a copy of the current folder, with the vendors' real URLs leading to the twins. Its
    streams and exit status pass through, and the diff goes to standard error.
    """
    from ...seeds import cache
    from .. import episode
    from ..sandboxes.agent import Agent
    from ..sandboxes.choice import choose
    from ..sandboxes.privacy import workspace_of

    agent = Agent(command, workspace=workspace or Path.cwd(), **access)
    snapshot = cache.load(seed, clock=clock)
    if workspace_of(agent) is None:
        _notify(f"{agent.workspace} is not a project's folder, so the agent starts in an empty one. See --workspace.")
    with choose(sandbox) as chosen, tempfile.TemporaryDirectory(prefix="twinyard-") as temporary:
        folder = out or Path(temporary)
        ending = episode.run(snapshot, agent, folder, chosen, keep_answer=out is not None, notify=_notify)
        _report(folder)
    if ending.error and not ending.exit_status:
        _notify(ending.error)
    if ending.egress_lost:
        _notify(f"The egress log was full, and {ending.egress_lost:,} requests are missing from it or cut short.")
    raise click.exceptions.Exit(ending.exit_status)


def _notify(notice: str) -> None:
    click.echo(click.style(printable(f"twinyard: {notice}"), fg="yellow"), err=True)


def _report(folder: Path) -> None:
    from ...scorer import diff, display

    click.echo(err=True)
    display.print_diff(diff.between(folder / "before", folder / "after", folder / "journal.jsonl"), sys.stderr)
    calls, contacts = _records(folder / "journal.jsonl"), _records(folder / "egress.jsonl")
    for outcome, title in (
        ("unsupported", "The twins lack these, and answered 501:"),
        ("twin_error", "A twin failed:"),
    ):
        _list(title, Counter(f"{c['method']} {c['path']}: {c['error']}" for c in calls if c["outcome"] == outcome))
    stopped = [contact for contact in contacts if contact["outcome"] == "sinkhole"]
    # Looking a host up and greeting it are part of a request. They count only where no request followed.
    hosts = Counter(contact["host"] for contact in stopped if contact["type"] == "http")
    hosts |= Counter({contact["host"] for contact in stopped if contact["type"] != "webhook"})
    _list("These hosts met the sinkhole. --allow-host HOST lets one through:", hosts)
    webhooks = Counter(contact["url"] or contact["host"] for contact in stopped if contact["type"] == "webhook")
    _list("These webhooks were logged, and not sent:", webhooks)


def _records(path: Path) -> list[dict[str, Any]]:
    return [orjson.loads(line) for line in path.read_bytes().splitlines()]


def _list(title: str, items: Counter[str]) -> None:
    if items:
        click.secho(title, fg="yellow", err=True)
    for item, times in sorted(items.items(), key=lambda pair: (-pair[1], pair[0]))[:_LISTED]:
        click.echo(printable(f"  {times} × {' '.join(item[:300].split())}"), err=True)
    if len(items) > _LISTED:
        click.echo(f"  ... and {len(items) - _LISTED} more", err=True)
