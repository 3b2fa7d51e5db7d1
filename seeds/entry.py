"""What every item in a seed's lists has in common."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import BaseModel, Field, ModelWrapValidatorHandler, PlainValidator, ValidationInfo, model_validator

from ..scorer.documents import listed, place_of
from ..scorer.errors import BadInput, Place
from ..scorer.refs import NAME
from .validation import keys_of

if TYPE_CHECKING:
    from faker import Faker

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400, "mo": 30 * 86400, "y": 365 * 86400}
_SPAN = re.compile(r"(\d{1,5}) ?(mo|[smhdwy])(?:nths?|inutes?|ins?|econds?|ours?|ays?|eeks?|ears?)? ?")
_RELATIVE = re.compile(rf"(?P<sign>[+-]|in )?(?P<span>(?:{_SPAN.pattern}){{1,6}})(?P<ago>ago)?")
FIRST_YEAR, LAST_YEAR = 1971, 2199


def parse_span(text: str) -> timedelta | None:
    """A length of time such as `2d 4h`, negative with a minus or an `ago`."""
    match = _RELATIVE.fullmatch(text.strip().lower())
    if not match:
        return None
    seconds = sum(int(count) * _SECONDS[unit] for count, unit in _SPAN.findall(match["span"]))
    return timedelta(seconds=-seconds if match["sign"] == "-" or match["ago"] else seconds)


def parse_time(value: Any, now: datetime) -> datetime:
    """An ISO 8601 time, in UTC unless it says otherwise, or one relative to `now`."""
    text = str(value).strip()
    try:
        if text == "now":
            return now
        if (span := parse_span(text)) is not None and not re.fullmatch(r"\d.*(?<!ago)", text):
            moment = now + span
        else:
            moment = _absolute(text.removesuffix("UTC").strip())
    except (ValueError, OverflowError):
        raise ValueError(f'"{text[:60]}" is not a time. Write -3d, +2h, "5 days ago" or 2026-03-01T09:30Z.') from None
    if not FIRST_YEAR <= moment.year <= LAST_YEAR:
        raise ValueError(f'"{text}" is not between the years {FIRST_YEAR} and {LAST_YEAR}.')
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _absolute(text: str) -> datetime:
    """Of the other ways to write a date, only those that can't mix up the day and the month."""
    for layout in ("%Y/%m/%d", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y"):
        with suppress(ValueError):
            return datetime.strptime(text, layout).replace(tzinfo=UTC)
    return datetime.fromisoformat(text)


def parse_moment(value: str | datetime, now: datetime) -> datetime:
    """`parse_time` for a value that stands in no document."""
    try:
        return parse_time(value, now)
    except ValueError as error:
        raise BadInput(str(error)) from None


def parse_duration(value: str | float | timedelta) -> timedelta:
    """A length of time such as `90m` or `2d 4h`, or a number of seconds."""
    if isinstance(value, timedelta):
        return value
    text = str(value)
    span = timedelta(seconds=float(text)) if re.fullmatch(r"-?\d{1,10}(\.\d+)?", text) else parse_span(text)
    if span is None:
        raise BadInput(f'"{text[:60]}" is not a length of time. Write 90s, 15m, 2h or "3d 12h".')
    return span


def _when(value: Any, info: ValidationInfo) -> datetime:
    return parse_time(value, (info.context or {})["start"])


When = Annotated[datetime, PlainValidator(_when, json_schema_input_type=str)]
"""A time in a seed. Relative ones count from the world's start."""


class Part(BaseModel, extra="forbid", coerce_numbers_to_str=True, defer_build=True):
    """Any mapping in a seed."""

    _place: Place | None = None

    @model_validator(mode="wrap")
    @classmethod
    def _keep_place(cls, value: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        # A key with nothing after it is as good as absent.
        given = value
        if isinstance(value, dict):
            known = keys_of(cls)
            given = {key: item for key, item in value.items() if item is not None or key not in known}
        part = handler(given)
        part._place = place_of(value)
        return part

    @property
    def place(self) -> Place | None:
        return self._place

    def entries(self) -> Iterator["Entry"]:
        """Every entry below this part."""
        for _, value in self:
            for child in listed(value):
                if isinstance(child, Entry):
                    yield child
                if isinstance(child, Part):
                    yield from child.entries()


class Entry(Part):
    """One object, or with `generate: N` that many."""

    identity: ClassVar[tuple[str, ...]] = ()
    """The keys that name it. An entry that repeats them, or the `ref`, amends the one in the seed that it extends."""

    ref: Annotated[str, Field(pattern=rf"^{NAME}$")] | None = None
    at: When | None = None
    """When it was made. By default, just after the entry before it."""
    generate: int | None = None

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        """The keys of the `n`th generated entry. Those that the seed gives take their place."""
        raise NotImplementedError
