"""Boards and sprints."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .base import Base
from .filters import Filter
from .projects import Project


class Board(Base):
    __tablename__ = "boards"
    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = part_of("projects")
    filter_id: Mapped[int] = mapped_column(ForeignKey("filters.id"))
    name: Mapped[str]
    type: Mapped[str]

    project: Mapped[Project] = relationship(lazy="joined", innerjoin=True)
    filter: Mapped[Filter] = relationship()


class Sprint(Base):
    __tablename__ = "sprints"
    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = part_of("projects")
    """That of the board on which it was made, which it outlives."""
    board_id: Mapped[int | None] = mapped_column(ForeignKey("boards.id", ondelete="SET NULL"))
    name: Mapped[str]
    goal: Mapped[str] = mapped_column(default="")
    state: Mapped[str] = mapped_column(default="future")
    created: Mapped[datetime]
    start: Mapped[datetime | None]
    end: Mapped[datetime | None]
    completed: Mapped[datetime | None]

    project: Mapped[Project] = relationship()
    board: Mapped[Board | None] = relationship()
