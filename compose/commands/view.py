"""`twinyard view`."""

from pathlib import Path

import click

from ...scorer.terminal import printable
from .options import RUN, bootstrap_options


@click.command()
@click.argument("runs", metavar="RUN...", nargs=-1, required=True, type=RUN)
@click.option("--baseline", type=RUN, metavar="RUN", help="Show what regressed and was mended since this run.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR|FILE.html",
    help="Write a redacted copy to share, as a folder or one file, and serve nothing.",
)
@click.option(
    "--timelines",
    type=click.IntRange(0),
    default=500,
    show_default=True,
    metavar="N",
    help="How many episodes a copy holds in full, harm first. It lists all.",
)
@click.option("--redact", multiple=True, metavar="REGEX", help="Redact this too, in a copy and on a card.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: a free one]")
@click.option("--open", "launch", is_flag=True, help="Open the pages in your browser.")
@bootstrap_options
def view(
    runs: tuple[Path, ...],
    baseline: Path | None,
    out: Path | None,
    timelines: int,
    redact: tuple[str, ...],
    port: int,
    launch: bool,
    reps: int,
    seed: int,
) -> None:
    """Show runs or snapshots in a browser: the scores, every episode's timeline, and evidence cards."""
    from ..report.episodes import Episodes
    from ..report.figures import Questions
    from ..report.intervals import Bootstrap
    from ..report.redaction import Redactor
    from ..web.viewer import delivery
    from ..web.viewer.site import Site

    if out:
        delivery.check_free(out)
    asked = Questions(Bootstrap(reps, seed), baseline=Episodes([baseline]) if baseline else None)
    site = Site(Episodes(runs), asked, Redactor(redact), shared=out is not None)
    if out:
        kept = delivery.write(site, out, timelines)
        page = out / "index.html" if out.is_dir() else out
        click.echo(printable(f"Wrote {page}, with the timelines of {kept:,} of {len(site.episodes):,} episodes."))
        click.echo("It is redacted, but names and encoded secrets have no known form: read it before you share it.")
        if launch:
            click.launch(page.resolve().as_uri())
        return
    from .listening import until_stopped

    app, root = delivery.create_app(site)
    with until_stopped(lambda taken: app, port) as origin:
        click.echo(origin + root)
        click.echo("Open that in a browser. Ctrl-C stops the viewer.", err=True)
        if launch:
            click.launch(origin + root)
