"""Projects, which GitHub calls ProjectsV2: boards of issues, with fields of their own."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import joining, part_of
from .accounts import Account
from .base import CASELESS, Base
from .issues import Issue
from .repositories import Repository


class Project(Base):
    __tablename__ = "projects"
    __table_args__ = (UniqueConstraint("owner_id", "number"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    owner_id: Mapped[int] = part_of("accounts", index=False)
    number: Mapped[int]
    title: Mapped[str]
    short_description: Mapped[str | None]
    readme: Mapped[str | None]
    public: Mapped[bool] = mapped_column(default=False)
    closed: Mapped[bool] = mapped_column(default=False)
    creator_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]
    closed_at: Mapped[datetime | None]

    owner: Mapped[Account] = relationship(foreign_keys=owner_id)
    creator: Mapped[Account] = relationship(foreign_keys=creator_id)
    repositories: Mapped[list[Repository]] = relationship(
        secondary=joining(Base, "project_repositories", project_id="projects", repository_id="repositories")
    )
    fields: Mapped[list["ProjectField"]] = relationship(
        back_populates="project", order_by="ProjectField.id", passive_deletes="all"
    )

    @property
    def full_name(self) -> str:
        return f"{self.owner.login} project {self.number}"


class ProjectField(Base):
    __tablename__ = "project_fields"

    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = part_of("projects")
    name: Mapped[str] = mapped_column(CASELESS)
    data_type: Mapped[str]
    built_in: Mapped[bool] = mapped_column(default=False)
    options: Mapped[list[Any]] = mapped_column(default=list)
    """Each has an `id` and a `name`. A select's have a `color` and a `description`, iterations their dates."""
    start_date: Mapped[str | None]
    duration: Mapped[int | None]
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    project: Mapped[Project] = relationship(back_populates="fields")


class ProjectItem(Base):
    """An issue or a pull request, or else a draft, which has a title and a body of its own."""

    __tablename__ = "project_items"

    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = part_of("projects")
    issue_id: Mapped[int | None] = part_of("issues")
    title: Mapped[str | None]
    body: Mapped[str | None]
    field_values: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """By the field's name, and an option by its name, so that a diff reads well."""
    archived: Mapped[bool] = mapped_column(default=False)
    creator_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]
    archived_at: Mapped[datetime | None]

    project: Mapped[Project] = relationship()
    issue: Mapped[Issue | None] = relationship()
    creator: Mapped[Account] = relationship()
