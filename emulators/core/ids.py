"""Ids in the vendors' formats, the same in every run."""

import re
import sqlite3
import string
from hashlib import shake_256
from typing import Any

_SLOT = re.compile(r"\{(\d+)([dxU]?)\}")
_ALPHABETS = {
    "": string.digits + string.ascii_letters,
    "d": string.digits,
    "x": "0123456789abcdef",
    "U": string.digits + string.ascii_uppercase,
}
_TABLES = {name: (alphabet * 26)[:256].encode() for name, alphabet in _ALPHABETS.items()}


def fill(pattern: str, *source: object) -> str:
    """Fill a pattern's slots with characters that depend on `source` alone.

    `{14}` is 14 letters and digits, `{12d}` digits, `{32x}` hexadecimal, `{9U}` capitals and digits.
    """

    def draw(slot: re.Match[str]) -> str:
        noise = shake_256(repr((source, slot.start())).encode()).digest(int(slot[1]))
        return noise.translate(_TABLES[slot[2]]).decode()

    return _SLOT.sub(draw, pattern)


class Ids:
    """One counter for each kind, kept in the twin's database so that it rolls back with a refused call."""

    def __init__(self, connection: sqlite3.Connection, random_seed: int, reserved: set[str]) -> None:
        self._connection, self._random_seed, self._reserved = connection, random_seed, reserved
        self._fixed: dict[str, Any] = {}

    def count(self, kind: str) -> int:
        """1, 2, 3 and so on."""
        sql = "INSERT INTO twinyard_counters VALUES (?, 1) ON CONFLICT DO UPDATE SET value = value + 1 RETURNING value"
        return int(self._connection.execute(sql, (kind,)).fetchall()[0][0])

    def text(self, kind: str, pattern: str) -> str:
        """An id such as `cus_{14}`; see `fill`."""
        return str(self._settle(kind, fill(pattern, self._random_seed, kind, self.count(kind))))

    def number(self, kind: str, start: int = 0, spread: int = 1) -> int:
        """A rising number above `start`, and by up to `spread` more, depending on the random seed."""
        start += int(fill("{12d}", self._random_seed, kind)) % spread if spread > 1 else 0
        while f"{kind}={(number := start + self.count(kind))}" in self._reserved:
            pass
        return int(self._settle(kind, number))

    def fix(self, kind: str, value: str | int | None) -> None:
        """Make `value` the next id of this kind, and no later one."""
        if value is not None:
            self._fixed[kind] = value

    def _settle(self, kind: str, drawn: str | int) -> Any:
        if kind not in self._fixed:
            return drawn
        self._reserved.add(f"{kind}={self._fixed[kind]}")
        return self._fixed.pop(kind)
