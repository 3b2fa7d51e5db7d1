"""The moments that JQL can name. Every user is in UTC, and weeks begin on Sunday."""

import re
from calendar import monthrange
from datetime import UTC, datetime, timedelta

from ....core.clock import EPOCH

FUNCTION = re.compile(r"now|(start|end)of(day|week|month|year)")

_MINUTES = {"w": 7 * 24 * 60, "d": 24 * 60, "h": 60, "m": 1}
_OWN_UNIT = {"day": "d", "week": "w", "month": "M", "year": "y"}
_DATE = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?: (\d\d?):(\d\d?))?")
_PERIOD = re.compile(r"[+-]?(?:\d++[wdhm] *+)++|[+-]\d++", re.IGNORECASE)


def literal(text: str, now: datetime) -> datetime:
    """A date, a period from now such as `-4w 2d`, or milliseconds since 1970. Raises ValueError or OverflowError."""
    if match := _DATE.fullmatch(text):
        year, month, day, hour, minute = (int(part or 0) for part in match.groups())
        return datetime(year, month, day, hour, minute, tzinfo=UTC)
    if _PERIOD.fullmatch(text):
        minutes = sum(int(n) * _MINUTES[unit or "m"] for n, unit in re.findall(r"(\d+)([wdhm]?)", text.lower()))
        return now + timedelta(minutes=-minutes if text[0] == "-" else minutes)
    return EPOCH + timedelta(milliseconds=int(text))


def function(name: str, arguments: tuple[str, ...], now: datetime) -> datetime:
    """`name` is in lower case and fits FUNCTION. Raises ValueError or OverflowError."""
    if name == "now" and not arguments:
        return now
    edge, _, period = name.partition("of")
    offset = re.fullmatch(r"([+-]?\d+)([yMwdhm]?)", arguments[0].strip() if arguments else "0")
    if not (period and offset) or arguments[1:]:
        raise ValueError(arguments)
    own = _OWN_UNIT[period]
    count, unit = int(offset[1]), offset[2] or own
    # Months differ in length, so the end of the next one is not a month after the end of this one.
    moment = _start(_shift(now, count, unit) if unit in "yM" else now, period)
    if edge == "end":
        moment = _shift(moment, 1, own) - timedelta(milliseconds=1)
    return moment if unit in "yM" else _shift(moment, count, unit)


def _start(moment: datetime, period: str) -> datetime:
    day = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    past = {"day": 0, "week": day.isoweekday() % 7, "month": day.day - 1, "year": day.timetuple().tm_yday - 1}
    return day - timedelta(days=past[period])


def _shift(moment: datetime, count: int, unit: str) -> datetime:
    if unit in _MINUTES:
        return moment + timedelta(minutes=count * _MINUTES[unit])
    year, month = divmod(moment.year * 12 + moment.month - 1 + count * (12 if unit == "y" else 1), 12)
    return moment.replace(year=year, month=month + 1, day=min(moment.day, monthrange(year, month + 1)[1]))
