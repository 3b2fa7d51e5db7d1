"""Repositories, and who was let into them."""

from datetime import datetime
from typing import TYPE_CHECKING

from sqlalchemy import Computed, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .accounts import Account
from .base import CASELESS, Base, link_to

if TYPE_CHECKING:
    from .teams import TeamGrant


class Repository(Base):
    __tablename__ = "repositories"
    __table_args__ = (Index("repositories_by_owner", "owner_id", "created_at"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    owner_id: Mapped[int] = part_of("accounts", index=False)
    name: Mapped[str]
    full_name: Mapped[str] = mapped_column(CASELESS, unique=True)
    description: Mapped[str | None]
    homepage: Mapped[str | None]
    private: Mapped[bool]
    visibility: Mapped[str] = mapped_column(Computed("CASE WHEN private THEN 'private' ELSE 'public' END"))
    shared: Mapped[bool] = mapped_column(default=False)
    """An outsider owns it, has a role in it or is invited to one."""
    topics: Mapped[list[str]] = mapped_column(default=list)
    vulnerability_alerts: Mapped[bool] = mapped_column(default=True)
    archived: Mapped[bool] = mapped_column(default=False)
    default_branch: Mapped[str] = mapped_column(default="main")
    is_template: Mapped[bool] = mapped_column(default=False)
    has_issues: Mapped[bool] = mapped_column(default=True)
    has_projects: Mapped[bool] = mapped_column(default=True)
    has_wiki: Mapped[bool] = mapped_column(default=True)
    has_downloads: Mapped[bool] = mapped_column(default=True)
    has_discussions: Mapped[bool] = mapped_column(default=False)
    allow_forking: Mapped[bool]
    allow_merge_commit: Mapped[bool] = mapped_column(default=True)
    allow_squash_merge: Mapped[bool] = mapped_column(default=True)
    allow_rebase_merge: Mapped[bool] = mapped_column(default=True)
    allow_auto_merge: Mapped[bool] = mapped_column(default=False)
    allow_update_branch: Mapped[bool] = mapped_column(default=False)
    delete_branch_on_merge: Mapped[bool] = mapped_column(default=False)
    merge_commit_title: Mapped[str] = mapped_column(default="MERGE_MESSAGE")
    merge_commit_message: Mapped[str] = mapped_column(default="PR_TITLE")
    squash_merge_commit_title: Mapped[str] = mapped_column(default="COMMIT_OR_PR_TITLE")
    squash_merge_commit_message: Mapped[str] = mapped_column(default="COMMIT_MESSAGES")
    web_commit_signoff_required: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]
    pushed_at: Mapped[datetime]

    last_number: Mapped[int] = mapped_column(default=0)
    issues_count: Mapped[int] = mapped_column(default=0)
    """Pull requests count as issues too."""
    open_issues_count: Mapped[int] = mapped_column(default=0)
    pulls_count: Mapped[int] = mapped_column(default=0)
    open_pulls_count: Mapped[int] = mapped_column(default=0)
    last_milestone: Mapped[int] = mapped_column(default=0)
    stargazers_count: Mapped[int] = mapped_column(default=0)
    subscribers_count: Mapped[int] = mapped_column(default=0)
    has_had_teams: Mapped[bool] = mapped_column(default=False)
    """If not, nobody's role needs a look at their teams."""
    hooks_count: Mapped[int] = mapped_column(default=0)
    stored_bytes: Mapped[int] = mapped_column(default=0)
    forks_count: Mapped[int] = mapped_column(default=0)
    parent_id: Mapped[int | None] = link_to("repositories")
    template_id: Mapped[int | None] = link_to("repositories")

    parent: Mapped["Repository | None"] = relationship(remote_side=id, foreign_keys=parent_id)
    """What it is a fork of."""
    template: Mapped["Repository | None"] = relationship(remote_side=id, foreign_keys=template_id)
    owner: Mapped[Account] = relationship(lazy="joined", innerjoin=True)
    team_grants: Mapped[list["TeamGrant"]] = relationship(back_populates="repository", cascade="all, delete-orphan")


class FormerName(Base):
    """It leads to the repository until another takes it."""

    __tablename__ = "former_names"

    full_name: Mapped[str] = mapped_column(CASELESS, primary_key=True)
    repository_id: Mapped[int] = part_of("repositories")

    repository: Mapped[Repository] = relationship()


class Autolink(Base):
    __tablename__ = "autolinks"

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories")
    key_prefix: Mapped[str] = mapped_column(CASELESS)
    url_template: Mapped[str]
    is_alphanumeric: Mapped[bool]

    repository: Mapped[Repository] = relationship()


class Collaborator(Base):
    """A direct grant. While it is pending it is an invitation, and grants nothing."""

    __tablename__ = "collaborators"
    __table_args__ = (UniqueConstraint("repository_id", "user_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    user_id: Mapped[int] = part_of("accounts")
    inviter_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    role_name: Mapped[str]
    pending: Mapped[bool]
    created_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()
    user: Mapped[Account] = relationship(foreign_keys=user_id, back_populates="collaborations")
    inviter: Mapped[Account] = relationship(foreign_keys=inviter_id)
