"""Finding a harness's final answer in what it printed."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

import orjson
from pydantic import BaseModel, ConfigDict, model_validator

from ...seeds.validation import Untyped


class Answer(BaseModel):
    """All of the output or, for JSON and JSON Lines, a `field` of the last value that `where` matches."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    field: str | None = None
    where: dict[str, Untyped] = {}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.where and self.field is None:
            raise ValueError("`where` needs a `field`, which holds the answer.")
        return self

    def find(self, output: str) -> str:
        """Output that holds no answer gives none: a tool's result in it must not pass for what the agent said."""
        if self.field is None:
            return output
        for value in _last_first(output):
            text = _at(value, self.field)
            if isinstance(text, str) and all(_at(value, path) == wanted for path, wanted in self.where.items()):
                return text
        return ""


def _last_first(output: str) -> Iterator[Any]:
    for text in (output, *reversed(output.split("\n"))):
        with suppress(orjson.JSONDecodeError):
            yield orjson.loads(text)


def _at(value: Any, path: str) -> Any:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value
