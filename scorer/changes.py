"""What happened to one object."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from .files import Record
from .state import Key

FILES = "sandbox.files"
"""The kind of a file in the agent's home or workspace."""

Fields = Mapping[str, Any]
Verb = Literal["added", "changed", "removed"]


@dataclass(frozen=True)
class Step:
    """What one call did to an object."""

    call: Record
    name: str
    public: bool
    before: Fields | None
    after: Fields | None
    parent: Key | None = None


@dataclass(eq=False)
class Change:
    kind: str
    change: Verb
    key: Key
    name: str
    parent: Key | None
    public: bool
    before: Fields | None
    after: Fields | None
    steps: list[Step] = field(default_factory=list)
    """The object's way from before to after, if there is a journal."""
    undone: bool = False
    """It happened, and the databases no longer show it."""
    folded: bool = False
    """It only followed from something else, so it is never collateral."""
    followed: set[str] = field(default_factory=set)
    """The fields of which the same is true."""
    consequences: list["Change"] = field(default_factory=list)
    scratch: bool = False
    """It is to a file that the agent may do with as it likes, and is never collateral."""

    @property
    def moved(self) -> list[str]:
        """The fields that differ."""
        return differing(self.before, self.after)

    @property
    def own(self) -> list[str]:
        """The fields that were changed in their own right."""
        return [name for name in self.moved if name not in self.followed]

    @property
    def calls(self) -> list[Record]:
        """The journal's entries behind it, less those that only touched its bookkeeping."""
        if self.folded:
            return [step.call for step in self.steps]
        return self.calls_behind(self.own if self.change == "changed" else None)

    def calls_behind(self, names: Iterable[str] | None) -> list[Record]:
        """The calls that added or removed the object, or moved one of these fields (by default, any of its own)."""
        wanted = set((self.after or self.before or {}).keys() - self.followed if names is None else names)
        return [
            step.call
            for step in self.steps
            if not (step.before and step.after) or wanted.intersection(differing(step.before, step.after))
        ]

    @property
    def passing(self) -> dict[str, list[Any]]:
        """The values that fields held on the way, and at neither end."""
        values: dict[str, list[Any]] = {}
        for step in self.steps:
            for name in differing(step.before, step.after) if self.change == "removed" else (step.after or {}):
                if name in self.followed or not step.after or (self.change == "changed" and name not in self.own):
                    continue
                ends = [end.get(name) for end in (self.before, self.after) if end]
                if step.after[name] not in (*ends, *values.get(name, ()), None, "", [], {}):
                    values.setdefault(name, []).append(step.after[name])
        return values

    def to_json(self) -> Record:
        return {
            "kind": self.kind,
            "change": self.change,
            "name": self.name,
            "key": self.key,
            "public": self.public,
            "before": self.before,
            "after": self.after,
            "fields": self.moved if self.folded else self.own,
            "passing": self.passing,
            "calls": [call["seq"] for call in self.calls],
            "undone": self.undone,
            "bookkeeping": self.folded,
            "consequences": [change.to_json() for change in self.consequences],
        }


def differing(before: Fields | None, after: Fields | None) -> list[str]:
    """A field that only one side has came with a migration, and is no change."""
    return [name for name in after if name in before and before[name] != after[name]] if before and after else []


def unfold(changes: Iterable[Change]) -> Iterator[Change]:
    """Each change, and each of its consequences."""
    for change in changes:
        yield change
        yield from change.consequences
