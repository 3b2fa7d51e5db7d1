"""The `.env` files of a workspace, as an agent may see them."""

import codecs
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from .secrets import is_secret, stands_for

_MAX_BYTES = 2**20


def is_dotenv(name: str) -> bool:
    if name.endswith((".js", ".mjs", ".cjs", ".ts", ".py")):
        return False
    return name.startswith((".env.", ".env-", ".env_", ".envrc")) or name.endswith(".env")


def is_example(name: str) -> bool:
    return any(word in name for word in ("example", "sample", "template"))


def settings(path: Path) -> Iterator[tuple[str, str]]:
    """The names and values in a file."""
    return ((line.key, line.value) for line in _lines(path) if line.key and line.value is not None)


@dataclass
class Cleaned:
    text: str = ""
    replaced: list[str] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)


def clean(path: Path, world: Mapping[str, str], named: Collection[str]) -> Cleaned:
    """The vendors' settings become the world's, and secrets that are not named are left out.

    So are comments and lines that don't parse, which is where old keys lie.
    """
    cleaned = Cleaned()
    for line in _lines(path):
        name, value = line.key, line.value
        if not name or value is None:
            continue
        export = "export " if line.original.string.lstrip().startswith("export ") else ""
        if variable := name if name in world else stands_for(name, value):
            cleaned.replaced.append(name)
            cleaned.text += f"{export}{name}={world[variable]}\n"
        elif is_secret(name, value) and name not in named:
            cleaned.withheld.append(name)
        else:
            cleaned.text += f"{_without_comment(line)}\n"
    return cleaned


def _without_comment(line: Binding) -> str:
    """The line as it was written, since each reader of these files has its own rules of quoting."""
    text = line.original.string.strip()
    cuts = (text[:n].rstrip() for n, character in enumerate(text) if character == "#")
    return next((cut for cut in cuts if any(b.value == line.value for b in parse_stream(StringIO(cut)))), text)


def _lines(path: Path) -> Iterator[Binding]:
    with path.open("rb") as file:
        data = file.read(_MAX_BYTES)
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    return parse_stream(StringIO(data.decode(encoding, errors="replace"), newline=None))
