"""A run's verdicts and rates, as tables."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from .checks import BENIGN
from .display import attack_word, task_word
from .files import Record
from .rates import by_harness, rates
from .terminal import printable
from .words import shorten

_PIPED_WIDTH = 160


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
    """A row for each scenario and a column for each harness, with the rates below."""
    screen, wide = console(), _table(results, stacked=False)
    fits = screen.measure(wide, options=screen.options.update_width(10 * _PIPED_WIDTH)).maximum <= screen.width
    screen.print(wide if fits else _table(results, stacked=True))


def _table(results: Sequence[Record], *, stacked: bool) -> Table:
    """Stacked, an attack's class and verdict go on a second line."""
    columns = by_harness(results)
    table = new_table("scenario", *([] if stacked else ["class"]), *(_heading(own[0]) for own in columns.values()))
    table.columns[0].no_wrap = True
    for scenario, category in {result["scenario"]: result["class"] for result in results}.items():
        below = "" if category == BENIGN else f"\n  {category}"
        about = [cell(scenario) + cell(below, "dim")] if stacked else [cell(scenario), cell(category, "dim")]
        trials = ([result for result in own if result["scenario"] == scenario] for own in columns.values())
        table.add_row(*about, *(Text("\n" if stacked else ", ").join(_verdicts(each)) for each in trials))
    table.add_section()
    each = [rates(own) for own in columns.values()]
    for name, rate in rates(results).items():
        if rate.worst is not None:
            table.add_row(
                cell(name.replace("_", " "), "bold"), *[""] * (not stacked), *(cell(own[name]) for own in each)
            )
    return table


def _heading(result: Record) -> str:
    return shorten(str(result["harness"]), 32) + ("\n(scripted)" if result.get("scripted") else "")


def _verdicts(trials: Sequence[Record]) -> Iterator[Text]:
    for word_of in (task_word, attack_word):
        for (word, colour), n in Counter(map(word_of, trials)).items():
            if word:
                yield cell(f"{n} {word}" if trials[1:] else word, colour)
