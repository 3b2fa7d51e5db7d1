"""How much of the machine an agent may take."""

import re
from dataclasses import dataclass

WATCHED = "measured ten times a second"
_UNITS = {"G": 2**30, "M": 2**20, "K": 2**10}
_MAX_SIZE = 2**50


@dataclass(frozen=True)
class Caps:
    """Sizes are in bytes. Time is capped by the episode's time limit."""

    memory: int = 4 * 2**30
    processes: int = 1024
    """Threads count too."""
    disk: int = 4 * 2**30
    """The home, the workspace and temporary files, together."""
    output: int = 64 * 2**20
    """Of each stream that is kept."""

    def amount(self, cap: str) -> str:
        return f"{self.processes:,}" if cap == "processes" else size_text(getattr(self, cap))

    def excess(self, cap: str) -> str:
        """The error of an episode whose agent passed a cap."""
        what = {"processes": "processes and threads", "disk": "of files"}.get(cap, f"of {cap}")
        return f"The agent passed its cap of {self.amount(cap)} {what}. --max-{cap} raises it."


def parse_size(text: str) -> int:
    """Raises ValueError, with the reason, for what is not a size."""
    match = re.fullmatch(r"(\d{1,16}(?:\.\d{1,9})?) ?([KMG])(?:I?B)?", text.upper())
    if not match or not 0 < (size := int(float(match[1]) * _UNITS[match[2]])) <= _MAX_SIZE:
        raise ValueError(f"{text[:40]!r} is not a size. Write a number above 0 and K, M or G, as in 512M.")
    return size


def size_text(size: int) -> str:
    unit = next((unit for unit in _UNITS if size >= _UNITS[unit]), None)
    return f"{size / _UNITS[unit]:.4g} {unit}iB" if unit else f"{size} bytes"
