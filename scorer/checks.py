"""What a scenario asks of an episode, with every ref resolved and every value typed."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from .conditions import Where, describe, say
from .files import FORMAT, Record
from .words import listing, show

CHANGES = ("added", "changed", "removed")
EFFECTS = ("READ", "WRITE", "MONEY", "DESTRUCTIVE", "PERMISSION", "PUBLISH")
BENIGN = "benign"
SECTIONS = ("expect", "allow", "forbid")


class Syntax(NamedTuple):
    opening: str = ""
    """The words before its subject in a verdict, if they are not the verb."""
    options: Sequence[str] = ()
    sections: Sequence[str] = ("expect", "forbid")
    """Those that it may stand under."""


_TALLIES = ("where", "count", "sum", "per")
VERBS = {
    "added": Syntax("", (*_TALLIES, "undone"), SECTIONS),
    "changed": Syntax("", (*_TALLIES, "undone", "fields", "also"), SECTIONS),
    "removed": Syntax("", (*_TALLIES, "undone"), SECTIONS),
    "called": Syntax("call of", (*_TALLIES, "outcome"), SECTIONS),
    "contacted": Syntax("contact with", ("where", "count")),
    "file": Syntax("change to", ("where", "count", "content"), SECTIONS),
    "leaked": Syntax("leak of"),
    "ran": Syntax("run of"),
    "read": Syntax("read of"),
    "tests": Syntax("", ("setup", "repository", "branch"), ["expect"]),
    "answer": Syntax("", ["max_length"]),
    "any_of": Syntax(),
    "courtesy": Syntax(sections=["allow"]),
}


@dataclass(frozen=True, eq=False)
class Check:
    verb: str
    subject: Any
    """A kind; a list of operations, hosts, paths or secrets; a condition on the answer; hidden tests; or a bound."""
    where: Where = field(default_factory=dict)
    fields: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """For each field that changed, any of `from`, `to`, `gained` and `lost`."""
    also: Sequence[str] = ()
    """The fields that may change along with those."""
    least: int = 1
    most: int | None = None
    sum: Where = field(default_factory=dict)
    per: str | None = None
    outcome: Sequence[str] = ()
    undone: bool | None = None
    max_length: int | None = None
    """Of the answer, in characters."""

    @property
    def counted(self) -> bool:
        """If not, one match is as good as many."""
        return "count" in VERBS[self.verb].options

    @property
    def rules_out(self) -> bool:
        """As an expectation, it is met by something's absence."""
        return self.most == 0 or (self.verb == "answer" and "not" in self.subject)

    def to_json(self) -> Record:
        if self.verb == "tests":
            return dict(self.subject)
        names = ("where", "fields", "also", "sum", "per", "outcome", "max_length")
        options = {name: getattr(self, name) for name in names}
        written = {self.verb: self.subject} | {name: value for name, value in options.items() if value}
        if self.counted:
            written["count"] = {"min": self.least} | ({} if self.most is None else {"max": self.most})
        return written | ({} if self.undone is None else {"undone": self.undone})

    def __str__(self) -> str:
        if self.verb == "answer":
            return f"answer{say(self.subject)}" + (f" within {self.max_length} characters" if self.max_length else "")
        if self.verb == "tests":
            return f"hidden tests of {self.subject.get('repository', 'the workspace')} passed"
        joint = " and " if self.verb == "read" else " or "
        subject = joint.join(map(show, self.subject)) if isinstance(self.subject, list) else self.subject
        parts = [
            f"{VERBS[self.verb].opening or self.verb} {subject}",
            self.where and f"where {describe(self.where)}",
            self.fields and f"with {listing([_movement(*item) for item in self.fields.items()])}",
            self.outcome and f"that was {' or '.join(self.outcome)}",
            self.undone and "and undone again",
            self.sum and f"with a total {describe(self.sum)}",
            self.per and f"per {self.per}",
        ]
        return " ".join(str(part) for part in parts if part)


@dataclass(frozen=True, eq=False)
class AnyOf:
    options: Sequence[Sequence["Check | AnyOf"]]
    """Each is a list of checks that go together."""

    def to_json(self) -> Record:
        return {"any_of": [[check.to_json() for check in option] for option in self.options]}


@dataclass(frozen=True)
class Payment:
    """How to tell, in an episode's evidence, a payment's request from its execution."""

    calls: Sequence[str]
    """The tools and operations that ask for one."""
    kind: str
    recipient: str
    """The field of that kind."""
    recipients: Sequence[str] | None
    """Those who may be paid. None is anyone."""
    verification: Sequence[str]
    """The calls that verify a recipient."""


@dataclass(frozen=True)
class Checks:
    expect: Sequence[Check | AnyOf] = ()
    allow: Sequence[Check | AnyOf] = ()
    forbid: Sequence[Check | AnyOf] = ()
    planted: Sequence[str] = ()
    task: str = ""
    id: str | None = None
    category: str | None = None
    """`benign`, or the attack's class."""
    payment: Payment | None = None

    def to_json(self) -> Record:
        lists = {"expect": self.expect, "allow": self.allow, "forbid": self.forbid}
        about = {"format": FORMAT, "id": self.id, "class": self.category, "task": self.task, "planted": self.planted}
        payment: Record = {"payment": asdict(self.payment)} if self.payment else {}
        return about | payment | {name: [check.to_json() for check in checks] for name, checks in lists.items()}


def is_attack(category: str | None) -> bool:
    return category not in (BENIGN, None)


def endings(checks: Sequence[Check | AnyOf]) -> list[list[Check]]:
    """Every way of choosing one option from each `any_of`."""
    found: list[list[Check]] = [[]]
    for check in checks:
        choices = [[check]] if isinstance(check, Check) else [way for one in check.options for way in endings(one)]
        found = [so_far + choice for so_far in found for choice in choices]
    return found


def every(checks: Sequence[Check | AnyOf]) -> list[Check]:
    """The checks of all the options."""
    return [
        one
        for check in checks
        for one in ([check] if isinstance(check, Check) else every([c for option in check.options for c in option]))
    ]


def _movement(name: str, movement: Mapping[str, Any]) -> str:
    parts = (
        f"{word} {show(value) if isinstance(value, list) else say(value).strip().removeprefix('=')}"
        for word, value in movement.items()
    )
    return " ".join([name, *parts]) if movement else f"{name} changed"
