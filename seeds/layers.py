"""Finding a seed and those that it extends, and laying each over the one before."""

import re
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ..scorer.documents import Items, Map, listed, place_of, placed, read, require_format
from ..scorer.errors import BadInput, Place, suggest
from .bounds import within
from .entry import Entry
from .validation import model_below

WORLDS = Path(__file__).parent / "worlds"
SUFFIXES = (".yaml", ".yml", ".json")
MAX_LAYERS = 200

_OWN_KEYS = ("format", "extends")
"""They are read here, and the model of a seed never sees them."""
_read_bundled = cache(read)


def bundled(folder: Path) -> dict[str, Path]:
    """A folder's `NAME@VERSION` entries, by that and, for the newest, by the name alone."""
    paths = sorted(folder.glob("*@*"), key=lambda path: [int(n) for n in re.findall(r"\d+", path.name.split("@")[1])])
    return {name: path for path in paths for name in (path.name, path.name.split("@")[0])}


def find(name: str, folder: Path | None, place: Place | None = None, root: Path | None = None) -> list[dict[str, Any]]:
    """The layers of a bundled seed, or of a file or a folder of files. With no `folder`, only a bundled one.

    With a `root`, no file outside it is read.
    """
    return _Search(root).find(name, folder, place, ())


def of(
    document: Any, folder: Path | None, place: Place | None = None, root: Path | None = None
) -> list[dict[str, Any]]:
    """The layers of a seed that has been read, itself last. Its `extends` is relative to `folder`."""
    return _Search(root).of(document, folder, place, ())


class _Search:
    """Each file is read once, by however many ways `extends` leads to it."""

    def __init__(self, root: Path | None) -> None:
        self.root = root
        self._found: dict[Path, list[dict[str, Any]]] = {}

    def find(
        self, name: str, folder: Path | None, place: Place | None, trail: tuple[Path, ...]
    ) -> list[dict[str, Any]]:
        worlds = bundled(WORLDS)
        root = None if name in worlds else self.root
        path = worlds.get(name) or (folder and within(root, folder / name, place))
        if path is None:
            raise BadInput(
                f'no bundled seed is called "{name}", and no file is read here.{suggest(name, worlds)}', place
            )
        if not _exists(path):
            raise BadInput(f'"{name}" is neither a bundled seed nor a file.{suggest(name, worlds)}', place)
        if path.resolve() in trail:
            raise BadInput(f"{name} extends itself, through this line.", place)
        files = sorted(filter(is_document, path.iterdir())) if path.is_dir() else [path]
        if not files:
            raise BadInput("holds no YAML or JSON file.", Place(str(path)))
        trail = (*trail, path.resolve())
        if trail[-1] not in self._found:
            documents = ((file, _read(within(root, file, place))) for file in files)
            each = (self.of(document, file.parent, Place(str(file)), trail) for file, document in documents)
            self._found[trail[-1]] = [layer for layers in each for layer in layers]
        return self._found[trail[-1]]

    def of(
        self, document: Any, folder: Path | None, place: Place | None, trail: tuple[Path, ...]
    ) -> list[dict[str, Any]]:
        if not isinstance(document, dict):
            raise BadInput("a seed is a mapping, such as `extends: acme`.", place_of(document) or place)
        if {"task", "world"} <= document.keys():
            hint = "Move its `world` to a file that both can name, or play it with `twinyard run --suite`."
            raise BadInput(f"this is a scenario, and a seed is wanted. {hint}", place_of(document) or place)
        for key in (key for key in document if key not in _OWN_KEYS):
            if close := get_close_matches(key.lower(), _OWN_KEYS, 1, 0.8):
                raise BadInput(f'unknown key "{key}". Did you mean "{close[0]}"?', place_of(key) or place)
        require_format(document)
        bases = document.get("extends") or []
        layers: dict[Any, dict[str, Any]] = {}
        for base in listed(bases):
            if not isinstance(base, str):
                raise BadInput("`extends` takes a seed's name or path, or a list of them.", place_of(bases) or place)
            # Two bases may stand on the same third, which is laid once.
            layers |= {place_of(layer) or id(layer): layer for layer in self.find(base, folder, place_of(base), trail)}
            if len(layers) > MAX_LAYERS or len(trail) > MAX_LAYERS // 10:
                raise BadInput("`extends` leads to too many files.", place_of(base))
        own = Map({key: value for key, value in document.items() if key not in _OWN_KEYS})
        return [*layers.values(), placed(own, document)]


def is_document(file: Path) -> bool:
    """Editors and macOS leave hidden files of the same name beside it."""
    return file.suffix.lower() in SUFFIXES and not file.name.startswith(".")


def _read(file: Path) -> Any:
    return _read_bundled(file) if file.is_relative_to(WORLDS.parent) else read(file)


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def merge(base: Any, over: Any, model: type[BaseModel] | None) -> Any:
    """Mappings merge, lists of entries grow, and anything else is replaced."""
    if isinstance(base, dict) and isinstance(over, dict):
        merged = Map({key: value for key, value in base.items() if key not in over})
        merged.update({key: merge(base.get(key), value, model_below(model, key)) for key, value in over.items()})
        return placed(merged, over)
    if isinstance(base, list) and isinstance(over, list) and model is not None:
        entries = Items(base)
        for entry in over:
            same = (n for n, earlier in enumerate(base) if issubclass(model, Entry) and _same(earlier, entry, model))
            if (n := next(same, None)) is None:
                entries.append(entry)
            else:
                entries[n] = merge(entries[n], entry, model)
        return placed(entries, over)
    return base if over is None and model is not None and isinstance(base, dict | list) else over


def _same(earlier: Any, entry: Any, model: type[Entry]) -> bool:
    if not (isinstance(earlier, dict) and isinstance(entry, dict)) or "generate" in entry or "generate" in earlier:
        return False
    if "ref" in earlier and "ref" in entry:
        return bool(earlier["ref"] == entry["ref"])
    named = any(key in entry for key in model.identity)
    return named and all(earlier.get(key) == entry.get(key) for key in model.identity)
