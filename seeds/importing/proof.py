"""Planting a seed before it is written, and taking out of it what the vendors' rules refuse."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ...scorer import documents
from ...scorer.errors import BadInput
from .. import layers
from ..planting import plant
from ..seed import sections
from .draft import Item, Json, items
from .ledger import Ledger
from .writing import write

BATCH = 50
_NAME = "seed.yaml"
_COMPLAINT = re.compile(rf"{_NAME}:(\d+): (?:[\w.\[\]]+: )?(?:the vendor would refuse this: )?(.*)")


@dataclass(frozen=True)
class _Refusal:
    item: Item
    reason: str


class Proof:
    """Planting stops at the first refusal. So that each costs little, the search goes on in small batches."""

    def __init__(self, seed: Json, start: datetime, ledger: Ledger) -> None:
        self._seed, self._start, self._ledger = seed, start, ledger
        self._gone: set[int] = set()
        self._entries = items(seed)
        self._parents = {id(child): entry for entry in self._entries for child in _children(entry)}

    def text(self) -> str:
        """The YAML that has just been planted whole."""
        searched = set()
        while True:
            text, refusal = self._try(None)
            if refusal is None:
                return text
            self._mend(refusal)
            if (service := refusal.item.kind.partition(".")[0]) not in searched and service in sections():
                searched.add(service)
                entries = items(self._seed[service])
                for n in range(0, len(entries), BATCH):
                    while refusal := self._try(entries[n : n + BATCH])[1]:
                        self._mend(refusal)

    def kept(self) -> list[Item]:
        return [entry for entry in self._entries if id(entry) not in self._gone]

    def _mend(self, refusal: _Refusal) -> None:
        entry = refusal.item
        # The values in a reason would make a line of the report for each entry.
        reason = re.sub(r'"[^"]*"|\b\w+_\w*\d\w*', "…", re.split(r"(?<=\w\.) |(?<=\)\.) ", refusal.reason)[0]).rstrip(
            "."
        )
        if self._try([entry])[1] == refusal:
            for key in [key for key in entry.spare if key in entry]:
                whole = dict(entry)
                del entry[key]
                if self._try([entry])[1] != refusal:
                    self._ledger.change(entry.kind, f"without {key}, which was refused: {reason}", entry.label)
                    return
                entry.clear()
                entry.update(whole)
        for lost in items(entry):
            if id(lost) not in self._gone:
                self._gone.add(id(lost))
                self._ledger.lose(
                    lost.kind, f"refused: {reason}" if lost is entry else "part of what was refused", lost.label
                )

    def _try(self, batch: list[Item] | None) -> tuple[str, _Refusal | None]:
        """Plant these entries with all that they stand on, or the whole seed."""
        chosen = None if batch is None else self._with_ground(batch)
        owners: dict[int, Item] = {}
        draft = _select(
            self._seed, lambda entry: id(entry) not in self._gone and (chosen is None or id(entry) in chosen), owners
        )
        text = write(draft)
        if len(data := text.encode()) > documents.MAX_BYTES:
            raise BadInput(f"the seed would be larger than {documents.MAX_BYTES // 2**20} MiB. Import fewer objects.")
        parsed = documents.parse(data, _NAME)
        try:
            plant(layers.of(parsed, None), self._start, pinned=True)
        except BadInput as error:
            complaint = _COMPLAINT.match(str(error))
            entry = complaint and dict(_lines(draft, parsed, owners, None)).get(int(complaint[1]))
            if complaint is None or entry is None:
                raise BadInput(f"these files make a seed that can't be planted: {error}") from None
            return text, _Refusal(entry, complaint[2])
        return text, None

    def _with_ground(self, batch: list[Item]) -> set[int]:
        services = {entry.kind.partition(".")[0] for entry in batch} | {"people"}
        needed = [entry for entry in self._entries if entry.needed and entry.kind.partition(".")[0] in services]
        chosen = set()
        for first in (*batch, *needed):
            entry: Item | None = first
            while entry is not None and id(entry) not in chosen:
                chosen.add(id(entry))
                entry = self._parents.get(id(entry))
        return chosen


def _children(entry: Item) -> list[Item]:
    return [child for value in entry.values() if isinstance(value, list) for child in value if isinstance(child, Item)]


def _select(node: Any, wanted: Callable[[Item], bool], owners: dict[int, Item]) -> Any:
    """A copy with only the wanted entries. `owners` gets the entry that each copy is of."""

    def stays(value: Any) -> bool:
        return not isinstance(value, Item) or wanted(value)

    if isinstance(node, list):
        return [_select(value, wanted, owners) for value in node if stays(value)]
    if not isinstance(node, dict):
        return node
    copy = {key: _select(value, wanted, owners) for key, value in node.items() if stays(value)}
    if isinstance(node, Item):
        copy = {key: value for key, value in copy.items() if value != []}
        owners[id(copy)] = node
    return copy


def _lines(
    draft: Any, parsed: Any, owners: dict[int, Item], owner: Item | None
) -> Iterator[tuple[int | None, Item | None]]:
    """Each line of the YAML with the entry that it is part of. Where there are two, the inner one comes last."""
    owner = owners.get(id(draft), owner)
    if place := documents.place_of(parsed):
        yield place.line, owner
    if isinstance(draft, dict):
        yield from ((key.place.line, owner) for key in parsed)
        draft, parsed = list(draft.values()), list(parsed.values())
    if isinstance(draft, list):
        for one, read in zip(draft, parsed, strict=True):
            yield from _lines(one, read, owners, owner)
