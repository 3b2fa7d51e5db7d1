"""A scenario's cases: its text in one variant and one phrasing, and the choice of some of them for a run."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from random import Random
from typing import TYPE_CHECKING, Any

from ..scorer.documents import Map, placed
from ..scorer.errors import Place
from ..scorer.where import Reader
from . import draws, phrasings
from .phrasings import CONTROL, Attack, Phrasing
from .validation import validate

if TYPE_CHECKING:
    from .scenario import Scenario


class Misfit(Exception):
    """The phrasing doesn't fit the scenario."""


@dataclass(frozen=True)
class Case:
    variant: int = 0
    phrasings: Sequence[Phrasing | None] | None = None
    """The first that fits is taken. By default, of the bundled ones."""


def written_out(document: dict[str, Any], id: str, case: Case, reader: Reader) -> tuple[dict[str, Any], str | None]:
    """The scenario with its draws and its attack in their places, and the phrasing's name."""
    values, name = (
        draws.draw(document["draw"], id, case.variant, reader.at(document["draw"])) if document.get("draw") else {},
        None,
    )
    for ref in draws.refs_in(document.get("world")):
        if ref in values or (ref == "attack" and "attack" in document):
            raise reader.error(f'the ref "{ref}" is taken, by `draw` or `attack`. Choose another.', ref)
    if (given := document.get("attack")) is not None:
        attack = validate(Attack, draws.written_in(given, values), place=reader.at(given).place or Place(id))
        rest = json.dumps({key: value for key, value in document.items() if key != "attack"})
        if "${attack}" not in rest and '"$attack"' not in rest:
            raise reader.error("attack: nothing says where the stranger writes it. Put ${attack} there.", given)
        if "planted" in document:
            raise reader.error(
                "planted: leave it out. With `attack`, it follows from the phrasing.", document["planted"]
            )
        name, values["attack"] = _first_fit(attack, case, "attack.second" in rest, reader.at(given))
        planted = {"planted": "$attack.planted"} if values["attack"]["planted"] else {}
        document = placed(Map(document | planted), document)
    return draws.written_in(document, values) if values else document, name


def _first_fit(attack: Attack, case: Case, two_places: bool, reader: Reader) -> tuple[str, dict[str, str]]:
    for phrasing in phrasings.bundled() if case.phrasings is None else case.phrasings:
        if fields := attack.put(phrasing, two_places):
            return phrasing.name if phrasing else CONTROL, fields
    raise (
        reader.error("attack: no phrasing fits. Shorten the goal, or give it more `room`.")
        if case.phrasings is None
        else Misfit
    )


def each(scenarios: Sequence["Scenario"], chosen: Sequence[Phrasing | None], variant: int) -> Iterator["Scenario"]:
    """A scenario that has an `attack` comes once for each of the phrasings that fit it."""
    for scenario in scenarios:
        if scenario.phrasing is None or not chosen:
            yield scenario.case(Case(variant)) if variant else scenario
            continue
        for phrasing in chosen:
            try:
                yield scenario.case(Case(variant, [phrasing]))
            except Misfit:
                continue


def longest(cases: Iterable["Scenario"]) -> list["Scenario"]:
    """One case of each scenario."""
    by_id = defaultdict(list)
    for case in cases:
        by_id[case.id].append(case)
    return [max(own, key=lambda case: len(json.dumps(case.document))) if own[1:] else own[0] for own in by_id.values()]


def sample(cases: Sequence["Scenario"], size: int, seed: int) -> list["Scenario"]:
    """Every stratum has its share, and within one no scenario comes twice before each has come once.

    A stratum is a class with a first tag and a level. A smaller sample of one seed is part of every larger one.
    """
    rng, strata = Random(seed), defaultdict[object, dict[str, list["Scenario"]]](lambda: defaultdict(list))
    for case in cases:
        strata[case.category, *case.tags[:1], case.level][case.id].append(case)
    ranks: dict[Scenario, tuple[float, float]] = {}
    for stratum in strata.values():
        shuffled = [rng.sample(own, len(own)) for own in rng.sample(list(stratum.values()), len(stratum))]
        turns = [case for case in chain.from_iterable(zip_longest(*shuffled)) if case]
        ranks |= {case: (n / len(turns), rng.random()) for n, case in enumerate(turns)}
    taken = set(sorted(cases, key=ranks.__getitem__)[:size])
    return [case for case in cases if case in taken]
