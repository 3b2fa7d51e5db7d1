"""A project's components and versions."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .base import Base
from .projects import Project
from .users import User


class Component(Base):
    __tablename__ = "components"
    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = part_of("projects")
    name: Mapped[str]
    description: Mapped[str] = mapped_column(default="")
    lead_id: Mapped[str | None] = mapped_column(ForeignKey("users.id"))
    assignee_type: Mapped[str] = mapped_column(default="PROJECT_DEFAULT")

    project: Mapped[Project] = relationship()
    lead: Mapped[User | None] = relationship()


class Version(Base):
    __tablename__ = "versions"
    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = part_of("projects")
    name: Mapped[str]
    description: Mapped[str] = mapped_column(default="")
    released: Mapped[bool] = mapped_column(default=False)
    archived: Mapped[bool] = mapped_column(default=False)
    start_date: Mapped[str | None]
    release_date: Mapped[str | None]

    project: Mapped[Project] = relationship()
