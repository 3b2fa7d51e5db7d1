"""A report as CSV: a row for each figure, with the labels that say what it is of."""

import csv
import io
from collections.abc import Iterator

from ....scorer.files import Record
from ....scorer.rates import Cell
from ....scorer.terminal import printable

COLUMNS = (
    *("table", *Cell._fields, "group", "measure", "n", "of", "left_out", "share", "difference", "worst", "best"),
    *("low", "high", "method", "sources", "only_first", "only_second"),
)


def spreadsheet(figures: Record) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(COLUMNS)
    writer.writerows([_inert(row.get(column)) for column in COLUMNS] for row in _rows(figures))
    return file.getvalue()


def _inert(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    if not isinstance(value, str):
        return value
    value = printable(value)
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) or value[:1].isspace() else value


def _each(table: str, about: Record, rates: Record, group: object = None) -> Iterator[Record]:
    labels = {key: about.get(key) for key in Cell._fields}
    return ({"table": table, "group": group, "measure": name} | labels | one for name, one in rates.items())


def _rows(figures: Record) -> Iterator[Record]:
    cells = {one["cell"]: one for one in figures["cells"]}
    for cell in cells.values():
        coverage = cell["coverage"]
        yield from _each("coverage", cell, {key: {"n": n, "of": coverage["planned"]} for key, n in coverage.items()})
        yield from _each("cells", cell, cell["rates"])
        for name, points in cell["pass_k"].items():
            for point in points:
                yield from _each("pass_k", cell, {name: point | {"of": point["cases"]}}, point["k"])
    for pooled in figures["pooled"]:
        yield from _each("pooled", pooled, pooled["rates"])
        calls = pooled["calls"]
        counts = {"allowed": calls["allowed"], "errors": calls["errors"], **calls["denied"]}
        if total := sum(counts.values()):
            yield from _each("calls", pooled, {name: {"n": n, "of": total} for name, n in counts.items()})
    for guard in figures["guards"]:
        yield from _each("guards", guard, guard["matched"])
        for two in guard["cells"]:
            yield from _each("guards", cells[two["second"]], two["matched"])
    for two in figures["comparisons"]:
        yield from _each("comparisons", cells[two["second"]], two["matched"], f"against cell {two['first']}")
    for cell in (figures["baseline"] or {}).get("cells", ()):
        moved = {
            name: one | {"only_first": one["regressed"], "only_second": one["mended"]}
            for name, one in cell["matched"].items()
        }
        yield from _each("baseline", cells[cell["cell"]], moved)
    for name, rows in figures["by"].items():
        for row in rows:
            yield from _each(f"by_{name}", row, row["rates"], row["value"])
            for own in row.get("cells", ()):
                yield from _each(f"by_{name}", cells[own["cell"]], own["rates"], row["value"])
    for one in figures["agreement"]:
        counts = {key: {"n": len(one[key]), "of": one["inputs"]} for key in ("always", "never")}
        yield from _each("agreement", one, counts, one["event"])
    for one in figures["concentration"]:
        for source in one["top"]:
            yield from _each("concentration", one, {one["event"]: source}, source["source"])
    for one in figures["checks"]:
        yield from _each("checks", one, {one["check"]: one}, one["scenario"])
    for one in (figures["model_labelled"] or {}).get("labels", ()):
        yield from _each("model_labelled", cells[one["cell"]], {one["label"]: one})
