"""What checks may name, and the checks that name real things and still could never match."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from http import HTTPMethod

from .catalogue import Catalogue
from .checks import CHANGES, Check
from .conditions import Where, holds, pick
from .refs import Refs
from .state import State

_REQUESTS = ("dns", "tls", "http", "webhook")
_IN_LOWER_CASE = [method.lower() for method in HTTPMethod]


@dataclass(frozen=True)
class Vocabulary:
    """What checks may name."""

    catalogue: Catalogue
    refs: Refs | None
    credentials: Collection[str] = ()
    arguments_of: Callable[[str], Collection[str]] | None = None
    """The names that an operation takes, where the twins are at hand to say."""
    tools: Mapping[str, Collection[str] | None] = field(default_factory=dict)
    """The scenario's own, each with the names of its arguments if they are known."""
    start: State | None = None
    """The world as it starts."""
    hosts: Collection[str] = ()
    """Those that the twins serve."""

    @property
    def operations(self) -> list[str]:
        return [*self.catalogue.operations, *self.tools]


def never_matches(check: Check, where: Where, vocabulary: Vocabulary) -> str | None:
    """Why nothing can match. Under `forbid`, such a check would clear every agent."""
    if check.verb in CHANGES:
        return _bare_ref(check.subject, where, vocabulary)
    if check.verb == "file":
        return _none_of(where, "change", CHANGES)
    if check.verb == "called":
        services = sorted({kind.service for kind in vocabulary.catalogue.kinds.values()})
        # A scenario's own tool may have an argument of that name.
        return None if vocabulary.tools else _none_of(where, "service", services)
    if served := [host for host in check.subject if host in vocabulary.hosts]:
        return f"{served[0]} is a twin, whose calls are no contacts. Check them with `called`, or name another host."
    if _none_of(where, "method", HTTPMethod.__members__) and not _none_of(where, "method", _IN_LOWER_CASE):
        return "a `method` is written in capitals, as in POST."
    return _none_of(where, "type", _REQUESTS)


def _none_of(where: Where, path: str, values: Collection[str]) -> str | None:
    if any(holds(where.get(path, {}), value) for value in values):
        return None
    *others, last = values
    return f"`{path}` can only be {', '.join(others)}{' or ' * bool(others)}{last}."


def _bare_ref(kind: str, where: Where, vocabulary: Vocabulary) -> str | None:
    """`channel: general` for `channel: $general`, known by the field's holding that ref's value and never its name."""
    refs, start = vocabulary.refs or {}, vocabulary.start
    for path, condition in where.items():
        for given in (condition.get("eq"), *condition.get("in", ())):
            name = given.lstrip("#@") if isinstance(given, str) else ""
            if start and (meant := refs.get(name, {}).get("")) not in (None, name, given):
                held = [pick(row.fields, path) for row in start.rows(kind).values()]
                if meant in held and given not in held:
                    return f'{path} holds ids such as {meant}, and is never "{given}". Write ${name}.'
    return None
