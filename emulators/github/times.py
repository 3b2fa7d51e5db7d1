"""How GitHub reads and writes times."""

from datetime import datetime


def stamp(time: datetime | None) -> str | None:
    return time.isoformat()[:19] + "Z" if time else None
