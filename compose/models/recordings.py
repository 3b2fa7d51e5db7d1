"""The file recording.jsonl of an episode, and the model that replays such files."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from ...proxy.gateway.conversation import Json
from ...proxy.gateway.protocols import Name
from ...scorer.errors import BadInput, Place
from .model import Model

FILE = "recording.jsonl"

M = TypeVar("M", bound=BaseModel)


class _Head(BaseModel):
    """The first line: what the agent knew of its model and its world, which a replay must show it again."""

    format: Literal[1]
    episode: str | None
    clock: datetime
    id: str | None
    speaks: tuple[Name, ...]
    key_variables: tuple[str, ...]
    host: str | None


class _Line(BaseModel):
    format: Literal[1]
    prompt: str
    steps: list[str]
    answer: dict[str, Any]


@dataclass(frozen=True)
class Recordings:
    files: Mapping[str | None, Path]
    """By the name of the episode."""
    digest: str
    clock: datetime
    """When the recorded worlds started."""

    def lines(self, episode: str | None) -> list[Json]:
        """An episode that was recorded alone, or is replayed alone, needs no name."""
        alone = len(self.files) == 1 and (episode is None or None in self.files)
        path = next(iter(self.files.values())) if alone else self.files.get(episode)
        if path is None:
            return []
        lines = path.read_bytes().splitlines()[1:]
        return [_read(_Line, line, Place(str(path), number)).model_dump() for number, line in enumerate(lines, 2)]


def head(model: Model, episode: str | None, clock: datetime) -> Json:
    known = {name: getattr(model, name) for name in ("id", "speaks", "key_variables", "host")}
    return _Head(format=1, episode=episode, clock=clock, **known).model_dump()


def replayed(name: str, folder: Path) -> Model:
    """The model that gives the answers of an episode, or of all those under a folder."""
    paths = [folder] if folder.is_file() else sorted(folder.rglob(FILE))
    if not paths:
        raise BadInput(
            f"--model {name}: {folder} holds no {FILE}. Name the folder of an episode or a run with a model."
        )
    files: dict[str | None, Path] = {}
    digest, models = hashlib.sha256(), set()
    for path in paths:
        digest.update(content := path.read_bytes())
        first = _read(_Head, content.partition(b"\n")[0], Place(str(path), 1))
        models.add((first.id, first.speaks))
        if files.setdefault(first.episode, path) != path or len(models) > 1:
            raise BadInput(f"--model {name}: it holds several models or runs, as {path} shows. Name the folder of one.")
    recordings = Recordings(files, digest.hexdigest(), first.clock)
    return Model(name, first.id, "", first.speaks, first.key_variables, first.host, recordings=recordings)


def _read(shape: type[M], line: bytes, place: Place) -> M:
    try:
        return shape.model_validate_json(line)
    except ValidationError:
        raise BadInput("is damaged, or was recorded by a newer twinyard.", place) from None
