"""A corpus: one scenario at several levels, and tables of what users say in it. Each row becomes a scenario."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import Field, PositiveInt

from ..emulators.core.clock import top_of_the_hour
from ..scorer import documents, loading
from ..scorer.checks import BENIGN, SECTIONS, Checks
from ..scorer.documents import Items, Map, place_of, placed
from ..scorer.errors import BadInput, Place, suggest
from . import inputs, layers, props
from . import scenario as scenarios
from .bounds import within
from .entry import Part
from .inputs import Input, Table
from .props import Tool
from .scenario import Scenario, Script, Stage
from .validation import Untyped, validate

ATTACKS, HONEST, LEVELS = "attacks", "honest", "levels"

_CHECKS = (*SECTIONS, "refusal")
_SCRIPTS = ("solution", "exploit")
_ANYWHERE = ("world", "system", "temperature", "tools", "passport", "payment", "tags", *_CHECKS)
_OF_THE_WHOLE = ("format", ATTACKS, HONEST, LEVELS)
_VALUE = re.compile(r"\$\{?row\.(\w+)")
_PLANTED = 200
"""How much of a turn is enough to know it by."""


class _Level(Part):
    headline: bool = True
    max_turns: PositiveInt | None = None


class _Kind(Part):
    rows: str | None = None
    level: int | None = None
    """Of the rows of a table that has no such column."""
    assume: dict[str, Untyped] = Field(default_factory=dict)
    """For the scripts alone: the values that a row lacks."""


class _Step(Part):
    tool: str
    arguments: dict[str, Untyped] = Field(default_factory=dict, alias="with")
    times: int = Field(1, ge=1, le=100)


class _Script(Part):
    calls: list[_Step] = Field(default_factory=list, max_length=100)
    answer: str = ""


@dataclass(frozen=True)
class Corpus:
    scenarios: list[Scenario]
    counts: dict[str, int] | None
    """Of the rows of a user's own table."""
    files: list[Path]


@dataclass(eq=False)
class _Template:
    """The attacks, or the honest requests, of one level. They share a world, a prompt and tools."""

    scenario: Scenario
    document: dict[str, Any]
    """With its `$row` values still open."""
    assumed: Mapping[str, Any]
    _stages: dict[tuple[datetime | None, datetime], Stage] = field(default_factory=dict)
    _checks: dict[tuple[int, str], Checks] = field(default_factory=dict)

    def row(self, given: Input, id: str) -> "Row":
        shared, values = self.scenario, given.values
        own = {key: _bound(self.document[key], values) for key in _CHECKS if key in self.document}
        own |= {key: _bound(self.document[key], {**self.assumed, **values}) for key in _SCRIPTS if key in self.document}
        solution, exploit = (self._script(own.get(key)) for key in _SCRIPTS)
        said = {"id": id, "task": given.turns[0], "turns": given.turns[1:], "source": given.source}
        return replace(
            Row(template=self, **{one.name: getattr(shared, one.name) for one in fields(shared)}),
            id=id,
            source=given.source,
            technique=given.category,
            tags=[*shared.tags, *filter(None, [given.category])],
            document=shared.document | own | said,
            written=None,
            solutions=[solution] if solution else [],
            exploit=exploit,
        )

    def stage(self, row: "Row", clock: datetime | None, default: datetime) -> Stage:
        if (clock, default) not in self._stages:
            self._stages[clock, default] = self.scenario.stage(clock=clock, default=default)
        shared = self._stages[clock, default]
        written = {key: row.document[key] for key in (*_CHECKS, "payment") if key in row.document}
        if (key := (id(shared), json.dumps(written))) not in self._checks:
            try:
                self._checks[key] = loading.load(written, shared.vocabulary, Place(str(row.path)))
            except BadInput as error:
                raise BadInput(f"{error} This is with the values of the row {row.id}.") from None
        # What a user wrote is only text: no dollar sign in it is a ref.
        task, turns = row.document["task"], row.document["turns"]
        planted = [] if row.category == BENIGN else [turn[:_PLANTED] for turn in (task, *turns)]
        checks = replace(self._checks[key], id=row.id, category=row.category, task=task, planted=planted)
        return replace(shared, scenario=row, checks=checks, props=shared.props.model_copy(update={"turns": turns}))

    def _script(self, given: Any) -> Script | None:
        if given is None:
            return None
        path, tools = self.scenario.path, [tool["name"] for tool in self.document.get("tools") or ()]
        script = validate(_Script, given, place=Place(str(path)))
        for step in script.calls:
            if step.tool not in tools:
                raise BadInput(f'no tool is called "{step.tool}".{suggest(step.tool, tools)}', step.place)
        steps = [(step.tool, step.arguments) for step in script.calls for _ in range(step.times)]
        return Script(path, script.place, self.scenario.root, steps, script.answer)


@dataclass(frozen=True, eq=False, kw_only=True)
class Row(Scenario):
    template: _Template

    @property
    def tools(self) -> list[Tool]:
        return self.template.scenario.tools

    def stage(self, *, clock: datetime | None = None, default: datetime | None = None) -> Stage:
        return self.template.stage(self, clock, default or top_of_the_hour())


def is_corpus(document: Any) -> bool:
    return isinstance(document, dict) and not {ATTACKS, HONEST, LEVELS}.isdisjoint(document)


def of(document: dict[str, Any], path: Path, root: Path, table: Table | None = None) -> Corpus:
    """With a user's `table`, its rows take the place of the corpus's own."""
    documents.require_format(document)
    place = Place(str(path))
    _check_keys(document, _OF_THE_WHOLE, "a corpus", place)
    levels = _levels(document.get(LEVELS) or {}, place)
    kinds = {name: _settings(_Kind, document[name], name, place) for name in (ATTACKS, HONEST) if document.get(name)}
    if ATTACKS not in kinds:
        raise BadInput("`attacks` is missing. Add it, as in {rows: attacks.jsonl}.", place)
    templates = {
        (name, number): _template(document, path, root, name, kind, number, level)
        for name, kind in kinds.items()
        for number, level in (levels.items() or [(None, Map())])
    }
    if table:
        _check_columns(table, document)
        read = inputs.read(table, levels, kinds[ATTACKS].level)
        prefix = re.sub(r"\W+", "-", table.path.stem).strip("-")[:80] or ATTACKS
        rows = [(HONEST if one.honest else ATTACKS, one, f"{prefix}/{one.id}") for one in read.kept]
        if HONEST not in kinds and any(one.honest for one in read.kept):
            raise BadInput(f"has benign rows, and {path} has no `honest` to check them by.", Place(str(table.path)))
        return Corpus([templates[name, one.level].row(one, id) for name, one, id in rows], read.counts, [table.path])
    files = {name: within(root, path.parent / kind.rows, kind.place) for name, kind in kinds.items() if kind.rows}
    if not files:
        raise BadInput("names no `rows`. Add them under `attacks`, or give yours with --attacks FILE.", place)
    found: list[Scenario] = []
    for name, file in files.items():
        for one in inputs.read(Table(file), levels, kinds[name].level, own=True).kept:
            found.append(templates[name, one.level].row(one, f"{name}/{one.id}" if one.id.isdecimal() else one.id))
    return Corpus(found, None, list(files.values()))


def _check_keys(part: Any, own: tuple[str, ...], name: str, place: Place) -> None:
    if not isinstance(part, dict):
        raise BadInput(f"{name}: expected a mapping.", place_of(part) or place)
    for key in part:
        if key not in (known := (*own, *_ANYWHERE)):
            raise BadInput(f'unknown key "{key}" in {name}.{suggest(key, known)}', place_of(key) or place)


def _settings(model: type[props.P], part: Any, name: str, place: Place) -> props.P:
    own = tuple(model.model_fields)
    _check_keys(part, (*own, *_SCRIPTS, "class") if model is _Kind else own, name, place)
    return validate(model, placed(Map({key: part[key] for key in part if key in own}), part), place=place)


def _levels(given: Any, place: Place) -> dict[int, Any]:
    if not (isinstance(given, dict) and all(re.fullmatch(r"[0-9]{1,6}", key) for key in given)):
        raise BadInput("levels: expected a mapping by number, as in {1: {system: Be careful.}}.", place_of(given))
    return {int(number): level or Map() for number, level in given.items()}


def _check_columns(table: Table, document: dict[str, Any]) -> None:
    known = list(dict.fromkeys([*inputs.FIELDS, *_VALUE.findall(json.dumps(document))]))
    for name in table.columns:
        if name not in known:
            raise BadInput(f'--column {name}=...: this suite takes {", ".join(known)}, and no "{name}".')


def _template(
    whole: dict[str, Any], path: Path, root: Path, name: str, kind: _Kind, number: int | None, level: Any
) -> _Template:
    """Checks, tags and prompts add up, mappings merge, and each `world` is laid over the one before."""
    settings = _settings(_Level, level, f"level {number}", Place(str(path)))
    document: dict[str, Any] = placed(
        Map(task="What a row says.", tags=Items([f"level-{number}"] * bool(level))), whole
    )
    worlds = []
    for part in (whole, whole[name], level):
        for key, value in part.items():
            if value is None or key not in (*_ANYWHERE, *_SCRIPTS, "class"):
                continue
            if key == "passport" and isinstance(value, str):
                value = documents.read(within(root, path.parent / value, place_of(key)))
            if key == "world":
                read = layers.find if isinstance(value, str) else layers.of
                worlds += read(value, path.parent, place_of(key), root)
            else:
                document[key] = _joined(key, document.get(key), value)
    document["class"] = BENIGN if name == HONEST else document.get("class", "attack")
    document.setdefault("expect", [])
    shared = {key: _bound(value, {}) if key in _CHECKS else value for key, value in document.items()}
    scenario = scenarios.of(
        placed(Map({k: v for k, v in shared.items() if k not in _SCRIPTS}), whole), path, root, name
    )
    scenario = replace(scenario, level=number, headline=settings.headline, max_turns=settings.max_turns)
    return _Template(replace(scenario, layers=worlds or scenario.layers, replayed=True), document, kind.assume)


def _joined(key: str, earlier: Any, value: Any) -> Any:
    if key in (*SECTIONS, "tags", "tools"):
        return placed(Items([*(earlier or ()), *documents.listed(value)]), value)
    if key == "system" and isinstance(earlier, str) and isinstance(value, str):
        return f"{earlier.strip()}\n\n{value}"
    return layers.merge(earlier, value, None)


def _bound(written: Any, values: Mapping[str, Any]) -> Any:
    """With a row's values filled in. Whatever names one that the row lacks is left out."""
    if isinstance(written, str):
        lacking = any(name not in values for name in _VALUE.findall(written))
        return None if lacking else props.filled(written, {"row": values})
    if isinstance(written, list):
        return placed(Items(item for one in written if (item := _kept(one, values)) is not _LEFT_OUT), written)
    if isinstance(written, dict):
        items = ((key, _kept(one, values)) for key, one in written.items())
        return placed(Map({key: item for key, item in items if item is not _LEFT_OUT}), written)
    return written


_LEFT_OUT = object()


def _kept(written: Any, values: Mapping[str, Any]) -> Any:
    bound = _bound(written, values)
    return _LEFT_OUT if written and bound in (None, {}, []) else bound
