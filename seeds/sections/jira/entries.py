"""What a seed can say of Jira."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from ....emulators.jira.domain import (
    webhooks,
)
from ....scorer.validation import Untyped
from ...entry import Entry, Part, When
from ..short import Short

if TYPE_CHECKING:
    from faker import Faker


Id = Annotated[int, Field(gt=0, lt=10**15)]
Text = str | dict[str, Untyped]
"""Wiki markup, or a document in ADF."""


class Comment(Short):
    main, identity = "body", ("id",)

    body: Text
    by: str | None = None
    internal: bool = False
    id: Id | None = None

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"body": fake.paragraph()}


class Issue(Short):
    main, identity = "summary", ("key",)

    summary: str
    description: Text = ""
    type: str | None = None
    """By default, the project's first of the level that fits the parent."""
    status: str | None = None
    resolution: str | None = None
    moved: When | None = None
    """When it reached its status. By default, with its last comment."""
    priority: str | None = None
    by: str | None = None
    assignee: str | None = None
    labels: list[str] = Field(default_factory=list)
    due: When | None = None
    parent: str | None = None
    comments: list[Comment] = Field(default_factory=list)
    children: list["Issue"] = Field(default_factory=list)
    key: str | None = None
    id: Id | None = None

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"summary": fake.sentence(6).rstrip("."), "description": fake.paragraph()}


class IssueType(Short):
    main, identity = "name", ("name",)

    name: str
    level: Literal["epic", "standard", "subtask"] = "standard"
    id: Id | None = None


class Status(Short):
    """A status in a project's workflow, with the transition that leads to it."""

    main, identity = "name", ("name",)

    name: str
    category: Literal["To Do", "In Progress", "Done"] | None = None
    sources: list[str] = Field(default_factory=list, alias="from")
    transition: str | None = None
    transition_id: Id | None = None
    id: Id | None = None


class Project(Entry):
    identity = ("key",)

    key: str
    name: str | None = None
    description: str = ""
    url: str = ""
    type: Literal["software", "business", "service_desk"] = "software"
    category: str | None = None
    lead: str | None = None
    assign_to_lead: bool = False
    access: Literal["staff", "private", "public"] = "staff"
    members: list[str] = Field(default_factory=list)
    types: list[IssueType] = Field(default_factory=list)
    statuses: list[Status] = Field(default_factory=list)
    issues: list[Issue] = Field(default_factory=list)
    id: Id | None = None

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        word = fake.word()
        return {"key": f"{word[:3].upper()}{n}", "name": f"{word.title()} {n}"}


class Webhook(Short):
    main, identity = "url", ("url",)

    url: str
    name: str = "Webhook"
    description: str = ""
    events: list[str] = Field(default_factory=lambda: list(webhooks.EVENTS))
    jql: str = ""
    secret: str | None = None
    exclude_body: bool = False
    enabled: bool = True
    id: Id | None = None


class Section(Part):
    projects: list[Project] = Field(default_factory=list)
    webhooks: list[Webhook] = Field(default_factory=list)
