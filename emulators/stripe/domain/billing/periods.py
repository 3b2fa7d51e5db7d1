"""Billing periods, and the exact arithmetic that prorates them."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction

from ...models import Price

DAYS = {"day": Fraction(1), "week": Fraction(7), "month": Fraction(365, 12), "year": Fraction(365)}

_SECOND = timedelta(seconds=1)


def later(start: datetime, interval: str, count: int) -> datetime:
    """A day that a month lacks becomes its last."""
    if interval in ("day", "week"):
        return start + timedelta(days=int(DAYS[interval]) * count)
    year, month = divmod(start.year * 12 + start.month - 1 + count * (12 if interval == "year" else 1), 12)
    return start.replace(year=year, month=month + 1, day=min(start.day, monthrange(year, month + 1)[1]))


def length(price: Price) -> Fraction:
    """Of a recurring price's period, in days, on average."""
    return DAYS[price.interval or "month"] * price.interval_count


@dataclass(frozen=True)
class Calendar:
    """Every boundary counts from the anchor, so the 31st comes back after February."""

    anchor: datetime
    interval: str
    count: int

    @classmethod
    def of(cls, price: Price, anchor: datetime) -> "Calendar":
        assert price.interval is not None
        return cls(anchor, price.interval, price.interval_count)

    def boundary(self, n: int) -> datetime:
        return later(self.anchor, self.interval, self.count * n)

    def end_of(self, moment: datetime) -> datetime:
        """When the period ends that a moment is in."""
        return self.boundary(self._index(moment) + 1)

    def share(self, start: datetime, end: datetime) -> Fraction:
        """How many periods lie between two moments, to the second."""
        return max(Fraction(0), self._position(end) - self._position(start))

    def _position(self, moment: datetime) -> Fraction:
        start, end = self.boundary(n := self._index(moment)), self.boundary(n + 1)
        return n + Fraction((moment - start) // _SECOND, (end - start) // _SECOND)

    def _index(self, moment: datetime) -> int:
        n = int((moment - self.anchor).days // (DAYS[self.interval] * self.count))
        while self.boundary(n) > moment:
            n -= 1
        while self.boundary(n + 1) <= moment:
            n += 1
        return n
