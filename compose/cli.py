"""The `twinyard` command."""

import errno
import gc
import io
import sys
import traceback
from importlib import import_module
from typing import Any, NoReturn

import click

from ..scorer.errors import BadInput, MachineError
from ..scorer.terminal import printable

COMMANDS = {
    "demo": "compose.commands.demo:demo",
    "exec": "compose.commands.exec:exec_",
    "serve": "compose.commands.serve:serve",
    "run": "compose.commands.run:run",
    "diff": "scorer.commands:diff",
    "score": "scorer.commands:score",
    "audit": "compose.commands.audit:audit",
    "report": "compose.commands.report:report",
    "view": "compose.commands.view:view",
    "judge": "compose.commands.judge:judge",
    "freeze": "compose.commands.freeze:freeze",
    "export": "compose.commands.export:export",
    "list": "compose.commands.list:list_",
    "init": "compose.commands.init:init",
    "check": "compose.commands.check:check",
    "doctor": "compose.commands.doctor:doctor",
    "coverage": "compose.commands.coverage:coverage",
    "mcp": "compose.commands.mcp:mcp",
    "completion": "compose.commands.completion:completion",
}
_MAKE_ROOM = "Make room on the disk of the results, or on that of TMPDIR."


class Root(click.Group):
    """Loads a command when it is asked for, and turns failures into exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"twinyard.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # By default the collector goes through the libraries' classes again and again while they are imported.
        gc.set_threshold(30_000)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # For a terminal that is not UTF-8.
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            _fail("Interrupted.", 130)
        except BadInput as error:
            _fail(str(error), 2)
        except (MachineError, OSError) as error:
            full = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
            _fail(f"twinyard: {error}" + (f". {_MAKE_ROOM}" if full else ""), 3)
        except Exception:
            _fail(f"{traceback.format_exc()}This is a fault in twinyard.", 3)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(printable(message), err=True)
    raise click.exceptions.Exit(status)


@click.group(cls=Root, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="twinyard", prog_name="twinyard")
def main() -> None:
    """Run any agent against twins of GitHub, Stripe, Slack and Jira, and score what it changed."""
