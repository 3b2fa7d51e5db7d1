"""Gists."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ...core import joining, part_of
from .accounts import Account
from .base import Base, link_to


class Gist(Base):
    __tablename__ = "gists"

    id: Mapped[str] = mapped_column(primary_key=True)
    owner_id: Mapped[int] = part_of("accounts")
    description: Mapped[str | None]
    public: Mapped[bool]
    fork_of_id: Mapped[str | None] = link_to("gists")
    comments_count: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime] = mapped_column(index=True)

    owner: Mapped[Account] = relationship()
    fork_of: Mapped["Gist | None"] = relationship(remote_side=id)
    files: Mapped[list["GistFile"]] = relationship(back_populates="gist", cascade="all, delete-orphan")
    stargazers: Mapped[list[Account]] = relationship(
        secondary=joining(Base, "gist_stars", gist_id="gists", account_id="accounts")
    )


class GistFile(Base):
    __tablename__ = "gist_files"

    id: Mapped[int] = mapped_column(primary_key=True)
    gist_id: Mapped[str] = part_of("gists")
    filename: Mapped[str]
    content: Mapped[str]

    gist: Mapped[Gist] = relationship(back_populates="files")


class GistRevision(Base):
    __tablename__ = "gist_revisions"

    id: Mapped[int] = mapped_column(primary_key=True)
    gist_id: Mapped[str] = part_of("gists")
    version: Mapped[str]
    files: Mapped[dict[str, str]]
    additions: Mapped[int]
    deletions: Mapped[int]
    committed_at: Mapped[datetime]

    gist: Mapped[Gist] = relationship()


class GistComment(Base):
    __tablename__ = "gist_comments"

    id: Mapped[int] = mapped_column(primary_key=True)
    gist_id: Mapped[str] = part_of("gists")
    user_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    body: Mapped[str]
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]

    gist: Mapped[Gist] = relationship()
    user: Mapped[Account] = relationship(lazy="joined", innerjoin=True)
