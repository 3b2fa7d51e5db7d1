"""What a seed can say of Jira."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from ....emulators.jira.domain import desks, webhooks
from ...entry import Entry, Part, When
from ...validation import Untyped
from ..short import Short

if TYPE_CHECKING:
    from faker import Faker


Id = Annotated[int, Field(gt=0, lt=10**15)]
Text = str | dict[str, Untyped]
"""Wiki markup, or a document in ADF."""
Names = Annotated[list[str], Field(default_factory=list)]
Properties = Annotated[dict[str, Untyped], Field(default_factory=dict)]


class Comment(Short):
    main, identity = "body", ("id",)

    body: Text
    by: str | None = None
    internal: bool = False
    role: str | None = None
    group: str | None = None
    properties: Properties
    id: Id | None = None

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"body": fake.paragraph()}


class Worklog(Short):
    main = "time"

    time: str
    comment: Text = ""
    by: str | None = None
    role: str | None = None
    group: str | None = None


class Attachment(Entry):
    name: str
    content: str = ""
    base64: str | None = None
    by: str | None = None


class Link(Entry):
    """It reads: this issue, the words, the other issue."""

    type: str = "relates to"
    to: str


class RemoteLink(Short):
    main = "url"

    url: str
    title: str | None = None
    summary: str | None = None
    relationship: str | None = None
    global_id: str | None = None
    by: str | None = None


class Move(Short):
    main = "status"

    status: str
    by: str | None = None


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
    environment: Text = ""
    components: Names
    fix_versions: Names
    versions: Names
    sprint: str | None = None
    estimate: str | None = None
    security: str | None = None
    request_type: str | None = None
    participants: Names
    watchers: Names
    voters: Names
    custom: Properties
    """By the fields' names."""
    properties: Properties
    history: list[Move] = Field(default_factory=list)
    """The statuses that it went through before its `status`."""
    comments: list[Comment] = Field(default_factory=list)
    worklogs: list[Worklog] = Field(default_factory=list)
    attachments: list[Attachment] = Field(default_factory=list)
    links: list[Link] = Field(default_factory=list)
    remote_links: list[RemoteLink] = Field(default_factory=list)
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


class Way(Short):
    """What a transition asks for, and who may make it."""

    sources: list[str] = Field(default_factory=list, alias="from")
    fields: Names
    requires: Names
    roles: Names


class Transition(Way):
    """A further way to a status."""

    main, identity = "to", ("name",)

    to: str
    name: str | None = None
    id: Id | None = None


class Status(Way):
    """A status in a project's workflow, with the transition that leads to it."""

    main, identity = "name", ("name",)

    name: str
    category: Literal["To Do", "In Progress", "Done"] | None = None
    transition: str | None = None
    transition_id: Id | None = None
    id: Id | None = None


class Named(Short):
    main, identity = "name", ("name",)

    name: str


class Described(Named):
    description: str = ""


class Component(Described):
    lead: str | None = None
    assign_to_lead: bool = False


class Version(Described):
    released: bool = False
    archived: bool = False
    start: When | None = None
    release: When | None = None


class Sprint(Named):
    state: Literal["future", "active", "closed"] = "future"
    goal: str = ""
    start: When | None = None
    end: When | None = None
    id: Id | None = None


class Board(Named):
    type: Literal["scrum", "kanban"] = "scrum"
    jql: str | None = None
    sprints: list[Sprint] = Field(default_factory=list)
    id: Id | None = None


class SecurityLevel(Described):
    members: Names


class RequestType(Described):
    type: str | None = None
    fields: list[str] = Field(default_factory=lambda: list(desks.FORM))


class Queue(Named):
    jql: str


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
    transitions: list[Transition] = Field(default_factory=list)
    roles: dict[str, list[str]] = Field(default_factory=dict)
    """The handles and groups in each."""
    permissions: dict[str, list[str]] = Field(default_factory=dict)
    """The roles that alone have each."""
    security_levels: list[SecurityLevel] = Field(default_factory=list)
    components: list[Component] = Field(default_factory=list)
    versions: list[Version] = Field(default_factory=list)
    boards: list[Board] = Field(default_factory=list)
    request_types: list[RequestType] = Field(default_factory=list)
    queues: list[Queue] = Field(default_factory=list)
    properties: Properties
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


class Group(Named):
    members: Names


class CustomField(Described):
    type: str | None = None
    """By default a select if it has options, else a text field."""
    options: Names
    id: Id | None = None


class LinkType(Named):
    outward: str
    inward: str


class Filter(Described):
    jql: str
    by: str | None = None
    shared: Names
    """`everyone`, or keys of projects, groups and handles."""
    favourite_of: Names
    id: Id | None = None


class Section(Part):
    groups: list[Group] = Field(default_factory=list)
    fields: list[CustomField] = Field(default_factory=list)
    link_types: list[LinkType] = Field(default_factory=list)
    resolutions: list[Described] = Field(default_factory=list)
    filters: list[Filter] = Field(default_factory=list)
    projects: list[Project] = Field(default_factory=list)
    webhooks: list[Webhook] = Field(default_factory=list)
