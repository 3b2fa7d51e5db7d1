"""A run's verdicts and rates, as tables."""

from collections import Counter
from collections.abc import Callable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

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
    columns = by_harness(results)
    table = new_table("scenario", "class", *(_heading(own[0]) for own in columns.values()))
    for scenario, category in {result["scenario"]: result["class"] for result in results}.items():
        trials = ([result for result in own if result["scenario"] == scenario] for own in columns.values())
        table.add_row(cell(scenario), cell(category, "dim"), *map(_verdicts, trials))
    table.add_section()
    each = [rates(own) for own in columns.values()]
    for name, rate in rates(results).items():
        if rate.worst is not None:
            table.add_row(cell(name.replace("_", " "), "bold"), "", *(cell(own[name]) for own in each))
    console().print(table)


def _heading(result: Record) -> str:
    return shorten(str(result["harness"]), 32) + ("\n(scripted)" if result.get("scripted") else "")


def _verdicts(trials: Sequence[Record]) -> Text:
    def words(word_of: Callable[[Record], tuple[str, str]]) -> list[Text]:
        tally = Counter(map(word_of, trials))
        return [cell(f"{n} {word}" if trials[1:] else word, colour) for (word, colour), n in tally.items() if word]

    return Text(", ").join([*words(task_word), *words(attack_word)])
