"""The image that an agent runs in: found, pulled or built, prepared by `--setup`, and looked over."""

import hashlib
import io
import json
import os
import re
import tarfile
import tempfile
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import docker
from docker.errors import APIError
from filelock import FileLock

from ....scorer.errors import BadInput, MachineError
from ....seeds import cache
from .. import privacy, quarters, trust
from ..agent import Agent
from ..globbing import matches
from ..inside import survey
from . import engine

DOCKERFILE = Path(__file__).with_name("Dockerfile")
_NAME = re.compile(r"[A-Za-z0-9][\w.:/@-]{0,400}", re.ASCII)
_MANIFESTS = ("requirements*", "pyproject.toml", "setup.*", "package.json", "*lock*", "go.mod", "Gemfile", "Cargo.toml")
_OLDEST_PYTHON = [3, 9]
_MAX_SURVEY = 2**24
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


@dataclass(frozen=True)
class Image:
    id: str
    variables: dict[str, str]
    volumes: list[str]
    python: str
    programs: frozenset[str]
    found: list[Path]
    """Its lists of trusted authorities, and the checks and solutions of a twinyard that is installed in it."""


def own_name() -> str:
    """The tag of twinyard's own image, which changes with its Dockerfile."""
    return f"twinyard-agent:{_digest([DOCKERFILE.read_bytes()])}"


class Images:
    def __init__(self, api: docker.APIClient, notify: Callable[[str], None]) -> None:
        self._api, self._notify = api, notify
        self._known: dict[tuple[object, ...], Image] = {}

    def of(self, agent: Agent) -> Image:
        key = (agent.image, agent.setup, agent.setup and privacy.workspace_of(agent))
        if key not in self._known:
            folder = cache.folder() / "images"
            folder.mkdir(parents=True, exist_ok=True)
            # Workers that start together wait for one build.
            with FileLock(folder / "lock"), engine.asking("prepare the image"):
                details = self._named(agent.image) if agent.image else self._own()
                if agent.setup:
                    details = self._prepared(details["Id"], agent.setup, agent)
                self._known[key] = self._surveyed(details, folder)
        return self._known[key]

    def find(self, name: str) -> dict[str, Any] | None:
        return engine.inspect(self._api, name)

    def _built(self, name: str) -> dict[str, Any]:
        if details := self.find(name):
            return details
        raise MachineError(f"Docker broke off while it built {name}.")

    def _named(self, name: str) -> dict[str, Any]:
        if not _NAME.fullmatch(name) or ".." in name:
            raise BadInput(f"--image {name[:80]!r} is not an image's name, such as python:3.12-slim.")
        if details := self.find(name):
            return details
        self._notify(f"Pulling the image {name}.")
        try:
            failure = _failure(self._api.pull(name, stream=True, decode=True))
        except APIError as error:
            failure = str(error.explanation)
        if details := self.find(name):
            return details
        raise BadInput(f"--image {name} is not on this machine, and could not be pulled: {failure}")

    def _own(self) -> dict[str, Any]:
        if not self.find(name := own_name()):
            self._notify(f"Building the image {name}. This takes a few minutes, once.")
            if failure := self._build(name, DOCKERFILE.read_text()):
                raise MachineError(f"The agent's image could not be built. --image names another.\n{failure}")
        return self._built(name)

    def _prepared(self, base: str, setup: str, agent: Agent) -> dict[str, Any]:
        """The command runs as root, in a copy of the workspace at the path where the agent will have its own.

        Of that copy only node_modules is kept, at the root, where Node finds it from any folder.
        """
        source = privacy.workspace_of(agent)
        place = str(source or quarters.WORKSPACE)
        name = f"twinyard-setup:{_digest([base.encode(), setup.encode(), place.encode(), *_inputs(source, setup)])}"
        if not self.find(name):
            self._notify(f"Preparing the image {name} with --setup. It is kept for the next time.")
            tidy = '[ ! -d "$0/node_modules" ] || { rm -rf /node_modules && mv "$0/node_modules" /; } && rm -rf "$0"'
            script = f'mkdir -p "$0" && cp -a /setup/. "$0" && (cd "$0" && sh -c "$1") && {{ {tidy} /setup; }}'
            run = json.dumps(["/bin/sh", "-c", script, place, setup])
            with quarters.prepare(agent, defaultdict(str), lambda notice: None, certificate=None) as copy:
                dockerfile = f"FROM {base}\nUSER 0:0\nCOPY workspace /setup\nRUN {run}\n"
                if failure := self._build(name, dockerfile, copy.workspace):
                    raise BadInput(f"--setup failed:\n{failure}")
        return self._built(name)

    def _build(self, name: str, dockerfile: str, workspace: Path | None = None) -> str | None:
        """The end of the log, if it fails. The engine gives a build up when whoever asked for it has gone."""
        with tempfile.TemporaryFile() as context:
            _pack(context, dockerfile, workspace)
            log = self._api.build(fileobj=context, custom_context=True, tag=name, rm=True, forcerm=True, decode=True)
            return _failure(log)

    def _surveyed(self, details: dict[str, Any], folder: Path) -> Image:
        script, endings = Path(survey.__file__).read_text(), [*trust.ENDINGS, *privacy.ENDINGS]
        kept = folder / f"{_digest(text.encode() for text in (details['Id'], script, *endings))}.json"
        if not kept.exists():
            cure = "Name another with --image, or install it with --setup."
            try:
                command = ["python3", "-I", "-c", script, *endings]
                with engine.running(self._api, details["Id"], command, cap_add=["DAC_OVERRIDE"]) as attached:
                    if not (said := attached.read(_MAX_SURVEY)).endswith(b"}\n"):
                        raise MachineError(attached.complaint)
            except MachineError as error:
                raise MachineError(f"The sandbox needs an image in which python3 runs. {cure}\n{error}") from None
            if json.loads(said)["version"] < _OLDEST_PYTHON:
                raise BadInput(f"The sandbox needs an image with Python 3.9 or later. {cure}")
            kept.with_suffix(".new").write_bytes(said)
            kept.with_suffix(".new").replace(kept)
        seen, config = json.loads(kept.read_bytes()), details.get("Config") or {}
        variables = dict(setting.partition("=")[::2] for setting in config.get("Env") or ())
        volumes, programs = list(config.get("Volumes") or ()), frozenset(seen["programs"])
        return Image(details["Id"], variables, volumes, seen["python"], programs, list(map(Path, seen["found"])))


def _inputs(source: Path | None, setup: str) -> Iterator[bytes]:
    """The files whose change calls for a new setup: the lists of dependencies, and those that the command names."""
    if source:
        named = (source / word for word in re.findall(r"[\w./-]{1,200}", setup) if not word.startswith("/"))
        for path in sorted({*matches(source, *_MANIFESTS), *named}):
            if path.is_file() and os.access(path, os.R_OK):
                yield from (os.fsencode(path), path.read_bytes())


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:16]


def _pack(context: IO[bytes], dockerfile: str, workspace: Path | None) -> None:
    with tarfile.open(fileobj=context, mode="w") as archive:
        entry = tarfile.TarInfo("Dockerfile")
        entry.size = len(text := dockerfile.encode())
        archive.addfile(entry, io.BytesIO(text))
        if workspace:
            archive.add(workspace, "workspace")
    context.seek(0)


def _failure(log: Iterable[dict[str, Any]]) -> str | None:
    last: deque[str] = deque(maxlen=20)
    for event in log:
        last.extend(filter(None, _COLOUR.sub("", event.get("stream", "")).splitlines()))
        if "error" in event:
            return "\n".join([*last, event["error"].strip()])
    return None
