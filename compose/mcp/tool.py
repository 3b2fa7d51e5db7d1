"""A tool, whoever declared it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple


class Result(NamedTuple):
    text: str
    failed: bool = False


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    schema: dict[str, Any]
    call: Callable[[dict[str, Any]], Result]
    """It gets the arguments unchecked, so that a bad call is refused where it is also recorded."""
    read_only: bool | None = None
    destructive: bool | None = None
