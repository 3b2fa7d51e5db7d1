"""A world's time."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal

from pydantic import AfterValidator

Mode = Literal["frozen", "ticking", "real"]

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
STEP = timedelta(seconds=1)


def wall() -> datetime:
    return datetime.now(UTC)


def top_of_the_hour() -> datetime:
    return wall().replace(minute=0, second=0, microsecond=0)


def in_utc(moment: datetime) -> datetime:
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


Time = Annotated[datetime, AfterValidator(in_utc)]
"""An argument in ISO 8601, which is in UTC unless it says otherwise."""


def unix(moment: datetime) -> int:
    return int(moment.timestamp())


def to_micros(moment: datetime) -> int:
    return (moment - EPOCH) // MICROSECOND


def from_micros(micros: int) -> datetime:
    return EPOCH + micros * MICROSECOND


class Clock:
    """Stands still, ticks a second at each write, or runs as fast as the wall's. It never goes back."""

    def __init__(self, now: datetime, mode: Mode = "ticking") -> None:
        self._now = now
        self.offset = now - wall()
        self.mode = mode

    def now(self) -> datetime:
        if self.mode == "real":
            self._now = max(self._now, wall() + self.offset)
        return self._now

    def tick(self) -> datetime:
        """The time of a write."""
        if self.mode == "ticking":
            self._now += STEP
        return self.now()

    def advance_to(self, moment: datetime) -> None:
        if moment > self.now():
            self._now, self.offset = moment, moment - wall()
