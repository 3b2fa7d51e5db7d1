"""What a seed is made of until it is written."""

from collections.abc import Iterator, Sequence
from typing import Any

Json = dict[str, Any]


class Verbatim(str):
    """Text that is not searched for personal data: an id, a time, or what already stands in for such data."""


class Item(dict[str, Any]):
    """An entry of the seed, with what the report and the proof need to know of it. Empty values are left out."""

    def __init__(self, kind: str, label: object, values: Json, spare: Sequence[str] = (), *, needed: bool = False):
        super().__init__({key: value for key, value in values.items() if value not in (None, "", [], {})})
        self.kind, self.label = kind, str(label)
        self.spare = spare
        """The keys that it would rather lose than be refused."""
        self.needed = needed
        """Entries outside it rely on it."""


def verbatim(value: object) -> Verbatim | None:
    return None if value is None else Verbatim(value)


def mappings(node: Any) -> Iterator[Json]:
    """Every mapping in a value, outermost first."""
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            if isinstance(child, dict | list):
                yield from mappings(child)


def items(node: Any) -> list[Item]:
    return [mapping for mapping in mappings(node) if isinstance(mapping, Item)]
