"""The file in which a user gives models names and settings."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_config_path
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PositiveInt

from ...scorer import documents
from ...scorer.errors import Place
from ...seeds.validation import validate

Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]


def _variable(name: str) -> str:
    """The error doesn't quote what may be the key itself."""
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
        raise ValueError("expected the name of the variable that holds the key, such as MY_API_KEY.")
    return name


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    model: str
    """As `--model` takes it."""
    key_variable: Annotated[str, AfterValidator(_variable)] | None = None
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    reasoning_effort: Effort | None = None
    max_output_tokens: PositiveInt | None = None


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal["1"] = "1"
    models: dict[str, Entry]


def entries(path: Path | None) -> dict[str, tuple[Entry, Place | None]]:
    """The current folder is never searched: a project's file could send the user's keys anywhere."""
    if path is None:
        named = os.environ.get("TWINYARD_MODELS")
        path = Path(named or Path(os.environ.get("TWINYARD_HOME") or user_config_path("twinyard")) / "models.yaml")
        if not named and not path.exists():
            return {}
    document = documents.read(path)
    models = validate(_File, document, place=Place(str(path))).models
    return {name: (entry, documents.place_of(document["models"][name]["model"])) for name, entry in models.items()}
