"""Actions: workflows, their runs, and what those are given."""

from datetime import datetime
from typing import Any

from sqlalchemy import Computed, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import joining, part_of
from .accounts import Account
from .base import CASELESS, Base
from .checks import CheckRun
from .repositories import Repository
from .teams import Team


class Workflow(Base):
    __tablename__ = "workflows"
    __table_args__ = (UniqueConstraint("repository_id", "path"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    path: Mapped[str]
    name: Mapped[str]
    state: Mapped[str] = mapped_column(default="active")
    deleted: Mapped[bool] = mapped_column(default=False)
    """The default branch no longer has its file."""
    concludes: Mapped[str | None]
    """How the seed says that a new run ends. Without it, one stays queued."""
    log: Mapped[str | None]
    """What the jobs of such a run print."""
    last_run: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()


class Run(Base):
    __tablename__ = "runs"

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories")
    workflow_id: Mapped[int] = part_of("workflows")
    check_suite_id: Mapped[int]
    run_number: Mapped[int]
    run_attempt: Mapped[int] = mapped_column(default=1)
    event: Mapped[str]
    display_title: Mapped[str]
    head_branch: Mapped[str]
    head_sha: Mapped[str]
    inputs: Mapped[dict[str, Any]]
    status: Mapped[str] = mapped_column(default="queued")
    conclusion: Mapped[str | None]
    logs_deleted: Mapped[bool] = mapped_column(default=False)
    actor_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    triggering_actor_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    created_at: Mapped[datetime]
    run_started_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()
    workflow: Mapped[Workflow] = relationship()
    actor: Mapped[Account] = relationship(foreign_keys=actor_id)
    triggering_actor: Mapped[Account] = relationship(foreign_keys=triggering_actor_id)

    @property
    def full_name(self) -> str:
        return f"{self.repository.full_name} run {self.id}"


class Job(Base):
    """It is a check run too, which has its id, its name and how it stands."""

    __tablename__ = "jobs"

    id: Mapped[int] = mapped_column(ForeignKey("check_runs.id", ondelete="CASCADE"), primary_key=True)
    run_id: Mapped[int] = part_of("runs")
    run_attempt: Mapped[int]
    runs_on: Mapped[str]
    steps: Mapped[list[Any]]
    """Each has `name`, `conclusion` and `log`."""

    run: Mapped[Run] = relationship()
    check: Mapped[CheckRun] = relationship(lazy="joined", innerjoin=True)


class Artifact(Base):
    __tablename__ = "artifacts"

    id: Mapped[int] = mapped_column(primary_key=True)
    run_id: Mapped[int] = part_of("runs")
    name: Mapped[str]
    files: Mapped[dict[str, str]]
    size_in_bytes: Mapped[int]
    created_at: Mapped[datetime]

    run: Mapped[Run] = relationship(lazy="joined", innerjoin=True)


class Cache(Base):
    __tablename__ = "caches"

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories")
    key: Mapped[str]
    ref: Mapped[str]
    version: Mapped[str]
    size_in_bytes: Mapped[int]
    created_at: Mapped[datetime]
    last_accessed_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()


class Dispatch(Base):
    """A `repository_dispatch` event."""

    __tablename__ = "dispatches"

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories")
    event_type: Mapped[str]
    client_payload: Mapped[dict[str, Any]]

    repository: Mapped[Repository] = relationship()


class Environment(Base):
    __tablename__ = "environments"
    __table_args__ = (UniqueConstraint("repository_id", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    name: Mapped[str] = mapped_column(CASELESS)
    wait_timer: Mapped[int] = mapped_column(default=0)
    prevent_self_review: Mapped[bool] = mapped_column(default=False)
    can_admins_bypass: Mapped[bool] = mapped_column(default=True)
    deployment_branch_policy: Mapped[dict[str, Any] | None]
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()
    reviewers: Mapped[list[Account]] = relationship(
        secondary=joining(Base, "environment_reviewers", environment_id="environments", account_id="accounts")
    )
    teams: Mapped[list[Team]] = relationship(
        secondary=joining(Base, "environment_teams", environment_id="environments", team_id="teams")
    )


class Secret(Base):
    """A secret or a variable: an account's, a repository's, or that of an environment in one."""

    __tablename__ = "secrets"

    id: Mapped[int] = mapped_column(primary_key=True)
    store: Mapped[str]
    """`actions`, `dependabot`, `codespaces` or `variables`."""
    account_id: Mapped[int | None] = part_of("accounts")
    repository_id: Mapped[int | None] = part_of("repositories")
    environment_id: Mapped[int | None] = part_of("environments")
    name: Mapped[str] = mapped_column(CASELESS)
    value: Mapped[str]
    visibility: Mapped[str | None]
    open_to_id: Mapped[int | None] = mapped_column(Computed("CASE WHEN visibility != 'selected' THEN account_id END"))
    """The account whose repositories may use it without being selected."""
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    account: Mapped[Account | None] = relationship()
    repository: Mapped[Repository | None] = relationship()
    environment: Mapped[Environment | None] = relationship()
    selected: Mapped[list[Repository]] = relationship(
        secondary=joining(Base, "secret_repositories", secret_id="secrets", repository_id="repositories")
    )
    unselected: Mapped[list[Repository]] = relationship(
        primaryjoin="Secret.open_to_id == foreign(Repository.owner_id)", viewonly=True
    )
