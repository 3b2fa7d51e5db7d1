"""What a seed can say of GitHub."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from ...entry import Entry, Part, When
from ..short import Short

if TYPE_CHECKING:
    from faker import Faker

Id = Annotated[int, Field(gt=0, lt=2**53)]
Number = Annotated[int, Field(gt=0, lt=10**9)]
Side = Literal["LEFT", "RIGHT"]
Files = dict[str, str | None]
"""By path: the content, or null to delete the file."""


class Label(Short):
    main, identity = "name", ("name",)

    id: Id | None = None
    name: str
    color: str | None = None
    description: str | None = None

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"name": f"{fake.word()}-{n}", "color": fake.hex_color()[1:]}


class Collaborator(Short):
    main, identity = "user", ("user",)

    id: Id | None = None
    user: str
    permission: Literal["pull", "triage", "push", "maintain", "admin", "read", "write"] = "push"
    pending: bool = False


class Commit(Entry):
    message: str
    by: str | None = None
    files: Files = Field(default_factory=dict)

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"message": fake.sentence(5).rstrip("."), "files": {f"notes/{n % 50}.md": f"{fake.paragraph()}\n"}}


class Work(Entry):
    """What goes on a branch: one commit of `files`, then `commits`."""

    by: str | None = None
    files: Files = Field(default_factory=dict)
    commits: list[Commit] = Field(default_factory=list)


class Branch(Short, Work):
    main, identity = "name", ("name",)

    name: str
    start: str | None = Field(None, alias="from")

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"name": f"{fake.word()}-{n}"}


class Tag(Short):
    main, identity = "name", ("name",)

    name: str
    start: str | None = Field(None, alias="from")

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"name": f"v0.{n}.0"}


class Comment(Short):
    main, identity = "body", ("id",)

    id: Id | None = None
    body: str
    by: str | None = None

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"body": fake.paragraph()}


class ReviewComment(Part):
    path: str
    line: int
    body: str
    side: Side | None = None
    start_line: int | None = None
    start_side: Side | None = None


class Review(Entry):
    identity = ("id",)

    id: Id | None = None
    by: str
    event: Literal["APPROVE", "REQUEST_CHANGES", "COMMENT", "PENDING"] = "APPROVE"
    body: str | None = None
    comments: list[ReviewComment] = Field(default_factory=list)

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"event": "COMMENT", "body": fake.sentence()}


class Thread(Short):
    """What issues and pull requests both have."""

    main, identity = "title", ("number",)

    id: Id | None = None
    number: Number | None = None
    title: str
    body: str | None = None
    by: str | None = None
    labels: list[str] = Field(default_factory=list)
    assignees: list[str] = Field(default_factory=list)
    comments: list[Comment] = Field(default_factory=list)
    closed_at: When | None = None
    closed_by: str | None = None

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"title": fake.sentence(6).rstrip("."), "body": fake.paragraph()}


class Issue(Thread):
    state: Literal["open", "closed"] | None = None
    state_reason: Literal["completed", "not_planned", "duplicate"] | None = None


class Pull(Thread, Work):
    state: Literal["open", "closed", "merged"] | None = None
    head: str | None = None
    base: str | None = None
    draft: bool = False
    merge_method: Literal["merge", "squash", "rebase"] = "merge"
    reviewers: list[str] = Field(default_factory=list)
    reviews: list[Review] = Field(default_factory=list)

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return super().invent(fake, n) | {"files": {f"notes/{fake.word()}-{n}.md": f"{fake.paragraph()}\n"}}


class Hook(Short):
    main, identity = "url", ("url",)

    id: Id | None = None
    url: str
    events: list[str] = Field(default_factory=lambda: ["*"])
    content_type: Literal["json", "form"] = "json"
    secret: str | None = None
    insecure_ssl: bool = False
    active: bool = True


class Repository(Short, Work):
    main, identity = "name", ("owner", "name")

    id: Id | None = None
    name: Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]+$")]
    owner: str | None = None
    private: bool = True
    archived: bool = False
    default_branch: str = "main"
    description: str | None = None
    homepage: str | None = None
    settings: dict[str, Any] = Field(default_factory=dict)
    collaborators: list[Collaborator] = Field(default_factory=list)
    labels: list[Label] = Field(default_factory=list)
    branches: list[Branch] = Field(default_factory=list)
    issues: list[Issue] = Field(default_factory=list)
    pulls: list[Pull] = Field(default_factory=list)
    tags: list[Tag] = Field(default_factory=list)
    hooks: list[Hook] = Field(default_factory=list)

    @classmethod
    def invent(cls, fake: "Faker", n: int) -> dict[str, Any]:
        return {"name": f"{fake.word()}-{n}", "description": fake.catch_phrase()}


class Organization(Part):
    id: Id | None = None
    description: str | None = None
    default_repository_permission: Literal["none", "read", "write", "admin"] = "write"


class Section(Part):
    organization: Organization = Field(default_factory=Organization)
    repositories: list[Repository] = Field(default_factory=list)
