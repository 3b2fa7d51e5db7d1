"""How GitHub reads and writes times."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator


def in_utc(time: datetime) -> datetime:
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


Time = Annotated[datetime, AfterValidator(in_utc)]


def stamp(time: datetime | None) -> str | None:
    return time.isoformat()[:19] + "Z" if time else None
