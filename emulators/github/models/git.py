"""Git's objects and refs, and two tables that are kept up from them."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import part_of
from .accounts import Account
from .base import Base, Reactable, link_to
from .issues import Issue
from .repositories import Repository


class GitObject(Base):
    __tablename__ = "git_objects"
    __table_args__ = (UniqueConstraint("repository_id", "sha"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    sha: Mapped[str]
    type: Mapped[int]
    """Git's number for it."""
    size: Mapped[int]
    readable: Mapped[bool]
    """It has a `text`."""
    text: Mapped[str | None]
    """What it says that no other row does, such as a blob's content, with escapes for bytes that are not UTF-8."""
    data: Mapped[bytes | None]
    """The object's bytes, unless `text` gives them exactly."""
    weight: Mapped[int]
    """The number of entries below a tree."""
    height: Mapped[int]
    """The levels of folders below a tree."""

    repository: Mapped[Repository] = relationship()


class Commit(Base):
    """What a commit object says. A commit's id is greater than its parents', which orders every walk of history."""

    __tablename__ = "commits"
    __table_args__ = (
        UniqueConstraint("repository_id", "sha"),
        Index("commits_by_date", "repository_id", "authored_at"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories")
    sha: Mapped[str]
    tree: Mapped[str]
    parents: Mapped[list[str]]
    depth: Mapped[int]
    """The number of commits in its history, itself included."""
    message: Mapped[str]
    author_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    author_name: Mapped[str]
    author_email: Mapped[str]
    authored_at: Mapped[datetime]
    committer_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    committer_name: Mapped[str]
    committer_email: Mapped[str]
    committed_at: Mapped[datetime]
    ordinary: Mapped[bool] = mapped_column(default=True)
    """Its files or its pull request account for it. Not so if it is empty, undone, or in another user's name."""

    repository: Mapped[Repository] = relationship()
    author: Mapped[Account | None] = relationship(foreign_keys=author_id)
    committer: Mapped[Account | None] = relationship(foreign_keys=committer_id)


class Ref(Base):
    __tablename__ = "refs"
    __table_args__ = (UniqueConstraint("repository_id", "namespace", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    namespace: Mapped[str]
    """`heads` or `tags`."""
    name: Mapped[str]
    sha: Mapped[str]
    """The commit that it leads to."""
    tag_sha: Mapped[str | None]
    """The annotated tag that it points at, on the way to that commit."""
    fork_sha: Mapped[str | None]
    """The commit that a branch's files are compared with. The default branch has none."""
    issue_id: Mapped[int | None] = link_to("issues")
    """The issue that a branch is linked to."""
    lost_commits: Mapped[int] = mapped_column(default=0)
    """How many commits forced updates have taken off it."""
    synced_commits: Mapped[int] = mapped_column(default=0)
    """How many of the default branch's commits updates have put on it, which its files don't show."""

    repository: Mapped[Repository] = relationship()
    issue: Mapped[Issue | None] = relationship()

    @property
    def ref(self) -> str:
        return f"refs/{self.namespace}/{self.name}"

    @property
    def target(self) -> str:
        return self.tag_sha or self.sha


class File(Base):
    """A file of the default branch, or one in which another branch differs from where it forked."""

    __tablename__ = "files"

    key: Mapped[str] = mapped_column(primary_key=True)
    """Made of the branch and the path, so that a file that is deleted and put back is the same file."""
    branch_id: Mapped[int] = part_of("refs")
    path: Mapped[str]
    status: Mapped[str | None]
    mode: Mapped[str | None]
    sha: Mapped[str | None]
    generated: Mapped[bool] = mapped_column(default=False)
    """GitHub wrote it when the repository was made, and nobody has since."""
    blob_id: Mapped[int | None] = part_of("git_objects")

    branch: Mapped[Ref] = relationship()
    blob: Mapped[GitObject | None] = relationship()


class CommitComment(Reactable, Base):
    __tablename__ = "commit_comments"
    __table_args__ = (Index("commit_comments_by_commit", "repository_id", "commit_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = part_of("repositories", index=False)
    commit_id: Mapped[str]
    user_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    author_association: Mapped[str]
    body: Mapped[str]
    path: Mapped[str | None]
    position: Mapped[int | None]
    line: Mapped[int | None]
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    repository: Mapped[Repository] = relationship()
    user: Mapped[Account] = relationship(lazy="joined", innerjoin=True)
