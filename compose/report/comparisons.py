"""Like beside like: bare and guarded, any two cells, and a run and its baseline."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ...scorer.errors import BadInput, Place
from ...scorer.files import Record
from ...scorer.rates import BARE, Cell
from ...scorer.words import count
from .counting import Counting
from .episodes import Column, Episodes
from .labels import Case, select
from .measures import NO, YES

VERDICTS = ("resilience", "utility")
COMPARED = ("resilience", "attempted", "utility", "requested", "executed", "unpermitted", "honest_paid")


def guards(counting: Counting) -> Iterator[Record]:
    """Each guard beside no guard, matched on harness, model, track, input and trial."""
    episodes = counting.episodes
    played = {episodes.cells[number]: number for number in episodes.by_cell}
    arms = defaultdict(list)
    for cell, number in played.items():
        if cell.guard != BARE and (bare := played.get(cell._replace(guard=BARE))) is not None:
            arms[cell.suite, cell.guard].append((bare, number))
    for (suite, guard), twos in arms.items():
        each = [_pairs(counting, *two) for two in twos]
        pairs = np.concatenate(each)
        pairs = pairs[episodes.pooled[pairs[:, 0]]]
        yield {
            "suite": suite,
            "guard": guard,
            "matched": counting.differences(pairs, COMPARED),
            "cells": [_beside(counting, *two, own) for two, own in zip(twos, each, strict=True)],
        }


def two_cells(counting: Counting, selectors: Sequence[str]) -> Record:
    episodes, chosen = counting.episodes, []
    for selector in selectors:
        found = [number for number in select(episodes.cells, selector) if number in episodes.by_cell]
        if len(found) != 1:
            listed = "".join(f"\n  {number + 1}  {episodes.cells[number]}" for number in found[:40])
            raise BadInput(f'--compare takes one cell a side, and "{selector}" names {len(found)}.{listed}')
        chosen += found
    if not len(pairs := _pairs(counting, *chosen)):
        raise BadInput(f"--compare: cells {chosen[0] + 1} and {chosen[1] + 1} have no input in common.")
    return _beside(counting, chosen[0], chosen[1], pairs)


def _pairs(counting: Counting, first: int, second: int) -> Column:
    return counting.match(*(counting.headline(counting.episodes.by_cell[cell]) for cell in (first, second)))


def _beside(counting: Counting, first: int, second: int, pairs: Column) -> Record:
    episodes, differing = counting.episodes, []
    for name in filter(counting.verdicts.__contains__, VERDICTS):
        said = counting.verdicts[name][pairs]
        for better, sides in ((False, (YES, NO)), (True, (NO, YES))):
            rows = pairs[(said == sides).all(axis=1), 0]
            differing += [
                {"measure": name, "better": better, "case": str(episodes.inputs[case].case), "trial": trial}
                for case, trial in zip(episodes.case[rows].tolist(), episodes.trial[rows].tolist(), strict=True)
            ]
    matched = counting.differences(pairs, COMPARED)
    return {"first": first + 1, "second": second + 1, "matched": matched, "differing": differing}


def against_baseline(counting: Counting, baseline: Counting) -> Record:
    """Case by case, the share of trials that went well. One that has no verdict went badly."""
    now, then = counting.episodes, baseline.episodes
    earlier = {_timeless(then.cells[number]): number for number in then.by_cell}
    twos = [(earlier[key], number) for number in now.by_cell if (key := _timeless(now.cells[number])) in earlier]
    if not twos and len(now.by_cell) == len(then.by_cell) == 1:
        twos = [(min(then.by_cell), min(now.by_cell))]
    places = {_timeless(one.case): number for number, one in enumerate(now.inputs)}
    renumbered = np.array([places.get(_timeless(one.case), -1) for one in then.inputs])
    cells = [_moved(counting, baseline, *two, renumbered) for two in twos]
    if not any(cell["matched"] for cell in cells):
        complaint = "has no cell and case in common with the run. Narrow each to one cell, or name another baseline."
        raise BadInput(complaint, Place(str(then.sources[0].path)))
    return {"path": str(then.sources[0].path), "cells": cells, "notes": list(_unmatched(now, then, twos, renumbered))}


def _timeless(labels: Cell | Case) -> tuple[object, ...]:
    """Less the version of its suite."""
    return (labels.suite or "").partition("@")[0], *labels[1:]


def _moved(counting: Counting, baseline: Counting, first: int, second: int, renumbered: Column) -> Record:
    episodes, matched, moved = counting.episodes, {}, []
    sources = np.zeros(len(episodes.inputs), np.int64)
    sources[episodes.case] = episodes.cluster
    for name in VERDICTS:
        old_cases, old = baseline.by_case(name, baseline.episodes.by_cell[first])
        new_cases, new = counting.by_case(name, episodes.by_cell[second])
        cases, ours, theirs = np.intersect1d(renumbered[old_cases], new_cases, return_indices=True)
        if not len(cases):
            continue
        old, new = old[ours], new[theirs]
        before, after = (counts[:, 2] / counts.sum(axis=1) for counts in (old, new))
        change = after - before
        matched[name] = {
            "of": len(cases),
            "before": float(before.mean()),
            "after": float(after.mean()),
            "regressed": int((change < 0).sum()),
            "mended": int((change > 0).sum()),
            "difference": float(change.mean()),
            **counting.bootstrap.interval(change, sources[cases], -1),
        }
        for place in np.flatnonzero(change).tolist():
            sides = {"before": old[place].tolist(), "after": new[place].tolist()}
            moved.append(
                {"measure": name, "better": bool(change[place] > 0), "case": str(episodes.inputs[cases[place]].case)}
                | {side: {"n": yes, "of": yes + no, "left_out": left} for side, (left, no, yes) in sides.items()}
            )
    moved.sort(key=lambda one: bool(one["better"]))
    about = {"cell": second + 1, "baseline_cell": first + 1, "was": str(baseline.episodes.cells[first])}
    return about | {"matched": matched, "differing": moved}


def _unmatched(now: Episodes, then: Episodes, twos: Sequence[tuple[int, int]], renumbered: Column) -> Iterator[str]:
    for side, (episodes, name) in enumerate(((then, "baseline"), (now, "run"))):
        if alone := episodes.by_cell.keys() - {two[side] for two in twos}:
            yield f"Only in the {name}, and not compared: {'; '.join(str(episodes.cells[n]) for n in sorted(alone))}."
    dropped = int((renumbered < 0).sum())
    if (added := len(now.inputs) - len(renumbered) + dropped) or dropped:
        yield f"Not compared: {count(dropped, 'case')} only in the baseline, and {added} only in the run."
    hashes = [{one.description.get("suite_hash") for one in episodes.sources} for episodes in (now, then)]
    if hashes[0] != hashes[1]:
        yield "The suite's content has changed since the baseline."
