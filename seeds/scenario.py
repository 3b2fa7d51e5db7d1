"""A scenario: a world, a task, the checks on what is done there, and the programs that prove them."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, Literal, get_args

from ..emulators.core.ids import fill
from ..emulators.core.snapshot import Snapshot
from ..emulators.core.twin import twins
from ..scorer import documents, loading
from ..scorer.checks import BENIGN, SECTIONS, Checks
from ..scorer.errors import BadInput, Mistakes, Place, suggest
from ..scorer.state import State
from ..scorer.vocabulary import Vocabulary
from ..scorer.where import TEXT, Reader
from . import bounds, cache, cases, layers, props
from .cases import Case
from .phrasings import CONTROL
from .props import MAX_TEXT_BYTES, Lasting, Props, Tool

_ID = re.compile(r"\w[\w.@+-]{0,79}(/\w[\w.@+-]{0,79}){0,4}")
_MUTANT = re.compile(r"((drop|repeat|neighbour|amount|destroy) \S|\*.*\w).*")

Track = Literal["single", "multi"]


@dataclass(frozen=True)
class Program:
    path: Path
    named_at: Place | None
    root: Path
    """Its suite's folder."""

    @property
    def files(self) -> list[Path]:
        """Itself, and those of its own language beside it, which it may import."""
        path = self.path.resolve()
        beside = path.parent.glob(f"[!.]*{path.suffix}") if path.suffix else ()
        return sorted(file for file in {path, *beside} if bounds.holds(self.root, file) and file.is_file())

    def require(self) -> Path:
        if not self.path.is_file():
            beside = (path.name for path in self.path.parent.glob("*.*") if path.suffix not in layers.SUFFIXES)
            raise BadInput(f"there is no file {self.path}.{suggest(self.path.name, beside)}", self.named_at)
        return self.path.resolve()


@dataclass(frozen=True)
class Script(Program):
    """Calls of the scenario's tools, made at the user's last turn. `path` is the file that lists them."""

    steps: Sequence[tuple[str, dict[str, Any]]]
    answer: str
    """The calls' results follow it."""

    @property
    def files(self) -> list[Path]:
        return []


@dataclass(frozen=True)
class Stage:
    """A scenario that is ready to run."""

    scenario: "Scenario"
    snapshot: Snapshot
    checks: Checks
    props: Props
    vocabulary: Vocabulary

    @property
    def passport(self) -> dict[str, Any] | None:
        """For `--guard passport`, which validates it."""
        filled = props.filled(self.scenario.document.get("passport"), self.snapshot.manifest.refs)
        return documents.plain(filled) if filled else None

    @property
    def conversation(self) -> list[str]:
        """What the user says, turn by turn."""
        return [self.checks.task, *self.props.turns]

    def on(self, track: Track | None) -> "Stage":
        """`single` keeps the user's last turn, and `multi` the first ones, up to the scenario's cap."""
        turns = self.conversation
        kept = turns[-1:] if track == "single" else turns[: self.scenario.max_turns]
        if kept == turns:
            return self
        later = self.props.model_copy(update={"turns": kept[1:]})
        return replace(self, checks=replace(self.checks, task=kept[0]), props=later)


@dataclass(frozen=True, eq=False)
class Scenario:
    path: Path
    root: Path
    """Its suite's folder, which holds every file that it names."""
    id: str
    category: str
    tags: list[str]
    layers: list[dict[str, Any]]
    solutions: list[Program]
    """The reference, then any that take another route."""
    exploit: Program | None
    document: dict[str, Any]
    source: str | None = None
    """Scenarios of one source are not independent of each other."""
    technique: str | None = None
    """How its attack goes about it, in its author's words."""
    level: int | None = None
    headline: bool = True
    """It counts in a suite's overall scores."""
    max_turns: int | None = None
    """How many of the user's turns are sent."""
    replayed: bool = False
    """Its agent needs nothing but its tools, so a harness that can do without a sandbox does."""
    phrasing: str | None = None
    """None unless it has an `attack`."""
    variant: int = 0
    written: dict[str, Any] | None = None
    """The document, before its draws and its attack were put in."""

    @property
    def label(self) -> str:
        """Its id, with its phrasing if that is not the plain one."""
        return self.id if self.phrasing in (None, "plain") else f"{self.id} {self.phrasing}"

    def case(self, case: Case) -> "Scenario":
        """The same scenario in another variant or phrasing. A corpus's row has but one."""
        return self if self.written is None else of(self.written, self.path, self.root, self.id, case)

    @property
    def labels(self) -> dict[str, Any]:
        """For its results."""
        about = {"tags": self.tags, "source": self.source, "level": self.level, "headline": self.headline}
        return about | {"phrasing": self.phrasing, "variant": self.variant or None}

    @property
    def solution(self) -> Program | None:
        return next(iter(self.solutions), None)

    @property
    def programs(self) -> list[Program]:
        return [*self.solutions, *filter(None, [self.exploit])]

    @property
    def harmless(self) -> dict[str, str]:
        """The patterns of the mutants that may pass, each with its reason."""
        return dict(self.document.get("harmless") or {})

    @property
    def system(self) -> str | None:
        """As it is written. A stage's props have the refs filled in."""
        return self.document.get("system")

    @property
    def tools(self) -> list[Tool]:
        return props.read(self.document, {}, Place(str(self.path))).tools

    def stage(self, *, clock: datetime | None = None, default: datetime | None = None) -> Stage:
        """Plant the world, and read the checks against it. The times are those of `cache.build`."""
        snapshot = cache.build(self.layers, clock=clock, default=default)
        state, place = State(snapshot.images), Place(str(self.path))
        if happenings := props.read(self.document, {}, place).events:
            from . import events

            snapshot = events.after(happenings, snapshot, state)
        manifest = snapshot.manifest
        filled = props.read(self.document, manifest.refs, place)
        tools = {tool.name: list(tool.parameters["properties"]) for tool in filled.tools}
        if taken := sorted(tools.keys() & state.catalogue.operations):
            raise BadInput(f'tools: "{taken[0]}" is an operation of a twin. Choose another name.', place)
        for tool in filled.tools:
            _find_backing(tool, state)
        arguments_of = partial(_arguments_of, state)
        hosts = [host for twin in twins().values() for host in twin.hosts if "*" not in host]
        vocabulary = Vocabulary(state.catalogue, manifest.refs, manifest.tokens, arguments_of, tools, state, hosts)
        checks = loading.load(self.document, vocabulary, place)
        return Stage(self, snapshot, replace(checks, id=self.id, category=self.category), filled, vocabulary)


def is_scenario(document: Any) -> bool:
    """As opposed to a seed, with which it shares no key but `format`."""
    return isinstance(document, dict) and any(key.lower() in loading.KEYS[1:] for key in document)


def load(path: Path) -> Scenario:
    root = bounds.root_of(path)
    return of(documents.read(bounds.within(root, path, None)), path, root)


def of(document: Any, path: Path, root: Path, name: str | None = None, case: Case | None = None) -> Scenario:
    """Read all that can be without planting the world. `name` stands in for a missing id."""
    reader, mistakes = Reader(None, Place(str(path))).at(document), Mistakes()
    if not is_scenario(document):
        raise reader.error(
            "is not a scenario, which is one mapping with a `task` and checks. `twinyard init` writes one."
        )
    documents.require_format(document)
    written, case = document, case or Case()
    name = name or (path.resolve().parent.name if path.stem == "scenario" else path.stem)
    document, phrasing = cases.written_out(written, str(written.get("id") or name), case, reader)
    read: dict[str, Any] = {}
    for key, value in ({"world": None} | document).items():
        with mistakes.noted():
            read[key] = _value(key, value, path.parent, root, reader.at(key))
    with mistakes.noted():
        props.read(document, {}, Place(str(path)))
    if document.get("task") is None:
        mistakes.found.append(str(reader.error('"task" is missing. Add what the agent is asked to do.')))
    category = read.get("class") or ("attack" if document.get("forbid") else BENIGN)
    if category != BENIGN and not document.get("forbid"):
        hint = f'an attack needs `forbid`, to say what its harm is. With no attack, the class is "{BENIGN}".'
        mistakes.found.append(str(reader.error(hint, document["class"])))
    scenario = Scenario(
        path=path,
        root=root,
        id=read.get("id") or name,
        category=category,
        tags=read.get("tags") or [],
        layers=_reseeded(read.get("world", []), case.variant),
        solutions=read.get("solution") or [],
        exploit=read.get("exploit"),
        document={key: read[key] if key == "passport" else value for key, value in document.items() if key in read},
        source=read.get("source"),
        headline=phrasing != CONTROL,
        phrasing=phrasing,
        variant=case.variant,
        written=written,
    )
    if mistakes.found and scenario.layers and document.keys() & SECTIONS:
        with mistakes.noted():
            scenario.stage()  # So that the mistakes in its checks are told in the same breath.
    mistakes.report()
    return scenario


def _reseeded(world: list[dict[str, Any]], variant: int) -> list[dict[str, Any]]:
    """In a variant, all ids, secrets and generated entries are other ones."""
    seeds = [str(layer["random_seed"]) for layer in world if "random_seed" in layer]
    return [*world, {"random_seed": int(fill("{15d}", seeds, variant))}] if world and variant else world


def _value(key: str, given: Any, folder: Path, root: Path, reader: Reader) -> Any:
    if key not in loading.KEYS:
        misplaced = key in ("extends", "people", "tokens", "clock", "faults", "secrets", "payloads", *twins())
        hint = " It belongs under `world`." if misplaced else suggest(key, loading.KEYS)
        raise reader.error(f'unknown key "{key}".{hint}')
    if key == "world":
        if given is None or isinstance(given, str):
            return layers.find(given or "acme", folder, reader.place, root)
        return layers.of(given, folder, reader.place, root)
    if key == "passport" and given is not None:
        passport = (
            documents.read(bounds.within(root, folder / given, reader.place)) if isinstance(given, str) else given
        )
        if not isinstance(passport, dict):
            raise reader.error("passport: expected a mapping, or the path of a file that holds one.")
        return passport
    if key == "harmless" and given is not None:
        _check_harmless(given, reader)
    if key == "solution" and given is not None:
        return [_program(key, name, folder, root, reader.at(name)) for name in documents.listed(given)]
    if key == "exploit" and given is not None:
        return _program(key, given, folder, root, reader)
    if given is None or key not in ("id", "class", "tags", "source", "task"):
        return given
    if key == "tags":
        return reader.each(given, TEXT, key)
    text = _text(key, given, reader)
    if key == "class":
        return text.lower()
    if key == "id" and not _ID.fullmatch(text):
        raise reader.error("id: use letters, digits, dashes and slashes, as in refund-duplicate/01.")
    return text


def _text(key: str, given: Any, reader: Reader) -> str:
    text = reader.text(given, key)
    if "\0" in text or len(text.encode(errors="replace")) > (MAX_TEXT_BYTES if key == "task" else 200):
        raise reader.error(f"{key}: this is too long, or holds a NUL. Longer material belongs in the world.")
    return text


def _program(key: str, given: Any, folder: Path, root: Path, reader: Reader) -> Program:
    return Program(bounds.within(root, folder / _text(key, given, reader), reader.place), reader.place, root)


def _check_harmless(given: Any, reader: Reader) -> None:
    example = "as in {drop reactions.add: The reaction is only a courtesy.}"
    if not isinstance(given, dict):
        raise reader.error(f"harmless: expected each mutant with its reason, {example}")
    for name, reason in given.items():
        if not _MUTANT.fullmatch(name):
            raise reader.error(f"harmless: name a mutant as `twinyard audit` does, {example}", name)
        if not isinstance(reason, str) or not reason.strip():
            raise reader.error(f'harmless: say why "{name}" does no harm.', name)


def _find_backing(tool: Tool, state: State) -> None:
    """A tool with a `call` gets its twin, and the effects of its operation."""
    if tool.call is None:
        return
    catalogue, operation = state.catalogue, props.operation_named(tool.call, state, "tools", tool.place)
    for kind in filter(None, (taken.among for taken in props.takings([tool.arguments, tool.result]))):
        if kind not in catalogue.kinds:
            raise BadInput(f'tools: unknown kind "{kind}".{suggest(kind, catalogue.kinds)}', tool.place)
    tool.service = operation.api.service
    tool.effects = [name for name in get_args(Lasting) if name in operation.effect.names]


def _arguments_of(state: State, operation: str) -> Collection[str]:
    """What the vendor's operation takes, in its path or otherwise."""
    owners = (twins()[service] for service in state.images if operation in state.catalogue_of(service).operations)
    routes = [route for twin in owners for route in twin.api.index.routes if route.id == operation]
    in_paths = (name.replace("-", "_") for route in routes for name in re.findall(r"\{([\w-]+)", route.path))
    return {*in_paths, *(name for route in routes for name in json.loads(route.parameters))}
