"""Deployments, and what became of them."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .accounts import Account
from .base import Base
from .repositories import Repository


class Deployment(Base):
    __tablename__ = "deployments"

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories")
    ref: Mapped[str]
    sha: Mapped[str]
    task: Mapped[str]
    original_environment: Mapped[str]
    environment: Mapped[str]
    state: Mapped[str | None]
    """That of its last status."""
    description: Mapped[str | None]
    payload: Mapped[dict[str, Any]]
    transient_environment: Mapped[bool]
    production_environment: Mapped[bool]
    creator_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()
    creator: Mapped[Account] = relationship(lazy="joined", innerjoin=True)


class DeploymentStatus(Base):
    __tablename__ = "deployment_statuses"

    id: Mapped[int] = mapped_column(primary_key=True)
    deployment_id: Mapped[int] = part_of("deployments")
    state: Mapped[str]
    description: Mapped[str]
    environment: Mapped[str]
    environment_url: Mapped[str]
    log_url: Mapped[str]
    automatic: Mapped[bool] = mapped_column(default=False)
    """A later deployment's success made it."""
    creator_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    created_at: Mapped[datetime]

    deployment: Mapped[Deployment] = relationship()
    creator: Mapped[Account] = relationship(lazy="joined", innerjoin=True)
