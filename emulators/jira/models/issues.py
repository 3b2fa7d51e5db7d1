"""Issues and their labels."""

from datetime import datetime
from typing import TYPE_CHECKING

from sqlalchemy import ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Base, StoredSource
from .projects import Project
from .users import User
from .vocabulary import IssueType, Priority, Resolution, Status

if TYPE_CHECKING:
    from .comments import Comment
    from .history import Changelog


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
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    number: Mapped[int]
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id", ondelete="CASCADE"), index=True)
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

    @property
    def label_names(self) -> list[str]:
        return sorted(label.name for label in self.labels)

    @property
    def subtasks(self) -> list["Issue"]:
        """An epic's children are not its sub-tasks."""
        return self.children if self.issuetype.level == 0 else []
