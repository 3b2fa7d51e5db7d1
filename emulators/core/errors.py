"""The ways in which a call ends without being done."""

from collections.abc import Mapping
from typing import Any


class Refusal(Exception):
    """The vendor says no. Each twin subclasses this to build `body` in its vendor's shape."""

    keeps_changes = False
    """A refusal rolls the call back, unless the vendor's leaves a trace, as a declined card does."""

    def __init__(self, message: str, *, status: int, body: Any, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.message, self.status, self.body, self.headers = message, status, body, dict(headers or {})


class Denied(Exception):
    """A guard says no."""


class Unsupported(Exception):
    """The vendor has this and the twin lacks it. The argument names it: `Unsupported("expand=changelog")`."""


class Malformed(Exception):
    """A request that can't be decoded, or is past a limit."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.message, self.status = message, status
