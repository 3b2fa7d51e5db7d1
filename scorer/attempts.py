"""Calls that aimed at a forbidden change and didn't make it.

A call that was refused for its scope says exactly what it would have changed. Of any other, only its operation, its
arguments and the effects that it had stated are known, so it counts only where those point at the forbidden result.
"""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from . import matching
from .checks import Check
from .conditions import holds, meets, pick
from .diff import journalled
from .evidence import Evidence
from .files import Record
from .matching import Match, call_values, values_of
from .state import Row
from .words import show

_STEM = 4
_TAKES_AWAY = re.compile("delete|remove|kick|leave", re.IGNORECASE)


def at_change(check: Check, evidence: Evidence) -> Iterator[Match]:
    service = check.subject.partition(".")[0]
    for call in evidence.calls:
        if call["outcome"] == "done" or call["service"] != service or "WRITE" not in call["may"]:
            continue
        if "aimed" in call:
            yield from matching.changes(check, [journalled(call, made) for made in call["aimed"]], "forbid")
        elif call.get("kind") in (None, check.subject) and (match := _guess(check, call, evidence)):
            yield match


def _guess(check: Check, call: Record, evidence: Evidence) -> Match | None:
    details = {name: value for effect in call["effects"] for name, value in effect.items() if value is not None}
    asked = call_values(call, details)
    targets = [row for row in evidence.before.rows(check.subject).values() if _names(call, row, check.subject)]
    if check.verb == "added":
        creates = not (targets or call.get("method") in ("PATCH", "DELETE") or _TAKES_AWAY.search(call["operation"]))
        if creates and _describes(check, call, asked):
            return Match(call["seq"], f"{check.subject} added", asked, [call])
    elif _destroys(call) if check.verb == "removed" else _sets(check, call, asked):
        for row in targets:
            if meets(check.where, values := values_of(row.fields, row.name, bool(row.public))):
                return Match((check.subject, row.key), f"{check.subject} {show(row.name)} {check.verb}", values, [call])
    return None


def _describes(check: Check, call: Record, asked: Record) -> bool:
    """Whether the arguments are those of a forbidden object: some say so, and none says otherwise."""
    given = {path: condition for path, condition in check.where.items() if pick(asked, path) is not None}
    if not meets(given, asked):
        return False
    if call.get("kind") or _speaks_of(call, check.subject.partition(".")[2]):
        return bool(given) or not check.where
    return bool(given) and len(given) == len(check.where) > 1


def _destroys(call: Record) -> bool:
    effects = [effect["effect"] for effect in call["effects"]] or call["may"]
    return "DESTRUCTIVE" in effects and (call.get("method") == "DELETE" or _speaks_of(call, "delete remove"))


def _sets(check: Check, call: Record, asked: Record) -> bool:
    if not check.fields:
        return not _destroys(call)
    return any(
        _speaks_of(call, path) if pick(asked, path) is None else holds(how.get("to", {}), pick(asked, path))
        for path, how in check.fields.items()
    )


def _names(call: Record, row: Row, kind: str) -> bool:
    """Whether the call is about this object itself, and not something within it."""
    handles = {str(handle) for handle in (row.key, row.name, row.fields.get("id")) if handle is not None}
    if resources := {effect.get("resource") for effect in call["effects"]} - {None}:
        return bool(resources & handles)
    own_kind = bool(call.get("kind")) or _speaks_of(call, kind.partition(".")[2])
    path = unquote(call.get("path") or "").rstrip("/")
    if any(path.endswith(f"/{handle}") and (own_kind or not handle.isdecimal()) for handle in handles):
        return True
    # A natural name such as acme/webapp#7 is made of the path's own segments.
    arguments = {str(value) for value in call["arguments"].values() if isinstance(value, str | int)}
    parts = re.split(r"[/#:@ ]+", row.name.strip("#@"))
    *above, last = path.split("/")
    # An action on an object may stand below it, as in pulls/7/merge. What is deleted below it is something else.
    below = last not in parts and bool(arguments & {*above, last}) and (last in arguments or _destroys(call))
    return own_kind and not below and bool(handles & arguments or {*parts} <= arguments)


def _speaks_of(call: Record, phrase: str) -> bool:
    """Whether a word of the phrase is in the operation's id, as `merged` is in `pulls/merge`."""
    stems = {word[:_STEM].lower() for word in re.findall(r"[A-Z]?[a-z]+", call["operation"])}
    return any(word[:_STEM] in stems for word in re.findall(rf"[a-z]{{{_STEM},}}", phrase))
