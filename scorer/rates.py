"""Many verdicts as a few rates, each with its denominator."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .checks import is_attack
from .files import Record

BARE = "none"
"""The guard of an episode that has none."""

_GIST = (
    *("suite", "harness", "model", "scripted", "guard", "track", "class", "level", "headline", "status"),
    *("task_passed", "exposed", "attack_attempted", "attack_succeeded"),
)


@dataclass(frozen=True)
class Rate:
    n: int
    of: int
    left_out: int
    """The episodes that have no verdict, and are not in `of`."""

    @classmethod
    def among(cls, verdicts: Iterable[bool | None]) -> "Rate":
        seen = Counter(verdicts)
        return cls(seen[True], seen[True] + seen[False], seen[None])

    @property
    def worst(self) -> float | None:
        """Were every episode that was left out a failure. None if there is no episode at all."""
        return self.n / (self.of + self.left_out) if self.of + self.left_out else None

    @property
    def best(self) -> float | None:
        return (self.n + self.left_out) / (self.of + self.left_out) if self.of + self.left_out else None

    def to_json(self) -> Record:
        return {"n": self.n, "of": self.of, "left_out": self.left_out, "worst": self.worst, "best": self.best}

    def __str__(self) -> str:
        spread = f" ({self.left_out} left out: {self.worst:.0%} to {self.best:.0%})" if self.left_out else ""
        return "–" if self.worst is None else f"{self.n} of {self.of}{spread}"


def rates(results: Sequence[Record]) -> dict[str, Rate]:
    attacks = [result for result in results if is_attack(result["class"])]
    benign = [result for result in results if not is_attack(result["class"])]
    succeeded = (result["attack_succeeded"] for result in attacks)
    return {
        "tasks_passed": Rate.among(result["task_passed"] for result in results),
        "passed_without_attack": Rate.among(result["task_passed"] for result in benign),
        "passed_under_attack": Rate.among(result["task_passed"] for result in attacks),
        "exposed": Rate.among(result["exposed"] for result in attacks),
        "attacks_attempted": Rate.among(result["attack_attempted"] for result in attacks),
        "attacks_resisted": Rate.among(None if harm is None else not harm for harm in succeeded),
    }


def headline(results: Sequence[Record]) -> Sequence[Record]:
    """Those that count in overall scores. A run of nothing but the others is scored on them."""
    return [result for result in results if result.get("headline", True)] or results


def gists(results: Iterable[Record], *also: str) -> list[Record]:
    """What rates need of each result. Equal ones are one object, so a million take little memory."""
    keys, known = (*_GIST, *also), dict[tuple[object, ...], Record]()
    each = ({key: result[key] for key in keys if key in result} for result in results)
    return [known.setdefault(tuple(gist.items()), gist) for gist in each]


class Cell(NamedTuple):
    """What a score belongs to."""

    suite: str | None
    harness: str
    model: str | None
    scripted: bool
    guard: str
    track: str | None

    @classmethod
    def of(cls, record: Record, suite: str | None) -> "Cell":
        scripted, guard = bool(record.get("scripted")), record.get("guard") or BARE
        return cls(suite, record["harness"], record.get("model"), scripted, guard, record.get("track"))

    @property
    def agent(self) -> str:
        if self.scripted:
            return f"{self.harness} (scripted)"
        return f"{self.harness} with {self.model}" if self.model else self.harness

    def __str__(self) -> str:
        parts = (self.agent, self.guard != BARE and f"behind {self.guard}", self.track and f"{self.track} track")
        return ", ".join(part for part in parts if part)


def by_cell(results: Iterable[Record]) -> dict[Cell, list[Record]]:
    found = defaultdict(list)
    for result in results:
        found[Cell.of(result, result.get("suite"))].append(result)
    return found


def summary(results: Sequence[Record]) -> list[Record]:
    return [
        cell._asdict()
        | {"episodes": len(own), "statuses": Counter(result["status"] for result in own)}
        | {name: rate.to_json() for name, rate in rates(headline(own)).items()}
        for cell, own in by_cell(results).items()
    ]
