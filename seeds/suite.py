"""A suite: a bundled name, a folder of scenarios, or one scenario's file."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from ..scorer import documents
from ..scorer.errors import BadInput, Mistakes, Place, suggest
from . import bounds, corpus, layers, phrasings, pins
from . import scenario as scenarios
from .inputs import Table
from .scenario import Scenario

SUITES = Path(__file__).parent / "suites"
MAX_FILES = 20_000

_NOT_OF_A_SUITE = ("run.json", "episode.json", "pyvenv.cfg")
"""A folder with one of these holds results or a virtual environment."""


@dataclass(frozen=True)
class Suite:
    name: str
    path: Path
    scenarios: Sequence[Scenario]
    tables: Sequence[Path] = ()
    """The files of its corpora's rows."""
    counts: Mapping[str, int] | None = None
    """Of the rows of a user's own table."""

    @property
    def bundled(self) -> bool:
        return self.path.resolve().is_relative_to(SUITES.resolve())

    @property
    def hash(self) -> str:
        """Of what the scenarios mean, with their worlds and programs, wherever and however the files are saved."""
        digest = hashlib.sha256()
        for scenario in self.scenarios:
            about = [scenario.id, scenario.tags, scenario.source, scenario.level, scenario.headline, scenario.max_turns]
            digest.update(json.dumps([about, scenario.written, scenario.document, scenario.layers]).encode())
        if any(scenario.phrasing for scenario in self.scenarios):
            digest.update(json.dumps([(one.name, one.text, one.second) for one in phrasings.bundled()]).encode())
        programs = (one for scenario in self.scenarios for one in scenario.programs)
        for file in dict.fromkeys(file for program in programs for file in program.files):
            digest.update(file.name.encode() + file.read_bytes().replace(b"\r\n", b"\n"))
        return f"sha256:{digest.hexdigest()}"

    def only(self, patterns: Sequence[str]) -> "Suite":
        """The scenarios whose id a pattern matches, in whole or up to a slash."""

        def matching(pattern: str) -> list[Scenario]:
            found = [one for one in self.scenarios if any(fnmatchcase(one.id, p) for p in (pattern, f"{pattern}/*"))]
            if not found:
                hint = suggest(pattern, (one.id for one in self.scenarios))
                raise BadInput(f'--only "{pattern}" matches no scenario of {self.name}.{hint}')
            return found

        chosen = {one for pattern in patterns for one in matching(pattern)}
        return replace(self, scenarios=[one for one in self.scenarios if one in chosen]) if patterns else self


def bundled() -> dict[str, Path]:
    return layers.bundled(SUITES)


def locate(name: str) -> Path:
    path = bundled().get(name) or Path(name)
    if not name or not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        raise BadInput(f'"{name}" is neither a bundled suite nor a file or folder.{suggest(name, bundled())}')
    return path


def load(name: str, table: Table | None = None) -> Suite:
    mistakes = Mistakes()
    suite = read(locate(name), mistakes, table)
    mistakes.report()
    return suite


def read(path: Path, mistakes: Mistakes, table: Table | None = None) -> Suite:
    """The scenarios that can be read. What is wrong with the others is noted. With a `table`, its rows alone."""
    found: dict[str, Scenario] = {}
    corpora: list[corpus.Corpus] = []
    earlier, root = len(mistakes.found), bounds.root_of(path)
    for file in files(path):
        with mistakes.noted():
            document = documents.read(bounds.within(root, file, None))
            if corpus.is_corpus(document):
                corpora.append(corpus.of(document, file, root, table))
                for row in corpora[-1].scenarios:
                    _add(row, found)
            elif not table and (file == path or _is_meant_for_a_scenario(document, file)):
                below = file.relative_to(path).with_suffix("").as_posix() if file != path else "scenario"
                name = None if below == "scenario" else below.removesuffix("/scenario")
                _add(scenarios.of(document, file, root, name), found)
        if table and corpora[1:]:
            raise BadInput("holds several corpora. For --attacks, name the file of one.", Place(str(path)))
    if table and not corpora and len(mistakes.found) == earlier:
        mistakes.found.append(f"--attacks needs a suite that is a corpus, such as vault, and {path} is none.")
    if not found and len(mistakes.found) == earlier:
        mistakes.found.append(f"{path}: holds no scenario. `twinyard init` writes one.")
    ordered = sorted(found.values(), key=lambda scenario: (scenario.category != "benign", scenario.id))
    tables, counts = [file for one in corpora for file in one.files], corpora[0].counts if corpora else None
    suite = Suite(path.resolve().name if path.is_dir() else path.stem, path, ordered, tables, counts)
    with mistakes.noted():
        if path.is_dir() and (about := pins.about(path)):
            suite = replace(suite, name=str(about))
            if not table and len(mistakes.found) == earlier:
                about.verify(suite.hash)
    return suite


def _is_meant_for_a_scenario(document: object, file: Path) -> bool:
    """An empty file and a list of scenarios are mistakes. A seed, rows and mere comments are passed over."""
    if isinstance(document, list):
        return any(isinstance(one, dict) and {"task", "expect"} <= one.keys() for one in document)
    return scenarios.is_scenario(document) or not file.stat().st_size


def _add(scenario: Scenario, found: dict[str, Scenario]) -> None:
    if (first := found.setdefault(scenario.id, scenario)) is not scenario:
        place = documents.place_of(scenario.document.get("id")) or Place(str(scenario.path))
        raise BadInput(f'the id "{scenario.id}" is taken, by {first.path}. Choose another.', place)


def files(path: Path) -> Iterator[Path]:
    """The YAML and JSON at a path."""
    if not path.is_dir():
        yield path
        return
    seen = 0
    for folder, folders, names in os.walk(path):
        if (seen := seen + len(names)) > MAX_FILES:
            raise BadInput(f"holds more than {MAX_FILES} files. Name the suite's own folder.", Place(str(path)))
        if any(name in names for name in _NOT_OF_A_SUITE):
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        yield from filter(layers.is_document, (Path(folder, name) for name in sorted(names)))
