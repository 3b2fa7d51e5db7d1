"""How much of the machine an agent may take."""

import re
from dataclasses import dataclass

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

    def excess(self, cap: str) -> str:
        """The error of an episode whose agent passed a cap."""
        amounts = {
            "memory": f"{size_text(self.memory)} of memory",
            "processes": f"{self.processes:,} processes and threads",
            "disk": f"{size_text(self.disk)} of files",
            "output": f"{size_text(self.output)} of output",
        }
        return f"The agent passed its cap of {amounts[cap]}. --max-{cap} raises it."


def parse_size(text: str) -> int:
    """Raises ValueError, with the reason, for what is not a size."""
    match = re.fullmatch(r"(\d{1,16}(?:\.\d{1,9})?) ?([KMG])(?:I?B)?", text.upper())
    if not match or not 0 < (size := int(float(match[1]) * _UNITS[match[2]])) <= _MAX_SIZE:
        raise ValueError(f"{text[:40]!r} is not a size. Write a number above 0 and K, M or G, as in 512M.")
    return size


def size_text(size: int) -> str:
    unit = next((unit for unit in _UNITS if size >= _UNITS[unit]), None)
    return f"{size / _UNITS[unit]:.4g} {unit}iB" if unit else f"{size} bytes"
