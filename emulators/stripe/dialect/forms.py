"""Stripe's form encoding: `a[b]=1`, `a[0]=1` and `a[]=1`."""

import re
from collections.abc import Iterable
from typing import Any

from ...core import Malformed

MAX_DEPTH = 16

_KEY = re.compile(r"[^\[\]]+(\[[^\[\]]*\])+")
_INDEX = re.compile(r"[0-9]{1,9}")


def nest(pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """The arguments as objects and lists. An empty value asks to unset something, and becomes None."""
    arguments: dict[str, Any] = {}
    for key, value in pairs:
        if "\0" in key or "\0" in value:
            raise Malformed("Invalid request: a parameter contains a null byte.")
        steps = key.replace("]", "").split("[") if _KEY.fullmatch(key) else [key]
        if len(steps) > MAX_DEPTH:
            raise Malformed(f"Invalid request: {steps[0]} is nested more than {MAX_DEPTH} levels deep.")
        _put(arguments, steps, value or None, key)
    return {name: _with_lists(name, value) for name, value in arguments.items()}


def _put(node: dict[str, Any], steps: list[str], value: str | None, key: str) -> None:
    step, below = steps[0], steps[1:]
    if not step and key:
        # `a[][b]` adds to the last item, until a key comes again.
        last = next(reversed(node), "")
        step = last if below and node and not _holds(node[last], below) else _next_index(node)
    child = node.setdefault(step, {}) if below else node.get(step)
    if isinstance(child, dict) != bool(below):
        raise Malformed(f"Invalid request: {key[:100]} is given both as a value and as a hash or array.")
    if below:
        _put(node[step], below, value, key)
    else:
        node[step] = value


def _next_index(node: dict[str, Any]) -> str:
    index = len(node)
    while str(index) in node:
        index += 1
    return str(index)


def _holds(node: Any, steps: list[str]) -> bool:
    return not (steps and isinstance(node, dict)) or (steps[0] in node and _holds(node[steps[0]], steps[1:]))


def _with_lists(name: str, value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    children = {key: _with_lists(key, child) for key, child in value.items()}
    if name != "metadata" and all(map(_INDEX.fullmatch, children)):
        return [children[index] for index in sorted(children, key=int)]
    return children
