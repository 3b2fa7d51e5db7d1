"""What CI says of commits: statuses, and check runs in their suites."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .accounts import Account
from .base import Base
from .repositories import Repository


class Status(Base):
    __tablename__ = "statuses"
    __table_args__ = (Index("statuses_by_commit", "repository_id", "sha"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    sha: Mapped[str]
    context: Mapped[str]
    state: Mapped[str]
    description: Mapped[str | None]
    target_url: Mapped[str | None]
    creator_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    created_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()
    creator: Mapped[Account] = relationship(lazy="joined", innerjoin=True)


class CheckSuite(Base):
    """One app's runs on one commit."""

    __tablename__ = "check_suites"
    __table_args__ = (UniqueConstraint("repository_id", "head_sha", "app"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    head_sha: Mapped[str]
    head_branch: Mapped[str | None]
    app: Mapped[str]
    """Its slug."""
    rerequests: Mapped[int] = mapped_column(default=0)
    waiting: Mapped[bool] = mapped_column(default=False)
    """It was asked for again, and its app has not answered yet."""
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()
    runs: Mapped[list["CheckRun"]] = relationship(back_populates="suite", order_by="CheckRun.id", passive_deletes="all")


class CheckRun(Base):
    __tablename__ = "check_runs"

    id: Mapped[int] = mapped_column(primary_key=True)
    suite_id: Mapped[int] = part_of("check_suites")
    name: Mapped[str]
    status: Mapped[str] = mapped_column(default="queued")
    conclusion: Mapped[str | None]
    details_url: Mapped[str | None]
    external_id: Mapped[str] = mapped_column(default="")
    title: Mapped[str | None]
    summary: Mapped[str | None]
    text: Mapped[str | None]
    annotations: Mapped[list[Any]] = mapped_column(default=list)
    images: Mapped[list[Any]] = mapped_column(default=list)
    actions: Mapped[list[Any]] = mapped_column(default=list)
    of_job: Mapped[bool] = mapped_column(default=False)
    """It stands for a job of a workflow's run."""
    started_at: Mapped[datetime]
    completed_at: Mapped[datetime | None]

    suite: Mapped[CheckSuite] = relationship(back_populates="runs")
