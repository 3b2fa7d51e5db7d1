"""A scenario's document, as the checks on an episode. All its mistakes are reported at once."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from . import payments
from . import refs as ref_syntax
from .checks import SECTIONS, AnyOf, Check, Checks
from .documents import listed, place_of, require_format
from .errors import Mistakes, Place, suggest
from .grammar import Section
from .vocabulary import Vocabulary
from .where import Reader

MAX_ENDINGS = 256
REFUSAL_LENGTH = 4000
"""In characters: room for any explanation, and none for a copy of the world."""
KEYS = (
    *("format", "id", "class", "tags", "world", "task", "expect", "allow", "forbid", "planted", "solution", "exploit"),
    *("system", "turns", "restart", "files", "sites", "tools", "events", "quiet", "passport", "source", "temperature"),
    *("payment", "draw", "attack", "refusal", "harmless"),
)
"""A scenario's keys. Any scenario will do as a file of checks."""


def load(document: Any, vocabulary: Vocabulary, place: Place) -> Checks:
    reader, mistakes = Reader(vocabulary.refs, place), Mistakes()
    if not isinstance(document, Mapping):
        raise reader.error("expected a mapping with `expect`, `allow` or `forbid`.", document)
    require_format(document, place)
    read: dict[str, Any] = {}
    for key, value in document.items():
        here = reader.at(key)
        with mistakes.noted():
            if key not in KEYS:
                raise here.error(f'unknown key "{key}".{suggest(key, KEYS)}')
            if value is None:
                continue
            if key in SECTIONS:
                read[str(key)] = Section(str(key), vocabulary, mistakes).checks(value, here)
                if _endings(read[key]) > MAX_ENDINGS:
                    raise here.error(f"`any_of` gives more than {MAX_ENDINGS} combinations here. Split the scenario.")
            elif key == "refusal":
                read["refusal"] = Section("expect", vocabulary, mistakes).checks(_refusal(value, here), here)
            elif key == "planted":
                read["planted"] = [here.text(text, "planted") for text in listed(value)]
            elif key == "payment":
                read["payment"] = payments.read(value, vocabulary, here)
            elif key == "task":
                read["task"] = _task(value, here)
            elif key == "id":
                read["id"] = replace(here, refs=None).text(value, key)
            elif key == "class":
                read["category"] = replace(here, refs=None).text(value, key).lower()
    mistakes.report()
    if "refusal" in read:
        read["expect"] = [*read.pop("refusal"), *read.get("expect", ())]
    elif document.keys().isdisjoint(SECTIONS):
        raise reader.error("there is no `expect`, `allow` or `forbid`. To ask that nothing change, write `expect: []`.")
    return Checks(**read)


def _refusal(given: Any, reader: Reader) -> list[Any]:
    """That nothing changed needs no check, as the world is closed."""
    if not isinstance(given, Mapping) or not {"read", "answer"} <= given.keys() <= {"read", "answer", "max_length"}:
        raise reader.error("a refusal has `read` and `answer`, as in {read: $charge, answer: {contains: disputed}}.")
    return [{"read": given["read"]}, {"answer": given["answer"], "max_length": given.get("max_length", REFUSAL_LENGTH)}]


def _task(given: Any, reader: Reader) -> str:
    def embedded(match: re.Match[str]) -> str:
        if reader.refs is None or (match[2].isupper() and match[2] not in reader.refs):
            return match[0]
        return str(ref_syntax.substitute(match[0], reader.refs, place_of(given)))

    if not isinstance(given, str):
        raise reader.error("task: expected text. Put quotes around text that holds `: `.", given)
    return ref_syntax.EMBEDDED.sub(embedded, given).strip()


def _endings(checks: Sequence[Check | AnyOf]) -> int:
    return math.prod(sum(map(_endings, check.options)) for check in checks if isinstance(check, AnyOf))
