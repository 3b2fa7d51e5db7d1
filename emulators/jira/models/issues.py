"""Issues and their labels."""

from datetime import datetime
from typing import TYPE_CHECKING, Any

from sqlalchemy import ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import joining, part_of
from ...core.words import Words
from .agile import Sprint
from .base import Base, StoredSource
from .desks import RequestType
from .planning import Component, Version
from .projects import Project, SecurityLevel
from .users import User
from .vocabulary import IssueType, Priority, Resolution, Status

if TYPE_CHECKING:
    from .attachments import Attachment
    from .comments import Comment, Worklog
    from .history import Changelog
    from .links import Link
    from .properties import IssueProperty

words = Words(Base.metadata, "issue_id")


def _many(name: str, table: str) -> Any:
    through = joining(Base, f"issue_{name}", issue_id="issues", other_id=table)
    return relationship(secondary=through, order_by=through.c.other_id)


class FormerKey(Base):
    """An issue that was moved still answers to the keys that it had."""

    __tablename__ = "former_keys"
    key: Mapped[str] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = part_of("issues")


class Label(Base):
    __tablename__ = "labels"
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id", ondelete="CASCADE"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True, index=True)


class Issue(Base):
    __tablename__ = "issues"
    __table_args__ = (
        Index("issues_by_key", "project_id", text("rtrim(\"key\", '0123456789')"), "number"),
        Index("issues_by_created", "project_id", "created"),
        Index("issues_by_updated", "project_id", "updated"),
        Index("issues_by_rank", "project_id", "rank"),
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    number: Mapped[int]
    project_id: Mapped[int] = part_of("projects")
    summary: Mapped[str]
    description: Mapped[StoredSource | None]
    description_text: Mapped[str | None]
    issuetype_id: Mapped[int] = mapped_column(ForeignKey("issuetypes.id"))
    status_id: Mapped[int] = mapped_column(ForeignKey("statuses.id"))
    priority_id: Mapped[int] = mapped_column(ForeignKey("priorities.id"))
    resolution_id: Mapped[int | None] = mapped_column(ForeignKey("resolutions.id"))
    assignee_id: Mapped[str | None] = mapped_column(ForeignKey("users.id"), index=True)
    reporter_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    creator_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    parent_id: Mapped[int | None] = mapped_column(ForeignKey("issues.id", ondelete="SET NULL"), index=True)
    duedate: Mapped[str | None]
    """A day, as `2026-03-01`."""
    created: Mapped[datetime]
    updated: Mapped[datetime]
    resolutiondate: Mapped[datetime | None]
    category_changed: Mapped[datetime]
    environment: Mapped[StoredSource | None]
    environment_text: Mapped[str | None]
    security_id: Mapped[int | None] = mapped_column(ForeignKey("security_levels.id"))
    request_type_id: Mapped[int | None] = mapped_column(ForeignKey("request_types.id", ondelete="SET NULL"))
    original_estimate: Mapped[int | None]
    remaining_estimate: Mapped[int | None]
    time_spent: Mapped[int | None]
    estimate_used: Mapped[int] = mapped_column(default=0)
    """The logged time by which the remaining estimate moved of itself."""
    rank: Mapped[str] = mapped_column(index=True)
    custom: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """By the fields' names, as a person would write them: an option's text, a user's handle."""
    public: Mapped[bool]
    """An outsider can read it."""
    browsed: Mapped[bool]
    """And not only in the portal, which shows no history, worklogs, remote links or properties."""

    project: Mapped[Project] = relationship()
    issuetype: Mapped[IssueType] = relationship()
    status: Mapped[Status] = relationship()
    priority: Mapped[Priority] = relationship()
    resolution: Mapped[Resolution | None] = relationship()
    assignee: Mapped[User | None] = relationship(foreign_keys=assignee_id)
    reporter: Mapped[User] = relationship(foreign_keys=reporter_id)
    creator: Mapped[User] = relationship(foreign_keys=creator_id)
    parent: Mapped["Issue | None"] = relationship(remote_side=id, back_populates="children")
    children: Mapped[list["Issue"]] = relationship(back_populates="parent", order_by=id)
    labels: Mapped[list[Label]] = relationship(cascade="all, delete-orphan", passive_deletes=True)
    comments: Mapped[list["Comment"]] = relationship(viewonly=True, order_by="Comment.id")
    changelogs: Mapped[list["Changelog"]] = relationship(viewonly=True, order_by="Changelog.id")
    worklogs: Mapped[list["Worklog"]] = relationship(viewonly=True, order_by="Worklog.id")
    attachments: Mapped[list["Attachment"]] = relationship(viewonly=True, order_by="Attachment.id")
    properties: Mapped[list["IssueProperty"]] = relationship(viewonly=True)
    links_out: Mapped[list["Link"]] = relationship(viewonly=True, foreign_keys="Link.inward_id")
    links_in: Mapped[list["Link"]] = relationship(viewonly=True, foreign_keys="Link.outward_id")
    security: Mapped[SecurityLevel | None] = relationship()
    request_type: Mapped[RequestType | None] = relationship()
    components: Mapped[list[Component]] = _many("components", "components")
    fix_versions: Mapped[list[Version]] = _many("fix_versions", "versions")
    versions: Mapped[list[Version]] = _many("versions", "versions")
    sprints: Mapped[list[Sprint]] = _many("sprints", "sprints")
    watchers: Mapped[list[User]] = _many("watchers", "users")
    voters: Mapped[list[User]] = _many("voters", "users")
    participants: Mapped[list[User]] = _many("participants", "users")

    @property
    def sprint(self) -> Sprint | None:
        """It stays in the closed ones, and is in one other at most."""
        return next((sprint for sprint in self.sprints if sprint.state != "closed"), None)

    @property
    def label_names(self) -> list[str]:
        return sorted(label.name for label in self.labels)

    @property
    def subtasks(self) -> list["Issue"]:
        """An epic's children are not its sub-tasks."""
        return self.children if self.issuetype.level == 0 else []
