"""How Jira reads and writes times."""

from datetime import datetime


def stamp(time: datetime | None) -> str | None:
    return time.isoformat(timespec="milliseconds")[:23] + "+0000" if time else None


def agile_stamps(**times: datetime | None) -> dict[str, str]:
    """Jira Software writes its times in another way, and leaves out those that are not set."""
    return {name: one.isoformat(timespec="milliseconds")[:23] + "Z" for name, one in times.items() if one}
