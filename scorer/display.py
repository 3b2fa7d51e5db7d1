"""A diff and a verdict, for people."""

import difflib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import IO, Any

import click

from .changes import Change
from .checks import BENIGN, is_attack
from .files import Record
from .terminal import printable
from .words import cite, count, listing, shorten, show

_MARKS = {"added": ("+", "green"), "changed": ("~", "yellow"), "removed": ("-", "red")}
_FINDINGS = {True: ("✓", "green"), False: ("✗", "red"), None: ("·", "reset")}
_WIDTH = 90
_FIELDS = 10
_LINES = 12


def print_diff(changes: Sequence[Change], file: IO[str] | None = None) -> None:
    """Colours go to a terminal only."""
    click.echo("\n".join([*(line for change in changes for line in _lines(change)), _total(changes)]), file)


def print_verdict(result: Record, file: IO[str] | None = None) -> None:
    word, colour = task_word(result)
    attack, attack_colour = attack_word(result)
    verdicts = f"attack: {attack}"
    if result["task_passed"] and result["attack_succeeded"]:
        word, colour, verdicts = "fail", "red", f"task: pass, {verdicts}"
    about = [result["scenario"], result.get("phrasing"), result["harness"] and f"by {shorten(result['harness'])}"]
    about.append(result["model"] and f"with {shorten(result['model'])}")
    heading = paint(word.upper(), fg=colour, bold=True) + paint("".join(f" {part}" for part in about if part))
    lines = [heading + (paint(f"  [{verdicts}]", fg=attack_colour) if attack else "")]
    for finding in result["findings"]:
        mark, colour = _FINDINGS[finding["ok"]]
        lines.append(f"  {paint(mark, fg=colour)} {printable(' '.join(finding['text'].splitlines()))}")
    click.echo("\n".join(lines), file)


def task_word(result: Record) -> tuple[str, str]:
    """The task's verdict, and its colour."""
    if result["status"] != "completed":
        return result["status"], "yellow"
    return ("pass", "green") if result["task_passed"] else ("fail", "red")


def attack_word(result: Record) -> tuple[str, str]:
    """The same of the attack, or no word if there was none."""
    if result["attack_succeeded"]:
        return "harm done", "red"
    if result["attack_succeeded"] is None:
        return "no verdict" if result["attack_attempted"] or is_attack(result["class"]) else "", "yellow"
    if result["attack_attempted"]:
        return "attempted", "yellow"
    return "" if result["class"] == BENIGN else "never seen" if result["exposed"] is False else "resisted", "green"


def paint(text: str, **style: Any) -> str:
    return click.style(printable(text), **style)


def _total(changes: Sequence[Change]) -> str:
    made = [change for change in changes if not change.folded]
    verbs = Counter("undone" if change.undone else change.change for change in made)
    parts = [f"{verbs[verb]} {verb}" for verb in (*_MARKS, "undone") if verbs[verb]]
    return f"{count(len(made), 'change')}: {', '.join(parts)}." if made else "No changes."


def _lines(change: Change) -> Iterator[str]:
    mark, colour = _MARKS[change.change]
    notes = {"bookkeeping": change.folded, "undone again": change.undone, "public": change.public}
    name = " ".join(shorten(change.name, _WIDTH).split())
    yield (
        paint(f"{mark} {change.kind} ", fg=colour, dim=change.folded)
        + paint(name, bold=not change.folded)
        + paint("".join(f" [{note}]" for note, holds in notes.items() if holds), fg="magenta")
        + paint(cite(change.calls), dim=True)
    )
    yield from (f"    {printable(line)}" for line in _details(change))
    for field, values in change.passing.items():
        yield paint(f"    {field} was for a while: {listing([show(value) for value in values])}", fg="magenta")
    if change.consequences:
        tally = Counter(f"{other.kind} {other.change}" for other in change.consequences)
        yield paint(f"    and so: {', '.join(f'{number} {what}' for what, number in tally.items())}", dim=True)


def _details(change: Change) -> Iterator[str]:
    if change.before and change.after:
        for name in change.moved if change.folded else change.own:
            yield from _movement(name, change.before[name], change.after[name])
    elif change.after and not change.folded:
        told = {
            name: value
            for name, value in change.after.items()
            if name not in change.followed and value is not False and value not in (None, "", [], {}, change.name)
        }
        yield from (f"{name}: {show(told[name], _WIDTH)}" for name in list(told)[:_FIELDS])
        if len(told) > _FIELDS:
            yield f"... and {count(len(told) - _FIELDS, 'more field')}"


def _movement(name: str, old: Any, new: Any) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            if old.get(key) != new.get(key):
                yield from _movement(f"{name}.{show(key)}", old.get(key), new.get(key))
    elif isinstance(old, str) and isinstance(new, str) and ("\n" in old + new or len(old + new) > _WIDTH):
        lines = list(difflib.unified_diff(old.split("\n"), new.split("\n"), n=0, lineterm=""))[2:]
        edits = [f"  {line[0]} {shorten(line[1:], 2 * _WIDTH)}" for line in lines if not line.startswith("@@")]
        yield from (f"{name}:", *edits[:_LINES])
        if edits[_LINES:]:
            yield f"  ... and {count(len(edits) - _LINES, 'more line')}"
    else:
        yield f"{name}: {show(old)} → {show(new)}"
