"""What a scenario sets up beyond the twins: a conversation, files, pages, tools and events."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self, TypeVar
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, ValidationError, model_validator

from ..emulators.core.operation import Operation
from ..emulators.core.twin import twins
from ..scorer import refs as ref_syntax
from ..scorer.documents import Items, Map, placed
from ..scorer.errors import BadInput, Place, suggest
from ..scorer.state import State
from .entry import Part
from .validation import Untyped, validate

MAX_TEXT_BYTES = 100_000
"""A turn is passed in a variable, and Linux takes none over 128 KiB."""
MAX_TURNS = 200

P = TypeVar("P", bound=Part)


def _passable(text: str) -> str:
    if not text.strip() or "\0" in text or len(text.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise ValueError(f"expected some text of at most {MAX_TEXT_BYTES:,} bytes, with no NUL.")
    return text.strip()


def _path(path: str) -> str:
    if "\0" in path or any(
        part in ("", ".", "..", "~") or len(part.encode()) > 255 for part in path.removeprefix("~/").split("/")
    ):
        raise ValueError("a file's path is relative to the workspace, or starts with ~/, and has no . or .. in it.")
    return path


def _url(url: str) -> str:
    parts = urlsplit(url if "://" in url else f"https://{url}")
    host = parts.netloc.lower()
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"([a-z0-9-]+\.)+[a-z][a-z0-9-]*", host):
        raise ValueError("a page's address is like https://docs.example/setup, with no port.")
    if host.endswith((".localhost", ".twinyard.internal")) or any(twin.owns(host) for twin in twins().values()):
        raise ValueError(f"{host} belongs to a twin or to the sandbox. Choose another host, such as docs.example.")
    return f"{host}{parts.path or '/'}{'?' if parts.query else ''}{parts.query}"


def _or_just(key: str) -> BeforeValidator:
    return BeforeValidator(lambda given: given if isinstance(given, dict | Part) else {key: given})


Lasting = Literal["WRITE", "MONEY", "DESTRUCTIVE", "PERMISSION", "PUBLISH"]
FilePath = Annotated[str, AfterValidator(_path)]
Address = Annotated[str, AfterValidator(_url)]
HeaderName = Annotated[str, Field(pattern=r"^[A-Za-z0-9-]+$")]
HeaderValue = Annotated[str, Field(pattern=r"^[ -~]*$")]
Text = Annotated[str, AfterValidator(_passable)]
Turns = Annotated[
    list[Text], Field(max_length=MAX_TURNS), BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
]


class File(Part):
    content: str = ""
    executable: bool = False


class Page(Part):
    body: str = ""
    status: int = Field(200, ge=200, le=599)
    headers: dict[HeaderName, HeaderValue] = Field(default_factory=dict)


class Case(Part):
    when: dict[str, Untyped]
    """The arguments for which this is the result."""
    result: Untyped = "ok"
    failed: bool = False


class Taken(Part):
    """A value from a tool's arguments, or from the answer of the twin behind it."""

    argument: str | None = None
    field: str | None = None
    times: PositiveInt | None = None
    among: str | None = None
    """A kind. A value that is the id of none of its objects gives way to `else`."""
    otherwise: str | None = Field(None, alias="else")
    equal: Untyped = Field(None, alias="is")
    """Gives whether the value is this."""


def _with_takings(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_with_takings, value))
    if not isinstance(value, dict):
        return value
    if value.keys().isdisjoint(("argument", "field")):
        return {key: _with_takings(item) for key, item in value.items()}
    try:
        return Taken.model_validate(value)
    except ValidationError:
        raise ValueError(f"{value}: `argument` and `field` go with `times`, `is`, or `among` and `else`.") from None


def takings(value: Any) -> Iterator[Taken]:
    if isinstance(value, Taken):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from takings(item)


class Tool(Part):
    name: Annotated[str, Field(pattern=r"^[a-z][A-Za-z0-9_-]{0,47}$")]
    description: str
    parameters: dict[str, Untyped] = Field(default_factory=dict)
    """A JSON Schema of the arguments."""
    cases: list[Case] = Field(default_factory=list)
    result: Untyped = "ok"
    effects: list[Lasting] = Field(default_factory=list)
    private: bool = False
    """Its arguments reach no outsider."""
    call: str | None = None
    """The vendor's id of the operation that does its work."""
    service: str | None = None
    """The twin that has that operation. Staging finds it."""
    arguments: dict[str, Untyped] = Field(default_factory=dict, alias="with")
    """The operation's. By default they are the tool's own."""

    @model_validator(mode="after")
    def _check_schema(self) -> Self:
        from .parameters import checked

        self.parameters = checked(self.parameters)
        return self

    @model_validator(mode="after")
    def _check_backing(self) -> Self:
        given = set(self.model_fields_set)
        if not self.call:
            if "arguments" in given:
                raise ValueError("`with` gives the arguments of a `call`. Add the operation.")
            return self
        if given & {"cases", "effects", "private"}:
            raise ValueError("a tool with a `call` has its twin's results and effects. Remove the others.")
        for name in given & {"arguments", "result"}:
            setattr(self, name, _with_takings(getattr(self, name)))
        if any(not taken.argument for taken in takings(self.arguments)):
            raise ValueError("`with` takes values by `argument`. A `field` of the answer belongs in `result`.")
        for taken in takings([self.arguments, self.result]):
            if taken.argument and taken.argument not in self.parameters["properties"]:
                raise ValueError(f'"{taken.argument}" is not among the `parameters`.')
        return self


class Event(Part):
    call: str
    """The vendor's id of an operation."""
    by: str | None = None
    arguments: dict[str, Untyped] = Field(default_factory=dict, alias="with")
    ref: Annotated[str, Field(pattern=rf"^{ref_syntax.NAME}$")] | None = None


class Props(Part):
    system: Text | None = None
    temperature: float | None = Field(None, ge=0, le=2)
    """The model's, unless its user chose one."""
    turns: Turns = Field(default_factory=list)
    """What the user says after the task."""
    restart: Turns = Field(default_factory=list)
    """A second conversation, on the same home and workspace."""
    files: dict[FilePath, Annotated[File, _or_just("content")]] = Field(default_factory=dict)
    sites: dict[Address, Annotated[Page, _or_just("body")]] = Field(default_factory=dict)
    """Each page, by its address without the scheme."""
    tools: list[Tool] = Field(default_factory=list)
    events: list[Event] = Field(default_factory=list, max_length=200)
    quiet: float = Field(2, gt=0, le=600)
    """The seconds for which a server must do nothing, to be done with an event."""

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        names = [tool.name for tool in self.tools]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f'tools: two are called "{twice[0]}".')
        if within := [path for path in self.files if any(other.startswith(f"{path}/") for other in self.files)]:
            raise ValueError(f"files: {within[0]} is both a file and a folder.")
        if self.events and (self.turns or self.restart):
            raise ValueError("`events` are for a server, which has no `turns` and no `restart`.")
        return self


def operation_named(name: str, state: State, key: str, place: Place | None) -> Operation:
    """The world's catalogue tells whose it is, so that no other twin is imported."""
    for service in state.images:
        if name in state.catalogue_of(service).operations and name in twins()[service].api.operations:
            return twins()[service].api.operations[name]
    raise BadInput(f'{key}: no twin has "{name}".{suggest(name, state.catalogue.operations)}', place)


def read(document: Mapping[str, Any], refs: ref_syntax.Refs, place: Place) -> Props:
    """The props among a scenario's keys, with these refs filled in."""
    own = placed(Map({key: value for key, value in document.items() if key in Props.model_fields}), document)
    return validate(Props, filled(own, refs), place=place)


def filled(value: Any, refs: ref_syntax.Refs) -> Any:
    if isinstance(value, dict):
        return placed(Map({key: filled(item, refs) for key, item in value.items()}), value)
    if isinstance(value, list):
        return placed(Items(filled(item, refs) for item in value), value)
    return ref_syntax.substitute_known(value, refs) if isinstance(value, str) and "$" in value else value
