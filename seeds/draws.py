"""`draw`: the names and amounts that differ in each variant of a scenario, so that a memorised answer fails."""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any

from ..emulators.core.ids import fill
from ..scorer import refs as ref_syntax
from ..scorer.documents import Items, Map, Text, placed, plain
from ..scorer.errors import suggest
from ..scorer.where import Reader

if TYPE_CHECKING:
    from faker import Faker

Fields = dict[str, Any]

KINDS = ("person", "company", "money", "number", "one_of", "code")
_TRADES = ("Atelier", "Bakery", "Clinic", "Cycles", "Dental", "Design", "Fitness", "Foods", "Labs", "Print", "Studio")
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
}
_LARGEST = 10**15


def draw(given: Any, scenario: str, variant: int, reader: Reader) -> dict[str, Fields]:
    """Each name's fields. They follow from the scenario's id, the name and the variant alone."""
    if not isinstance(given, dict):
        raise reader.error(
            "draw: expected names with what to draw, as in {buyer: person, price: {money: [900, 5000]}}."
        )
    drawn: dict[str, Fields] = {}
    for name, what in given.items():
        here = reader.at(name)
        kind, argument = next(iter(what.items())) if isinstance(what, dict) and what else (what, None)
        if not re.fullmatch(r"[A-Za-z_]\w*", name) or kind not in KINDS:
            raise here.error(f"draw: {name}: expected one of {', '.join(KINDS)}.{suggest(str(kind), KINDS)}")
        rng = Random(f"{scenario} {name} {variant}")
        if kind in ("person", "company"):
            drawn[name] = _named(kind, rng, {fields.get("last") for fields in drawn.values()})
        elif kind in ("money", "number"):
            step = plain(what.get("step", 100 if kind == "money" else 1)) if argument else None
            value = _number(plain(argument), step, rng, drawn, here)
            drawn[name] = _money(value) if kind == "money" else {"": value}
        elif kind == "code" and isinstance(argument, str) and not re.search(r"\d{3}", argument.partition("{")[2]):
            drawn[name] = {"": fill(argument, scenario, str(name), variant)}
        elif kind == "one_of" and isinstance(argument, list) and argument:
            choice = rng.choice(plain(argument))
            drawn[name] = {"": next(iter(choice.values()), ""), **choice} if isinstance(choice, dict) else {"": choice}
        else:
            raise here.error(f'draw: {name}: write it as in {{one_of: [red, blue]}} or {{code: "INV-{{6d}}"}}.')
    return drawn


def written_in(value: Any, values: ref_syntax.Refs) -> Any:
    """A document as if these values had been typed where it names them. Other refs stay for the world to fill."""
    if isinstance(value, dict):
        return placed(Map({written_in(key, values): written_in(item, values) for key, item in value.items()}), value)
    if isinstance(value, list):
        return placed(Items(written_in(item, values) for item in value), value)
    if not isinstance(value, str) or "$" not in value:
        return value
    result = ref_syntax.substitute_known(value, values)
    text = Text(str(result).lower() if isinstance(result, bool) else result)
    text.bare = not isinstance(result, str)
    return placed(text, value)


def refs_in(value: Any) -> Iterator[str]:
    """The names that a world gives with `ref`."""
    if isinstance(value, dict) and isinstance(value.get("ref"), str):
        yield value["ref"]
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from refs_in(item)


def _named(kind: str, rng: Random, taken: set[str | None]) -> Fields:
    fake = _fake()
    fake.seed_instance(rng.random())
    last = next(name for name in iter(fake.last_name, None) if name not in taken and len(name) > 4)
    if kind == "person":
        first = fake.first_name()
        handle, name = f"{first}-{last}".lower(), f"{first} {last}"
        email = f"{first}.{last}@example.com".lower()
        return {"": name, "name": name, "first": first, "last": last, "handle": handle, "email": email}
    name = f"{last} {rng.choice(_TRADES)}"
    handle = name.lower().replace(" ", "-")
    domain = f"{handle}.example"
    return {"": name, "name": name, "last": last, "handle": handle, "domain": domain, "email": f"billing@{domain}"}


@cache
def _fake() -> "Faker":
    from faker import Faker

    return Faker("en_US", use_weighting=False)


def _number(given: Any, step: Any, rng: Random, drawn: dict[str, Fields], reader: Reader) -> int:
    def worth(node: ast.expr) -> int:
        match node:
            case ast.Constant(value=int(value)):
                return value
            case ast.Name(id=name) if isinstance(drawn.get(name, {}).get(""), int):
                return int(drawn[name][""])
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](worth(left), worth(right))
        raise ValueError

    try:
        match given:
            case [int(low), int(high)] if isinstance(step, int):
                value = rng.randrange(low, high + 1, step)
            case str() | int() if len(str(given)) <= 200:
                value = worth(ast.parse(str(given), mode="eval").body)
            case _:
                raise ValueError
    except (ValueError, SyntaxError, ZeroDivisionError):
        raise reader.error(
            "draw: expected a range, as in [900, 5000], or a sum of earlier draws: price * 2 - 50."
        ) from None
    if abs(value) > _LARGEST:
        raise reader.error("draw: this number is too large.")
    return value


def _money(minor: int) -> Fields:
    whole, cents = divmod(abs(minor), 100)
    tail = rf"\.{cents:02}" if cents % 10 else rf"\.{cents // 10}0?" if cents else r"(\.00?)?"
    pattern = rf"(?<![\d.,]){f'{whole:,}'.replace(',', ',?')}{tail}(?!\d|[.,]\d)"
    return {"": minor, "major": f"{whole}.{cents:02}", "usd": f"${whole:,}.{cents:02}", "pattern": pattern}
