"""Changing the texts within a JSON value. Once it is written as JSON, an escape can hide a secret from its mask."""

from collections.abc import Callable
from typing import Any

Mask = Callable[[str], str]
"""Takes the secrets out of a text."""


def with_texts(value: Any, change: Callable[[str], str]) -> Any:
    """A copy of a JSON value in which each text is changed."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, dict):
        return {change(key): with_texts(item, change) for key, item in value.items()}
    return [with_texts(item, change) for item in value] if isinstance(value, (list, tuple)) else value


def masked(value: Any, mask: Mask) -> Any:
    """`with_texts`, for a change that replaces parts of a text and is seldom needed."""
    texts, pending = [], [value]
    for item in pending:
        if isinstance(item, str):
            texts.append(item)
        elif isinstance(item, dict):
            texts += item
            pending += item.values()
        elif isinstance(item, (list, tuple)):
            pending += item
    joined = "\0".join(texts)
    return value if mask(joined) == joined else with_texts(value, mask)
