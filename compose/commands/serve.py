"""`twinyard serve`."""

import os
import signal
import subprocess
from collections import Counter
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

import click

from ...proxy.guards import FORMS
from ...scorer.errors import BadInput, Place
from ...scorer.terminal import printable
from ...scorer.words import count
from ..files import write_atomically
from .options import allow_host_option, clock_option, seed_option

if TYPE_CHECKING:
    from ...emulators.core.clock import Mode
    from ..host.host import Host

_CLIENTS = {
    "github": 'Github(base_url="{url}")  ·  new Octokit({{baseUrl: "{url}"}})',
    "stripe": 'stripe.api_base = "{url}"  ·  new Stripe(key, {{host: "{host}", port: {port}, protocol: "http"}})',
    "slack": 'WebClient(token, base_url="{url}/api/")  ·  new WebClient(token, {{slackApiUrl: "{url}/api/"}})',
    "jira": 'JIRA("{url}", basic_auth=(email, token))',
}


@click.command(context_settings={"allow_interspersed_args": False})
@seed_option
@click.option(
    "--port",
    type=click.IntRange(0, 65520),
    metavar="N",
    help="The first of six ports; 0 takes free ones.  [default: 4100, or 0 with a COMMAND]",
)
@click.option("--host", "address", default="127.0.0.1", show_default=True, metavar="ADDRESS", help="Where to listen.")
@click.option("--state", type=click.Path(path_type=Path), metavar="DIR", help="Keep all worlds here, across restarts.")
@click.option("--guard", metavar="G", help=f"{FORMS}, for every world.")
@click.option(
    "--env-file", type=click.Path(dir_okay=False, path_type=Path), help="Write the variables here once ready."
)
@clock_option
@click.option(
    "--clock-mode",
    type=click.Choice(["real", "ticking", "frozen"]),
    default="real",
    show_default=True,
    help="How time passes, unless the seed says.",
)
@click.option(
    "--webhook-host",
    "webhook_hosts",
    multiple=True,
    metavar="HOST",
    help="Let webhooks go here too, beside loopback. May hold *.",
)
@click.option(
    "--direct-port",
    "direct_ports",
    multiple=True,
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Answer here as the vendors' own hosts, with or without TLS, as on 443 in a container.",
)
@click.option(
    "--agent-dir",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write here what an agent in another container needs: real URLs, credentials, the CA's certificate.",
)
@allow_host_option("Let the proxy pass requests on to this host, such as a model's.")
@click.option(
    "--max-worlds",
    type=click.IntRange(1),
    default=1000,
    show_default=True,
    metavar="N",
    help="The most worlds at once.",
)
@click.option(
    "--idle",
    default="1h",
    show_default=True,
    metavar="SPAN",
    help="Delete a further world when unused for this long; 0 never does.",
)
@click.argument("command", nargs=-1, type=click.UNPROCESSED)
def serve(
    seed: str | None,
    port: int | None,
    guard: str | None,
    env_file: Path | None,
    clock: datetime | None,
    clock_mode: "Mode",
    idle: str,
    command: tuple[str, ...],
    **options: Any,
) -> None:
    """Host the twins on this machine, for development and CI.

    With a COMMAND, run it with the twins' variables set, and stop with its exit status.
    """
    from ...seeds import cache
    from ...seeds.entry import parse_duration
    from ..host.host import Host

    if (idle_seconds := parse_duration(idle).total_seconds()) < 0:
        raise BadInput("--idle can't be negative.")
    if guard is not None:
        from ..guards import choose

        options["guard"] = choose(guard).guard()
    if env_file:
        _check_env_file(env_file)
    _allow_many_files()
    stop = Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    with Host(
        lambda: cache.load(seed or "acme", clock=clock),
        port=(0 if command else 4100) if port is None else port,
        token=os.environ.get("TWINYARD_TOKEN"),
        clock=clock_mode,
        idle=idle_seconds,
        **options,
    ) as host:
        if host.worlds.resumed and (seed or clock):
            click.echo(
                f"Going on from the state in {options['state']}. --seed and --clock only start a new one.", err=True
            )
        variables = host.environment()
        if env_file:
            settings = "".join(f"{name}={value}\n" for name, value in variables.items())
            write_atomically(env_file.resolve(), settings.encode())
        if command:
            status = _run(command, variables)
            _list_unsupported(host)
            if options.get("guard"):
                _list_failures_of_guard(host)
            raise click.exceptions.Exit(status)
        _announce(host, variables, env_file)
        with suppress(KeyboardInterrupt):
            stop.wait()


def _check_env_file(path: Path) -> None:
    """Remove an earlier host's file, so that the new one means ready. Leave anybody else's alone."""
    if not path.resolve().parent.is_dir():
        raise BadInput("its folder does not exist. Make it first.", Place(str(path)))
    if not path.exists():
        return
    if not path.is_file():
        raise BadInput("is not an ordinary file. Give --env-file another path.", Place(str(path)))
    lines = path.read_bytes().splitlines()
    if lines and not lines[-1].startswith(b"TWINYARD_TOKEN="):
        raise BadInput("holds settings that twinyard did not write. Give --env-file another path.", Place(str(path)))
    path.resolve().unlink()


def _allow_many_files() -> None:
    """Each connection and each stored database takes descriptors, and the usual soft limit is 256 or 1,024."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(10_240, hard if hard > 0 else 10_240)), hard))


def _run(command: tuple[str, ...], variables: dict[str, str]) -> int:
    from ..sandboxes.sandbox import shell_status

    try:
        child = subprocess.Popen(command, env=os.environ | variables)
    except OSError as error:
        raise BadInput(f"can't run {command[0]}: {error.strerror}.") from None
    signal.signal(signal.SIGTERM, lambda number, _: child.send_signal(number))
    # A terminal sends its Ctrl-C to the command as well, which may still need the twins to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN if os.isatty(0) else lambda number, _: child.send_signal(number))
    return shell_status(child.wait())


def _list_unsupported(host: "Host") -> None:
    missing = host.worlds.unsupported
    if missing:
        click.echo(f"{count(missing.total(), 'call')} met something that the twins lack, and got 501:", err=True)
    for what, times in missing.most_common():
        click.echo(printable(f"  {times} × {what}"), err=True)


def _list_failures_of_guard(host: "Host") -> None:
    """The client is told only that it was denied."""
    failures = Counter[str]()
    for world in host.worlds:
        decisions = (call["guard"] for call in world.journal.entries() if "guard" in call)
        failures.update(decision["error"] for decision in decisions if decision["failed"])
    for error, times in failures.most_common(10):
        click.echo(printable(f"The guard failed, and so denied {count(times, 'call')}: {error}"), err=True)


def _announce(host: "Host", variables: dict[str, str], env_file: Path | None) -> None:
    rows = []
    for name, url in host.origins.items():
        address, _, port = url.removeprefix("http://").rpartition(":")
        usage = {
            "proxy": f"HTTPS_PROXY for the real URLs; trust {variables['TWINYARD_CA']}",
            "control": f"the inspector: {url}/?token={host.token}",
        }.get(name) or _CLIENTS.get(name, "").format(url=url, host=address, port=port)
        rows.append(f"  {name:8} {click.style(url, bold=True)}  {usage}")
    if host.direct_ports:
        rows.append(f"  {'direct':8} the vendors' own hosts, on port {' and '.join(map(str, host.direct_ports))}")
    listed = [f"The variables are in {env_file}."] if env_file else [f"export {k}={v}" for k, v in variables.items()]
    click.echo("\n".join(["twinyard is ready. Ctrl-C stops it.", "", *rows, "", *listed]))
