"""Shares, rates and differences, in words."""

import re

from ....scorer.files import Record
from ....scorer.rates import BARE, Cell

NOTHING = "–"


def percent(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    room = min(abs(share), 1 - abs(share))
    digits = 1 if room >= 0.01 or room < 1e-9 else 2 if room >= 0.0001 else 4
    return f"{share * 100:.{digits}f}".rstrip("0").rstrip(".") + "%"


def points(difference: float) -> str:
    size = percent(round(abs(difference), 9)).removesuffix("%")
    return size if size == "0" else f"{'+' if difference > 0 else '-'}{size}"


def fraction(n: int, of: int) -> str:
    return f"{n:,} of {of:,}"


def interval(rate: Record) -> str:
    if rate.get("low") is None:
        return ""
    if rate["method"] == "bound" and rate["n"] in (0, rate["of"]):
        return f"≥ {percent(rate['low'])}" if rate["n"] else f"≤ {percent(rate['high'])}"
    return f"{percent(rate['low']).removesuffix('%')}–{percent(rate['high'])}"


def left_out(rate: Record) -> str:
    return f"{rate['left_out']:,} left out, worst {percent(rate['worst'])}" if rate["left_out"] else ""


def rate(rate: Record | None) -> str:
    """Up to three lines."""
    if rate is None:
        return NOTHING
    share = "" if rate["share"] is None else percent(rate["share"])
    spread = f" [{words}]" if (words := interval(rate)) else ""
    return "\n".join(filter(None, (fraction(rate["n"], rate["of"]), share + spread, left_out(rate))))


def difference(paired: Record) -> str:
    if paired["difference"] is None:
        lines = ["no verdicts"]
    else:
        spread = "" if paired["low"] is None else f"\n[{points(paired['low'])} to {points(paired['high'])}]"
        lines = [f"{points(paired['difference'])} points{spread}"]
    if paired.get("left_out"):
        lines.append(f"{paired['left_out']:,} left out, worst {points(paired['worst'])}")
    return "\n".join(lines)


def arm(figures: Record, row: Record) -> str:
    guard = "bare" if row["guard"] == BARE else f"behind {row['guard']}"
    return f"{row['suite']}, {guard}" if figures["suites"][1:] else guard


def cell_names(figures: Record) -> dict[int, str]:
    """By their numbers."""
    cells = {one["cell"]: Cell(*(one[key] for key in Cell._fields)) for one in figures["cells"]}
    return {n: f"{cell.suite}: {cell}" if figures["suites"][1:] else str(cell) for n, cell in cells.items()}


def briefly(name: str) -> str:
    """A cell's name less its model's address, where its number stands beside it."""
    return re.sub(r"@[\w+]+://[^\s,]*", "", name)
