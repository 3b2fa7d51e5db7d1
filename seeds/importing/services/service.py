"""What the four services have in common."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any, ClassVar

from ...entry import parse_time
from ..draft import Item, Json, Verbatim
from ..ledger import Ledger
from ..people import People
from ..scrubbing import Scrubber

MISSHAPEN = (LookupError, TypeError, ValueError, AttributeError, OverflowError, OSError)
"""What reading an object raises when a field is missing, or is not what the vendor sends."""
INCOMPLETE = "a field is missing, or is not what the vendor sends"
NO_PLACE = "a seed has no place for them"


class Service:
    """Is offered every object with `take`. Once all people are known, it is asked for its `section`."""

    name: ClassVar[str]

    def __init__(self, people: People, scrubber: Scrubber, ledger: Ledger) -> None:
        self.people, self.scrubber, self.ledger = people, scrubber, ledger
        self.found: dict[str, dict[Any, Json]] = defaultdict(dict)
        """By kind and id."""
        self.latest: datetime | None = None

    def take(self, thing: Json, file: PurePath) -> bool:
        """Keep an object and meet the people in it, or say that it is not this vendor's."""
        raise NotImplementedError

    def finish(self) -> None:
        """Told when every file has been read, before people are settled."""

    def candidates(self) -> list[str]:
        """The handles that the company may have, each as often as it was seen."""
        return []

    def section(self, company: str) -> Json:
        raise NotImplementedError

    def keep(self, kind: str, id: object, thing: Json, *, glimpse: bool = False) -> None:
        """Of two copies the later one holds, unless it is only a glimpse from within another object."""
        known = self.found[kind].get(id, {})
        self.found[kind][id] = thing | known if glimpse else known | thing

    def convert(self, kind: str, things: Iterable[Json], make: Callable[[Json], Item | None]) -> list[Item]:
        """The entries, oldest first."""
        entries = []
        for thing in things:
            try:
                if (entry := make(thing)) is not None:
                    entries.append(entry)
            except MISSHAPEN:
                self.lose(kind, INCOMPLETE, thing.get("id") or thing.get("ts") or "no id")
        return sorted(entries, key=lambda entry: str(entry.get("at") or entry.get("ts") or ""))

    def item(self, kind: str, label: object, values: Json, *spare: str, needed: bool = False) -> Item:
        return Item(f"{self.name}.{kind}", label, values, spare, needed=needed)

    def lose(self, kind: str, reason: str, label: object) -> None:
        self.ledger.lose(f"{self.name}.{kind}", reason, label)

    def change(self, kind: str, difference: str, label: object) -> None:
        self.ledger.change(f"{self.name}.{kind}", difference, label)

    def without(self, kind: str, label: object, thing: Json, *fields: str) -> None:
        """Count those of these fields that hold something, as a seed can't."""
        for field in fields:
            if thing.get(field):
                self.change(kind, f"without {field}", label)

    def time(self, value: str | float | None) -> Verbatim | None:
        """Of something that has happened, from ISO 8601 or from seconds."""
        if not value:
            return None
        text = value if isinstance(value, str) else datetime.fromtimestamp(value, UTC).isoformat()
        moment = parse_time(datetime.fromisoformat(text), datetime.min.replace(tzinfo=UTC))
        self.latest = max(self.latest or moment, moment)
        return Verbatim(moment.isoformat(timespec="milliseconds").replace(".000", "").replace("+00:00", "Z"))


def grouped(things: Iterable[Json], key: Callable[[Json], object]) -> dict[Any, list[Json]]:
    groups = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return groups
