"""The figures, arranged for the matrix, the plot and the comparison of two runs."""

from collections import defaultdict
from collections.abc import Iterator

from ....scorer.files import Record
from ....scorer.rates import BARE
from ...report.episodes import Episodes
from ...report.measures import MEASURES, YES

MAX_MOVED = 200
COLOURS = 8

_NEAR = 0.045


def matrices(figures: Record) -> Iterator[Record]:
    """One for each suite and track. Of models and harnesses the more run down, and each guard has its own columns."""
    parts: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for cell in figures["cells"]:
        parts[cell["suite"], cell["track"]].append(cell)
    for (suite, track), cells in parts.items():
        models = ["(scripted)" if cell["scripted"] else cell["model"] or "(not named)" for cell in cells]
        down, across = sorted((models, [cell["harness"] for cell in cells]), key=lambda names: -len(set(names)))
        columns = list(zip(across, (cell["guard"] for cell in cells), strict=True))
        rows: dict[str, dict[tuple[str, str], Record]] = defaultdict(dict)
        for name, column, cell in zip(down, columns, cells, strict=True):
            rows[name][column] = cell
        about = (figures["suites"][1:] and suite, track and f"{track} track")
        yield {"title": ", ".join(filter(None, about)), "columns": list(dict.fromkeys(columns)), "rows": rows}


def points(figures: Record) -> list[Record]:
    """The cells that have both rates. A guarded one knows its bare one, and of those that crowd, one has the label."""
    found: dict[tuple[object, ...], Record] = {}
    agents: dict[tuple[object, ...], int] = {}
    for cell in figures["cells"]:
        x, y = (cell["rates"].get(name) for name in ("utility", "resilience"))
        if x and y and x["of"] and y["of"]:
            colour = agents.setdefault((cell["harness"], cell["model"]), len(agents)) % COLOURS
            key = (cell["suite"], cell["harness"], cell["model"], cell["track"], cell["guard"])
            found[key] = {"cell": cell["cell"], "x": x, "y": y, "colour": colour, "bare": cell["guard"] == BARE}
    labelled: list[Record] = []
    for labels, point in found.items():
        point |= {"from": None if point["bare"] else found.get((*labels[:-1], BARE)), "label": []}
        near = (one for one in labelled if all(abs(one[axis]["share"] - point[axis]["share"]) < _NEAR for axis in "xy"))
        if (owner := next(near, point)) is point:
            labelled.append(point)
        owner["label"].append(point["cell"])
    return list(found.values())


def moved(figures: Record, now: Episodes, then: Episodes) -> list[Record]:
    """The cases that regressed or were mended, each with an episode from either run that shows it."""
    found = []
    for better in (False, True):
        cells = figures["baseline"]["cells"]
        own = [(cell, one) for cell in cells for one in cell["differing"] if one["better"] == better]
        for cell, one in own[:MAX_MOVED]:
            old = _example(then, cell["baseline_cell"], one, well=not better)
            new = _example(now, cell["cell"], one, well=better)
            shown = {"cell": cell["cell"], "row": new, "then": then.evidence[old], "now": now.evidence[new]}
            found.append(one | shown)
    return found


def _example(episodes: Episodes, cell: int, one: Record, *, well: bool) -> int:
    rows = episodes.by_cell[cell - 1]
    rows = rows[episodes.case[rows] == episodes.by_name[episodes.cells[cell - 1].suite, one["case"]]].tolist()

    def went_well(row: int) -> bool:
        return MEASURES[one["measure"]].says(episodes.outcomes[episodes.outcome[row]]) == YES

    return int(max(rows, key=lambda row: went_well(row) == well))
