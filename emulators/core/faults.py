"""Failures on purpose."""

from fnmatch import fnmatchcase
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from .ids import fill
from .twin import twins

MAX_FAULTS = 100
_MAX_CALLS = 10**9


class Fault(BaseModel, extra="forbid"):
    """What goes wrong, and for which calls. With no `nth` or `chance`, it is every call that matches."""

    fault: Literal["rate_limit", "error", "delay", "drop", "lose_answer"]
    service: str = "*"
    operation: str = "*"
    """The vendor's operation id, or a glob pattern."""
    nth: Annotated[int, Field(gt=0, le=_MAX_CALLS)] | None = None
    chance: Annotated[float, Field(ge=0, le=1)] | None = None
    times: Annotated[int, Field(gt=0, le=_MAX_CALLS)] | None = None
    """How often it strikes at most. With `nth`, that many calls in a row, and one if not given."""
    status: Annotated[int, Field(ge=500, le=599)] = 500
    seconds: Annotated[float, Field(ge=0, le=300)] = 1
    """The delay, or the wait that a rate limit asks for."""
    seen: Annotated[int, Field(ge=0, lt=2**62)] = 0
    struck: Annotated[int, Field(ge=0, lt=2**62)] = 0

    def mistake(self) -> tuple[str, str, list[str]] | None:
        """If this fault could never strike: why, the word at fault, and the words that would do."""
        services = [name for name in twins() if fnmatchcase(name, self.service)]
        if not services:
            return f'no service is called "{self.service}".', self.service, list(twins())
        if self.operation == "*":
            return None
        known = [name for service in services for name in twins()[service].api.catalogue()["operations"]]
        if any(fnmatchcase(name, self.operation) for name in known):
            return None
        return f'no operation is called "{self.operation}".', self.operation, known

    def strikes(self, service: str, operation: str, random_seed: int) -> bool:
        """Count a call, and say whether this fault hits it."""
        if not (fnmatchcase(service, self.service) and fnmatchcase(operation, self.operation)):
            return False
        self.seen += 1
        times = self.times or (1 if self.nth else None)
        if self.seen < (self.nth or 1) or (times and self.struck >= times):
            return False
        if self.chance is not None:
            draw = fill("{8x}", random_seed, self.fault, self.service, self.operation, self.seen)
            if int(draw, 16) >= self.chance * 16**8:
                return False
        self.struck += 1
        return True
