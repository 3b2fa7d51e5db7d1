"""What a passport has been used for."""

import sqlite3
from datetime import datetime


class Ledger:
    """One call's view of the totals.

    They are counters in the twin's own database, written in the call's transaction. So they hold what was committed
    and no more, and go wherever the database goes: into forks and snapshots, and onto the disk.
    """

    def __init__(self, connection: sqlite3.Connection, passport: str, now: datetime) -> None:
        self._connection, self.now = connection, now
        self._prefix = f"passport {passport} {now.date().isoformat()} "
        self._added: dict[str, int] = {}

    def committed(self, name: str) -> int:
        """Today's total, by UTC, before this call."""
        sql = "SELECT value FROM twinyard_counters WHERE kind = ?"
        rows = self._connection.execute(sql, (self._prefix + name,)).fetchall()
        return int(rows[0][0]) if rows else 0

    def add(self, name: str, amount: int) -> None:
        self._added[name] = self._added.get(name, 0) + amount

    def total(self, name: str) -> int:
        """With all that this call has added."""
        return self.committed(name) + self._added.get(name, 0)

    def count(self, name: str) -> int:
        """Count this call, once however often it asks, and give today's number with it."""
        self._added[name] = 1
        return self.total(name)

    def write(self) -> None:
        if self._added:
            sql = "INSERT INTO twinyard_counters VALUES (?, ?) ON CONFLICT DO UPDATE SET value = value + excluded.value"
            self._connection.executemany(sql, [(self._prefix + name, n) for name, n in self._added.items()])
