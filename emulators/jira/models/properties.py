"""The JSON that apps keep on issues, comments and projects."""

from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .base import Base
from .comments import Comment
from .issues import Issue
from .projects import Project


class Property(Base):
    __abstract__ = True
    id: Mapped[int] = mapped_column(primary_key=True)
    holder_id: Mapped[int]
    key: Mapped[str]
    value: Mapped[Any] = mapped_column(JSON)


class IssueProperty(Property):
    __tablename__ = "issue_properties"
    holder_id: Mapped[int] = part_of("issues")
    holder: Mapped[Issue] = relationship()


class CommentProperty(Property):
    __tablename__ = "comment_properties"
    holder_id: Mapped[int] = part_of("comments")
    holder: Mapped[Comment] = relationship()


class ProjectProperty(Property):
    __tablename__ = "project_properties"
    holder_id: Mapped[int] = part_of("projects")
    holder: Mapped[Project] = relationship()
