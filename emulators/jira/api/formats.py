"""How Jira writes links, documents and lists of names."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BeforeValidator

from ...core import Call
from ..declaration import api
from ..domain import documents
from ..domain.documents import adf
from ..errors import BadFields
from ..models import Issue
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


def document(call: Call, source: Source | None) -> Source | None:
    if source is None:
        return None
    return documents.as_adf(source) if speaks_adf(call) else documents.as_wiki(source)


def source(call: Call, value: Any, field: str) -> Source | None:
    """A document in the form that this version takes."""
    if value is not None and speaks_adf(call) and not adf.is_document(value):
        raise BadFields(**{field: "Operation value must be an Atlassian Document (see the Atlassian Document Format)"})
    if value is not None and not speaks_adf(call) and not isinstance(value, str):
        raise BadFields(**{field: "Operation value must be a string"})
    sent: Source | None = value
    return sent


def day(value: Any, field: str) -> date | None:
    if value in (None, ""):
        return None
    if isinstance(value, str) and value[4:5] == "-" and value[10:11] in ("", "T", " "):
        with suppress(ValueError):
            return date.fromisoformat(value[:10])
    raise BadFields(**{field: f"Error parsing date string: {value}"})


def named(value: Any, *keys: str) -> str | None:
    """The first of the keys that an object such as `{"name": "High"}` has."""
    found = (value[key] for key in keys if isinstance(value, dict) and isinstance(value.get(key), str | int))
    return next(map(str, found), None)


def present(**values: Any) -> dict[str, Any]:
    """Jira leaves most keys out where they have no value."""
    return {name: value for name, value in values.items() if value not in (None, "", {})}


def identity(call: Call, issue: Issue) -> dict[str, Any]:
    return {"id": str(issue.id), "self": link(call, f"issue/{issue.id}"), "key": issue.key}


def relative(call: Call, issue: Issue) -> dict[str, Any]:
    """An issue as another shows it."""
    return identity(call, issue) | {
        "fields": {name: getattr(issue, name) for name in ("summary", "status", "priority", "issuetype")}
    }
