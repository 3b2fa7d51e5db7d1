"""The vendor's paths and parameter names, which tell what the twin lacks from what doesn't exist."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple


class Route(NamedTuple):
    methods: str
    path: str
    id: str
    parameters: str
    """A JSON object of names, each with an object of the names below it."""


class Index:
    """A file of routes, one a line, with tabs between the fields."""

    def __init__(self, file: Path | None) -> None:
        self._file = file

    @cached_property
    def routes(self) -> list[Route]:
        lines = self._file.read_text(encoding="utf-8").splitlines() if self._file else []
        return [Route(*line.split("\t")) for line in lines]

    def has(self, operation: str, path: Sequence[str | int]) -> bool:
        """Whether the vendor's operation takes this parameter."""
        names = json.loads(next((route.parameters for route in self.routes if route.id == operation), "{}"))
        for step in path:
            if isinstance(step, str) and not step.isdecimal():
                if step not in names:
                    return False
                names = names[step]
        return True
