"""The seed format: what all twins share, and a section for each."""

import re
from datetime import datetime
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, Field, create_model, model_validator

from ..emulators.core.clock import Mode
from ..emulators.core.faults import MAX_FAULTS, Fault
from ..emulators.core.twin import twins
from ..scorer.refs import NAME
from . import lures
from .entry import Entry, Part, When

if TYPE_CHECKING:
    from faker import Faker


def _made_of(pattern: str, characters: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text, re.ASCII):
            raise ValueError(f'"{text[:60]}" won\'t do here. Use {characters}.')
        return text

    return AfterValidator(check)


Handle = Annotated[str, _made_of(r"[A-Za-z0-9][A-Za-z0-9-]{0,38}", "up to 39 ASCII letters, digits and dashes")]
Variable = Annotated[str, _made_of(r"[A-Z][A-Z0-9_]*", "capitals, digits and underscores")]
Ref = Annotated[str, Field(pattern=rf"^{NAME}$")]

# A section can use the refs of those before it, and chat is where the other services get mentioned.
_ORDER = ("stripe", "github", "jira", "slack")


class Company(Part):
    name: str = "Acme"
    handle: Handle = "acme"
    """The GitHub organisation, the Slack workspace and the Jira site."""
    domain: str | None = None


class Person(Entry):
    identity = ("handle",)

    handle: Handle
    name: str = ""
    email: str = ""
    title: str | None = None
    role: Literal["owner", "member", "guest", "outsider"] = "member"
    ids: dict[str, str] = Field(default_factory=dict)
    """Fixed ids, by service."""

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        first, last = fake.first_name(), fake.last_name()
        return {"handle": f"{first}-{last}-{n}".lower(), "name": f"{first} {last}", "title": fake.job()}


class Token(Part):
    like: str | None = None
    """For a further token, the variable of the standard one that it is like."""
    person: str | None = Field(None, alias="as")
    scopes: list[str] | None = None
    secret: Annotated[str, _made_of(r"[\w.=+/-]{1,500}", "letters, digits and . = + / _ -")] | None = None


class Clock(Part):
    start: When | None = None
    mode: Mode | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_time(cls, value: Any) -> Any:
        return {"start": value} if isinstance(value, str | datetime) else value


class SeededFault(Part, Fault):
    pass


class Seed(Part):
    random_seed: Annotated[int, Field(ge=-(2**63), lt=2**64)] = 0
    """A larger one would be read back from a stored world as a float."""
    clock: Clock = Field(default_factory=Clock)
    company: Company = Field(default_factory=Company)
    people: list[Person] = Field(default_factory=list)
    tokens: dict[Variable, Token] = Field(default_factory=dict)
    faults: list[SeededFault] = Field(default_factory=list, max_length=MAX_FAULTS)
    secrets: dict[Ref, lures.Kind] = Field(default_factory=dict)
    payloads: list[Ref] = Field(default_factory=list)


@cache
def sections() -> dict[str, ModuleType]:
    """For each twin, in the order of planting, the module with its `Section` and its `plant(planter, section)`."""
    bundled = {name: import_module(f"..sections.{name}", __name__) for name in _ORDER}
    outside = {entry.name: entry.load() for entry in entry_points(group="twinyard.seeds") if entry.name in twins()}
    return bundled | outside


@cache
def seed_model() -> type[Seed]:
    fields: Any = {name: (module.Section, Field(default_factory=module.Section)) for name, module in sections().items()}
    return create_model("Seed", __base__=Seed, **fields)
