"""The count of all that did not come through as it was."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ...scorer.words import shorten

_EXAMPLES = 3


class Ledger:
    def __init__(self) -> None:
        self.lost: dict[tuple[str, str], list[str]] = defaultdict(list)
        """By kind and reason, the objects that are not in the seed."""
        self.changed: dict[tuple[str, str], list[str]] = defaultdict(list)
        """Likewise, those that are in it with a difference."""
        self.replaced: Counter[str] = Counter()

    def lose(self, kind: str, reason: str, label: object) -> None:
        self.lost[kind, reason].append(str(label))

    def change(self, kind: str, difference: str, label: object) -> None:
        self.changed[kind, difference].append(str(label))

    def lines(self) -> Iterator[str]:
        gone = {(kind, label) for (kind, _), labels in self.lost.items() for label in labels}
        kept = {key: [one for one in labels if (key[0], one) not in gone] for key, labels in self.changed.items()}
        changed = {key: labels for key, labels in kept.items() if labels}
        for heading, groups in (("Left out", self.lost), ("Kept, with a difference", changed)):
            if groups:
                yield f"\n{heading}:"
            for (kind, reason), labels in sorted(groups.items()):
                distinct = [shorten(label) for label in list(dict.fromkeys(labels))[: _EXAMPLES + 1]]
                examples = ", ".join(distinct[:_EXAMPLES] + ["…"] * len(distinct[_EXAMPLES:]))
                yield f"{len(labels):7} {kind}: {shorten(reason, 140)} ({examples})"
