"""How Jira writes links, times, documents and lists of names."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BeforeValidator

from ...core import Call
from ..declaration import api
from ..domain import documents
from ..models.base import Source

T = TypeVar("T")


def _split(given: Any) -> Any:
    parts = [] if given is None else given if isinstance(given, list) else [given]
    if not all(isinstance(part, str) for part in parts):
        return given
    return [name for part in parts for name in map(str.strip, part.split(",")) if name]


Names = Annotated[tuple[str, ...], BeforeValidator(_split)]
"""Given with commas between them, by repeating the parameter, or as an array."""


@dataclass
class Created(Generic[T]):
    """What a create answers with, in place of the whole object of type T."""

    id: int | str
    key: str
    path: str


@api.renders(Created)
def render_created(call: Call, created: Created[Any]) -> dict[str, Any]:
    return {"id": created.id, "key": created.key, "self": link(call, created.path)}


def speaks_adf(call: Call) -> bool:
    """`latest` is version 2."""
    return call.arguments.get("version") == "3"


def link(call: Call, path: str) -> str:
    return f"{call.base_url}/rest/api/{3 if speaks_adf(call) else 2}/{path}"


def time(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds")[:23] + "+0000" if moment else None


def document(call: Call, source: Source | None) -> Source | None:
    if source is None:
        return None
    return documents.as_adf(source) if speaks_adf(call) else documents.as_wiki(source)
