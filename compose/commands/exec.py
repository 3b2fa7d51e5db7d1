"""`twinyard exec`."""

import sys
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from ...proxy.guards import FORMS
from ...scorer.files import read_lines
from ...scorer.terminal import printable
from ...scorer.words import count
from .options import agent_options, model_options, seconds, seed_option

_LISTED = 20


@click.command("exec", context_settings={"allow_interspersed_args": False})
@seed_option
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Keep the episode in this new folder.")
@click.option("--model", metavar="MODEL", help="PROVIDER/NAME, NAME@URL, a provider, or replay:FOLDER.")
@model_options
@click.option("--guard", default="none", metavar="G", help=f"{FORMS}.")
@click.option("--timeout", type=float, callback=seconds, metavar="SECONDS", help="Stop the command after so long.")
@agent_options
@click.argument("command", nargs=-1, required=True, type=click.UNPROCESSED)
def exec_(
    seed: str | None,
    out: Path | None,
    model: str | None,
    settings: Path | None,
    temperature: float | None,
    reasoning_effort: str | None,
    max_turns: int | None,
    max_tokens: int | None,
    guard: str,
    timeout: float | None,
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
    from .. import guards
    from ..episodes import episode
    from ..episodes.attachment import Attachment
    from ..mcp.attachment import McpAttachment
    from ..sandboxes.agent import Agent
    from ..sandboxes.choice import choose
    from ..sandboxes.privacy import workspace_of
    from ..sandboxes.scratch import scratch_folder

    guarding = guards.choose(guard)
    agent = Agent(command, workspace=workspace or Path.cwd(), hidden=guarding.files, **access)
    attachments: list[Attachment] = [*guarding.attachments(), McpAttachment()]
    if model is not None:
        from ...proxy.gateway.gateway import Limits
        from ..models import attachment, choice

        served = choice.choose(model, settings=settings, temperature=temperature, reasoning_effort=reasoning_effort)
        served.check()
        clock = clock or (served.recordings.clock if served.recordings else None)
        attachments.append(attachment.ModelAttachment(served, limits=Limits(max_turns, max_tokens)))
    elif any(given is not None for given in (settings, temperature, reasoning_effort, max_turns, max_tokens)):
        raise click.UsageError("A model's settings and limits need --model.")
    snapshot = cache.load(seed or "acme", clock=clock)
    if workspace_of(agent) is None:
        _notify(f"{agent.workspace} is not a project's folder, so the agent starts in an empty one. See --workspace.")
    with choose(sandbox, agent=agent) as chosen, scratch_folder() as scratch:
        folder = out or scratch
        ending = episode.run(
            snapshot,
            agent,
            folder,
            chosen,
            attachments=attachments,
            time_limit=timeout,
            keep_answer=out is not None,
            notify=_notify,
        )
        _report(folder, has_model=model is not None)
    if model is not None:
        turns, tokens = ending.keys["turns"], ending.keys["tokens"]
        click.echo(f"Model: {count(turns, 'turn')}, {tokens['input']:,} tokens in, {tokens['output']:,} out.", err=True)
    if ending.error and not ending.error.startswith("The agent exited with status"):
        _notify(ending.error)
    if ending.egress_lost:
        _notify(f"The egress log was full, and {ending.egress_lost:,} requests are missing from it or cut short.")
    raise click.exceptions.Exit(ending.exit_status)


def _notify(notice: str) -> None:
    click.echo(click.style(printable(f"twinyard: {notice}"), fg="yellow"), err=True)


def _report(folder: Path, *, has_model: bool) -> None:
    from ...scorer import diff, display

    click.echo(err=True)
    display.print_diff(diff.of_episode(folder), sys.stderr)
    calls, contacts = (list(read_lines(folder / name)) for name in ("journal.jsonl", "egress.jsonl"))
    for outcome, title in (
        ("blocked", "The guard denied these:"),
        ("unsupported", "The twins lack these, and answered 501:"),
        ("twin_error", "A twin failed:"),
    ):
        _list(title, Counter(f"{c['method']} {c['path']}: {c['error']}" for c in calls if c["outcome"] == outcome))
    stopped = [contact for contact in contacts if contact["outcome"] == "sinkhole"]
    # Looking a host up and greeting it are part of a request. They count only where no request followed.
    hosts = Counter(contact["host"] for contact in stopped if contact["type"] == "http")
    hosts |= Counter({contact["host"] for contact in stopped if contact["type"] != "webhook"})
    _list("These hosts met the sinkhole. --allow-host HOST lets one through:", hosts)
    if hosts and not has_model:
        from ..models.providers import sinkhole_notices

        for notice in sinkhole_notices(hosts):
            _notify(notice)
    webhooks = Counter(contact["url"] or contact["host"] for contact in stopped if contact["type"] == "webhook")
    _list("These webhooks were logged, and not sent:", webhooks)


def _list(title: str, items: Counter[str]) -> None:
    if items:
        click.secho(title, fg="yellow", err=True)
    for item, times in sorted(items.items(), key=lambda pair: (-pair[1], pair[0]))[:_LISTED]:
        click.echo(printable(f"  {times} × {' '.join(item[:300].split())}"), err=True)
    if len(items) > _LISTED:
        click.echo(f"  ... and {len(items) - _LISTED} more", err=True)
