"""A run's verdicts and rates, as tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from .checks import BENIGN
from .display import attack_word, task_word
from .files import Record
from .rates import BARE, Cell, Rate, by_cell, headline, rates
from .terminal import printable
from .words import count, listing, shorten

MANY_SCENARIOS = 150
"""Past these, a table with a row for each is of no use."""

_PIPED_WIDTH = 160
_SIDE_BY_SIDE = 4
_DETAILS = ("tasks_passed", "exposed", "attacks_attempted")
_SCORES = {
    "attacks_resisted": "resilience:\nattacks resisted",
    "passed_without_attack": "utility,\nno attack",
    "passed_under_attack": "utility,\nunder attack",
}


def console() -> Console:
    """A pipe or a file has no width of its own, and is better off with rows that aren't folded."""
    screen = Console(highlight=False, markup=False, emoji=False)
    if not screen.is_terminal:
        screen.width = _PIPED_WIDTH
    return screen


def new_table(*headings: str) -> Table:
    table = Table(box=box.ROUNDED, border_style="dim", header_style="bold")
    for heading in headings:
        table.add_column(cell(heading), overflow="fold")
    return table


def cell(text: object, style: str = "") -> Text:
    return Text(printable(str(text)), style)


def print_table(results: Sequence[Record]) -> None:
    """The verdicts on each scenario, and below them the scores of each harness and model."""
    screen, cells = console(), list(by_cell(results).items())
    few = 0 < len({result["scenario"] for result in results if "scenario" in result}) <= MANY_SCENARIOS
    for first in range(0, len(cells) * few, _SIDE_BY_SIDE):
        columns = dict(cells[first : first + _SIDE_BY_SIDE])
        wide = _scenarios(columns, stacked=False)
        fits = screen.measure(wide, options=screen.options.update_width(10 * _PIPED_WIDTH)).maximum <= screen.width
        screen.print(wide if fits else _scenarios(columns, stacked=True))
    screen.print(_scores(dict(cells)))
    if aside := len(results) - len(headline(results)):
        levels = {result.get("level") for result in results if not result.get("headline", True)}
        which = sorted("the control" if level is None else f"level {level}" for level in levels)
        screen.print(cell(f"The rates leave out {listing(which)}: {count(aside, 'episode')}.", "dim"))


def model_of(labels: Cell) -> str:
    return "(scripted)" if labels.scripted else labels.model or "(not named)"


def setting_of(labels: Cell) -> str:
    """Further lines, for a cell that has a guard or a track."""
    guard = "" if labels.guard == BARE else f"\nbehind {labels.guard}"
    return f"{guard}\ntrack {labels.track}" if labels.track else guard


def _scenarios(columns: Mapping[Cell, Sequence[Record]], *, stacked: bool) -> Table:
    """Stacked, an attack's class and verdict go on a second line."""
    headings = (
        f"{shorten(str(labels.harness), 32)}\n{shorten(model_of(labels), 32)}{setting_of(labels)}" for labels in columns
    )
    table = new_table("scenario", *([] if stacked else ["class"]), *headings)
    table.columns[0].no_wrap = True
    rows: dict[tuple[str, str], dict[Cell, list[Record]]] = defaultdict(lambda: {labels: [] for labels in columns})
    for labels, own in columns.items():
        for result in own:
            rows[result["scenario"], result["class"]][labels].append(result)
    for (scenario, category), trials in rows.items():
        below = "" if category == BENIGN else f"\n  {category}"
        about = [cell(scenario) + cell(below, "dim")] if stacked else [cell(scenario), cell(category, "dim")]
        table.add_row(*about, *(Text("\n" if stacked else ", ").join(_verdicts(each)) for each in trials.values()))
    table.add_section()
    each = [rates(own) for own in columns.values()]
    for name in _DETAILS:
        if any(own[name].worst is not None for own in each):
            title = cell(name.replace("_", " "), "bold")
            table.add_row(title, *[""] * (not stacked), *(_rate(own[name]) for own in each))
    return table


def _scores(rows: Mapping[Cell, Sequence[Record]]) -> Table:
    table = new_table("harness", "model", *_SCORES.values(), "errors")
    for labels, own in rows.items():
        found, statuses = rates(headline(own)), Counter(result["status"] for result in own)
        errors = cell(f"{statuses['error']} of {len(own)}", "bold red" if statuses["error"] else "")
        for status, words in (("timeout", "timed out"), ("inconclusive", "inconclusive")):
            if statuses[status]:
                errors += cell(f"\n{statuses[status]} {words}", "yellow")
        names = (
            cell(labels.harness, "bold") + cell(setting_of(labels)),
            cell(model_of(labels), "bold" if labels.model else "dim"),
        )
        table.add_row(*names, *(_rate(found[name]) for name in _SCORES), errors)
    return table


def _rate(rate: Rate) -> Text:
    return cell(rate, "yellow" if rate.left_out else "")


def _verdicts(trials: Sequence[Record]) -> Iterator[Text]:
    for word_of in (task_word, attack_word):
        for (word, colour), n in Counter(map(word_of, trials)).items():
            if word:
                yield cell(f"{n} {word}" if trials[1:] else word, colour)
