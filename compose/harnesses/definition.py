"""The short file that describes a harness. The bundled ones are written in it too."""

import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from ...proxy.gateway.protocols import Name
from ...scorer import documents
from ...scorer.errors import Place, suggest
from ...scorer.files import FORMAT
from ...seeds.validation import Untyped, validate
from .answers import Answer

PLACEHOLDER = re.compile(r"\$\{([a-z_]+)\}")
PLACEHOLDERS = ("model", "model_url", "key", "mcp_url", "system", "task", "here")


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, Mapping | list | tuple):
        for part in value.items() if isinstance(value, Mapping) else value:
            yield from _leaves(part)
    else:
        yield value


def _placeholders(value: Any) -> list[str]:
    return [name for leaf in _leaves(value) if isinstance(leaf, str) for name in PLACEHOLDER.findall(leaf)]


def _known(value: Any) -> Any:
    for name in _placeholders(value):
        if name not in PLACEHOLDERS:
            raise ValueError(f"${{{name}}} is not a placeholder.{suggest(name, PLACEHOLDERS)}")
    return value


def _standing_alone(words: list[str]) -> list[str]:
    if set(_placeholders(words)) - {"here"}:
        raise ValueError("it runs before any episode, and so can hold only ${here}.")
    return words


def _split(value: Any) -> Any:
    return shlex.split(value) if isinstance(value, str) else value


def _in_home(path: str) -> str:
    if not path.startswith("~/") or ".." in PurePosixPath(path).parts or path.endswith("/"):
        raise ValueError(f'"{path}" is not a file in the home. Write ~/FOLDER/NAME.')
    return path


def _name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][\w.@+-]{0,63}", name):
        raise ValueError("a name is up to 64 letters, digits, dots, dashes and underscores.")
    return name


def _format(number: int) -> int:
    if number != FORMAT:
        raise ValueError(f"this twinyard reads format {FORMAT}.")
    return number


def _one_host(host: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9.-]*", host):
        raise ValueError("name one host, in lower case, with no scheme or *.")
    return host


def _narrow(path: str) -> str:
    if not re.match(r"/[^*?\[]|/$", path):
        raise ValueError("a path starts with / and a fixed part, so that the rule can't hide what the agent does.")
    return path


Words = Annotated[list[str], BeforeValidator(_split), AfterValidator(_known)]
"""Text is split as a shell would before placeholders are filled, so that what fills one is never syntax."""


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Rule(_Strict):
    """A request that the harness makes by itself."""

    host: Annotated[str, AfterValidator(_one_host)]
    method: Annotated[str, AfterValidator(str.upper)] = "GET"
    path: Annotated[str, AfterValidator(_narrow)]
    why: str


class _Settings(_Strict):
    env: Annotated[dict[str, str], AfterValidator(_known)] = {}
    files: Annotated[dict[Annotated[str, AfterValidator(_in_home)], Untyped], AfterValidator(_known)] = {}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if "task" in _placeholders([self.env, self.files]):
            raise ValueError("${task} can stand only in a command's arguments.")
        for path, content in self.files.items():
            if not isinstance(content, str) and not (isinstance(content, dict) and path.endswith((".json", ".toml"))):
                raise ValueError(f"{path} must be text. Only a .json or .toml file can be given as a mapping.")
            if path.endswith(".toml") and None in _leaves(content):
                raise ValueError(f"{path}: TOML has no null. Leave the key out.")
        return self


class Addition(_Settings):
    """What the harness is given as well, where a scenario calls for it."""

    arguments: Words = []


class Definition(_Settings):
    format: Annotated[int, AfterValidator(_format)]
    name: Annotated[str, AfterValidator(_name)]
    description: str = ""
    install: str | None = None
    version: Annotated[Words, AfterValidator(_standing_alone)] = []
    protocol: Name | None = None
    command: Annotated[Words, Field(min_length=1)]
    mounts: list[str] = []
    system: Addition | None = None
    tools: Addition | None = None
    resume: Words | None = None
    answer: Answer = Answer()
    state: list[str] = []
    guarded: list[str] = []
    background: list[Rule] = []


def read(path: Path) -> Definition:
    return validate(Definition, documents.read(path), place=Place(str(path)))
