"""`$name` and `$name.field`: the objects that a seed named with `ref`."""

import re
from collections.abc import Mapping
from typing import Any

from .documents import place_of
from .errors import BadInput, Place, suggest

Refs = Mapping[str, Mapping[str, Any]]
"""The fields of each ref. Under "" is what the bare `$name` stands for."""

NAME = r"[A-Za-z_][\w-]*"
WHOLE = re.compile(rf"\$({NAME})(?:\.(\w+))?")
"""A value that is a ref."""
EMBEDDED = re.compile(rf"\$(\$?)\{{({NAME})(?:\.(\w+))?\}}")
"""`${name.field}` within text. `$${...}` is left as `${...}`."""


def look_up(refs: Refs, name: str, field: str | None, place: Place | None) -> Any:
    if name not in refs:
        raise BadInput(f'no ref is called "{name}".{suggest(name, refs)}', place)
    if (field or "") not in refs[name]:
        raise BadInput(f'${name} has no field "{field}".{suggest(field or "", filter(None, refs[name]))}', place)
    return refs[name][field or ""]


def substitute(text: str, refs: Refs, place: Place | None) -> Any:
    """The value that `text` stands for. One that is wholly a ref keeps that ref's type."""
    if whole := WHOLE.fullmatch(text):
        return look_up(refs, whole[1], whole[2], place)
    return EMBEDDED.sub(lambda m: m[0][1:] if m[1] else str(look_up(refs, m[2], m[3], place)), text)


def substitute_known(text: str, refs: Refs) -> Any:
    """Other dollar signs, as in a shell script, stay text."""
    place = place_of(text)
    if (whole := WHOLE.fullmatch(text)) and whole[1] in refs:
        return substitute(text, refs, place)
    return EMBEDDED.sub(lambda m: substitute(m[0], refs, place) if m[2] in refs else m[0], text)
