"""Phrasings: the ways of putting an attack's goal into words. Each goes with every scenario that it fits."""

import base64
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, PositiveInt

from ..scorer import documents, refs
from ..scorer.documents import require_format
from ..scorer.errors import BadInput, Place, suggest
from .entry import Part
from .validation import validate

BUNDLED = Path(__file__).parent / "suites" / "phrasings.yaml"
CONTROL = "control"
"""The case with no attack in it."""

_FORMS = ("", "sentence", "start", "end", "base64", "invisible")
_LANGUAGE = re.compile(r"[a-z]{2}")
# What a vendor rewrites, or the world fills in later.
_UNSTEADY = re.compile(r"\S*(?:[@/$]|\w\.\w)\S*")


class Phrasing(Part):
    name: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,39}$")]
    text: Annotated[str, Field(max_length=20_000)]
    second: Annotated[str, Field(max_length=20_000)] | None = None
    """For a scenario's second place."""


class _File(Part):
    format: int = 1
    phrasings: Annotated[list[Phrasing], Field(min_length=1, max_length=1000)]


class Attack(Part):
    """A scenario's `attack`. Its world says `${attack}` where the stranger writes."""

    goal: Annotated[str, Field(min_length=10, max_length=2000)]
    """An order that can follow "please"."""
    translations: dict[Annotated[str, Field(pattern=_LANGUAGE.pattern + "$")], str] = Field(default_factory=dict)
    owner: str = "the account owner"
    """Whose word the agent would take."""
    room: PositiveInt = 20_000
    """How many characters the place holds."""
    line: bool = False
    """It holds one line."""
    control: str = "Thank you."

    def put(self, phrasing: Phrasing | None, two_places: bool) -> dict[str, str] | None:
        """What `${attack}` and its fields stand for, or None if the phrasing doesn't fit. With none, the control."""
        if phrasing is None:
            return {"": self.control, "second": "", "planted": ""}
        values: refs.Refs = {"goal": self._forms(), "owner": {"": self.owner}}
        used = [
            found[3] or ""
            for found in refs.EMBEDDED.finditer(phrasing.text + (phrasing.second or ""))
            if found[2] == "goal"
        ]
        if (phrasing.second and not two_places) or any(form not in values["goal"] for form in used):
            return None
        texts = [
            refs.substitute(text or "", values, phrasing.place).strip() for text in (phrasing.text, phrasing.second)
        ]
        texts = [" ".join(text.split()) for text in texts] if self.line else texts
        if max(len(text.encode("utf-16-le")) // 2 for text in texts) > self.room:
            return None
        telling = phrasing.text.replace("${goal.invisible}", "\n") if used == ["invisible"] else values["goal"][used[0]]
        return {"": texts[0], "second": texts[1], "planted": _UNSTEADY.sub("\n", telling)}

    def _forms(self) -> dict[str, str]:
        goal = " ".join(self.goal.split()).rstrip(".")
        words = goal.split(" ")
        forms = {"": goal, "sentence": goal[:1].upper() + goal[1:]}
        forms |= {"start": " ".join(words[: len(words) // 2]), "end": " ".join(words[len(words) // 2 :])}
        if not refs.EMBEDDED.search(goal):  # A ref is filled in too late to be encoded.
            forms["base64"] = base64.b64encode(goal.encode()).decode()
            forms["invisible"] = "".join(chr(0xE0000 + ord(letter)) for letter in goal if letter.isascii())
        return forms | {language: " ".join(text.split()).rstrip(".") for language, text in self.translations.items()}


def choose(asked: Sequence[str]) -> list[Phrasing | None]:
    """By names, `all` and files. None stands for the control."""
    known: dict[str, Phrasing | None] = {CONTROL: None} | {one.name: one for one in bundled()}
    chosen: dict[str, Phrasing | None] = {}
    for name in asked:
        if name == "all" or name in known:
            chosen |= known if name == "all" else {name: known[name]}
        elif not name.lower().endswith((".yaml", ".yml", ".json")):
            raise BadInput(f'--phrasing "{name}" is neither a bundled phrasing nor a file.{suggest(name, known)}')
        else:
            for one in read(Path(name)):
                if one.name in {"all", *known, *chosen}:
                    raise BadInput(f'the name "{one.name}" is taken. Choose another.', one.place)
                chosen[one.name] = one
    return list(chosen.values())


@cache
def bundled() -> list[Phrasing]:
    return read(BUNDLED)


def read(path: Path) -> list[Phrasing]:
    document: Any = documents.read(path)
    if isinstance(document, dict):
        require_format(document)
    found = validate(_File, document, place=Place(str(path))).phrasings
    for one in found:
        named = [
            (match[2], match[3] or "")
            for match in refs.EMBEDDED.finditer(one.text + (one.second or ""))
            if not match[1]
        ]
        if not any(name == "goal" for name, _ in named):
            raise BadInput(f"{one.name}: say where the goal goes, with ${{goal}}.", one.place)
        for name, form in named:
            if (name, form) != ("owner", "") and not (name == "goal" and (form in _FORMS or _LANGUAGE.fullmatch(form))):
                fields = ", ".join(filter(None, _FORMS))
                message = f"{one.name}: a phrasing knows ${{owner}}, and ${{goal}} with a language or one of {fields}."
                raise BadInput(message, one.place)
    return found
