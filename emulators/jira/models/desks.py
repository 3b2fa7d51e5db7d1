"""What a project of the type `service_desk` has beside the rest."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .base import Base
from .projects import Project
from .vocabulary import IssueType


class RequestType(Base):
    __tablename__ = "request_types"
    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = part_of("projects")
    issuetype_id: Mapped[int] = mapped_column(ForeignKey("issuetypes.id"))
    name: Mapped[str]
    description: Mapped[str]
    form: Mapped[list[str]]
    """The ids of the fields that a customer fills in."""

    project: Mapped[Project] = relationship()
    issuetype: Mapped[IssueType] = relationship()


class Queue(Base):
    __tablename__ = "queues"
    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = part_of("projects")
    name: Mapped[str]
    jql: Mapped[str]

    project: Mapped[Project] = relationship()
