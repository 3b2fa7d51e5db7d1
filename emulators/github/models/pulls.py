"""Pull requests and their reviews."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .accounts import Account
from .base import Base, Minimizable, Reactable
from .issues import Issue
from .repositories import Repository
from .teams import Team


class Pull(Issue):
    __mapper_args__ = {"polymorphic_identity": "pull", "polymorphic_load": "inline"}  # noqa: RUF012

    pull_id: Mapped[int] = mapped_column(nullable=True)
    """Its id as a pull request. `id` is its id as an issue."""
    head: Mapped[str] = mapped_column(nullable=True)
    fork_id: Mapped[int | None]
    """The repository that has the head, if that is another one. It may be gone."""
    fork_owner: Mapped[str | None]
    maintainer_can_modify: Mapped[bool] = mapped_column(nullable=True)
    head_sha: Mapped[str] = mapped_column(nullable=True)
    base: Mapped[str] = mapped_column(nullable=True)
    base_sha: Mapped[str] = mapped_column(nullable=True)
    """Where the base stood when the head last moved, or when the pull request closed."""
    draft: Mapped[bool] = mapped_column(nullable=True)
    merged: Mapped[bool] = mapped_column(nullable=True)
    merge_method: Mapped[str | None]
    merge_commit_sha: Mapped[str | None]
    merged_at: Mapped[datetime | None]
    merged_by_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    auto_merge: Mapped[str | None]
    """The method by which it is to be merged as soon as it may be."""
    auto_merge_title: Mapped[str | None]
    auto_merge_message: Mapped[str | None]
    auto_merge_by_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    auto_merge_guarded: Mapped[bool | None]
    """A guard allowed it, and so is asked again about the merge itself."""
    pusher_id: Mapped[int | None]
    """Who last moved the head."""

    fork: Mapped[Repository | None] = relationship(primaryjoin="foreign(Pull.fork_id) == Repository.id")
    auto_merge_by: Mapped[Account | None] = relationship(foreign_keys=auto_merge_by_id)
    merged_by: Mapped[Account | None] = relationship(foreign_keys=merged_by_id)
    review_requests: Mapped[list["ReviewRequest"]] = relationship(
        order_by="ReviewRequest.id", cascade="all, delete-orphan"
    )

    @property
    def head_repository(self) -> Repository | None:
        return self.fork if self.fork_owner else self.repository

    @property
    def head_owner(self) -> str:
        return self.fork_owner or self.repository.owner.login

    @property
    def requested_reviewers(self) -> list[Account]:
        return [request.user for request in self.review_requests if request.user and not request.answered]

    @property
    def requested_teams(self) -> list[Team]:
        return [request.team for request in self.review_requests if request.team and not request.answered]


# Mapping needs None to share the table, and a kind then needs the name.
Pull.__tablename__ = Issue.__tablename__
_PULLS = Issue.type == "pull"
Index("pulls_by_id", Pull.pull_id, unique=True, sqlite_where=_PULLS)
Index("pulls_by_head", Pull.repository_id, Pull.head, sqlite_where=Pull.head.is_not(None))
Index("pulls_by_fork", Pull.fork_id, Pull.head, sqlite_where=Pull.fork_id.is_not(None))
Index("pulls_by_head_sha", Pull.head_sha, sqlite_where=Pull.head_sha.is_not(None))
Index("pulls_by_state", Issue.repository_id, Issue.type, Issue.state, Issue.created_at)


class ReviewRequest(Base):
    """It stays once it is answered, so that a review is no change to its pull request."""

    __tablename__ = "review_requests"

    id: Mapped[int] = mapped_column(primary_key=True)
    pull_id: Mapped[int] = part_of("issues")
    user_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    team_id: Mapped[int | None] = part_of("teams")
    answered: Mapped[bool] = mapped_column(default=False)

    user: Mapped[Account | None] = relationship(lazy="joined")
    team: Mapped[Team | None] = relationship()


class Review(Minimizable, Base):
    __tablename__ = "reviews"

    id: Mapped[int] = mapped_column(primary_key=True)
    pull_id: Mapped[int] = part_of("issues")
    user_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    author_association: Mapped[str]
    state: Mapped[str]
    body: Mapped[str]
    commit_id: Mapped[str]
    submitted_at: Mapped[datetime | None]
    dismissal_message: Mapped[str | None]

    pull: Mapped[Pull] = relationship()
    user: Mapped[Account] = relationship(lazy="joined", innerjoin=True)
    comments: Mapped[list["ReviewComment"]] = relationship(back_populates="review", passive_deletes="all")


class ReviewComment(Minimizable, Reactable, Base):
    """One that answers no other begins a thread, and stands for it."""

    __tablename__ = "review_comments"

    id: Mapped[int] = mapped_column(primary_key=True)
    pull_id: Mapped[int] = part_of("issues")
    review_id: Mapped[int] = part_of("reviews")
    body: Mapped[str]
    path: Mapped[str]
    in_reply_to_id: Mapped[int | None] = mapped_column(index=True)
    subject_type: Mapped[str]
    position: Mapped[int]
    line: Mapped[int]
    """In the commit of `commit_id`."""
    commit_id: Mapped[str]
    resolved: Mapped[bool] = mapped_column(default=False)
    resolved_by_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    side: Mapped[str]
    start_line: Mapped[int | None]
    start_side: Mapped[str | None]
    diff_hunk: Mapped[str]
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    pull: Mapped[Pull] = relationship()
    resolved_by: Mapped[Account | None] = relationship()
    review: Mapped[Review] = relationship(back_populates="comments", lazy="joined", innerjoin=True)
