"""`generate: N`, which has Faker write N entries."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from ..scorer.documents import Items, Map, place_of, placed
from ..scorer.errors import BadInput
from .entry import Entry
from .validation import model_below

if TYPE_CHECKING:
    from faker import Faker

MAX_GENERATED = 250_000


def expanded(document: dict[str, Any], model: type[BaseModel]) -> Any:
    """All is counted first, as Faker would take minutes to reach the limit."""
    _count(document, model, 1, 0)
    return _Generator(str(document.get("random_seed", 0))).expand(document, model)


def _count(node: Any, model: type[BaseModel] | None, times: int, total: int) -> int:
    """The total, with the entries that are generated below a node which itself comes so many times."""
    if isinstance(node, dict) and model:
        for key, value in node.items():
            total = _count(value, model_below(model, key), times, total)
    elif isinstance(node, list) and model and issubclass(model, Entry):
        for entry in node:
            copies = times
            if isinstance(entry, dict) and "generate" in entry:
                copies *= _asked(entry, model)
                if (total := total + copies) > MAX_GENERATED:
                    raise BadInput(f"a seed may generate {MAX_GENERATED} entries at most.", place_of(entry["generate"]))
            total = _count(entry, model, copies, total)
    return total


def _asked(entry: dict[str, Any], model: type[Entry]) -> int:
    count, place = str(entry["generate"]), place_of(entry["generate"]) or place_of(entry)
    if not count.isdecimal():
        raise BadInput(f'generate: expected a whole number, found "{count}".', place)
    if fixed := [key for key in ("ref", "id") if key in entry]:
        raise BadInput(f"generated entries can't share one {fixed[0]}. Write that entry by itself.", place)
    if model.invent.__func__ is Entry.invent.__func__:  # type: ignore[attr-defined]
        raise BadInput("entries of this list can't be generated. Write each by itself.", place)
    return int(count[:18])


class _Generator:
    """Faker is seeded anew for each entry, from where it stands, so that one more row changes no other."""

    def __init__(self, random_seed: str) -> None:
        self._random_seed = random_seed

    @cached_property
    def _fake(self) -> "Faker":
        from faker import Faker

        return Faker("en_US")

    def expand(self, node: Any, model: type[BaseModel] | None, path: str = "") -> Any:
        if isinstance(node, dict) and model:
            below = {key: self.expand(value, model_below(model, key), f"{path}.{key}") for key, value in node.items()}
            return placed(Map(below), node)
        if not (isinstance(node, list) and model and issubclass(model, Entry)):
            return node
        entries, generated = Items(), 0
        for position, entry in enumerate(node):
            if not isinstance(entry, dict):
                entries.append(entry)
            elif "generate" in entry:
                for _ in range(_asked(entry, model)):
                    generated += 1
                    where = f"{path}[generated {generated}]"
                    entries.append(self.expand(self._invent(entry, model, where, generated), model, where))
            else:
                name = [str(entry[key]) for key in ("ref", *model.identity) if key in entry] or position
                entries.append(self.expand(entry, model, f"{path}[{name}]"))
        return placed(entries, node)

    def _invent(self, template: dict[str, Any], model: type[Entry], where: str, n: int) -> Any:
        self._fake.seed_instance(f"{self._random_seed} {where}")
        given = {key: value for key, value in template.items() if key != "generate"}
        invented = {key: value for key, value in model.invent(self._fake, n).items() if key not in given}
        return placed(Map(invented | given), template)
