"""`twinyard export`."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from ...scorer.terminal import printable
from ...scorer.words import count
from . import completion
from .options import RUN, allow_host_option, case_options, only_option, seconds


@click.group()
def export() -> None:
    """Write for other tools: Harbor's tasks, ATIF trajectories, JSON Schemas."""


def _image(context: click.Context, parameter: click.Parameter, name: str) -> str:
    if name.split() != [name] or name.startswith("-"):
        raise click.BadParameter("Name one image, as in python:3.12.")
    return name


@export.command()
@click.argument("suite", shell_complete=completion.suites)
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="A new folder.  [default: SUITE-harbor]")
@only_option
@case_options
@click.option("--image", default="twinyard", show_default=True, callback=_image, help="For the twins and the verifier.")
@click.option("--agent-image", default="python:3.12", show_default=True, callback=_image, help="For the agent.")
@allow_host_option("Let the agent reach this host, such as its model's.")
@click.option("--timeout", default=600.0, show_default=True, callback=seconds, help="Seconds for the agent.")
def harbor(
    suite: str,
    out: Path | None,
    only: tuple[str, ...],
    phrasings: tuple[str, ...],
    variant: int,
    image: str,
    agent_image: str,
    allow_hosts: tuple[str, ...],
    timeout: float,
) -> None:
    """Write each case of a suite as a task of Harbor's, with the twins beside the agent and the verifier apart."""
    from ...seeds import pins
    from ..integrations.harbor import tasks
    from ..integrations.needs import sift
    from ..matrix.plan import Order, Plan
    from ..sandboxes.agent import Agent

    plan = Plan(Order(suite, (), Agent([]), timeout, only, phrasings=phrasings, variant=variant))
    kept, left_out = sift(plan.scenarios, tasks.MET)
    about = pins.about(plan.suite.path)
    options = tasks.Options(plan.suite.name, about.canary if about else None, image, agent_image, allow_hosts, timeout)
    out = out or Path(f"{plan.suite.name}-harbor")
    with _whole(out) as draft:
        for scenario, name in zip(kept, tasks.names(kept), strict=True):
            tasks.write(plan.stage(scenario), draft / name, options)
    lines = [f"Wrote {count(len(kept), 'task')} to {out}."]
    for reason in dict.fromkeys(left_out.values()):
        ids = [id for id, own in left_out.items() if own == reason]
        lines.append(f"Left out, as it {reason}: {', '.join(ids[:5])}{f' and {len(ids) - 5} more' * bool(ids[5:])}.")
    click.echo(printable("\n".join(lines)))


@export.command()
@click.argument("source", metavar="RUN|EPISODE", type=RUN)
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="A new folder.  [default: NAME-atif]")
def atif(source: Path, out: Path | None) -> None:
    """Write each episode as a trajectory in the Agent Trajectory Interchange Format. Nothing is redacted."""
    import orjson

    from ..integrations.harbor.atif import trajectories

    out, written = out or Path(f"{source.resolve().name}-atif"), 0
    with _whole(out) as draft:
        for trajectory in trajectories(source):
            (draft / f"{trajectory['session_id']}.json").write_bytes(orjson.dumps(trajectory) + b"\n")
            written += 1
    click.echo(printable(f"Wrote {written} {'trajectory' if written == 1 else 'trajectories'} to {out}."))


@export.command()
@click.argument("format", type=click.Choice(["seed", "scenario"]))
def schema(format: str) -> None:
    """Print the JSON Schema of seeds or of scenarios, by which an editor completes and checks them."""
    import json

    from ...seeds import schemas

    click.echo(json.dumps(schemas.seed() if format == "seed" else schemas.scenario(), indent=1))


@contextmanager
def _whole(out: Path) -> Iterator[Path]:
    """A folder that appears only once all is in it."""
    from ..episodes.episode import check_unused

    check_unused(out)
    out.absolute().parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.absolute().parent, prefix=".twinyard-") as scratch:
        (draft := Path(scratch, "draft")).mkdir()
        yield draft
        if out.is_dir():  # It may be the current folder, which must not be replaced.
            for made in draft.iterdir():
                shutil.move(made, out)
        else:
            draft.rename(out)
