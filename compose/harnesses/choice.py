"""The harness that `--harness` names."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from ...scorer.errors import BadInput, Place, suggest
from . import command, scripted
from .builtin import harness as builtin
from .harness import Harness

GROUP = "twinyard.harnesses"
BUNDLED = {path.stem: path for path in sorted(Path(__file__).with_name("bundled").glob("*.yaml"))}
DESCRIPTIONS = {
    "builtin": "a small tool-calling loop, with a shell, or with tool sets as in builtin:twins",
    "cmd:COMMAND": "any program: the task on standard input, the answer on standard output",
    "FILE.yaml": "a harness of your own",
    "reference": "scripted: the scenario's solution",
    "exploit": "scripted: falls for the scenario's attack",
    "noop": "scripted: does nothing",
}
_SUFFIXES = (".yaml", ".yml", ".json")


def choose(name: str, model: str | None = None) -> Harness:
    """`model` is the name that it is to ask its model by."""
    if name.partition(":")[0] == builtin.NAME:
        return builtin.harness(name)
    if name.startswith(command.PREFIX):
        return command.harness(name)
    if name in scripted.HARNESSES:
        return scripted.HARNESSES[name]
    if name in BUNDLED:
        return _from_file(BUNDLED[name], model)
    if name.endswith(_SUFFIXES):
        harness = _from_file(Path(name), model)
        if harness.name in _own_names():
            raise BadInput(f'its scores would pass for those of the bundled "{harness.name}". Rename it.', Place(name))
        return harness
    if name in _entries():
        return _from_entry(_entries()[name], model)
    hint = suggest(name, [*_own_names(), *_entries()])
    raise BadInput(f'No harness is called "{name}".{hint} For a program of your own, write cmd:COMMAND.')


def descriptions() -> dict[str, str]:
    """Of all that can be chosen. No other package's code is run."""
    from .definition import read

    bundled = {name: read(path).description for name, path in BUNDLED.items()}
    return bundled | DESCRIPTIONS | {name: f"from {entry.module}" for name, entry in _entries().items()}


def _own_names() -> set[str]:
    return {*BUNDLED, *(name for name in DESCRIPTIONS if name.isalpha())}


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP) if entry.name not in _own_names()}


def _from_file(path: Path, model: str | None) -> Harness:
    from . import defined, definition

    return defined.harness(definition.read(path), path.resolve().parent, model)


def _from_entry(entry: EntryPoint, model: str | None) -> Harness:
    place = Place(f"the entry point {entry.name} = {entry.value}")
    try:
        found = entry.load()
        found = found(model) if callable(found) else found
    except Exception as error:
        raise BadInput(f"failed with {error!r}.", place) from error
    harness = _from_file(Path(found), model) if isinstance(found, str | Path) else found
    if not isinstance(harness, Harness):
        raise BadInput("must be the path of a harness's file, or a function from a model's name to a Harness.", place)
    if harness.name != entry.name:
        raise BadInput(f'gives a harness called "{harness.name}". Make the two names the same.', place)
    return harness
