"""`twinyard completion`, and what a shell offers for the names of suites, seeds, harnesses and phrasings."""

from collections.abc import Iterable

import click
from click.shell_completion import CompletionItem, get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes twinyard's commands in a shell.

    Put `eval "$(twinyard completion bash)"` in ~/.bashrc, or the like for zsh. For fish, pipe it to `source`.
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "twinyard", "_TWINYARD_COMPLETE").source())


def suites(context: click.Context, parameter: click.Parameter, begun: str) -> list[CompletionItem]:
    from ...seeds.suite import bundled

    return _names_or_files(bundled(), begun)


def seeds(context: click.Context, parameter: click.Parameter, begun: str) -> list[CompletionItem]:
    from ...seeds.layers import WORLDS, bundled

    return _names_or_files(bundled(WORLDS), begun)


def harnesses(context: click.Context, parameter: click.Parameter, begun: str) -> list[CompletionItem]:
    from ..harnesses.choice import descriptions

    return _names_or_files((name for name in descriptions() if ":" not in name), begun)


def phrasings(context: click.Context, parameter: click.Parameter, begun: str) -> list[CompletionItem]:
    from ...seeds.phrasings import CONTROL, bundled

    return _names_or_files(["all", CONTROL, *(one.name for one in bundled())], begun)


def _names_or_files(names: Iterable[str], begun: str) -> list[CompletionItem]:
    """Click's scripts can offer only one of the two at a time."""
    return [CompletionItem(name) for name in sorted(names) if name.startswith(begun)] or [CompletionItem(begun, "file")]
