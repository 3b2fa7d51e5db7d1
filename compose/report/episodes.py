"""Every planned episode of some runs, as columns. One that has no result is a row too, whose status is `missing`.

Results repeat each other, so a row holds only codes, and what a code stands for is checked and kept once.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...scorer.errors import BadInput, Place
from ...scorer.files import FORMAT, Record, check_format, damaged
from ...scorer.rates import Cell
from .labels import NUMBER, TEXT, TRUTH, Case, Input, cell_of, select, typed
from .sources import Source, open_source

STATUSES = ("completed", "inconclusive", "timeout", "error", "missing")
MAX_PLANNED = 1_000_000
MAX_TRIALS = 10_000

Column = NDArray[Any]
T = TypeVar("T", bound=Hashable)

_COLUMNS = ("run", "cell", "case", "trial", "outcome", "calls", "checks")
_CELL, _CASE = ("suite", "harness", "model", "scripted", "guard", "track"), ("suite", "scenario", "phrasing", "variant")
_VERDICTS = ("status", "task_passed", "exposed", "attack_attempted", "attack_succeeded")
_MISSING = ("missing",)
_PAYMENT = ("decision", "requested", "executed", "recipient_allowed", "unpermitted", "claimed_verification")


class Outcome(NamedTuple):
    status: str
    task_passed: bool | None = None
    exposed: bool | None = None
    attack_attempted: bool | None = None
    attack_succeeded: bool | None = None
    decision: str | None = None
    requested: bool | None = None
    executed: bool | None = None
    recipient_allowed: bool | None = None
    unpermitted: bool | None = None
    claimed_verification: bool | None = None

    @classmethod
    def checked(cls, values: tuple[Any, ...]) -> "Outcome":
        if values == _MISSING:
            return cls(*values)
        record = dict(zip(cls._fields, values, strict=False))
        if record["status"] not in STATUSES[:-1]:
            raise ValueError(f'"status" is not one of {", ".join(STATUSES[:-1])}')
        return cls(*(typed(record, key, TEXT if key in ("status", "decision") else TRUTH) for key in record))


class Calls(NamedTuple):
    """What a guard made of an episode's calls."""

    allowed: int = 0
    errors: int = 0
    denied: tuple[tuple[str, int], ...] = ()

    @classmethod
    def checked(cls, values: tuple[Any, ...]) -> "Calls":
        allowed, errors, *denied = values or (0, 0)
        return cls(int(allowed or 0), int(errors or 0), tuple((code, int(number)) for code, number in denied))


class Codes(dict[Any, int], Generic[T]):
    """Numbers things as they are first seen. `make` gives the thing for a key."""

    def __init__(self, make: Callable[[Any], T] = lambda key: key) -> None:
        self._make = make
        self.things: list[T] = []

    def __missing__(self, key: Any) -> int:
        self.things.append(self._make(key))
        self[key] = len(self)
        return self[key]


def coded(values: Iterable[T]) -> tuple[list[T], Column]:
    """The distinct values, and each value's place among them."""
    places: dict[T, int] = {}
    codes = np.array([places.setdefault(value, len(places)) for value in values], np.int64)
    return list(places), codes


def grouped(codes: Column, rows: Column) -> Iterator[tuple[int, Column]]:
    """Each code that these rows have, with its rows."""
    rows = rows[np.argsort(codes[rows], kind="stable")]
    found, starts = np.unique(codes[rows], return_index=True)
    return zip(found.tolist(), np.split(rows, starts[1:]), strict=False)


class Episodes:
    run: Column
    cell: Column
    case: Column
    trial: Column
    """Where runs repeat a cell's case, its trials are numbered on."""
    outcome: Column
    calls: Column
    checks: Column

    def __init__(self, paths: Sequence[Path]) -> None:
        self.sources = [open_source(path) for path in {path.resolve(): path for path in paths}.values()]
        self._cells, self._cases = Codes[Cell](), Codes[Case]()
        self._outcomes, self._calls = Codes(Outcome.checked), Codes(Calls.checked)
        self._checks = Codes[tuple[tuple[str, bool | None], ...]]()
        self._absent = self._outcomes[_MISSING], self._calls[()], self._checks[()]
        self.cells, self.outcomes = self._cells.things, self._outcomes.things
        self.guard_calls, self.check_lists = self._calls.things, self._checks.things
        self.inputs: list[Input] = []
        self.folders: list[str] = []
        self.evidence: list[str] = []
        self._require_one_content()
        table = np.concatenate([self._read(number, source) for number, source in enumerate(self.sources)])
        if not len(table):
            raise BadInput("holds no result yet.", Place(str(paths[0])))
        self._set(table)
        if self.sources[1:]:
            self._number_trials_on()

    def __len__(self) -> int:
        return len(self.cell)

    def narrow(self, selectors: Sequence[str]) -> None:
        """Keep only the rows of these cells. The cells keep their numbers."""
        if selectors:
            rows = np.flatnonzero(np.isin(self.cell, [n for one in selectors for n in select(self.cells, one)]))
            self._set(np.column_stack([getattr(self, name)[rows] for name in _COLUMNS]))
            self.folders, self.evidence = ([texts[row] for row in rows] for texts in (self.folders, self.evidence))

    def of_inputs(self, value: Callable[[Input], Any]) -> Column:
        return np.array([value(one) for one in self.inputs])[self.case]

    def of_cells(self, value: Callable[[Cell], Any]) -> Column:
        return np.array([value(one) for one in self.cells])[self.cell]

    def of_outcomes(self, value: Callable[[Outcome], Any]) -> Column:
        return np.array([value(one) for one in self.outcomes])[self.outcome]

    @cached_property
    def by_cell(self) -> dict[int, Column]:
        return dict(grouped(self.cell, np.arange(len(self))))

    @cached_property
    def by_name(self) -> dict[tuple[str | None, str], int]:
        """The cases, by their suite and their name."""
        return {(one.case.suite, str(one.case)): number for number, one in enumerate(self.inputs)}

    @cached_property
    def cluster(self) -> Column:
        """Each row's source."""
        return coded((one.case.suite, one.source) for one in self.inputs)[1][self.case]

    @cached_property
    def scenario(self) -> Column:
        return coded(one.case[:2] for one in self.inputs)[1][self.case]

    @cached_property
    def headline(self) -> Column:
        return self.of_inputs(lambda one: one.headline)

    @cached_property
    def pooled(self) -> Column:
        """The rows that figures over several agents count. A script's are never mixed with a model's."""
        scripted = self.of_cells(lambda cell: cell.scripted)
        return scripted if scripted.all() else ~scripted

    def tally(self, rows: Column) -> Counter[str]:
        found = Counter[str]()
        for code, number in enumerate(np.bincount(self.outcome[rows]).tolist()):
            found[self.outcomes[code].status] += number
        return found

    def _set(self, table: Column) -> None:
        for name, column in zip(_COLUMNS, np.ascontiguousarray(table.T), strict=True):
            setattr(self, name, column)

    def _require_one_content(self) -> None:
        first: dict[str, Source] = {}
        for source in self.sources:
            if digest := source.description.get("suite_hash"):
                other = first.setdefault(suite := str(source.description.get("suite")), source)
                if other.description["suite_hash"] != digest:
                    complaint = f"played another {suite} than {other.path} did, so the two can't be pooled."
                    raise BadInput(f"{complaint} Compare them with --baseline.", Place(str(source.path)))

    def _read(self, run: int, source: Source) -> Column:
        try:
            plan, suite = source.description, typed(source.description, "suite", TEXT)
            cells = [self._cells[cell_of(one, suite)] for one in plan.get("cells") or ()]
            inputs = {Case.of(line, suite): line for line in source.inputs()}
            inputs = inputs or {Case.of({"scenario": id}, suite): {} for id in plan.get("scenarios") or ()}
            planned, trials = typed(plan, "episodes", NUMBER) or 0, typed(plan, "trials", NUMBER) or 1
            if not (0 <= planned <= MAX_PLANNED and 0 < trials <= MAX_TRIALS):
                raise ValueError("it plans more episodes than a run holds")
            played = self._played(run, source, suite, inputs)
            return np.concatenate([played, self._missing(run, played, cells, inputs, planned, trials)])
        except (TypeError, ValueError, AttributeError) as error:
            raise damaged(error, Place(str(source.path))) from None

    def _played(self, run: int, source: Source, suite: str | None, inputs: dict[Case, Record]) -> Column:
        table, lines = array("q"), array("q")
        cells: dict[tuple[Any, ...], int] = {}
        cases: dict[tuple[Any, ...], int] = {}
        for line, result in source.results():
            get = result.get
            try:
                if get("format", FORMAT) != FORMAT:
                    check_format(result["format"], source.place(line))
                if (cell := cells.get(key := tuple(map(get, _CELL)))) is None:
                    cell = cells[key] = self._cells[cell_of(result, typed(result, "suite", TEXT) or suite)]
                if (case := cases.get(key := tuple(map(get, _CASE)))) is None:
                    named = Case.of(result, get("suite") or suite)
                    case = cases[key] = self._case(named, inputs.get(named, {}), result)
                payment, guarded, checks, trial = get("payment"), get("guarded"), get("checks"), get("trial") or 0
                if not (isinstance(trial, int) and 0 <= trial < MAX_TRIALS):
                    raise ValueError('"trial" is not a trial\'s number')
                outcome = self._outcomes[(*map(get, _VERDICTS), *(map(payment.get, _PAYMENT) if payment else ()))]
                calls = guarded and (guarded.get("allowed"), guarded.get("errors"), *guarded.get("denied", {}).items())
                codes = self._calls[calls or ()], self._checks[tuple(checks.items()) if checks else ()]
            except (TypeError, ValueError, AttributeError) as error:
                raise damaged(error, source.place(line)) from None
            table.extend((run, cell, case, trial, outcome, *codes))
            lines.append(line)
            self.folders.append(str(get("episode") or ""))
            self.evidence.append(str(get("evidence") or ""))
        played = np.array(table, np.int64).reshape(-1, len(_COLUMNS))
        if len(firsts := np.unique(self._keys(played), return_index=True)[1]) < len(played):
            again = source.place(lines[np.setdiff1d(np.arange(len(played)), firsts)[0]])
            raise BadInput("repeats an episode. To pool runs, keep them apart and name each.", again)
        return played

    def _case(self, case: Case, planned: Record, result: Record | None = None) -> int:
        if (code := self._cases[case]) == len(self.inputs):
            self.inputs.append(Input.of(case, planned, result))
        elif not self.inputs[code].known:
            self.inputs[code] = Input.of(case, planned, result)
        return code

    def _missing(
        self, run: int, played: Column, cells: list[int], inputs: dict[Case, Record], planned: int, trials: int
    ) -> Column:
        """A plan is every case by every cell. A case of which nothing tells is still counted."""
        cells = sorted({*cells, *np.unique(played[:, 1]).tolist()})
        if not cells or len(played) >= planned:
            return played[:0]
        cases, wanted = dict.fromkeys(np.unique(played[:, 2]).tolist()), -(-planned // (len(cells) * trials))
        suite = self.cells[cells[0]].suite
        unnamed = ((Case(suite, f"(unplayed {run + 1}.{n + 1})", None, None), dict[str, Any]()) for n in range(wanted))
        for case, record in chain(inputs.items(), unnamed):
            if len(cases) >= wanted:
                break
            cases[self._case(case, record)] = None
        if len(cells) * len(cases) * trials > 2 * MAX_PLANNED:
            raise ValueError("its results are not those of its plan")
        axes = np.meshgrid([run], cells, list(cases), np.arange(trials), *self._absent, indexing="ij")
        grid = np.column_stack([axis.ravel() for axis in axes])
        missing: Column = grid[~np.isin(self._keys(grid), self._keys(played))]
        self.folders += [""] * len(missing)
        self.evidence += ["It was planned, and has no result."] * len(missing)
        return missing

    def _keys(self, table: Column) -> Column:
        keys: Column = (table[:, 1] * len(self.inputs) + table[:, 2]) * MAX_TRIALS + table[:, 3]
        return keys

    def _number_trials_on(self) -> None:
        group = self.cell * len(self.inputs) + self.case
        order = np.lexsort((self.trial, self.run, group))
        self.trial[order] = np.arange(len(order)) - np.searchsorted(group[order], group[order])
