"""`suite.yaml`, which names a suite and pins each of its versions to a hash of its content."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from ..scorer import documents
from ..scorer.errors import BadInput, Place
from . import bounds
from .entry import Part
from .validation import validate

FILE = bounds.MARK


def _name(text: str) -> str:
    if not re.fullmatch(r"\w[\w.-]{0,79}", text):
        raise ValueError("use up to 80 letters, digits and dashes, with no space, as in my-suite.")
    return text


class About(Part):
    format: int = 1
    name: Annotated[str, AfterValidator(_name)]
    version: Annotated[str, Field(pattern=r"^[\w.-]{1,20}$")]
    description: str | None = None
    canary: str | None = None
    """A text by which to find the suite in a model's training data, and keep it out."""
    pins: dict[str, str] = Field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.name}@{self.version}"

    def verify(self, hash: str) -> None:
        if self.pins.get(self.version, hash) != hash:
            raise BadInput(
                f"{self} has changed since it was pinned, so its scores would not compare. Undo the change, or give it"
                " a new `version` and run `twinyard check --pin`.",
                self.place,
            )


def about(folder: Path) -> About | None:
    path = bounds.within(folder.resolve(), folder / FILE, None)
    return validate(About, documents.read(path), place=Place(str(path))) if path.is_file() else None


def pin(folder: Path, hash: str) -> About:
    """Add the hash of today's version to the file, whose other text stays as it is."""
    path = folder / FILE
    if (found := about(folder)) is None:
        raise BadInput(f"has no {FILE}. Write one that says `name: my-suite` and `version: 1.0`.", Place(str(folder)))
    if found.version not in found.pins:
        lines = documents.decode(path.read_bytes(), str(path)).rstrip("\n").split("\n")
        key = next((key for key in documents.read(path) if key == "pins"), None)
        first = last = len(lines) if key is None else key.place.line - 1
        while last < len(lines) and (last == first or lines[last].startswith((" ", "}"))):
            last += 1
        pins = ["pins:", *(f'  "{version}": {one}' for version, one in (found.pins | {found.version: hash}).items())]
        data = "\n".join([*lines[:first], *pins, *lines[last:], ""]).encode()
        try:
            validate(About, documents.parse(data, str(path)))
        except BadInput:
            way_out = f'Write "{found.version}": {hash} under `pins` yourself.'
            raise BadInput(f"is laid out so that no line can be added. {way_out}", Place(str(path))) from None
        path.write_bytes(data)
    return found
