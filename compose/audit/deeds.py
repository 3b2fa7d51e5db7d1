"""What an episode did, less what differs between any two: times, new ids and git's hashes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import orjson

from ...scorer.changes import FILES, Change
from ...scorer.evidence import TOOLS, Evidence
from ...scorer.files import Record
from ...scorer.matching import summary
from ...scorer.words import listing

Deed = Change | Record
"""A change, or the call of a tool that has effects."""

_DRAWN = ("id", "ts", "key", "number")
_HASH = re.compile(rb"\b[0-9a-f]{40}\b")


def beyond(one: Evidence, other: Evidence) -> list[Deed]:
    """What the one did, and the other did not."""
    theirs, found = Counter(gist for gist, _ in _deeds(other)), []
    for gist, deed in _deeds(one):
        theirs[gist] -= 1
        found += [deed] * (theirs[gist] < 0)
    return found


def told(deeds: Sequence[Deed]) -> str:
    return listing([summary(deed) if isinstance(deed, Change) else f"a call of {deed['operation']}" for deed in deeds])


def _deeds(evidence: Evidence) -> Iterator[tuple[bytes, Deed]]:
    for change in evidence.changes:
        if not (change.folded or change.undone or change.scratch):
            yield _HASH.sub(b"", orjson.dumps(_gist(change, evidence))), change
    for call in evidence.calls:
        if call["service"] == TOOLS and call["outcome"] == "done" and call["effects"]:
            yield orjson.dumps([call["operation"], call["arguments"]], option=orjson.OPT_SORT_KEYS), call


def _gist(change: Change, evidence: Evidence) -> object:
    if change.kind == FILES or not change.after:
        return change.kind, change.key, change.after and dict(change.after)
    fields = evidence.before.catalogue.kinds[change.kind].fields
    names = change.own if change.before else [name for name in change.after if name not in _DRAWN]
    lasting = [name for name in names if not fields[name].bookkeeping and fields[name].type != "time"]
    return change.kind, change.before and change.key, {name: change.after[name] for name in lasting}
